//! Quantities' arithmetic, lists and batches.

use std::cell::Cell;

use tally::ErrorKind::{Declined, InvalidArgument, InvalidDefinition, InvalidKey, UnknownId};
use tally::{BatchVerb, Key, QuantityDefinition};

use crate::support::{Game, fails, mentions, names, rows};

#[test]
fn an_untouched_slot_reads_the_initial_value() {
    let game = Game::shop();
    assert_eq!(game.ledger().get("stranger", "karma"), Ok(10));
    assert_eq!(game.ledger().try_get("stranger", "karma"), Ok(Some(10)));
    assert_eq!(game.ledger().entities(), Ok(vec![]));
}

#[test]
fn an_unregistered_id_is_an_error_that_names_the_nearest() {
    let game = Game::shop();
    let ledger = game.ledger();
    mentions(fails(UnknownId, ledger.get("p", "karam")), &["karam", "karma"]);
    game.refuses(UnknownId, || ledger.set("p", "glod", 1));
    game.refuses(UnknownId, || ledger.add("p", "glod", 0));
    game.refuses(UnknownId, || ledger.try_spend("p", "glod", 0));
    game.refuses(UnknownId, || ledger.transfer("p", "q", "glod", 0));
    game.refuses(UnknownId, || ledger.reset("p", "glod"));
    fails(UnknownId, ledger.column("glod"));
    assert_eq!(ledger.try_get("p", "glod"), Ok(None));
    assert_eq!(ledger.find("glod"), Ok(None));
}

#[test]
fn writes_return_what_landed_and_sums_saturate() {
    let game = Game::shop();
    let ledger = game.ledger();
    assert_eq!(ledger.set("p", "karma", 90), Ok(90));
    assert_eq!(ledger.add("p", "karma", 50), Ok(100));
    assert_eq!(ledger.set("p", "karma", i64::MIN), Ok(-100));
    ledger.set("p", "score", i64::MAX - 1).unwrap();
    assert_eq!(ledger.add("p", "score", i64::MAX), Ok(i64::MAX));
    assert_eq!(ledger.add("p", "score", i64::MIN), Ok(-1));
    assert_eq!(ledger.add("p", "score", i64::MIN), Ok(i64::MIN));
}

#[test]
fn set_always_touches_and_an_add_that_moves_nothing_does_not() {
    let game = Game::shop();
    let (ledger, log) = (game.ledger(), game.watch_all());
    ledger.add("p", "score", 0).unwrap();
    ledger.add("p", "gold", -5).unwrap();
    ledger.set("p", "karma", 10).unwrap();
    assert_eq!(rows(ledger.all_touched()), ["p/karma=10"]);
    assert_eq!(ledger.reset("p", "karma"), Ok(10));
    assert_eq!(ledger.all_touched(), Ok(vec![]));
    log.expect(&[]);
}

#[test]
fn a_definition_with_crossed_bounds_or_an_outside_initial_value_is_refused() {
    let game = Game::shop();
    let before = game.ledger().definition("gold");
    for (initial, min, max) in [(0, Some(1), Some(-1)), (0, Some(1), None), (2, None, Some(1))] {
        let definition = QuantityDefinition { initial, min, max, ..QuantityDefinition::new("gold") };
        mentions(fails(InvalidDefinition, game.ledger().define(definition)), &["gold"]);
    }
    assert_eq!(game.ledger().definition("gold"), before);
}

#[test]
fn a_new_definition_keeps_the_key_the_place_and_the_values() {
    let game = Game::played();
    let ledger = game.ledger();
    let key = ledger.key("gold");
    assert_eq!(ledger.define(QuantityDefinition { max: Some(100), ..QuantityDefinition::new("GOLD") }), key);
    assert_eq!(names(ledger.registered(None)), ["GOLD", "karma", "score"]);
    assert_eq!(ledger.add("p", "gold", 0), Ok(500));
    assert_eq!(ledger.add("p", "gold", -1), Ok(100));
}

