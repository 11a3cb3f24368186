class_name TestCase
extends Node
## Each test gets a new one, with a world that defines gold, karma, health, max_health, grain and wood.

var checks := 0
var world := TallyWorld.new()
var ledger: TallyLedger = world.ledger
var flags: TallyFlags = world.flags
var consumption: TallyConsumption = world.consumption
var attributes: TallyAttributes = world.attributes
var effects: TallyEffects = world.effects
var sections: TallySections = world.sections
## The arguments of each call to [method hear].
var heard := []


func _init() -> void:
	define_in(world)


static func define_in(target: TallyWorld) -> void:
	target.ledger.define("gold", {"initial": 10, "min": 0})
	target.ledger.define("karma", {"min": -100, "max": 100})
	target.attributes.define("max_health", {"default": 20})
	target.attributes.define("health", {"default": 20, "min": 0, "max": "max_health"})
	target.consumption.define("grain")
	target.consumption.define("wood")


func hear(...arguments: Array) -> void:
	heard.append(arguments)


## Types must agree too, but a StringName stands for its text, and a packed or typed array for its items.
func check(actual: Variant, expected: Variant) -> void:
	checks += 1
	if _plain(actual) != _plain(expected):
		push_error("expected %s, got %s" % [_plain(expected), _plain(actual)])


## The action must return [param result], and log one error of Tally's that contains [param culprit].
func check_refused(action: Callable, culprit: String, result: Variant) -> void:
	var returned := []
	var errors := ErrorLog.during(func() -> void: returned.append(action.call()))
	if errors.size() != 1 or not errors[0].begins_with("Tally") or culprit not in errors[0]:
		push_error("expected one error about %s, got %s" % [culprit, errors])
	check(returned, [result])


## The task must complete with [param code], and log one error that contains [param culprit].
func check_task_fails(task: TallyTask, culprit: String, code: Error) -> void:
	var codes := []
	task.completed.connect(codes.append)
	check_refused(task.wait, culprit, code)
	check([codes, culprit in task.get_error_message()], [[code], true])


## A folder that no other test uses, and that does not exist yet.
func new_folder() -> String:
	return "user://%d-%d" % [OS.get_process_id(), get_instance_id()]


## Runs the work on another thread, waits for it, and returns its result.
static func on_a_worker(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


## Sets properties by name, and returns the object.
static func filled(object: Object, properties: Dictionary) -> Object:
	for property: String in properties:
		object.set(property, properties[property])
	return object


static func _plain(value: Variant) -> String:
	if value is Dictionary:
		var pairs := (value as Dictionary).keys().map(func(key: Variant) -> Array: return [key, value[key]])
		return "{%s}" % _plain(pairs)
	if typeof(value) >= TYPE_ARRAY:
		return "[%s]" % ", ".join(Array(value).map(_plain))
	if value is StringName:
		return var_to_str(str(value))
	return var_to_str(value)
