@tool
extends RefCounted
## One list of a definitions resource, by the rows that the table shows.
##
## The inspector edits its entries, so adding and removing one goes into the same history, which is the editor's.

var _history: EditorUndoRedoManager
var _resource: TallyDefinitions
var _list: StringName
## A typed copy, with the empty slots that have no row.
var _slots: Array


func _init(history: EditorUndoRedoManager, resource: TallyDefinitions, list: StringName) -> void:
	_history = history
	_resource = resource
	_list = list
	_slots = (resource.get(list) as Array).duplicate()


func inspect(row: int) -> void:
	if row < _find_filled().size():
		EditorInterface.edit_resource(_slots[_find_filled()[row]])


func add(id: String) -> void:
	var entry: Resource = (_slots.get_typed_script() as GDScript).new()
	entry.set(&"key" if entry is TallyFlagDefinition else &"id", id)
	_slots.append(entry)
	_commit("Add a Tally Definition")


func remove(row: int) -> void:
	if row < _find_filled().size():
		_slots.remove_at(_find_filled()[row])
		_commit("Remove a Tally Definition")


func _find_filled() -> Array:
	return range(_slots.size()).filter(func(slot: int) -> bool: return _slots[slot] != null)


func _commit(action: String) -> void:
	_history.create_action(action, UndoRedo.MERGE_DISABLE, _resource)
	_history.add_do_property(_resource, _list, _slots)
	_history.add_undo_property(_resource, _list, _resource.get(_list))
	_history.commit_action()
