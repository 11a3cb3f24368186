extends TestCase


func test_the_autoload_has_the_project_s_definitions() -> void:
	check([Tally.ledger == Tally.world.ledger, Tally.ledger.get_value("p", "renown")], [true, 7])
	check(ledger.is_defined("renown"), false)


func test_a_store_outlives_its_world() -> void:
	var alone: TallyFlags = TallyWorld.new().flags
	alone.changed.connect(hear)
	alone.set_flag("f", 1)
	check(heard, [["f", null, 1]])


func test_many_worlds_stay_apart() -> void:
	var worlds: Array[TallyWorld] = []
	for index in 200:
		worlds.append(TallyWorld.new())
		worlds[index].flags.set_flag("index", index)
		TallyWorld.new().flags.set_flag("index", -1)
	check(worlds.map(func(each: TallyWorld) -> int: return each.flags.get_int("index")), range(200))


func test_a_transaction_gives_each_step_s_result() -> void:
	var steps := world.transaction().spend(world.get_entity_key("p"), ledger.get_key("gold"), 6).get_value("p", "gold")
	steps.reset_value("p", "karma").get_flag("f").add_base("p", "health", -1).get_base("p", "health")
	steps.reset_base("p", "health")
	check([steps.commit(), steps.get_results(), steps.get_failed_step()], [true, [4, 4, 0, null, 19.0, 19.0, 20.0], -1])
	check([steps.commit(), steps.get_results(), steps.get_failed_step()], [false, [], 0])
	steps.clear()
	check([steps.size(), steps.commit()], [0, true])


func test_a_mistaken_step_stops_the_transaction() -> void:
	check_refused(world.transaction().add("p", "gold", 1).set_flag("f", Vector2.ONE).commit, "step 1", false)
	check_refused(world.transaction().add("p", "gold", 1).add(null, "gold", 1).commit, "step 1", false)
	check(ledger.get_value("p", "gold"), 10)


func test_the_first_mistaken_step_is_the_failed_one() -> void:
	var steps := world.transaction().add("p", "gold", 1).add("p", "gold", 1.5).add("p", "gold", 1).add(null, "gold", 1)
	check(steps.get_failed_step(), -1)
	for attempt: Callable in [steps.can_apply, steps.commit]:
		check_refused(attempt, "step 1", false)
		check(steps.get_failed_step(), 1)


func test_a_handler_may_reuse_the_transaction() -> void:
	var steps := world.transaction().add("p", "gold", 1)
	ledger.changed.connect(func(..._arguments: Array) -> void: steps.add("p", "gold", 5).commit(), CONNECT_ONE_SHOT)
	check([steps.commit(), ledger.get_value("p", "gold")], [true, 17])


func test_other_threads_changes_arrive_on_the_main_one() -> void:
	ledger.changed.connect(func(..._arguments: Array) -> void: heard.append(OS.get_thread_caller_id()))
	var work := func(_index: int) -> void: ledger.add(&"p", &"gold", 1)
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(work, 500, 4, true))
	check([heard.size(), ledger.get_value("p", "gold")], [0, 510])
	await get_tree().process_frame
	await get_tree().process_frame
	check([heard.size(), heard.count(OS.get_main_thread_id())], [500, 500])


func test_a_thread_may_make_a_world_and_read_through_providers() -> void:
	var work := func() -> Array:
		var own := TallyWorld.new()
		define_in(own)
		own.attributes.add_provider("p", func(..._arguments: Array) -> Array: return [{"value": 1}])
		own.attributes.set_combiner(func(...arguments: Array) -> float: return arguments[2] * 2)
		return [own, own.attributes.get_value("p", "max_health")]
	var made: Array = on_a_worker(work)
	(made[0] as TallyWorld).flags.changed.connect(hear)
	(made[0] as TallyWorld).flags.set_flag("f", 1)
	check([made[1], heard], [40.0, [["f", null, 1]]])


func test_dispatch_delivers_before_the_frame_does() -> void:
	flags.changed.connect(hear)
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(flags.set_flag.bind("f", 1)))
	check([heard.size(), world.dispatch(), heard.size()], [0, OK, 1])
