//! Effects in saves.

use tally::{ErrorKind, KeptReason, LoadMode, Store};

use super::{game, scaled};
use crate::support::{Game, json, mentions, whole_save};

fn entry(entity: &str, id: &str, rest: &str) -> String {
    format!("{{'entityId':'{entity}','effectId':'{id}',{rest}}}")
}

#[test]
fn every_form_of_save_brings_them_back() {
    let game = game();
    ["haste", "mine", "fortify"]
        .into_iter()
        .for_each(|id| _ = game.effects().apply_with("p", id, &scaled(0.1)).unwrap());
    game.advance(1.234_567, 600.0).unwrap();
    let (text, compact, parts) = (game.text(), game.save_compact().unwrap(), game.save_parts(&[Store::World]).unwrap());
    let loads: [&dyn Fn(&Game) -> _; 3] = [&|other| other.restore(&text), &|other| other.restore(&compact), &|other| {
        other.load_parts(&parts, LoadMode::Replace)
    }];
    for load in loads {
        let other = super::game();
        other.effects().apply("q", "mine").unwrap();
        other.effects().advance(1.0).unwrap();
        assert_eq!(load(&other).unwrap().loaded, 3);
        assert_eq!((other.text(), other.state_hash()), (text.clone(), game.state_hash()));
    }
}

#[test]
fn a_world_whose_effects_have_ended_saves_and_hashes_as_one_that_never_had_any() {
    let (game, plain) = (game(), Game::shop());
    game.effects().apply("p", "haste").unwrap();
    game.effects().advance(10.0).unwrap();
    assert_eq!(
        (game.text(), game.save_compact(), game.state_hash()),
        (whole_save("", ""), plain.save_compact(), plain.state_hash())
    );
}

#[test]
fn a_format_1_section_of_the_same_name_stays_the_games_own() {
    let game = game();
    let report = game.restore(json("{'format':'tally','formatVersion':1,'effects':{'glow':1}}")).unwrap();
    assert_eq!(report.kept_aside, 1);
    game.effects().apply("p", "haste").unwrap();
    game.restore(game.text()).unwrap();
    let kept = game.kept_aside(Store::World, Some("effects")).unwrap();
    assert_eq!(
        (kept[0].value.clone(), game.effects().status("p", "haste").unwrap().stacks),
        (r#"{"glow":1}"#.into(), 1)
    );
}

#[test]
fn what_a_load_cannot_place_can_be_listed_and_goes_with_its_entity() {
    let (game, stacks) = (game(), "'millionthsLeft':5,'stacks':[{'count':1}]");
    game.define("{'effects':[{'id':'haste','formerIds':['quick']}]}");
    let entries = ["haste", "quick", "dlc"].map(|id| entry("p", id, stacks)).join(",");
    let report = game.load_entries(Store::Effects, &entries).unwrap();
    assert_eq!((report.loaded, report.superseded, report.kept_aside), (1, 1, 1));
    game.restore(game.save_compact().unwrap()).unwrap();
    let kept = game.kept_aside(Store::Effects, None).unwrap();
    let listed = Vec::from_iter(kept.iter().map(|own| (own.id.as_str(), own.reason)));
    assert_eq!(listed, [("dlc", KeptReason::Unregistered), ("quick", KeptReason::Superseded)]);
    let value = json("{'millionthsLeft':5,'millionthsToTick':null,'stacks':[{'count':1,'scale':1.0,'source':''}]}");
    assert_eq!(kept[0].value, value.as_str().into());
    game.remove_entity("p").unwrap();
    assert_eq!(game.text(), whole_save("", ""));
}

#[test]
fn a_damaged_entry_is_refused() {
    let (game, one) = (game(), "'stacks':[{'count':1}]");
    for entries in [
        entry("p", "haste", "'stacks':[]"),
        entry("p", "haste", "'stacks':[{'count':1,'scale':1e999}]"),
        entry("p", "haste", &format!("'millionthsLeft':0,{one}")),
        entry("p", "haste", &format!("'millionthsToTick':9e18,{one}")),
        [entry("p", "haste", one), entry("p", "HASTE", one)].join(","),
    ] {
        game.refuses(ErrorKind::DamagedSave, || game.load_entries(Store::Effects, &entries));
    }
    let crowded = entry("p", "haste", "'stacks':[{'count':4294967295},{'count':1}]");
    mentions(game.refuses(ErrorKind::Limit, || game.load_entries(Store::Effects, &crowded)), &["haste"]);
    let fraction = json("{'schemaVersion':2,'tickFraction':[1,0],'entries':[]}");
    game.refuses(ErrorKind::DamagedSave, || game.load(Store::Consumption, fraction.as_bytes(), LoadMode::Replace));
}
