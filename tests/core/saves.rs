//! The save's text, and the rules of a load.

use proptest::prelude::*;
use tally::ErrorKind::{DamagedSave, InvalidDefinition, NewerSave};
use tally::NoteKind::{Clamped, KeptAside, Renamed, Superseded};
use tally::{Counter, LoadMode, QuantityDefinition, SaveInfo, Store, Value};

use crate::support::{Game, as_editors_save_it, entry, fails, json, mentions, rows, seeded, whole_save};

const SECTIONS: [Store; 4] = [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes];

#[test]
fn entries_are_sorted_by_utf8_bytes_and_large_integers_are_strings() {
    let game = Game::shop();
    let sorted = [
        ("Z", "score", 1 << 53, "9007199254740992"),
        ("a", "gold", 1, "1"),
        ("a", "score", (1 << 53) + 1, "'9007199254740993'"),
        ("\u{ff5e}", "score", -(1 << 53), "-9007199254740992"),
        ("😀", "score", -(1 << 53) - 1, "'-9007199254740993'"),
    ];
    sorted.iter().rev().for_each(|&(entity, id, value, _)| _ = game.ledger().set(entity, id, value).unwrap());
    assert_eq!(game.text(), whole_save(&sorted.map(|(entity, id, _, text)| entry(entity, id, text)).join(","), ""));
}

