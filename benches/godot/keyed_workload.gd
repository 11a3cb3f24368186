class_name KeyedWorkload
extends Workload
## Calls by key and in batches, against a dictionary keyed by integers.

const BATCH_SIZE := 1024

var _baseline := NumberedLedger.new()
var _entity_keys := PackedInt64Array()
var _id_keys := PackedInt64Array()
## The entity keys, quantity keys and deltas again, cut into batches.
var _batches: Array[Array] = []


func _init(entity_count: int, operations: int) -> void:
	super(entity_count, operations)
	for _id in QUANTITIES:
		_baseline.define(0, -BOUND, BOUND)
	for number in entity_count:
		for id in QUANTITIES:
			_baseline.add(number, id, number + 1)
	for index in operations:
		_entity_keys.append(_world.get_entity_key(_entity_names[_entity_numbers[index]]))
		_id_keys.append(_ledger.get_key(_id_names[_id_numbers[index]]))
	for start in range(0, operations, BATCH_SIZE):
		var end := start + BATCH_SIZE
		_batches.append([_entity_keys.slice(start, end), _id_keys.slice(start, end), _deltas.slice(start, end)])


func baseline_get() -> int:
	var sum := 0
	for index in _deltas.size():
		sum += _baseline.get_value(_entity_numbers[index], _id_numbers[index])
	return sum


func baseline_add() -> int:
	var sum := 0
	for index in _deltas.size():
		sum += _baseline.add(_entity_numbers[index], _id_numbers[index], _deltas[index])
	return sum


func get_by_key() -> int:
	var sum := 0
	for index in _deltas.size():
		sum += _ledger.get_by_key(_entity_keys[index], _id_keys[index])
	return sum


func add_by_key() -> int:
	var sum := 0
	for index in _deltas.size():
		sum += _ledger.add_by_key(_entity_keys[index], _id_keys[index], _deltas[index])
	return sum


func get_many() -> Array:
	return _batches.map(func(batch: Array) -> PackedInt64Array: return _ledger.get_many(batch[0], batch[1]))


func add_many() -> Array:
	return _batches.map(func(batch: Array) -> PackedInt64Array: return _ledger.add_many(batch[0], batch[1], batch[2]))


## The loop of [method get_by_key] around one of the engine's own cheapest methods. No extension can be faster.
func call_the_engine() -> int:
	var sum := 0
	var peer := StreamPeerBuffer.new()
	for index in _deltas.size():
		sum += peer.get_position() + _entity_keys[index] + _id_keys[index]
	return sum
