extends TestCase


class Listener:
	extends Node
	var values: Array

	func hear(value: Variant) -> void:
		values.append(value)


func test_an_observer_follows_writes_loads_rollbacks_and_resets() -> void:
	var subscription := ledger.observe("p", "gold", hear)
	var start := world.snapshot()
	world.transaction().add("p", "gold", 1).add("p", "gold", 2).commit()
	var saved := world.save_to_string()
	world.rollback(start)
	world.load_from_string(saved)
	world.reset()
	subscription.cancel()
	ledger.add("p", "gold", 1)
	check(heard, [[10], [13], [10], [13], [10]])


func test_bases_and_flags_are_observed_and_an_id_waits_for_its_definition() -> void:
	attributes.observe_base("p", "speed", hear)
	flags.observe("lives", hear)
	attributes.define("speed", {"default": 2})
	flags.define("lives", 3)
	flags.set_flag("lives", 2.0)
	check(heard, [[null], [2.0], [3], [2]])
	check_refused(ledger.observe.bind("p", "gold", world.get_state_hash), "must take (value)", null)


func test_an_observer_ends_with_its_object() -> void:
	var listener := Listener.new()
	listener.values = heard
	ledger.observe("p", "gold", listener.hear)
	listener.free()
	ledger.add("p", "gold", 1)
	check(heard, [10])


func test_a_binding_shows_a_value_while_it_is_in_the_tree() -> void:
	var label := Label.new()
	var binding := _bind(label, {"id": "gold", "format": "{value} gold, 100%"})
	check(label.text, "10 gold, 100%")
	remove_child(label)
	ledger.add("player", "gold", 5)
	check(label.text, "10 gold, 100%")
	add_child(label)
	check(label.text, "15 gold, 100%")
	binding.entity = &"other"
	ledger.add("player", "gold", 5)
	check(label.text, "10 gold, 100%")


func test_a_binding_shows_floats_and_flags_and_moves_a_bar() -> void:
	var controls: Array[Control] = [Label.new(), Label.new(), ProgressBar.new()]
	_bind(controls[0], {"store": "attributes", "id": "health"})
	_bind(controls[1], {"store": "flags", "id": "title"})
	_bind(controls[2], {"store": "attributes", "id": "health"})
	check([controls[0].text, controls[1].text, controls[2].value], ["20", "", 20.0])
	attributes.set_base("player", "health", 12.5)
	flags.set_flag("title", "{value}")
	check([controls[0].text, controls[1].text, controls[2].value], ["12.5", "{value}", 12.5])


func test_a_binding_outlives_its_target_and_refuses_other_nodes() -> void:
	var label := Label.new()
	_bind(Node.new(), {"id": "gold", "target": label})
	check(label.text, "10")
	label.free()
	ledger.add("player", "gold", 1)
	check_refused(func() -> bool: return _bind(Node.new(), {"id": "gold"}) != null, "a Label or a Range", true)


func _bind(parent: Node, properties: Dictionary) -> TallyBinding:
	var binding := TallyBinding.new()
	binding.world = world
	for property: String in properties:
		binding.set(property, properties[property])
	parent.add_child(binding)
	add_child(parent)
	return binding
