extends TestCase

var slots := world.open_slots(new_folder())


func test_a_header_comes_back_in_the_list() -> void:
	var picture := _picture()
	var fields := {"chapter": 2, "hard": true, "hero": "Zoë", "hours": 1.5}
	world.set_game_version(3)
	check(slots.save("../雪", {"title": "Mill", "thumbnail": picture, "fields": fields, "saved_at": 1000.5}), OK)
	check(slots.save("bare"), OK)
	var listed := slots.list()
	var slot := listed[1]
	check([slot["name"], slot["title"], slot["fields"], slot["saved_at"]], ["../雪", "Mill", fields, 1000])
	check([slot["game_version"], slot["condition"], slot["problem"], slot["backup_loads"]], [3, "sound", "", false])
	check((slot["thumbnail"] as Image).get_data(), picture.get_data())
	check(slot["size"], FileAccess.get_file_as_bytes(slot["path"]).size())
	check(slot["path"].get_base_dir(), ProjectSettings.globalize_path(new_folder()))
	check([listed[0]["thumbnail"], absf(listed[0]["saved_at"] - Time.get_unix_time_from_system()) < 600], [null, true])


func test_a_thumbnail_may_be_a_file_s_bytes() -> void:
	for bytes: PackedByteArray in [_picture().save_jpg_to_buffer(), _picture().save_webp_to_buffer()]:
		slots.save("a", {"thumbnail": bytes})
		check((slots.inspect("a")["thumbnail"] as Image).get_size(), Vector2i(8, 4))


func test_a_mistaken_header_saves_nothing() -> void:
	for fault: Array in [
		[{"titel": "a"}, "titel"],
		[{"thumbnail": ImageTexture.new()}, "an Image"],
		[{"thumbnail": Image.new()}, "empty"],
		[{"fields": {"at": Vector2.ONE}}, "'at'"],
		[{"saved_at": NAN}, "not a time"],
	]:
		check_refused(slots.save.bind("a", fault[0]), fault[1], ERR_INVALID_PARAMETER)
	check_refused(slots.autosave.bind("a", -1), "-1", "")
	check_refused(world.open_slots.bind(""), "empty", null)
	check([slots.list(), slots.inspect("a"), slots.try_load("a")], [[], {}, ERR_FILE_NOT_FOUND])


func test_a_damaged_slot_says_that_its_backup_loads() -> void:
	for gold: int in [1, 2]:
		ledger.set_value("p", "gold", gold)
		slots.save("a")
	FileAccess.open(slots.inspect("a")["path"], FileAccess.WRITE).store_string("lost")
	var slot := slots.list()[0]
	check([slot["condition"], slot["backup_loads"], slot["problem"].is_empty()], ["damaged", true, false])
	check([slots.try_load("a"), ledger.get_value("p", "gold")], [ERR_FILE_CORRUPT, 2])
	check([slots.load("a", TallyWorld.LOAD_BACKUP), ledger.get_value("p", "gold")], [OK, 1])


func test_the_latest_sound_slot_loads() -> void:
	check([slots.try_load_latest(), TallyWorld.get_last_error()], ["", ERR_FILE_NOT_FOUND])
	for gold: int in [1, 2]:
		ledger.set_value("p", "gold", gold)
		slots.save(str(gold), {"saved_at": gold})
	world.reset()
	check([slots.load_latest(), ledger.get_value("p", "gold"), world.get_load_report()["loaded"]], ["2", 2, 1])
	var path: String = slots.inspect("2")["path"]
	var cut_short := FileAccess.get_file_as_bytes(path).slice(0, -1)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(cut_short)
	check_refused(slots.load_latest, "passed over", "1")
	check_refused(world.open_slots(new_folder() + "-empty").load_latest, "no slot", "")
	check(world.get_load_report(), {})


func test_slots_outlive_their_world() -> void:
	check(TallyWorld.new().open_slots(new_folder()).autosave("auto", 2), "auto-1")


static func _picture() -> Image:
	var picture := Image.create_empty(8, 4, false, Image.FORMAT_RGB8)
	picture.set_pixel(3, 2, Color.ORANGE)
	return picture
