@tool
extends RefCounted
## The game's own fields of a definition resource, as a definitions file holds them.

const ALLOWED: Array[int] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME]


## JSON would quietly turn a vector or a resource into a string. In an array it is refused, with the field's name.
static func to_entry(fields: Dictionary) -> Dictionary:
	var entry := {}
	for field: Variant in fields:
		entry[field] = fields[field] if typeof(fields[field]) in ALLOWED else [fields[field]]
	return entry
