extends RefCounted
## Lists the values that match a search, in the game, so that a large world never crosses to the editor.
##
## A row is a dictionary: [code]entity[/code], [code]id[/code], [code]cells[/code] (the value, then what follows
## from it), [code]untouched[/code] and [code]editable[/code].

const MOST_ROWS := 300
const LONGEST_TEXT := 200

var _words: PackedStringArray


## Each word of the search must be in a row's entity or id.
func _init(search: String) -> void:
	_words = search.split(" ", false)


## The rows of each store. One more than [constant MOST_ROWS] means that there are more.
func collect(world: TallyWorld) -> Dictionary:
	var entities := world.ledger.get_entities()
	var ledger := _slots(entities, world.ledger.get_ids())
	var effects := world.effects.get_active().filter(_matches).slice(0, MOST_ROWS + 1)
	# An entity with modifiers but no stored base is in no list of the attributes.
	var others := entities.slice(0, MOST_ROWS)
	others.append_array(effects.map(func(effect: Dictionary) -> StringName: return effect["entity"]))
	var attributes := _slots(_union(world.attributes.get_entities(), others), world.attributes.get_ids())
	return {
		"ledger": ledger.map(_quantity.bind(world.ledger)),
		"attributes": attributes.map(_attribute.bind(world.attributes)),
		"effects": effects.map(_effect),
		"flags": _slots([&""], world.flags.get_keys()).map(_flag.bind(world.flags)),
		"consumption": _slots([&""], world.consumption.get_ids()).map(_resource.bind(world.consumption)),
	}


## Strings are quoted, so that "3" and 3 differ and a line break shows.
static func show_value(value: Variant) -> String:
	if value is String:
		var text: String = value
		return JSON.stringify(text.left(LONGEST_TEXT)) + ("…" if text.length() > LONGEST_TEXT else "")
	return "unset" if value == null else var_to_str(value)


func _slots(entities: Array[StringName], ids: Array[StringName]) -> Array[Dictionary]:
	var slots: Array[Dictionary] = []
	var matching_ids := {}
	for entity in entities:
		var words := Array(_words).filter(func(word: String) -> bool: return not entity.containsn(word))
		if not matching_ids.has(words):
			matching_ids[words] = ids.filter(func(id: String) -> bool: return words.all(id.containsn))
		for id: StringName in matching_ids[words]:
			slots.append({"entity": entity, "id": id, "untouched": false, "editable": true})
			if slots.size() > MOST_ROWS:
				return slots
	return slots


func _matches(row: Dictionary) -> bool:
	return Array(_words).all(("%s %s" % [row["entity"], row["id"]]).containsn)


static func _union(first: Array[StringName], second: Array[StringName]) -> Array[StringName]:
	var all := first.duplicate()
	for name in second:
		if name not in all:
			all.append(name)
	return all


static func _quantity(row: Dictionary, ledger: TallyLedger) -> Dictionary:
	row["cells"] = [str(ledger.get_value(row["entity"], row["id"]))]
	row["untouched"] = not ledger.get_touched(row["entity"]).has(row["id"])
	return row


static func _attribute(row: Dictionary, attributes: TallyAttributes) -> Dictionary:
	var effective: Variant = attributes.try_get_value(row["entity"], row["id"])
	var base := attributes.get_base(row["entity"], row["id"])
	row["cells"] = [show_value(base), TallyWorld.get_last_error_message() if effective == null else str(effective)]
	row["untouched"] = not attributes.get_touched(row["entity"]).has(row["id"])
	return row


static func _effect(active: Dictionary) -> Dictionary:
	var remaining := "no end" if is_inf(active["remaining"]) else "%.1f" % active["remaining"]
	var cells := [str(active["stacks"]), remaining]
	return {"entity": active["entity"], "id": active["id"], "untouched": false, "editable": true, "cells": cells}


static func _flag(row: Dictionary, flags: TallyFlags) -> Dictionary:
	var text := show_value(flags.get_flag(row["id"]))
	row["cells"] = [text]
	# Saving an edit of the start of a long string would lose the rest.
	row["editable"] = not text.ends_with("…")
	return row


static func _resource(row: Dictionary, consumption: TallyConsumption) -> Dictionary:
	row["cells"] = [str(consumption.get_rate(row["id"])), str(consumption.get_state(row["id"])["accumulator"])]
	return row
