@tool
class_name TallyEffectModifier
extends Resource
## What each stack of a [TallyEffectDefinition] gives the combiner, for one attribute.

## The attribute's id.
@export var attribute := "":
	set(id):
		attribute = id
		resource_name = id
## An application's scale multiplies it.
@export var value := 0.0
## Only the combiner gives it a meaning. To [TallyFlatThenPercent], 0 is flat and 1 is a percentage.
@export var kind := 0
## For a combiner that sorts its modifiers.
@export var order := 0


## Its entry in a definitions file.
func to_entry() -> Dictionary:
	return {"attribute": attribute, "value": value, "kind": kind, "order": order}
