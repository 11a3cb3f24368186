extends TestCase


func test_a_declared_flag_reads_its_default_and_keeps_its_kind() -> void:
	var options := {"description": "Tries", "former_keys": ["tries"], "fields": {"hud": true}}
	check(flags.define("hero.lives", 3, options), OK)
	check(flags.get_definition("hero.lives"), {"key": "hero.lives", "default": 3}.merged(options))
	check([flags.get_int("hero.lives"), flags.get_number("hero.lives"), flags.has_flag("hero.lives")], [3, 3.0, false])
	check([flags.get_declared("hero"), flags.get_all("hero"), flags.is_defined("hero")], [{"hero.lives": 3}, {}, false])
	check_refused(flags.set_flag.bind("hero.lives", 1.5), "hero.lives", false)
	check_refused(flags.get_definition.bind("hero"), "not declared", {})
	check([flags.get_number("absent", 0.5), flags.is_declared_only()], [0.5, false])


func test_every_store_carries_fields_and_faulty_ones_define_nothing() -> void:
	for store: Object in [ledger, attributes, consumption, effects]:
		check(store.define("axe", {"fields": {"Weight": 2.5, "slot": &"hand"}}), OK)
		check(store.get_fields("axe"), {"Weight": 2.5, "slot": "hand"})
		check([store.get_field("axe", "weight"), store.get_field("axe", "price", 7)], [2.5, 7])
		check([store.get_float_field("axe", "weight"), store.get_int_field("axe", "price", 7)], [2.5, 7])
		check_refused(store.define.bind("saw", {"fields": {"a": 1, "A": 2}}), "duplicate", ERR_INVALID_DECLARATION)
		check_refused(store.define.bind("saw", {"fields": {"a": Vector2()}}), "'a'", ERR_INVALID_PARAMETER)
		check(store.is_defined("saw"), false)


func test_a_number_s_field_must_be_there_and_be_a_number() -> void:
	ledger.define("axe", {"fields": {"price": "1O0", "weight": 2.5, "uses": 3}})
	check([ledger.get_float_field("axe", "uses"), ledger.get_float_field("axe", "reach", 1)], [3.0, 1.0])
	check_refused(ledger.get_int_field.bind("axe", "prise"), "no field 'prise'", 0)
	check_refused(ledger.get_int_field.bind("axe", "price", 7), "1O0", 0)
	check_refused(ledger.get_int_field.bind("axe", "weight"), "not a whole number", 0)
	check_refused(ledger.get_int_field.bind("axe", "reach", 0.5), "the default of 'reach'", 0)
	check_refused(ledger.get_float_field.bind("axe", "reach"), "no field 'reach'", 0.0)
	check_refused(ledger.get_float_field.bind("axe", "price"), "not a number", 0.0)


func test_fields_are_replaced_whole_or_not_at_all() -> void:
	flags.define("axe", false, {"fields": {"weight": 2}})
	for store: Object in [ledger, attributes, consumption, effects]:
		store.define("axe", {"fields": {"weight": 2}})
	for store: Object in [ledger, flags, attributes, consumption, effects]:
		check([store.set_fields("axe", {"price": 7}), store.get_fields("axe")], [OK, {"price": 7}])
		check_refused(store.set_fields.bind("axe", {"a": 1, "b": Vector2()}), "'b'", ERR_INVALID_PARAMETER)
		check_refused(store.set_fields.bind("saw", {}), "'saw'", ERR_DOES_NOT_EXIST)
		check([store.get_fields("axe"), store.set_fields("axe", {}), store.get_fields("axe")], [{"price": 7}, OK, {}])


func test_a_table_is_defined_and_its_mistakes_are_data() -> void:
	FileAccess.open("user://quantities.tsv", FileAccess.WRITE).store_string("id\tmax\tweight\nrope\t5\t1.5\n")
	check([world.check_definitions_file("user://quantities.tsv"), ledger.is_defined("rope")], [[], false])
	check([world.define_from_file("user://quantities.tsv"), ledger.get_field("rope", "weight")], [OK, 1.5])
	var mistakes := world.check_definitions("id,max\na,many\nb,1\nb,2\n", "quantities.csv")
	check(mistakes[0].values().slice(0, 6), ["quantities", 0, "a", "max", 2, -1])
	check([mistakes.size(), mistakes[1]["earlier"], "many" in mistakes[0]["message"]], [2, 1, true])
	check("Keep File" in world.check_definitions_file("res://absent.csv")[0]["message"], true)
	check(world.try_define_from_file("res://absent.csv"), ERR_FILE_NOT_FOUND)


func test_resources_declare_flags_and_fields() -> void:
	var speed := TallyFlagDefinition.new()
	speed.key = "speed"
	speed.kind = TallyFlagDefinition.Kind.FLOAT
	speed.default_float = 2.0
	var rope := TallyQuantityDefinition.new()
	rope.id = "rope"
	rope.fields = {"weight": 2.0}
	var definitions := TallyDefinitions.new()
	definitions.flags = [speed]
	definitions.quantities = [null, rope]
	definitions.declared_flags_only = true
	ResourceSaver.save(definitions, "user://declared.tres")
	check((load("user://declared.tres") as TallyDefinitions).define_in(world), OK)
	check([flags.get_flag("speed"), flags.is_declared_only(), ledger.get_field("rope", "weight")], [2.0, true, 2.0])
	check(ledger.get_int_field("rope", "weight"), 2)

	rope.fields = {"size": Vector2.ONE}
	speed.key = ""
	var places := definitions.find_mistakes().map(
		func(found: Dictionary) -> Array: return [found["property"], found["index"], found["field"]]
	)
	check([places.size(), ["quantities", 1, "fields.size"] in places, ["flags", 0, "key"] in places], [2, true, true])


func test_a_purchase_over_the_cap_charges_nothing() -> void:
	var purchase := world.transaction().spend("p", "gold", 5).grant("p", "karma", 60).require_at_most("p", "gold", 5)
	check([purchase.can_apply(), purchase.get_results(), ledger.get_touched("p")], [true, [5, 60, 5], {}])
	check([purchase.commit(), purchase.can_apply(), purchase.get_failed_step()], [true, false, 1])
	check([purchase.commit(), ledger.get_touched("p")], [false, {"gold": 5, "karma": 60}])
