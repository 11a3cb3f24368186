class_name SurveyGame
extends RefCounted
## A world with [member size] entities and as many flags, under names of uneven length, and the same in plain GDScript.

const TURNS := 1 << 15
const WORDS: PackedStringArray = ["ox", "guard", "Großhändler", "wolf.pack.north", "caravan_of_the_salt_road", "騎士"]
const BOUND := 1_000_000_000

var size: int
var world := TallyWorld.new()
var ledger: TallyLedger = world.ledger
var flags: TallyFlags = world.flags
var attributes: TallyAttributes = world.attributes
var effects: TallyEffects = world.effects
var plain := PlainGame.new()
var names: Array[StringName] = []
## For each turn, one of the names at random. It serves as an entity and as a flag's key.
var picks: Array[StringName] = []

var _parent: Node


func _init(count: int, parent: Node) -> void:
	size = count
	_parent = parent
	define_in(world)
	for id: StringName in [&"gold", &"potion"]:
		plain.ledger.define(id, 0, 0, BOUND)
	for number in size:
		var name := StringName("%s.%x" % [WORDS[number % WORDS.size()], number * 7919])
		names.append(name)
		ledger.add(name, &"gold", plain.ledger.add(name, &"gold", 1_000_000 + number))
		flags.set_flag(name, number)
		plain.set_flag(name, number)
		attributes.set_base(name, &"health", plain.add_health(name, -50.0))
	var random := RandomNumberGenerator.new()
	random.seed = 2
	for _turn in TURNS:
		picks.append(names[random.randi() % size])


static func define_in(target: TallyWorld) -> TallyWorld:
	for id: StringName in [&"gold", &"potion"]:
		target.ledger.define(id, {"min": 0, "max": BOUND})
	target.attributes.define(&"speed", {"default": 5})
	target.attributes.define(&"max_health", {"default": 100})
	target.attributes.define(&"health", {"default": 100, "min": 0, "max": "max_health"})
	target.attributes.set_combiner(TallyAdditive.new())
	target.effects.define(&"boots", {"modifiers": [{"attribute": "speed", "value": 1}]})
	target.effects.define(&"haste", {"duration": 1e6, "modifiers": [{"attribute": "speed", "value": 2}]})
	target.effects.define(&"mine", {"every": 1, "add": [{"quantity": "potion", "amount": 1}]})
	return target


## See [Survey]. A row must also work when it is run alone.
func rows() -> Array:
	return []
