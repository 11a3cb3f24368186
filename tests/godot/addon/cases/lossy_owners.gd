extends TestCase
## Owners that take only part of what a load hands them. The village's checks have those of an exported release.

var _hero := {"name": ""}


func test_an_owner_that_stops_half_way_fails_the_load_and_gets_its_value_back() -> void:
	var restore := func(saved: Dictionary) -> bool:
		_hero = saved
		return saved["name"] == "" or saved["level"] > 0
	await _load({"name": "Ada"}, restore)
	check([heard, _hero, world.get_kept_aside()], [[[ERR_SCRIPT_FAILED]], {"name": ""}, []])


func test_an_owner_must_say_that_it_accepts() -> void:
	var logged := await _load({"name": ""}, func(_saved: Dictionary) -> void: pass)
	check([heard, "must return true" in logged[0]], [[[ERR_SCRIPT_FAILED]], true])


func test_what_an_owner_does_not_give_back_is_kept_aside() -> void:
	_hero = {"name": "Ada", "bag": [1, {"coins": 2}]}
	for case: Array in [
		[{"level": 3}, 'value["level"] '],
		[{"name": "Bob"}, 'value["name"] '],
		[{"bag": [1, {"coins": "2"}]}, 'value["bag"][1]["coins"] '],
		[{"bag": [1, {"coins": 2}, 3]}, 'value["bag"][2] '],
	]:
		var logged := await _load(case[0], _take_nothing)
		check([heard.pop_back(), case[1] in logged[0]], [[OK], true])
		world.load_from_bytes(world.save_compact())
		check([sections.get_section("hero"), world.take_kept_aside("sections", "hero")[0]["value"]], [_hero, case[0]])


func test_a_late_owner_keeps_aside_too() -> void:
	sections.set_section("hero", {"name": "Ada"})
	await ErrorLog.through_deferred(sections.own.bind("hero", _save, _take_nothing))
	check(world.get_kept_aside()[0]["value"], {"name": "Ada"})


func test_more_than_was_handed_and_rounding_are_no_loss() -> void:
	_hero = {"level": 1.0, "place": Vector2(1.0000001, 2), "angle": 0.1 + 0.2, "bag": [1, 2], "new": true}
	var logged := await _load({"bag": [1], "level": 1, "place": Vector2(1, 2), "angle": 0.3}, _take_nothing)
	check([heard, logged, world.get_kept_aside()], [[[OK]], [], []])


func test_an_owner_may_change_its_argument_on_purpose() -> void:
	var restore := func(saved: Dictionary) -> bool:
		_hero["name"] = saved["title"]
		saved.erase("title")
		return true
	var logged := await _load({"title": "Ada"}, restore)
	check([logged, _hero, world.get_kept_aside()], [[], {"name": "Ada"}, []])


func test_a_rollback_keeps_nothing_aside() -> void:
	sections.own("hero", _save, _take_nothing)
	var snapshot := world.snapshot()
	_hero["name"] = "Ada"
	world.rollback(snapshot)
	check(world.get_state_hash(), snapshot.get_state_hash())


func test_copies_of_one_section_have_a_limit() -> void:
	sections.own("hero", _save, _take_nothing)
	for number in 10:
		await ErrorLog.through_deferred(sections.set_section.bind("hero", {"number": number}))
	check(world.get_kept_aside().size(), 8)


## Hears the result of the load, and returns what that logged.
func _load(value: Dictionary, restore: Callable) -> PackedStringArray:
	var earlier := TallyWorld.new()
	earlier.sections.set_section("hero", value)
	if not sections.is_owned("hero"):
		sections.own("hero", _save, restore, {"name": ""})
	return await ErrorLog.through_deferred(func() -> void: hear(world.load_from_bytes(earlier.save_compact())))


func _save() -> Dictionary:
	return _hero


func _take_nothing(_saved: Variant) -> bool:
	return true
