@tool
class_name TallyQuantityDefinition
extends Resource
## A quantity of the ledger, such as gold or reputation. List it in a [TallyDefinitions].

const Fields := preload("fields.gd")

## Compared without case.
@export var id := "":
	set(value):
		id = value
		resource_name = value
## What an entity has until its value is written.
@export var initial := 0
## Whether writes are clamped to [member min_value].
@export var has_min := false:
	set(value):
		has_min = value
		notify_property_list_changed()
## The lowest value.
@export var min_value := 0
## Whether writes are clamped to [member max_value].
@export var has_max := false:
	set(value):
		has_max = value
		notify_property_list_changed()
## The highest value.
@export var max_value := 100
## What older saves call it.
@export var former_ids := PackedStringArray()
## The game's own bools, numbers and strings, by name, for [code]get_field[/code].
@export var fields := {}

@export_group("Display")
## For the game's own interface.
@export var display_name := ""
## For the game's own interface.
@export_multiline var description := ""
## What [method TallyLedger.get_ids] filters by.
@export var category := ""
## A glyph or a path, for the game's own interface.
@export var icon := ""


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "min_value" and not has_min or property["name"] == "max_value" and not has_max:
		property["usage"] = PROPERTY_USAGE_NO_EDITOR


## Its entry in a definitions file.
func to_entry() -> Dictionary:
	var entry := {
		"id": id,
		"initial": initial,
		"displayName": display_name,
		"description": description,
		"category": category,
		"icon": icon,
		"formerIds": former_ids,
		"fields": Fields.to_entry(fields),
	}
	if has_min:
		entry["min"] = min_value
	if has_max:
		entry["max"] = max_value
	return entry
