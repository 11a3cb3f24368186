extends TestCase


class CountingSearches:
	extends TallyEntityProperties

	var searches := 0

	func _names_under(prefix: String, limit := 0) -> Dictionary:
		searches += 1
		return super(prefix, limit)


var flag := TallyFlagProperties.new(flags)
var entity := TallyEntities.new(world)


func test_flags_are_properties_and_dots_lead_on() -> void:
	flags.define("quest.mill.stage", 1)
	check([flag.met, flag.quest.mill.stage, flag.quest.other], [false, 1, false])
	flag.met = true
	flag.quest.mill.stage += 2
	flag["far.away"] = "yes"
	check(flags.get_all(), {"far.away": "yes", "met": true, "quest.mill.stage": 3})
	check([flag.far.away, _listed(flag), _listed(flag.quest)], ["yes", ["quest", "far", "met"], ["mill"]])


func test_a_sum_in_floats_leaves_a_counter_an_int() -> void:
	flag.count = 1
	flag.count = 2.0
	check(flag.count, 2)
	flag.count = 2.5
	check(flag.count, 2.5)


func test_an_entitys_values_are_properties() -> void:
	ledger.define("Rep.Guild")
	entity.p.gold += 5.0
	entity.p.rep.guild = 7
	entity.p.health = 0.1
	check([ledger.get_touched("p"), entity.p.health], [{"gold": 15, "Rep.Guild": 7}, 0.1])
	check([_listed(entity.p), _listed(entity.p.rep)], [["gold", "karma", "Rep", "max_health", "health"], ["Guild"]])


func test_a_dotted_name_searches_the_ids_once_and_leads_on_only_in_its_own_world() -> void:
	ledger.define("Ore.Tin", {"initial": 2})
	var player := CountingSearches.new(world, "p")
	check([player.get("ore").tin, player.get("ore").tin, player.searches], [2, 2, 1])
	check(on_a_worker(func() -> int: return entity.p.ore.tin), 2)
	var other := TallyWorld.new()
	var stranger := TallyEntityProperties.new(other, "p")
	check_refused(Callable(stranger, "get").bind("ore"), "'ore'", null)
	other.attributes.define("ore.iron", {"default": 3})
	check(stranger.get("ore").iron, 3.0)


func test_adding_to_an_attribute_does_not_store_its_modifiers() -> void:
	attributes.set_combiner(TallyAdditive.new())
	effects.define("mail", {"modifiers": [{"attribute": "max_health", "value": 10}]})
	effects.apply("p", "mail")
	entity.p.max_health += 1
	check([entity.p.max_health, attributes.get_base("p", "max_health")], [31.0, 21.0])


func test_an_attribute_that_cannot_be_read_is_not_written() -> void:
	attributes.define("speed", {"default": 10})
	effects.define("haste", {"modifiers": [{"attribute": "speed", "value": 1}]})
	effects.apply("p", "haste")
	check_refused(Callable(entity.p, "set").bind("speed", 5), "combiner", null)
	check(attributes.get_base("p", "speed"), 10.0)


func test_a_typo_or_a_wrong_value_is_an_error() -> void:
	var player: TallyEntityProperties = entity.p
	check_refused(Callable(player, "get").bind("glod"), "'glod'", null)
	check_refused(Callable(player, "set").bind("glod", 1), "'glod'", null)
	check_refused(Callable(player, "set").bind("gold", "1"), "a number", null)
	check_refused(Callable(player, "set").bind("gold", 1.5), "1.5", null)
	flags.set_declared_only(true)
	check_refused(Callable(flag, "get").bind("mett"), "'mett'", false)
	check_refused(Callable(flag, "set").bind("mett", true), "'mett'", null)
	check([ledger.get_touched("p"), flags.get_keys()], [{}, []])


func test_the_autoload_has_both() -> void:
	check([Tally.entity.nobody.renown, Tally.flag.never_set], [7, false])


static func _listed(object: Object) -> Array:
	var is_listed := func(property: Dictionary) -> bool: return property["usage"] == PROPERTY_USAGE_NIL_IS_VARIANT
	return object.get_property_list().filter(is_listed).map(func(found: Dictionary) -> String: return found["name"])
