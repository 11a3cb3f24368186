extends TestCase


func test_definitions_read_back() -> void:
	var options := {
		"initial": 3,
		"min": null,
		"max": 9,
		"display_name": "Guild",
		"description": "Standing",
		"category": "faction",
		"icon": "★",
		"former_ids": ["guild"],
		"fields": {"seat": "Port"},
	}
	check(ledger.define("Rep.Guild", options), OK)
	check(ledger.get_definition("rep.guild"), {"id": "Rep.Guild"}.merged(options))
	check([ledger.is_defined(" REP.guild"), ledger.is_defined("guild")], [true, false])
	check(TallyWorld.fold_id(" Straße "), "strasse")


func test_bad_options_define_nothing() -> void:
	check_refused(ledger.define.bind("mana", {"maximum": 5}), "maximum", ERR_INVALID_PARAMETER)
	check_refused(ledger.define.bind("mana", {"max": "5"}), "'max'", ERR_INVALID_PARAMETER)
	check_refused(ledger.define.bind("mana", {"max": 1.5}), "1.5", ERR_INVALID_PARAMETER)
	check_refused(ledger.define.bind("mana", {"min": 2, "max": 1}), "mana", ERR_INVALID_DECLARATION)
	check(ledger.is_defined("mana"), false)


func test_options_may_be_typed_or_come_from_json() -> void:
	var typed: Dictionary[StringName, int] = {&"initial": 4}
	ledger.define("a", typed)
	ledger.define("b", JSON.parse_string('{"initial": 5}'))
	check([ledger.get_value("p", "a"), ledger.get_value("p", "b")], [4, 5])


func test_an_unknown_id_is_named_in_typed_and_untyped_calls() -> void:
	check_refused(func() -> int: return ledger.get_value(&"p", &"glod"), "glod", 0)
	check_refused(func() -> int: return ledger.add(&"p", &"glod", 1), "glod", 0)
	check_refused(ledger.set_value.bind("p", "glod", 1), "glod", 0)
	check_refused(ledger.try_spend.bind("p", "glod", 1), "glod", false)


func test_an_untyped_call_s_mistakes_are_worded_as_godot_s_own() -> void:
	var untyped: Variant = ledger
	var mistakes := {
		"argument 3 from String to int": func() -> void: untyped.add("p", "gold", "1"),
		"Expected 3 argument": func() -> void: untyped.add("p", "gold"),
		"Expected 2 argument": func() -> void: untyped.define("a", {}, 1),
	}
	for wording: String in mistakes:
		check([wording, wording in ErrorLog.during(mistakes[wording])[-1]], [wording, true])


func test_try_methods_log_nothing() -> void:
	check(ledger.try_get_value("p", "glod"), null)
	check(ledger.try_set_value("p", "glod", 1), null)
	check(ledger.try_add("", "gold", 1), null)
	check(TallyWorld.get_last_error(), ERR_INVALID_PARAMETER)
	check([ledger.try_set_value("p", "gold", 2), ledger.try_add("p", "gold", 3)], [2, 5])
	check(ledger.try_get_value("p", "gold"), 5)


func test_keys_reach_the_same_values() -> void:
	var payer := world.get_entity_key("p")
	var gold := ledger.get_key("gold")
	check([ledger.set_by_key(payer, gold, 20), ledger.add_by_key(payer, gold, 1)], [20, 21])
	check([ledger.try_spend_by_key(payer, gold, 22), ledger.try_spend_by_key(payer, gold, 2)], [false, true])
	check(ledger.transfer_by_key(payer, world.get_entity_key("q"), gold, 4), true)
	check([ledger.get_by_key(payer, gold), world.get_entity_name(payer)], [15, "p"])
	check(ledger.get_all_touched(), {"p": {"gold": 15}, "q": {"gold": 14}})


func test_bad_keys_are_errors() -> void:
	var removed := world.get_entity_key("p")
	world.remove_entity("p")
	for key: int in [removed, TallyWorld.new().get_entity_key("p"), ledger.get_key("gold"), 0, -1]:
		check_refused(ledger.add_by_key.bind(key, ledger.get_key("gold"), 1), "entity key", 0)


func test_batches_leave_their_arguments_alone() -> void:
	var entities := PackedInt64Array([world.get_entity_key("p"), world.get_entity_key("p")])
	var ids := PackedInt64Array([ledger.get_key("gold"), ledger.get_key("karma")])
	var amounts := PackedInt64Array([5, 500])
	check(ledger.add_many(entities, ids, amounts), [15, 100])
	check(ledger.set_many(entities, ids, amounts), [5, 100])
	check(amounts, [5, 500])
	check(ledger.try_spend_many(entities, ids, amounts), false)
	check(ledger.try_spend_many(entities, ids, [1, 1]), true)
	check(ledger.get_many(entities, ids), [4, 99])
	check(ledger.add_many([], [], []), [])


func test_a_bad_batch_applies_nothing() -> void:
	var entity := world.get_entity_key("p")
	var gold := ledger.get_key("gold")
	check_refused(ledger.add_many.bind([entity, entity], [gold, 7], [1, 1]), "step 1", [])
	check_refused(ledger.add_many.bind([entity, entity], [gold], [1, 1]), "length", [])
	check(ledger.get_entities(), [])


func test_names_that_come_and_go_stay_distinct() -> void:
	# The extension caches 200,000 names by address and then lets them go, and Godot reuses their memory.
	var wrong := 0
	for index in 210_000:
		var entity := StringName("npc.%d" % index)
		wrong += int(
			ledger.add(entity, &"gold", index) != 10 + index or ledger.get_value(entity, &"gold") != 10 + index
		)
	check([wrong, ledger.get_value("npc.5", "gold")], [0, 15])


func test_a_name_follows_its_entity_through_removals_loads_and_worlds() -> void:
	var other := TallyWorld.new()
	define_in(other)
	var empty := world.save_to_string()
	for forget: Callable in [world.remove_entity.bind("p"), world.reset, world.load_from_string.bind(empty)]:
		# The extension remembers where it last found a name, and "q" takes over the place of "p".
		check([ledger.add("p", "gold", 1), ledger.add("p", "gold", 1), ledger.get_value("p", "gold")], [11, 12, 12])
		forget.call()
		ledger.set_value("q", "gold", 99)
		check([ledger.get_value("p", "gold"), ledger.get_value("q", "gold")], [10, 99])
		check(other.ledger.get_value("q", "gold"), 10)


func test_a_name_that_is_too_long_is_refused() -> void:
	check_refused(ledger.set_value.bind("x".repeat(2000), "gold", 1), "limit", 0)
