extends TestCase


func test_a_user_path_round_trips_and_keeps_a_backup() -> void:
	var path := "user://slots/雪.json"
	world.set_game_version(3)
	for gold: int in [1, 2]:
		ledger.set_value("p", "gold", gold)
		check(world.save_to_file(path), OK)
	check(FileAccess.file_exists(path), true)
	check(TallyWorld.get_save_file_info(path), {"format_version": 2, "game_version": 3})
	check([world.load_from_file(path, TallyWorld.LOAD_BACKUP), ledger.get_value("p", "gold")], [OK, 1])


func test_failed_loads_say_why_and_change_nothing() -> void:
	FileAccess.open("user://damaged.json", FileAccess.WRITE).store_string(world.save_to_string().left(40))
	ledger.set_value("p", "gold", 1)
	check_refused(world.load_from_file.bind("user://missing.json"), "missing.json", ERR_FILE_NOT_FOUND)
	check_refused(world.load_from_file.bind("res://missing.json"), "missing.json", ERR_FILE_NOT_FOUND)
	check_refused(world.load_from_file.bind("user://damaged.json"), "damaged.json", ERR_FILE_CORRUPT)
	check_refused(world.load_section.bind("legder", "{}"), "legder", ERR_INVALID_PARAMETER)
	check_refused(world.rollback.bind(null), "null", ERR_INVALID_PARAMETER)
	check(world.try_load_from_file("user://missing.json"), ERR_FILE_NOT_FOUND)
	check([world.try_load_from_string(""), TallyWorld.get_save_info("{}")], [ERR_FILE_CORRUPT, {}])
	check([ledger.get_value("p", "gold"), world.get_load_report()], [1, {}])


func test_a_path_that_cannot_be_written_is_named() -> void:
	world.save_to_file("user://plain.json")
	check_refused(world.save_to_file.bind("user://plain.json/inner.json"), "inner.json", ERR_FILE_CANT_OPEN)


func test_a_relative_path_means_what_it_does_to_godot() -> void:
	check(world.save_to_file("relative.json"), OK)
	check(world.load_from_string(FileAccess.get_file_as_string("relative.json")), OK)


func test_a_save_survives_godot_s_json() -> void:
	ledger.define("big")
	var values := {"a": (1 << 53) + 1, "b": 9223372036854775807, "c": -9223372036854775807 - 1, "d": 42}
	for entity: String in values:
		ledger.set_value(entity, "big", values[entity])
	var state := world.get_state_hash()
	check(world.load_from_string(JSON.stringify(JSON.parse_string(world.save_to_string()))), OK)
	check([ledger.get_column("big"), world.get_state_hash()], [values, state])


func test_the_report_notes_renames_and_what_is_kept() -> void:
	var older := TallyWorld.new()
	older.ledger.define("gems")
	older.ledger.add("hero", "gems", 1)
	older.flags.set_flag("old", 1)
	world.rename_entity("hero", "p")
	world.rename_flag("old", "new")
	world.load_from_bytes(older.save_to_bytes())
	var notes: Array = world.get_load_report()["notes"]
	var summaries := notes.map(func(note: Dictionary) -> Array: return [note["kind"], note["store"], note["name"]])
	check(summaries.has(["kept_aside", "ledger", "gems"]), true)
	ledger.define("gems")
	check([ledger.get_value("p", "gems"), flags.get_all(), world.get_game_version()], [1, {"new": 1}, 0])


func test_a_snapshot_saves_on_another_thread() -> void:
	var before := world.save_to_string()
	var thread := Thread.new()
	var snapshot := world.snapshot()
	thread.start(snapshot.save_to_file.bind("user://auto.json"))
	ledger.add("p", "gold", 1)
	check([thread.wait_to_finish(), world.load_from_file("user://auto.json"), world.save_to_string()], [OK, OK, before])


