extends TestCase


func test_a_clock_carries_parts_of_ticks_between_frames() -> void:
	consumption.configure({"updates_per_day": 2, "ticks_per_day": 4})
	var clock := TallyClock.new()
	clock.consumption = consumption
	clock.seconds_per_day = 8.0
	clock.updated.connect(hear)
	consumption.add("grain", 5)
	for frame in 3:
		clock._physics_process(1.0)
	check(heard, [])
	clock._physics_process(1.0)
	check([heard, consumption.get_rate("grain")], [[[]], 10])
	clock.free()


func test_a_clock_logs_a_lasting_failure_once() -> void:
	effects.define("mail", {"modifiers": [{"attribute": "max_health", "value": 1}]})
	effects.define("poison", {"every": 1, "add": [{"attribute": "health", "amount": -1}]})
	effects.apply("p", "poison")
	effects.apply("p", "mail")
	check_refused(_step.bind([_add_clock(8.0)], 3), "TallyClock: time stands still", null)


func test_a_clock_runs_effects_and_keeps_no_state_of_its_own() -> void:
	consumption.configure({"updates_per_day": 1, "ticks_per_day": 4})
	effects.define("haste", {"duration": 3})
	effects.apply("p", "haste")
	var clock := _add_clock(8.0)
	_step([clock], 1)
	var save := world.save_compact()
	for attempt in 2:
		_step([clock], 1)
		check([effects.get_remaining("p", "haste"), consumption.get_ticks_until_update()], [1.0, 3])
		world.load_from_bytes(save)


func test_consumption_stands_still_at_zero_and_then_goes_on() -> void:
	consumption.configure({"updates_per_day": 1, "ticks_per_day": 10})
	var clock := TallyClock.new()
	clock.consumption = consumption
	for step: Array in [[0.0, 10], [5.0, 8]]:
		clock.seconds_per_day = step[0]
		clock._physics_process(1.0)
		check(consumption.get_ticks_until_update(), step[1])
	clock.free()


func test_effects_move_once_under_clocks_with_no_day_length() -> void:
	effects.define("haste", {"duration": 10})
	effects.apply("p", "haste")
	var before := consumption.get_ticks_until_update()
	_step([_add_clock(0.0), _add_clock(0.0)], 2)
	check([effects.get_remaining("p", "haste"), consumption.get_ticks_until_update()], [8.0, before])


func test_a_clock_with_no_day_length_gives_way_in_silence() -> void:
	consumption.configure({"updates_per_day": 1, "ticks_per_day": 100})
	effects.define("haste", {"duration": 10})
	var clocks := [_add_clock(0.0), _add_clock(100.0)]
	_step(clocks, 1)
	effects.apply("p", "haste")
	_step(clocks, 2)
	check([effects.get_remaining("p", "haste"), consumption.get_ticks_until_update()], [8.0, 97])


func test_steady_use_reads_its_rate_however_long_the_clock_s_steps() -> void:
	var clock := _add_clock(1.0)
	for ticks: int in [1024, 16_384, 32_768, 262_144, 3 * 262_144]:
		consumption.clear()
		for frame in maxi(8, int(4 * 262_144.0 / ticks)):
			consumption.add("wood", ticks)
			clock._physics_process(ticks / 262_144.0)
		check([ticks, absi(consumption.get_rate("wood") - 262_144) <= 0.02 * 262_144], [ticks, true])


func test_a_clock_takes_a_step_of_any_length() -> void:
	consumption.add("wood", 100)
	consumption.update()
	var clock := _add_clock(1e-6)
	clock.updated.connect(hear)
	clock._physics_process(1e9)
	check([heard.size(), consumption.get_rate("wood")], [1, 0])


func test_two_clocks_run_time_once_and_the_second_says_so() -> void:
	consumption.configure({"updates_per_day": 1, "ticks_per_day": 100})
	var first := _add_clock(100.0)
	var second := _add_clock(100.0)
	second.updated.connect(hear)
	var said := ErrorLog.during(_step.bind([first, second], 130))
	check([consumption.get_ticks_until_update(), heard.size(), said.size()], [70, 1, 1])
	check([str(second.get_path()) in said[0], str(first.get_path()) in said[0]], [true, true])


func test_the_second_clock_takes_over_however_the_first_stops() -> void:
	consumption.configure({"updates_per_day": 1, "ticks_per_day": 100})
	var stops: Array[Callable] = [
		func(clock: TallyClock) -> void: clock.free(),
		func(clock: TallyClock) -> void: remove_child(clock),
		func(clock: TallyClock) -> void: clock.seconds_per_day = 0.0,
		func(clock: TallyClock) -> void: clock.process_mode = PROCESS_MODE_DISABLED,
		func(clock: TallyClock) -> void: clock.set_physics_process(false),
		func(clock: TallyClock) -> void: clock.consumption = TallyWorld.new().consumption,
	]
	for stop in stops:
		consumption.clear()
		var clocks := [_add_clock(100.0), _add_clock(100.0)]
		ErrorLog.during(_step.bind(clocks, 1))
		stop.call(clocks[0])
		_step([clocks[1]], 2)
		check(consumption.get_ticks_until_update(), 97)
		for clock: Variant in clocks.filter(is_instance_valid):
			clock.free()


func test_the_clocks_of_two_worlds_both_run() -> void:
	var clocks := [_add_clock(262_144.0), _add_clock(262_144.0)]
	clocks[1].consumption = TallyWorld.new().consumption
	_step(clocks, 2)
	check(clocks.map(func(clock: TallyClock) -> int: return clock.consumption.get_ticks_until_update()), [8190, 8190])


func test_two_clocks_follow_the_engine_s_frames_once() -> void:
	consumption.configure({"updates_per_day": 1, "ticks_per_day": 1000})
	var clocks := [_add_clock(1000.0 / Engine.physics_ticks_per_second), _add_clock(1.0)]
	ErrorLog.during(_step.bind(clocks, 1))
	await get_tree().physics_frame
	var before := consumption.get_ticks_until_update()
	for frame in 10:
		await get_tree().physics_frame
	check(absi(before - consumption.get_ticks_until_update() - 10) <= 1, true)


func _add_clock(seconds_per_day: float) -> TallyClock:
	var clock := TallyClock.new()
	clock.consumption = consumption
	clock.seconds_per_day = seconds_per_day
	add_child(clock)
	return clock


## Frames of a second each.
static func _step(clocks: Array, frames: int) -> void:
	for frame in frames:
		for clock: TallyClock in clocks:
			clock._physics_process(1.0)
