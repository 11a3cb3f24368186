extends TestCase

const VIGOUR := {"duration": 10, "max_stacks": 3, "modifiers": [{"attribute": "max_health", "value": 5}]}


func _ready() -> void:
	attributes.set_combiner(TallyAdditive.new())
	effects.define("vigour", VIGOUR)
	effects.define("mine", {"every": 2.5, "add": [{"quantity": "gold", "amount": 5}]})
	effects.define("poison", {"duration": 6, "every": 1, "add": [{"attribute": "health", "amount": -0.5}]})


func test_a_modifier_s_kind_may_be_named_as_in_a_file() -> void:
	var modifiers := [{"attribute": "max_health", "value": 50, "kind": "percent"}]
	attributes.set_combiner(TallyFlatThenPercent.new())
	attributes.add_provider("p", func(..._query: Array) -> Array: return [{"value": 10, "kind": &"flat"}])
	effects.define("giant", {"modifiers": modifiers})
	effects.apply("p", "giant")
	check(attributes.get_value("p", "max_health"), 45.0)
	modifiers[0]["kind"] = "per cent"
	check_refused(effects.define.bind("dwarf", {"modifiers": modifiers}), "flat, percent", ERR_INVALID_PARAMETER)


func test_a_definition_comes_back_as_define_takes_it() -> void:
	for id in effects.get_ids():
		var definition := effects.get_definition(id)
		definition.erase("id")
		check(effects.define("copy", definition), OK)
		check(effects.get_definition("copy"), {"id": "copy"}.merged(definition))
	check(effects.get_definition("poison")["add"], [{"attribute": "health", "amount": -0.5}])
	check([effects.get_definition("mine")["duration"], effects.get_definition("vigour")["max_stacks"]], [null, 3])


func test_mistakes_name_the_effect() -> void:
	for fault: Array in [
		[{"durration": 1}, "durration"],
		[{"modifiers": [{"attribute": "health"}]}, "'value'"],
		[{"modifiers": [3]}, "a dictionary"],
		[{"every": 1, "add": [{"amount": 1}]}, "either"],
		[{"every": 1, "add": [{"quantity": "gold", "amount": 0.5}]}, "integer"],
		[{"max_stacks": -1}, "max_stacks"],
	]:
		check_refused(effects.define.bind("faulty", fault[0]), fault[1], ERR_INVALID_PARAMETER)
		check("effect 'faulty'" in TallyWorld.get_last_error_message(), true)
	check_refused(effects.apply.bind("p", "vigour", {"scael": 2}), "effect 'vigour'", 0)
	check_refused(effects.apply.bind("p", "vigor"), "vigour", 0)
	check_refused(effects.remove_source.bind(""), "source", 0)
	check_refused(effects.advance.bind(NAN), "time", ERR_INVALID_PARAMETER)
	check([effects.is_defined("faulty"), effects.get_active()], [false, []])


func test_an_application_has_its_own_source_scale_and_duration() -> void:
	check(effects.apply("p", "vigour", {"source": "bard", "scale": 2, "duration": 4}), 1)
	check(effects.apply_by_key(world.get_entity_key("q"), effects.get_key("mine")), 1)
	effects.advance(1)
	var vigour := {"entity": "p", "id": "vigour", "stacks": 1, "remaining": 3.0, "until_tick": INF}
	check(effects.get_active("p"), [vigour.merged({"source": "bard", "scale": 2.0})])
	check([effects.get_active().size(), attributes.get_value("p", "max_health")], [2, 30.0])
	check([effects.get_remaining("q", "mine"), effects.get_until_tick("q", "mine")], [INF, 1.5])
	check(effects.get_stacks_by_key(world.get_entity_key("p"), effects.get_key("vigour")), 1)


func test_stacks_go_by_effect_source_or_entity() -> void:
	for entity: String in ["p", "q", "r"]:
		effects.apply(entity, "vigour", {"source": "bard"})
		effects.apply(entity, "vigour")
		effects.apply(entity, "mine", {"source": "bard"})
	check([effects.remove("p", "vigour", "bard"), effects.remove_source("bard", "q")], [1, 2])
	check([effects.remove_source("bard"), effects.remove_all("r"), effects.has_effect("r", "vigour")], [3, 1, false])
	check(
		[effects.remove_everywhere("mine", "smith"), effects.apply("q", "mine"), effects.apply("r", "mine")], [0, 1, 1]
	)
	check([effects.remove_everywhere("mine"), effects.has_effect("q", "mine")], [2, false])
	check([effects.has_effect("p", "vigour"), effects.clear(), effects.get_active()], [true, OK, []])


