@tool
extends RefCounted
## A save that crosses the debugger's connection in parts, since Godot drops a message of over 8 MB.

const PART_BYTES := 1 << 20

var _bytes := PackedByteArray()


static func send(bytes: PackedByteArray, send_message: Callable) -> void:
	for start in range(0, bytes.size(), PART_BYTES):
		send_message.call("tally:part", [bytes.slice(start, start + PART_BYTES)])


func add(part: PackedByteArray) -> void:
	_bytes.append_array(part)


func take() -> PackedByteArray:
	var whole := _bytes
	_bytes = PackedByteArray()
	return whole
