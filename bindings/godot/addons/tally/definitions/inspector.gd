@tool
extends EditorInspectorPlugin
## Shows, above a definitions resource or one of its entries, why it cannot be registered.

const MistakeLabel := preload("mistake_label.gd")


func _can_handle(object: Object) -> bool:
	return (
		object is TallyDefinitions
		or object is TallyQuantityDefinition
		or object is TallyAttributeDefinition
		or object is TallyResourceDefinition
		or object is TallyEffectDefinition
	)


func _parse_begin(object: Object) -> void:
	add_custom_control(MistakeLabel.new(object as Resource))
