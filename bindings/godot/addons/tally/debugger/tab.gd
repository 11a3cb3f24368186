@tool
extends VBoxContainer
## The Tally tab of the editor's Debugger panel. It only draws: the game's agent searches and writes.

signal requested(message: String, data: Array)

const Rows := preload("rows.gd")
const Table := preload("table.gd")
const POLL_SECONDS := 0.25
## The tab waits this many times as long as the game took to answer, so that a large world keeps its frame rate.
const REST_FACTOR := 10.0
const KEPT_CHANGES := 200

var tables := {
	"ledger": Table.new(["Ledger", "Value"]),
	"attributes": Table.new(["Attributes", "Base", "Effective"]),
	"effects": Table.new(["Effects", "Stacks", "Left"]),
	"flags": Table.new(["Flags", "Value"]),
	"consumption": Table.new(["Consumption", "Per day", "Pending"]),
}
var search := LineEdit.new()
var changes := Tree.new()
var status := Label.new()
var problem := Label.new()

var _timer := Timer.new()
var _running := false


func _init() -> void:
	name = "Tally"
	# A game's names must not turn into the editor's translations of them.
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(_build_toolbar())
	add_child(_build_panes())
	add_child(_timer)
	_timer.one_shot = true
	_timer.timeout.connect(_poll)
	for store: String in tables:
		(tables[store] as Table).value_entered.connect(_edit.bind(store))
	search.text_changed.connect(_filter_changes.unbind(1))


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		search.right_icon = get_theme_icon(&"Search", &"EditorIcons")
		problem.add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))


func start() -> void:
	_running = true
	changes.clear()
	changes.create_item()
	problem.text = ""
	_timer.start(POLL_SECONDS)


func stop() -> void:
	_running = false
	status.text = "The game has stopped. These are the last values seen."
	_timer.stop()


func show_state(stores: Dictionary, recent: Array, seconds_taken: float) -> void:
	if not _running:
		return
	status.text = "Live. Select a value and click it to edit."
	for store: String in tables:
		var rows: Array = stores[store]
		(tables[store] as Table).show_rows(rows)
		if rows.size() > Rows.MOST_ROWS:
			status.text = "Showing the first %d rows of a store. Search to find the rest." % Rows.MOST_ROWS
	for change: PackedStringArray in recent:
		_add_change(change)
	_filter_changes()
	_timer.start(maxf(POLL_SECONDS, seconds_taken * REST_FACTOR))


func show_problem(text: String) -> void:
	problem.text = text


func _poll() -> void:
	if is_visible_in_tree():
		requested.emit("tally:poll", [search.text])
	else:
		_timer.start(POLL_SECONDS)


func _edit(entity: StringName, id: StringName, text: String, store: String) -> void:
	if _running:
		requested.emit("tally:edit", [store, entity, id, text])


func _add_change(change: PackedStringArray) -> void:
	var item := changes.create_item(changes.get_root(), 0)
	for column in change.size():
		item.set_text(column, change[column])
	if changes.get_root().get_child_count() > KEPT_CHANGES:
		changes.get_root().get_child(-1).free()


func _filter_changes() -> void:
	var words := Array(search.text.split(" ", false))
	for item in changes.get_root().get_children():
		item.visible = words.all(item.get_text(1).containsn)


func _build_toolbar() -> Control:
	search.placeholder_text = "Search entities, ids and flags"
	search.clear_button_enabled = true
	status.text = "Run the project to see its state."
	problem.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	problem.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var toolbar := HBoxContainer.new()
	for control: Control in [search, status, problem]:
		control.size_flags_horizontal = SIZE_EXPAND_FILL
		toolbar.add_child(control)
	return toolbar


func _build_panes() -> Control:
	var titles: PackedStringArray = ["Time", "Recent changes", "Value", "Cause"]
	changes.columns = titles.size()
	changes.column_titles_visible = true
	changes.hide_root = true
	changes.hide_folding = true
	changes.select_mode = Tree.SELECT_ROW
	changes.size_flags_stretch_ratio = 2.0
	for column in titles.size():
		changes.set_column_title(column, titles[column])
		changes.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		changes.set_column_expand_ratio(column, [1, 5, 6, 1][column])
		changes.set_column_clip_content(column, true)
	changes.create_item()

	var global_stores := VSplitContainer.new()
	global_stores.add_child(tables["flags"])
	global_stores.add_child(tables["consumption"])
	tables["flags"].set_column_expand_ratio(1, 2)
	var modified := VSplitContainer.new()
	modified.add_child(tables["attributes"])
	modified.add_child(tables["effects"])
	modified.size_flags_stretch_ratio = 1.4
	global_stores.size_flags_stretch_ratio = 1.1
	return _side_by_side(_side_by_side(tables["ledger"], modified), _side_by_side(global_stores, changes))


## With a divider that can be dragged.
static func _side_by_side(left: Control, right: Control) -> Control:
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	split.size_flags_stretch_ratio = left.size_flags_stretch_ratio + right.size_flags_stretch_ratio
	for pane: Control in [left, right]:
		pane.size_flags_horizontal = SIZE_EXPAND_FILL
		split.add_child(pane)
	return split
