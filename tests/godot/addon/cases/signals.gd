extends TestCase


class Mayfly:
	extends Node

	var calls := []

	func vanish(..._arguments: Array) -> void:
		calls.append(true)
		queue_free()


func test_each_store_reports_real_changes() -> void:
	for changed: Signal in [ledger.changed, flags.changed, attributes.changed]:
		changed.connect(hear)
	for twice in 2:
		ledger.set_value("p", "GOLD", 3)
		flags.set_flag("f", "x")
		attributes.set_base("p", "health", 1.5)
	flags.unset_flag("f")
	check(heard, [["p", "gold", 10, 3], ["f", null, "x"], ["p", "health", 20.0, 1.5], ["f", "x", null]])


func test_every_kind_of_write_reaches_a_new_connection() -> void:
	var entity := world.get_entity_key("p")
	var gold := ledger.get_key("gold")
	var section := world.save_section("ledger")
	var transaction := world.transaction().set_value("p", "gold", 1)
	var writes := [
		[TallyWorld.CAUSE_SET, ledger.set_by_key.bind(entity, gold, 1)],
		[TallyWorld.CAUSE_SET, transaction.commit],
		[TallyWorld.CAUSE_ADD, ledger.try_add.bind("p", "gold", 1)],
		[TallyWorld.CAUSE_ADD, ledger.add_many.bind([entity], [gold], [1])],
		[TallyWorld.CAUSE_SPEND, ledger.try_spend.bind("p", "gold", 1)],
		[TallyWorld.CAUSE_TRANSFER, ledger.transfer.bind("p", "q", "gold", 1)],
		[TallyWorld.CAUSE_RESET, ledger.reset_value.bind("p", "gold")],
		[TallyWorld.CAUSE_RESET, world.reset_entity.bind("p")],
		[TallyWorld.CAUSE_LOAD, world.load_section.bind("ledger", section)],
		[TallyWorld.CAUSE_REMOVE, world.remove_entity.bind("p")],
	]
	var note_cause := func(..._arguments: Array) -> void: heard.append(TallyWorld.get_change_cause())
	for write: Array in writes:
		# A change that nobody hears ends the relay, so the next write has to notice the connection afresh.
		ledger.set_value("p", "gold", 50)
		ledger.changed.connect(note_cause, CONNECT_ONE_SHOT)
		(write[1] as Callable).call()
		check(heard, [write[0]])
		heard.clear()
	check(TallyWorld.get_change_cause(), -1)


func test_every_way_to_connect_works() -> void:
	ledger.add("p", "gold", 1)
	Signal(ledger, &"changed").connect(hear)
	world.get_flags().connect("changed", hear, CONNECT_DEFERRED)
	flags.set_flag("f", 1)
	ledger.add("p", "gold", 1)
	(func() -> void: ledger.add("p", "karma", 1)).call_deferred()
	check(await ledger.changed, ["p", "karma", 0, 1])
	check(heard, [["p", "gold", 11, 12], ["f", null, 1], ["p", "karma", 0, 1]])


func test_a_handler_may_write_and_everyone_sees_one_order() -> void:
	ledger.changed.connect(func(..._arguments: Array) -> void: ledger.set_value("p", "karma", 2))
	ledger.changed.connect(hear)
	ledger.add("p", "karma", 1)
	check(heard, [["p", "karma", 0, 1], ["p", "karma", 1, 2]])


func test_an_endless_cascade_is_stopped() -> void:
	ledger.changed.connect(func(..._arguments: Array) -> void: ledger.add("p", "gold", 1))
	check_refused(ledger.add.bind("p", "gold", 1), "handlers", 11)


func test_a_handler_may_free_its_node() -> void:
	for listen: Callable in [ledger.changed.connect, ledger.subscribe]:
		var queued := Mayfly.new()
		var calls := queued.calls
		var immediate := Node.new()
		add_child(queued)
		listen.call(queued.vanish)
		listen.call(immediate.free.unbind(4))
		ledger.add("p", "gold", 1)
		await get_tree().process_frame
		await get_tree().process_frame
		ledger.add("p", "gold", 1)
		check([calls, is_instance_valid(queued), is_instance_valid(immediate)], [[true], false, false])


func test_a_handler_may_drop_the_world() -> void:
	var watched: WeakRef = weakref(ledger)
	ledger.subscribe(_drop_everything.unbind(4))
	check(ledger.add(&"p", &"gold", 1), 11)
	check(watched.get_ref(), null)


func test_a_signal_handler_may_drop_the_world() -> void:
	var watched: WeakRef = weakref(flags)
	flags.changed.connect(_drop_everything.unbind(3))
	check(flags.set_flag(&"f", 1), true)
	check(watched.get_ref(), null)


func test_a_script_error_stops_no_other_handler() -> void:
	ledger.subscribe(func(...arguments: Array) -> void: arguments[9] = 0)
	ledger.subscribe(hear)
	check(ErrorLog.during(ledger.add.bind("p", "gold", 1)).size(), 1)
	check(heard, [["p", "gold", 10, 11]])


func test_mistaken_subscriptions_are_named() -> void:
	check_refused(ledger.subscribe.bind(hear, {"id": "glod"}), "glod", null)
	check_refused(ledger.subscribe.bind(hear, {"id": "gold", "prefix": "g"}), "not both", null)
	check_refused(flags.subscribe.bind(hear, {"entity": "p"}), "entity", null)


func test_a_batch_subscriber_gets_one_call() -> void:
	ledger.subscribe_batch(hear, {"entity": world.get_entity_key("p")})
	flags.subscribe_batch(hear)
	attributes.subscribe_batch(hear, {"id": "max_health"})
	var steps := world.transaction().add("p", "gold", 1).add("q", "gold", 1).add("p", "gold", 1)
	steps.set_flag("f", 1).set_base("p", "health", 1).commit()
	var change := {"entity": "p", "id": "gold", "old_value": 10, "new_value": 11, "cause": TallyWorld.CAUSE_ADD}
	var flag := {"key": "f", "old_value": null, "new_value": 1, "cause": TallyWorld.CAUSE_SET}
	check(heard, [[[change, change.merged({"old_value": 11, "new_value": 12}, true)]], [[flag]]])


func test_reloaded_tells_the_store_and_the_cause() -> void:
	var snapshot := world.snapshot()
	world.reloaded.connect(func() -> void: hear(TallyWorld.get_change_store(), TallyWorld.get_change_cause()))
	ledger.add("p", "gold", 1)
	ledger.changed.connect(hear)
	world.rollback(snapshot)
	attributes.clear()
	check(heard, [["world", TallyWorld.CAUSE_ROLLBACK], ["attributes", TallyWorld.CAUSE_RESET]])


func _drop_everything() -> void:
	world = null
	ledger = null
	flags = null
	consumption = null
	attributes = null
	effects = null
	sections = null
