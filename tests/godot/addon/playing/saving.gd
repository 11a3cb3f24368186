extends "operations.gd"
## The steps for sections, kept-aside entries and slots.

const REPORT := ["loaded", "clamped", "renamed", "superseded", "kept_aside", "game_version"]
const LOAD_FLAGS := {
	"merge": TallyWorld.LOAD_MERGE, "later": TallyWorld.LOAD_LATER_GAME, "backup": TallyWorld.LOAD_BACKUP
}

var _folder := "user://scenario-%d-%d" % [OS.get_process_id(), get_instance_id()]
## The text that each section's owner holds.
var _held := {}


func kept_list(step: Dictionary) -> Array:
	return world.get_kept_aside(step.get("store", ""), step.get("id", "")).map(_write_kept)


func kept_take(step: Dictionary) -> Array:
	return world.take_kept_aside(step.get("store", ""), step.get("id", "")).map(_write_kept)


func section_set(step: Dictionary) -> Error:
	return world.sections.set_section(step["id"], Notation.read_payload(step["value"]))


func section_get(step: Dictionary) -> Variant:
	return Notation.write_payload(world.sections.get_section(step["id"]))


func section_names(_step: Dictionary) -> Array:
	return world.sections.get_names()


func section_own(step: Dictionary) -> Error:
	if not world.sections.is_owned(step["id"]):
		section_hold(step)
	return world.sections.own(step["id"], section_held.bind(step), _restore.bind(step), "")


func section_hold(step: Dictionary) -> void:
	_held[step["id"]] = step["value"]


func section_held(step: Dictionary) -> String:
	return _held[step["id"]]


func section_disown(step: Dictionary) -> bool:
	return world.sections.disown(step["id"])


func slot_save(step: Dictionary) -> String:
	var header := {"title": step.get("title")}
	if step.has("rotation"):
		return _slots().autosave(step["name"], int(step["rotation"]), header)
	return step["name"] if _slots().save(step["name"], header) == OK else ""


func slot_load(step: Dictionary) -> Dictionary:
	_slots().load(step["name"], _load_flags(step))
	return _report()


func slot_list(_step: Dictionary) -> Array:
	var rows := _slots().list().map(
		func(slot: Dictionary) -> Array: return [slot["name"], slot["title"], slot["game_version"]]
	)
	rows.sort()
	return rows


func slot_copy(step: Dictionary) -> Error:
	return _slots().copy(step["name"], step["to"])


func slot_delete(step: Dictionary) -> bool:
	return _slots().delete(step["name"])


func _slots() -> TallySlots:
	return world.open_slots(_folder)


func _restore(text: String, step: Dictionary) -> bool:
	if text == step.get("refuses"):
		return false
	_held[step["id"]] = text
	return true


func _report() -> Dictionary:
	var counts := {}
	for field: String in REPORT:
		if world.get_load_report().get(field, 0) != 0:
			counts[field.to_camel_case()] = world.get_load_report()[field]
	return counts


static func _load_flags(step: Dictionary) -> int:
	var flags := 0
	for field: String in LOAD_FLAGS:
		flags |= LOAD_FLAGS[field] if step.has(field) else 0
	return flags


static func _write_kept(entry: Dictionary) -> Array:
	var write: Callable = Notation.write_payload if entry["store"] == "sections" else Notation.write_flag
	return [entry["store"], entry["reason"], entry["entity"], entry["id"], write.call(entry["value"])]
