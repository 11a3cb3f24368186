class_name TallyEntities
extends RefCounted
## A world's entities as properties, each a [TallyEntityProperties]: [code]Tally.entity.player[/code].

var _world: TallyWorld


func _init(world: TallyWorld) -> void:
	_world = world


func _get(property: StringName) -> Variant:
	return null if property == &"script" else TallyEntityProperties.new(_world, property)
