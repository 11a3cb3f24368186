class_name Workload
extends RefCounted
## A ledger with every slot touched, and one random list of operations to run on it and on a baseline.
##
## Each way of running the list returns a checksum of what it read, or the results of its batches.

const QUANTITIES := 16
const BOUND := 1_000_000_000

var _world := TallyWorld.new()
var _ledger: TallyLedger = _world.ledger
var _entity_names: Array[StringName] = []
var _id_names: Array[StringName] = []
## For each operation, the positions of its entity and its id among the names.
var _entity_numbers := PackedInt64Array()
var _id_numbers := PackedInt64Array()
var _deltas := PackedInt64Array()


## Each slot starts at its entity's number plus one.
func _init(entity_count: int, operations: int) -> void:
	for number in QUANTITIES:
		_id_names.append(StringName("quantity.%d" % number))
		_ledger.define(_id_names[number], {"min": -BOUND, "max": BOUND})
	for number in entity_count:
		_entity_names.append(StringName("npc.%d" % number))
		for id in _id_names:
			_ledger.add(_entity_names[number], id, number + 1)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _operation in operations:
		_entity_numbers.append(random.randi() % entity_count)
		_id_numbers.append(random.randi() % QUANTITIES)
		_deltas.append(random.randi_range(1, 9))
