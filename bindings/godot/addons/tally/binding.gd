class_name TallyBinding
extends Node
## Shows one value on a [Label], a [Button] or a [Range], such as a progress bar, for as long as it is in the tree.
##
## Add it as a child of that control. It follows writes, loads, rollbacks and resets, and waits for an id that is not
## registered yet.

## Where the value is.
@export_enum("ledger", "attributes", "flags") var store := "ledger":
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
## Of an attribute, whether to show the base and not the effective value. The latter is read in each frame, since
## nothing announces its changes.
@export var shows_base := false:
	set(value):
		shows_base = value
		_observe()
## A label's text, in which [code]{value}[/code] stands for the value.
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

var _subscription: TallySubscription
## Shows the effective value, while it is connected to the frames.
var _reading: Callable
## The effective value that is shown, or why there is none.
var _last_read: Variant
## A range clamps its value, so it is given the number again when its limits change.
var _range: Range
var _number := 0.0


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
		push_error("TallyBinding: %s needs a Label, a Button or a Range as its parent or target" % get_path())
		return
	if id.is_empty():
		push_error("TallyBinding: %s has no id" % get_path())
		return
	var shown: TallyWorld = world if world else get_node(^"/root/Tally").get(&"world")
	var handler := _show.bind(control.get_instance_id())
	match store:
		"ledger":
			_subscription = shown.ledger.observe(entity, id, handler)
		"attributes" when shows_base:
			_subscription = shown.attributes.observe_base(entity, id, handler)
		"attributes":
			_reading = _read_effective.bind(shown.attributes, control.get_instance_id())
			# Unlike _process(), this goes on while the game is paused, as it may be behind an inventory.
			get_tree().process_frame.connect(_reading)
			_subscription = shown.attributes.observe_base(entity, id, _reading.unbind(1))
		"flags":
			_subscription = shown.flags.observe(id, handler)
		_:
			push_error("TallyBinding: %s cannot show the store '%s'" % [get_path(), store])


func _cancel() -> void:
	if _subscription:
		_subscription.cancel()
		_subscription = null
	if _reading:
		get_tree().process_frame.disconnect(_reading)
		_reading = Callable()
		_last_read = null
	if is_instance_valid(_range):
		_range.changed.disconnect(_move_range)
	_range = null


func _read_effective(attributes: TallyAttributes, control_id: int) -> void:
	if not attributes.is_defined(id):
		return
	var value: Variant = attributes.try_get_value(entity, id)
	var read: Variant = TallyWorld.get_last_error_message() if value == null else value
	if is_same(read, _last_read):
		return
	_last_read = read
	if value == null:
		push_error("TallyBinding: %s: %s" % [get_path(), read])
	else:
		_show(value, control_id)


## The control goes by its instance id, since a target may be freed before this node is.
func _show(value: Variant, control_id: int) -> void:
	var control := instance_from_id(control_id)
	if control is Label or control is Button:
		control.set(&"text", format.replace("{value}", _to_text(value)))
	elif control is Range and value is String:
		push_error("TallyBinding: %s cannot show the string of flag '%s' on a Range" % [get_path(), id])
	elif control is Range:
		if not _range:
			_range = control
			_range.changed.connect(_move_range)
		_number = type_convert(value, TYPE_FLOAT)
		_move_range()
	else:
		_cancel()


## With the signal, a slider that writes back would store its own rounding and limits.
func _move_range() -> void:
	_range.set_value_no_signal(_number)


func _to_text(value: Variant) -> String:
	if value is float:
		return String.num(value, decimals).trim_suffix(".0")
	return "" if value == null else str(value)
