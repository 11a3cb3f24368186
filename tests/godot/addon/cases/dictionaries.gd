extends TestCase
## What the dictionaries of definitions and headers may hold.


func test_define_takes_what_get_definition_gives() -> void:
	effects.define("vigour", {"duration": 10, "max_stacks": 3, "modifiers": [{"attribute": "max_health", "value": 2}]})
	for original: Array in [[ledger, "karma"], [attributes, "health"], [effects, "vigour"]]:
		var definition: Dictionary = original[0].get_definition(original[1])
		check(original[0].define("copy", definition), OK)
		check(original[0].get_definition("copy"), definition.merged({"id": "copy"}, true))
	flags.define("lives", 3, {"description": "left"})
	check(flags.define("copy", 3, flags.get_definition("lives")), OK)
	check(flags.get_definition("copy")["description"], "left")


func test_a_later_release_reads_an_earlier_one_s_names() -> void:
	world.transaction().set_value("p", "gold", 7).set_flag("met", true).commit()
	var save := world.save_compact()
	world = TallyWorld.new()
	world.set_game_version(2)
	world.ledger.define("coins", {"min": 0, "former_ids": ["gold"]})
	world.rename_flag("met", "met_mayor")
	world.load_from_bytes(save)
	check([world.ledger.get_value("p", "coins"), world.flags.get_flag("met_mayor")], [7, true])


func test_bytes_that_are_no_picture_are_no_thumbnail() -> void:
	var slots := world.open_slots(new_folder())
	check_refused(slots.save.bind("a", {"thumbnail": PackedByteArray([1, 2, 3])}), "PNG", ERR_INVALID_PARAMETER)
	check(slots.list(), [])
