extends TestCase
## The guide's shop, on the autoload.


func test_a_button_greys_out_when_the_bag_is_full() -> void:
	Tally.ledger.define("gold", {"initial": 100, "min": 0})
	Tally.flags.define("hero.lives", 3)
	Tally.ledger.define("item.potion", {"min": 0, "max": 5, "fields": {"price": 15}})
	var buy_button := Button.new()
	for held in 6:
		var price := Tally.ledger.get_int_field("item.potion", "price")
		var purchase := Tally.world.transaction().spend("player", "gold", price).grant("player", "item.potion", 1)
		buy_button.disabled = not purchase.can_apply()
		buy_button.tooltip_text = TallyWorld.get_last_error_message() if buy_button.disabled else ""
		check("item.potion" in buy_button.tooltip_text, held == 5)
		check([buy_button.disabled, purchase.commit()], [held == 5, held < 5])
	check([Tally.ledger.get_value("player", "gold"), Tally.flags.get_flag("hero.lives")], [25, 3])
	buy_button.free()
	Tally.world.reset()
