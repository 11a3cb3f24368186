extends TestCase
## A callable that cannot take its arguments is refused when it is given.


class Clumsy:
	func get_modifiers(_entity: StringName) -> Array:
		return []

	func combine(_base: float, _modifiers: Array) -> float:
		return 0.0


func test_every_way_to_give_a_callable_checks_its_parameters() -> void:
	var ways := {
		ledger.subscribe: "(entity, id, old_value, new_value)",
		attributes.subscribe: "(entity, id, old_value, new_value)",
		flags.subscribe: "(key, old_value, new_value)",
		ledger.subscribe_batch: "(changes)",
		attributes.subscribe_batch: "(changes)",
		flags.subscribe_batch: "(changes)",
		_add_provider: "(entity, id)",
	}
	var mistaken: Array[Callable] = [
		_none,
		_five,
		_five_static,
		_five.bind(1, 2, 3, 4, 5, 6),
		_none.unbind(5),
		queue_free,
		func() -> void: pass,
		func() -> void: hear(ways.size()),
		func(_a: int, _b: int, _c: int, _d: int, _e: Dictionary[int, int]) -> void: pass,
	]
	for callable in mistaken:
		for way: Callable in ways:
			check_refused(way.bind(callable), "must take " + ways[way], null)
		check_refused(attributes.set_combiner.bind(callable), "(entity, id, base, modifiers)", ERR_INVALID_PARAMETER)
	check(world.transaction().add("p", "gold", 1).set_flag("f", 1).set_base("p", "health", 1).commit(), true)


func test_an_object_s_method_is_checked_too() -> void:
	check_refused(attributes.add_provider.bind("p", Clumsy.new()), "must take (entity, id)", null)
	check_refused(attributes.set_combiner.bind(Clumsy.new()), "must take (entity, id, base", ERR_INVALID_PARAMETER)


func test_whatever_can_take_the_arguments_is_accepted_and_not_called_early() -> void:
	var fitting: Array[Callable] = [
		hear,
		hear.bind(1),
		hear.call,
		_defaulted,
		_defaulted.bind(1),
		_five.bind(1),
		_none.unbind(4),
		heard.append.bind(1).unbind(4),
		func(_entity: StringName, ..._rest: Array) -> void: hear(),
		func named(..._rest: Array) -> void: hear(),
		(func(_entity: StringName, _id: StringName, ..._rest: Array) -> void: hear()).bind(1).unbind(1),
		func(_a: StringName, _b: StringName, _c: int, _d: int, _e := [1, 2], _f := 0) -> void: hear(),
	]
	for callable in fitting:
		ledger.subscribe(callable)
	check(heard, [])
	ledger.add("p", "gold", 1)
	check(heard.size(), fitting.size())


func test_what_godot_does_not_describe_fails_at_its_first_call() -> void:
	ledger.subscribe(heard.append)
	check_refused(ledger.add.bind("p", "gold", 1), "(entity, id, old_value, new_value)", 11)


func _add_provider(provider: Callable) -> TallySubscription:
	return attributes.add_provider("p", provider)


func _none() -> void:
	hear()


func _five(_a: StringName, _b: StringName, _c: int, _d: int, _e: int) -> void:
	hear()


func _defaulted(_a: StringName, _b: StringName, _c: int, _d: int, _e := 0, _f := 0) -> void:
	hear()


static func _five_static(_a: int, _b: int, _c: int, _d: int, _e: int) -> void:
	pass
