extends TestCase

var slots := world.open_slots(new_folder())


func test_a_save_holds_the_state_at_its_start() -> void:
	var path := new_folder() + "/save.tally"
	ledger.set_value("p", "gold", 1)
	var saving := world.save_to_file_async(path)
	ledger.set_value("p", "gold", 2)
	check([saving.is_completed(), saving.get_error()], [false, ERR_BUSY])
	check([await saving.completed, saving.is_completed(), saving.get_error_message()], [OK, true, ""])

	world.reloaded.connect(func() -> void: hear(OS.get_thread_caller_id()))
	var loading := world.load_from_file_async(path)
	check(ledger.get_value("p", "gold"), 2)
	check([await loading.completed, ledger.get_value("p", "gold"), world.get_load_report()["loaded"]], [OK, 1, 1])
	check(heard, [[OS.get_main_thread_id()]])


func test_a_folder_s_tasks_complete_in_order_with_nothing_holding_them() -> void:
	for gold in 20:
		ledger.set_value("p", "gold", gold)
		slots.save_async("a").completed.connect(hear.bind(gold))
	world.reset()
	check([await slots.load_async("a").completed, ledger.get_value("p", "gold")], [OK, 19])
	check(heard, range(20).map(func(gold: int) -> Array: return [OK, gold]))


func test_finished_resumes_before_and_after_the_end() -> void:
	var task := slots.save_async("a")
	check([await task.finished(), task.is_completed(), await task.finished()], [OK, true, OK])
	task = slots.load_async("missing")
	ErrorLog.during(task.wait)
	check(await task.finished(), ERR_FILE_NOT_FOUND)


func test_all_tasks_can_be_waited_for() -> void:
	slots.save_async("a").completed.connect(hear)
	world.save_to_file_async(new_folder() + "-other/save.tally").completed.connect(hear)
	check([TallyTask.wait_all(), heard], [OK, [[OK], [OK]]])


func test_an_autosave_tells_its_slot() -> void:
	var tasks := range(3).map(func(_index: int) -> TallyTask: return slots.autosave_async("auto", 2))
	check([tasks[2].wait(), tasks[2].wait()], [OK, OK])
	check(tasks.map(func(task: TallyTask) -> String: return task.get_slot()), ["auto-1", "auto-2", "auto-1"])


func test_a_task_completes_while_the_tree_is_paused() -> void:
	get_tree().paused = true
	check(await slots.save_async("a").completed, OK)
	get_tree().paused = false


func test_every_failure_comes_through_the_signal() -> void:
	check_task_fails(slots.load_async("missing"), "missing", ERR_FILE_NOT_FOUND)
	check_task_fails(slots.load_async("a", 64), "LOAD_", ERR_INVALID_PARAMETER)
	check_task_fails(slots.save_async("a", {"titel": ""}), "titel", ERR_INVALID_PARAMETER)
	check_task_fails(slots.autosave_async("a", 0), "at least one", ERR_INVALID_PARAMETER)
	check_task_fails(world.load_from_file_async("res://missing.json"), "missing", ERR_FILE_NOT_FOUND)
	world.save_to_file(new_folder() + "/file")
	check_task_fails(world.save_to_file_async(new_folder() + "/file/inner"), "inner", ERR_FILE_CANT_OPEN)


func test_a_packed_file_loads_as_a_task() -> void:
	check([await world.load_from_file_async("res://from-csharp.json").completed, flags.get_flag("ratio")], [OK, 0.1])


func test_a_thread_may_start_a_task_but_not_wait_for_it() -> void:
	var task: TallyTask = on_a_worker(slots.save_async.bind("a"))
	check_refused(on_a_worker.bind(task.wait), "main thread", ERR_INVALID_PARAMETER)
	check(await task.completed, OK)


func test_a_handler_may_wait_for_another_task() -> void:
	var first := slots.save_async("a")
	first.completed.connect(func(_error: Error) -> void: hear(slots.load_async("a").wait()))
	check([first.wait(), heard], [OK, [[OK]]])
