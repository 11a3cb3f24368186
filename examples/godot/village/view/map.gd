class_name VillageMap
extends Control
## Draws the village, and walks the hero to the place that is clicked or chosen with the arrow keys.

signal arrived

const START := "Shop"
const SQUARE := Vector2(370, 250)
## Where the hero stands at each place.
const PLACES := {
	"Shop": Vector2(170, 170),
	"Rangers' hall": Vector2(440, 150),
	"Tavern": Vector2(220, 370),
	"Forest": Vector2(590, 320),
}
const KEYS := {&"ui_left": "Shop", &"ui_up": "Rangers' hall", &"ui_down": "Tavern", &"ui_right": "Forest"}
const GRASS := Color("7fae5a")
const ROAD := Color("d9c08c")
const WOOD := Color("5d4030")

## Where the hero stands, or last stood.
var place := START

var _hero: Vector2 = PLACES[START]:
	set(value):
		_hero = value
		queue_redraw()
var _walk: Tween


func _ready() -> void:
	Tally.effects.changed.connect(queue_redraw.unbind(4))
	Tally.flags.subscribe(queue_redraw.unbind(3), {"prefix": "quest"})
	Tally.world.reloaded.connect(queue_redraw)
	Tally.sections.own("hero", _save_hero, _restore_hero, {"place": START})


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		for goal: String in PLACES:
			if click.position.distance_to(PLACES[goal] + Vector2(0, -45)) < 100:
				walk_to(goal)


func _unhandled_input(event: InputEvent) -> void:
	for action: StringName in KEYS:
		if event.is_action_pressed(action):
			walk_to(KEYS[action])


func walk_to(goal: String) -> void:
	if _walk:
		_walk.kill()
	_walk = create_tween()
	if _hero != PLACES[goal]:
		_walk.tween_property(self, ^"_hero", SQUARE, 0.3)
		_walk.tween_property(self, ^"_hero", PLACES[goal], 0.3)
	_walk.tween_callback(_arrive.bind(goal))


## What the map shows now. A game without a window has no picture.
func take_picture(picture_size: Vector2i) -> Image:
	if DisplayServer.get_name() == "headless":
		return null
	var screen := get_viewport().get_texture().get_image()
	var zoom := screen.get_width() / get_viewport_rect().size.x
	var picture := screen.get_region(Rect2(global_position * zoom, size * zoom))
	picture.resize(picture_size.x, picture_size.y, Image.INTERPOLATE_TRILINEAR)
	return picture


func _arrive(goal: String) -> void:
	place = goal
	arrived.emit()


func _save_hero() -> Dictionary:
	return {"place": place}


func _restore_hero(saved: Dictionary) -> bool:
	if not PLACES.has(saved.get("place")):
		return false
	if _walk:
		_walk.kill()
	place = saved["place"]
	_hero = PLACES[place]
	return true


func _draw() -> void:
	_draw_ground()
	_draw_house(PLACES["Shop"], Color("c8553d"))
	_draw_house(PLACES["Rangers' hall"], Color("2f6f73"))
	_draw_house(PLACES["Tavern"], Color("b9852f"))
	for spot: Vector2 in [Vector2(30, 110), Vector2(710, 80), Vector2(50, 300), Vector2(80, 330), Vector2(650, 100)]:
		_draw_tree(spot)
	for index in 15:
		var row := floori(index / 5.0)
		_draw_tree(Vector2(555 + index % 5 * 40 + row % 2 * 18, 225 + row * 30 + index % 2 * 10))
	if Tally.flags.get_string(Village.QUEST) == "accepted":
		_draw_wolf(Vector2(660, 335))
		_draw_wolf(Vector2(700, 365))
	for title: String in PLACES:
		_draw_sign(PLACES[title] + Vector2(0, 30), title)
	_draw_hero()


func _draw_ground() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), GRASS)
	var scatter := RandomNumberGenerator.new()
	scatter.seed = 7
	for index in 160:
		var spot := Vector2(scatter.randf(), scatter.randf()) * size
		if index % 6:
			draw_polyline([spot + Vector2(-3, -5), spot, spot + Vector2(3, -6)], GRASS.darkened(0.15), 1.5, true)
		else:
			_disc(spot, 2.5, Color("fdf3c4"))
	for door: Vector2 in PLACES.values():
		draw_line(SQUARE, door, ROAD, 26, true)
		_disc(door, 22, ROAD)
	_disc(SQUARE, 56, ROAD)
	_disc(SQUARE, 21, Color("8d8d86"))
	_disc(SQUARE, 15, Color("5aa5d0"))


