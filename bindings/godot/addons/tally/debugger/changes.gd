@tool
extends Tree
## The recent changes of the debugger tab, newest first.

enum Column { NAME, STEP, CAUSE, TIME }

const Widgets := preload("../editor/widgets.gd")
const TITLES: PackedStringArray = ["Recent changes", "Last step", "Cause", "Time"]


func _init() -> void:
	columns = Column.size()
	column_titles_visible = true
	hide_root = true
	hide_folding = true
	scroll_horizontal_enabled = false
	select_mode = SELECT_ROW
	for column in columns:
		set_column_title(column, TITLES[column])
		set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		set_column_expand_ratio(column, [7, 5, 3, 2][column])
		set_column_clip_content(column, true)
	create_item()


func show_changes(changes: Array) -> void:
	var items := get_root().get_children()
	for index in changes.size():
		_fill(items[index] if index < items.size() else create_item(), changes[index])
	for item: TreeItem in items.slice(changes.size()):
		item.free()


func _fill(item: TreeItem, change: Dictionary) -> void:
	var seconds := int(change["time"])
	var count := " ×%d" % change["count"] if change["count"] > 1 else ""
	item.set_text(Column.NAME, change["label"])
	item.set_text(Column.STEP, "%s → %s" % [change["old"], change["new"]] if change["id"] else "")
	item.set_text(Column.CAUSE, (change["cause"] + count).strip_edges())
	item.set_text(Column.TIME, "%d:%02d" % [floori(seconds / 60.0), seconds % 60])
	for column: int in [Column.CAUSE, Column.TIME]:
		item.set_custom_color(column, Color(Widgets.color(&"font_color"), 0.6))
