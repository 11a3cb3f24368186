@tool
class_name TallyEffectDefinition
extends Resource
## An effect, such as a buff, a piece of gear or an income. List it in a [TallyDefinitions].

const Fields := preload("fields.gd")

## Compared without case.
@export var id := "":
	set(value):
		id = value
		resource_name = value
## Whether it runs out. Otherwise it lasts until it is removed.
@export var has_duration := false:
	set(value):
		has_duration = value
		notify_property_list_changed()
## How long it lasts after it was last applied. Under a [TallyClock] the unit is a second.
@export var duration := 10.0
## How many times an entity can have it at once.
@export_range(1, 100, 1, "or_greater") var max_stacks := 1
## What each stack gives the combiner.
@export var modifiers: Array[TallyEffectModifier] = []
## What each stack adds at each tick.
@export var adds: Array[TallyEffectAdd] = []:
	set(value):
		adds = value
		notify_property_list_changed()
## The time between ticks.
@export var every := 1.0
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
	if property["name"] == "duration" and not has_duration or property["name"] == "every" and adds.is_empty():
		property["usage"] = PROPERTY_USAGE_NO_EDITOR


## Its entry in a definitions file.
func to_entry() -> Dictionary:
	var entry := {
		"id": id,
		"maxStacks": max_stacks,
		"modifiers": _entries(modifiers),
		"add": _entries(adds),
		"displayName": display_name,
		"description": description,
		"formerIds": former_ids,
		"fields": Fields.to_entry(fields),
	}
	if has_duration:
		entry["duration"] = duration
	if entry["add"]:
		entry["every"] = every
	return entry


## The inspector adds a slot to an array empty, and one that was left so counts for nothing.
static func _entries(parts: Array) -> Array:
	return parts.filter(is_instance_valid).map(func(part: Resource) -> Dictionary: return part.call(&"to_entry"))
