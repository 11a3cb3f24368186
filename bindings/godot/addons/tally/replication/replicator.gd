class_name TallyReplicator
extends Node
## Keeps a world the same on every peer as on this node's multiplayer authority, which is the server unless you set
## another.
##
## Put one at the same path on every peer, as for any RPC. It follows the [MultiplayerAPI] by itself, through late
## joins, disconnections and reconnections, and goes on while the tree is paused.

## On the authority, before anything is sent to a peer and on [method update_views]. Limit here what the peer sees.
signal view_requested(peer: int, feed: TallyFeed)
## On another peer, once its world has the authority's state: after joining, and after each [signal failed].
signal synchronized
## On another peer, when a message cannot be applied, as when the definitions disagree. It is logged too. The world
## stays as it was, and goes on once the cause is gone, on either side.
signal failed(message: String)

const Outbox := preload("outbox.gd")
const _RETRY_MSEC := 1000

## How many times a second the authority sends what has changed.
@export_range(1.0, 120.0, 1.0, "suffix:/s") var send_rate := 20.0

## The world to send or to fill: the [code]Tally[/code] autoload's, unless it is set before the node enters the tree.
var world: TallyWorld

## The connection, this peer's id and the authority's. Empty while the authority is out of reach.
var _link := []
var _watched: MultiplayerAPI
var _next_send := 0.0
var _next_join := 0
## By peer.
var _outboxes := {}
## When each peer was last given a feed.
var _begun := {}
var _replica: TallyReplica
var _parts := PackedByteArray()
## Whether the replica has applied a message, and so refuses those of any other feed.
var _is_tied := false
var _is_synchronized := false
var _failure := ""


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _enter_tree() -> void:
	if not world:
		world = get_node(^"/root/Tally").get(&"world")
	# This comes before server_disconnected, whose handlers may then load or reset.
	_watched = multiplayer
	_watched.peer_disconnected.connect(update_connection.unbind(1))


func _exit_tree() -> void:
	_watched.peer_disconnected.disconnect(update_connection.unbind(1))
	_watched = null
	update_connection()
	for peer: int in _outboxes:
		_end.rpc_id(peer)
	if _is_following():
		_leave.rpc_id(get_multiplayer_authority())
	_reset()


func _process(_delta: float) -> void:
	update_connection()
	var now := Time.get_ticks_msec()
	if _outboxes and now >= _next_send:
		_next_send = maxf(_next_send + 1000.0 / send_rate, now)
		for peer: int in _outboxes.keys():
			if _outboxes.has(peer) and not _is_being_dropped(peer):
				(_outboxes[peer] as Outbox).send_changes()
	elif _is_following() and not _replica and now >= _next_join:
		_next_join = now + _RETRY_MSEC
		_join.rpc_id(get_multiplayer_authority())


## Emits [signal view_requested] for every peer. Call it when what they may see has changed.
func update_views() -> void:
	for peer: int in _outboxes.keys():
		if _outboxes.has(peer):
			view_requested.emit(peer, (_outboxes[peer] as Outbox).feed)


## Whether this peer's world is following the authority's, and has its state.
func is_synchronized() -> bool:
	update_connection()
	return _is_synchronized


## Notices now, and not in the next frame, that you have closed or replaced the multiplayer peer, or set another
## authority. Godot has no signal for those. Call it before you load or reset a world that was following.
func update_connection() -> void:
	var link := []
	var connection := multiplayer.multiplayer_peer if is_inside_tree() else null
	if connection and connection.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED:
		if is_multiplayer_authority() or get_multiplayer_authority() in multiplayer.get_peers():
			link = [connection.get_instance_id(), multiplayer.get_unique_id(), get_multiplayer_authority()]
	if link != _link:
		_reset()
		_link = link
	var peers := multiplayer.get_peers() if _begun else PackedInt32Array()
	for peer: int in _begun.keys():
		if peer not in peers:
			_begun.erase(peer)
			_outboxes.erase(peer)


func _is_following() -> bool:
	return not _link.is_empty() and _link[1] != _link[2]


## Godot lists a peer that the server has disconnected until it answers, and logs an error for all that is sent to it.
func _is_being_dropped(peer: int) -> bool:
	if not multiplayer.is_server():
		return false
	var connection := multiplayer.multiplayer_peer
	if connection is ENetMultiplayerPeer:
		var enet := (connection as ENetMultiplayerPeer).get_peer(peer)
		return not enet or enet.get_state() != ENetPacketPeer.STATE_CONNECTED
	if connection is WebSocketMultiplayerPeer:
		var socket := (connection as WebSocketMultiplayerPeer).get_peer(peer)
		return not socket or socket.get_ready_state() != WebSocketPeer.STATE_OPEN
	return false


