//! How ids, entities and flag keys are compared.

use tally::ErrorKind::{InvalidArgument, UnknownId};
use tally::{AttributeDefinition, QuantityDefinition, ResourceDefinition, Store, Value, fold_id};

use crate::support::{Game, entry, fails, json, names, section};

#[test]
fn ids_are_trimmed_and_compared_without_case_in_any_script() {
    for (registered, written) in [
        ("Gold", "\t gOLD\u{a0}\r\n"),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος"),
        ("Золото", "зОЛОТО"),
        ("Iron", "iron"),
        ("kelvin", "\u{212a}elvin"),
    ] {
        let game = Game::new("{}");
        let quantity = game.ledger().define(QuantityDefinition::new(registered));
        let attribute = game.attributes().define(AttributeDefinition::new(registered));
        let resource = game.consumption().define(ResourceDefinition::new(registered));
        assert_eq!(game.ledger().key(written).unwrap(), quantity.unwrap());
        assert_eq!(game.attributes().key(written).unwrap(), attribute.unwrap());
        assert_eq!(game.consumption().key(written).unwrap(), resource.unwrap());
    }
}

#[test]
fn the_turkish_dotless_i_is_another_letter() {
    fails(UnknownId, Game::new("{'quantities':[{'id':'IRON'}]}").ledger().key("ıron"));
}

/// A save holds the folded id, and a load folds it again.
#[test]
fn folding_twice_is_folding_once() {
    for letter in '\0'..'\u{20000}' {
        let once = fold_id(letter.encode_utf8(&mut [0; 4])).unwrap();
        assert_eq!(fold_id(&once).unwrap(), once, "{letter:?}");
    }
}

#[test]
fn lists_and_events_show_the_registered_spelling_and_saves_the_folded_one() {
    let game = Game::new("{'quantities':[{'id':' Rep.Guild '}]}");
    let log = game.watch_all();
    game.ledger().set("p", "REP.GUILD", 1).unwrap();
    assert_eq!(names(game.ledger().registered(None)), ["Rep.Guild"]);
    log.expect(&["p/Rep.Guild 0>1 Set"]);
    assert_eq!(game.save(Store::Ledger).unwrap(), section(Store::Ledger, &json(&entry("p", "rep.guild", 1))));
}

#[test]
fn entities_and_flags_are_compared_exactly_and_survive_a_save() {
    let game = Game::shop();
    let spellings = ["p", "P", "p ", " ", "p\0", "p\0q", "é", "e\u{301}", "\"\\/", "\u{feff}", "\u{2028}", "\n", "😀"];
    for (number, name) in (1..).zip(spellings) {
        game.ledger().set(name, "gold", number).unwrap();
        game.flags().set(name, name).unwrap();
    }
    let loaded = Game::shop();
    loaded.restore(game.text()).unwrap();
    for (number, name) in (1..).zip(spellings) {
        assert_eq!((loaded.gold(name), loaded.flags().get(name)), (number, Ok(name.into())));
    }
}

/// The lookup compares a short name by its length and its first and last bytes.
#[test]
fn names_that_differ_in_one_byte_or_only_in_length_are_told_apart() {
    let flags = |length: usize| {
        let marked = (0..length).map(move |at| format!("{}x{}", "\0".repeat(at), "\0".repeat(length - at - 1)));
        marked.chain(["\0".repeat(length)])
    };
    let (game, keys) = (Game::shop(), Vec::from_iter((1..=40).flat_map(flags)));
    keys.iter().for_each(|key| assert_eq!(game.flags().set(key, key.as_str()), Ok(true)));
    keys.iter().step_by(2).for_each(|key| assert_eq!(game.flags().unset(key), Ok(true)));
    for (at, key) in keys.iter().enumerate() {
        assert_eq!(game.flags().get(key), Ok(if at % 2 == 0 { Value::None } else { key.as_str().into() }));
    }
}

#[test]
fn an_empty_name_is_an_error_on_write_but_not_on_read() {
    let game = Game::shop();
    game.refuses(InvalidArgument, || game.ledger().set("", "gold", 1));
    game.refuses(InvalidArgument, || game.ledger().add("", "gold", 0));
    game.refuses(InvalidArgument, || game.ledger().transfer("p", "", "karma", 1));
    game.refuses(InvalidArgument, || game.flags().set("", true));
    game.refuses(InvalidArgument, || game.attributes().set_base("", "health", 1.0));
    fails(InvalidArgument, game.entity_key(""));
    fails(InvalidArgument, game.ledger().define(QuantityDefinition::new(" ")));
    fails(InvalidArgument, game.attributes().define(AttributeDefinition::new("")));
    fails(InvalidArgument, game.consumption().define(ResourceDefinition::new("\t")));
    assert_eq!(game.flags().get(""), Ok(Value::None));
    assert_eq!(game.ledger().get("", "karma"), Ok(10));
}

#[test]
fn an_unknown_id_is_told_its_store_or_only_what_is_near() {
    let game = Game::new("{'quantities':[{'id':'c'},{'id':'Reputation','formerIds':['fame']},{'id':'gold'}]}");
    game.attributes().define(tally::AttributeDefinition::new("HP")).unwrap();
    game.consumption().define(tally::ResourceDefinition::new("wood")).unwrap();
    let hint = |error: tally::Error| error.message().split_once("; ").map(|(_, hint)| hint.to_owned());
    let cases = [
        ("hp", Some("it is an attribute")),
        (" Wood", Some("it is a resource")),
        ("fame", Some("it is a former id of 'Reputation'")),
        ("glod", Some("the nearest is 'gold'")),
        ("d", Some("the nearest is 'c'")),
        ("reputaXXXn", Some("the nearest is 'Reputation'")),
        ("reputXXXXn", None),
        ("goat", None),
        ("mp", None),
    ];
    for (id, expected) in cases {
        assert_eq!(hint(game.ledger().add("p", id, 1).unwrap_err()).as_deref(), expected, "{id}");
    }
    let others = [
        game.attributes().effective("p", "gold").map(drop),
        game.consumption().add("gold", 1),
        game.apply(&[crate::support::steps::add_base("p", "gold", 1.0)]).map(drop),
    ];
    others.into_iter().for_each(|outcome| assert_eq!(hint(outcome.unwrap_err()).unwrap(), "it is a quantity"));
}