func _draw_house(door: Vector2, roof: Color) -> void:
	draw_set_transform(door + Vector2(0, -12))
	draw_rect(Rect2(-56, -4, 120, 9), Color(0, 0, 0, 0.15))
	draw_rect(Rect2(-56, -56, 112, 56), Color("f3e6c8"))
	draw_rect(Rect2(-56, -56, 112, 56), WOOD, false, 3)
	draw_rect(Rect2(26, -112, 14, 24), Color("8d8d86"))
	draw_colored_polygon([Vector2(-68, -52), Vector2(-46, -98), Vector2(46, -98), Vector2(68, -52)], roof)
	draw_line(Vector2(-68, -52), Vector2(68, -52), roof.darkened(0.3), 5)
	draw_rect(Rect2(-11, -34, 22, 34), WOOD)
	for left: int in [-43, 25]:
		draw_rect(Rect2(left, -38, 18, 18), Color("ffd873"))
		draw_rect(Rect2(left, -38, 18, 18), WOOD, false, 2)
	draw_set_transform(Vector2.ZERO)


func _draw_tree(foot: Vector2) -> void:
	draw_set_transform(foot)
	draw_rect(Rect2(-4, -12, 8, 12), WOOD)
	for tier in 3:
		var base := Vector2(0, -10 - tier * 15)
		var half := Vector2(24 - tier * 5, 0)
		draw_colored_polygon([base - half, base + Vector2(0, -30), base + half], Color("2c5f3f").lightened(tier * 0.07))
	draw_set_transform(Vector2.ZERO)


func _draw_wolf(foot: Vector2) -> void:
	var fur := Color("565b66")
	draw_set_transform(foot)
	draw_rect(Rect2(-13, -19, 27, 11), fur)
	draw_multiline([Vector2(-10, -9), Vector2(-10, 0), Vector2(11, -9), Vector2(11, 0)], fur, 4)
	draw_line(Vector2(13, -17), Vector2(24, -11), fur, 4, true)
	draw_colored_polygon([Vector2(-27, -16), Vector2(-16, -24), Vector2(-12, -31), Vector2(-7, -12)], fur)
	_disc(Vector2(-17, -20), 1.5, Color("ffd873"))
	draw_set_transform(Vector2.ZERO)


func _draw_sign(center: Vector2, text: String) -> void:
	var font := get_theme_default_font()
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, 14).x
	draw_rect(Rect2(center - Vector2(width / 2 + 8, 11), Vector2(width + 16, 22)), WOOD)
	draw_string(font, center + Vector2(-width / 2, 5), text, HORIZONTAL_ALIGNMENT_LEFT, -1, 14, Color("f3e6c8"))


func _draw_hero() -> void:
	draw_set_transform(_hero + Vector2(0, 12))
	var coat := Color("aab4c0") if _owns("item.mail") else Color("3f62b0")
	draw_multiline([Vector2(-4, -8), Vector2(-4, 0), Vector2(4, -8), Vector2(4, 0)], Color("2b2b33"), 4)
	draw_colored_polygon([Vector2(-10, -7), Vector2(-7, -25), Vector2(7, -25), Vector2(10, -7)], coat)
	_disc(Vector2(0, -31), 7, Color("f2c49b"))
	if _owns("item.sword"):
		draw_line(Vector2(11, -12), Vector2(22, -35), Color("eef2f6"), 3, true)
		draw_line(Vector2(9, -18), Vector2(17, -14), WOOD, 3, true)
	if _owns("item.charm"):
		_disc(Vector2(0, -18), 3, Color("ffd873"))
	draw_set_transform(Vector2.ZERO)


func _disc(center: Vector2, radius: float, color: Color) -> void:
	draw_circle(center, radius, color, true, -1, true)


func _owns(item: StringName) -> bool:
	return Tally.effects.has_effect(Village.PLAYER, item)
