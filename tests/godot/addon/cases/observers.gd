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


func test_an_observer_finds_the_fields_of_the_definition_that_woke_it() -> void:
	ledger.observe("p", "ore", func(_value: int) -> void: hear(ledger.get_field("ore", "weight")))
	flags.observe("lives", func(value: Variant) -> void: hear(flags.get_field("lives", "icon") if value else "unset"))
	ledger.define("ore", {"fields": {"weight": 2}})
	flags.define("lives", 3, {"fields": {"icon": "heart"}})
	check(heard, [["unset"], [2], ["heart"]])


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


func test_a_binding_moves_a_bar_whose_limit_is_raised() -> void:
	var bar := ProgressBar.new()
	var binding := _bind(bar, {"id": "gold"})
	ledger.set_value("player", "gold", 150)
	bar.max_value = 120
	check(bar.value, 120.0)
	binding.free()
	bar.max_value = 200
	check(bar.value, 120.0)


func test_a_binding_follows_an_effective_value_even_in_a_pause() -> void:
	var labels: Array[Label] = [Label.new(), Label.new()]
	var bonus := {"value": 5.0}
	_bind(labels[0], {"store": "attributes", "id": "speed"})
	_bind(labels[1], {"store": "attributes", "id": "speed", "shows_base": true})
	attributes.set_combiner(TallyAdditive.new())
	attributes.add_provider("player", func(_entity: StringName, _id: StringName) -> Array: return [bonus])
	await get_tree().process_frame
	attributes.define("speed", {"default": 2})
	check([labels[0].text, labels[1].text], ["7", "2"])
	get_tree().paused = true
	bonus["value"] = 6.0
	await get_tree().process_frame
	get_tree().paused = false
	check([labels[0].text, labels[1].text], ["8", "2"])


func test_a_binding_follows_a_maximum() -> void:
	var controls: Array[Control] = [ProgressBar.new(), Label.new(), ProgressBar.new(), ProgressBar.new()]
	attributes.set_base("player", "health", 15)
	_bind(controls[0], {"store": "attributes", "id": "health"})
	_bind(controls[1], {"store": "attributes", "id": "health", "format": "{value}/{max}"})
	_bind(controls[2], {"store": "attributes", "id": "health", "follows_max": false})
	ledger.define("ammo", {"max": 6})
	_bind(controls[3], {"id": "ammo"})
	controls[0].value_changed.connect(hear)
	for limit: float in [150, 12]:
		attributes.set_base("player", "max_health", limit)
		await get_tree().process_frame
		check([controls[0].max_value, controls[0].value], [limit, minf(limit, 15)])
	check([controls[1].text, controls[2].max_value, controls[3].max_value, heard], ["12/12", 100.0, 6.0, []])


func test_a_binding_shows_an_effect_s_stacks_or_time() -> void:
	var labels: Array[Label] = [Label.new(), Label.new()]
	_bind(labels[0], {"store": "effects", "id": "haste", "format": "{value} of {max}"})
	_bind(labels[1], {"store": "effects", "id": "haste", "format": "{value} of {max}", "shows_time_left": true})
	effects.define("haste", {"duration": 10, "max_stacks": 3})
	effects.apply("player", "haste")
	effects.advance(2.5)
	await get_tree().process_frame
	check([labels[0].text, labels[1].text], ["1 of 3", "7.5 of 10"])
	check_refused(func() -> bool: return _bind(Label.new(), {"store": "effect"}) != null, "only ledger, attr", true)


func test_a_binding_logs_an_effect_s_id_that_is_something_else() -> void:
	effects.define("haste", {"former_ids": ["Speed"]})
	for case: Array in [["speed", "former id of 'haste'"], ["gold", "it is a quantity"]]:
		var bind := func() -> bool: return _bind(Label.new(), {"store": "effects", "id": case[0]}) != null
		check_refused(bind, case[1], true)


func test_a_binding_outlives_its_target_and_refuses_other_nodes() -> void:
	var label := Label.new()
	_bind(Node.new(), {"id": "gold", "target": label})
	check(label.text, "10")
	label.free()
	ledger.add("player", "gold", 1)
	check_refused(func() -> bool: return _bind(Node.new(), {"id": "gold"}) != null, "or a Range", true)


func test_a_binding_labels_a_button_and_asks_for_an_id() -> void:
	var button := Button.new()
	_bind(button, {"id": "gold", "format": "Pay {value}"})
	check(button.text, "Pay 10")
	check_refused(func() -> bool: return _bind(Label.new(), {}) != null, "has no id", true)


func test_a_binding_follows_a_minimum() -> void:
	var bars: Array[Range] = [HSlider.new(), HSlider.new(), HSlider.new()]
	ledger.set_value("player", "karma", -30)
	ledger.define("year", {"initial": 1250, "min": 1200, "max": 1300})
	attributes.define("debt", {"default": -7, "min": -9, "max": -5})
	for bar in bars:
		bar.value_changed.connect(hear)
	_bind(bars[0], {"id": "karma"})
	_bind(bars[1], {"id": "year"})
	_bind(bars[2], {"store": "attributes", "id": "debt"})
	var shown := bars.map(func(bar: Range) -> Array: return [bar.min_value, bar.value, bar.max_value])
	check([shown, heard], [[[-100.0, -30.0, 100.0], [1200.0, 1250.0, 1300.0], [-9.0, -7.0, -5.0]], []])


func test_a_binding_shows_an_effect_s_own_duration() -> void:
	var bar := ProgressBar.new()
	effects.define("haste", {"duration": 5})
	_bind(bar, {"store": "effects", "id": "haste", "shows_time_left": true})
	for options: Dictionary in [{"duration": 20}, {}]:
		effects.apply("player", "haste", options)
		effects.advance(2)
		await get_tree().process_frame
		hear(bar.value, bar.max_value)
		effects.remove("player", "haste")
	check(heard, [[18.0, 20.0], [3.0, 5.0]])


func test_a_binding_fills_every_label_and_presses_a_box() -> void:
	for label: Node in [RichTextLabel.new(), Label3D.new()]:
		_bind(Node.new(), {"id": "gold", "target": label})
		check(label.get(&"text"), "10")
		add_child(label)
	for box: Button in [CheckBox.new(), CheckButton.new()]:
		box.toggled.connect(hear)
		_bind(box, {"store": "flags", "id": "hard"})
		for is_hard: bool in [true, false]:
			flags.set_flag("hard", is_hard)
			check([box.button_pressed, box.text, heard], [is_hard, "", []])


func test_a_binding_warns_of_a_format_with_no_placeholder() -> void:
	var bind := func() -> bool: return _bind(Label.new(), {"id": "gold", "format": "%d gold"}) != null
	check_refused(bind, "no {value} in its format '%d gold'", true)


func _bind(parent: Node, properties: Dictionary) -> TallyBinding:
	var binding: TallyBinding = filled(TallyBinding.new(), {"world": world}.merged(properties))
	parent.add_child(binding)
	add_child(parent)
	return binding
