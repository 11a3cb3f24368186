extends TestCase


func test_settings_change_one_at_a_time() -> void:
	consumption.configure({"updates_per_day": 4, "ticks_per_day": 400})
	consumption.configure({"rule": "classic"})
	check(consumption.get_settings(), {"rule": "classic", "ticks_per_day": 400, "updates_per_day": 4, "blend": 0.3})
	check([consumption.advance(230), consumption.get_ticks_until_update()], [2, 70])
	check_refused(consumption.configure.bind({"rule": "fast"}), "fast", ERR_INVALID_PARAMETER)
	check_refused(consumption.advance.bind(-1), "-1", 0)


func test_arrays_follow_registration_order() -> void:
	consumption.add_all([1, 2])
	consumption.add_by_key(consumption.get_key("wood"), 1)
	check([consumption.get_ids(), consumption.get_accumulators()], [["grain", "wood"], [1, 3]])
	consumption.update()
	check([consumption.get_rates(), consumption.get_rate_by_key(consumption.get_key("wood"))], [[32, 96], 96])


func test_state_can_be_overwritten() -> void:
	consumption.set_state("grain", {"smoothed": 12.25, "started": true})
	check(consumption.get_state("grain"), {"accumulator": 0, "smoothed": 12.25, "started": true})
	check([consumption.try_get_rate("grain"), consumption.try_get_rate("iron")], [12, null])
	check([consumption.is_defined("Grain"), consumption.is_defined("iron")], [true, false])
	check_refused(consumption.add.bind("iron", 1), "iron", ERR_DOES_NOT_EXIST)
