class_name TallyBinding
extends Node
## Shows one value on a [Label], a [Button] or a [Range], such as a progress bar, for as long as it is in the tree.
##
## Add it as a child of that control. It follows writes, loads, rollbacks and resets, and waits for an id that is not
## registered yet.

const _STORES: PackedStringArray = ["ledger", "attributes", "effects", "flags"]

## Where the value is.
@export_enum("ledger", "attributes", "effects", "flags") var store := "ledger":
	set(value):
		store = value
		_observe()
## Whose value it is. A flag has no entity.
@export var entity := &"player":
	set(value):
		entity = value
		_observe()
## The id, or the flag's key.
@export_custom(PROPERTY_HINT_NONE, "tally:store") var id := &"":
	set(value):
		id = value
		_observe()
## Of an attribute, whether to show the base and not the effective value.
@export var shows_base := false:
	set(value):
		shows_base = value
		_observe()
## Of an effect, whether to show the time left and not the stacks.
@export var shows_time_left := false:
	set(value):
		shows_time_left = value
		_observe()
## Whether a [Range] takes its [member Range.max_value] from the definition's maximum, if that has one.
@export var follows_max := true:
	set(value):
		follows_max = value
		_observe()
## A label's text, in which [code]{value}[/code] stands for the value, and [code]{max}[/code] for its maximum.
@export var format := "{value}":
	set(value):
		format = value
		_observe()
## The most digits that a label shows after the point.
@export_range(0, 15) var decimals := 2:
	set(value):
		decimals = value
		_observe()
## The control, if it is not the parent.
@export var target: Control:
	set(value):
		target = value
		_observe()

## The world to show: the [code]Tally[/code] autoload's, unless this is set.
var world: TallyWorld:
	set(value):
		world = value
		_observe()

var _world: TallyWorld
## An instance id, since a target may be freed before this node is.
var _control_id := 0
var _subscription: TallySubscription
## The value and its maximum as last read, or else the message of the error that stopped the read.
var _last_read: Variant


func _enter_tree() -> void:
	_observe()


func _exit_tree() -> void:
	_cancel()


func _observe() -> void:
	_cancel()
	if not is_inside_tree():
		return
	var control: Node = target if target else get_parent()
	if not (control is Label or control is Button or control is Range):
		_complain("needs a Label, a Button or a Range as its parent or target")
	elif store not in _STORES:
		_complain("cannot show the store '%s', only %s" % [store, ", ".join(_STORES)])
	elif id.is_empty():
		_complain("has no id")
	else:
		_world = world if world else get_node(^"/root/Tally").get(&"world")
		_control_id = control.get_instance_id()
		_follow()


func _follow() -> void:
	# Nothing announces a change of an effective value, of a bound or of the time left. Unlike _process(), this signal
	# goes on while the game is paused, as it may be behind an inventory.
	if store in ["attributes", "effects"]:
		get_tree().process_frame.connect(_refresh)
	match store:
		"ledger":
			_subscription = _world.ledger.observe(entity, id, _refresh.unbind(1))
		"attributes":
			_subscription = _world.attributes.observe_base(entity, id, _refresh.unbind(1))
		"flags":
			_subscription = _world.flags.observe(id, _refresh.unbind(1))
		"effects":
			if not _world.effects.is_defined(id):
				_check_effect()
			_refresh()


## An observer logs an id that is known to be something else, but effects have no observers.
func _check_effect() -> void:
	var effects := _world.effects
	var former_ids := []
	for effect in effects.get_ids():
		former_ids.append_array(Array(effects.get_definition(effect)["former_ids"]).map(TallyWorld.fold_id))
	if TallyWorld.fold_id(id) in former_ids or _world.ledger.is_defined(id) or _world.attributes.is_defined(id):
		# Its error says what the id is.
		effects.get_key(id)


func _cancel() -> void:
	if _subscription:
		_subscription.cancel()
	if is_inside_tree() and get_tree().process_frame.is_connected(_refresh):
		get_tree().process_frame.disconnect(_refresh)
	var bar := instance_from_id(_control_id) as Range
	if bar and bar.changed.is_connected(_move):
		bar.changed.disconnect(_move)
	_subscription = null
	_world = null
	_control_id = 0
	_last_read = null


func _refresh() -> void:
	var control := instance_from_id(_control_id)
	if not control:
		_cancel()
		return
	var read: Variant = _read(follows_max if control is Range else "{max}" in format)
	if typeof(read) == typeof(_last_read) and read == _last_read:
		return
	_last_read = read
	if read is String:
		_complain("cannot read its value: " + read)
	elif read is Array and control is Range:
		_show_on_range(control, read[0], read[1])
	elif read is Array:
		# The maximum goes in first, so that a flag's own text is left as it is.
		control.set(&"text", format.replace("{max}", _to_text(read[1])).replace("{value}", _to_text(read[0])))


## The value and, if it is wanted and there is one, its maximum. Null while the id is not registered.
func _read(wants_max: bool) -> Variant:
	match store:
		"ledger":
			return [_world.ledger.get_value(entity, id), _world.ledger.get_definition(id)["max"] if wants_max else null]
		"attributes" when _world.attributes.is_defined(id):
			return _read_attribute(_world.attributes, wants_max)
		"effects" when _world.effects.is_defined(id):
			var effects := _world.effects
			var limits := effects.get_definition(id) if wants_max else {}
			if shows_time_left:
				return [effects.get_remaining(entity, id), limits.get("duration")]
			return [effects.get_stacks(entity, id), limits.get("max_stacks")]
		"flags":
			return [_world.flags.get_flag(id), null]
	return null


func _read_attribute(attributes: TallyAttributes, wants_max: bool) -> Variant:
	var value: Variant = attributes.try_get_base(entity, id) if shows_base else attributes.try_get_value(entity, id)
	var limit: Variant = attributes.get_definition(id)["max"] if wants_max else null
	if value != null and limit is String:
		limit = attributes.try_get_value(entity, limit)
		value = null if limit == null else value
	if value == null:
		return TallyWorld.get_last_error_message()
	return [value, limit]


func _show_on_range(bar: Range, value: Variant, limit: Variant) -> void:
	if value is String:
		_complain("cannot show the string of flag '%s' on a Range" % id)
		return
	if not bar.changed.is_connected(_move):
		bar.changed.connect(_move)
	if limit != null:
		# Lowering the maximum below the bar's value would emit value_changed.
		bar.set_value_no_signal(minf(bar.value, limit))
		bar.max_value = limit
	_move()


## A range clamps its value, so this runs again when its limits change. It emits no value_changed, or a slider that
## writes back would store its own rounding and limits.
func _move() -> void:
	if _last_read is Array:
		(instance_from_id(_control_id) as Range).set_value_no_signal(type_convert(_last_read[0], TYPE_FLOAT))


func _to_text(value: Variant) -> String:
	if value is float:
		return "∞" if value == INF else String.num(value, decimals).trim_suffix(".0")
	return "" if value == null else str(value)


func _complain(problem: String) -> void:
	push_error("TallyBinding: %s %s" % [get_path(), problem])
