class_name ErrorLog
extends Logger
## Collects the errors that Godot logs while a callable runs.

## The suite fails on whatever is logged outside these two lines.
const EXPECTED_FROM := "[expected errors]"
const EXPECTED_TO := "[end of expected errors]"

var _messages := PackedStringArray()


static func during(action: Callable) -> PackedStringArray:
	var errors := ErrorLog.new()
	printerr(EXPECTED_FROM)
	OS.add_logger(errors)
	action.call()
	OS.remove_logger(errors)
	printerr(EXPECTED_TO)
	return errors._messages


## Goes on through the calls that the action defers.
static func through_deferred(action: Callable) -> PackedStringArray:
	var errors := ErrorLog.new()
	printerr(EXPECTED_FROM)
	OS.add_logger(errors)
	action.call()
	await (Engine.get_main_loop() as SceneTree).process_frame
	OS.remove_logger(errors)
	printerr(EXPECTED_TO)
	return errors._messages


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	_messages.append(code + rationale)