#[test]
fn lists_have_a_fixed_order() {
    let game =
        Game::new("{'quantities':[{'id':'z','category':'Rep'},{'id':'m','initial':7},{'id':'a','category':'rep'}]}");
    let ledger = game.ledger();
    for (entity, id, value) in [("q", "a", 1), ("q", "z", 2), ("p", "m", 3)] {
        ledger.set(entity, id, value).unwrap();
    }
    assert_eq!(names(ledger.registered(Some(" REP"))), ["z", "a"]);
    assert_eq!(names(ledger.entities()), ["p", "q"]);
    assert_eq!(rows(ledger.touched("q")), ["q/z=2", "q/a=1"]);
    assert_eq!(rows(ledger.all_touched()), ["p/m=3", "q/z=2", "q/a=1"]);
    assert_eq!(rows(ledger.column("m")), ["p/m=3", "q/m=7"]);
}

#[test]
fn a_spend_goes_below_zero_only_where_the_minimum_does() {
    let game = Game::shop();
    let ledger = game.ledger();
    ledger.set("p", "score", 5).unwrap();
    assert_eq!(ledger.try_spend("p", "score", 6), Ok(false));
    assert_eq!(ledger.try_spend("p", "score", 5), Ok(true));
    assert_eq!(ledger.try_spend("p", "karma", 111), Ok(false));
    assert_eq!(ledger.try_spend("p", "karma", 110), Ok(true));
    assert_eq!(rows(ledger.touched("p")), ["p/karma=-100", "p/score=0"]);
    game.refuses(InvalidArgument, || ledger.try_spend("p", "score", -1));
    game.refuses(InvalidArgument, || ledger.transfer("p", "q", "score", i64::MIN));
}

#[test]
fn a_transfer_never_makes_or_loses_a_unit() {
    let game = Game::played();
    let ledger = game.ledger();
    ledger.set("q", "gold", 900).unwrap();
    ledger.set("p", "score", 2).unwrap();
    ledger.set("q", "score", i64::MAX - 1).unwrap();
    let log = game.watch_all();
    assert_eq!(ledger.transfer("p", "q", "gold", 101), Ok(false));
    assert_eq!(ledger.transfer("p", "q", "score", 2), Ok(false));
    assert_eq!(ledger.transfer("p", "p", "gold", 501), Ok(false));
    assert_eq!(ledger.transfer("p", "p", "gold", 500), Ok(true));
    assert_eq!(ledger.transfer("p", "r", "gold", 0), Ok(true));
    log.expect(&[]);
    assert_eq!(ledger.transfer("p", "q", "gold", 100), Ok(true));
    log.expect(&["p/gold 500>400 Transfer", "q/gold 900>1000 Transfer"]);
    assert_eq!(names(ledger.entities()), ["p", "q"]);
}

fn cells<const N: usize>(values: [i64; N]) -> [Cell<i64>; N] {
    values.map(Cell::new)
}

#[test]
fn each_slot_of_a_batch_sees_the_earlier_ones() {
    let game = Game::shop();
    let ([p, q], gold) = (["p", "q"].map(|name| game.entity_key(name).unwrap()), game.ledger().key("gold").unwrap());
    let results = cells([0; 3]);
    game.ledger().batch(BatchVerb::Add, &[p, q, p], &[gold; 3], &cells([600, 1, 600]), &results).unwrap();
    assert_eq!(results, cells([600, 1, 1000]));
    game.ledger().batch(BatchVerb::Get, &[q, p, q], &[gold; 3], &[], &results).unwrap();
    assert_eq!(results, cells([1, 1000, 1]));
}

#[test]
fn a_batch_that_fails_names_its_slot_and_changes_nothing() {
    let game = Game::played();
    let (ledger, p, gold) = (game.ledger(), game.entity_key("p").unwrap(), game.ledger().key("gold").unwrap());
    let amounts = cells([300, 300]);
    assert_eq!(
        game.refuses(Declined, || ledger.batch(BatchVerb::Spend, &[p; 2], &[gold; 2], &amounts, &[])).step(),
        Some(1)
    );
    let null = [p, Key::default()];
    assert_eq!(
        game.refuses(InvalidKey, || ledger.batch(BatchVerb::Set, &null, &[gold; 2], &amounts, &[])).step(),
        Some(1)
    );
    game.refuses(InvalidArgument, || ledger.batch(BatchVerb::Set, &[p; 2], &[gold], &amounts, &[]));
    game.refuses(InvalidArgument, || ledger.batch(BatchVerb::Set, &[p], &[gold], &amounts, &[]));
    game.refuses(InvalidArgument, || ledger.batch(BatchVerb::Set, &[p; 2], &[gold; 2], &amounts, &cells([0])));
}
