extends Node
## Runs in the game, and answers the editor's Tally tab. It costs the game nothing until that tab is opened.

const Edits := preload("edits.gd")
const Rows := preload("rows.gd")
const KEPT_CHANGES := 200
const CAUSES: PackedStringArray = [
	"set",
	"add",
	"spend",
	"transfer",
	"reset",
	"remove",
	"load",
	"rollback",
	"apply",
	"expire",
	"dispel",
	"tick",
	"settle"
]

var _world: TallyWorld
var _recording := false
## Since the last poll: the time in milliseconds, the cause, the entity, the id, the old value and the new one.
var _changes: Array[Array] = []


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
		"poll":
			_start_recording()
			var started := Time.get_ticks_usec()
			var stores := Rows.new(data[0]).collect(_world)
			var changes := _changes.slice(-KEPT_CHANGES).map(_describe)
			_changes.clear()
			EngineDebugger.send_message("tally:state", [stores, changes, (Time.get_ticks_usec() - started) / 1e6])
		"edit":
			EngineDebugger.send_message("tally:edited", [Edits.apply(_world, data[0], data[1], data[2], data[3])])
		_:
			return false
	return true


func _start_recording() -> void:
	if _recording:
		return
	_recording = true
	_world.ledger.changed.connect(_record)
	_world.attributes.changed.connect(_record)
	_world.effects.changed.connect(_record)
	_world.flags.changed.connect(_record_flag)
	_world.reloaded.connect(_record_flag.bind(&"", null, null))


func _record_flag(key: StringName, old_value: Variant, new_value: Variant) -> void:
	_record(&"", key, old_value, new_value)


func _record(entity: StringName, id: StringName, old_value: Variant, new_value: Variant) -> void:
	if _changes.size() == 2 * KEPT_CHANGES:
		_changes = _changes.slice(KEPT_CHANGES)
	_changes.append([Time.get_ticks_msec(), TallyWorld.get_change_cause(), entity, id, old_value, new_value])


## The time, what changed, how, and why.
func _describe(change: Array) -> PackedStringArray:
	var time := "%.1f s" % (change[0] / 1000.0)
	var cause := CAUSES[change[1]]
	if change[3] == &"":
		return [time, "(world)", "reloaded", cause]
	var subject: String = change[3] if change[2] == &"" else "%s / %s" % [change[2], change[3]]
	return [time, subject, "%s → %s" % [Rows.show_value(change[4]), Rows.show_value(change[5])], cause]
