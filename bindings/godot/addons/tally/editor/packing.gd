@tool
extends EditorExportPlugin
## Gets the project's definitions file into an exported game. Godot would import a CSV file as translations, and leave
## it out, as it does a TSV file. It also reports the mistakes in the definitions, with which a game would have none.

const Setting := preload("../definitions/setting.gd")


## Does what choosing "Keep File" in the Import dock does.
func keep_csv() -> void:
	var path := Setting.get_file()
	if path.get_extension().to_lower() != "csv" or not FileAccess.file_exists(path):
		return
	# A kept file has no uid.
	if ProjectSettings.get_setting(Setting.NAME) != path:
		ProjectSettings.set_setting(Setting.NAME, path)
		ProjectSettings.save()
	var files := EditorInterface.get_resource_filesystem()
	var import := ConfigFile.new()
	# A scan that has listed the translations would miss them.
	if import.load(path + ".import") == OK:
		if files.is_scanning() or import.get_value("remap", "importer", "") != "csv_translation":
			return
	var translations: Array = import.get_value("deps", "dest_files", [])
	import.clear()
	import.set_value("remap", "importer", "keep")
	if import.save(path + ".import") != OK:
		return
	for made: String in translations:
		if made.get_extension() == "translation":
			DirAccess.remove_absolute(made)
			files.update_file(made)


func _get_name() -> String:
	return "Tally"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _target: String, _flags: int) -> void:
	for mistake in Setting.find_mistakes():
		_report(mistake)
	var path := Setting.get_file()
	if not Setting.is_resource(path) and FileAccess.file_exists(path):
		add_file(path, FileAccess.get_file_as_bytes(path), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path == Setting.get_file() and not Setting.is_resource(path):
		skip()


func _report(mistake: String) -> void:
	# By name, since a plugin can add to an export's messages only from Godot 4.4.
	if has_method(&"get_export_platform"):
		var platform: Object = call(&"get_export_platform")
		var error := ClassDB.class_get_integer_constant(&"EditorExportPlatform", &"EXPORT_MESSAGE_ERROR")
		platform.call(&"add_message", error, "Tally definitions", mistake)
	else:
		push_error("Tally definitions: " + mistake)
