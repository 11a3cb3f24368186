@tool
extends RefCounted
## Controls in the editor's own style.


static func icon(icon_name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, &"EditorIcons")


static func color(color_name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, &"Editor")


static func scaled(pixels: int) -> int:
	return roundi(pixels * EditorInterface.get_editor_scale())


static func button(icon_name: StringName, tooltip: String, action: Callable, text := "") -> Button:
	var made := Button.new()
	made.theme_type_variation = &"FlatButton"
	made.text = text
	made.tooltip_text = tooltip
	made.icon = icon(icon_name)
	made.pressed.connect(action)
	return made


static func search_field(placeholder: String) -> LineEdit:
	var field := LineEdit.new()
	field.placeholder_text = placeholder
	field.clear_button_enabled = true
	field.right_icon = icon(&"Search")
	field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return field


static func row(controls: Array[Control]) -> HBoxContainer:
	var box := HBoxContainer.new()
	for control in controls:
		box.add_child(control)
	return box


## A dialog with a labelled field for each of [param fields], by label. Enter in any of them confirms it.
static func form(title: String, fields: Dictionary, action: Callable) -> ConfirmationDialog:
	var dialog := ConfirmationDialog.new()
	var grid := GridContainer.new()
	dialog.title = title
	dialog.ok_button_text = "Add"
	dialog.confirmed.connect(action)
	dialog.add_child(grid)
	grid.columns = 2
	for text: String in fields:
		var label := Label.new()
		var field: LineEdit = fields[text]
		label.text = text
		field.custom_minimum_size.x = scaled(300)
		field.select_all_on_focus = true
		grid.add_child(label)
		grid.add_child(field)
		dialog.register_text_enter(field)
	dialog.about_to_popup.connect((fields.values()[0] as LineEdit).grab_focus, CONNECT_DEFERRED)
	return dialog
