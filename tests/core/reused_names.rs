//! Values under an entity's or a flag's name that a rename has moved away from.

use tally::ErrorKind::DamagedSave;
use tally::{LoadMode, Store};

use crate::support::{Game, entry, json, mentions, rows};

fn renaming(renames: &[(&str, &str)]) -> Game {
    let game = Game::shop();
    renames.iter().for_each(|(from, to)| game.rename_entity(from, to).unwrap());
    game
}

fn with_a_new_guard() -> Game {
    let game = renaming(&[("guard", "captain")]);
    game.ledger().set("captain", "gold", 500).unwrap();
    game.ledger().set("guard", "gold", 7).unwrap();
    game
}

#[test]
fn each_section_lists_only_the_renames_that_it_needs_in_order() {
    let game = renaming(&[("z", "y"), ("b", "c"), ("a", "b"), ("unused", "c")]);
    ["z", "b", "a"].into_iter().for_each(|entity| _ = game.ledger().set(entity, "gold", 1).unwrap());
    game.attributes().set_base("b", "speed", 2.0).unwrap();
    game.entity_key("unused").unwrap();
    let opens = |store, start: &str| mentions(game.save(store).unwrap(), &[&json(start)]);
    opens(Store::Ledger, "2,'reused':[{'from':'a','to':'b'},{'from':'b','to':'c'},{'from':'z','to':'y'}],'entries'");
    opens(Store::Attributes, "{'schemaVersion':2,'reused':[{'from':'b','to':'c'}],'entries'");
    opens(Store::Flags, "{'schemaVersion':1,'entries'");
    game.attributes().reset_base("b", "speed").unwrap();
    opens(Store::Attributes, "{'schemaVersion':1,'entries'");
}

#[test]
fn the_list_exempts_only_the_same_rename() {
    let save = with_a_new_guard().text();
    let cases: [(&[_], _); 4] = [
        (&[("guard", "captain")], ["captain/gold=500", "guard/gold=7"]),
        (&[], ["captain/gold=500", "guard/gold=7"]),
        (&[("guard", "captain"), ("captain", "major")], ["guard/gold=7", "major/gold=500"]),
        (&[("guard", "sentry")], ["captain/gold=500", "sentry/gold=7"]),
    ];
    for (renames, expected) in cases {
        let game = renaming(renames);
        game.restore(&save).unwrap();
        assert_eq!(rows(game.ledger().all_touched()), expected);
    }
}

#[test]
fn the_list_is_no_part_of_the_hash() {
    let (game, plain) = (with_a_new_guard(), Game::shop());
    plain.restore(game.text()).unwrap();
    assert_ne!(plain.text(), game.text());
    assert_eq!(plain.state_hash(), game.state_hash());
}

#[test]
fn an_entry_that_is_kept_aside_keeps_its_reused_name() {
    let game = Game::shop();
    game.load_entries(Store::Ledger, &entry("guard", "dlc.rep", 3)).unwrap();
    game.rename_entity("guard", "captain").unwrap();
    game.restore(game.text()).unwrap();
    game.define("{'quantities':[{'id':'dlc.rep'}]}");
    assert_eq!(rows(game.ledger().all_touched()), ["guard/dlc.rep=3"]);
}

#[test]
fn a_snapshot_lists_the_renames_known_at_its_capture() {
    let game = Game::played();
    let (before, snapshot) = (game.text(), game.snapshot().unwrap());
    game.rename_entity("p", "hero").unwrap();
    assert_eq!(snapshot.save(), Ok(before));
}

#[test]
fn a_malformed_list_is_a_damaged_save() {
    let game = with_a_new_guard();
    for list in ["7", "['guard']", "[{'from':'guard'}]", "[{'from':'guard','to':'captain','why':1}]"] {
        let text = json(&format!("{{'schemaVersion':2,'reused':{list},'entries':[]}}"));
        game.refuses(DamagedSave, || game.load(Store::Ledger, text.as_bytes(), LoadMode::Replace));
    }
}
