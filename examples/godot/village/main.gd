extends Control
## Offers the actions of the place where the hero stands.
##
## The scene has no containers, since Debian's release template of Godot 4.6.3 logs errors when it frees one.

## What each button does, by its text.
var _offers := {}

@onready var _village: Village = $Village
@onready var _map: VillageMap = $Map
@onready var _title: Label = %Place
@onready var _story: Label = %Story
@onready var _actions: Control = %Actions


func _ready() -> void:
	for button: Button in _actions.get_children():
		button.pressed.connect(_act.bind(button))
	Tally.ledger.subscribe(_offer_actions.unbind(4), {"prefix": "rep"})
	Tally.world.reloaded.connect(_offer_actions)
	_village.live_a_while()
	_offer_actions()


func _on_arrived() -> void:
	_story.text = ""
	_offer_actions()


func _on_narrated(text: String) -> void:
	_story.text = text


func _act(button: Button) -> void:
	(_offers[button.text] as Callable).call()


func _offer_actions() -> void:
	_title.text = _map.place
	_offers = _actions_here()
	for button: Button in _actions.get_children():
		button.text = _offers.keys()[button.get_index()]


## Every place has two.
func _actions_here() -> Dictionary:
	match _map.place:
		"Rangers' hall":
			return {"Talk to the captain": _village.talk_to_captain, "Donate 10 gold": _village.donate}
		"Tavern":
			return {"Rest": _village.rest, "Hold a feast: 15 gold": _village.hold_feast}
		"Forest":
			return {"Chop wood": _village.chop_wood, "Hunt wolves": _village.hunt_wolves}
	var wares := {}
	for item: StringName in Village.PRICES:
		var title: String = Tally.effects.get_definition(item)["display_name"]
		wares["%s: %d gold" % [title, _village.price_of(item)]] = _village.buy.bind(item)
	return wares
