extends Panel
## Three slots and the latest autosave. The files are written and read in the background.

signal narrated(text: String)

const AUTOSAVE := "Autosave"
const AUTOSAVES_KEPT := 2
const THUMBNAIL_SIZE := Vector2i(256, 160)

@export var map: VillageMap


func _ready() -> void:
	for card: SlotCard in get_children():
		card.save_button.visible = card.name != AUTOSAVE
		card.save_button.pressed.connect(_save.bind(card.name))
		card.load_button.pressed.connect(_load.bind(card))
	_show_slots()


func autosave() -> void:
	await Tally.slots.autosave_async(AUTOSAVE, AUTOSAVES_KEPT, _header()).finished()
	_show_slots()


func _save(slot_name: String) -> void:
	var task := Tally.slots.save_async(slot_name, _header())
	var error: Error = await task.finished()
	narrated.emit("Saved." if error == OK else task.get_error_message())
	_show_slots()


func _load(card: SlotCard) -> void:
	var slot := card.slot
	var needs_backup: bool = slot["condition"] == "damaged" and slot["backup_loads"]
	var task := Tally.slots.load_async(slot["name"], TallyWorld.LOAD_BACKUP if needs_backup else 0)
	if await task.finished() == OK:
		narrated.emit("Loaded the backup." if needs_backup else "Loaded.")
		return
	narrated.emit(task.get_error_message())
	# A list reads only headers, and the fault may lie further in.
	card.show_slot(Tally.slots.inspect(slot["name"]))


func _header() -> Dictionary:
	var gold := Tally.ledger.get_value(Village.PLAYER, "gold")
	return {"title": map.place, "thumbnail": map.take_picture(THUMBNAIL_SIZE), "fields": {"gold": gold}}


func _show_slots() -> void:
	var newest_first := Tally.slots.list()
	for card: SlotCard in get_children():
		var own := newest_first.filter(func(slot: Dictionary) -> bool: return slot["name"].begins_with(card.name))
		card.show_slot(own[0] if own else {})
