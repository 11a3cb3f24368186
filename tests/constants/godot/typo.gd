extends RefCounted
## Must not compile.


func id() -> StringName:
	return GameIds.QUANTITY_GLOD
