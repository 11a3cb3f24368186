extends Node
## Runs each [code]test_[/code] method of each script in cases/. A failed check is a logged error.


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	# With these two, the suite sees that it would notice such faults.
	if "--log-an-error" in arguments:
		push_error("on purpose")
	elif "--leak-an-object" in arguments:
		# A cycle through a handler, which must also not crash the exit.
		var world := TallyWorld.new()
		world.flags.subscribe(func(..._arguments: Array) -> void: world.reset())
	elif "--quit-while-saving" in arguments:
		_start_saves()
	elif "--find-those-saves" in arguments:
		print("Found %d saves" % Tally.slots.list().filter(_is_whole).size())
	else:
		await _run_all()
	get_tree().quit()


## Enough work to outlast the game, with lambdas that still wait for it.
func _start_saves() -> void:
	Tally.sections.set_section("large", Crypto.new().generate_random_bytes(4 << 20))
	for index in 10:
		Tally.slots.save_async(str(index)).completed.connect(func(error: Error) -> void: print(error))
	tree_exiting.connect(func() -> void: Tally.slots.save_async("on leaving"))


func _is_whole(slot: Dictionary) -> bool:
	return Tally.slots.load(slot["name"]) == OK and Tally.sections.has_section("large")


func _run_all() -> void:
	var count := 0
	for file in ResourceLoader.list_directory("res://cases"):
		var script: GDScript = load("res://cases/" + file)
		for method in script.get_script_method_list():
			if (method["name"] as String).begins_with("test_"):
				await _run(script, method["name"])
				count += 1
	print("Finished %d tests" % count)


func _run(script: GDScript, method: String) -> void:
	var test: TestCase = script.new()
	add_child(test)
	await test.call(method)
	if test.checks == 0:
		push_error("%s checked nothing" % method)
	test.queue_free()
	await get_tree().process_frame
