extends TestCase


func test_a_look_gives_rows_totals_and_recent_changes() -> void:
	var inspector := world.open_inspector()
	ledger.add("p", "gold", 5)
	var view := inspector.look({"store": "ledger", "search": "GOL", "time": 2})
	check(view["rows"][0].values(), ["ledger", "p", "gold", "p / gold", TYPE_INT, "15", "", true, true])
	check([view["total"], view["totals"]["ledger"], view["totals"]["flags"]], [1, 1, 0])
	check(view["recent"][0].values(), ["ledger", "p", "gold", "p / gold", "10", "15", "add", 1, 2.0])
	inspector.clear()
	check(inspector.look()["recent"], [])


func test_an_edit_is_an_ordinary_write_and_a_refusal_is_quiet() -> void:
	var inspector := world.open_inspector()
	flags.changed.connect(hear)
	check([inspector.edit_value("flags", "", "lives", "3"), heard], [OK, [["lives", null, 3]]])
	check(inspector.edit_value("flags", "", "lives", "1.5"), ERR_INVALID_PARAMETER)
	check([inspector.reset_value("flags", "", "lives"), flags.has_flag("lives")], [OK, false])
	check("100" in inspector.explain_value("ledger", "p", "karma"), true)
	check([inspector.explain_value("ledger", "p", "glod"), TallyWorld.get_last_error()], ["", ERR_DOES_NOT_EXIST])


func test_ids_are_offered_and_become_constants() -> void:
	check(world.get_id_choices("ledger", "kar").map(func(found: Dictionary) -> String: return found["id"]), ["karma"])
	var script := GDScript.new()
	script.source_code = world.generate_constants().replace("class_name Ids", "")
	check([script.reload(), script.get_script_constant_map()["QUANTITY_GOLD"]], [OK, "gold"])
	check_refused(world.generate_constants.bind("", "cobol"), "cobol", "")


func test_snapshots_have_a_hash_and_a_diff() -> void:
	ledger.set_value("p", "gold", 5)
	var before := world.snapshot()
	check([before.get_state_hash(), before.diff(before)], [world.get_state_hash(), []])
	ledger.add("p", "gold", 2)
	check(before.diff(world.snapshot())[0].values(), ["ledger", "p", "gold", "", 5, 7, "ledger p / gold: 5 -> 7"])
	ledger.add("q", "gold", 2)
	check([before.diff(world.snapshot()).size(), before.diff(world.snapshot(), 1).size()], [2, 1])
	check([before.count_differences(before), before.count_differences(world.snapshot())], [0, 2])
	check_refused(before.diff.bind(null), "null", [])


func test_two_saves_are_compared_without_a_load() -> void:
	var before := world.save_compact()
	world.transaction().add("p", "gold", 2).set_flag("f", 1).commit()
	var found := TallyWorld.diff_saves(before, world.save_to_string())
	check(found.map(func(difference: Dictionary) -> Variant: return difference["new_value"]), [12, 1])
	check(TallyWorld.diff_saves(before, world.save_to_bytes()), found)
	check(TallyWorld.diff_saves(before, world.save_to_bytes(), 1), found.slice(0, 1))
	for limit: float in [-1, 0.5]:
		check_refused(func() -> Array: return TallyWorld.diff_saves(before, before, limit), "diff_saves", [])
	check(TallyWorld.get_save_info(before), TallyWorld.get_save_info(world.save_to_string()))
	check_refused(func() -> Array: return TallyWorld.diff_saves(before, 3), "a string or bytes", [])
