//! Checking definitions for mistakes.

use crate::support::{Game, json, mentions};

#[test]
fn one_check_finds_each_mistake_with_its_entry_and_field() {
    let game = Game::new("{}");
    let text = json(
        "{'quantities': [{'id': 'gold', 'max': 1.5,
                          'intial': 1, 'fields': {'tags': []}},
                         {'id': 'GOLD'}, {'max': 1}, {'id': 'fame', 'min': 2}],
          'attributes': [{'id': 'mana', 'min': 2, 'max': 1}, {'id': 'hp', 'max': {'attribute': 'vigor'}}],
          'effects': [{'id': 'a', 'modifiers': [{'attribute': 'mana', 'value': 1}]}, {'id': 'b', 'duration': 0}],
          'flags': [{'key': 'met', 'kind': 'bool', 'default': 3}, {'key': 'seen', 'formerKeys': ['met']}]}",
    );
    let mistakes = game.check_definitions("", text.as_bytes()).unwrap();
    let found = mistakes
        .iter()
        .map(|own| format!("{} {}[{}] {} {}", own.line, own.list, own.entry.unwrap(), own.id, own.field));
    let expected = [
        "1 quantities[0] gold max",
        "2 quantities[0] gold fields.tags",
        "2 quantities[0] gold intial",
        "3 quantities[2]  id",
        "3 quantities[1] GOLD id",
        "3 quantities[3] fame initial",
        "4 attributes[0] mana min",
        "4 attributes[1] hp max",
        "5 effects[1] b duration",
        "6 flags[0] met default",
        "6 flags[1] seen formerKeys",
    ];
    assert_eq!(Vec::from_iter(found), expected);
    assert_eq!(mistakes[4].earlier, Some(0));
    assert!(
        mistakes.iter().all(|own| !own.cause.contains("line") && own.message.contains(&own.cause)),
        "{mistakes:#?}"
    );
}

#[test]
fn a_check_registers_nothing_and_knows_what_the_world_has() {
    let text = json("{'quantities': [{'id': 'new'}], 'attributes': [{'id': 'mana', 'max': {'attribute': 'vigour'}}]}");
    let game = Game::shop();
    assert_eq!(game.check_definitions("", text.as_bytes()), Ok(Vec::new()));
    assert_eq!(game.ledger().find("new"), Ok(None));
    assert_eq!(Game::new("{}").check_definitions("", text.as_bytes()).unwrap().len(), 1);
    assert_eq!(game.check_definitions("", b"{\n\n?").unwrap()[0].line, 3);
}

#[test]
fn a_path_for_a_text_and_a_field_out_of_place_are_told_what_to_do() {
    let game = Game::shop();
    mentions(game.define_all(b"data/game.csv").unwrap_err(), &["data/game.csv", "takes a file"]);
    mentions(game.restore("saves/slot1.json").unwrap_err(), &["saves/slot1.json", "takes a file"]);
    let misplaced = json("{'quantities': [{'id': 'axe', 'price': 3}]}");
    mentions(game.define_all(misplaced.as_bytes()).unwrap_err(), &["price", "inside `fields`"]);
}
