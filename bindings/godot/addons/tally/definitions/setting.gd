@tool
extends RefCounted
## The project's definitions: the resource, or the JSON, CSV or TSV file, that a project setting names.

const NAME := "tally/general/definitions"
const Definitions := preload("definitions.gd")


## Empty if the setting is.
static func get_file() -> String:
	var path: String = ProjectSettings.get_setting(NAME, "")
	# The editor stores a chosen file as its uid, which has no extension.
	if path.begins_with("uid://") and ResourceUID.has_id(ResourceUID.text_to_id(path)):
		return ResourceUID.get_id_path(ResourceUID.text_to_id(path))
	return path


static func is_resource(path: String) -> bool:
	return path.get_extension().to_lower() in ["tres", "res"]


## Registers them. Returns why not, or an empty string, and logs nothing.
static func define_in(world: TallyWorld) -> String:
	var path := get_file()
	if path.is_empty():
		return "the project setting %s names no file" % NAME
	if not is_resource(path):
		return "" if world.try_define_from_file(path) == OK else TallyWorld.get_last_error_message()
	var definitions := load(path) as Definitions if ResourceLoader.exists(path) else null
	if not definitions:
		return "%s names %s, which is not a TallyDefinitions resource" % [NAME, path]
	return "" if world.try_define_from_string(definitions.to_json()) == OK else definitions.find_mistake()


## The message of every mistake that would stop [method define_in]. None if the setting is empty.
static func find_mistakes() -> PackedStringArray:
	var path := get_file()
	var scratch := TallyWorld.new()
	var problem := define_in(scratch) if path else ""
	if not problem:
		return []
	var mistakes: Array[Dictionary] = []
	if not is_resource(path):
		mistakes = scratch.check_definitions_file(path)
	elif ResourceLoader.exists(path) and load(path) is Definitions:
		mistakes = (load(path) as Definitions).find_mistakes()
	return mistakes.map(func(mistake: Dictionary) -> String: return mistake["message"]) if mistakes else [problem]
