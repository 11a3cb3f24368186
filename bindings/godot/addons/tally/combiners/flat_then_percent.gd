class_name TallyFlatThenPercent
extends RefCounted
## A combiner that adds the flat modifiers to the base, and then raises the sum by all the percentages together.
##
## Opt in with [code]Tally.attributes.set_combiner(TallyFlatThenPercent.new())[/code].

## A modifier's [code]kind[/code]. Any other counts as flat.
enum Kind {
	FLAT,  ## Its value is added.
	PERCENT,  ## A value of 10 means 10% more.
}


## Called for each effective value that has modifiers.
func combine(_entity: StringName, _id: StringName, base: float, modifiers: Array[Dictionary]) -> float:
	var percent := 100.0
	for modifier in modifiers:
		if modifier["kind"] == Kind.PERCENT:
			percent += modifier["value"]
		else:
			base += modifier["value"]
	return base * percent / 100.0
