extends SceneTree
## Prints each constant's UTF-8 in hexadecimal.


func _init() -> void:
	assert(GameIds.QUANTITY_GOLD == &"gold" and GameIds.ATTRIBUTE_MAX_HEALTH == &"max health")
	var ids: Script = GameIds
	for id: String in ids.get_script_constant_map().values():
		print(id.to_utf8_buffer().hex_encode())
	quit()
