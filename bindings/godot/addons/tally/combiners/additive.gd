class_name TallyAdditive
extends RefCounted
## A combiner that adds every modifier to the base.
##
## Opt in with [code]Tally.attributes.set_combiner(TallyAdditive.new())[/code].


## Called for each effective value that has modifiers.
func combine(_entity: StringName, _id: StringName, base: float, modifiers: Array[Dictionary]) -> float:
	for modifier in modifiers:
		base += modifier["value"]
	return base
