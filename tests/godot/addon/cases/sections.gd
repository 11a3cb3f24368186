extends TestCase


func test_any_value_without_objects_survives_both_forms() -> void:
	var typed: Array[Vector2i] = [Vector2i(1, 2)]
	var values := [
		false,
		9223372036854775807,
		0.1,
		"",
		"\ufeff雪",
		&"name",
		^"a/b:c",
		PackedByteArray([0, 255]),
		PackedFloat64Array([0.1]),
		Transform3D.IDENTITY,
		typed,
		{Vector2(1, 2): [{"deep": [null, Color.RED]}], 3: 3.0},
	]
	for value: Variant in values:
		check(sections.set_section("s", value), OK)
		var state := world.get_state_hash()
		for save: PackedByteArray in [world.save_compact(), world.save_to_bytes()]:
			world.reset()
			world.load_from_bytes(save)
			check([var_to_str(sections.get_section("s")), world.get_state_hash()], [var_to_str(value), state])


func test_a_section_holds_a_copy() -> void:
	var bag := {"items": ["rope"]}
	sections.set_section("bag", bag)
	bag["items"].append("lamp")
	sections.get_section("bag")["items"].clear()
	check([sections.get_section("bag"), sections.get_section("box", 7)], [{"items": ["rope"]}, 7])
	check(
		[sections.has_section("bag"), sections.remove_section("bag"), sections.has_section("bag")], [true, true, false]
	)


func test_equal_node_paths_hash_alike() -> void:
	var hashes := {}
	for filler in 50:
		# Godot leaves the padding in a node path unwritten, so each round frees memory with other bytes in it.
		var litter := PackedByteArray()
		litter.resize(32)
		litter.fill(filler)
		litter.clear()
		sections.set_section("path", ^"a/b")
		hashes[world.get_state_hash()] = true
	check(hashes.size(), 1)


func test_what_cannot_be_saved_is_refused_by_its_place() -> void:
	var freed := Node.new()
	var faults := [
		[self, "value is of the type Object"],
		[{"bag": [1, RefCounted.new()]}, 'value["bag"][1] is of the type Object'],
		[{self: 1}, "value[a key]"],
		[[freed], "value[0]"],
		[[hear], "Callable"],
		[{"on": ready}, "Signal"],
		[[RID()], "RID"],
	]
	freed.free()
	sections.set_section("s", 1)
	for fault: Array in faults:
		check_refused(sections.set_section.bind("s", fault[0]), fault[1], ERR_INVALID_PARAMETER)
	check(sections.get_section("s"), 1)


func test_a_value_that_contains_itself_is_refused() -> void:
	var ring := {}
	ring["next"] = [ring, ring]
	check_refused(sections.set_section.bind("s", ring), "contains itself", ERR_PARAMETER_RANGE_ERROR)
	ring.clear()


func test_a_save_cannot_make_an_object() -> void:
	sections.set_section("s", 1)
	var encoded := Marshalls.raw_to_base64(var_to_bytes_with_objects([RefCounted.new()]))
	check(world.load_from_string(world.save_to_string().replace(Marshalls.variant_to_base64(1), encoded)), OK)
	var errors := ErrorLog.during(func() -> void: hear(sections.get_section("s")))
	check([heard, "section 's'" in errors[-1], TallyWorld.get_last_error()], [[[null]], true, ERR_FILE_CORRUPT])


func test_the_sections_are_a_store_of_their_own() -> void:
	sections.set_section("s", [1])
	flags.set_flag("f", 1)
	var save := world.save_section("sections")
	world.reloaded.connect(func() -> void: hear(TallyWorld.get_change_store()))
	check([sections.clear(), sections.get_names(), flags.get_keys(), heard], [OK, [], ["f"], [["sections"]]])
	check([world.load_section("sections", save), sections.get_section("s")], [OK, [1]])


func test_parts_load_together_or_not_at_all() -> void:
	sections.set_section("bag", [1])
	world.transaction().add("p", "gold", 1).set_flag("f", 1).commit()
	var parts := world.save_parts(["ledger"])
	world.reset()
	flags.set_flag("f", 2)
	check_refused(world.load_parts.bind(parts + [{"store": "flags", "value": "{"}]), "flags", ERR_FILE_CORRUPT)
	check([sections.has_section("bag"), world.load_parts(parts)], [false, OK])
	check([ledger.get_value("p", "gold"), flags.get_flag("f"), sections.get_section("bag")], [11, 2, [1]])
