//! Declared flags. The scenarios have the plain cases.

use tally::ErrorKind::{Declined, InvalidArgument, InvalidDefinition, UnknownId};
use tally::{FlagDefinition, KeptReason, LoadMode, Store, Value};

use crate::support::{Game, fails, mentions, rows, steps};

const FLAGS: &str =
    "{'flags': [{'key': 'lives', 'default': 3, 'formerKeys': ['tries', 'men']}, {'key': 'pace', 'kind': 'float'}]}";

#[test]
fn a_number_converts_only_if_that_is_exact() {
    let game = Game::new(FLAGS);
    for (flag, given, stored) in [
        ("lives", Value::Float(-(2f64.powi(63))), Value::Int(i64::MIN)),
        ("lives", Value::Float(-0.0), Value::Int(0)),
        ("pace", Value::Int(1 << 53), Value::Float(2f64.powi(53))),
    ] {
        game.flags().set(flag, given).unwrap();
        assert_eq!(game.flags().get(flag), Ok(stored));
    }
    for (flag, given) in [
        ("lives", Value::Float(2f64.powi(63))),
        ("lives", Value::Float(1e300)),
        ("lives", true.into()),
        ("lives", "3".into()),
        ("pace", Value::Int((1 << 53) + 1)),
        ("pace", Value::Int(i64::MAX)),
    ] {
        mentions(game.refuses(InvalidArgument, || game.flags().set(flag, given)), &[flag]);
    }
}

#[test]
fn a_declined_list_leaves_it_unset() {
    let game = Game::new(FLAGS);
    game.refuses(Declined, || game.apply(&[steps::set_flag("lives", 2), steps::require("lives", 3)]));
    assert_eq!(game.flags().is_set("lives"), Ok(false));
}

#[test]
fn declaring_before_a_load_after_it_or_before_a_rollback_gives_one_state() {
    let old = Game::new("{}");
    for (flag, value) in [("lives", "many".into()), ("men", 9.into()), ("tries", 2.0.into()), ("pace", Value::Int(4))] {
        old.flags().set(flag, value).unwrap();
    }
    let (early, save, snapshot) = (Game::new(FLAGS), old.text(), old.snapshot().unwrap());
    let report = early.restore(&save).unwrap();
    assert_eq!((report.loaded, report.renamed, report.superseded, report.kept_aside), (2, 1, 1, 1));
    assert_eq!(rows(early.flags().all()), ["/lives=2", "/pace=4.0"]);
    let kept = early.kept_aside(Store::Flags, None).unwrap();
    let kept = Vec::from_iter(kept.iter().map(|entry| (entry.id.as_str(), entry.reason, entry.value.clone())));
    assert_eq!(kept, [("lives", KeptReason::Refused, "many".into()), ("men", KeptReason::Superseded, 9.into())]);

    let log = old.watch(tally::Filter::new(Store::Flags));
    old.define(FLAGS);
    assert_eq!(old.text(), early.text());
    old.rollback(&snapshot).unwrap();
    assert_eq!((old.text(), old.state_hash()), (early.text(), early.state_hash()));
    log.expect(&[]);
}

#[test]
fn a_merged_value_of_the_wrong_kind_leaves_the_present_one() {
    let (old, game) = (Game::new("{}"), Game::new(FLAGS));
    old.flags().set("lives", 1.5).unwrap();
    game.flags().set("lives", 7).unwrap();
    game.load(Store::World, old.text().as_bytes(), LoadMode::Merge).unwrap();
    assert_eq!(game.flags().get("lives"), Ok(7.into()));
    assert_eq!(game.take_kept_aside(Store::Flags, Some("lives")).unwrap()[0].value, 1.5.into());
}

#[test]
fn a_key_has_one_owner() {
    let game = Game::new(FLAGS);
    mentions(game.refuses(UnknownId, || game.flags().set("tries", 1)), &["former key of 'lives'"]);
    let formerly = |key: &str| FlagDefinition { former_keys: vec![key.into()], ..FlagDefinition::new("new", 0) };
    for definition in [formerly("pace"), formerly("men"), formerly("new"), FlagDefinition::new("men", 0)] {
        fails(InvalidDefinition, game.flags().define(definition));
    }
    assert_eq!(rows(game.flags().declared(None)), ["/lives=3", "/pace=0.0"]);
    game.flags().define(FlagDefinition::new("lives", 5)).unwrap();
    assert_eq!((game.flags().set("tries", 1), game.flags().get("lives")), (Ok(true), Ok(5.into())));
}

#[test]
fn a_key_reads_the_default_too() {
    let game = Game::new("{}");
    let key = game.flags().key("lives").unwrap();
    game.define(FLAGS);
    assert_eq!((game.flags().get(key), game.flags().set(key, 1.0)), (Ok(3.into()), Ok(true)));
    assert_eq!(game.flags().definition(key).unwrap().unwrap().former_keys, ["tries", "men"]);
}

#[test]
fn a_requirement_of_a_former_key_is_an_error_and_a_read_is_not() {
    let game = Game::new("{'flags': [{'key': 'quest.stage', 'default': 0, 'formerKeys': ['stage']}]}");
    let guard = [steps::require("stage", 0)];
    mentions(game.refuses(UnknownId, || game.rehearse(&guard)), &["former key of 'quest.stage'"]);
    assert_eq!(game.flags().get("stage"), Ok(Value::None));
}
