class_name TallyBinding
extends Node
## Shows one value on a label, a [Button] or a [Range], such as a progress bar, for as long as it is in the tree.
##
## Add it as a child of that node. It follows writes, loads, rollbacks and resets, and waits for an id that is not
## registered yet. A label is a [Label], a [RichTextLabel] or a [Label3D]. A [CheckBox] or a [CheckButton] keeps its
## text, and is pressed unless the value is false, 0 or empty.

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
## Whether a [Range] takes its maximum and its minimum from the definition, where that has them.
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
## The node to show it on, if it is not the parent.
@export var target: Node:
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
## The value, its maximum and its minimum as last read, or else the message of the error that stopped the read.
var _last_read: Variant
## An effect's time left when that last rose.
var _full_time := 0.0
var _last_time := 0.0


func _enter_tree() -> void:
	_observe()


func _exit_tree() -> void:
	_cancel()


func _observe() -> void:
	_cancel()
	if not is_inside_tree():
		return
	var control: Node = target if target else get_parent()
	if not (
		control is Label or control is RichTextLabel or control is Label3D or control is Button or control is Range
	):
		_complain("needs a Label, a RichTextLabel, a Label3D, a Button or a Range as its parent or target")
	elif store not in _STORES:
		_complain("cannot show the store '%s', only %s" % [store, ", ".join(_STORES)])
	elif id.is_empty():
		_complain("has no id")
	else:
		if not (control is Range or _is_checkable(control) or "{value}" in format or "{max}" in format):
			push_warning("TallyBinding: %s has no {value} in its format '%s'" % [get_path(), format])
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
	_full_time = 0.0
	_last_time = 0.0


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
		_show_on_range(control, read[0], read[1], read[2])
	elif read is Array and _is_checkable(control):
		(control as Button).set_pressed_no_signal(true if read[0] else false)
	elif read is Array:
		# The maximum goes in first, so that a flag's own text is left as it is.
		control.set(&"text", format.replace("{max}", _to_text(read[1])).replace("{value}", _to_text(read[0])))


## The value, its maximum and its minimum, which are null if unwanted or missing. Null while the id is not registered.
func _read(wants_limits: bool) -> Variant:
	match store:
		"ledger":
			var limits := _world.ledger.get_definition(id) if wants_limits else {}
			return [_world.ledger.get_value(entity, id), limits.get("max"), limits.get("min")]
		"attributes" when _world.attributes.is_defined(id):
			return _read_attribute(_world.attributes, wants_limits)
		"effects" when _world.effects.is_defined(id):
			var effects := _world.effects
			var limits := effects.get_definition(id) if wants_limits else {}
			if shows_time_left:
				return _read_time(effects, limits)
			return [effects.get_stacks(entity, id), limits.get("max_stacks"), null]
		"flags":
			return [_world.flags.get_flag(id), null, null]
	return null


func _read_attribute(attributes: TallyAttributes, wants_limits: bool) -> Variant:
	var read := [attributes.try_get_base(entity, id) if shows_base else attributes.try_get_value(entity, id)]
	if read[0] == null:
		return TallyWorld.get_last_error_message()
	var limits := attributes.get_definition(id) if wants_limits else {}
	for bound: Variant in [limits.get("max"), limits.get("min")]:
		read.append(attributes.try_get_value(entity, bound) if bound is String else bound)
		if bound != null and read.back() == null:
			return TallyWorld.get_last_error_message()
	return read


## An effect may be applied for longer than its definition says. The world keeps only the time left, so the maximum is
## the time that the effect was seen to start from.
func _read_time(effects: TallyEffects, limits: Dictionary) -> Array:
	if not _subscription:
		# To see the whole duration, before a clock takes from it.
		_subscription = effects.subscribe(_refresh.unbind(4), {"id": id, "entity": entity})
	var time := effects.get_remaining(entity, id)
	if time > _last_time or time == 0.0 or _last_time == INF:
		_full_time = time if time < INF else 0.0
	_last_time = time
	var limit: Variant = limits.get("duration")
	if limits and _full_time > (0.0 if limit == null else limit):
		limit = _full_time
	return [time, limit, null]


func _is_checkable(control: Object) -> bool:
	return control is CheckBox or control is CheckButton


func _show_on_range(bar: Range, value: Variant, highest: Variant, lowest: Variant) -> void:
	if value is String:
		_complain("cannot show the string of flag '%s' on a Range" % id)
		return
	if not bar.changed.is_connected(_move):
		bar.changed.connect(_move)
	var low: float = bar.min_value if lowest == null else lowest
	var high: float = bar.max_value if highest == null else highest
	if low != bar.min_value or high != bar.max_value:
		# A limit that moves past the bar's value would emit value_changed. So widen, move the value, and then narrow.
		bar.changed.disconnect(_move)
		bar.min_value = minf(bar.min_value, low)
		bar.max_value = maxf(bar.max_value, high)
		bar.set_value_no_signal(clampf(bar.value, low, high))
		bar.min_value = low
		bar.max_value = high
		bar.changed.connect(_move)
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
