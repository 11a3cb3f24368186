@tool
extends RefCounted
## A definitions file that is open in the table, with its unsaved edits and their history.

signal changed

const Files := preload("../editor/files.gd")
const Setting := preload("../definitions/setting.gd")

var path: String
## Null while the file cannot be shown, and [member problem] says why.
var grid: TallyGrid
var problem := ""
## Set if the file is a resource. The editor keeps the history of that and saves it.
var resource: TallyDefinitions

## The file as it was last read or written.
var _saved := PackedByteArray()
var _earlier: Array[TallyGrid] = []
var _later: Array[TallyGrid] = []


func _init(file: String) -> void:
	path = file
	if Setting.is_resource(path) and ResourceLoader.exists(path):
		resource = load(path) as TallyDefinitions
	_reload()


func is_editable() -> bool:
	return grid and not resource


func is_unsaved() -> bool:
	return is_editable() and grid.get_bytes() != _saved


func can_undo() -> bool:
	return not _earlier.is_empty()


func can_redo() -> bool:
	return not _later.is_empty()


## Makes an edit that can be undone.
func apply(edited: TallyGrid) -> void:
	var before := grid
	grid = edited
	end_step(before)


## Makes one step to undo of all that has happened to [member grid] since it was [param before].
func end_step(before: TallyGrid) -> void:
	if before.get_bytes() != grid.get_bytes():
		_earlier.append(before)
		_later.clear()
	changed.emit()


func undo() -> void:
	_step(_earlier, _later)


func redo() -> void:
	_step(_later, _earlier)


## Follows what another program has written, unless that would drop edits.
func refresh() -> void:
	if not is_unsaved() and _read() != _saved:
		_reload()


## Returns what the user must be told, or an empty string. Another program's version is kept beside the file.
func save() -> String:
	if not is_unsaved():
		return ""
	var theirs := _read()
	var backup := _unused_backup() if theirs and theirs != _saved else ""
	var failure := Files.write(backup, theirs) if backup else ""
	if failure.is_empty():
		failure = Files.write(path, grid.get_bytes())
	if failure:
		return failure
	_saved = grid.get_bytes()
	changed.emit()
	return "Another program had changed %s. Its version is now %s." % [path, backup] if backup else ""


func _step(from: Array[TallyGrid], to: Array[TallyGrid]) -> void:
	if from:
		to.append(grid)
		grid = from.pop_back()
		changed.emit()


func _read() -> PackedByteArray:
	if resource:
		return resource.to_json().to_utf8_buffer()
	return FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else PackedByteArray()


func _reload() -> void:
	_saved = _read()
	_earlier.clear()
	_later.clear()
	grid = null
	if path.is_empty():
		problem = "The project has no definitions yet. Open a file, or make a new one."
	elif not FileAccess.file_exists(path):
		problem = "%s does not exist." % path
	elif Setting.is_resource(path) and not resource:
		problem = "%s is not a TallyDefinitions resource." % path
	else:
		grid = TallyGrid.read(path, _saved)
		problem = "" if grid else "%s: %s" % [path, TallyWorld.get_last_error_message()]
	changed.emit()


func _unused_backup() -> String:
	var number := 1
	while FileAccess.file_exists("%s.%d.bak" % [path, number]):
		number += 1
	return "%s.%d.bak" % [path, number]
