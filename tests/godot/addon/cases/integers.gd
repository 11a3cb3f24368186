extends TestCase
## Godot lets a float stand for an int, and an array for a packed one.

const INEXACT: Array[float] = [0.9, -0.5, 1e19, -1e19, 9223372036854775808.0, INF, -INF, NAN]

@onready var _entity := world.get_entity_key("p")
@onready var _other := world.get_entity_key("q")
@onready var _gold := ledger.get_key("gold")


func test_a_typed_float_variable_takes_no_gold() -> void:
	ledger.set_value("p", "gold", 1000)
	for amount in INEXACT:
		@warning_ignore("narrowing_conversion")
		check_refused(func() -> int: return ledger.add(&"p", &"gold", amount), "integer", 0)
		@warning_ignore("narrowing_conversion")
		check_refused(func() -> bool: return ledger.try_spend(&"p", &"gold", amount), "integer", false)
	check(ledger.get_value("p", "gold"), 1000)


func test_no_int_parameter_takes_an_inexact_float() -> void:
	var before := world.get_state_hash()
	var tried := 0
	for object: Object in [world, ledger, flags, consumption, attributes, effects, world.open_slots(new_folder())]:
		for method in ClassDB.class_get_method_list(object.get_class(), true):
			for at: int in method["args"].size():
				if method["args"][at]["type"] in [TYPE_INT, TYPE_PACKED_INT32_ARRAY, TYPE_PACKED_INT64_ARRAY]:
					_check_parameter(object, method, at)
					tried += 1
	check([tried > 40, world.get_state_hash()], [true, before])


func test_a_transaction_with_an_inexact_amount_applies_nothing() -> void:
	for amount in INEXACT:
		for step: Array in [["set_value", "p"], ["add", "p"], ["spend", "p"], ["transfer", "p", "q"]]:
			var steps := world.transaction().add("p", "karma", 1)
			steps.callv(step[0], step.slice(1) + ["gold", amount])
			check_refused(steps.commit, "step 1: expected a 64-bit integer", false)
	check(ledger.get_entities(), [])


func test_a_whole_float_is_its_integer() -> void:
	check(
		[ledger.callv("try_spend", ["p", "gold", 3.0]), ledger.callv("add", ["p", "gold", 1e18])], [true, 7 + 10 ** 18]
	)
	check(ledger.set_many([_other], [_gold], [4.0]), [4])
	check([world.transaction().spend("q", "gold", 1.0).commit(), ledger.get_value("q", "gold")], [true, 3])
	check([consumption.add_all([2.0, 3]), consumption.get_accumulators()], [OK, [2, 3]])
	check([ledger.define("dust", {"max": 1e18}), ledger.get_definition("dust")["max"]], [OK, 10 ** 18])


func test_a_key_that_became_a_float_is_not_its_neighbour() -> void:
	check_refused(ledger.add_by_key.bind(float(_other), _gold, 1), "a key", 0)
	check_refused(ledger.add_many.bind([_entity, float(_other)], [_gold, _gold], [1, 1]), "item 1: expected a key", [])
	check(ledger.get_entities(), [])


func test_an_array_s_items_must_fit_the_packed_one() -> void:
	check_refused(consumption.add_all.bind([1, 1 << 32]), "item 1", ERR_INVALID_PARAMETER)
	check_refused(ledger.set_many.bind([_entity], [_gold], [null]), "item 0", [])
	check([consumption.get_accumulators(), ledger.get_entities()], [[0, 0], []])


## The other arguments are only of the right type, so the refusal must be for the float and no other cause.
func _check_parameter(object: Object, method: Dictionary, at: int) -> void:
	var types: Array = method["args"].map(func(parameter: Dictionary) -> int: return parameter["type"])
	var quiet: bool = method["name"] in ["try_add", "try_set_value"] or method["name"].begins_with("try_load")
	for amount in INEXACT:
		var arguments := types.map(func(type: int) -> Variant: return type_convert(null, type))
		arguments[at] = [amount]
		if types[at] == TYPE_INT:
			arguments[at] = amount
		var logged := ErrorLog.during(_call_and_wait.bind(object, method["name"], arguments))
		var message := TallyWorld.get_last_error_message()
		var explained := "expected a 64-bit integer" in message or "expected a key" in message
		check([method["name"], at, logged.size(), explained], [method["name"], at, 0 if quiet else 1, true])
		# So that the next refusal cannot pass on this one's message.
		ledger.try_get_value("p", "glod")


static func _call_and_wait(object: Object, method: String, arguments: Array) -> void:
	var result: Variant = object.callv(method, arguments)
	if result is TallyTask:
		result.wait()
