extends RefCounted
## Between the values of the scenarios, as Godot's JSON gives them, and those that Tally takes and returns.

const LARGEST_EXACT := 1 << 53
const KINDS := {TYPE_BOOL: "bool", TYPE_INT: "int", TYPE_FLOAT: "float", TYPE_STRING: "string"}


static func read_text(step: Dictionary) -> String:
	return "".join(step["text"]).replace("'", '"')


static func read_float(value: Variant) -> float:
	return {"NaN": NAN, "Infinity": INF, "-Infinity": -INF}.get(value, value)


static func read_flag(flag: Variant) -> Variant:
	match flag:
		null:
			return null
		["int", var value]:
			return int(value)
		["float", var value]:
			return read_float(value)
	return flag[1]


static func write_flag(value: Variant) -> Variant:
	if value == null:
		return null
	return [KINDS[typeof(value)], value]


static func read_application(step: Dictionary) -> Dictionary:
	var options := {"source": step.get("source")}
	for field: String in ["scale", "duration"]:
		if step.has(field):
			options[field] = read_float(step[field])
	return options


static func read_payload(payload: Variant) -> Variant:
	if payload == null:
		return null
	return payload[1] if payload[0] == "text" else type_convert(payload[1], TYPE_PACKED_BYTE_ARRAY)


static func write_payload(value: Variant) -> Variant:
	if value == null:
		return null
	return ["text", value] if value is String else ["bytes", Array(value)]


## As it would be written in a scenario and parsed.
static func write(value: Variant) -> Variant:
	if value is Array:
		return (value as Array).map(write)
	if value is Dictionary:
		var written := {}
		for key: String in value:
			written[key] = write(value[key])
		return written
	if value is StringName or value is int and (value > LARGEST_EXACT or value < -LARGEST_EXACT):
		return str(value)
	if value is int:
		return float(value)
	return value
