@tool
extends EditorProperty
## A field for an id, with a list of those that the project defines. Others can be typed, as code may define them.

const Setting := preload("../definitions/setting.gd")
const Values := preload("../debugger/values.gd")
const Widgets := preload("widgets.gd")
const HINT_PREFIX := "tally:"

var field := LineEdit.new()
var button := Widgets.button(&"GuiDropdown", "", open)
var search := Widgets.search_field("Filter ids")
var list := ItemList.new()

var _source: String
var _type: Variant.Type
var _world: TallyWorld
## Why the project's definitions cannot be read, if they cannot.
var _problem := ""
var _popup := PopupPanel.new()


## [param source] is a store, or else the property that holds one.
func _init(source: String, type: Variant.Type) -> void:
	_source = source
	_type = type
	field.size_flags_horizontal = SIZE_EXPAND_FILL
	field.text_changed.connect(_enter.bind(true))
	add_child(Widgets.row([field, button]))
	add_focusable(field)

	var box := VBoxContainer.new()
	box.add_child(search)
	box.add_child(list)
	list.size_flags_vertical = SIZE_EXPAND_FILL
	list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	list.item_clicked.connect(_pick.unbind(2))
	list.item_activated.connect(_pick)
	search.text_changed.connect(_list_choices)
	search.text_submitted.connect(_pick.bind(0).unbind(1))
	_popup.add_child(box)
	add_child(_popup)
	_read_definitions()


func open() -> void:
	_read_definitions()
	search.clear()
	_list_choices("")
	var extent := Vector2(maxf(size.x, Widgets.scaled(300)), Widgets.scaled(260))
	_popup.popup(Rect2(get_screen_position() + size - Vector2(extent.x, 0), extent))
	search.grab_focus()


func _update_property() -> void:
	var id := str(get_edited_object().get(get_edited_property()))
	if field.text != id:
		field.text = id
	_mark_unknown()


func _set_read_only(is_locked: bool) -> void:
	field.editable = not is_locked
	button.disabled = is_locked


func _read_definitions() -> void:
	_world = TallyWorld.new()
	_problem = Setting.define_in(_world)


func _find(words: String) -> Array[Dictionary]:
	var store := _source if _source in Values.STORES else str(get_edited_object().get(_source))
	return _world.get_id_choices(store if store in Values.STORES else "", words)


func _list_choices(words: String) -> void:
	list.clear()
	for choice in _find(words):
		var title: String = choice["display_name"]
		var index := list.add_item("%s  (%s)" % [choice["id"], title] if title else choice["id"])
		list.set_item_metadata(index, choice["id"])
		list.set_item_tooltip(index, choice["description"])
	if list.item_count == 0:
		list.add_item(_problem if _problem else "No id matches", null, false)


func _pick(index: int) -> void:
	if list.is_item_selectable(index):
		_popup.hide()
		field.text = list.get_item_metadata(index)
		_enter(field.text, false)


func _enter(id: String, is_typing: bool) -> void:
	emit_changed(get_edited_property(), type_convert(id, _type), &"", is_typing)
	_mark_unknown()


func _mark_unknown() -> void:
	var is_known := field.text.is_empty() or not _problem.is_empty() or _find("").any(_is_typed)
	field.right_icon = null if is_known else Widgets.icon(&"NodeWarning")
	field.tooltip_text = "" if is_known else "%s does not define this id." % Setting.get_file()
	button.tooltip_text = _problem if _problem else "Choose an id."


func _is_typed(choice: Dictionary) -> bool:
	if choice["store"] == "flags":
		return choice["id"] == field.text
	return TallyWorld.fold_id(choice["id"]) == TallyWorld.fold_id(field.text)
