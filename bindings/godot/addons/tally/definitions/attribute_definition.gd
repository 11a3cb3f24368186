@tool
class_name TallyAttributeDefinition
extends Resource
## An attribute, such as strength or health. List it in a [TallyDefinitions].

## What limits the attribute on one side.
enum Bound {
	NONE,  ## Nothing.
	NUMBER,  ## A fixed number.
	ATTRIBUTE,  ## The effective value of another attribute of the same entity.
}

const Fields := preload("fields.gd")

## Compared without case.
@export var id := "":
	set(value):
		id = value
		resource_name = value
## The base of an entity that has not set one.
@export var default := 0.0
## The kind of lower bound.
@export var min_bound := Bound.NONE:
	set(value):
		min_bound = value
		notify_property_list_changed()
## The lowest value.
@export var min_value := 0.0
## The id of the attribute that is the lowest value.
@export var min_attribute := ""
## The kind of upper bound.
@export var max_bound := Bound.NONE:
	set(value):
		max_bound = value
		notify_property_list_changed()
## The highest value.
@export var max_value := 100.0
## The id of the attribute that is the highest value.
@export var max_attribute := ""
## What older saves call it.
@export var former_ids := PackedStringArray()
## The game's own bools, numbers and strings, by name, for [code]get_field[/code].
@export var fields := {}

@export_group("Display")
## For the game's own interface.
@export var display_name := ""
## For the game's own interface.
@export_multiline var description := ""


func _validate_property(property: Dictionary) -> void:
	var in_use := {
		"min_value": min_bound == Bound.NUMBER,
		"min_attribute": min_bound == Bound.ATTRIBUTE,
		"max_value": max_bound == Bound.NUMBER,
		"max_attribute": max_bound == Bound.ATTRIBUTE,
	}
	if not in_use.get(property["name"], true):
		property["usage"] = PROPERTY_USAGE_NO_EDITOR


## Its entry in a definitions file.
func to_entry() -> Dictionary:
	return {
		"id": id,
		"default": default,
		"min": [null, min_value, {"attribute": min_attribute}][min_bound],
		"max": [null, max_value, {"attribute": max_attribute}][max_bound],
		"displayName": display_name,
		"description": description,
		"formerIds": former_ids,
		"fields": Fields.to_entry(fields),
	}
