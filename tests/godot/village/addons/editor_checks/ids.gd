@tool
extends Node
## Picks ids in the inspector, and generates their constants from the menu.

const Constants := preload("res://addons/tally/editor/constants.gd")
const IdPicker := preload("res://addons/tally/editor/id_picker.gd")
const Patience := preload("res://checks/patience.gd")
const Quest := preload("quest.gd")


func check() -> void:
	await _check_own_field()
	await _check_binding()
	await _check_constants()


func _check_own_field() -> void:
	var quest := Quest.new()
	var picker := await _open_picker(quest)
	picker.search.text_changed.emit("iron")
	picker.search.text_submitted.emit("iron")
	await Patience.until("the id is picked by its display name", func() -> bool: return quest.reward == "item.sword")
	for typed: String in ["item.swrod", "Item.Mail"]:
		picker.field.text = typed
		picker.field.text_changed.emit(typed)
		await Patience.until("the typed id is taken", func() -> bool: return quest.reward == typed)
		if (picker.field.right_icon != null) != (typed == "item.swrod"):
			push_error("only a typo should be marked, and '%s' is shown wrongly" % typed)


func _check_binding() -> void:
	EditorInterface.open_scene_from_path("res://main.tscn")
	var binding := EditorInterface.get_edited_scene_root().get_node(^"Sheet/Gold/Binding")
	var picker := await _open_picker(binding)
	picker.list.item_activated.emit(1)
	await Patience.until("its store's ids are listed", func() -> bool: return binding.get(&"id") == &"rep.rangers")
	var history := (get_parent() as EditorPlugin).get_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(binding)).undo()
	await Patience.until("the pick is undone", func() -> bool: return picker.field.text == "gold")
	# A headless editor logs an error when it saves a scene.
	EditorInterface.close_scene()


func _check_constants() -> void:
	for menu: PopupMenu in EditorInterface.get_base_control().find_children("*", "PopupMenu", true, false):
		for index in menu.item_count:
			if menu.get_item_text(index) == "Generate Tally Constants":
				menu.index_pressed.emit(index)
	var constants := (load("res://ids.gd") as GDScript).get_script_constant_map()
	await Patience.until("there is a constant", func() -> bool: return constants["EFFECT_ITEM_SWORD"] == "item.sword")
	await Patience.until(
		"the game's own script is spared",
		func() -> bool: return "not a generated" in Constants.generate("res://main.gd")
	)


func _open_picker(object: Object) -> IdPicker:
	EditorInterface.inspect_object(object)
	await get_tree().process_frame
	var fields := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var picker: IdPicker = fields.filter(func(field: Node) -> bool: return field is IdPicker)[0]
	picker.button.pressed.emit()
	return picker