func _reset() -> void:
	_link = []
	_outboxes.clear()
	_begun.clear()
	_next_join = 0
	_close_replica()


func _close_replica() -> void:
	if _replica:
		_replica.close()
	_replica = null
	_parts = PackedByteArray()
	_is_tied = false
	_is_synchronized = false
	_failure = ""


## A first message costs the whole view, so a peer gets no more than two a second.
@rpc("any_peer", "reliable")
func _join() -> void:
	update_connection()
	var peer := multiplayer.get_remote_sender_id()
	var now := Time.get_ticks_msec()
	if _link.is_empty() or _is_following() or _outboxes.has(peer) or now < _begun.get(peer, -INF) + _RETRY_MSEC / 2.0:
		return
	# This asks the sections' owners, so that the first message holds what they have now.
	world.snapshot()
	var feed := world.create_feed()
	if not feed:
		return
	_begun[peer] = now
	_outboxes[peer] = Outbox.new(feed, _send_packet.bind(peer), _send_part.bind(peer))
	_begin.rpc_id(peer)
	view_requested.emit(peer, feed)


@rpc("any_peer", "reliable")
func _leave() -> void:
	_outboxes.erase(multiplayer.get_remote_sender_id())


@rpc("any_peer", "unreliable")
func _acknowledge(answer: PackedByteArray) -> void:
	var outbox: Outbox = _outboxes.get(multiplayer.get_remote_sender_id())
	if outbox:
		outbox.acknowledge(answer)


## Only a message's last part has an answer.
@rpc("any_peer", "reliable")
func _confirm_part(answer := PackedByteArray()) -> void:
	var outbox: Outbox = _outboxes.get(multiplayer.get_remote_sender_id())
	if outbox:
		if answer:
			outbox.acknowledge(answer)
		outbox.confirm_part()


@rpc("any_peer", "reliable")
func _refuse_parts() -> void:
	var outbox: Outbox = _outboxes.get(multiplayer.get_remote_sender_id())
	if outbox:
		outbox.refuse_parts()


func _send_packet(message: PackedByteArray, peer: int) -> void:
	_receive_packet.rpc_id(peer, message)


func _send_part(part: PackedByteArray, is_last: bool, peer: int) -> void:
	_receive_part.rpc_id(peer, part, is_last)


@rpc("authority", "reliable")
func _begin() -> void:
	update_connection()
	_close_replica()
	_replica = world.create_replica()


@rpc("authority", "reliable")
func _end() -> void:
	_close_replica()


## A packet of an earlier feed may still be on its way. So packets wait for the first message, which comes in parts and
## ties the replica to its feed.
@rpc("authority", "unreliable")
func _receive_packet(message: PackedByteArray) -> void:
	if _is_tied:
		var answer := _apply(message, true)
		if answer:
			_acknowledge.rpc_id(get_multiplayer_authority(), answer)


@rpc("authority", "reliable")
func _receive_part(part: PackedByteArray, is_last: bool) -> void:
	if not _replica:
		return
	# A message that is too long is refused whatever the rest of it holds.
	if _parts.size() <= TallyReplica.MAX_MESSAGE_BYTES:
		_parts.append_array(part)
	if is_last:
		_apply_parts()
	else:
		_confirm_part.rpc_id(get_multiplayer_authority())


func _apply_parts() -> void:
	var replica := _replica
	var message := _parts
	_parts = PackedByteArray()
	var answer := _apply(message, false)
	if answer:
		_confirm_part.rpc_id(get_multiplayer_authority(), answer)
	elif replica == _replica:
		_refuse_parts.rpc_id(get_multiplayer_authority())


## Gives no answer if the message failed, or if one of the game's handlers ended the connection.
func _apply(message: PackedByteArray, may_be_stray: bool) -> PackedByteArray:
	var replica := _replica
	var answer := replica.try_apply(message)
	if answer and replica == _replica and not _is_synchronized:
		_failure = ""
		_is_tied = true
		_is_synchronized = true
		synchronized.emit()
	elif not answer and not (may_be_stray and TallyWorld.get_last_error() == ERR_INVALID_DATA):
		_fail(TallyWorld.get_last_error_message())
	update_connection()
	return answer if replica == _replica else PackedByteArray()


func _fail(message: String) -> void:
	_is_synchronized = false
	if message != _failure:
		_failure = message
		push_error("TallyReplicator: " + message)
		failed.emit(message)
