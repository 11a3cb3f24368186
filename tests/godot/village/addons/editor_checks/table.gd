@tool
extends Node
## Edits definitions in the table, through its keys.

const Patience := preload("res://checks/patience.gd")
const Table := preload("res://addons/tally/table/panel.gd")
const PATH := "res://checks/edited.json"
const FILE := '{"quantities": [\r\n  {"id": "gold", "initial": 5} // Mine\r\n]}'

var _table: Table


## Keeps the panel in front, since the editor hides it when its layout loads.
func _process(_delta: float) -> void:
	if _table and not _table.is_visible_in_tree():
		(get_parent() as EditorPlugin).make_bottom_panel_item_visible(_table)


func check() -> void:
	_table = EditorInterface.get_base_control().find_child("Tally Definitions", true, false)
	await Patience.until("the project's file opens", func() -> bool: return _table.sheet.tabs.tab_count == 5)
	await Patience.until("the panel shows", _table.is_visible_in_tree)
	_write(FILE)
	_table.open(PATH)
	await _check_typing()
	await _check_moving()
	await _check_other_programs()
	await _check_resource()
	await _check_csv_is_kept()
	set_process(false)


func _check_typing() -> void:
	_table.sheet.go_to(0, 0, 3)
	_press(KEY_1, "1")
	await Patience.until(
		"a mistake shows before Enter", func() -> bool: return "max 1" in _first_row().get_tooltip_text(1)
	)
	_press(KEY_0, "0")
	await Patience.until("it goes with the next key", func() -> bool: return not _table.sheet.mistakes.visible)
	_press(KEY_TAB)
	_press(KEY_X, "x")
	_press(KEY_ESCAPE)
	_press(KEY_Z, "", true)
	await Patience.until("it is undone", func() -> bool: return _table.get_unsaved_files().is_empty())
	_press(KEY_Y, "", true)
	_table.sheet.go_to(0, 0, 2)
	_press(KEY_Q, "?")
	_press(KEY_S, "", true)
	var edited := FILE.replace("5}", '5, "max": 10, "min": "?"}')
	await Patience.until("a save keeps all", func() -> bool: return FileAccess.get_file_as_string(PATH) == edited)


func _check_moving() -> void:
	var cells := _table.sheet.cells
	_table.sheet.go_to(0, 0, 0)
	_press(KEY_TAB)
	_press(KEY_F2)
	_press(KEY_Z, "", true)
	await Patience.until("undoing leaves the next cell's text", func() -> bool: return cells.box.text == "5")
	_press(KEY_ESCAPE)


func _check_csv_is_kept() -> void:
	const SETTING := "tally/general/definitions"
	const SHEET := "res://checks/flags.csv"
	const MADE := "res://checks/flags.en.translation"
	var usual: String = ProjectSettings.get_setting(SETTING)
	FileAccess.open(SHEET, FileAccess.WRITE).store_string("key,en\nmet,Met\n")
	EditorInterface.get_resource_filesystem().scan()
	await Patience.until("Godot takes it for translations", func() -> bool: return FileAccess.file_exists(MADE))
	await Patience.until("it has a uid", func() -> bool: return ResourceLoader.get_resource_uid(SHEET) >= 0)
	ProjectSettings.set_setting(SETTING, ResourceUID.path_to_uid(SHEET))
	await Patience.until(
		"it is kept", func() -> bool: return '"keep"' in FileAccess.get_file_as_string(SHEET + ".import")
	)
	await Patience.until("it goes by its path", func() -> bool: return ProjectSettings.get_setting(SETTING) == SHEET)
	await Patience.until("the translations are gone", func() -> bool: return not FileAccess.file_exists(MADE))
	ProjectSettings.set_setting(SETTING, usual)
	ProjectSettings.save()


func _check_other_programs() -> void:
	_write(FILE.replace("gold", "gems"))
	await Patience.until("the table follows the file", func() -> bool: return _first_row().get_text(0) == "gems")
	_table.sheet.add_column("price")
	var cells := _table.sheet.cells
	await Patience.until("a field shows", func() -> bool: return cells.get_column_title(cells.columns - 1) == "price")
	await Patience.until("it is not yet in the file", func() -> bool: return _table.get_unsaved_files().is_empty())
	_table.sheet.add_row()
	_write(FILE)
	var backup := _table.sheet.document.save().get_slice("now ", 1).trim_suffix(".")
	await Patience.until("the edit is saved", func() -> bool: return "new_id" in FileAccess.get_file_as_string(PATH))
	await Patience.until("theirs is kept", func() -> bool: return FileAccess.get_file_as_string(backup) == FILE)


func _check_resource() -> void:
	var definitions := TallyDefinitions.new()
	definitions.quantities = [null, TallyQuantityDefinition.new()]
	ResourceSaver.save(definitions, "res://checks/edited.tres")
	_table.open("res://checks/edited.tres")
	_table.sheet.mistakes.item_selected.emit(0)
	EditorInterface.get_inspector().get_edited_object().set(&"id", "ore")
	await Patience.until("the table follows the inspector", func() -> bool: return _first_row().get_text(0) == "ore")
	_table.sheet.add_row()
	EditorInterface.get_inspector().get_edited_object().set(&"id", "coal")
	_table.sheet.go_to(0, 0, 0)
	_table.sheet.remove_row()
	await Patience.until("rows come and go", func() -> bool: return _first_row().get_text(0) == "coal")
	_press(KEY_Z, "", true)
	await Patience.until("the editor undoes that", func() -> bool: return _first_row().get_text(0) == "ore")
	_press(KEY_S, "", true)
	await Patience.until(
		"and saves it", func() -> bool: return '"coal"' in FileAccess.get_file_as_string("res://checks/edited.tres")
	)


func _first_row() -> TreeItem:
	return _table.sheet.cells.get_root().get_first_child()


func _write(text: String) -> void:
	FileAccess.open(PATH, FileAccess.WRITE).store_string(text)


func _press(key: Key, letter := "", with_command := false) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.unicode = letter.unicode_at(0) if letter else 0
	event.command_or_control_autoremap = with_command
	event.pressed = true
	_table.get_viewport().push_input(event)
