@tool
class_name TallyDefinitions
extends Resource
## All that a definitions file holds, edited in the inspector.
##
## Name it in the project setting [code]tally/general/definitions[/code], or call [method define_in].

## The game's own version number, which is written into saves. 0 leaves the world's as it is.
@export var game_version := 0
## The quantities of the ledger.
@export var quantities: Array[TallyQuantityDefinition] = []
## The attributes.
@export var attributes: Array[TallyAttributeDefinition] = []
## The resources whose consumption is counted.
@export var resources: Array[TallyResourceDefinition] = []
## The effects.
@export var effects: Array[TallyEffectDefinition] = []

@export_group("Consumption")
## How an update folds what was used into the rate.
@export_enum("accurate", "classic") var rule := "accurate"
## The length of a day.
@export_range(1, 1000000, 1, "or_greater") var ticks_per_day := 262144
## How often the rates move.
@export_range(1, 256, 1, "or_greater") var updates_per_day := 32
## The share of the distance to the latest rate that one update covers.
@export_range(0.001, 1.0) var blend := 0.3

@export_group("Renames")
## Each flag key of older saves, with its present key.
@export var flag_renames := {}
## Each entity of older saves, with its present name.
@export var entity_renames := {}


## Registers everything, or on an error nothing. The error names this resource and the entry.
func define_in(world: TallyWorld) -> Error:
	return _register(world.define_from_string)


## Why a new world would refuse these definitions, or an empty string. The inspector shows it.
func find_mistake() -> String:
	var scratch := TallyWorld.new()
	return "" if _register(scratch.try_define_from_string) == OK else TallyWorld.get_last_error_message()


## The same definitions as the text of a definitions file, which every engine reads.
func to_json() -> String:
	var file := {}
	var lists := _lists()
	for field: String in lists:
		file[field] = (lists[field] as Dictionary).values()
	return JSON.stringify(file.merged(_settings()), "\t", false, true)


## Gives each entry a line of its own, and each line a name, by which an error can then tell the entry.
func _register(define: Callable) -> Error:
	var title := resource_path if resource_path else "an unsaved TallyDefinitions"
	var lines := PackedStringArray(["{"])
	var names := PackedStringArray([title])
	var lists := _lists()
	for field: String in lists:
		lines[-1] += '"%s": [' % field
		for label: String in lists[field]:
			lines.append(JSON.stringify(lists[field][label], "", false, true) + ",")
			names.append("%s in %s" % [label, title])
		lines[-1] += "],"
	lines.append(JSON.stringify(_settings(), "", false, true).trim_prefix("{"))
	names.append("the settings in " + title)
	return define.call("\n".join(lines), names)


## Each list of a definitions file, with its entries under labels that say where the inspector shows them.
func _lists() -> Dictionary:
	return {
		"quantities": _entries("quantities", quantities),
		"attributes": _entries("attributes", attributes),
		"resources": _entries("resources", resources),
		"effects": _entries("effects", effects),
		"flagRenames": _renames("flag_renames", flag_renames),
		"entityRenames": _renames("entity_renames", entity_renames),
	}


func _settings() -> Dictionary:
	var file := {}
	# Settings that were left alone are left out, so that a second set of definitions does not undo the first's.
	if game_version != 0:
		file["gameVersion"] = game_version
	if _consumption() != TallyDefinitions.new()._consumption():
		file["consumption"] = _consumption()
	return file


func _consumption() -> Dictionary:
	return {"rule": rule, "ticksPerDay": ticks_per_day, "updatesPerDay": updates_per_day, "blend": blend}


## The inspector adds a slot to an array empty, and one that was left so defines nothing.
static func _entries(property: String, definitions: Array) -> Dictionary:
	var entries := {}
	for index in definitions.size():
		var definition: Resource = definitions[index]
		if definition:
			entries["%s[%d] '%s'" % [property, index, definition.get(&"id")]] = definition.call(&"to_entry")
	return entries


static func _renames(property: String, renames: Dictionary) -> Dictionary:
	var entries := {}
	for from: Variant in renames:
		entries["%s[%s]" % [property, var_to_str(from)]] = {"from": from, "to": renames[from]}
	return entries
