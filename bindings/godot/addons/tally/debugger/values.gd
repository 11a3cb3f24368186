@tool
extends Tree
## The rows of the debugger tab, under a heading for each store.

## A slot is a store, an entity and an id.
signal value_entered(slot: Array, text: String)
signal reset_pressed(slot: Array)

enum Column { NAME, VALUE, DETAIL }

const Widgets := preload("../editor/widgets.gd")
const STORES: PackedStringArray = ["ledger", "attributes", "effects", "flags", "consumption", "sections"]
const DETAIL_FORMATS := {"attributes": "effective %s", "consumption": "per day; %s"}

var _headings := {}
## By slot.
var _items := {}


func _init() -> void:
	columns = Column.size()
	hide_root = true
	scroll_horizontal_enabled = false
	for column in columns:
		set_column_expand_ratio(column, [8, 4, 7][column])
		set_column_clip_content(column, true)
	create_item()
	for store in STORES:
		_headings[store] = _create_heading()
	item_edited.connect(_on_item_edited)
	button_clicked.connect(_on_button_clicked.unbind(3))


## Keeps each row's item, and so the selection and the scroll position.
func show_rows(rows: Array, totals: Dictionary) -> void:
	if _is_being_edited():
		return
	var former := _items
	var previous: TreeItem = null
	_items = {}
	for row: Dictionary in rows:
		var slot := [row["store"], row["entity"], row["id"]]
		var heading: TreeItem = _headings[row["store"]]
		var item: TreeItem = former[slot] if former.has(slot) else heading.create_child(0)
		former.erase(slot)
		_items[slot] = item
		if previous and previous.get_parent() == heading and item.get_prev() != previous:
			item.move_after(previous)
		previous = item
		_fill(item, row)
	for item: TreeItem in former.values():
		item.free()
	for store in STORES:
		_fill_heading(_headings[store], store, totals[store])


## Empty if no row is selected.
func get_selected_slot() -> Array:
	return _slot(get_selected()) if get_selected() else []


func _create_heading() -> TreeItem:
	var heading := create_item()
	heading.visible = false
	heading.set_expand_right(Column.NAME, true)
	heading.set_custom_font(Column.NAME, EditorInterface.get_editor_theme().get_font(&"bold", &"EditorFonts"))
	for column in columns:
		heading.set_selectable(column, false)
		heading.set_custom_bg_color(column, Color(Widgets.color(&"font_color"), 0.07))
	return heading


func _fill_heading(heading: TreeItem, store: String, total: int) -> void:
	var shown := heading.get_child_count()
	var count := str(total) if shown == total else "first %d of %d; filter for the rest" % [shown, total]
	heading.visible = shown > 0
	heading.set_text(Column.NAME, "%s (%s)" % [store.capitalize(), count])


func _fill(item: TreeItem, row: Dictionary) -> void:
	var before: Variant = item.get_metadata(Column.NAME)
	item.set_metadata(Column.NAME, row)
	item.set_text(Column.NAME, row["label"])
	var mode := TreeItem.CELL_MODE_CHECK if row["kind"] == TYPE_BOOL else TreeItem.CELL_MODE_STRING
	if item.get_cell_mode(Column.VALUE) != mode:
		item.set_cell_mode(Column.VALUE, mode)
	item.set_checked(Column.VALUE, row["text"] == "true")
	item.set_text(Column.VALUE, row["text"])
	item.set_editable(Column.VALUE, row["is_editable"])
	var has_moved: bool = before and before["text"] != row["text"]
	var tone := &"accent_color" if has_moved else &"font_color" if row["is_stored"] else &"font_disabled_color"
	item.set_custom_color(Column.VALUE, Widgets.color(tone))
	item.set_text(Column.DETAIL, DETAIL_FORMATS.get(row["store"], "%s") % row["detail"])
	item.set_custom_color(Column.DETAIL, Color(Widgets.color(&"font_color"), 0.6))
	if row["is_stored"] and item.get_button_count(Column.DETAIL) == 0:
		item.add_button(Column.DETAIL, Widgets.icon(&"ReloadSmall"), 0, false, "Reset, unset or remove")
	elif not row["is_stored"] and item.get_button_count(Column.DETAIL) > 0:
		item.erase_button(Column.DETAIL, 0)


func _is_being_edited() -> bool:
	return get_children(true).any(func(child: Node) -> bool: return child is Popup and (child as Popup).visible)


func _on_item_edited() -> void:
	var item := get_edited()
	var row: Dictionary = item.get_metadata(Column.NAME)
	var text := str(item.is_checked(Column.VALUE)) if row["kind"] == TYPE_BOOL else item.get_text(Column.VALUE)
	# Leaving a cell as it was must not write back a value that the game has since changed.
	if text != row["text"]:
		value_entered.emit(_slot(item), text)


func _on_button_clicked(item: TreeItem) -> void:
	reset_pressed.emit(_slot(item))


static func _slot(item: TreeItem) -> Array:
	var row: Dictionary = item.get_metadata(Column.NAME)
	return [row["store"], row["entity"], row["id"]]
