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
## The declared flags.
@export var flags: Array[TallyFlagDefinition] = []
## Whether to refuse writes to any other flag. Off leaves the world as it is.
@export var declared_flags_only := false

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
	return world.define_from_string(to_json(), _title(), _pick("label"))


## Why a new world would refuse these definitions, or an empty string. The inspector shows it.
func find_mistake() -> String:
	var mistakes := find_mistakes()
	return mistakes[0]["message"] if mistakes else ""


## All that a new world would refuse, as [method TallyWorld.check_definitions] gives it. Each mistake also has the
## [code]property[/code] and the [code]index[/code] of its entry here, or an empty string and -1.
func find_mistakes() -> Array[Dictionary]:
	var lists := _lists()
	var scratch := TallyWorld.new()
	var mistakes := scratch.check_definitions(to_json(), _title(), _pick("label"))
	for mistake in mistakes:
		var listed: Dictionary = lists[mistake["list"]][mistake["entry"]] if mistake["entry"] >= 0 else {}
		mistake.merge({"property": listed.get("property", ""), "index": listed.get("index", -1)})
	return mistakes


## The same definitions as the text of a definitions file, which every engine reads.
func to_json() -> String:
	return JSON.stringify(_pick("entry").merged(_settings()), "\t", false, true)


func _title() -> String:
	return resource_path if resource_path else "an unsaved TallyDefinitions"


## Each list, with one part of each of its items.
func _pick(part: String) -> Dictionary:
	var lists := _lists()
	for list: String in lists:
		lists[list] = (lists[list] as Array).map(func(listed: Dictionary) -> Variant: return listed[part])
	return lists


## Each list of a definitions file. An item has the entry, and says where the inspector shows it.
func _lists() -> Dictionary:
	return {
		"quantities": _entries("quantities", quantities),
		"attributes": _entries("attributes", attributes),
		"resources": _entries("resources", resources),
		"effects": _entries("effects", effects),
		"flags": _entries("flags", flags),
		"flagRenames": _renames("flag_renames", flag_renames),
		"entityRenames": _renames("entity_renames", entity_renames),
	}


func _settings() -> Dictionary:
	var file := {}
	# Settings that were left alone are left out, so that a second set of definitions does not undo the first's.
	if game_version != 0:
		file["gameVersion"] = game_version
	if declared_flags_only:
		file["declaredFlagsOnly"] = true
	if _consumption() != TallyDefinitions.new()._consumption():
		file["consumption"] = _consumption()
	return file


func _consumption() -> Dictionary:
	return {"rule": rule, "ticksPerDay": ticks_per_day, "updatesPerDay": updates_per_day, "blend": blend}


## The inspector adds a slot to an array empty, and one that was left so defines nothing.
static func _entries(property: String, definitions: Array) -> Array:
	var entries := []
	for index in definitions.size():
		var definition: Resource = definitions[index]
		if definition:
			var entry: Dictionary = definition.call(&"to_entry")
			var label := "%s[%d] '%s'" % [property, index, entry.get("id", entry.get("key"))]
			entries.append({"entry": entry, "label": label, "property": property, "index": index})
	return entries


static func _renames(property: String, renames: Dictionary) -> Array:
	var entries := []
	for from: Variant in renames:
		var entry := {"from": from, "to": renames[from]}
		var label := "%s[%s]" % [property, var_to_str(from)]
		entries.append({"entry": entry, "label": label, "property": property, "index": entries.size()})
	return entries
