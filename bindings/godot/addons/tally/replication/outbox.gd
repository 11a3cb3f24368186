extends RefCounted
## What the authority has for one peer: its feed, and the rest of a message that is going in parts.

## A longer message would be split by the network, and lost whenever one piece is.
const PACKET_BYTES := 1200
const PART_BYTES := 15000
## Together they fit the 64 kB that a WebSocket buffers by default, which is also as much as ENet has under way.
const MOST_UNCONFIRMED_PARTS := 4
## After this many packets with no answer the next message goes in parts, and so waits for a peer that has stalled.
const MOST_UNANSWERED_PACKETS := 40
## The message that follows a refused one may hold the whole view, and fail again.
const RETRY_MSEC := 1000

var feed: TallyFeed

var _send_packet: Callable
var _send_part: Callable
var _unsent := PackedByteArray()
var _offset := 0
var _unconfirmed := 0
var _unanswered := 0
## For the first message, and for the one after a refusal.
var _needs_parts := true
var _next_retry := 0


## [param send_packet] takes a message, and may lose it. [param send_part] takes bytes and whether they are a message's
## last, and must deliver them in order.
func _init(own_feed: TallyFeed, send_packet: Callable, send_part: Callable) -> void:
	feed = own_feed
	_send_packet = send_packet
	_send_part = send_part


## Nothing follows a message in parts until the peer has applied or refused it, so a slow peer piles nothing up.
func send_changes() -> void:
	if _unconfirmed > 0 or Time.get_ticks_msec() < _next_retry:
		return
	var message := feed.next()
	if message.is_empty():
		return
	if message.size() > PACKET_BYTES or _needs_parts or _unanswered >= MOST_UNANSWERED_PACKETS:
		_needs_parts = false
		_unsent = message
		_offset = 0
		_send_parts()
	else:
		_unanswered += 1
		_send_packet.call(message)


## A damaged answer, or one for an earlier feed, changes nothing.
func acknowledge(answer: PackedByteArray) -> void:
	if feed.try_acknowledge(answer) == OK:
		_unanswered = 0


func confirm_part() -> void:
	_unconfirmed = maxi(_unconfirmed - 1, 0)
	_send_parts()


## The peer has all the parts, but could not apply them. The next message is made afresh, since the cause may be mended
## on this side.
func refuse_parts() -> void:
	_needs_parts = true
	_next_retry = Time.get_ticks_msec() + RETRY_MSEC
	confirm_part()


func _send_parts() -> void:
	while _unsent and _unconfirmed < MOST_UNCONFIRMED_PARTS:
		var part := _unsent.slice(_offset, _offset + PART_BYTES)
		_offset += part.size()
		_unconfirmed += 1
		if _offset == _unsent.size():
			_unsent = PackedByteArray()
		_send_part.call(part, _unsent.is_empty())
