@tool
extends EditorPlugin
## With [code]-- --check-editor[/code], uses Tally's parts of the editor as a person would, and quits.

const Patience := preload("res://checks/patience.gd")
const Tab := preload("res://addons/tally/debugger/tab.gd")

var _tab: Tab


func _ready() -> void:
	if "--check-editor" not in OS.get_cmdline_user_args():
		return
	await get_tree().process_frame
	await Patience.until(
		"the scan ends", func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning()
	)
	await _check_help()
	await _check_inspector()
	await _check_mistakes()
	await _open_the_tab()
	await _check_edits()
	await _check_search()
	await _check_stopping()
	# After a failed check the game is still running.
	EditorInterface.stop_playing_scene()
	print("Finished the editor's checks")
	get_tree().quit()


## Keeps the tab in front, since the editor picks another whenever a game starts or a layout loads.
func _process(_delta: float) -> void:
	var ancestor: Node = _tab
	while ancestor:
		if ancestor.get_parent() is TabContainer:
			(ancestor as Control).show()
		ancestor = ancestor.get_parent()


func _check_help() -> void:
	var classes := Array(ClassDB.get_class_list()).filter(func(type: String) -> bool: return type.begins_with("Tally"))
	await Patience.until("the classes are known", classes.has.bind("TallyLedger"))
	for type: String in classes:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await Patience.until(type + " has help", func() -> bool: return "Method Descriptions" in _help(type))
		if "There is currently no description" in _help(type):
			push_error("the help of %s has a gap" % type)
	for expected: String in [
		"add(entity: StringName, id: StringName, delta: int)", "clamps, and returns the new value"
	]:
		if expected not in _help("TallyLedger"):
			push_error("the ledger's help lacks '%s':\n%s" % [expected, _help("TallyLedger")])


func _help(type: String) -> String:
	for page in EditorInterface.get_script_editor().find_children(type, "EditorHelp", true, false):
		var label: RichTextLabel = page.find_children("*", "RichTextLabel", true, false)[0]
		return label.get_parsed_text().replace("\u00a0", " ")
	return ""


func _check_inspector() -> void:
	var definition := TallyQuantityDefinition.new()
	EditorInterface.edit_resource(definition)
	await Patience.until(
		"a bound is hidden", func() -> bool: return _inspects(&"has_max") and not _inspects(&"max_value")
	)
	definition.has_max = true
	await Patience.until("the bound shows", _inspects.bind(&"max_value"))


func _check_mistakes() -> void:
	var gold := TallyQuantityDefinition.new()
	gold.id = "[b]gold"
	gold.has_min = true
	var definitions := TallyDefinitions.new()
	definitions.take_over_path("res://economy.tres")
	definitions.quantities = [gold]
	var places := {definitions: "quantities[0] '[b]gold' in res://economy.tres", gold: "This entry"}
	for inspected: Resource in places:
		EditorInterface.edit_resource(inspected)
		gold.min_value = 5
		await Patience.until("the mistake shows", _shows.bind(places[inspected], "below min 5"))
		gold.min_value = 0
		await Patience.until("the mistake goes", func() -> bool: return not _shows(places[inspected], "below min 5"))


func _shows(place: String, cause: String) -> bool:
	var labels := EditorInterface.get_inspector().find_children("*", "Label", true, false)
	return labels.any(func(label: Label) -> bool: return label.visible and place in label.text and cause in label.text)


func _inspects(property: StringName) -> bool:
	var fields := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	return fields.any(func(field: EditorProperty) -> bool: return field.get_edited_property() == property)


func _open_the_tab() -> void:
	EditorInterface.play_main_scene()
	_tab = EditorInterface.get_base_control().find_children("Tally", "VBoxContainer", true, false)[0]
	await _see("ledger", "player / gold", 1, "61")
	await _see("attributes", "player / attack", 2, "10.0")
	await _see("effects", "player / item.sword", 2, "no end")
	await _see("flags", "checks.done", 1, "false")
	await Patience.until("the grain moves", func() -> bool: return _cell("consumption", "grain", 1).to_int() > 0)


func _check_edits() -> void:
	_type("ledger", "player / rep.rangers", "500")
	await _see("ledger", "player / rep.rangers", 1, "100")
	_type("effects", "player / item.sword", "0")
	await _see("attributes", "player / attack", 2, "4.0")
	await Patience.until("the change is listed", _lists_change.bind("player / item.sword", "1 → 0"))
	_type("ledger", "player / gold", "[b]lots[/b]")
	await Patience.until("the mistake is explained", func() -> bool: return "[b]lots[/b]" in _tab.problem.text)
	await _see("ledger", "player / gold", 1, "61")


func _check_search() -> void:
	_tab.search.text = "checks"
	await _see("ledger", "player / gold", 1, "no such row")
	await _see("flags", "checks.done", 1, "false")
	await Patience.until(
		"changes are filtered", func() -> bool: return not _lists_change("player / item.sword", "1 → 0")
	)


func _check_stopping() -> void:
	_type("flags", "checks.done", "true")
	await Patience.until("the tab sees the end", func() -> bool: return "stopped" in _tab.status.text)
	await Patience.until("the game ends", func() -> bool: return not EditorInterface.is_playing_scene())


func _type(store: String, subject: String, text: String) -> void:
	var table: Tree = _tab.tables[store]
	table.set_selected(_row(store, subject), 1)
	table.edit_selected()
	var field: LineEdit = table.find_children("*", "LineEdit", true, false)[0]
	field.text = text
	field.text_submitted.emit(text)


func _see(store: String, subject: String, column: int, text: String) -> void:
	await Patience.until("%s shows %s" % [subject, text], func() -> bool: return _cell(store, subject, column) == text)


func _cell(store: String, subject: String, column: int) -> String:
	var row := _row(store, subject)
	return row.get_text(column) if row else "no such row"


func _row(store: String, subject: String) -> TreeItem:
	for item in (_tab.tables[store] as Tree).get_root().get_children():
		if item.get_text(0) == subject:
			return item
	return null


func _lists_change(subject: String, values: String) -> bool:
	return _tab.changes.get_root().get_children().any(
		func(item: TreeItem) -> bool: return item.visible and [item.get_text(1), item.get_text(2)] == [subject, values]
	)
