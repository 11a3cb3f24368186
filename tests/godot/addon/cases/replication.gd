extends TestCase
## Feeds and replicas with no transport. tests/godot/network has the node that gives them one.

const Outbox := preload("res://addons/tally/replication/outbox.gd")

var _server := TallyWorld.new()
var _feed := _server.create_feed()
var _replica := world.create_replica()


func _ready() -> void:
	define_in(_server)


func test_a_replica_hears_ordinary_changes_with_their_own_cause() -> void:
	ledger.changed.connect(func(...change: Array) -> void: hear(change, TallyWorld.get_change_cause()))
	flags.observe("met", hear)
	_server.transaction().add("p", "gold", 5).set_flag("met", true).commit()
	_carry()
	check(heard, [[null], [["p", "gold", 10, 15], TallyWorld.CAUSE_REPLICATE], [true]])
	check([world.get_state_hash(), _feed.next()], [_server.get_state_hash(), []])


func test_a_replica_refuses_writes_until_it_is_closed_or_freed() -> void:
	check_refused(ledger.add.bind("p", "gold", 1), "replica", 0)
	check([TallyWorld.get_last_error(), world.is_replica()], [ERR_UNAUTHORIZED, true])
	_replica.close()
	check_refused(_replica.apply.bind(_feed.next()), "closed", [])
	check(ledger.add("p", "gold", 1), 11)
	_replica = world.create_replica()
	_replica = null
	check(world.is_replica(), false)


func test_a_clock_stands_still_on_a_replica() -> void:
	var clock := TallyClock.new()
	var before := world.get_state_hash()
	clock.consumption = consumption
	add_child(clock)
	await get_tree().physics_frame
	await get_tree().physics_frame
	check(world.get_state_hash(), before)


func test_a_view_is_limited_by_store_entity_and_prefix() -> void:
	_server.transaction().add("p", "gold", 1).add("p", "karma", 1).add("q", "gold", 1).set_flag("met", true).commit()
	_feed.set_store_visible("flags", false)
	_feed.set_all_entities_visible(false)
	_feed.set_entity_visible("p", true)
	_feed.set_prefix_visible("karma", false)
	_carry()
	check([ledger.get_entities(), ledger.get_touched("p"), flags.get_keys()], [["p"], {"gold": 11}, []])
	_feed.set_all_ids_visible(true)
	_feed.set_all_entities_visible(true)
	_feed.set_store_visible("", true)
	_carry()
	check(world.get_state_hash(), _server.get_state_hash())


func test_what_cannot_be_applied_is_refused() -> void:
	_server.ledger.define("ore")
	_server.ledger.add("p", "ore", 1)
	var message := _feed.next()
	check([_replica.try_apply(message.slice(0, -1)), TallyWorld.get_last_error()], [[], ERR_INVALID_DATA])
	check_refused(_replica.apply.bind(message), "'ore'", [])
	check([TallyWorld.get_last_error(), _feed.try_acknowledge([1, 2])], [ERR_INVALID_DECLARATION, ERR_INVALID_DATA])


func test_a_delivered_message_is_not_sent_again() -> void:
	_carry()
	_server.ledger.add("p", "gold", 1)
	check(_feed.next().is_empty(), false)
	_feed.mark_delivered()
	check(_feed.next(), [])


func test_a_handler_may_free_the_replica() -> void:
	flags.changed.connect(func(..._change: Array) -> void: _replica = null)
	_server.flags.set_flag("met", true)
	_carry()
	check([flags.get_flag("met"), world.is_replica()], [true, false])


func test_sending_to_a_stalled_peer_stops_until_it_answers() -> void:
	var outbox := Outbox.new(_feed, hear, hear)
	outbox.send_changes()
	outbox.acknowledge(_replica.apply(heard.pop_back()[0]))
	outbox.confirm_part()
	_server.ledger.add("p", "gold", 1)
	for _turn in 1000:
		outbox.send_changes()
	check(heard.size(), Outbox.MOST_UNANSWERED_PACKETS + 1)
	outbox.acknowledge(_replica.apply(heard.back()[0]))
	outbox.confirm_part()
	_server.ledger.add("p", "gold", 1)
	outbox.send_changes()
	_replica.apply(heard.back()[0])
	check(ledger.get_value("p", "gold"), 12)


func test_a_refused_message_is_followed_by_a_fresh_one_in_parts_after_a_pause() -> void:
	var outbox := Outbox.new(_feed, hear, hear)
	_server.ledger.define("dlc.ore")
	_server.transaction().add("p", "dlc.ore", 1).add("p", "gold", 1).commit()
	outbox.send_changes()
	check(_replica.try_apply(heard.pop_back()[0]), [])
	var refused_at := Time.get_ticks_msec()
	outbox.refuse_parts()
	_feed.set_prefix_visible("dlc", false)
	while heard.is_empty() and Time.get_ticks_msec() < refused_at + 60_000:
		await get_tree().process_frame
		outbox.send_changes()
	check([Time.get_ticks_msec() - refused_at >= Outbox.RETRY_MSEC, heard[0].slice(1)], [true, [true]])
	outbox.acknowledge(_replica.apply(heard.pop_back()[0]))
	outbox.confirm_part()
	_server.ledger.add("p", "gold", 1)
	outbox.send_changes()
	check([ledger.get_value("p", "gold"), heard[0].slice(1)], [11, []])


func test_a_cpp_server_feeds_a_replica_over_a_link_that_loses_messages() -> void:
	var arguments := OS.get_cmdline_user_args()
	var pipe: FileAccess = OS.execute_with_pipe(arguments[arguments.find("--cpp-server") + 1], [])["stdio"]
	var ask := func(command: String) -> String:
		pipe.store_line(command)
		return pipe.get_line()
	var client := TallyWorld.new()
	client.define_from_string(ask.call("definitions"))
	var replica := client.create_replica()
	for turn in 100:
		ask.call("play")
		var message := (ask.call("next") as String).hex_decode()
		if turn % 3 == 2 or message.is_empty():
			continue
		var answer := replica.apply(message)
		check(str(client.get_state_hash()), ask.call("hash"))
		if turn % 5 != 4:
			check(ask.call("ack=" + answer.hex_encode()), "ok")
	pipe.close()


func _carry() -> void:
	_feed.acknowledge(_replica.apply(_feed.next()))
