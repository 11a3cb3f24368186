@tool
extends Tree
## One page of the definitions table, with a text box that opens over a cell.

## With each key, so that mistakes are marked at once.
signal typed(row: int, column: int, text: String)
signal typing_ended

const Widgets := preload("../editor/widgets.gd")
const NARROWEST := 56
const WIDEST := 280
const PADDING := 24
const MEASURED_ROWS := 50

var box := TextEdit.new()
var is_editable := false

var _rows := []
## The column and the row that the box is over.
var _open_cell := -Vector2i.ONE
var _text_before := ""
var _marked: Array[Vector2i] = []


func _init() -> void:
	column_titles_visible = true
	hide_root = true
	hide_folding = true
	allow_search = false
	size_flags_vertical = SIZE_EXPAND_FILL
	add_theme_constant_override(&"draw_guides", 1)
	add_theme_color_override(&"guide_color", Color(Widgets.color(&"font_color"), 0.08))
	create_item()
	box.hide()
	box.add_theme_constant_override(&"line_spacing", 0)
	box.top_level = true
	box.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	box.scroll_fit_content_height = true
	box.text_changed.connect(_report)
	box.focus_exited.connect(close_box)
	box.gui_input.connect(_on_box_input)
	add_child(box)
	item_activated.connect(open_box)


## As in a spreadsheet, typing replaces the selected cell.
func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		close_box()
	var key := event as InputEventKey
	if not key or not key.pressed or key.is_command_or_control_pressed():
		return
	if key.keycode == KEY_F2:
		open_box()
	elif key.keycode in [KEY_DELETE, KEY_BACKSPACE]:
		open_box()
		box.text = ""
		close_box()
	elif key.keycode == KEY_TAB and get_selected():
		var column := get_selected_column() + (-1 if key.shift_pressed else 1)
		# Past the end of a row, the focus leaves the table.
		if column < 0 or column >= columns:
			return
		select_cell(get_selected().get_index(), column)
	elif key.unicode > KEY_SPACE:
		open_box()
		box.insert_text_at_caret(char(key.unicode))
	else:
		return
	accept_event()


## Keeps the items, and so the selection and the scroll position.
func show_page(headings: PackedStringArray, rows: Array) -> void:
	show_marks([])
	if columns != maxi(headings.size(), 1):
		deselect_all()
		columns = maxi(headings.size(), 1)
	var items := get_root().get_children()
	for item: TreeItem in items.slice(rows.size()):
		item.free()
	for row in rows.size():
		var item := items[row] if row < items.size() else create_item()
		if row >= _rows.size() or _rows[row] != rows[row]:
			for column in headings.size():
				item.set_text(column, (rows[row][column] as String).replace("\n", " "))
	_rows = rows
	for column in headings.size():
		_fit_column(column, headings[column], rows.slice(0, MEASURED_ROWS))


## Each word must be in some cell of a row.
func filter(words: PackedStringArray) -> void:
	for item in get_root().get_children():
		item.visible = words.is_empty() or Array(words).all(" ".join(range(columns).map(item.get_text)).containsn)


func show_marks(mistakes: Array) -> void:
	for cell in _marked:
		get_root().get_child(cell.y).clear_custom_bg_color(cell.x)
		get_root().get_child(cell.y).set_tooltip_text(cell.x, "")
	_marked.clear()
	for mistake: Dictionary in mistakes:
		var cell := Vector2i(mistake["column"], mistake["row"])
		if cell.x < columns and cell.y < get_root().get_child_count():
			_marked.append(cell)
			get_root().get_child(cell.y).set_custom_bg_color(cell.x, Color(Widgets.color(&"error_color"), 0.35))
			get_root().get_child(cell.y).set_tooltip_text(cell.x, mistake["cause"])
	_outline_box(&"error_color" if _open_cell in _marked else &"accent_color")


func select_cell(row: int, column: int) -> void:
	var item := get_root().get_child(row)
	item.visible = true
	grab_focus()
	set_selected(item, column)
	ensure_cursor_is_visible()


func open_box() -> void:
	if not is_editable or not get_selected():
		return
	var area := get_item_area_rect(get_selected(), get_selected_column())
	_open_cell = Vector2i(get_selected_column(), get_selected().get_index())
	_text_before = _rows[_open_cell.y][_open_cell.x]
	_outline_box(&"error_color" if _open_cell in _marked else &"accent_color")
	box.text = _text_before
	# Or else undoing in the box would bring in the text of the cell that was open before.
	box.clear_undo_history()
	box.size = Vector2(
		maxf(area.size.x, Widgets.scaled(WIDEST if _text_before.length() > 16 else 2 * NARROWEST)), area.size.y
	)
	box.global_position = global_position + Vector2(clampf(area.position.x, 0, size.x - box.size.x), area.position.y)
	box.show()
	box.grab_focus()
	box.select_all()


func close_box() -> void:
	if _open_cell.x < 0:
		return
	_report()
	_open_cell = -Vector2i.ONE
	if box.has_focus():
		grab_focus()
	box.hide()
	typing_ended.emit()


func _report() -> void:
	if _open_cell.x >= 0:
		# The box drops carriage returns, which must not count as an edit.
		var is_untouched := box.text == _text_before.replace("\r", "")
		typed.emit(_open_cell.y, _open_cell.x, _text_before if is_untouched else box.text)


func _on_box_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key or not key.pressed or key.keycode not in [KEY_ESCAPE, KEY_ENTER, KEY_KP_ENTER, KEY_TAB]:
		return
	box.accept_event()
	var cell := _open_cell
	if key.keycode == KEY_ESCAPE:
		box.text = _text_before
	elif key.keycode == KEY_TAB:
		cell.x += -1 if key.shift_pressed else 1
	elif key.shift_pressed:
		box.insert_text_at_caret("\n")
		return
	close_box()
	if cell.y < get_root().get_child_count():
		select_cell(cell.y, clampi(cell.x, 0, columns - 1))


func _outline_box(color_name: StringName) -> void:
	var style := StyleBoxFlat.new()
	style.bg_color = Widgets.color(&"dark_color_1")
	style.border_color = Widgets.color(color_name)
	style.set_border_width_all(Widgets.scaled(1))
	style.set_content_margin_all(Widgets.scaled(2))
	style.content_margin_left = Widgets.scaled(8)
	box.add_theme_stylebox_override(&"normal", style)
	box.add_theme_stylebox_override(&"focus", StyleBoxEmpty.new())


func _fit_column(column: int, heading: String, rows: Array) -> void:
	var font := get_theme_font(&"font")
	var font_size := get_theme_font_size(&"font_size")
	var width := 0.0
	for text: String in rows.map(func(row: PackedStringArray) -> String: return row[column]) + [heading]:
		width = maxf(width, font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x)
	width = clampf(width + Widgets.scaled(PADDING), Widgets.scaled(NARROWEST), Widgets.scaled(WIDEST))
	set_column_title(column, heading)
	set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
	set_column_clip_content(column, true)
	set_column_custom_minimum_width(column, int(width))
