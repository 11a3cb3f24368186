extends TestCase
## Owners that are away, that leave, or that fail.


class Room:
	extends Node

	var open := [0]
	var index := 0

	func own(sections: TallySections) -> void:
		sections.own("room", save, restore, [])

	func save() -> Array:
		return [open[index]] if open else []

	func restore(saved: Array) -> bool:
		open = saved
		return true


class Bag:
	var items: Array[String] = ["sword"]

	func save() -> Array[String]:
		return items

	func restore(saved: Array[String]) -> bool:
		items = saved
		return true


var room := Room.new()


func _ready() -> void:
	add_child(room)
	room.own(sections)


func test_a_node_that_was_away_for_a_new_game_is_handed_its_default() -> void:
	for new_game: Callable in [world.reset, world.load_from_string.bind(TallyWorld.new().save_to_string())]:
		room.open = [1]
		remove_child(room)
		new_game.call()
		add_child(room)
		world.snapshot()
		check([room.open, sections.get_section("room")], [[], []])


func test_only_an_object_that_returns_has_missed_a_reset() -> void:
	sections.disown("room")
	world.reset()
	room.own(sections)
	check(room.open, [])
	sections.disown("room")
	world.reset()
	var newcomer := Room.new()
	add_child(newcomer)
	newcomer.own(sections)
	check(newcomer.open, [0])


func test_disown_leaves_no_connection() -> void:
	for visit in 3:
		sections.disown("room")
		check(room.tree_exiting.get_connections(), [])
		room.own(sections)


func test_a_script_error_fails_the_save_and_keeps_the_last_value() -> void:
	world.snapshot()
	room.index = 9
	ErrorLog.during(func() -> void: hear(world.save_to_file("user://never.tally")))
	room.index = 0
	check("script error" in TallyWorld.get_last_error_message(), true)
	check([heard, sections.get_section("room")], [[[ERR_SCRIPT_FAILED]], [0]])


func test_a_plain_default_is_given_the_owner_s_type() -> void:
	var bag := Bag.new()
	sections.own("bag", bag.save, bag.restore, ["stick"])
	check([world.reset(), bag.items], [OK, ["stick"]])
