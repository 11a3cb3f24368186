@tool
extends EditorPlugin
## Adds the autoload, its project settings, and the editor's tools: pickers, constants, the table and the debugger tab.

const Autoload := preload("tally.gd")
const Constants := preload("editor/constants.gd")
const Debugger := preload("debugger/debugger.gd")
const Inspector := preload("editor/inspector.gd")
const Packing := preload("editor/packing.gd")
const Setting := preload("definitions/setting.gd")
const Table := preload("table/panel.gd")
const AUTOLOAD_NAME := "Tally"
const AUTOLOAD_SETTING := "autoload/" + AUTOLOAD_NAME
const CONSTANTS_MENU := "Generate Tally Constants"

var _debugger := Debugger.new()
var _inspector := Inspector.new()
var _packing := Packing.new()
var _table: Table


func _enter_tree() -> void:
	_declare_setting(Setting.NAME, "", PROPERTY_HINT_FILE, "*.json,*.csv,*.tsv,*.tres,*.res")
	_declare_setting(Constants.SETTING, Constants.USUAL_PATH, PROPERTY_HINT_NONE, "")
	add_debugger_plugin(_debugger)
	add_inspector_plugin(_inspector)
	add_export_plugin(_packing)
	add_tool_menu_item(CONSTANTS_MENU, _generate_constants)
	_table = Table.new()
	_table.sheet.history = get_undo_redo()
	_table.constants_requested.connect(_generate_constants)
	_table.alerted.connect(_alert)
	add_control_to_bottom_panel(_table, "Tally")
	# Not in _enable_plugin(), which Godot skips for a plugin that was enabled by editing project.godot.
	if not ProjectSettings.has_setting(AUTOLOAD_SETTING):
		add_autoload_singleton(AUTOLOAD_NAME, (Autoload as Script).resource_path)
		ProjectSettings.save()
	_name_autoload_by_path()
	_packing.keep_csv()
	ProjectSettings.settings_changed.connect(_packing.keep_csv)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_packing.keep_csv)


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	remove_inspector_plugin(_inspector)
	remove_export_plugin(_packing)
	ProjectSettings.settings_changed.disconnect(_packing.keep_csv)
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_packing.keep_csv)
	remove_tool_menu_item(CONSTANTS_MENU)
	remove_control_from_bottom_panel(_table)
	_table.free()


func _disable_plugin() -> void:
	_table.save()
	remove_autoload_singleton(AUTOLOAD_NAME)


## Godot calls this once more after the plugin has left the tree.
func _save_external_data() -> void:
	if is_inside_tree():
		_table.save()


func _get_unsaved_status(for_scene: String) -> String:
	var files := _table.get_unsaved_files()
	return "Save the changes to %s?" % ", ".join(files) if files and for_scene.is_empty() else ""


func _generate_constants() -> void:
	_table.save()
	var path := Constants.get_file()
	var problem := Constants.generate(path)
	if problem:
		_alert("No constants were generated: %s." % problem)
		return
	EditorInterface.get_resource_filesystem().scan()
	print("Tally: %s is up to date." % path)


func _alert(text: String) -> void:
	var dialog := AcceptDialog.new()
	dialog.title = "Tally"
	dialog.dialog_text = text
	dialog.dialog_autowrap = true
	dialog.exclusive = false
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog, Vector2(480, 0) * EditorInterface.get_editor_scale())


## Godot names an autoload by its uid alone, and a copy of the addon that had no .uid files made one up. That uid is
## lost when the folder is replaced.
func _name_autoload_by_path() -> void:
	var target := (ProjectSettings.get_setting(AUTOLOAD_SETTING) as String).trim_prefix("*")
	if not target.begins_with("uid://"):
		return
	var uid := ResourceUID.text_to_id(target)
	var path := (Autoload as Script).resource_path
	# A uid that leads elsewhere is the game's own script.
	if not ResourceUID.has_id(uid) or ResourceUID.get_id_path(uid) == path:
		ProjectSettings.set_setting(AUTOLOAD_SETTING, "*" + path)
		ProjectSettings.save()


func _declare_setting(setting: String, initial: String, hint: PropertyHint, hint_string: String) -> void:
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, initial)
	ProjectSettings.set_initial_value(setting, initial)
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info({"name": setting, "type": TYPE_STRING, "hint": hint, "hint_string": hint_string})
