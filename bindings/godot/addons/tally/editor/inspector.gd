@tool
extends EditorInspectorPlugin
## Gives id fields their picker, and shows above a definitions resource or an entry why it cannot be registered.

const IdPicker := preload("id_picker.gd")
const MistakeLabel := preload("mistake_label.gd")


func _can_handle(_object: Object) -> bool:
	return true


func _parse_begin(object: Object) -> void:
	if object is TallyDefinitions or MistakeLabel.list_of(object):
		add_custom_control(MistakeLabel.new(object as Resource))


func _parse_property(
	_object: Object, type: Variant.Type, name: String, _hint: PropertyHint, hint: String, _usage: int, _wide: bool
) -> bool:
	if type not in [TYPE_STRING, TYPE_STRING_NAME] or not hint.begins_with(IdPicker.HINT_PREFIX):
		return false
	add_property_editor(name, IdPicker.new(hint.trim_prefix(IdPicker.HINT_PREFIX), type))
	return true
