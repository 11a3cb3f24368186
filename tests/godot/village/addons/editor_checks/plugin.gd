@tool
extends EditorPlugin
## With [code]-- --check-editor[/code], uses Tally's parts of the editor as a person would, and quits.

const Patience := preload("res://checks/patience.gd")
const PARTS: Array[GDScript] = [preload("ids.gd"), preload("table.gd"), preload("debugger.gd")]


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
	for script in PARTS:
		var part: Node = script.new()
		add_child(part)
		await part.call(&"check")
	# After a failed check the game is still running.
	EditorInterface.stop_playing_scene()
	print("Finished the editor's checks")
	get_tree().quit()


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
