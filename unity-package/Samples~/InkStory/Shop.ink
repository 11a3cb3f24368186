EXTERNAL flag(key, fallback)
EXTERNAL set_flag(key, value)
EXTERNAL quantity(entity, id)
EXTERNAL buy(entity, id, price)

{flag("met.herbalist", false): You again.|A new face.}
~ set_flag("met.herbalist", true)

- (counter) You have {quantity("player", "gold")} gold.
+ [Buy a potion]
    ~ temp sold = buy("player", "potion", 15)
    {sold: Drink it cold.|No sale.}
    -> counter
+ [Leave]
    Mind the step.
    -> END
