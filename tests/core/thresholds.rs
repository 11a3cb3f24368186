//! Thresholds judge each slot's net move in a commit.

use std::cell::Cell;

use tally::{BatchVerb, Filter, Store};

use crate::support::Game;
use crate::support::steps::{add, set, spend, transfer};

fn at_100() -> Filter {
    Filter { threshold: Some(100), ..Filter::new(Store::Ledger) }
}

#[test]
fn a_batch_that_names_a_slot_again_counts_once() {
    let game = Game::shop();
    game.ledger().set("p", "gold", 50).unwrap();
    let log = game.watch(at_100());
    let (entities, ids) = ([game.entity_key("p").unwrap(); 3], [game.ledger().key("gold").unwrap(); 3]);
    let batch = |verb, amounts: [i64; 3]| game.ledger().batch(verb, &entities, &ids, &amounts.map(Cell::new), &[]);
    batch(BatchVerb::Add, [80, 5, -80]).unwrap();
    log.expect(&[]);
    batch(BatchVerb::Set, [200, 0, 150]).unwrap();
    log.expect(&["p/gold 55>150 Set"]);
    batch(BatchVerb::Spend, [1, 60, 1]).unwrap();
    log.expect(&["p/gold 150>88 Spend"]);
}

#[test]
fn the_net_move_has_the_place_and_cause_of_the_last_real_change() {
    let game = Game::shop();
    let log = game.watch(at_100());
    let steps = [set("p", "gold", 300), add("p", "score", 100), transfer("p", "q", "gold", 150), add("p", "score", 0)];
    game.apply(&steps).unwrap();
    log.expect(&["p/score 0>100 Add", "p/gold 0>150 Transfer", "q/gold 0>150 Transfer"]);
}

#[test]
fn a_subscriber_that_takes_whole_batches_gets_the_net_moves_in_one_call() {
    let game = Game::shop();
    let log = game.watch_batches(at_100());
    game.apply(&[
        add("p", "gold", 120),
        add("q", "gold", 120),
        add("r", "gold", 120),
        spend("p", "gold", 10),
        spend("r", "gold", 30),
    ])
    .unwrap();
    log.expect(&["q/gold 0>120 Add, p/gold 0>110 Spend"]);
}

#[test]
fn separate_commits_that_wait_together_are_judged_apart() {
    let game = Game::shop();
    let log = game.watch(Filter { entity: Some("p".into()), ..at_100() });
    game.apply_queued(&[add("p", "gold", 120)]).unwrap();
    game.apply(&[spend("p", "gold", 120)]).unwrap();
    log.expect(&["p/gold 0>120 Add", "p/gold 120>0 Spend"]);
}
