extends Panel
## The hero's numbers.

const PLAYER := Village.PLAYER
const QUEST_TEXTS := {
	"": "The Rangers' captain is looking for help.",
	"accepted": "Drive the wolves from the forest.",
	"won": "Claim your reward at the Rangers' hall.",
	"rewarded": "Done: the flock is safe.",
}

@onready var _gold: Label = %Gold
@onready var _health: Label = %Health
@onready var _health_bar: ProgressBar = %HealthBar
@onready var _reputation: Label = %Reputation
@onready var _reputation_bar: ProgressBar = %ReputationBar
@onready var _attack: Label = %Attack
@onready var _equipment: Label = %Equipment
@onready var _quest: Label = %Quest


func _ready() -> void:
	Tally.ledger.changed.connect(refresh.unbind(4))
	Tally.attributes.changed.connect(refresh.unbind(4))
	Tally.effects.changed.connect(refresh.unbind(4))
	Tally.flags.changed.connect(refresh.unbind(3))
	Tally.world.reloaded.connect(refresh)
	refresh()


## Remaining time has no signal.
func _process(_delta: float) -> void:
	var lines := Tally.effects.get_active(PLAYER).map(_describe)
	_equipment.text = "\n".join(lines) if lines else "None. The shop sells some."


func refresh() -> void:
	_gold.text = "%d gold" % Tally.ledger.get_value(PLAYER, "gold")
	_health_bar.max_value = Tally.attributes.get_value(PLAYER, "max_health")
	_health_bar.value = Tally.attributes.get_value(PLAYER, "health")
	_health.text = "Health  %d / %d" % [_health_bar.value, _health_bar.max_value]
	var reputation := Tally.ledger.get_value(PLAYER, "rep.rangers")
	_reputation_bar.value = reputation
	_reputation.text = "Rangers  %d, %s" % [reputation, "trusted" if reputation >= Village.TRUSTED else "a stranger"]
	var attack := Tally.attributes.explain(PLAYER, "attack")
	_attack.text = "Attack  %d  (base %d)" % [attack["value"], attack["base"]]
	var stage := Tally.flags.get_string(Village.QUEST)
	_quest.text = QUEST_TEXTS.get(stage, stage)


func _describe(effect: Dictionary) -> String:
	var definition := Tally.effects.get_definition(effect["id"])
	var line: String = definition["display_name"] + ":"
	for modifier: Dictionary in definition["modifiers"]:
		var attribute: String = Tally.attributes.get_definition(modifier["attribute"])["display_name"]
		var unit := "%" if modifier["kind"] == TallyFlatThenPercent.Kind.PERCENT else ""
		line += " %+d%s %s" % [modifier["value"] * effect["stacks"], unit, attribute.to_lower()]
	return line if is_inf(effect["remaining"]) else "%s, %d s" % [line, ceili(effect["remaining"])]
