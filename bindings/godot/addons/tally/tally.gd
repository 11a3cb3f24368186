extends Node
## The [code]Tally[/code] autoload: the game's default world, which lasts across scenes.
##
## It registers the definitions that the project setting [code]tally/general/definitions[/code] names: a
## [TallyDefinitions] resource, or a JSON, CSV or TSV file.

const DEFINITIONS_SETTING := "tally/general/definitions"
const Agent := preload("debugger/agent.gd")
const Definitions := preload("definitions/definitions.gd")
const Entities := preload("properties/entities.gd")
const FlagProperties := preload("properties/flag_properties.gd")

## Saves, loads, transactions and entities.
var world := TallyWorld.new()
## The integers of entities.
var ledger: TallyLedger = world.ledger
## The global flags.
var flags: TallyFlags = world.flags
## The rates of resources.
var consumption: TallyConsumption = world.consumption
## The floats of entities, with their modifiers.
var attributes: TallyAttributes = world.attributes
## The buffs, gear and incomes of entities.
var effects: TallyEffects = world.effects
## The game's own data.
var sections: TallySections = world.sections
## The save slots in [code]user://saves[/code].
var slots: TallySlots = world.open_slots("user://saves")
## The flags as properties: [code]Tally.flag.met_mayor[/code].
var flag := FlagProperties.new(flags)
## The entities' values as properties: [code]Tally.entity.player.gold[/code].
var entity := Entities.new(world)


func _init() -> void:
	var path: String = ProjectSettings.get_setting(DEFINITIONS_SETTING, "")
	if not path.is_empty():
		_define(path)
	if EngineDebugger.is_active():
		add_child(Agent.new(world))


func _define(path: String) -> void:
	# The editor stores a chosen file as its uid, which has no extension.
	if path.begins_with("uid://") and ResourceUID.has_id(ResourceUID.text_to_id(path)):
		path = ResourceUID.get_id_path(ResourceUID.text_to_id(path))
	if path.get_extension().to_lower() not in ["tres", "res"]:
		world.define_from_file(path)
		return
	var definitions := load(path) as Definitions
	if definitions:
		definitions.define_in(world)
	else:
		push_error("Tally: %s names %s, which is not a TallyDefinitions resource" % [DEFINITIONS_SETTING, path])
