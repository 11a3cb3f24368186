@tool
extends Resource

@export_custom(PROPERTY_HINT_NONE, "tally:effects") var reward := ""
