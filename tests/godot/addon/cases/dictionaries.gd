extends TestCase
## What the dictionaries of definitions and headers may hold.


func test_define_takes_what_get_definition_gives() -> void:
	effects.define("vigour", {"duration": 10, "max_stacks": 3, "modifiers": [{"attribute": "health", "value": 2}]})
	for original: Array in [[ledger, "karma"], [attributes, "health"], [effects, "vigour"]]:
		var definition: Dictionary = original[0].get_definition(original[1])
		check(original[0].define("copy", definition), OK)
		check(original[0].get_definition("copy"), definition.merged({"id": "copy"}, true))
	flags.define("lives", 3, {"description": "left"})
	check(flags.define("copy", 3, flags.get_definition("lives")), OK)
	check(flags.get_definition("copy")["description"], "left")


func test_bytes_that_are_no_picture_are_no_thumbnail() -> void:
	var slots := world.open_slots(new_folder())
	check_refused(slots.save.bind("a", {"thumbnail": PackedByteArray([1, 2, 3])}), "PNG", ERR_INVALID_PARAMETER)
	check(slots.list(), [])
