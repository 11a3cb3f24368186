extends TestCase
## What handlers do around saves, loads and rollbacks.


func test_every_save_first_delivers_a_worker_s_changes() -> void:
	ledger.subscribe(_grant_level, {"id": "karma", "threshold": 50})
	var reused := world.snapshot()
	var saves: Array[Callable] = [
		world.save_to_string,
		func() -> String: return world.save_to_bytes().get_string_from_utf8(),
		_save_through_a_file,
		func() -> String: return world.snapshot().save_to_string(),
		_save_through.bind(reused),
		_save_through.bind(reused),
	]
	for save in saves:
		world.reset()
		on_a_worker(ledger.add.bind("p", "karma", 60))
		world.load_from_string(save.call())
		check([ledger.get_value("p", "karma"), flags.get_int("level")], [60, 1])


func test_a_handler_may_use_the_snapshot_that_is_being_captured() -> void:
	var snapshot := world.snapshot()
	flags.changed.connect(func(..._arguments: Array) -> void: hear(snapshot.save_to_string()))
	for level: int in [1, 2, 3]:
		var before := snapshot.save_to_string()
		on_a_worker(flags.set_flag.bind("level", level))
		check([world.capture(snapshot), heard.pop_back()], [OK, [before]])
		check(snapshot.save_to_string(), world.save_to_string())


func test_restoring_the_ledger_does_not_pay_a_reward_again() -> void:
	ledger.changed.connect(_pay_for_karma)
	ledger.add("p", "karma", 60)
	var section := world.save_section("ledger")
	for twice in 2:
		world.reset()
		var logged := ErrorLog.during(world.load_section.bind("ledger", section))
		check([ledger.get_value("p", "gold"), logged.size()], [1010, 1])
		section = world.save_section("ledger")


func test_a_rollback_brings_back_a_removed_entity_s_links() -> void:
	attributes.set_combiner(func(...arguments: Array) -> float: return arguments[2] + arguments[3].size())
	attributes.add_provider("army", func(..._arguments: Array) -> Array: return [{"value": 1}])
	attributes.set_parent("squad", "army")
	attributes.set_parent("scout", "squad")
	var snapshot := world.snapshot()
	world.remove_entity("squad")
	check(attributes.get_value("scout", "max_health"), 20.0)
	world.rollback(snapshot)
	check([attributes.get_value("squad", "max_health"), attributes.get_value("scout", "max_health")], [21.0, 21.0])


func test_the_main_thread_writes_past_a_full_queue() -> void:
	var calls: Array[int] = [0]
	ledger.subscribe(func(_entity: StringName, _id: StringName, _old: int, _new: int) -> void: calls[0] += 1)
	var fill := func() -> void:
		while ledger.try_add(&"p", &"gold", 1) != null:
			pass
		hear(TallyWorld.get_last_error_message())
	on_a_worker(fill)
	var gold := ledger.get_value("p", "gold")
	check(["dispatch" in heard[0][0], ledger.add("p", "gold", 1), calls[0]], [true, gold + 1, gold + 1 - 10])


func _grant_level(..._arguments: Array) -> void:
	flags.set_flag("level", flags.get_int("level") + 1)


func _pay_for_karma(entity: StringName, id: StringName, old_value: int, new_value: int) -> void:
	if id == &"karma" and old_value < 50 and new_value >= 50:
		ledger.add(entity, "gold", 1000)


func _save_through_a_file() -> String:
	world.save_to_file("user://delivered.json")
	return FileAccess.get_file_as_string("user://delivered.json")


func _save_through(snapshot: TallySnapshot) -> String:
	world.capture(snapshot)
	return snapshot.save_to_string()
