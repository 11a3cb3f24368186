extends Node
## Plays the exported village through its keys and buttons, and reads the results off the screen.
##
## Under the editor it leaves the game to the editor's checks, which end it by editing a flag.

const Owners := preload("owners.gd")
const Patience := preload("patience.gd")
const Provoked := preload("provoked.gd")


func _ready() -> void:
	if EngineDebugger.is_active():
		Tally.flags.set_flag("checks.done", false)
		Tally.flags.subscribe(get_tree().quit.unbind(3), {"key": "checks.done"})
		Tally.ledger.add("player", "gold", 1)
		Tally.effects.apply("player", "item.sword")
		get_tree().process_frame.connect(func() -> void: Tally.flags.set_flag("frame", Engine.get_process_frames()))
		return
	await get_tree().process_frame
	await _finish_the_quest()
	await _save_and_load()
	await _hold_a_feast()
	await _recover()
	_check_packed_paths()
	Owners.new().check()
	print("Finished the exported village")
	get_tree().quit()


func _finish_the_quest() -> void:
	await _see("Empty")
	await _press("Iron sword: 50 gold", "Attack  10  (base 4)")
	await _press("Chain mail: 40 gold", "You cannot afford that.")
	_walk(&"ui_up")
	await _press("Talk to the captain", "Drive the wolves from the forest.")
	await _press("Donate 10 gold", "0 gold")
	_walk(&"ui_right")
	await _press("Hunt wolves", "Health  14 / 20")
	_walk(&"ui_up")
	await _press("Talk to the captain", "Rangers  50, trusted")
	await _see("Attack  15  (base 4)")


func _save_and_load() -> void:
	await _press_in("Slot 2", "Save", "Saved.")
	await _see("Rangers' hall, 40 gold")
	await _press("New game", "60 gold")
	await _see("Attack  4  (base 4)")
	await _see("Iron sword: 50 gold")
	await _press_in("Slot 2", "Load", "40 gold")
	await _see("Talk to the captain")
	await _see("Attack  15  (base 4)")
	await _see("Done: the flock is safe.")


func _hold_a_feast() -> void:
	_walk(&"ui_down")
	await _press("Rest", "Health  20 / 20")
	await _press("Hold a feast: 15 gold", "Attack  18  (base 4)")
	await Patience.until("the ale is counted", func() -> bool: return Tally.consumption.get_rate("ale") > 100)
	await _press_in("Slot 3", "Save", "Saved.")
	await _press("New game", "None. The shop sells some.")
	await _press_in("Slot 3", "Load", "Attack  18  (base 4)")
	Tally.effects.advance(Tally.effects.get_remaining("player", "well_fed") - 0.1)
	await _see("You are hungry again.")
	await _see("Wolf charm: +50% attack\nIron sword: +6 attack")
	await _press_in("Slot 2", "Load", "Health  14 / 20")
	_walk(&"ui_left")
	await _press("Chain mail: 32 gold", "Health  14 / 30")


func _recover() -> void:
	await _press_in("Autosave", "Load", "Health  14 / 20")
	await _press_in("Slot 2", "Save", "Saved.")
	var path: String = Tally.slots.inspect("Slot 2")["path"]
	FileAccess.open(path, FileAccess.WRITE).store_string("lost")
	await _press_in("Slot 1", "Save", "Damaged; has backup")
	await _press_in("Slot 2", "Load", "Loaded the backup.")
	await _see("Talk to the captain")


func _check_packed_paths() -> void:
	if Tally.world.load_from_file("res://checks/packed-save.json") != OK or Tally.flags.get_int("packed") != 1:
		push_error("the save in the pack did not load")
	var world := TallyWorld.new()
	if world.define_from_file("res://checks/quantities.csv") != OK or world.ledger.get_field("rope", "weight") != 1.5:
		push_error("the table in the pack was not read")
	var result: Error = Provoked.run(Tally.world.save_to_file.bind("res://save.json"))
	if result == OK or "user://" not in TallyWorld.get_last_error_message():
		push_error("saving into the pack was not refused")


func _walk(action: StringName) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	Input.parse_input_event(event)


func _press(button: String, result: String) -> void:
	await _see(button)
	(_find(button) as Button).pressed.emit()
	await _see(result)


func _press_in(card: String, button: String, result: String) -> void:
	(get_tree().current_scene.get_node("SaveBar/%s/%s" % [card, button]) as Button).pressed.emit()
	await _see(result)


func _see(text: String) -> void:
	await Patience.until("the screen shows " + text, func() -> bool: return _find(text) != null)


func _find(text: String) -> Node:
	for control in get_tree().current_scene.find_children("*", "Control", true, false):
		if control.get(&"text") == text:
			return control
	return null
