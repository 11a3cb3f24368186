extends TestCase
## Two clients of the server in the other process.

const Patience := preload("patience.gd")
const Peer := preload("peer.gd")

var _transport: String
var _port: int
var _ann := Peer.new()
var _bob := Peer.new()


func _init(transport: String, port: int) -> void:
	_transport = transport
	_port = port
	add_child(_ann)
	add_child(_bob)


func play() -> void:
	await _join(_ann)
	check(_ann.world.sections.get_section("weather"), "rain")
	await _follow_changes()
	await _join(_bob)
	await _limit_a_view()
	await _forge_messages()
	await _disagree()
	await _mend_on_the_server()
	await _replace_the_nodes()
	await _reconnect()
	await _be_dropped()
	await _hand_over()
	await _ann.ask(&"finish")
	_bob.multiplayer.multiplayer_peer.close()
	await _see_bob_leave()
	_ann.multiplayer.multiplayer_peer.close()


func _follow_changes() -> void:
	var subscription := _ann.world.ledger.subscribe(_hear_change)
	get_tree().paused = true
	await _ann.ask(&"add", ["ann", "gold", 5])
	await _catch_up(_ann)
	get_tree().paused = false
	subscription.cancel()
	check(heard, [["ann", "gold", 10, 15, TallyWorld.CAUSE_REPLICATE]])
	check_refused(_ann.world.ledger.add.bind("ann", "gold", 1), "replica", 0)
	await _ann.ask(&"scramble")
	await _ann.ask(&"add", ["bob", "gold", 1])
	await _catch_up(_ann)


func _limit_a_view() -> void:
	var own := "player.%d" % _bob.multiplayer.get_unique_id()
	var is_limited := func() -> bool:
		return _bob.world.ledger.get_entities() == [StringName(own)] and _bob.world.flags.get_keys().is_empty()
	_bob.buy.rpc_id(1, &"karma")
	await _bob.ask(&"set_guests", [[_bob.multiplayer.get_unique_id()]])
	await Patience.until("the rest leaves Bob's view", is_limited)
	await _catch_up(_ann)
	_bob.replace_replicator()
	await _bob.replicator.synchronized
	check([is_limited.call(), _bob.world.ledger.get_touched(own)], [true, {"gold": 0, "karma": 1}])
	await _ann.ask(&"set_guests", [[]])
	await _catch_up(_bob)


## Ann plays the authority, to the server and to Bob. Godot logs an error in each.
func _forge_messages() -> void:
	var before: Array = await _ann.ask(&"describe")
	await _ann.ask(&"expect_errors", [true])
	_ann.expect_errors(true)
	_ann.replicator.rpc(&"_begin")
	_ann.replicator.rpc(&"_receive_part", world.create_feed().next(), true)
	await _ann.ask(&"expect_errors", [false])
	await _bob.ask(&"describe")
	_ann.expect_errors(false)
	_ann.replicator.rpc(&"_confirm_part", PackedByteArray([1, 2, 3]))
	_ann.replicator.rpc(&"_join")
	check([await _ann.ask(&"describe"), _bob.describe()], [before, [before[0], true]])


## Ann learns of the id in a packet, and Bob in a first message.
func _disagree() -> void:
	_ann.expect_errors(true)
	_ann.replicator.failed.connect(hear)
	heard.clear()
	await _ann.ask(&"add", ["ann", "ore", 3])
	_bob.replace_replicator()
	var message: String = await _bob.replicator.failed
	await Patience.until("Ann fails", func() -> bool: return not _ann.replicator.is_synchronized())
	_ann.expect_errors(false)
	check(["'ore'" in message, heard.size()], [true, 1])
	for peer: Peer in [_ann, _bob]:
		peer.world.ledger.define("ore")
		await _catch_up(peer)


## Each message that fails is in parts: Bob's is his first, and Ann's is long.
func _mend_on_the_server() -> void:
	_ann.expect_errors(true)
	await _ann.ask(&"set_dlc_visible", [false])
	await _ann.ask(&"add", ["ann", "dlc.ore", 3])
	await _ann.ask(&"set_dlc_visible", [true])
	_bob.replace_replicator()
	await _bob.replicator.failed
	await _until_synchronized(false)
	await _ann.ask(&"set_dlc_visible", [false])
	await _until_synchronized(true)
	for peer: Peer in [_ann, _bob]:
		peer.world.ledger.define("dlc.ore", {"max": 5})
	await _ann.ask(&"set_dlc_visible", [true])
	await _until_synchronized(false)
	await _ann.ask(&"define", ["dlc.ore", {"max": 5}])
	await _until_synchronized(true)
	_ann.expect_errors(false)
	for peer: Peer in [_ann, _bob]:
		check([peer.replicator.is_synchronized(), peer.world.ledger.get_value("ann", "dlc.ore")], [true, 3])


func _replace_the_nodes() -> void:
	await _ann.ask(&"replace_replicator")
	await _ann.ask(&"add", ["ann", "gold", 1])
	await _catch_up(_ann)
	await _catch_up(_bob)


func _reconnect() -> void:
	_bob.multiplayer.multiplayer_peer.close()
	_bob.replicator.update_connection()
	check(_bob.world.is_replica(), false)
	await _see_bob_leave()
	check(_bob.world.ledger.add("bob", "gold", 100), 111)
	heard.clear()
	_bob.world.ledger.subscribe(_hear_change)
	await _join(_bob)
	check(heard, [["bob", "gold", 111, 11, TallyWorld.CAUSE_REPLICATE]])


func _be_dropped() -> void:
	await _catch_up(_bob)
	_ann.ask(&"drop", [_bob.multiplayer.get_unique_id()])
	_ann.multiplayer.poll()
	# Bob is slow to answer, so the server lists him for some frames more.
	OS.delay_msec(200)
	await _bob.multiplayer.server_disconnected
	check(_bob.world.reset(), OK)
	await _see_bob_leave()
	await _join(_bob)


func _hand_over() -> void:
	var authority := _ann.multiplayer.get_unique_id()
	await _ann.ask(&"follow", [authority])
	_ann.follow(authority)
	_bob.follow(authority)
	await Patience.until("Ann's world is her own", func() -> bool: return not _ann.world.is_replica())
	_ann.world.flags.set_flag("host", "ann")
	await Patience.until("Bob follows Ann", _bob.world.flags.has_flag.bind("host"))
	while await _ann.ask(&"describe") != [_ann.world.get_state_hash(), true]:
		await get_tree().process_frame


func _hear_change(...change: Array) -> void:
	heard.append(change + [TallyWorld.get_change_cause()])


func _join(peer: Peer) -> void:
	peer.join(_transport, _port)
	await Patience.until("it has joined", peer.replicator.is_synchronized)
	check(peer.world.get_state_hash(), (await peer.ask(&"describe"))[0])


func _until_synchronized(expected: bool) -> void:
	var are_both := func() -> bool:
		return _ann.replicator.is_synchronized() == expected and _bob.replicator.is_synchronized() == expected
	await Patience.until("both are synchronized" if expected else "both have failed", are_both)


func _see_bob_leave() -> void:
	await Patience.until("Bob has left", func() -> bool: return _ann.multiplayer.get_peers().size() == 1)


func _catch_up(peer: Peer) -> void:
	var expected: int = (await peer.ask(&"describe"))[0]
	var has_caught_up := func() -> bool: return peer.replicator.is_synchronized() and peer.describe()[0] == expected
	await Patience.until("it has the server's state", has_caught_up)
