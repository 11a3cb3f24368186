class_name NamedWorkload
extends Workload
## Calls by name, against nested dictionaries keyed by names.

var _baseline := BaselineLedger.new()
var _entities: Array[StringName] = []
var _ids: Array[StringName] = []
var _heard := 0


func _init(entity_count: int, operations: int) -> void:
	super(entity_count, operations)
	for id in _id_names:
		_baseline.define(id, 0, -BOUND, BOUND)
	for number in entity_count:
		for id in _id_names:
			_baseline.add(_entity_names[number], id, number + 1)
	for index in operations:
		_entities.append(_entity_names[_entity_numbers[index]])
		_ids.append(_id_names[_id_numbers[index]])


## Connects one handler to each ledger.
func listen() -> void:
	_baseline.changed.connect(_hear)
	_ledger.changed.connect(_hear)


## Has that handler hear Tally through a subscription instead, for as long as [param work] runs.
func while_subscribed(work: Callable) -> void:
	_baseline.changed.connect(_hear)
	var subscription := _ledger.subscribe(_hear)
	work.call()
	subscription.cancel()
	_baseline.changed.disconnect(_hear)


func baseline_get() -> int:
	var sum := 0
	for index in _deltas.size():
		sum += _baseline.get_value(_entities[index], _ids[index])
	return sum


func baseline_add() -> int:
	var sum := 0
	_heard = 0
	for index in _deltas.size():
		sum += _baseline.add(_entities[index], _ids[index], _deltas[index])
	return sum + _heard


func get_by_name() -> int:
	var sum := 0
	for index in _deltas.size():
		sum += _ledger.get_value(_entities[index], _ids[index])
	return sum


func add_by_name() -> int:
	var sum := 0
	_heard = 0
	for index in _deltas.size():
		sum += _ledger.add(_entities[index], _ids[index], _deltas[index])
	return sum + _heard


func add_through_the_world() -> int:
	var sum := 0
	for index in _deltas.size():
		sum += _world.ledger.add(_entities[index], _ids[index], _deltas[index])
	return sum


func _hear(_entity_name: StringName, _id: StringName, old_value: int, new_value: int) -> void:
	_heard += new_value - old_value
