# gdlint: disable=max-public-methods
extends RefCounted
## The steps that are one call to a world. Each method is named after its step, and returns the step's result.

const Notation := preload("notation.gd")

var world := TallyWorld.new()


func define(step: Dictionary) -> Error:
	return world.define_from_string(Notation.read_text(step), step.get("name", ""))


func restart(_step: Dictionary) -> void:
	world = TallyWorld.new()


func version(step: Dictionary) -> Error:
	return world.set_game_version(int(step["value"]))


func reset(step: Dictionary) -> Error:
	return world.reset(step.get("keep", []))


func purge(_step: Dictionary) -> int:
	return world.purge()


func save(step: Dictionary) -> Variant:
	if step.has("compact"):
		return world.save_compact()
	return world.save_section(step["store"]) if step.has("store") else world.save_to_string()


func hash(_step: Dictionary) -> int:
	return world.get_state_hash()


func transact(step: Dictionary) -> Variant:
	var transaction := world.transaction()
	for inner: Dictionary in step["steps"]:
		_append(transaction, inner)
	if step.has("try"):
		return transaction.can_apply()
	if transaction.commit():
		return "applied"
	return transaction.get_failed_step()


func entity_reset(step: Dictionary) -> Error:
	return world.reset_entity(step["entity"])


func entity_remove(step: Dictionary) -> Error:
	return world.remove_entity(step["entity"])


func ledger_get(step: Dictionary) -> int:
	return world.ledger.get_value(step["entity"], step["id"])


func ledger_set(step: Dictionary) -> int:
	return world.ledger.set_value(step["entity"], step["id"], int(step["value"]))


func ledger_add(step: Dictionary) -> int:
	return world.ledger.add(step["entity"], step["id"], int(step["value"]))


func ledger_spend(step: Dictionary) -> bool:
	return world.ledger.try_spend(step["entity"], step["id"], int(step["value"]))


func ledger_transfer(step: Dictionary) -> bool:
	return world.ledger.transfer(step["entity"], step["to"], step["id"], int(step["value"]))


func ledger_reset(step: Dictionary) -> int:
	return world.ledger.reset_value(step["entity"], step["id"])


func ledger_registered(step: Dictionary) -> Array:
	return world.ledger.get_ids(step.get("category", ""))


func ledger_touched(step: Dictionary) -> Array:
	return world.ledger.get_touched(step["entity"]).keys()


func ledger_entities(_step: Dictionary) -> Array:
	return world.ledger.get_entities()


func ledger_column(step: Dictionary) -> Array:
	var column := world.ledger.get_column(step["id"])
	return column.keys().map(func(entity: StringName) -> Array: return [entity, column[entity]])


func flag_get(step: Dictionary) -> Variant:
	return Notation.write_flag(world.flags.get_flag(step["id"]))


func flag_set(step: Dictionary) -> bool:
	return world.flags.set_flag(step["id"], Notation.read_flag(step["value"]))


func flag_unset(step: Dictionary) -> bool:
	return world.flags.unset_flag(step["id"])


func flag_keys(step: Dictionary) -> Array:
	return world.flags.get_keys(step.get("prefix", ""))


func flag_has(step: Dictionary) -> bool:
	return world.flags.has_flag(step["id"])


func flag_number(step: Dictionary) -> Variant:
	var number := world.flags.get_number(step["id"], NAN)
	if is_nan(number):
		return null
	return number


func field_get(step: Dictionary) -> Variant:
	return Notation.write_flag(world.get(step["store"]).get_field(step["id"], step["name"]))


func field_int(step: Dictionary) -> int:
	return world.get(step["store"]).get_int_field(step["id"], step["name"], int(step.get("value", 0)))


func flag_clear(_step: Dictionary) -> Error:
	return world.flags.clear()


func consumption_add(step: Dictionary) -> Error:
	return world.consumption.add(step["id"], int(step["value"]))


func consumption_get(step: Dictionary) -> int:
	return world.consumption.get_rate(step["id"])


func consumption_update(_step: Dictionary) -> Error:
	return world.consumption.update()


func consumption_reset(_step: Dictionary) -> Error:
	return world.consumption.clear()


func consumption_advance(step: Dictionary) -> int:
	return world.consumption.advance(int(step["value"]))


func consumption_restore(step: Dictionary) -> Error:
	return world.consumption.load_arrays(step["accumulators"], step["consumptions"])


