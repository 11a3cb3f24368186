class_name SlotCard
extends Control
## One slot of the save bar. The node's name is the slot's.

## What [method TallySlots.list] said of the slot, or nothing while it is free.
var slot := {}

@onready var save_button: Button = $Save
@onready var load_button: Button = $Load
@onready var _picture: TextureRect = $Picture
@onready var _heading: Label = $Heading
@onready var _title: Label = $Title


func show_slot(listed: Dictionary) -> void:
	slot = listed
	var thumbnail: Image = slot.get("thumbnail")
	_picture.texture = ImageTexture.create_from_image(thumbnail) if thumbnail else null
	_heading.text = name.to_upper()
	_title.text = "Empty"
	load_button.disabled = slot.is_empty()
	if slot.is_empty():
		return
	var local_time: int = slot["saved_at"] + 60 * Time.get_time_zone_from_system()["bias"]
	_heading.text += "  " + Time.get_time_string_from_unix_time(local_time).left(5)
	match slot["condition"]:
		"sound":
			_title.text = "%s, %d gold" % [slot["title"], slot["fields"].get("gold", 0)]
		"newer":
			_title.text = "Needs an update"
		_:
			_title.text = "Damaged; has backup" if slot["backup_loads"] else "Damaged"
