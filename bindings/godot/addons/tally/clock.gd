class_name TallyClock
extends Node
## Advances a world's effects, in seconds, and its consumption with each physics frame. It stops while the tree is
## paused, and on a replica, whose time is the server's.
##
## One clock at a time advances a world. A second one warns, and takes over when the first stops. A clock with no
## day length gives way to one that has one.

## Emitted after a frame in which the rates were updated, by this clock or by the one that it waits for.
signal updated

## The store's metadata that holds the instance id of the clock that advances it.
const _LEADER := &"_tally_clock"

## How long a game day lasts, for consumption. At 0 consumption stays where it is, and effects still move.
@export_range(0.0, 3600.0, 0.1, "or_greater", "suffix:s") var seconds_per_day := 60.0

## The consumption of the world to advance: the [code]Tally[/code] autoload's, unless it is set before the node is
## ready.
var consumption: TallyConsumption

var _awaited: TallyClock
## Why the last advance failed, so that it is not logged again in each frame.
var _failure := ""


func _ready() -> void:
	if not consumption:
		consumption = get_node(^"/root/Tally").get(&"consumption")


func _physics_process(delta: float) -> void:
	var has_days := seconds_per_day > 0.0
	var leader := instance_from_id(consumption.get_meta(_LEADER, 0)) as TallyClock
	if leader and leader != self and leader._is_advancing(consumption):
		if leader.seconds_per_day > 0.0 or not has_days:
			_wait_for(leader if has_days else null)
			return
	_wait_for(null)
	consumption.set_meta(_LEADER, get_instance_id())
	var updates: Variant = consumption.try_advance_world(delta, seconds_per_day if has_days else 0.0)
	var failure := TallyWorld.get_last_error_message() if updates == null else ""
	if failure and failure != _failure:
		push_error("TallyClock: time stands still: " + failure)
	_failure = failure
	if updates:
		updated.emit()


func _is_advancing(store: TallyConsumption) -> bool:
	return store == consumption and is_inside_tree() and can_process() and is_physics_processing()


func _wait_for(leader: TallyClock) -> void:
	if is_instance_valid(_awaited):
		if _awaited == leader:
			return
		_awaited.updated.disconnect(_pass_on)
	_awaited = leader
	if leader:
		leader.updated.connect(_pass_on)
		push_warning("TallyClock: %s waits, because %s already advances its world" % [get_path(), leader.get_path()])


func _pass_on() -> void:
	if _is_advancing(_awaited.consumption):
		updated.emit()