func test_the_compact_form_comes_as_bytes_and_as_files() -> void:
	for index in 500:
		ledger.set_value("npc.%d" % index, "gold", index)
	var state := world.get_state_hash()
	var snapshot := world.snapshot()
	check(world.save_compact().size() * 5 < world.save_to_bytes().size(), true)
	check(world.save_to_file("user://small.tally"), OK)
	for save: PackedByteArray in [
		world.save_compact(), snapshot.save_compact(), FileAccess.get_file_as_bytes("user://small.tally")
	]:
		world.reset()
		check([world.load_from_bytes(save), world.get_state_hash()], [OK, state])
		save[-1] ^= 1
		check([world.try_load_from_bytes(save), world.get_state_hash()], [ERR_FILE_CORRUPT, state])


func test_a_load_takes_flags() -> void:
	var later := TallyWorld.new()
	later.set_game_version(5)
	later.flags.set_flag("saved", 1)
	var save := later.save_to_string()
	world.set_game_version(4)
	flags.set_flag("live", 1)
	check_refused(world.load_from_string.bind(save), "5", ERR_FILE_UNRECOGNIZED)
	check_refused(world.load_from_string.bind(save, 8), "LOAD_", ERR_INVALID_PARAMETER)
	check_refused(world.load_from_string.bind(save, TallyWorld.LOAD_BACKUP), "backup", ERR_INVALID_PARAMETER)
	check(world.load_from_string(save, TallyWorld.LOAD_LATER_GAME | TallyWorld.LOAD_MERGE), OK)
	check(flags.get_keys(), ["live", "saved"])


func test_true_for_the_flags_merges() -> void:
	var save := world.save_to_string()
	var merge := true
	flags.set_flag("live", 1)
	check(
		[world.load_from_string(save, true), world.load_from_string(save, merge), flags.get_keys()], [OK, OK, ["live"]]
	)
	check([world.load_from_string(save, false), flags.get_keys()], [OK, []])


func test_a_migration_takes_what_was_kept_aside() -> void:
	var older := TallyWorld.new()
	older.ledger.define("gems")
	older.ledger.add("p", "gems", 3)
	world.load_from_bytes(older.save_compact())
	var gems := {"store": "ledger", "entity": "p", "id": "gems", "value": 3, "reason": "unregistered"}
	check([world.get_kept_aside(), world.get_kept_aside("flags")], [[gems], []])
	check_refused(world.take_kept_aside.bind("legder"), "legder", [])
	for entry in world.take_kept_aside("ledger", "gems"):
		world.ledger.add(entry["entity"], "gold", 100 * entry["value"])
	check([ledger.get_value("p", "gold"), world.get_kept_aside()], [310, []])


func test_a_reset_keeps_prefixes() -> void:
	for key: String in ["meta.deaths", "metal"]:
		flags.set_flag(key, 1)
		sections.set_section(key, 1)
	check([world.reset(["meta"]), flags.get_keys(), sections.get_names()], [OK, ["meta.deaths"], ["meta.deaths"]])


## tests/godot/exchange writes the first two files before this runs, and checks the other two afterwards.
func test_saves_pass_to_and_from_csharp() -> void:
	check(world.load_from_file("res://from-csharp.json"), OK)
	check(str(world.get_state_hash()), FileAccess.get_file_as_string("res://from-csharp.hash"))
	check([ledger.get_value("雪 🙂", "gold"), flags.get_flag("ratio")], [9223372036854775807, 0.1])
	check([attributes.get_base("p", "health"), consumption.get_rates()], [2.5, [96, 0]])
	world.save_to_file("user://again.json")
	check(FileAccess.get_file_as_string("user://again.json"), FileAccess.get_file_as_string("res://from-csharp.json"))

	ledger.add("é", "karma", -7)
	flags.set_flag("motto", 'a "b"\n🙂')
	attributes.set_base("é", "health", 1.0 / 3.0)
	consumption.add("wood", 4)
	consumption.advance(9000)
	world.save_to_file("res://from-godot.json")
	FileAccess.open("res://from-godot.hash", FileAccess.WRITE).store_string(str(world.get_state_hash()))
