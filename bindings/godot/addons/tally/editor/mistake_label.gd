@tool
extends Label
## Says what is wrong with a definitions resource or one of its entries, and hides while nothing is.

## A resource is not told when one of its entries is edited, so the label looks again this often.
const SECONDS_BETWEEN_CHECKS := 0.5

var _inspected: Resource


func _init(inspected: Resource) -> void:
	_inspected = inspected
	autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED


func _ready() -> void:
	add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))
	var timer := Timer.new()
	timer.timeout.connect(_check)
	add_child(timer)
	timer.start(SECONDS_BETWEEN_CHECKS)
	_check()


## The list of a definitions file that holds such an entry, or an empty string.
static func list_of(object: Object) -> String:
	var lists := {
		TallyQuantityDefinition: "quantities",
		TallyAttributeDefinition: "attributes",
		TallyResourceDefinition: "resources",
		TallyEffectDefinition: "effects",
		TallyFlagDefinition: "flags",
	}
	for type: Script in lists:
		if is_instance_of(object, type):
			return lists[type]
	return ""


func _check() -> void:
	text = (_inspected as TallyDefinitions).find_mistake() if _inspected is TallyDefinitions else _check_entry()
	visible = not text.is_empty()


## An entry cannot see the others, so those that it names are taken to exist.
func _check_entry() -> String:
	var world := TallyWorld.new()
	var entry: Dictionary = _inspected.call(&"to_entry")
	var list := list_of(_inspected)
	var references := []
	if list == "attributes":
		references = [entry["min"], entry["max"]].filter(func(bound: Variant) -> bool: return bound is Dictionary)
	elif list == "effects":
		references = entry["modifiers"] + entry["add"]
	for named: Dictionary in references:
		var id: String = named.get("quantity", named.get("attribute"))
		var named_list := "quantities" if named.has("quantity") else "attributes"
		world.try_define_from_string(JSON.stringify({named_list: [{"id": id}]}))
	var file := JSON.stringify({list: [entry]}, "", false, true)
	var mistakes := world.check_definitions(file, "", {list: ["This entry"]})
	return mistakes[0]["message"] if mistakes else ""
