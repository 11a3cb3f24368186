extends TestCase


class Armour:
	extends Node

	func get_modifiers(_entity: StringName, id: StringName) -> Array[Dictionary]:
		if id != &"max_health":
			return []
		return [{"value": 5, "kind": 2, "order": 1, "source": "mail"}]


class Sum:
	func combine(_entity: StringName, _id: StringName, base: float, modifiers: Array[Dictionary]) -> float:
		for modifier in modifiers:
			base += modifier["value"]
		return base


func _ready() -> void:
	# Nothing else holds the combiner.
	attributes.set_combiner(Sum.new())


func test_definitions_read_back() -> void:
	var options := {
		"default": 0.1, "min": 0.0, "max": "health", "display_name": "A", "description": "B", "former_ids": ["c"]
	}
	options["fields"] = {"unit": "m"}
	attributes.define("Shield", options)
	check(attributes.get_definition("shield"), {"id": "Shield"}.merged(options))
	check([attributes.get_ids(), attributes.is_defined("c")], [["max_health", "health", "Shield"], false])
	attributes.define("ward", {"max": {"attribute": "health"}})
	check(attributes.get_definition("ward")["max"], "health")
	check_refused(attributes.define.bind("a", {"min": true}), "'min'", ERR_INVALID_PARAMETER)


func test_one_entity_can_be_dirty() -> void:
	attributes.set_base("p", "health", 1)
	check([attributes.is_dirty(), attributes.is_dirty("p"), attributes.is_dirty("q")], [true, true, false])


func test_a_quantity_and_an_attribute_may_share_an_id() -> void:
	attributes.define("gold", {"default": 0.5})
	for turn in 3:
		check([ledger.add(&"p", &"gold", 1), attributes.add_base(&"p", &"gold", 1)], [11 + turn, 1.5 + turn])


func test_a_modifier_s_tag_reaches_the_combiner() -> void:
	var item := RefCounted.new()
	var provide := func(_entity: StringName, _id: StringName) -> Array:
		return [{"value": 1, "tag": item.get_instance_id()}]
	var combine := func(_entity: StringName, _id: StringName, base: float, modifiers: Array) -> float:
		return base + float(instance_from_id(modifiers[0]["tag"]) == item)
	attributes.add_provider("p", provide)
	attributes.set_combiner(combine)
	check(attributes.get_value("p", "max_health"), 21.0)


func test_a_node_provides_until_it_is_freed() -> void:
	var armour := Armour.new()
	attributes.add_provider("p", armour)
	check(attributes.set_base("p", "health", 99.0), 25.0)
	check(
		attributes.explain("p", "max_health"),
		{
			"base": 20.0,
			"modifiers": [{"value": 5.0, "kind": 2, "order": 1, "source": "mail", "tag": 0}],
			"failed_providers": 0,
			"combined": 25.0,
			"min": null,
			"max": null,
			"value": 25.0,
		}
	)
	armour.free()
	check([attributes.get_value("p", "health"), attributes.get_base("p", "health")], [20.0, 25.0])


func test_a_provider_may_cancel_itself() -> void:
	var once: Array[TallySubscription] = []
	var provider := func(_entity: StringName, _id: StringName) -> Array:
		once[0].cancel()
		return [{"value": 1}]
	once.append(attributes.add_provider("p", provider))
	attributes.get_value("p", "max_health")
	check(attributes.get_value("p", "max_health"), 20.0)


func test_a_faulty_provider_is_reported_and_left_out() -> void:
	var faults := {
		"valeu": func(_entity: StringName, _id: StringName) -> Array: return [{"value": 1}, {"valeu": 1}],
		"an array": func(_entity: StringName, _id: StringName) -> int: return 3,
		"(entity, id)": func(_entity: int, _id: int) -> Array: return [],
	}
	for culprit: String in faults:
		var attached := attributes.add_provider("p", faults[culprit])
		check_refused(attributes.get_value.bind("p", "max_health"), culprit, 20.0)
		attached.cancel()


func test_what_cannot_provide_is_refused() -> void:
	check_refused(attributes.add_provider.bind("p", self), "get_modifiers", null)
	check_refused(attributes.add_provider.bind("p", 3), "Callable", null)
	check_refused(attributes.add_provider.bind("p", Callable()), "Callable", null)
	var freed := Armour.new()
	var attach := attributes.add_provider.bind("p", freed)
	freed.free()
	check_refused(attach, "live object", null)


func test_a_missing_or_faulty_combiner_is_an_error() -> void:
	var armour := Armour.new()
	add_child(armour)
	attributes.add_provider("p", armour)
	attributes.set_combiner(null)
	check_refused(attributes.get_value.bind("p", "max_health"), "combiner", 0.0)
	attributes.set_combiner(func(..._arguments: Array) -> String: return "a lot")
	check_refused(attributes.get_value.bind("p", "max_health"), "a number", 0.0)
	check([attributes.try_get_value("p", "max_health"), attributes.try_get_base("p", "luck")], [null, null])


func test_keys_reach_the_same_bases() -> void:
	var entity := world.get_entity_key("p")
	var health := attributes.get_key("health")
	check(
		[attributes.set_base_by_key(entity, health, 0.1), attributes.add_base_by_key(entity, health, 0.2)],
		[0.1, 0.1 + 0.2]
	)
	check([attributes.get_by_key(entity, health), attributes.get_base_by_key(entity, health)], [0.1 + 0.2, 0.1 + 0.2])


func test_touched_bases_are_listed_and_dirty() -> void:
	attributes.set_base("p", "health", 3.0)
	check([attributes.get_entities(), attributes.get_touched("p")], [["p"], {"health": 3.0}])
	check([attributes.get_all_touched(), attributes.is_dirty()], [{"p": {"health": 3.0}}, true])
	world.save_to_string()
	check([attributes.is_dirty(), attributes.reset_base("p", "health")], [false, 20.0])
