@tool
class_name TallyResourceDefinition
extends Resource
## A resource whose consumption is counted, such as grain. List it in a [TallyDefinitions].

const Fields := preload("fields.gd")

## Compared without case.
@export var id := "":
	set(value):
		id = value
		resource_name = value
## What older saves call it.
@export var former_ids := PackedStringArray()
## The game's own bools, numbers and strings, by name, for [code]get_field[/code].
@export var fields := {}


## Its entry in a definitions file.
func to_entry() -> Dictionary:
	return {"id": id, "formerIds": former_ids, "fields": Fields.to_entry(fields)}
