class_name Survey
extends RefCounted
## Times each feature in a small game and a large one, and beside plain GDScript where a game would write that.
##
## A row is a title, Tally's callable and perhaps a plain one. Each takes a turn's number, and their results must agree.
## The filter [code]feature:[/code] chooses them all.

const LINE := "%-50s%12s%12s%13s%10s%10s%12s"
const ROUND_USEC := 2000
## A slow call, such as a large save, gets fewer rounds.
const ROW_USEC := 150_000
const MOST_ROUNDS := 15

var _parent: Node
var _filter: String
var _sizes: Array[int] = [100, 20_000]
var _is_smoke: bool


## [param parent] is given the nodes that rows need. A smoke run only checks the results.
func _init(parent: Node, filter: String, is_smoke: bool) -> void:
	_parent = parent
	_filter = filter
	_is_smoke = is_smoke
	if is_smoke:
		_sizes = [10, 20]


## Returns how many rows it printed.
func run() -> int:
	var title := "\nFeatures, among %d and %d" % _sizes
	print(LINE % [title.rpad(51), "small ns", "large ns", "large/small", "speed-up", "at large", "worst us"])
	var printed := 0
	for topic: GDScript in [ValueRows, ListenerRows, SaveRows]:
		var small: SurveyGame = topic.new(_sizes[0], _parent)
		var small_rows := small.rows()
		if not small_rows.any(_is_chosen):
			continue
		var large: SurveyGame = topic.new(_sizes[1], _parent)
		var large_rows := large.rows()
		for index in small_rows.size():
			if _is_chosen(small_rows[index]):
				_print_row(small_rows[index][0], _measure(small_rows[index]), _measure(large_rows[index]))
				printed += 1
	return printed


func _is_chosen(row: Array) -> bool:
	return _filter.is_empty() or _filter in "feature: " + row[0]


func _print_row(title: String, small: Dictionary, large: Dictionary) -> void:
	var cells := [title, "%.0f" % small["ours"], "%.0f" % large["ours"], "%.1f" % (large["ours"] / small["ours"])]
	for times: Dictionary in [small, large]:
		cells.append("%.2f" % (times["plain"] / times["ours"]) if times.has("plain") else "")
	print(LINE % (cells + [large["worst"]]))


## The nanoseconds of a call in each side's best round, and the microseconds of Tally's worst call.
func _measure(row: Array) -> Dictionary:
	var sides := {"ours": row[1], "plain": row[2]} if row.size() > 2 else {"ours": row[1]}
	var best := {}
	var turn := 0
	var calls := 1
	var deadline := Time.get_ticks_usec() + ROW_USEC
	for number in 2 if _is_smoke else MOST_ROUNDS:
		var results := []
		var slowest := 1
		for side: String in sides:
			var start := Time.get_ticks_usec()
			results.append(_play(sides[side], turn, calls))
			var taken := maxi(Time.get_ticks_usec() - start, 1)
			slowest = maxi(slowest, taken)
			best[side] = minf(best.get(side, INF), taken * 1000.0 / calls) if number > 0 else INF
		if not is_equal_approx(results.front(), results.back()):
			push_error("%s: expected %s, got %s" % [row[0], results.back(), results.front()])
		turn += calls
		calls = 3 if _is_smoke else clampi(roundi(float(calls) * ROUND_USEC / slowest), 1, 50 * calls)
		if number >= 2 and Time.get_ticks_usec() > deadline:
			break
	return best.merged({"worst": _find_worst(sides.values(), turn, calls)})


func _play(side: Callable, first: int, calls: int) -> float:
	var sum := 0.0
	for turn in range(first, first + calls):
		sum += float(side.call(turn % SurveyGame.TURNS))
	return sum


## The best of three passes, since the system may interrupt any one. The plain side keeps step, untimed.
func _find_worst(sides: Array, first: int, calls: int) -> int:
	var passes := [0, 0, 0]
	for turn in 3 * calls:
		var start := Time.get_ticks_usec()
		(sides[0] as Callable).call((first + turn) % SurveyGame.TURNS)
		var own := floori(float(turn) / calls)
		passes[own] = maxi(passes[own], Time.get_ticks_usec() - start)
	if sides.size() > 1:
		_play(sides[1], first, 3 * calls)
	return passes.min()
