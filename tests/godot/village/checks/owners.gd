extends RefCounted
## Loads a section into owners that have script errors, most of which an exported release runs on past.

const Provoked := preload("provoked.gd")
const SAVED := {"name": "Ada", "bag": ["rope"]}
const FRESH := {"name": "", "bag": []}

var _name := ""
var _bag: Array[String] = []
var _child: Variant = null


func check() -> void:
	_expect(_take_all, [OK, SAVED, []])
	_expect(_read_a_missing_key, [OK, SAVED, [SAVED]])
	_expect(_call_null, [OK, SAVED, [SAVED]])
	_expect(_assign_a_wrong_type, [ERR_SCRIPT_FAILED, FRESH, []])


## [param expected] is the result of the load, the section in a save of that frame, and the values kept aside.
func _expect(restore: Callable, expected: Array) -> void:
	var world := TallyWorld.new()
	world.sections.set_section("hero", SAVED)
	var save := world.save_compact()
	world.reset()
	_take_all(FRESH)
	world.sections.own("hero", _save, restore, FRESH)
	var loaded: Error = Provoked.run(world.load_from_bytes.bind(save))
	var next := TallyWorld.new()
	next.load_from_bytes(Provoked.run(world.save_compact))
	var kept := next.get_kept_aside().map(func(entry: Dictionary) -> Variant: return entry["value"])
	var found := [loaded, next.sections.get_section("hero"), kept]
	if found != expected:
		push_error("%s: expected %s, got %s" % [restore, expected, found])


func _save() -> Dictionary:
	return {"name": _name, "bag": _bag}


func _take_all(saved: Dictionary) -> bool:
	_name = saved["name"]
	_bag.assign(saved["bag"])
	return true


func _read_a_missing_key(saved: Dictionary) -> bool:
	_name = saved["title"]
	_bag.assign(saved["bag"])
	return true


func _call_null(saved: Dictionary) -> bool:
	_name = saved["name"]
	_child.fill(saved["bag"])
	return true


## This one does stop, half way.
func _assign_a_wrong_type(saved: Dictionary) -> bool:
	_name = saved["name"]
	_bag = saved["bag"]
	return true
