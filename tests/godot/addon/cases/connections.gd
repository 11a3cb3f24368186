extends TestCase
## Connections get what subscriptions get, and keep the ways of Godot's own signals.

var _saved := ""


func test_a_save_in_one_handler_holds_the_rewards_of_later_ones() -> void:
	ledger.changed.connect(_save_once.unbind(4))
	ledger.changed.connect(_reward.unbind(2))
	ledger.changed.connect(_title.unbind(2))
	world.transaction().add("q", "gold", 1).add("p", "gold", 1).commit()
	world.load_from_string(_saved)
	check([ledger.get_value("p", "karma"), flags.has_flag("titled")], [1, true])


func test_every_store_delivers_before_a_save() -> void:
	effects.define("build", {"duration": 5})
	for case: Array in [
		[flags.changed, flags.changed, flags.set_flag.bind("f", 1)],
		[attributes.changed, attributes.changed, attributes.set_base.bind("p", "health", 1)],
		[effects.changed, effects.began, effects.apply.bind("p", "build")],
		[effects.changed, effects.ended, effects.advance.bind(5)],
	]:
		_saved = ""
		ledger.set_value("p", "karma", 0)
		(case[0] as Signal).connect(_save_once, CONNECT_ONE_SHOT)
		(case[1] as Signal).connect(func(..._arguments: Array) -> void: ledger.add("p", "karma", 1), CONNECT_ONE_SHOT)
		(case[2] as Callable).call()
		world.load_from_string(_saved)
		check(ledger.get_value("p", "karma"), 1)


func test_a_rollback_in_one_handler_drops_the_later_calls() -> void:
	var snapshot := world.snapshot()
	ledger.changed.connect(world.rollback.bind(snapshot).unbind(4), CONNECT_ONE_SHOT)
	ledger.changed.connect(hear)
	ledger.add("p", "gold", 1)
	check([heard, ledger.get_value("p", "gold")], [[], 10])


func test_changed_comes_before_began_whichever_was_connected_first() -> void:
	effects.define("build")
	effects.began.connect(hear)
	effects.apply("q", "build")
	effects.changed.connect(hear)
	effects.apply("p", "build")
	check(heard, [["q", "build"], ["p", "build", 0, 1], ["p", "build"]])


func test_a_loop_of_awaits_hears_every_change_of_a_transaction() -> void:
	var listen := func() -> void:
		for change in 3:
			heard.append((await ledger.changed)[3])
	listen.call()
	world.transaction().add("p", "gold", 1).add("p", "gold", 1).add("p", "gold", 1).commit()
	check(heard, [11, 12, 13])


func test_a_handler_may_disconnect_another() -> void:
	ledger.changed.connect(func(..._arguments: Array) -> void: ledger.changed.disconnect(hear), CONNECT_ONE_SHOT)
	ledger.changed.connect(hear)
	ledger.add("p", "gold", 1)
	check([heard, ledger.changed.get_connections()], [[], []])


func test_flags_binds_and_blocking_count() -> void:
	for bound in 2:
		flags.changed.connect(hear.bind(bound))
		flags.set_flag("f", bound)
		flags.changed.disconnect(hear)
	flags.changed.connect(hear, CONNECT_APPEND_SOURCE_OBJECT)
	flags.set_block_signals(true)
	flags.set_flag("f", 2)
	flags.set_block_signals(false)
	flags.set_flag("f", 3)
	check([heard[0], heard[1], heard[2].back() == flags, heard.size()], [["f", null, 0, 0], ["f", 0, 1, 1], true, 3])


func test_a_connection_made_between_writes_misses_none() -> void:
	var kept := ledger.changed
	var ways: Array[Callable] = [
		func() -> void: ledger.changed.connect(hear),
		func() -> void: ledger.connect(&"changed", hear),
		func() -> void: kept.connect(hear),
	]
	ledger.changed.connect(_reward.unbind(2))
	for way in ways:
		await get_tree().process_frame
		ledger.add("q", "gold", 1)
		way.call()
		ledger.add("q", "gold", 1)
		await get_tree().process_frame
		ledger.add("q", "gold", 1)
		kept.disconnect(hear)
	check(heard.size(), 2 * ways.size())


func test_a_save_runs_a_handler_that_was_connected_among_many_writes() -> void:
	ledger.changed.connect(_save_once.unbind(4))
	for write in 600:
		ledger.add("q", "gold", 1)
	ledger.changed.connect(_reward.unbind(2))
	_saved = ""
	ledger.add("p", "gold", 1)
	world.load_from_string(_saved)
	check(ledger.get_value("p", "karma"), 1)


func test_a_disconnected_lambda_is_let_go() -> void:
	var watched := _connect_for_one_write()
	await get_tree().process_frame
	await get_tree().process_frame
	check(watched.get_ref(), null)


func _connect_for_one_write() -> WeakRef:
	var captured := RefCounted.new()
	ledger.changed.connect(func(..._arguments: Array) -> void: captured.get_class(), CONNECT_ONE_SHOT)
	ledger.add("p", "gold", 1)
	return weakref(captured)


func _save_once(..._arguments: Array) -> void:
	if _saved.is_empty():
		_saved = world.save_to_string()


func _reward(entity: StringName, id: StringName) -> void:
	if entity == "p" and id == "gold":
		ledger.add("p", "karma", 1)


func _title(_entity: StringName, id: StringName) -> void:
	if id == "karma":
		flags.set_flag("titled", true)
