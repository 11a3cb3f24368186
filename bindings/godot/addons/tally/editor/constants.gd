@tool
extends RefCounted
## Writes a script with a constant for each id of the project's definitions.

const SETTING := "tally/general/constants"
const USUAL_PATH := "res://ids.gd"
const Files := preload("files.gd")
const Setting := preload("../definitions/setting.gd")


static func get_file() -> String:
	return ProjectSettings.get_setting(SETTING, USUAL_PATH)


## The class is named after the file. Returns why nothing was written, or an empty string.
static func generate(path: String) -> String:
	var world := TallyWorld.new()
	var problem := Setting.define_in(world)
	if problem:
		return problem
	if path.get_extension() != "gd":
		return "%s must name a .gd file, not '%s'" % [SETTING, path]
	var source := world.generate_constants(path.get_file().get_basename().to_pascal_case())
	if source.is_empty():
		return TallyWorld.get_last_error_message()
	var present := FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""
	var notice := source.get_slice("\n", 1)
	if present and notice not in present:
		return "%s is not a generated file; name another in the project setting %s" % [path, SETTING]
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	return "" if present == source else Files.write(path, source.to_utf8_buffer())
