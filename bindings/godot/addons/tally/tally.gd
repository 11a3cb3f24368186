extends Node
## The [code]Tally[/code] autoload: the game's default world, which lasts across scenes.
##
## It registers the definitions that the project setting [code]tally/general/definitions[/code] names: a
## [TallyDefinitions] resource, or a JSON, CSV or TSV file.

const Agent := preload("debugger/agent.gd")
const Entities := preload("properties/entities.gd")
const FlagProperties := preload("properties/flag_properties.gd")
const Setting := preload("definitions/setting.gd")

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
	var problem := Setting.define_in(world) if Setting.get_file() else ""
	if problem:
		push_error("Tally: " + problem)
	if EngineDebugger.is_active():
		add_child(Agent.new(world))
