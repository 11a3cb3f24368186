class_name ListenerRows
extends SurveyGame
## Connections, subscriptions, observers and bindings. Each way of listening has a world of its own.

var _heard := 0


func rows() -> Array:
	var one := _copy()
	var three := _copy()
	var subscribed := _copy()
	var observed := _copy()
	var plain_one := _copy_plain()
	one.ledger.changed.connect(_hear)
	plain_one.changed.connect(_hear)
	var plain_three := _copy_plain()
	for handler: Callable in [_hear, _hear_too, _hear_as_well]:
		three.ledger.changed.connect(handler)
		subscribed.ledger.subscribe(handler)
		plain_three.changed.connect(handler)
	for name in names:
		observed.ledger.observe(name, &"gold", _see)
	var first_of_a_frame := func(t: int) -> int:
		# Reaching for the signal has the next write list the connections, as a frame's first does.
		return int(one.ledger.changed.is_null()) + _add(t, one.ledger)
	return [
		["add, one connection, first of a frame", first_of_a_frame, _add_plainly.bind(plain_one)],
		["add, three connections", _add.bind(three.ledger), _add_plainly.bind(plain_three)],
		["add, three subscriptions", _add.bind(subscribed.ledger), _add_plainly.bind(plain_three)],
		["add, an observer on each entity", _add.bind(observed.ledger)],
		["observe and cancel", _observe_and_cancel.bind(observed.ledger)],
		["add, shown by a binding", _add_to_first.bind(_bind("ledger", &"gold", Label.new()).world.ledger)],
		["a frame of a health bar's binding", _refresh.bind(_bind("attributes", &"health", ProgressBar.new()))],
	]


func _copy() -> TallyWorld:
	var copy := define_in(TallyWorld.new())
	copy.load_from_bytes(world.save_compact())
	return copy


func _copy_plain() -> BaselineLedger:
	var copy := BaselineLedger.new()
	copy.define(&"gold", 0, 0, BOUND)
	for name in names:
		copy.add(name, &"gold", plain.ledger.get_value(name, &"gold"))
	return copy


func _bind(store: String, id: StringName, control: Control) -> TallyBinding:
	var binding := TallyBinding.new()
	binding.world = _copy()
	binding.store = store
	binding.entity = names[0]
	binding.id = id
	control.add_child(binding)
	_parent.add_child(control)
	return binding


## Returns what the handlers heard.
func _add(turn: int, target: TallyLedger) -> int:
	_heard = 0
	target.add(picks[turn], &"gold", 1)
	return _heard


func _add_plainly(turn: int, target: BaselineLedger) -> int:
	_heard = 0
	target.add(picks[turn], &"gold", 1)
	return _heard


func _add_to_first(_turn: int, target: TallyLedger) -> int:
	return target.add(names[0], &"gold", 1)


func _observe_and_cancel(turn: int, target: TallyLedger) -> int:
	target.observe(picks[turn], &"gold", _see).cancel()
	return _heard


func _refresh(_turn: int, binding: TallyBinding) -> int:
	binding.call(&"_refresh")
	return 0


func _hear(_entity: StringName, _id: StringName, old_value: int, new_value: int) -> void:
	_heard += new_value - old_value


func _hear_too(_entity: StringName, _id: StringName, old_value: int, new_value: int) -> void:
	_heard += 2 * (new_value - old_value)


func _hear_as_well(_entity: StringName, _id: StringName, old_value: int, new_value: int) -> void:
	_heard += 4 * (new_value - old_value)


func _see(value: int) -> void:
	_heard = value