#[test]
fn an_integer_is_read_exactly_however_it_is_spelt() {
    let game = Game::shop();
    for (text, value) in [
        ("42.0", 42),
        ("'42'", 42),
        ("4.2e1", 42),
        ("4200E-2", 42),
        ("-0.0", 0),
        ("1e+18", 1_000_000_000_000_000_000),
        ("9007199254740993", (1 << 53) + 1),
        ("9007199254740993.0", (1 << 53) + 1),
        ("-9223372036854775808", i64::MIN),
        ("9.223372036854775807e18", i64::MAX),
    ] {
        game.load_entries(Store::Ledger, &entry("p", "score", text)).unwrap();
        assert_eq!(game.ledger().get("p", "score"), Ok(value), "{text}");
    }
    let fractions = ["1.5", "1.0000000000000000000001", "1e-400", "'1,000'", "'0x10'", "''", "null", "true", "[1]"];
    for text in fractions.into_iter().chain(["9223372036854775808", "-9223372036854775809", "1e19", "1e99999999999"]) {
        let error = game.refuses(DamagedSave, || game.load_entries(Store::Ledger, &entry("p", "score", text)));
        mentions(error, &[&json(text)]);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_value_and_any_name_return_exactly(bits: u64, name in "(?s).{1,20}", text in "(?s).*") {
        let float = Some(f64::from_bits(bits)).filter(|float| float.is_normal()).unwrap_or(f64::from_bits(bits >> 12));
        let (game, loaded, id) = (Game::shop(), Game::shop(), format!("q{name}"));
        let counter = Counter { accumulator: bits.cast_signed(), smoothed: float, started: true };
        game.ledger().define(QuantityDefinition::new(&id)).unwrap();
        game.ledger().set(&name, &id, counter.accumulator).unwrap();
        game.flags().set(&name, text.as_str()).unwrap();
        game.flags().set(&id, float).unwrap();
        game.attributes().set_base(&name, "vigour", float).unwrap();
        game.consumption().set_counter("wood", counter).unwrap();
        loaded.restore(game.text()).unwrap();
        loaded.ledger().define(QuantityDefinition::new(&id)).unwrap();
        assert_eq!(loaded.ledger().get(&name, &id), Ok(counter.accumulator));
        assert_eq!((loaded.flags().get(&name), loaded.flags().get(&id)), (Ok(text.as_str().into()), Ok(float.into())));
        assert_eq!(loaded.attributes().base(&name, "vigour"), Ok(float));
        assert_eq!(loaded.consumption().counter("wood"), Ok(counter));
    }
}

#[test]
fn a_save_as_other_writers_and_editors_leave_it_loads_the_same() {
    let game = Game::played();
    game.flags().set("path", "Zoë/😀").unwrap();
    let save = game.text();
    // This also sorts the keys.
    let indented = format!("{:#}", serde_json::from_str::<serde_json::Value>(&save).unwrap());
    let escaped = indented.replace('/', "\\/").replace('ë', "\\u00EB").replace('😀', "\\ud83d\\ude00");
    for bytes in as_editors_save_it(&escaped) {
        let loaded = Game::shop();
        loaded.restore(&bytes).unwrap();
        assert_eq!((loaded.text(), SaveInfo::read(&bytes)), (save.clone(), SaveInfo::read(save.as_bytes())));
    }
}

#[test]
fn text_that_breaks_its_encoding_is_refused_with_its_line() {
    let game = Game::shop();
    let faults: [(&[u8], _); 4] = [
        (b"{\n\xC3}", "UTF-8"),
        (b"\xEF\xBB\xBF{\n\xFF}", "UTF-8"),
        (b"\xFF\xFE{\0\n\0\0\xD8}\0", "UTF-16LE"),
        (b"\xFE\xFF\0{\0\n\0", "UTF-16BE"),
    ];
    for (bytes, encoding) in faults {
        mentions(game.refuses(DamagedSave, || game.restore(bytes)), &["line 2", encoding]);
    }
}

#[test]
fn a_fault_anywhere_in_a_save_names_its_cause_and_changes_nothing() {
    let (save, game) = (Game::played().text(), Game::shop());
    game.ledger().set("q", "gold", 1).unwrap();
    for (good, bad, cause) in [
        ("'tally'", "'other'", "other"),
        ("'formatVersion':2,", "", "formatVersion"),
        ("'formatVersion':2", "'formatVersion':0", "version"),
        ("'gameVersion':0", "'gameVersion':0,'gameVersion':1", "gameVersion"),
        ("'gameVersion':0", "'gameVersion':0,'mod':1,'mod':2", "mod"),
        ("'value':500}", "'value':500},{'entityId':'p','quantityId':' GOLD','value':500}", "duplicate"),
        ("'value':500", "'value':500,'note':1", "note"),
        (",'value':500", "", "value"),
        ("'quantityId':'gold'", "'quantityId':' '", "empty"),
        ("'key':'met'", "'key':'\\ud800'", "escape"),
        ("'value':true}", "'value':true},{'key':'met','kind':'int','value':1}", "duplicate"),
        ("'value':true", "'value':1", "met"),
        ("'bool'", "'colour'", "colour"),
        ("'tickPhase':0", "'tickPhase':-1", "-1"),
        ("false}", "false},{'resourceId':'Wood','accumulator':0,'smoothed':0,'started':true}", "duplicate"),
        ("2.5", "'NaN'", "NaN"),
        ("2.5", "1e999", "finite"),
        ("2.5", "null", "null"),
        ("2.5}]}}", "2.5}]}}{}", "trailing"),
    ] {
        assert!(save.contains(&json(good)), "{good}");
        let error = game.refuses(DamagedSave, || game.restore(save.replace(&json(good), &json(bad))));
        mentions(error, &["damaged", "line 1", cause]);
    }
}

#[test]
fn json_that_is_not_the_kind_of_save_asked_for_is_an_error() {
    let game = Game::played();
    let stores = || SECTIONS.into_iter().chain([Store::World]);
    for store in stores() {
        let others = stores().filter(|&other| other != store).map(|other| game.save(other).unwrap());
        for text in others.chain(["{}", "[]", "null", "1", "\"tally\"", "[1,[]]", "[1,0,[]]"].map(String::from)) {
            game.refuses(DamagedSave, || game.load(store, text.as_bytes(), LoadMode::Replace));
        }
    }
    fails(DamagedSave, SaveInfo::read(b"{}"));
}

#[test]
fn a_newer_save_is_called_newer_whatever_it_holds_and_its_versions_can_be_read() {
    let game = Game::played();
    let future = json("{'ledger':[[1,2]],'gameVersion':12,'format':'tally','formatVersion':3}");
    game.refuses(NewerSave, || game.restore(&future));
    assert_eq!(SaveInfo::read(future.as_bytes()), Ok(SaveInfo { format_version: 3, game_version: 12 }));
    for store in SECTIONS {
        let section = json("{'rows':{},'schemaVersion':3}");
        game.refuses(NewerSave, || game.load(store, section.as_bytes(), LoadMode::Replace));
        let whole = game.text().replace(&game.save(store).unwrap(), &section);
        mentions(game.refuses(NewerSave, || game.restore(&whole)), &[&store.to_string()]);
    }
}

#[test]
fn a_load_reports_the_game_version_and_leaves_the_running_games() {
    let (old, new) = (Game::new("{'gameVersion':3}"), Game::new("{'gameVersion':4}"));
    assert_eq!(new.restore(old.text()).unwrap().game_version, 3);
    new.reset(Store::World).unwrap();
    assert_eq!(SaveInfo::read(new.text().as_bytes()).unwrap().game_version, 4);
    assert_eq!(old.state_hash(), new.state_hash());
}

#[test]
fn the_report_counts_and_names_all_that_the_load_did() {
    let game = Game::new("{'quantities':[{'id':'gold','max':9},{'id':'standing','formerIds':['rep','fame']}]}");
    let entries = [
        entry("a", "gold", 10),
        entry("b", "gold", 11),
        entry("c", "gold", 9),
        entry("a", "fame", 1),
        entry("a", "rep", 2),
        entry("a", "dlc", 3),
    ];
    let report = game.restore(whole_save(&entries.join(","), ",'mod':1")).unwrap();
    assert_eq!((report.loaded, report.clamped, report.renamed, report.superseded, report.kept_aside), (4, 2, 1, 1, 2));
    let notes: Vec<_> =
        report.notes.iter().map(|note| (note.kind, note.store, note.name.as_str(), note.count)).collect();
    let expected = [
        (KeptAside, Store::World, "mod", 1),
        (Clamped, Store::Ledger, "gold", 2),
        (Renamed, Store::Ledger, "rep", 1),
        (Superseded, Store::Ledger, "fame", 1),
        (KeptAside, Store::Ledger, "dlc", 1),
    ];
    assert_eq!(notes, expected);
    report.notes.iter().for_each(|note| mentions(&note.message, &[&note.name]));
    assert_eq!(rows(game.ledger().touched("a")), ["a/gold=9", "a/standing=2"]);
}

#[test]
fn registering_after_a_load_gives_what_registering_before_it_would() {
    let definitions = "{'quantities':[{'id':'standing','max':5,'formerIds':['rep','fame']}]}";
    let entries = [("a", "fame", 1), ("a", "rep", 2), ("b", "rep", 3), ("b", "standing", 4), ("c", "fame", 9)];
    let save = whole_save(&entries.map(|(entity, id, value)| entry(entity, id, value)).join(","), "");
    let (before, after) = (Game::new(definitions), Game::new("{}"));
    before.restore(&save).unwrap();
    after.restore(&save).unwrap();
    after.define(definitions);
    assert_eq!(rows(after.ledger().all_touched()), ["a/standing=2", "b/standing=4", "c/standing=5"]);
    assert_eq!((after.text(), after.state_hash()), (before.text(), before.state_hash()));
}

#[test]
fn renames_follow_chains_and_the_latest_name_wins() {
    let game = Game::shop();
    for (from, to) in [("b", "c"), ("a", "b")] {
        game.rename_entity(from, to).unwrap();
        game.rename_flag(from, to).unwrap();
    }
    let entries = [entry("a", "gold", 1), entry("a", "score", 2), entry("b", "gold", 3), entry("a", "dlc", 4)];
    game.load_entries(Store::Ledger, &entries.join(",")).unwrap();
    let [lost] = game.take_kept_aside(Store::Ledger, Some("gold")).unwrap().try_into().unwrap();
    assert_eq!((lost.entity, lost.value), ("a".into(), 1.into()));
    assert_eq!(
        game.text(),
        whole_save(&[entry("c", "dlc", 4), entry("c", "gold", 3), entry("c", "score", 2)].join(","), "")
    );
    game.load_entries(Store::Flags, "{'key':'a','kind':'int','value':1},{'key':'b','kind':'int','value':2}").unwrap();
    assert_eq!(rows(game.flags().all()), ["/c=2"]);
    for (from, to) in [("c", "a"), ("d", "d"), ("a", "z")] {
        fails(InvalidDefinition, game.rename_entity(from, to));
        fails(InvalidDefinition, game.rename_flag(from, to));
    }
}

#[test]
fn an_entry_with_two_former_names_counts_once_and_notes_both() {
    let game = Game::new("{'quantities':[{'id':'saffron','formerIds':['spice']}]}");
    game.rename_entity("player", "hero").unwrap();
    let report = game.load_entries(Store::Ledger, &entry("player", "spice", 1)).unwrap();
    let noted = Vec::from_iter(report.notes.iter().map(|note| note.name.as_str()));
    assert_eq!((report.renamed, noted), (1, vec!["player", "spice"]));
}

#[test]
fn a_saved_id_can_have_only_one_owner() {
    let game = Game::new("{'quantities':[{'id':'gold'},{'id':'standing','formerIds':['rep']}]}");
    let formerly =
        |id, former: &str| QuantityDefinition { former_ids: vec![former.into()], ..QuantityDefinition::new(id) };
    for definition in
        [formerly("fame", "REP"), formerly("fame", "gold"), formerly("fame", "fame"), QuantityDefinition::new("rep")]
    {
        fails(InvalidDefinition, game.ledger().define(definition));
    }
    game.ledger().define(QuantityDefinition::new("standing")).unwrap();
    game.ledger().define(formerly("fame", "rep")).unwrap();
}

#[test]
fn an_unknown_section_is_state_like_any_other() {
    let game = Game::shop();
    let empty = game.state_hash();
    game.restore(whole_save("", ",'z': { 'b': [1.10, 12345678901234567890123], 'a': '\\u00e9' }, 'mod': null"))
        .unwrap();
    let kept = whole_save("", ",'mod':null,'z':{'a':'é','b':[1.10,12345678901234567890123]}");
    assert_eq!(game.text(), kept);
    assert_ne!(game.state_hash(), empty);
    let snapshot = game.snapshot().unwrap();
    game.load_entries(Store::Ledger, "").unwrap();
    game.load(Store::World, whole_save("", "").as_bytes(), LoadMode::Merge).unwrap();
    assert_eq!(game.purge(), Ok(2));
    assert_eq!(game.state_hash(), empty);
    game.rollback(&snapshot).unwrap();
    assert_eq!(game.text(), kept);
    game.restore(whole_save("", "")).unwrap();
    assert_eq!(game.state_hash(), empty);
}

#[test]
fn the_hash_tells_apart_states_that_differ_in_any_one_way() {
    let edits: [fn(&Game); 14] = [
        |_| {},
        |game| _ = game.ledger().set("p", "gold", 0),
        |game| _ = game.ledger().set("p", "score", 0),
        |game| _ = game.ledger().set("P", "gold", 0),
        |game| _ = (game.ledger().set("p", "gold", 1), game.ledger().set("q", "gold", 2)),
        |game| _ = (game.ledger().set("p", "gold", 2), game.ledger().set("q", "gold", 1)),
        |game| _ = game.flags().set("x", false),
        |game| _ = game.flags().set("x", 0),
        |game| _ = game.flags().set("x", 0.0),
        |game| _ = game.flags().set("x", Value::from("")),
        |game| _ = game.consumption().update(),
        |game| _ = game.consumption().advance(1),
        |game| _ = game.consumption().add("wood", 1),
        |game| _ = game.load_entries(Store::Attributes, "{'entityId':'p','attributeId':'gold','base':0}"),
    ];
    let hashes = edits.map(|edit| {
        let game = Game::shop();
        edit(&game);
        game.state_hash().unwrap()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}

#[test]
fn a_fault_in_sections_or_effects_is_placed_by_its_line_in_the_file() {
    let game = Game::shop();
    for store in ["sections", "effects"] {
        let save = format!("{{'format':'tally',\n'formatVersion':2,\n'{store}':{{'oops':1}}}}");
        let position = format!("line 3 column {}", format!("'{store}':{{'oops'").len());
        mentions(game.refuses(DamagedSave, || game.restore(json(&save))), &["oops", &position]);
    }
}
