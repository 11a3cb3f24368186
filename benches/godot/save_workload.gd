class_name SaveWorkload
extends Workload
## Compact saves in memory, against [method @GlobalScope.var_to_bytes] of nested dictionaries and its inverse.
##
## Each method returns a callable that sums what was saved or loaded. Both sides load into nothing, and free what
## they loaded only after the clock has stopped.

const LARGEST_VALUE := 9999

var _baseline := {}
var _baseline_save: PackedByteArray
var _save: PackedByteArray
var _fresh: TallyWorld


func _init(entity_count: int, _operations: int) -> void:
	super(entity_count, 0)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for entity in _entity_names:
		var row := {}
		for id in _id_names:
			row[id] = _ledger.set_value(entity, id, random.randi_range(1, LARGEST_VALUE))
		_baseline[entity] = row
	_baseline_save = var_to_bytes(_baseline)
	_save = _world.save_compact()
	_fresh = _new_world()


func baseline_save() -> Callable:
	var save := var_to_bytes(_baseline)
	return func() -> int: return _sum(bytes_to_var(save))


func baseline_load() -> Callable:
	return _sum.bind(bytes_to_var(_baseline_save))


func save_compact() -> Callable:
	var save := _world.save_compact()
	return func() -> int:
		_fresh.load_from_bytes(save)
		return _sum_and_renew()


func load_compact() -> Callable:
	_fresh.load_from_bytes(_save)
	return _sum_and_renew


func _sum_and_renew() -> int:
	var sum := _sum(_fresh.ledger.get_all_touched())
	_fresh = _new_world()
	return sum


func _new_world() -> TallyWorld:
	var world := TallyWorld.new()
	for id in _id_names:
		world.ledger.define(id, {"min": -BOUND, "max": BOUND})
	return world


static func _sum(table: Dictionary) -> int:
	var sum := 0
	for row: Dictionary in table.values():
		for value: int in row.values():
			sum += value
	return sum
