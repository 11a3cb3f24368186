extends TestCase
## The game's side of the debugger tab. tests/godot/village checks the whole of it in the editor.

const Edits := preload("res://addons/tally/debugger/edits.gd")
const Rows := preload("res://addons/tally/debugger/rows.gd")


func test_each_word_of_a_search_narrows_the_rows() -> void:
	ledger.add("guard", "gold", 1)
	ledger.add("player", "gold", 2)
	var rows: Array = Rows.new("KAR play").collect(world)["ledger"]
	check(rows, [{"entity": "player", "id": "karma", "untouched": true, "editable": true, "cells": ["0"]}])


func test_a_large_world_sends_few_rows() -> void:
	for index in 1000:
		ledger.add("npc.%d" % index, "gold", 1)
	check(Rows.new("").collect(world)["ledger"].size(), Rows.MOST_ROWS + 1)
	check(Rows.new("npc.999").collect(world)["ledger"].size(), 2)


func test_looking_changes_nothing() -> void:
	ledger.add("p", "gold", 1)
	var before := world.save_to_string()
	Rows.new("").collect(world)
	check(world.save_to_string(), before)


func test_edits_reach_each_store() -> void:
	check(Edits.apply(world, "ledger", "p", "gold", " 9223372036854775807 "), "")
	check(Edits.apply(world, "attributes", "p", "health", "2.5"), "")
	check(Edits.apply(world, "consumption", "", "grain", "40"), "")
	check([ledger.get_value("p", "gold"), attributes.get_base("p", "health")], [9223372036854775807, 2.5])
	check(consumption.get_rate("grain"), 40)


func test_effects_are_listed_and_their_stacks_edited() -> void:
	effects.define("haste", {"duration": 4.5, "max_stacks": 3})
	effects.apply("q", "haste")
	for stacks: int in [3, 2]:
		check(Edits.apply(world, "effects", "p", "haste", str(stacks)), "")
		var rows: Array = Rows.new("HAS p").collect(world)["effects"]
		check([rows.size(), rows[0]["cells"]], [1, [str(stacks), "4.5"]])
	for typed: String in ["4", "-1", "many"]:
		check("from 0 to 3" in Edits.apply(world, "effects", "p", "haste", typed), true)
	check([Edits.apply(world, "effects", "p", "haste", "0"), effects.get_active("p")], ["", []])


func test_an_edited_flag_keeps_its_type_unless_quoted() -> void:
	for edit: Array in [
		[1, "2", 2], [0.5, "2", 2.0], ["a", "2", "2"], [1, '"2"', "2"], [1, "True", true], [1, "", null]
	]:
		flags.set_flag("f", edit[0])
		Edits.apply(world, "flags", "", "f", edit[1])
		check(flags.get_flag("f"), edit[2])


func test_a_bad_edit_is_explained_and_writes_nothing() -> void:
	for typed: String in ["lots", "1.5", "9223372036854775808", ""]:
		check("integer" in Edits.apply(world, "ledger", "p", "gold", typed), true)
	check(ledger.get_entities(), [])
