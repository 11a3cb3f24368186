extends Panel
## The hero's numbers. The gold and the reputation's bar need no code: each has a [TallyBinding].

const PLAYER := Village.PLAYER
const QUEST_TEXTS := {
	"": "The Rangers' captain is looking for help.",
	"accepted": "Drive the wolves from the forest.",
	"won": "Claim your reward at the Rangers' hall.",
	"rewarded": "Done: the flock is safe.",
}

@onready var _health: Label = %Health
@onready var _health_bar: ProgressBar = %HealthBar
@onready var _reputation: Label = %Reputation
@onready var _attack: Label = %Attack
@onready var _equipment: Label = %Equipment
@onready var _quest: Label = %Quest


func _ready() -> void:
	Tally.ledger.observe(PLAYER, "rep.rangers", _show_reputation)
	Tally.flags.observe(Village.QUEST, _show_quest)
	# Effective values are worked out when they are read, so they cannot be observed.
	Tally.attributes.changed.connect(_show_attributes.unbind(4))
	Tally.effects.changed.connect(_show_attributes.unbind(4))
	Tally.world.reloaded.connect(_show_attributes)
	_show_attributes()


## Remaining time has no signal.
func _process(_delta: float) -> void:
	var lines := Tally.effects.get_active(PLAYER).map(_describe)
	_equipment.text = "\n".join(lines) if lines else "None. The shop sells some."


func _show_attributes() -> void:
	_health_bar.max_value = Tally.attributes.get_value(PLAYER, "max_health")
	_health_bar.value = Tally.attributes.get_value(PLAYER, "health")
	_health.text = "Health  %d / %d" % [_health_bar.value, _health_bar.max_value]
	var attack := Tally.attributes.explain(PLAYER, "attack")
	_attack.text = "Attack  %d  (base %d)" % [attack["value"], attack["base"]]


func _show_reputation(reputation: int) -> void:
	_reputation.text = "Rangers  %d, %s" % [reputation, "trusted" if reputation >= Village.TRUSTED else "a stranger"]


func _show_quest(stage: String) -> void:
	_quest.text = QUEST_TEXTS.get(stage, stage)


func _describe(effect: Dictionary) -> String:
	var definition := Tally.effects.get_definition(effect["id"])
	var line: String = definition["display_name"] + ":"
	for modifier: Dictionary in definition["modifiers"]:
		var attribute: String = Tally.attributes.get_definition(modifier["attribute"])["display_name"]
		var unit := "%" if modifier["kind"] == TallyFlatThenPercent.Kind.PERCENT else ""
		line += " %+d%s %s" % [modifier["value"] * effect["stacks"], unit, attribute.to_lower()]
	return line if is_inf(effect["remaining"]) else "%s, %d s" % [line, ceili(effect["remaining"])]
