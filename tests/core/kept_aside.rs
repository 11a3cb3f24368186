//! Listing and taking what loads have kept aside, and a reset that keeps some ids.

use tally::ErrorKind::{DamagedSave, InvalidArgument};
use tally::{KeptEntry, LoadMode, Result, Store};

use crate::support::{Game, entry, json};

const DEFINITIONS: &str =
    "{'quantities':[{'id':'logs','formerIds':['oak']}],'resources':[{'id':'logs','formerIds':['oak']}],
    'attributes':[{'id':'logs','formerIds':['oak']}]}";

/// In each store, one entry that loads, one that it supersedes, and one whose id is not registered.
fn old_save() -> String {
    let entries = |entry: fn(&str, i32) -> String| {
        [("logs", 1), ("oak", 2), ("pine", 3)].map(|(id, value)| entry(id, value)).join(",")
    };
    let ledger = entries(|id, value| entry("p", id, value));
    let flags = entries(|key, value| format!("{{'key':'{key}','kind':'int','value':{value}}}"));
    let counters =
        entries(|id, sum| format!("{{'resourceId':'{id}','accumulator':{sum},'smoothed':0,'started':true}}"));
    let bases = entries(|id, base| format!("{{'entityId':'p','attributeId':'{id}','base':{base}}}"));
    let sections = [("ledger", ledger), ("flags", flags), ("consumption", counters), ("attributes", bases)];
    let sections = sections.map(|(store, entries)| format!("'{store}':{{'schemaVersion':1,'entries':[{entries}]}}"));
    json(&format!("{{'format':'tally','formatVersion':1,{},'pine':[4]}}", sections.join(",")))
}

/// The definitions come before the load, or after it.
fn loaded(is_defined_first: bool) -> Game {
    let game = Game::new(if is_defined_first { DEFINITIONS } else { "{}" });
    game.rename_flag("oak", "logs").unwrap();
    game.restore(old_save()).unwrap();
    game.define(DEFINITIONS);
    game
}

fn lines(entries: Result<Vec<KeptEntry>>) -> Vec<String> {
    let line = |KeptEntry { store, reason, entity, id, value, .. }| format!("{store} {reason:?} {entity}/{id}={value}");
    entries.unwrap().into_iter().map(line).collect()
}

#[test]
fn every_store_lists_what_it_kept_and_keeps_it_through_every_kind_of_save() {
    let expected = [
        r#"world Unregistered /pine="[4]""#,
        "ledger Superseded p/oak=2",
        "ledger Unregistered p/pine=3",
        "flags Superseded /oak=2",
        r#"consumption Superseded /oak="{"accumulator":2,"smoothed":0.0,"started":true}""#,
        r#"consumption Unregistered /pine="{"accumulator":3,"smoothed":0.0,"started":true}""#,
        "attributes Superseded p/oak=2.0",
        "attributes Unregistered p/pine=3.0",
    ];
    for game in [true, false].map(loaded) {
        // With its place free, a superseded entry still does not come back.
        game.ledger().reset("p", "logs").unwrap();
        let hash = game.state_hash();
        game.restore(game.text()).unwrap();
        game.restore(game.save_compact().unwrap()).unwrap();
        game.load_parts(&game.save_parts(&[Store::World]).unwrap(), LoadMode::Replace).unwrap();
        game.load(Store::World, game.text().as_bytes(), LoadMode::Merge).unwrap();
        assert_eq!(
            (lines(game.kept_aside(Store::World, None)), game.state_hash()),
            (expected.map(Into::into).into(), hash)
        );
    }
}

#[test]
fn taking_removes_just_what_it_gives() {
    let game = loaded(true);
    let (snapshot, log) = (game.snapshot().unwrap(), game.watch_all());
    assert_eq!(lines(game.take_kept_aside(Store::Flags, Some("OAK"))), [""; 0]);
    assert_eq!(lines(game.take_kept_aside(Store::Ledger, Some(" OAK"))), ["ledger Superseded p/oak=2"]);
    assert_eq!(lines(game.take_kept_aside(Store::World, Some("pine"))).len(), 4);
    assert_eq!((game.purge(), game.kept_aside(Store::World, None)), (Ok(3), Ok(vec![])));
    log.expect(&[]);
    assert!(!game.text().contains("oak") && game.ledger().get("p", "logs") == Ok(1));
    game.rollback(&snapshot).unwrap();
    assert_eq!(game.text(), loaded(true).text());
}

#[test]
fn superseded_entries_go_with_their_entity_or_their_store() {
    let game = loaded(true);
    game.remove_entity("p").unwrap();
    game.reset(Store::Consumption).unwrap();
    assert_eq!(lines(game.kept_aside(Store::World, Some("oak"))), ["flags Superseded /oak=2"]);
}

#[test]
fn a_superseded_entry_that_does_not_fit_its_store_is_damage() {
    let game = loaded(true);
    for entry in [
        "'id':'a','kind':'int','value':1",
        "'entityId':'p','id':'a','kind':'bool','value':true",
        "'entityId':'p','id':' ','kind':'int','value':1",
    ] {
        let section = json(&format!("{{'schemaVersion':2,'entries':[],'superseded':[{{{entry}}}]}}"));
        game.refuses(DamagedSave, || game.load(Store::Ledger, section.as_bytes(), LoadMode::Replace));
    }
}

#[test]
fn a_reset_keeps_its_prefixes_in_every_store_kept_aside_or_not() {
    let game = loaded(true);
    game.refuses(InvalidArgument, || game.reset_keeping(&["logs", ""]));
    game.reset_keeping(&["logs.", "pine", "oa"]).unwrap();
    let expected = loaded(true);
    expected.take_kept_aside(Store::World, Some("oak")).unwrap();
    assert_eq!(game.text(), expected.text());
    game.reset_keeping(&["none"]).unwrap();
    assert_eq!(game.text(), Game::new(DEFINITIONS).text());
}
