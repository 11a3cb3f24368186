@tool
extends EditorFileDialog
## Saves the running game's state to a file on the editor's machine, and loads one into it.

signal requested(message: String, data: Array)
signal finished(text: String, is_problem: bool)

const Files := preload("../editor/files.gd")
const Parcel := preload("parcel.gd")

## What has come so far of the game's save.
var parcel := Parcel.new()

var _path_to_save := ""


func _init() -> void:
	access = ACCESS_FILESYSTEM
	filters = ["*.json, *.tally ; Tally saves"]
	file_selected.connect(_on_file_selected)


func choose(for_saving: bool) -> void:
	file_mode = FILE_MODE_SAVE_FILE if for_saving else FILE_MODE_OPEN_FILE
	title = "Save the Game's State" if for_saving else "Load a Save into the Game"
	if current_file.is_empty():
		current_dir = OS.get_user_data_dir()
	popup_file_dialog()


## Only the file that was chosen here is written, whatever the game says.
func finish_saving(path: String) -> void:
	var bytes := parcel.take()
	if path == _path_to_save:
		var problem := Files.write(path, bytes)
		finished.emit(problem if problem else "Saved %s." % path.get_file(), not problem.is_empty())


func _on_file_selected(path: String) -> void:
	if file_mode == FILE_MODE_SAVE_FILE:
		_path_to_save = path
		requested.emit("tally:save", [path])
		return
	var bytes := FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() != OK:
		finished.emit("Cannot read %s: %s" % [path, error_string(FileAccess.get_open_error())], true)
		return
	Parcel.send(bytes, requested.emit)
	requested.emit("tally:load", [path.get_file()])
