@tool
extends EditorDebuggerPlugin
## Gives each debugging session a Tally tab, and carries messages between the tab and the game's agent.

const Tab := preload("tab.gd")

var _tabs := {}


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var tab := Tab.new()
	_tabs[session_id] = tab
	tab.requested.connect(session.send_message)
	session.stopped.connect(tab.stop)
	session.add_session_tab(tab)


func _has_capture(capture: String) -> bool:
	return capture == "tally"


func _capture(message: String, data: Array, session_id: int) -> bool:
	var tab: Tab = _tabs[session_id]
	match message:
		"tally:started":
			tab.start()
		"tally:stopped":
			tab.stop()
		"tally:view":
			tab.show_view(data[0], data[1])
		"tally:done":
			tab.show_outcome(data[0], data[1])
		"tally:part":
			tab.files.parcel.add(data[0])
		"tally:saved":
			tab.files.finish_saving(data[0])
		_:
			return false
	return true
