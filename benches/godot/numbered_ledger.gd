class_name NumberedLedger
extends RefCounted
## The baseline for a team that numbers its entities and quantities: one typed dictionary, clamps and a signal.

signal changed(entity: int, id: int, old_value: int, new_value: int)

const MOST_QUANTITIES := 256

var _initial := PackedInt64Array()
var _lowest := PackedInt64Array()
var _highest := PackedInt64Array()
var _values: Dictionary[int, int] = {}


## Quantities are numbered from 0 as they are defined.
func define(initial: int, lowest: int, highest: int) -> void:
	_initial.append(initial)
	_lowest.append(lowest)
	_highest.append(highest)


func get_value(entity: int, id: int) -> int:
	return _values.get(entity * MOST_QUANTITIES + id, _initial[id])


func add(entity: int, id: int, delta: int) -> int:
	var slot := entity * MOST_QUANTITIES + id
	var old_value: int = _values.get(slot, _initial[id])
	var new_value := clampi(old_value + delta, _lowest[id], _highest[id])
	if new_value != old_value:
		_values[slot] = new_value
		changed.emit(entity, id, old_value, new_value)
	return new_value
