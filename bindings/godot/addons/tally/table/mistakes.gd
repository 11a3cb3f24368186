@tool
extends ItemList
## The mistakes under the definitions table, which hides while there are none.

## For one that is in a cell.
signal chosen(page: int, row: int, column: int)

const Widgets := preload("../editor/widgets.gd")
const MOST_LINES := 3
const LINE_HEIGHT := 27


func _init() -> void:
	allow_reselect = true
	item_selected.connect(_on_item_selected)


func show_mistakes(mistakes: Array) -> void:
	clear()
	for mistake: Dictionary in mistakes:
		set_item_metadata(add_item(mistake["message"], Widgets.icon(&"StatusError")), mistake)
	visible = item_count > 0
	custom_minimum_size.y = Widgets.scaled(LINE_HEIGHT * mini(item_count, MOST_LINES) + 12)


func _on_item_selected(index: int) -> void:
	var mistake: Dictionary = get_item_metadata(index)
	if mistake.has("page"):
		chosen.emit(mistake["page"], mistake["row"], mistake["column"])
