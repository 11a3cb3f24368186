@tool
extends VBoxContainer
## The Tally tab of the editor's Debugger panel. It only draws: the game's [TallyInspector] searches and writes.

signal requested(message: String, data: Array)

const Changes := preload("changes.gd")
const SaveFiles := preload("save_files.gd")
const Values := preload("values.gd")
const Widgets := preload("../editor/widgets.gd")
const POLL_SECONDS := 0.25
## The tab waits this many times as long as the game took to answer, so that a large world keeps its frame rate.
const REST_FACTOR := 10.0

var values := Values.new()
var changes := Changes.new()
var files := SaveFiles.new()
var search := Widgets.search_field("Filter entities and ids")
var store := OptionButton.new()
var pause := Widgets.button(&"Pause", "Pause this view. The game runs on, and its changes are recorded.", _look)
var status := Label.new()
var flag_key := LineEdit.new()
var flag_value := LineEdit.new()
var flag_dialog := Widgets.form("Add a Flag", {"Key": flag_key, "Value": flag_value}, _add_flag)

var _timer := Timer.new()
## The buttons that need a running game.
var _buttons: Array[Button] = [
	Widgets.button(&"Add", "Set a flag that has no row yet.", flag_dialog.popup_centered, "Flag"),
	Widgets.button(&"Save", "Save the game's state to a file.", files.choose.bind(true), "Save"),
	Widgets.button(&"Load", "Load a save into the game.", files.choose.bind(false), "Load"),
	Widgets.button(&"Clear", "Clear the recent changes.", _send.bind("tally:clear", [])),
]
var _running := false
## Whether the status tells how the last action ended, which stays until the next one.
var _shows_outcome := false


func _init() -> void:
	name = "Tally"
	# A game's names must not turn into the editor's translations of them.
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	custom_minimum_size.y = Widgets.scaled(300)
	for part: Node in [_build_toolbar(), _build_panes(), status, _timer, files, flag_dialog]:
		add_child(part)
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	status.mouse_filter = MOUSE_FILTER_PASS
	flag_value.placeholder_text = "true, 3, 1.5 or text"
	_timer.one_shot = true
	_timer.timeout.connect(_poll)
	values.value_entered.connect(func(slot: Array, text: String) -> void: _send("tally:edit", slot + [text]))
	values.reset_pressed.connect(func(slot: Array) -> void: _send("tally:reset", slot))
	values.cell_selected.connect(_on_selected)
	files.requested.connect(_send)
	files.finished.connect(show_outcome)
	pause.toggled.connect(func(_is_on: bool) -> void: _shows_outcome = false)
	search.text_changed.connect(_look.unbind(1))
	store.item_selected.connect(_look.unbind(1))
	_set_running(false, "Run the project to see its state.")


func start() -> void:
	files.parcel.take()
	pause.button_pressed = false
	_set_running(true, "")
	_timer.start(POLL_SECONDS)


func stop() -> void:
	_set_running(false, "The game has stopped. These are the last values seen.")
	_timer.stop()


func show_view(view: Dictionary, seconds_taken: float) -> void:
	if not _running:
		return
	values.show_rows(view["rows"], view["totals"])
	changes.show_changes(view["recent"])
	if not _shows_outcome:
		_say(_describe(view))
	_timer.start(maxf(POLL_SECONDS, seconds_taken * REST_FACTOR))


func show_outcome(text: String, is_problem: bool) -> void:
	_shows_outcome = not text.is_empty()
	_say(text, is_problem)
	_look()


func _describe(view: Dictionary) -> String:
	var state := "Paused." if pause.button_pressed else "Live."
	var lines := (view["explanation"] as String).split("\n", false)
	if lines:
		return "%s  %s: %s" % [state, lines[0], "; ".join(lines.slice(1))]
	return state + ("  Select a row to explain it; click a value to edit it." if view["total"] else "  No rows match.")


func _say(text: String, is_problem := false) -> void:
	status.text = text
	status.tooltip_text = text
	status.add_theme_color_override(&"font_color", Widgets.color(&"error_color" if is_problem else &"font_color"))


func _set_running(is_running: bool, text: String) -> void:
	_running = is_running
	_shows_outcome = false
	_say(text)
	for button: Button in _buttons + [pause, store]:
		button.disabled = not is_running
	search.editable = is_running


func _poll() -> void:
	if is_visible_in_tree() and not pause.button_pressed:
		_look()
	else:
		_timer.start(POLL_SECONDS)


func _look() -> void:
	var options := {"search": search.text, "store": Values.STORES[store.selected - 1] if store.selected else ""}
	_send("tally:look", [options, values.get_selected_slot()])


func _send(message: String, data: Array) -> void:
	if _running:
		requested.emit(message, data)


## A look would replace the values that a pause is holding.
func _on_selected() -> void:
	_shows_outcome = false
	if not pause.button_pressed:
		_look()


func _add_flag() -> void:
	_send("tally:edit", ["flags", "", flag_key.text, flag_value.text])


func _build_toolbar() -> Control:
	pause.toggle_mode = true
	store.add_item("All stores")
	for store_name in Values.STORES:
		store.add_item(store_name.capitalize())
	var controls: Array[Control] = [pause, store, search]
	controls.append_array(_buttons)
	return Widgets.row(controls)


func _build_panes() -> Control:
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	for pane: Control in [values, changes]:
		pane.size_flags_horizontal = SIZE_EXPAND_FILL
		split.add_child(pane)
	return split
