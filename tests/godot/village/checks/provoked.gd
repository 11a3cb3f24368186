extends RefCounted
## Runs an action whose errors the suite is to pass over. The two lines are those of tests/godot/addon/error_log.gd.


static func run(action: Callable) -> Variant:
	printerr("[expected errors]")
	var result: Variant = action.call()
	printerr("[end of expected errors]")
	return result
