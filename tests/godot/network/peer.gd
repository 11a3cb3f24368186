extends Node
## A world and its replicator, on a connection of their own. A client has the server act through [method ask].

signal answered(result: Variant)

const LOOPBACK := "127.0.0.1"

var world := TallyWorld.new()
var replicator: TallyReplicator
var is_done := false

## The peers that see only their own entity, and no secrets.
var _guests: Array[int] = []
var _is_dlc_visible := true


func _enter_tree() -> void:
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())


func _ready() -> void:
	TestCase.define_in(world)
	replace_replicator()


## On a port that the system picks.
func listen(transport: String) -> int:
	if transport == "enet":
		var enet := ENetMultiplayerPeer.new()
		enet.set_bind_ip(LOOPBACK)
		enet.create_server(0)
		multiplayer.multiplayer_peer = enet
		return enet.host.get_local_port()
	var probe := TCPServer.new()
	probe.listen(0, LOOPBACK)
	var port := probe.get_local_port()
	probe.stop()
	var socket := WebSocketMultiplayerPeer.new()
	socket.create_server(port, LOOPBACK)
	multiplayer.multiplayer_peer = socket
	return port


func join(transport: String, port: int) -> void:
	if transport == "enet":
		var enet := ENetMultiplayerPeer.new()
		enet.create_client(LOOPBACK, port)
		multiplayer.multiplayer_peer = enet
	else:
		var socket := WebSocketMultiplayerPeer.new()
		socket.create_client("ws://%s:%d" % [LOOPBACK, port])
		multiplayer.multiplayer_peer = socket


func ask(method: StringName, arguments := []) -> Variant:
	_act.rpc_id(1, method, arguments)
	return await answered


@rpc("any_peer", "call_local", "reliable")
func buy(item: StringName) -> void:
	var buyer := "player.%d" % multiplayer.get_remote_sender_id()
	world.transaction().spend(buyer, "gold", 10).grant(buyer, item, 1).commit()


func replace_replicator() -> void:
	if replicator:
		replicator.free()
	replicator = TallyReplicator.new()
	replicator.name = "Replicator"
	replicator.world = world
	replicator.view_requested.connect(_on_view_requested)
	add_child(replicator)


func scramble() -> void:
	world.sections.set_section("map", Crypto.new().generate_random_bytes(300_000))


## Nothing saves this world, so only a peer's joining asks the owner.
func own_weather() -> void:
	world.sections.own("weather", func() -> String: return "rain", func(_saved: String) -> bool: return true, "")


func add(entity: String, id: String, amount: int) -> void:
	if not world.ledger.is_defined(id):
		world.ledger.define(id)
	world.ledger.add(entity, id, amount)


func define(id: String, options: Dictionary) -> void:
	world.ledger.define(id, options)


func set_dlc_visible(is_visible: bool) -> void:
	_is_dlc_visible = is_visible
	replicator.update_views()


func set_guests(peers: Array) -> void:
	_guests.assign(peers)
	replicator.update_views()


## With a change that is not sent yet.
func drop(peer: int) -> void:
	add("ann", "gold", 1)
	multiplayer.multiplayer_peer.disconnect_peer(peer)


func follow(authority: int) -> void:
	replicator.set_multiplayer_authority(authority)


func describe() -> Array:
	return [world.get_state_hash(), world.is_replica()]


func expect_errors(is_start: bool) -> void:
	printerr(ErrorLog.EXPECTED_FROM if is_start else ErrorLog.EXPECTED_TO)


func finish() -> void:
	multiplayer.peer_disconnected.connect(func(_peer: int) -> void: is_done = multiplayer.get_peers().is_empty())


func _on_view_requested(peer: int, feed: TallyFeed) -> void:
	feed.set_prefix_visible("secret", peer not in _guests)
	feed.set_all_entities_visible(peer not in _guests)
	feed.set_entity_visible("player.%d" % peer, true)
	feed.set_prefix_visible("dlc", _is_dlc_visible)


@rpc("any_peer", "reliable")
func _act(method: StringName, arguments: Array) -> void:
	var result: Variant = callv(method, arguments)
	_answer.rpc_id(multiplayer.get_remote_sender_id(), result)


@rpc("authority", "reliable")
func _answer(result: Variant) -> void:
	answered.emit.call_deferred(result)
