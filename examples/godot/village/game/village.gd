class_name Village
extends Node
## The rules of the game. It has no state of its own: all of that is in Tally.

signal narrated(text: String)

const PLAYER := &"player"
const QUEST := &"quest.wolves"
const PRICES := {&"item.sword": 50, &"item.mail": 40}
## From this reputation on, the Rangers' friends pay a fifth less.
const TRUSTED := 50
const WOLF_STRENGTH := 10.0


func _ready() -> void:
	Tally.attributes.set_combiner(TallyFlatThenPercent.new())
	Tally.effects.ended.connect(_on_effect_ended)
	Tally.ledger.subscribe(_on_trust_crossed, {"id": "rep.rangers", "threshold": TRUSTED})


func price_of(item: StringName) -> int:
	var trusted := Tally.ledger.get_value(PLAYER, "rep.rangers") >= TRUSTED
	return roundi(PRICES[item] * (0.8 if trusted else 1.0))


func buy(item: StringName) -> void:
	var purchase := Tally.world.transaction().require_effect(PLAYER, item, 0)
	purchase.spend(PLAYER, "gold", price_of(item)).apply_effect(PLAYER, item)
	if purchase.commit():
		narrated.emit("A fine choice.")
	else:
		narrated.emit("You have one already." if purchase.get_failed_step() == 0 else "You cannot afford that.")


func donate() -> void:
	var gift := Tally.world.transaction().spend(PLAYER, "gold", 10).grant(PLAYER, "rep.rangers", 10)
	narrated.emit("The Rangers thank you.")
	if not gift.commit():
		narrated.emit("Your purse is too light." if gift.get_failed_step() == 0 else "You have given enough.")


func talk_to_captain() -> void:
	match Tally.flags.get_string(QUEST):
		"":
			Tally.flags.set_flag(QUEST, "accepted")
			narrated.emit("Wolves are taking our sheep. Drive them from the forest, and bring a sword.")
		"accepted":
			narrated.emit("The wolves are still out there.")
		"won":
			narrated.emit("Well done. Take this charm, and 40 gold.")
			var reward := Tally.world.transaction().require_flag(QUEST, "won").set_flag(QUEST, "rewarded")
			reward.add(PLAYER, "gold", 40).add(PLAYER, "rep.rangers", 40).apply_effect(PLAYER, "item.charm").commit()
		_:
			narrated.emit("The flock is safe, thanks to you.")


func chop_wood() -> void:
	Tally.ledger.add(PLAYER, "gold", 5)
	Tally.flags.set_flag("stats.logs", Tally.flags.get_int("stats.logs") + 1)
	narrated.emit("You sell a log for 5 gold.")


func hunt_wolves() -> void:
	if Tally.flags.get_string(QUEST) != "accepted":
		narrated.emit("The forest is quiet.")
	elif Tally.attributes.get_value(PLAYER, "health") <= 6.0:
		narrated.emit("You are too hurt to fight. Rest at the tavern.")
	else:
		Tally.attributes.add_base(PLAYER, "health", -6.0)
		var won := Tally.attributes.get_value(PLAYER, "attack") >= WOLF_STRENGTH
		if won:
			Tally.flags.set_flag(QUEST, "won")
		narrated.emit("The pack flees. Tell the captain." if won else "They drive you off. You need 10 attack.")


func rest() -> void:
	Tally.attributes.add_base(PLAYER, "health", 100.0)
	Tally.consumption.add("firewood", 8)
	narrated.emit("You sleep by the fire.")


func hold_feast() -> void:
	if not Tally.ledger.try_spend(PLAYER, "gold", 15):
		narrated.emit("Your purse is too light.")
		return
	Tally.consumption.add("grain", 20)
	Tally.consumption.add("ale", 30)
	Tally.effects.apply(PLAYER, "well_fed")
	narrated.emit("The whole village eats. You feel stronger for a while.")


## What the villagers use between two updates. They burn more wood at night.
func live_a_while() -> void:
	var hour := Tally.flags.get_int("clock.hour") + 1
	Tally.flags.set_flag("clock.hour", hour % 24)
	Tally.consumption.add("grain", randi_range(7, 9))
	Tally.consumption.add("firewood", 6 if hour < 6 or hour > 18 else 3)
	Tally.consumption.add("ale", randi_range(1, 2))


## The statistics count all games.
func new_game() -> void:
	Tally.world.reset(["stats"])
	narrated.emit("A new day in the village.")


func _on_effect_ended(_entity: StringName, id: StringName, cause: int) -> void:
	if id == "well_fed" and cause == TallyWorld.CAUSE_EXPIRE:
		narrated.emit("You are hungry again.")


func _on_trust_crossed(_entity: StringName, _id: StringName, old_value: int, new_value: int) -> void:
	if new_value > old_value:
		narrated.emit("The Rangers now trust you, and the shop lowers its prices.")
