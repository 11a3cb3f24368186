@tool
class_name TallyEffectAdd
extends Resource
## What each stack of a [TallyEffectDefinition] adds to one value, at each tick.

## Whether it adds to a quantity of the ledger, or to the base of an attribute.
@export_enum("quantity", "attribute") var target := "quantity"
## The id of that quantity or attribute.
@export var id := "":
	set(value):
		id = value
		resource_name = value
## Negative to take away. A quantity's must be whole.
@export var amount := 0.0


## Its entry in a definitions file.
func to_entry() -> Dictionary:
	return {target: id, "amount": amount}