func attribute_base(step: Dictionary) -> float:
	return world.attributes.get_base(step["entity"], step["id"])


func attribute_get(step: Dictionary) -> float:
	return world.attributes.get_value(step["entity"], step["id"])


func attribute_set(step: Dictionary) -> float:
	return world.attributes.set_base(step["entity"], step["id"], Notation.read_float(step["value"]))


func attribute_add(step: Dictionary) -> float:
	return world.attributes.add_base(step["entity"], step["id"], Notation.read_float(step["value"]))


func attribute_explain(step: Dictionary) -> Array:
	var explained := world.attributes.explain(step["entity"], step["id"])
	if explained.is_empty():
		return []
	return [explained["base"], _values(explained["modifiers"]), explained["combined"], explained["value"]]


func attribute_parent(step: Dictionary) -> Error:
	if step.get("to") == null:
		return world.attributes.clear_parent(step["entity"])
	return world.attributes.set_parent(step["entity"], step["to"])


func attribute_combiner(step: Dictionary) -> Error:
	return world.attributes.set_combiner(_combine.bind(step["rule"]), step.get("entity", ""))


func attribute_settle(step: Dictionary) -> Error:
	return world.attributes.settle(step["entity"])


func attribute_sources(step: Dictionary) -> Array:
	var modifiers: Array = world.attributes.explain(step["entity"], step["id"]).get("modifiers", [])
	return modifiers.map(func(modifier: Dictionary) -> String: return modifier["source"])


func effect_apply(step: Dictionary) -> int:
	return world.effects.apply(step["entity"], step["id"], Notation.read_application(step))


func effect_remove(step: Dictionary) -> bool:
	if step.has("id"):
		return world.effects.remove(step["entity"], step["id"], step.get("source", "")) > 0
	return world.effects.remove_source(step["source"], step.get("entity", "")) > 0


func effect_stacks(step: Dictionary) -> int:
	return world.effects.get_stacks(step["entity"], step["id"])


func effect_remaining(step: Dictionary) -> Variant:
	var remaining := world.effects.get_remaining(step["entity"], step["id"])
	if is_inf(remaining):
		return null
	return remaining


func effect_list(step: Dictionary) -> Array:
	var active := world.effects.get_active(step["entity"])
	return active.map(func(effect: Dictionary) -> Array: return [effect["id"], effect["stacks"]])


func effect_advance(step: Dictionary) -> Error:
	return world.effects.advance(Notation.read_float(step["value"]))


func clock_advance(step: Dictionary) -> int:
	return world.advance(Notation.read_float(step["value"]), Notation.read_float(step["day"]))


static func _combine(_entity: StringName, _id: StringName, base: float, modifiers: Array, rule: String) -> float:
	for value: float in _values(modifiers):
		base = {"sum": base + value, "product": base * value}[rule]
	return base


static func _values(modifiers: Array) -> Array:
	return modifiers.map(func(modifier: Dictionary) -> float: return modifier["value"])


static func _append(transaction: TallyTransaction, step: Dictionary) -> void:
	var entity: String = step.get("entity", "")
	var id: String = step["id"]
	var value: Variant = step.get("value")
	match step["do"]:
		"ledger.set":
			transaction.set_value(entity, id, int(value))
		"ledger.add":
			transaction.add(entity, id, int(value))
		"ledger.spend":
			transaction.spend(entity, id, int(value))
		"ledger.grant":
			transaction.grant(entity, id, int(value))
		"ledger.atLeast":
			transaction.require_at_least(entity, id, int(value))
		"ledger.atMost":
			transaction.require_at_most(entity, id, int(value))
		"ledger.transfer":
			transaction.transfer(entity, step["to"], id, int(value))
		"flag.set":
			transaction.set_flag(id, Notation.read_flag(value))
		"flag.unset":
			transaction.unset_flag(id)
		"flag.require":
			transaction.require_flag(id, Notation.read_flag(value))
		"attribute.set":
			transaction.set_base(entity, id, Notation.read_float(value))
		"attribute.add":
			transaction.add_base(entity, id, Notation.read_float(value))
		"effect.apply":
			transaction.apply_effect(entity, id, Notation.read_application(step))
		"effect.remove":
			transaction.remove_effect(entity, id)
		"effect.require":
			transaction.require_effect(entity, id, value)
		_:
			push_error("unknown step %s" % step)
