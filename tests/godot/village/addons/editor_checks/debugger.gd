@tool
extends Node
## Runs the village, and uses the debugger tab on it.

const Patience := preload("res://checks/patience.gd")
const Tab := preload("res://addons/tally/debugger/tab.gd")
const NO_ROW := "no such row"

var _tab: Tab


## Keeps the tab in front, since the editor picks another whenever a game starts or a layout loads.
func _process(_delta: float) -> void:
	var ancestor: Node = _tab
	while ancestor:
		if ancestor.get_parent() is TabContainer:
			(ancestor as Control).show()
		ancestor = ancestor.get_parent()


func check() -> void:
	EditorInterface.play_main_scene()
	_tab = EditorInterface.get_base_control().find_children("Tally", "VBoxContainer", true, false).filter(_is_tab)[0]
	await _see("player / gold", 1, "61")
	await _see("player / attack", 2, "effective 10.0")
	await _see("player / item.sword", 2, "until removed")
	await Patience.until("the grain moves", func() -> bool: return _cell("grain", 1).to_int() > 0)
	await _check_edits()
	await _check_flags()
	await _check_files()
	await _check_pausing()
	await _check_filters()
	_tick("checks.done")
	await _hear("stopped")
	await Patience.until("the game ends", func() -> bool: return not EditorInterface.is_playing_scene())


func _check_edits() -> void:
	_type("player / rep.rangers", "500")
	await _see("player / rep.rangers", 1, "100")
	await _hear("max 100")
	_tab.values.button_clicked.emit(_row("player / rep.rangers"), 2, 0, MOUSE_BUTTON_LEFT)
	await _see("player / rep.rangers", 1, "0")
	_type("player / item.sword", "0")
	await _see("player / attack", 2, "effective 4.0")
	await Patience.until("the change is listed", func() -> bool: return "1 → 0" in _steps("player / item.sword"))
	_type("player / gold", "[b]lots[/b]")
	await _hear("[b]lots[/b]")
	await _see("player / gold", 1, "61")


func _check_flags() -> void:
	_tab.flag_key.text = "lives"
	_tab.flag_value.text = "3"
	_tab.flag_dialog.confirmed.emit()
	await _see("lives", 2, "int")
	_type("lives", "1.5")
	await _hear("not a whole number")
	await Patience.until("a flag that ticks has one line", func() -> bool: return _steps("frame").size() == 1)


func _check_files() -> void:
	var path := ProjectSettings.globalize_path("user://from-the-tab.json")
	_choose(EditorFileDialog.FILE_MODE_SAVE_FILE, path)
	await _hear("Saved from-the-tab.json")
	# More than one of the debugger's messages can hold.
	var save := FileAccess.get_file_as_string(path) + " ".repeat(9 << 20)
	FileAccess.open(path, FileAccess.WRITE).store_string(save)
	_type("player / gold", "7")
	await _see("player / gold", 1, "7")
	_choose(EditorFileDialog.FILE_MODE_OPEN_FILE, path)
	await _see("player / gold", 1, "61")
	_choose(EditorFileDialog.FILE_MODE_OPEN_FILE, "res://project.godot")
	await _hear("damaged")


func _check_pausing() -> void:
	_tab.values.cell_selected.emit()
	_tab.pause.button_pressed = true
	_tab.pause.pressed.emit()
	await _hear("Paused")
	var polls := []
	var requests := []
	var timer: Timer = _tab.find_children("*", "Timer", false, false)[0]
	timer.timeout.connect(polls.append.bind(true))
	_tab.requested.connect(func(message: String, _data: Array) -> void: requests.append(message))
	await Patience.until("the tab has had its turns to poll", func() -> bool: return polls.size() >= 3)
	if requests:
		push_error("a paused tab sent %s" % [requests])
	var held := _cell("frame", 1)
	_tab.pause.button_pressed = false
	await Patience.until("the view goes on", func() -> bool: return _cell("frame", 1) != held)


func _check_filters() -> void:
	_tab.store.select(Tab.Values.STORES.find("flags") + 1)
	await _see("player / gold", 1, NO_ROW)
	_tab.search.text = "CHECKS"
	await _see("frame", 1, NO_ROW)
	await _see("checks.done", 1, "false")
	await Patience.until("changes are filtered", func() -> bool: return _steps("frame").is_empty())


func _is_tab(node: Node) -> bool:
	return node is Tab


func _choose(mode: int, path: String) -> void:
	_tab.files.set(&"file_mode", mode)
	_tab.files.file_selected.emit(path)


func _tick(subject: String) -> void:
	_tab.values.set_selected(_row(subject), 1)
	_tab.values.edit_selected()


func _type(subject: String, text: String) -> void:
	_tick(subject)
	var field: LineEdit = _tab.values.find_children("*", "LineEdit", true, false)[0]
	field.text = text
	field.text_submitted.emit(text)


func _hear(text: String) -> void:
	await Patience.until("the status says " + text, func() -> bool: return text in _tab.status.text)


func _see(subject: String, column: int, text: String) -> void:
	await Patience.until("%s shows %s" % [subject, text], func() -> bool: return _cell(subject, column) == text)


func _cell(subject: String, column: int) -> String:
	var row := _row(subject)
	return row.get_text(column) if row else NO_ROW


func _row(subject: String) -> TreeItem:
	var item := _tab.values.get_root()
	while item and item.get_text(0) != subject:
		item = item.get_next_in_tree()
	return item


func _steps(subject: String) -> Array:
	var lines := _tab.changes.get_root().get_children()
	var own := lines.filter(func(item: TreeItem) -> bool: return item.get_text(0) == subject)
	return own.map(func(item: TreeItem) -> String: return item.get_text(1))
