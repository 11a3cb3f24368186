@tool
class_name TallyFlagDefinition
extends Resource
## A declared flag, which reads its default while it is unset and keeps its kind. List it in a [TallyDefinitions].

## The type of a flag's values.
enum Kind { BOOL, INT, FLOAT, STRING }

const Fields := preload("fields.gd")
const _KIND_NAMES: Array[String] = ["bool", "int", "float", "string"]

## Compared exactly.
@export var key := "":
	set(value):
		key = value
		resource_name = value
## A write of another kind is refused, except for a number that converts exactly.
@export var kind := Kind.BOOL:
	set(value):
		kind = value
		notify_property_list_changed()
## What it reads while it is unset.
@export var default_bool := false
## What it reads while it is unset.
@export var default_int := 0
## What it reads while it is unset.
@export var default_float := 0.0
## What it reads while it is unset.
@export var default_string := ""
## What older saves call it.
@export var former_keys := PackedStringArray()
## The game's own bools, numbers and strings, by name, for [code]get_field[/code].
@export var fields := {}
## For the game's own interface.
@export_multiline var description := ""


func _validate_property(property: Dictionary) -> void:
	var name: String = property["name"]
	if name.begins_with("default_") and name != "default_" + _KIND_NAMES[kind]:
		property["usage"] = PROPERTY_USAGE_NO_EDITOR


## Its entry in a definitions file.
func to_entry() -> Dictionary:
	return {
		"key": key,
		"kind": _KIND_NAMES[kind],
		"default": [default_bool, default_int, default_float, default_string][kind],
		"description": description,
		"formerKeys": former_keys,
		"fields": Fields.to_entry(fields),
	}
