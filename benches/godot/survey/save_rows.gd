class_name SaveRows
extends SurveyGame
## Sections, snapshots, saves, slots, definitions, replication and inspection.

## The world's state as a game would keep it.
var _state := {}
## A section with an item for each entity, and a spreadsheet with a row for each tenth.
var _bag := []
var _table := "id,min,max,displayName,price\n"
var _bag_world := TallyWorld.new()
var _loaded := define_in(TallyWorld.new())
var _client := define_in(TallyWorld.new()).create_replica()
var _feed := world.create_feed()


func rows() -> Array:
	_state = {"flags": plain.flags, "bases": plain.bases, "ledger": ledger.get_all_touched()}
	for number in size:
		_bag.append({"item": String(names[number]), "count": number})
		if number % 10 == 0:
			_table += "%s,0,99,Item %d,%d\n" % [names[number], number, number]
	_bag_world.sections.set_section(&"bag", _bag)
	_send(0)
	return _memory_rows() + _save_rows() + _tool_rows()


func _memory_rows() -> Array:
	var sections := _bag_world.sections
	var encoded := var_to_bytes(_bag)
	var set_bag := func(_t: int) -> bool: return sections.set_section(&"bag", _bag) == OK
	var get_bag := func(_t: int) -> int: return sections.get_section(&"bag").size()
	var write_and_snapshot := func(t: int) -> bool: return _write(t) and world.snapshot() != null
	var start := world.snapshot()
	return [
		["section set", set_bag, func(_t: int) -> bool: return var_to_bytes(_bag).size() > 0],
		["section get", get_bag, func(_t: int) -> int: return bytes_to_var(encoded).size()],
		["write and snapshot", write_and_snapshot, func(_t: int) -> bool: return _state.duplicate(true).size() > 0],
		["write and roll back", func(t: int) -> bool: return _write(t) and world.rollback(start) == OK],
		["write and hash", func(t: int) -> bool: return _write(t) and world.get_state_hash() >= 0],
		["write and replicate", _send],
		["a new client's first message", func(_t: int) -> int: return world.create_feed().next().size()],
	]


func _save_rows() -> Array:
	var text := world.save_to_string()
	var plain_text := JSON.stringify(_state)
	var slots := world.open_slots("user://survey-%d" % size)
	slots.save("first")
	var save := func(_t: int) -> bool: return world.save_to_string().length() > 0
	var load_text := func(_t: int) -> bool: return _loaded.load_from_string(text) == OK
	return [
		["JSON save", save, func(_t: int) -> bool: return JSON.stringify(_state).length() > 0],
		["JSON load", load_text, func(_t: int) -> bool: return JSON.parse_string(plain_text) != null],
		["slot save, synced to disk", func(_t: int) -> int: return slots.save("first", {"title": "Mill"})],
		["slot load", func(_t: int) -> int: return slots.load("first")],
		["slot list", func(_t: int) -> int: return slots.list().size()],
	]


func _tool_rows() -> Array:
	var grid := TallyGrid.read("quantities.csv", _table.to_utf8_buffer())
	var inspector := world.open_inspector()
	var look := func(t: int) -> int: return inspector.look({"search": picks[t], "effective": true})["total"]
	return [
		[
			"define from a spreadsheet",
			func(_t: int) -> int: return TallyWorld.new().define_from_string(_table, "quantities.csv")
		],
		["define in code, as many", _define_in_code],
		[
			"edit and check a table's cell",
			func(t: int) -> int: return grid.with_cell(0, 0, 4, str(t)).find_mistakes().size()
		],
		["inspector, every store", func(_t: int) -> int: return inspector.look()["total"]],
		["inspector, searching", look],
		["diff of snapshots after a write", _write_and_diff],
	]


func _write(turn: int) -> bool:
	return ledger.add(picks[turn], &"gold", 1) > 0


func _send(turn: int) -> Error:
	_write(turn)
	return _feed.acknowledge(_client.apply(_feed.next()))


func _write_and_diff(turn: int) -> int:
	var before := world.snapshot()
	_write(turn)
	return before.diff(world.snapshot()).size()


func _define_in_code(_turn: int) -> int:
	var fresh := TallyWorld.new().ledger
	for number in range(0, size, 10):
		fresh.define(names[number], {"min": 0, "max": 99, "display_name": "Item", "fields": {"price": number}})
	return fresh.get_ids().size()
