extends "saving.gd"
## Plays one script of tests/scenarios, whose README describes them.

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
const CODES := {
	"invalid_argument": ERR_INVALID_PARAMETER,
	"unknown_id": ERR_DOES_NOT_EXIST,
	"invalid_definition": ERR_INVALID_DECLARATION,
	"cycle": ERR_CYCLIC_LINK,
	"no_combiner": ERR_UNCONFIGURED,
	"callback_failed": ERR_SCRIPT_FAILED,
	"file_not_found": ERR_FILE_NOT_FOUND,
	"damaged_save": ERR_FILE_CORRUPT,
	"newer_save": ERR_FILE_UNRECOGNIZED,
}

var _faults := PackedStringArray()
var _events := []
var _results := {}
var _snapshots := {}
var _registrations := {}
var _failed_providers := 0


## Returns what went wrong.
func play(steps: Array) -> PackedStringArray:
	for step: Dictionary in steps:
		_failed_providers = 0
		_check_errors(step, ErrorLog.during(_play_step.bind(step)))
		_expect(step, _events, step.get("events", []))
		_events = []
	_expect(steps[-1], steps[-1]["do"], "save")
	# Its connections refer to this player.
	world = null
	return _faults


func load(step: Dictionary) -> Dictionary:
	var saved: Variant = _results[step["from"]] if step.has("from") else Notation.read_text(step)
	if step.has("store"):
		world.load_section(step["store"], saved, _load_flags(step))
	elif saved is String:
		world.load_from_string(saved, _load_flags(step))
	else:
		world.load_from_bytes(saved, _load_flags(step))
	return _report()


func snapshot(step: Dictionary) -> void:
	if _snapshots.has(step["name"]):
		world.capture(_snapshots[step["name"]])
	else:
		_snapshots[step["name"]] = world.snapshot()


func snapshot_save(step: Dictionary) -> String:
	return (_snapshots[step["name"]] as TallySnapshot).save_to_string()


func rollback(step: Dictionary) -> Error:
	return world.rollback(_snapshots[step["name"]])


func repeat(step: Dictionary) -> void:
	for _time in int(step["times"]):
		_play_inner(step)


func subscribe(step: Dictionary) -> void:
	var filter := {}
	for field: String in ["id", "prefix", "entity", "threshold"]:
		if step.has(field):
			filter["key" if field == "id" and step["store"] == "flags" else field] = step[field]
	match step["store"]:
		"world":
			world.reloaded.connect(func() -> void: _events.append([step["name"]]))
		"flags":
			_registrations[step["name"]] = world.flags.subscribe(_hear_flag.bind(step), filter)
		var store:
			_registrations[step["name"]] = world.get(store).subscribe(_hear.bind(step), filter)


func observe(step: Dictionary) -> void:
	var handler := _hear_value.bind(step)
	match step["store"]:
		"ledger":
			_registrations[step["name"]] = world.ledger.observe(step["entity"], step["id"], handler)
		"attributes":
			_registrations[step["name"]] = world.attributes.observe_base(step["entity"], step["id"], handler)
		_:
			_registrations[step["name"]] = world.flags.observe(step["id"], handler)


func attribute_provider(step: Dictionary) -> void:
	_registrations[step["name"]] = world.attributes.add_provider(step["entity"], _provide.bind(step))


func cancel(step: Dictionary) -> void:
	(_registrations[step["name"]] as TallySubscription).cancel()


func _play_step(step: Dictionary) -> void:
	var result: Variant = call((step["do"] as String).replace(".", "_"), step)
	if step.has("error"):
		return
	if step.has("expect"):
		_expect(step, result, step["expect"])
	if step.has("text") and result is String:
		_expect(step, result, Notation.read_text(step))
	if step.has("same"):
		_expect(step, result, Notation.write(_results[step["same"]]))
	if step.has("differs"):
		_expect(step, result != _results[step["differs"]], true)
	if step.has("as"):
		_results[step["as"]] = result


func _play_inner(step: Dictionary) -> void:
	for inner: Dictionary in step["steps"]:
		_play_step(inner)


## A method's error begins with its class. What no caller can be told, such as a failed provider, begins "Tally: ".
func _check_errors(step: Dictionary, logged: Array) -> void:
	if step.has("logs"):
		_expect(step, logged.is_empty(), false)
	if _failed_providers > 0 or step.has("logs"):
		logged = logged.filter(func(message: String) -> bool: return not message.begins_with("Tally: "))
	if not step.has("error"):
		_expect(step, logged, [])
	elif logged.size() != 1 or step.get("message", "Tally") not in logged[0]:
		_faults.append("%s logged %s" % [step, logged])
	else:
		_expect(step, error_string(TallyWorld.get_last_error()), error_string(CODES[step["error"]]))


func _expect(step: Dictionary, actual: Variant, expected: Variant) -> void:
	# In arrays, values of two types are unequal and not an error.
	if [Notation.write(actual)] != [expected]:
		_faults.append("%s gave %s, not %s" % [step, actual, expected])


func _hear(entity: StringName, id: StringName, old_value: Variant, new_value: Variant, step: Dictionary) -> void:
	var last := CAUSES[TallyWorld.get_change_cause()]
	if step.has("threshold"):
		last = "up" if new_value > old_value else "down"
	_events.append([step["name"], entity, id, old_value, new_value, last])
	if step.has("when") and new_value == int(step["when"]):
		_play_inner(step)


func _hear_flag(key: StringName, old_value: Variant, new_value: Variant, step: Dictionary) -> void:
	var cause := CAUSES[TallyWorld.get_change_cause()]
	_events.append([step["name"], key, Notation.write_flag(old_value), Notation.write_flag(new_value), cause])


func _hear_value(value: Variant, step: Dictionary) -> void:
	_events.append([step["name"], Notation.write_flag(value) if step["store"] == "flags" else value])


## It fails by listing something that is not a modifier.
func _provide(_entity: StringName, id: StringName, step: Dictionary) -> Array:
	if id != step["id"]:
		return []
	var value: Variant = step.get("value")
	if step.has("reads"):
		value = world.attributes.try_get_value(step["entity"], step["reads"])
	if value == null or step.has("fails"):
		_failed_providers += 1
		return [{"value": value}, "not a modifier"]
	return [{"value": Notation.read_float(value)}]
