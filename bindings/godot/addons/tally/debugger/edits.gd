extends RefCounted
## Writes what was typed into the debugger tab.


## Returns why nothing was written, or an empty string.
static func apply(world: TallyWorld, store: String, entity: StringName, id: StringName, typed: String) -> String:
	var text := typed.strip_edges()
	var number: Variant = _parse_number(text)
	var write := world.transaction()
	match store:
		"flags":
			write.set_flag(id, _parse_flag(text, world.flags.get_flag(id)))
		"attributes" when number != null:
			write.set_base(entity, id, number)
		"ledger" when number is int:
			write.set_value(entity, id, number)
		"effects":
			var stacks: int = number if number is int else -1
			return _set_stacks(world, entity, id, stacks)
		"consumption" when number is int:
			world.consumption.set_state(id, {"smoothed": number, "started": true})
		_:
			return "%s needs a %s, not %s" % [id, "number" if store == "attributes" else "64-bit integer", typed]
	return "" if write.commit() else TallyWorld.get_last_error_message()


## It applies what is missing. For fewer stacks, it first removes them all.
static func _set_stacks(world: TallyWorld, entity: StringName, id: StringName, stacks: int) -> String:
	var most: int = world.effects.get_definition(id)["max_stacks"]
	if stacks < 0 or stacks > most:
		return "%s needs a number of stacks from 0 to %d" % [id, most]
	var write := world.transaction()
	var present := world.effects.get_stacks(entity, id)
	if stacks < present:
		write.remove_effect(entity, id)
		present = 0
	for _stack in stacks - present:
		write.apply_effect(entity, id)
	return "" if write.commit() else TallyWorld.get_last_error_message()


## An empty cell unsets the flag. A string or a float keeps its type, unless the text is quoted.
static func _parse_flag(text: String, present: Variant) -> Variant:
	var json := JSON.new()
	if text.is_empty():
		return null
	if text.begins_with('"') and json.parse(text) == OK:
		return json.data
	if present is String:
		return text
	if text.to_lower() in ["true", "false"]:
		return text.to_lower() == "true"
	var number: Variant = _parse_number(text)
	if number == null:
		return text
	return text.to_float() if present is float else number


## An int, a float, or null.
static func _parse_number(text: String) -> Variant:
	if text.is_valid_int():
		# Godot would saturate what does not fit.
		var digits := text.lstrip("+-0").lpad(19, "0")
		var limit := "9223372036854775808" if text.begins_with("-") else "9223372036854775807"
		if digits.length() == limit.length() and digits <= limit:
			return text.to_int()
	if text.is_valid_float():
		return text.to_float()
	return null
