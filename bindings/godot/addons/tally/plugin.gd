@tool
extends EditorPlugin
## Adds the autoload, its project setting, the inspector's check of definitions and the debugger tab.

const Autoload := preload("tally.gd")
const Debugger := preload("debugger/debugger.gd")
const Inspector := preload("definitions/inspector.gd")
const AUTOLOAD_NAME := "Tally"
const AUTOLOAD_SETTING := "autoload/" + AUTOLOAD_NAME

var _debugger := Debugger.new()
var _inspector := Inspector.new()


func _enter_tree() -> void:
	_declare_setting()
	add_debugger_plugin(_debugger)
	add_inspector_plugin(_inspector)
	# Not in _enable_plugin(), which Godot skips for a plugin that was enabled by editing project.godot.
	if not ProjectSettings.has_setting(AUTOLOAD_SETTING):
		add_autoload_singleton(AUTOLOAD_NAME, (Autoload as Script).resource_path)
		ProjectSettings.save()
	_name_autoload_by_path()


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	remove_inspector_plugin(_inspector)


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD_NAME)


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


func _declare_setting() -> void:
	var setting := Autoload.DEFINITIONS_SETTING
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, "")
	ProjectSettings.set_initial_value(setting, "")
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info(
		{"name": setting, "type": TYPE_STRING, "hint": PROPERTY_HINT_FILE, "hint_string": "*.json,*.tres,*.res"}
	)
