@tool
extends RefCounted
## Writing a file from the editor, in which Godot replaces it only once it is whole.


## Returns why it was not written, or an empty string.
static func write(path: String, bytes: PackedByteArray) -> String:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return "Cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())]
	file.store_buffer(bytes)
	file.close()
	# Godot reports no failure of the last step.
	return "" if FileAccess.get_file_as_bytes(path) == bytes else "Cannot write %s: is it open elsewhere?" % path
