@tool
extends VBoxContainer
## The editor's Tally panel: a definitions file as a table, under the buttons that open, save and undo.

signal constants_requested
## Something that the user must read, such as why a save failed.
signal alerted(text: String)

const Document := preload("document.gd")
const Files := preload("../editor/files.gd")
const Setting := preload("../definitions/setting.gd")
const Sheet := preload("sheet.gd")
const Widgets := preload("../editor/widgets.gd")
## Neither another program nor the inspector says when it has changed the definitions.
const SECONDS_BETWEEN_LOOKS := 0.5
const EMPTY_FILE := '{\n  "quantities": [\n    {"id": "gold", "min": 0}\n  ]\n}\n'

var sheet := Sheet.new()

## The open documents, by path. One with unsaved edits stays open while another is shown.
var _documents := {}
## The file that the project setting named when the panel last looked.
var _followed: Variant = null
var _title := Label.new()
var _heading := LineEdit.new()
var _heading_dialog := Widgets.form("Add a Field of Your Own", {"Name": _heading}, _on_heading_entered)
var _file_dialog := EditorFileDialog.new()
var _save_button := Widgets.button(&"Save", "Save. Saving a scene or running the project does too.", save)
var _undo_button := Widgets.button(&"UndoRedo", "Undo", _on_undo)
var _redo_button := Widgets.button(&"Redo", "Redo", _on_redo)
var _add_button := Widgets.button(&"Add", "Add a row.", sheet.add_row, "Row")
var _field_button := Widgets.button(
	&"Add", "Add a column for a field of your own.", _heading_dialog.popup_centered, "Field"
)
var _remove_button := Widgets.button(&"Remove", "Remove the selected row.", sheet.remove_row)


func _init() -> void:
	name = "Tally Definitions"
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	custom_minimum_size.y = Widgets.scaled(260)
	shortcut_context = self
	var timer := Timer.new()
	timer.wait_time = SECONDS_BETWEEN_LOOKS
	timer.autostart = true
	timer.timeout.connect(_follow_files)
	visibility_changed.connect(_follow_files)
	_file_dialog.file_selected.connect(_on_file_selected)
	for part: Node in [_build_toolbar(), sheet, timer, _file_dialog, _heading_dialog]:
		add_child(part)


## While the focus is in the panel, these keys go to a file's own history. A resource's is the editor's.
func _shortcut_input(event: InputEvent) -> void:
	if not is_visible_in_tree() or sheet.cells.box.visible or sheet.document.resource:
		return
	if event.is_action_pressed(&"ui_undo", true, true):
		_on_undo()
	elif event.is_action_pressed(&"ui_redo", true, true):
		_on_redo()
	else:
		return
	accept_event()


func open(path: String) -> void:
	sheet.cells.close_box()
	if not _documents.has(path):
		_documents[path] = Document.new(path)
		(_documents[path] as Document).changed.connect(_show_state)
	sheet.document = _documents[path]
	_show_state()


func get_unsaved_files() -> Array:
	return _documents.keys().filter(func(path: String) -> bool: return (_documents[path] as Document).is_unsaved())


func save() -> void:
	sheet.cells.close_box()
	for path: String in get_unsaved_files():
		var notice := (_documents[path] as Document).save()
		EditorInterface.get_resource_filesystem().update_file(path)
		if notice:
			alerted.emit(notice)


func _follow_files() -> void:
	if not is_visible_in_tree() or sheet.cells.box.visible:
		return
	if _followed != Setting.get_file():
		_followed = Setting.get_file()
		open(_followed)
	sheet.document.refresh()


func _show_state() -> void:
	var document := sheet.document
	_title.text = document.path + ("(*)" if document.is_unsaved() else "")
	if document.resource:
		_title.text += ": select a row to edit it in the inspector"
	elif document.path != Setting.get_file():
		_title.text += ": not the project's definitions"
	_save_button.disabled = get_unsaved_files().is_empty()
	_undo_button.disabled = not document.can_undo()
	_redo_button.disabled = not document.can_redo()
	_add_button.disabled = not document.grid
	_remove_button.disabled = not document.grid
	_field_button.disabled = not document.is_editable()


func _on_undo() -> void:
	sheet.document.undo()


func _on_redo() -> void:
	sheet.document.redo()


func _on_heading_entered() -> void:
	sheet.add_column(_heading.text)


func _choose_file(is_new: bool) -> void:
	_file_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE if is_new else EditorFileDialog.FILE_MODE_OPEN_FILE
	_file_dialog.filters = ["*.json" if is_new else "*.json, *.csv, *.tsv, *.tres, *.res ; Definitions"]
	_file_dialog.popup_file_dialog()


## A project's first definitions become those of its autoload.
func _on_file_selected(path: String) -> void:
	if _file_dialog.file_mode == EditorFileDialog.FILE_MODE_SAVE_FILE:
		var failure := Files.write(path, EMPTY_FILE.to_utf8_buffer())
		if failure:
			alerted.emit(failure)
			return
		EditorInterface.get_resource_filesystem().update_file(path)
		if Setting.get_file().is_empty():
			ProjectSettings.set_setting(Setting.NAME, path)
			ProjectSettings.save()
	open(path)


func _build_toolbar() -> Control:
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var controls: Array[Control] = [
		Widgets.button(&"New", "Make a new definitions file.", _choose_file.bind(true)),
		Widgets.button(&"Load", "Open a definitions file.", _choose_file.bind(false)),
		_save_button,
		_title,
		_undo_button,
		_redo_button,
		VSeparator.new(),
		_add_button,
		_field_button,
		_remove_button,
		VSeparator.new(),
		Widgets.button(&"Script", "Generate a constant for each id.", constants_requested.emit, "Constants"),
	]
	return Widgets.row(controls)