func test_the_signals_tell_an_effect_s_life() -> void:
	effects.changed.connect(hear)
	effects.began.connect(hear)
	effects.ended.connect(hear)
	effects.apply("p", "vigour")
	effects.apply("p", "vigour")
	effects.advance(10)
	var ends := [["p", "vigour", 2, 0], ["p", "vigour", TallyWorld.CAUSE_EXPIRE]]
	check(heard, [["p", "vigour", 0, 1], ["p", "vigour"], ["p", "vigour", 1, 2]] + ends)


func test_ended_alone_hears_every_way_to_end() -> void:
	var ways := [
		[TallyWorld.CAUSE_EXPIRE, effects.advance.bind(10)],
		[TallyWorld.CAUSE_EXPIRE, world.advance.bind(10, 60)],
		[TallyWorld.CAUSE_DISPEL, effects.remove.bind("p", "vigour")],
		[TallyWorld.CAUSE_RESET, world.reset_entity.bind("p")],
		[TallyWorld.CAUSE_REMOVE, world.remove_entity.bind("p")],
	]
	for way: Array in ways:
		effects.apply("p", "vigour")
		effects.ended.connect(hear, CONNECT_ONE_SHOT)
		way[1].call()
		check(heard.pop_back(), ["p", "vigour", way[0]])
	effects.ended.connect(hear)
	world.transaction().apply_effect("p", "vigour").remove_effect("p", "vigour").commit()
	check(heard, [["p", "vigour", TallyWorld.CAUSE_DISPEL]])


func test_ticks_and_settling_reach_new_connections_of_other_stores() -> void:
	effects.apply("p", "mine")
	effects.apply("p", "vigour")
	attributes.set_base("p", "health", 25)
	var note := func(...change: Array) -> void: hear(change[1], change[3], TallyWorld.get_change_cause())
	ledger.changed.connect(note)
	attributes.changed.connect(note)
	effects.advance(100)
	check([heard.size(), ["gold", 210, TallyWorld.CAUSE_TICK] in heard.map(_as_text)], [2, true])
	check(["health", 20.0, TallyWorld.CAUSE_SETTLE] in heard.map(_as_text), true)


func test_a_bound_is_listed_before_what_it_bounds() -> void:
	attributes.define("mana", {"max": "max_mana"})
	attributes.define("max_mana")
	var ids := Array(attributes.get_ids_bounds_first())
	check(ids.filter(func(id: StringName) -> bool: return id.ends_with("mana")), [&"max_mana", &"mana"])


func test_settle_follows_a_game_s_own_provider() -> void:
	var provider := attributes.add_provider(
		"p", func(_entity: StringName, id: StringName) -> Array: return [{"value": 9}] if id == "max_health" else []
	)
	attributes.set_base("p", "health", 29)
	provider.cancel()
	attributes.changed.connect(hear)
	check([attributes.settle("p"), heard], [OK, [["p", "health", 29.0, 20.0]]])


func test_buying_a_potion_is_one_transaction() -> void:
	effects.subscribe_batch(hear, {"id": "vigour"})
	var purchase := world.transaction().require_effect("p", "vigour", 0).spend("p", "gold", 4)
	purchase.apply_effect("p", "vigour", {"scale": 2})
	check([purchase.commit(), purchase.get_results(), purchase.commit()], [true, [0, 6, 1], false])
	check([heard.size(), attributes.get_value("p", "max_health"), ledger.get_value("p", "gold")], [1, 30.0, 6])
	check(world.transaction().require_effect("p", "vigour").commit(), true)
	for stacks: float in [-1.0, 0.5]:
		check_refused(world.transaction().callv("require_effect", ["p", "vigour", stacks]).commit, "step 0", false)
	check_refused(world.transaction().apply_effect("p", "mine", {"x": 1}).commit, "step 0", false)


func test_the_ready_combiners() -> void:
	var percent := {"attribute": "max_health", "value": 50, "kind": TallyFlatThenPercent.Kind.PERCENT}
	effects.define("charm", {"max_stacks": 2, "modifiers": [percent]})
	for id: String in ["charm", "charm", "vigour"]:
		effects.apply("p", id)
	check(attributes.get_value("p", "max_health"), 125.0)
	attributes.set_combiner(TallyFlatThenPercent.new())
	check(attributes.get_value("p", "max_health"), 50.0)
	var modifiers: Array = attributes.explain("p", "max_health")["modifiers"]
	check(TallyFlatThenPercent.new().combine("p", "max_health", 10.0, modifiers), 30.0)


static func _as_text(change: Array) -> Array:
	return [str(change[0])] + change.slice(1)
