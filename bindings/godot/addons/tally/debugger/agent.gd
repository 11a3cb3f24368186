extends Node
## Runs in the game, and answers the editor's Tally tab. It costs the game nothing until that tab is opened.

const Parcel := preload("parcel.gd")

var _world: TallyWorld
var _inspector: TallyInspector:
	get:
		if not _inspector:
			_inspector = _world.open_inspector()
		return _inspector
var _parcel := Parcel.new()


func _init(world: TallyWorld) -> void:
	_world = world


func _enter_tree() -> void:
	EngineDebugger.register_message_capture(&"tally", _answer)
	EngineDebugger.send_message("tally:started", [])


func _exit_tree() -> void:
	EngineDebugger.send_message("tally:stopped", [])
	EngineDebugger.unregister_message_capture(&"tally")


func _answer(message: String, data: Array) -> bool:
	match message:
		"look":
			_look(data[0], data[1])
		"edit":
			_report(_inspector.edit_value(data[0], data[1], data[2], data[3]))
		"reset":
			_report(_inspector.reset_value(data[0], data[1], data[2]))
		"clear":
			_report(_inspector.clear())
		"save":
			_save(data[0])
		"part":
			_parcel.add(data[0])
		"load":
			_report(_world.try_load_from_bytes(_parcel.take()), "Loaded %s." % data[0])
		_:
			return false
	return true


## [param selected] is the store, the entity and the id of a row to explain, or is empty.
func _look(options: Dictionary, selected: Array) -> void:
	var started := Time.get_ticks_usec()
	var view := _inspector.look(options.merged({"effective": true, "time": started / 1e6}))
	view["explanation"] = _inspector.explain_value.callv(selected) if selected else ""
	EngineDebugger.send_message("tally:view", [view, (Time.get_ticks_usec() - started) / 1e6])


## The editor writes the file, since the game may be on another device.
func _save(path: String) -> void:
	var bytes := _world.save_compact() if path.get_extension() == "tally" else _world.save_to_bytes()
	if bytes.is_empty():
		_report(FAILED)
		return
	Parcel.send(bytes, EngineDebugger.send_message)
	EngineDebugger.send_message("tally:saved", [path])


func _report(result: Error, success := "") -> void:
	var text := success if result == OK else TallyWorld.get_last_error_message()
	EngineDebugger.send_message("tally:done", [text, result != OK])
