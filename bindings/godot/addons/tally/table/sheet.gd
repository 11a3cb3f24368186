@tool
extends VBoxContainer
## Shows a document's pages and mistakes, and turns typing into its edits.

const Cells := preload("cells.gd")
const Document := preload("document.gd")
const Entries := preload("entries.gd")
const Mistakes := preload("mistakes.gd")
const Widgets := preload("../editor/widgets.gd")
const NEW_ID := "new_id"

var document: Document:
	set(value):
		if document:
			document.changed.disconnect(_show_document)
		document = value
		document.changed.connect(_show_document)
		_show_document()
## The editor's, for the rows of a resource.
var history: EditorUndoRedoManager
var tabs := TabBar.new()
var search := Widgets.search_field("Filter rows")
var cells := Cells.new()
var mistakes := Mistakes.new()

## The page that the cells show.
var _page := 0
## The grid from before the cell that is being typed in. Each key edits it afresh.
var _before_typing: TallyGrid


func _init() -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	tabs.size_flags_horizontal = SIZE_EXPAND_FILL
	tabs.size_flags_stretch_ratio = 4.0
	for part: Control in [Widgets.row([tabs, search]), cells, mistakes]:
		add_child(part)
	tabs.tab_changed.connect(_on_tab_changed.unbind(1), CONNECT_DEFERRED)
	tabs.focus_mode = FOCUS_CLICK
	search.text_changed.connect(_filter.unbind(1))
	cells.typed.connect(_on_typed)
	cells.typing_ended.connect(_on_typing_ended)
	cells.cell_selected.connect(_inspect_entry)
	mistakes.chosen.connect(go_to)


func go_to(page: int, row: int, column: int) -> void:
	tabs.current_tab = page
	_show_document()
	cells.select_cell(row, column)


func add_row() -> void:
	cells.close_box()
	if document.resource:
		_get_entries().add(NEW_ID)
		document.refresh()
	elif not _apply(document.grid.with_row(_page, NEW_ID)):
		return
	var row := cells.get_root().get_child_count() - 1
	cells.select_cell(row, range(cells.columns).map(cells.get_root().get_child(row).get_text).find(NEW_ID))
	cells.open_box()


func remove_row() -> void:
	cells.close_box()
	if not cells.get_selected():
		return
	if document.resource:
		_get_entries().remove(cells.get_selected().get_index())
		document.refresh()
	else:
		_apply(document.grid.without_row(_page, cells.get_selected().get_index()))


func add_column(heading: String) -> void:
	cells.close_box()
	_apply(document.grid.with_column(_page, heading))


func _apply(edited: TallyGrid) -> bool:
	if edited:
		document.apply(edited)
	else:
		_show_refusal()
	return edited != null


func _on_tab_changed() -> void:
	if tabs.current_tab != _page:
		cells.close_box()
		_show_document()


func _on_typed(row: int, column: int, text: String) -> void:
	if not _before_typing:
		_before_typing = document.grid
	var edited: TallyGrid = _before_typing.with_cell(_page, row, column, text)
	if edited:
		document.grid = edited
		_show_mistakes()
	else:
		_show_refusal()


func _on_typing_ended() -> void:
	var before := _before_typing
	_before_typing = null
	if before != document.grid:
		document.end_step(before)


func _show_refusal() -> void:
	mistakes.show_mistakes([{"message": TallyWorld.get_last_error_message()}])


func _show_document() -> void:
	var pages: Array = document.grid.get_pages() if document.grid else []
	cells.visible = not pages.is_empty()
	cells.is_editable = document.is_editable()
	search.visible = cells.visible
	tabs.tab_count = pages.size()
	if pages.is_empty():
		mistakes.show_mistakes([{"message": document.problem}])
		return
	for index in pages.size():
		var title: String = pages[index]["name"] if pages[index]["name"] else "rows"
		tabs.set_tab_title(index, "%s (%d)" % [title.capitalize(), (pages[index]["rows"] as Array).size()])
		tabs.set_tab_metadata(index, title)
	_page = maxi(tabs.current_tab, 0)
	cells.show_page(pages[_page]["headings"], pages[_page]["rows"])
	_filter()
	_show_mistakes()


func _show_mistakes() -> void:
	var found := document.grid.find_mistakes()
	if document.resource:
		# The lines of a resource's JSON would mean nothing to its user.
		for mistake in found:
			mistake["message"] = mistake["cause"]
	mistakes.show_mistakes(found)
	for page in tabs.tab_count:
		var own := found.filter(func(mistake: Dictionary) -> bool: return mistake.get("page") == page)
		tabs.set_tab_icon(page, Widgets.icon(&"StatusError") if own else null)
		if page == _page:
			cells.show_marks(own)


func _filter() -> void:
	cells.filter(search.text.split(" ", false))


func _inspect_entry() -> void:
	if document.resource:
		_get_entries().inspect(cells.get_selected().get_index())


func _get_entries() -> Entries:
	return Entries.new(history, document.resource, tabs.get_tab_metadata(_page))
