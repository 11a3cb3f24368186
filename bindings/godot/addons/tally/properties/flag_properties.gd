class_name TallyFlagProperties
extends RefCounted
## A world's flags as properties, for dialogue tools: [code]Tally.flag.quest.mill = "won"[/code].
##
## A name that only begins the keys of declared or set flags leads on to those. Any other flag that is not set reads
## [code]false[/code], or is an error in a world that takes only declared flags.

var _flags: TallyFlags
var _prefix: String


func _init(flags: TallyFlags, prefix := "") -> void:
	_flags = flags
	_prefix = prefix


func _get(property: StringName) -> Variant:
	if property == &"script":
		return null
	var key := _prefix + property
	var value: Variant = _flags.get_flag(key)
	if value != null:
		return value
	if _flags.get_declared(key) or _flags.get_keys(key):
		return TallyFlagProperties.new(_flags, key + ".")
	if _flags.is_declared_only():
		push_error("TallyFlagProperties: the flag '%s' is not declared" % key)
	# Dialogic will not assign over null.
	return false


func _set(property: StringName, value: Variant) -> bool:
	if property == &"script":
		return false
	var key := _prefix + property
	# Dialogic does its sums in floats, which must not turn a counter into one.
	var is_whole: bool = value is float and float(int(value)) == value
	_flags.set_flag(key, type_convert(value, TYPE_INT) if is_whole and _flags.get_flag(key) is int else value)
	return true


func _get_property_list() -> Array[Dictionary]:
	var properties := {}
	var under := _prefix.trim_suffix(".")
	for key: String in _flags.get_declared(under).keys() + Array(_flags.get_keys(under)):
		if key.begins_with(_prefix):
			var first := key.trim_prefix(_prefix).get_slice(".", 0)
			properties[first] = {"name": first, "type": TYPE_NIL, "usage": PROPERTY_USAGE_NIL_IS_VARIANT}
	return Array(properties.values(), TYPE_DICTIONARY, &"", null)
