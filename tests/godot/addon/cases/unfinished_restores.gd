extends TestCase
## Owners whose restore leaves work for later: with queue_free, set_deferred or await.

signal resumed

var _den := Node2D.new()
var _count := 0


func _init() -> void:
	super()
	add_child(_den)


func test_nodes_that_wait_to_be_freed_are_not_saved() -> void:
	_own_monsters([7, 8, 9])
	for loads in 2:
		world.load_from_bytes(_save_of([1, 2]))
		check([_saved(), world.get_kept_aside()], [[1, 2], []])
	await get_tree().process_frame
	check([_save_monsters(), _saved(), world.get_kept_aside()], [[1, 2], [1, 2], []])
	_restore_monsters([3])
	await get_tree().process_frame
	check(_saved(), [3])


func test_they_are_not_saved_by_an_owner_that_leaves() -> void:
	_own_monsters([1, 2])
	world.load_from_bytes(world.save_compact())
	sections.disown("level")
	check(sections.get_section("level"), [1, 2])


func test_they_are_not_saved_after_a_rollback_or_a_reset() -> void:
	_own_monsters([1, 2])
	world.rollback(world.snapshot())
	check(_saved(), [1, 2])
	world.reset()
	check(_saved(), [])


func test_they_may_lie_outside_the_owner() -> void:
	_den.reparent(get_parent())
	_own_monsters([1, 2])
	world.load_from_bytes(world.save_compact())
	check(_saved(), [1, 2])
	sections.disown("level")
	_den.queue_free()


func test_a_change_in_the_same_frame_is_saved_with_one_warning() -> void:
	_own_monsters([1])
	world.load_from_bytes(_save_of([2]))
	(_den.get_child(1) as Node2D).position.x = 3
	var logged := ErrorLog.during(func() -> void: hear(_saved(), _saved()))
	check([heard, logged.size(), "`remove_child` before `queue_free`" in logged[0]], [[[[1, 3], [1, 3]]], 1, true])


func test_what_a_restore_adds_is_saved_at_once() -> void:
	var level := {}
	var restore := func(saved: Dictionary) -> bool:
		level.merge(saved.merged({"has_had_bonus": true}), true)
		return true
	sections.own("level", func() -> Dictionary: return level, restore, {})
	world.load_from_bytes(_save_of({"depth": 2}))
	check(_saved(), {"depth": 2, "has_had_bonus": true})


func test_a_deferred_value_is_no_loss() -> void:
	sections.own("level", _den.get_position, _restore_later, Vector2.ZERO)
	world.load_from_bytes(_save_of(Vector2.ONE))
	await get_tree().process_frame
	check([_den.position, world.get_kept_aside()], [Vector2.ONE, []])
	_den.position = Vector2.ZERO
	check(_saved(), Vector2.ZERO)


func test_a_save_before_a_deferred_value_arrives_holds_it() -> void:
	sections.own("level", _den.get_position, _restore_later, Vector2.ZERO)
	world.load_from_bytes(_save_of(Vector2.ONE))
	var logged := ErrorLog.during(func() -> void: hear(_saved()))
	check([heard, logged.size(), "with nothing deferred" in logged[0]], [[[Vector2.ONE]], 1, true])


func test_a_restore_that_awaits_is_refused_and_never_resumes() -> void:
	var restore := func(saved: int) -> bool:
		await _count_later(saved)
		_count = saved
		return true
	sections.own("level", func() -> int: return _count, restore, 0)
	check_refused(world.load_from_bytes.bind(_save_of(5)), "must not await", ERR_SCRIPT_FAILED)
	resumed.emit()
	check(_count, 0)


func test_a_save_that_awaits_is_refused_and_never_resumes() -> void:
	sections.own("level", _count_later.bind(5), _restore_later, Vector2.ZERO)
	check_refused(world.save_to_string, "must not await", "")
	ErrorLog.during(sections.disown.bind("level"))
	resumed.emit()
	check(_count, 0)


func _own_monsters(places: Array) -> void:
	_restore_monsters(places)
	sections.own("level", _save_monsters, _restore_monsters, [])


func _save_monsters() -> Array:
	return _den.get_children().map(func(monster: Node2D) -> int: return roundi(monster.position.x))


func _restore_monsters(places: Array) -> bool:
	for monster in _den.get_children():
		monster.queue_free()
	for place: int in places:
		_den.add_child(filled(Node2D.new(), {"position": Vector2(place, 0)}))
	return true


func _restore_later(place: Vector2) -> bool:
	_den.set_deferred(&"position", place)
	return true


func _count_later(count: int) -> int:
	await resumed
	_count = count
	return count


## The section in a save that is made now.
func _saved() -> Variant:
	var later := TallyWorld.new()
	later.load_from_bytes(world.save_compact())
	return later.sections.get_section("level")


static func _save_of(level: Variant) -> PackedByteArray:
	var earlier := TallyWorld.new()
	earlier.sections.set_section("level", level)
	return earlier.save_compact()
