extends Node
## Times Tally's ledger beside a typed GDScript one, in rounds that alternate, and checks that their results agree.
## A [Survey] of the other features follows.
##
## It runs the rows whose names contain TALLY_BENCH, and fails if one misses its target. With [code]-- --smoke[/code]
## it only checks every row's results, on a token amount of work.

const ROW := "%-64s%14.1f%14.1f%10.2f%8s%s"
const NO_TARGET := 0

var _smoke := "--smoke" in OS.get_cmdline_user_args()
var _filter := "" if _smoke else OS.get_environment("TALLY_BENCH")
var _operations := 500 if _smoke else 100_000
var _rounds := 1 if _smoke else 7
var _entities: int
## Made by the first chosen row that needs it.
var _work: Workload
var _printed := 0
var _missed := 0


func _ready() -> void:
	var title := "Godot %s, %s" % [Engine.get_version_info()["string"], "debug" if OS.is_debug_build() else "release"]
	print("\n%-64s%14s%14s%10s%8s" % [title, "baseline ns", "Tally ns", "speed-up", "target"])
	for entities: int in [100] if _smoke else [1_000, 100_000]:
		_entities = entities
		_rows_by_name()
		_rows_by_key()
	_rows_of_saves()
	_work = null
	_printed += Survey.new(self, _filter, _smoke).run()
	if _printed == 0:
		print("No row's name contains '%s'." % _filter)
	else:
		print("Rows that missed their target: %d of %d." % [_missed, _printed])
	get_tree().quit(0 if _smoke or (_printed > 0 and _missed == 0) else 1)


func _rows_by_name() -> void:
	_work = null
	_compare("get by name", 3, NamedWorkload, &"baseline_get", &"get_by_name")
	_compare("add by name", 3, NamedWorkload, &"baseline_add", &"add_by_name")
	_compare(
		"add, fetching world.ledger each time", NO_TARGET, NamedWorkload, &"baseline_add", &"add_through_the_world"
	)
	var subscribed := "add heard by subscribe"
	if _choose(subscribed, NamedWorkload):
		var compare := _compare.bind(subscribed, NO_TARGET, NamedWorkload, &"baseline_add", &"add_by_name")
		(_work as NamedWorkload).while_subscribed(compare)
	if _choose("heard add", NamedWorkload):
		(_work as NamedWorkload).listen()
		_compare("heard add", 3, NamedWorkload, &"baseline_add", &"add_by_name")


func _rows_by_key() -> void:
	_work = null
	var batches := "batches of %d" % KeyedWorkload.BATCH_SIZE
	_compare("get by key", NO_TARGET, KeyedWorkload, &"baseline_get", &"get_by_key")
	_compare("add by key", NO_TARGET, KeyedWorkload, &"baseline_add", &"add_by_key")
	_compare("get in " + batches, NO_TARGET, KeyedWorkload, &"baseline_get", &"get_many")
	_compare("add in " + batches, NO_TARGET, KeyedWorkload, &"baseline_add", &"add_many")
	var floor_row := "the by-key loop around an engine getter"
	if _choose(floor_row, KeyedWorkload):
		var loop := (_work as KeyedWorkload).call_the_engine
		var times := range(_rounds).map(func(_round: int) -> float: return _time(loop)[0])
		print("%-78s%14.1f" % [_title(floor_row), times.min()])
		_printed += 1


## An operation is one value.
func _rows_of_saves() -> void:
	_work = null
	_entities = 100 if _smoke else 62_500
	_operations = _entities * Workload.QUANTITIES
	_compare("compact save, 16 values each", 5, SaveWorkload, &"baseline_save", &"save_compact")
	_compare("compact load, 16 values each", 5, SaveWorkload, &"baseline_load", &"load_compact")


## Whether the row passes the filter. If it does, its workload is ready.
func _choose(row: String, workload: GDScript) -> bool:
	if not _filter.is_empty() and _filter not in _title(row):
		return false
	if _work == null:
		_work = workload.new(_entities, _operations)
	return true


func _title(row: String) -> String:
	return "%s, %d entities" % [row, _entities]


## Prints the best times of two methods of the workload.
func _compare(row: String, target: int, workload: GDScript, baseline: StringName, ours: StringName) -> void:
	if not _choose(row, workload):
		return
	var their_best := INF
	var our_best := INF
	for _round in _rounds:
		var theirs := _time(Callable(_work, baseline))
		var mine := _time(Callable(_work, ours))
		if theirs[1] != mine[1]:
			push_error("%s: expected %d, got %d" % [_title(row), theirs[1], mine[1]])
		their_best = minf(their_best, theirs[0])
		our_best = minf(our_best, mine[0])
	var ratio := their_best / our_best
	var verdict := "  missed" if ratio < target else ""
	print(ROW % [_title(row), their_best, our_best, ratio, str(target) if target else "", verdict])
	_printed += 1
	_missed += int(ratio < target)


## The nanoseconds for each operation, and the checksum. A batch's or a save's is worked out once the clock has stopped.
func _time(side: Callable) -> Array:
	var start := Time.get_ticks_usec()
	var result: Variant = side.call()
	var nanoseconds := (Time.get_ticks_usec() - start) * 1000.0 / _operations
	return [nanoseconds, _sum(result)]


static func _sum(result: Variant) -> int:
	if result is int:
		return result
	if result is Callable:
		return result.call()
	return Array(result).reduce(func(sum: int, part: Variant) -> int: return sum + _sum(part), 0)
