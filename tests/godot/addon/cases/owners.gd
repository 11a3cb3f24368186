extends TestCase


class Chests:
	extends Node

	var opened := []

	func own(sections: TallySections) -> Error:
		return sections.own("chests", save, restore, [])

	func save() -> Array:
		return opened

	func restore(saved: Array) -> bool:
		opened = saved
		return true


class Purse:
	var coins: Variant = 3

	func save() -> Variant:
		return coins

	func restore(saved: int) -> bool:
		if saved >= 0:
			coins = saved
		return saved >= 0


func test_a_scene_that_leaves_keeps_its_state() -> void:
	var first := _add_chests()
	first.opened = [1, 7]
	first.free()
	check(sections.is_owned("chests"), false)
	world.load_from_bytes(world.save_compact())
	check(_add_chests().opened, [1, 7])


func test_a_successor_may_come_in_the_frame_that_frees_the_scene() -> void:
	var scene := Node.new()
	add_child(scene)
	var first := _add_chests(scene)
	first.opened = [1]
	scene.queue_free()
	var second := _add_chests()
	second.opened.append(2)
	await get_tree().process_frame
	await get_tree().process_frame
	world.snapshot()
	check([is_instance_valid(scene), sections.get_section("chests")], [false, [1, 2]])


func test_a_node_that_returns_owns_its_section_again() -> void:
	var chests := _add_chests()
	for visit in 3:
		chests.opened = [visit]
		remove_child(chests)
		check([sections.is_owned("chests"), sections.get_section("chests")], [false, [visit]])
		sections.set_section("chests", [9])
		add_child(chests)
		check([sections.is_owned("chests"), chests.opened], [true, [9]])
	check([chests.tree_exiting.get_connections().size(), chests.tree_entered.get_connections().size()], [1, 0])


func test_a_node_may_own_each_time_that_it_enters() -> void:
	var chests := Chests.new()
	chests.tree_entered.connect(chests.own.bind(sections))
	for visit in 3:
		add_child(chests)
		chests.opened.append(visit)
		remove_child(chests)
	chests.free()
	check(sections.get_section("chests"), [0, 1, 2])


func test_a_node_that_disowned_stays_away() -> void:
	var chests := _add_chests()
	check([sections.disown("chests"), sections.disown("chests")], [true, false])
	remove_child(chests)
	add_child(chests)
	check(sections.is_owned("chests"), false)


func test_a_freed_owner_leaves_its_last_value() -> void:
	var save := world.save_compact()
	for next: Callable in [world.snapshot, sections.is_owned.bind("purse"), sections.disown.bind("purse")]:
		var purse := Purse.new()
		check(sections.own("purse", purse.save, purse.restore, 0), OK)
		world.snapshot()
		purse = null
		check([next.call() is bool, sections.get_section("purse")], [next != world.snapshot, 3])
	var last := Purse.new()
	sections.own("purse", last.save, last.restore, 0)
	last = null
	check([world.load_from_bytes(save), sections.is_owned("purse"), sections.get_names()], [OK, false, []])


func test_each_reset_hands_over_a_fresh_default() -> void:
	var chests := _add_chests()
	for game in 2:
		chests.opened.append(game)
		world.reset()
		check(chests.opened, [])


func test_a_refusal_fails_the_load_whole() -> void:
	var saves := {}
	for fault: Array in [[-1, "returned false"], [[1], "cannot take a value of the type Array"], [null, "a default"]]:
		sections.set_section("purse", fault[0])
		saves[fault[1]] = world.save_compact()
	var purse := Purse.new()
	# Through a bound callable, whose need of a default shows only when it is called.
	sections.own("purse", purse.save, _restore_purse.bind(purse))
	ledger.add("p", "gold", 1)
	world.reloaded.connect(hear)
	for cause: String in saves:
		ErrorLog.during(func() -> void: hear(world.load_from_bytes(saves[cause])))
		check([cause, cause in TallyWorld.get_last_error_message()], [cause, true])
	check(heard, [[ERR_SCRIPT_FAILED], [ERR_SCRIPT_FAILED], [ERR_SCRIPT_FAILED]])
	check([purse.coins, ledger.get_value("p", "gold")], [3, 11])


func test_an_owner_that_gives_nothing_to_save_fails_the_save() -> void:
	var purse := Purse.new()
	sections.own("purse", purse.save, purse.restore, 0)
	world.snapshot()
	for fault: Array in [[null, "returned null"], [[self], "Object"]]:
		purse.coins = fault[0]
		check_refused(world.save_to_file.bind("user://never.tally"), fault[1], ERR_SCRIPT_FAILED)
	check([sections.get_section("purse"), FileAccess.file_exists("user://never.tally")], [3, false])


func test_a_mistaken_owner_is_refused_at_once() -> void:
	var purse := Purse.new()
	check_refused(sections.own.bind("purse", purse.restore, purse.save), "must take ()", ERR_INVALID_PARAMETER)
	check_refused(sections.own.bind("purse", purse.save, purse.restore, self), "Object", ERR_INVALID_PARAMETER)
	check_refused(sections.own.bind("purse", purse.save, purse.restore), "a default", ERR_INVALID_PARAMETER)
	_add_chests()
	check_refused(sections.own.bind("chests", purse.save, purse.restore, 0), "already", ERR_INVALID_PARAMETER)


func test_a_check_refuses_before_any_owner_is_handed_a_value() -> void:
	sections.set_section("purse", 500)
	sections.set_section("chests", [1])
	var save := world.save_compact()
	world.reset()
	var purse := Purse.new()
	var is_modest := func(coins: int) -> bool: return coins < 100
	var restore_chests := func(saved: Array) -> bool:
		hear(saved)
		return true
	sections.own("chests", func() -> Array: return [1], restore_chests, [])
	check_refused(sections.own.bind("purse", purse.save, purse.restore, 0, purse.save), "value", ERR_INVALID_PARAMETER)
	check(sections.own("purse", purse.save, purse.restore, 0, is_modest), OK)
	check_refused(world.load_from_bytes.bind(save), "must return true", ERR_SCRIPT_FAILED)
	check_refused(sections.set_section.bind("purse", 100), "must return true", ERR_SCRIPT_FAILED)
	check([heard, purse.coins], [[], 3])
	check([sections.set_section("purse", 99), purse.coins], [OK, 99])
	sections.disown("chests")


func test_an_owner_may_outlive_its_world() -> void:
	var chests := Chests.new()
	add_child(chests)
	check(chests.own(TallyWorld.new().sections), OK)
	chests.free()


func _add_chests(parent: Node = self) -> Chests:
	var chests := Chests.new()
	parent.add_child(chests)
	check(chests.own(sections), OK)
	return chests


func _restore_purse(saved: int, purse: Purse) -> bool:
	return purse.restore(saved)
