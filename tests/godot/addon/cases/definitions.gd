extends TestCase

const MistakeLabel := preload("res://addons/tally/editor/mistake_label.gd")


func test_a_resource_defines_every_store_after_a_trip_to_disk() -> void:
	var gems := TallyQuantityDefinition.new()
	gems.id = "gems"
	gems.initial = (1 << 53) + 1
	gems.has_min = true
	gems.former_ids = ["jewels"]
	var shield := TallyAttributeDefinition.new()
	shield.id = "shield"
	shield.min_bound = TallyAttributeDefinition.Bound.NUMBER
	shield.min_value = -0.1
	shield.max_bound = TallyAttributeDefinition.Bound.ATTRIBUTE
	shield.max_attribute = "health"
	var iron := TallyResourceDefinition.new()
	iron.id = "iron"
	var definitions := TallyDefinitions.new()
	definitions.quantities = [gems, null]
	definitions.attributes = [shield]
	definitions.resources = [iron]
	definitions.game_version = 4
	definitions.rule = "classic"
	definitions.flag_renames = {"old": "new"}
	ResourceSaver.save(definitions, "user://definitions.tres")

	check((load("user://definitions.tres") as TallyDefinitions).define_in(world), OK)
	var quantity := ledger.get_definition("gems")
	check([quantity["initial"], quantity["min"], quantity["max"]], [(1 << 53) + 1, 0, null])
	check(quantity["former_ids"], ["jewels"])
	check([attributes.get_definition("shield")["min"], attributes.get_definition("shield")["max"]], [-0.1, "health"])
	check(
		[consumption.is_defined("iron"), consumption.get_settings()["rule"], world.get_game_version()],
		[true, "classic", 4]
	)
	var earlier := TallyWorld.new()
	earlier.flags.set_flag("old", 1)
	world.load_from_string(earlier.save_to_string())
	check(flags.get_keys(), ["new"])


func test_an_effect_resource_defines_after_a_trip_to_disk() -> void:
	var blessing: Resource = filled(TallyEffectDefinition.new(), {"id": "blessing", "has_duration": true, "every": 2.5})
	blessing.modifiers.assign([null, filled(TallyEffectModifier.new(), {"attribute": "health", "value": 2, "kind": 1})])
	blessing.adds.append(filled(TallyEffectAdd.new(), {"id": "gold", "amount": 5}))
	blessing.adds.append(filled(TallyEffectAdd.new(), {"target": "attribute", "id": "health", "amount": 0.5}))
	var definitions := TallyDefinitions.new()
	definitions.effects.assign([blessing, filled(TallyEffectDefinition.new(), {"id": "mark", "max_stacks": 2})])
	ResourceSaver.save(definitions, "user://effects.tres")

	check((load("user://effects.tres") as TallyDefinitions).define_in(world), OK)
	check(effects.get_definition("mark").values().slice(1, 6), [null, null, 2, [], []])
	var modifiers := [{"attribute": "health", "value": 2.0, "kind": 1, "order": 0}]
	var adds := [{"quantity": "gold", "amount": 5}, {"attribute": "health", "amount": 0.5}]
	check(effects.get_definition("blessing").values().slice(1, 6), [10.0, 2.5, 1, modifiers, adds])
	check(definitions.find_mistake().begins_with("effects[0] 'blessing'"), true)

	var label := MistakeLabel.new(blessing)
	check(label._check_entry(), "")
	blessing.every = 0.0
	check("blessing" in label._check_entry(), true)
	label.free()


func test_a_second_resource_leaves_the_settings_alone() -> void:
	consumption.configure({"blend": 0.5})
	world.set_game_version(2)
	TallyDefinitions.new().define_in(world)
	check([consumption.get_settings()["blend"], world.get_game_version()], [0.5, 2])


func test_a_faulty_file_is_named_and_defines_nothing() -> void:
	FileAccess.open("user://faulty.json", FileAccess.WRITE).store_string('{"quantities":[{"id":"a"},{"idd":"b"}]}')
	check_refused(world.define_from_file.bind("user://faulty.json"), "faulty.json", ERR_INVALID_DECLARATION)
	check(ledger.is_defined("a"), false)


func test_a_faulty_resource_names_itself_and_the_entry() -> void:
	var gems := filled(TallyQuantityDefinition.new(), {"id": "gems"})
	var crossed := {"id": "on line 2", "has_min": true, "min_value": 5, "has_max": true, "max_value": 1}
	var unbound := {"id": "shield", "max_bound": TallyAttributeDefinition.Bound.ATTRIBUTE, "max_attribute": "helth"}
	var faults := [
		[
			"quantities",
			[gems, null, filled(TallyQuantityDefinition.new(), crossed)],
			"quantities[2] 'on line 2'",
			"min 5"
		],
		["quantities", [gems, gems], "quantities[1] 'gems'", "duplicate of quantities[0] 'gems'"],
		["attributes", [filled(TallyAttributeDefinition.new(), unbound)], "attributes[0] 'shield'", "helth"],
		["resources", [TallyResourceDefinition.new()], "resources[0] ''", "empty"],
		["flag_renames", {"a": "b", "old": 3}, 'flag_renames["old"]', "a string"],
		["entity_renames", {"old": ""}, 'entity_renames["old"]', "empty"],
		["blend", 2.0, "the settings", "blend"],
	]
	for fault: Array in faults:
		var definitions := TallyDefinitions.new()
		definitions.take_over_path("res://faulty.tres")
		definitions.quantities = [gems]
		check(definitions.find_mistake(), "")
		if fault[1] is Array:
			(definitions.get(fault[0]) as Array).assign(fault[1])
		else:
			definitions.set(fault[0], fault[1])
		var place: String = fault[2] + " in res://faulty.tres: "
		check_refused(definitions.define_in.bind(world), place, ERR_INVALID_DECLARATION)
		for message: String in [TallyWorld.get_last_error_message(), definitions.find_mistake()]:
			var numbered := "line" in message.replace("'on line 2'", "")
			check([message, message.begins_with(place), fault[3] in message, numbered], [message, true, true, false])
	check(ledger.is_defined("gems"), false)
