class_name ValueRows
extends SurveyGame
## Flags, attributes, effects, consumption and transactions. Each entity wears boots.

## One for each twenty entities.
var _resources: Array[StringName] = []
var _consumption: TallyConsumption = world.consumption
var _properties := TallyEntities.new(world)
var _flag_properties := TallyFlagProperties.new(flags)
## Its speed has a provider and a script for a combiner.
var _scripted := define_in(TallyWorld.new()).attributes
var _mines := define_in(TallyWorld.new()).effects


func rows() -> Array:
	for name in names:
		effects.apply(name, &"boots")
		plain.apply(name, &"boots", &"speed", 1.0, INF)
		_mines.apply(name, &"mine")
		_scripted.add_provider(name, _give_boots)
	_scripted.set_combiner(_add_up)
	for name: StringName in names.slice(0, ceili(size / 20.0)):
		_consumption.define(name)
		ledger.define("rep." + name)
		plain.used[name] = 0
		_resources.append(name)
	return _flag_rows() + _attribute_rows() + _effect_rows() + _other_rows()


func _flag_rows() -> Array:
	return [
		["flag get", func(t: int) -> int: return flags.get_int(picks[t]), _get_plain_flag],
		["flag set", func(t: int) -> bool: return flags.set_flag(picks[t], t), _set_plain_flag],
		["flag set to a string", func(t: int) -> bool: return flags.set_flag(&"s", WORDS[t % 6]), _set_plain_string],
		["flags under a prefix", func(t: int) -> int: return flags.get_keys(picks[t]).size()],
		["unset flag as a property", func(_t: int) -> bool: return _flag_properties.get(&"met_mayor")],
	]


func _attribute_rows() -> Array:
	var plain_base := func(t: int) -> float: return plain.get_base(picks[t], &"health")
	var plain_add := func(t: int) -> float: return plain.add_health(picks[t], t % 3 - 1)
	var plain_speed := func(t: int) -> float: return plain.get_value(picks[t], &"speed")
	var add := func(t: int) -> float: return attributes.add_base(picks[t], &"health", t % 3 - 1)
	var scripted_speed := func(t: int) -> float: return _scripted.get_value(picks[t], &"speed")
	return [
		["attribute base", func(t: int) -> float: return attributes.get_base(picks[t], &"health"), plain_base],
		["add to health under max_health", add, plain_add],
		["effective, an effect", func(t: int) -> float: return attributes.get_value(picks[t], &"speed"), plain_speed],
		["effective, a script provider and combiner", scripted_speed, plain_speed],
		["explain", func(t: int) -> float: return attributes.explain(picks[t], &"speed")["value"]],
	]


func _effect_rows() -> Array:
	var plain_advance := func(_t: int) -> int: return plain.advance(0.016)
	return [
		["effect apply and remove", _apply_and_remove, _apply_and_remove_plainly],
		["effect stacks", func(t: int) -> int: return effects.get_stacks(picks[t], &"boots")],
		["effects of an entity", func(t: int) -> int: return effects.get_active(picks[t]).size()],
		["advance a frame, nothing due", func(_t: int) -> int: return world.advance(0.016, 0.0), plain_advance],
		["advance, an income due on each entity", func(_t: int) -> int: return _mines.advance(1.0), _pay_plainly],
	]


func _other_rows() -> Array:
	var count := _resources.size()
	var use := func(t: int) -> int: return _consumption.add(_resources[t % count], 1)
	var purchase := world.transaction().spend(names[0], &"gold", 2 * BOUND).grant(names[0], &"potion", 1)
	var last_word := StringName(_resources[-1].get_slice(".", 0))
	return [
		["consumption add", use, func(t: int) -> int: return plain.use(_resources[t % count], 1)],
		["consumption update, all resources", func(_t: int) -> int: return _consumption.update()],
		["transaction, built and committed", _buy, func(t: int) -> bool: return plain.buy(picks[t], 3)],
		["transaction, can_apply declines", func(_t: int) -> bool: return purchase.can_apply()],
		["spawn and remove an entity", _spawn_and_remove],
		["quantity as a property", func(t: int) -> int: return _properties.get(picks[t]).gold],
		["dotted id as a property", func(t: int) -> bool: return _properties.get(picks[t]).rep.get(last_word) != null],
	]


func _get_plain_flag(turn: int) -> int:
	return plain.get_flag(picks[turn])


func _set_plain_flag(turn: int) -> bool:
	return plain.set_flag(picks[turn], turn)


func _set_plain_string(turn: int) -> bool:
	return plain.set_flag(&"s", WORDS[turn % 6])


func _give_boots(_entity: StringName, id: StringName) -> Array:
	return [{"value": 1.0}] if id == &"speed" else []


func _add_up(_entity: StringName, _id: StringName, base: float, modifiers: Array[Dictionary]) -> float:
	for modifier in modifiers:
		base += modifier["value"]
	return base


func _apply_and_remove(turn: int) -> int:
	return effects.apply(picks[turn], &"haste") + effects.remove(picks[turn], &"haste")


func _apply_and_remove_plainly(turn: int) -> int:
	return plain.apply(picks[turn], &"haste", &"speed", 2.0, 1e6) + plain.remove(picks[turn], &"haste")


func _pay_plainly(_turn: int) -> Error:
	for name in names:
		plain.ledger.add(name, &"potion", 1)
	return OK


func _buy(turn: int) -> bool:
	return world.transaction().spend(picks[turn], &"gold", 3).grant(picks[turn], &"potion", 1).commit()


func _spawn_and_remove(turn: int) -> int:
	var name := StringName("spawn.%d" % turn)
	return ledger.add(name, &"gold", 1) + world.remove_entity(name)
