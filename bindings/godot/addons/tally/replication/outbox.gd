extends RefCounted
## What the authority has for one peer: its feed, and the rest of a message that is going in parts.

## A longer message would be split by the network, and lost whenever one piece is.
const PACKET_BYTES := 1200
const PART_BYTES := 15000
## Together they fit the 64 kB that a WebSocket buffers by default, which is also as much as ENet has under way.
const MOST_UNCONFIRMED_PARTS := 4
## After this many packets with no answer the next message goes in parts, and so waits for a peer that has stalled.
const MOST_UNANSWERED_PACKETS := 40

var feed: TallyFeed

var _send_packet: Callable
var _send_part: Callable
var _unsent := PackedByteArray()
var _offset := 0
var _unconfirmed := 0
var _unanswered := 0
var _is_first := true


## [param send_packet] takes a message, and may lose it. [param send_part] takes bytes and whether they are a message's
## last, and must deliver them in order.
func _init(own_feed: TallyFeed, send_packet: Callable, send_part: Callable) -> void:
	feed = own_feed
	_send_packet = send_packet
	_send_part = send_part


## Nothing follows a message in parts until the peer has applied it, so a slow peer piles nothing up.
func send_changes() -> void:
	if _unconfirmed > 0:
		return
	var message := feed.next()
	if message.size() > PACKET_BYTES or _is_first or _unanswered >= MOST_UNANSWERED_PACKETS:
		_is_first = false
		_unsent = message
		_offset = 0
		_send_parts()
	elif message:
		_unanswered += 1
		_send_packet.call(message)


## A damaged answer, or one for an earlier feed, changes nothing.
func acknowledge(answer: PackedByteArray) -> void:
	if feed.try_acknowledge(answer) == OK:
		_unanswered = 0


func confirm_part() -> void:
	_unconfirmed = maxi(_unconfirmed - 1, 0)
	_send_parts()


func _send_parts() -> void:
	while _unsent and _unconfirmed < MOST_UNCONFIRMED_PARTS:
		var part := _unsent.slice(_offset, _offset + PART_BYTES)
		_offset += part.size()
		_unconfirmed += 1
		if _offset == _unsent.size():
			_unsent = PackedByteArray()
		_send_part.call(part, _unsent.is_empty())
