class_name PlainGame
extends RefCounted
## What a careful team writes for itself in place of flags, attributes, effects and consumption.

signal flag_changed(key: StringName, old_value: Variant, new_value: Variant)
signal base_changed(entity: StringName, id: StringName, old_value: float, new_value: float)
signal buffs_changed(entity: StringName, id: StringName)

const DEFAULTS: Dictionary[StringName, float] = {&"speed": 5.0, &"max_health": 100.0, &"health": 100.0}


class Buff:
	var id: StringName
	var attribute: StringName
	var value: float
	var remaining: float


var ledger := BaselineLedger.new()
var flags: Dictionary[StringName, Variant] = {}
var bases: Dictionary[StringName, Dictionary] = {}
var buffs: Dictionary[StringName, Array] = {}
var used: Dictionary[StringName, int] = {}


func get_flag(key: StringName) -> Variant:
	return flags.get(key)


func set_flag(key: StringName, value: Variant) -> bool:
	var old_value: Variant = flags.get(key)
	if is_same(old_value, value):
		return false
	flags[key] = value
	flag_changed.emit(key, old_value, value)
	return true


func get_base(entity: StringName, id: StringName) -> float:
	var row: Variant = bases.get(entity)
	return DEFAULTS[id] if row == null else row.get(id, DEFAULTS[id])


func get_value(entity: StringName, id: StringName) -> float:
	var value := get_base(entity, id)
	if buffs.has(entity):
		for buff: Buff in buffs[entity]:
			if buff.attribute == id:
				value += buff.value
	return value


func add_health(entity: StringName, delta: float) -> float:
	var old_value := get_base(entity, &"health")
	var new_value := clampf(old_value + delta, 0.0, get_value(entity, &"max_health"))
	if new_value != old_value:
		bases.get_or_add(entity, {})[&"health"] = new_value
		base_changed.emit(entity, &"health", old_value, new_value)
	return new_value


func apply(entity: StringName, id: StringName, attribute: StringName, value: float, duration: float) -> int:
	var buff := Buff.new()
	buff.id = id
	buff.attribute = attribute
	buff.value = value
	buff.remaining = duration
	buffs.get_or_add(entity, []).append(buff)
	buffs_changed.emit(entity, id)
	return 1


func remove(entity: StringName, id: StringName) -> int:
	var own := buffs[entity]
	for index in own.size():
		if (own[index] as Buff).id == id:
			own.remove_at(index)
			buffs_changed.emit(entity, id)
			return 1
	return 0


## Returns how many ran out.
func advance(time: float) -> int:
	var ended := []
	for entity in buffs:
		for buff: Buff in buffs[entity]:
			buff.remaining -= time
			if buff.remaining <= 0.0:
				ended.append([entity, buff.id])
	for pair: Array in ended:
		remove(pair[0], pair[1])
	return ended.size()


func use(resource: StringName, amount: int) -> Error:
	used[resource] += amount
	return OK


func buy(entity: StringName, price: int) -> bool:
	if ledger.get_value(entity, &"gold") < price or ledger.get_value(entity, &"potion") >= SurveyGame.BOUND:
		return false
	ledger.add(entity, &"gold", -price)
	ledger.add(entity, &"potion", 1)
	return true
