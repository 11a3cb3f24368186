class_name TallyEntityProperties
extends RefCounted
## One entity's quantities and attributes as properties, for dialogue tools:
## [code]Tally.entity.player.rep.rangers += 5[/code].
##
## An attribute reads its effective value, and a write moves its base by the difference. A quantity hides an attribute
## of the same id. A name that only begins ids leads on to those, and any other is an error.

## For each prefix that has led on, an id under it. Worlds share it, so a reader asks its own world about that id.
static var _ids_by_prefix := {}

var _world: TallyWorld
var _entity: StringName
var _prefix: String


func _init(world: TallyWorld, entity: StringName, prefix := "") -> void:
	_world = world
	_entity = entity
	_prefix = prefix


func _get(property: StringName) -> Variant:
	if property == &"script":
		return null
	var id := _prefix + property
	if _world.ledger.is_defined(id):
		return _world.ledger.get_value(_entity, id)
	if _world.attributes.is_defined(id):
		return _world.attributes.get_value(_entity, id)
	if _leads_on(id + "."):
		return TallyEntityProperties.new(_world, _entity, id + ".")
	# Dialogue Manager would take the null for an answer.
	_report_unknown(id)
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"script":
		return false
	var id := _prefix + property
	if not (value is int or value is float):
		push_error("TallyEntityProperties: '%s' takes a number, not %s" % [id, type_string(typeof(value))])
	elif _world.ledger.is_defined(id):
		_world.ledger.set_value(_entity, id, value)
	elif _world.attributes.is_defined(id):
		_set_attribute(id, value)
	else:
		_report_unknown(id)
	return true


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for first: String in _names_under(_prefix):
		properties.append({"name": first, "type": TYPE_NIL, "usage": PROPERTY_USAGE_NIL_IS_VARIANT})
	return properties


## Storing the effective value as the base would count the modifiers again with each [code]+=[/code].
func _set_attribute(id: StringName, value: float) -> void:
	var effective: Variant = _world.attributes.try_get_value(_entity, id)
	if effective == null:
		push_error("TallyEntityProperties: '%s' was not written: %s" % [id, TallyWorld.get_last_error_message()])
	elif effective == _world.attributes.get_base(_entity, id):
		_world.attributes.set_base(_entity, id, value)
	else:
		_world.attributes.add_base(_entity, id, value - effective)


## Only the main thread remembers an id, since threads cannot share a dictionary.
func _leads_on(prefix: String) -> bool:
	var remembered := _ids_by_prefix if OS.get_thread_caller_id() == OS.get_main_thread_id() else {}
	var id: String = remembered.get(prefix, "")
	if id and (_world.ledger.is_defined(id) or _world.attributes.is_defined(id)):
		return true
	var found := _names_under(prefix, 1).values()
	if found:
		remembered[prefix] = found[0]
	return not found.is_empty()


## What follows the prefix in each id, up to the next dot, with one such id: all those names, or the first
## [param limit].
func _names_under(prefix: String, limit := 0) -> Dictionary:
	var names := {}
	var folded := TallyWorld.fold_id(prefix)
	for id: String in _world.ledger.get_ids() + _world.attributes.get_ids():
		if TallyWorld.fold_id(id).begins_with(folded):
			names[id.get_slice(".", prefix.count("."))] = id
			if names.size() == limit:
				break
	return names


func _report_unknown(id: String) -> void:
	push_error("TallyEntityProperties: '%s' is not a registered quantity or attribute" % id)
