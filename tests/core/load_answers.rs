//! What handlers may write while they answer a load of the ledger's section.

use std::cell::Cell;
use std::fmt::Debug;
use std::thread;

use tally::ErrorKind::{Declined, InvalidArgument, UnknownId};
use tally::{BatchVerb, Cause, Result, Step, Store, World};

use crate::support::steps::{add, add_base, set_flag, spend, transfer};
use crate::support::{Game, Log, entry, mentions};

fn load(game: &Game, score: i64) {
    game.load_entries(Store::Ledger, &[entry("p", "gold", 50), entry("p", "score", score)].join(",")).unwrap();
}

/// Has a handler make `write` in answer to each of a load's two changes. It must give `expected` and change nothing.
#[track_caller]
fn assert_skipped<T: Debug + 'static>(write: fn(World) -> T, expected: T) {
    let ((game, log), untroubled, outcomes) = (Game::logged(), Game::shop(), Log::default());
    let record = outcomes.clone();
    game.on(Store::Ledger, move |world, _| record.push(format!("{:?}", write(world))));
    for game in [&game, &untroubled] {
        game.attributes().set_base("p", "speed", 2.0).unwrap();
        load(game, 600);
    }
    assert_eq!(outcomes.take(), vec![format!("{expected:?}"); 2]);
    assert_eq!(game.text(), untroubled.text());
    let [line] = log.take().try_into().unwrap();
    mentions(line, &["skipped", "load"]);
}

fn batch(world: World, verb: BatchVerb) -> Result<i64> {
    let (entities, ids, values) = ([world.entity_key("p")?], [world.ledger().key("gold")?], [Cell::new(5)]);
    world.ledger().batch(verb, &entities, &ids, &values, &values).map(|()| values[0].get())
}

fn stop<T: Debug>(outcome: Result<T>) -> (tally::ErrorKind, Option<usize>) {
    outcome.map_err(|error| (error.kind(), error.step())).unwrap_err()
}

#[test]
fn single_writes_are_skipped() {
    assert_skipped(|world| world.ledger().set("p", "gold", 1), Ok(50));
    assert_skipped(|world| world.ledger().add("p", "gold", 1), Ok(50));
    assert_skipped(|world| world.ledger().add("newcomer", "karma", 1), Ok(10));
    assert_skipped(|world| world.ledger().reset("p", "gold"), Ok(50));
    assert_skipped(|world| world.ledger().try_spend("p", "gold", 1), Ok(false));
    assert_skipped(|world| world.ledger().transfer("p", "q", "gold", 1), Ok(false));
    assert_skipped(|world| world.reset_entity("p"), Ok(()));
    assert_skipped(|world| world.remove_entity("p"), Ok(()));
}

#[test]
fn batches_and_transactions_are_skipped_whole() {
    assert_skipped(|world| batch(world, BatchVerb::Set), Ok(50));
    assert_skipped(|world| batch(world, BatchVerb::Add), Ok(50));
    assert_skipped(|world| stop(batch(world, BatchVerb::Spend)), (Declined, Some(0)));
    fn reward() -> [Step; 3] {
        [set_flag("paid", true), add("p", "gold", 1), add_base("p", "speed", 1.0)]
    }
    let as_they_stand = vec![tally::Value::None, 50.into(), 2.0.into()];
    assert_skipped(|world| world.apply(&reward()), Ok(as_they_stand.clone()));
    assert_skipped(|world| world.apply_queued(&reward()), Ok(as_they_stand));
    assert_skipped(|world| stop(world.apply(&[set_flag("paid", true), spend("p", "gold", 1)])), (Declined, Some(1)));
    assert_skipped(|world| stop(world.apply(&[transfer("p", "q", "gold", 1)])), (Declined, Some(0)));
}

#[test]
fn bad_input_is_still_an_error() {
    assert_skipped(|world| stop(world.apply(&[add("p", "gold", 1), add("p", "glod", 1)])), (UnknownId, Some(1)));
    assert_skipped(
        |world| stop(world.apply(&[add("p", "gold", 1), spend("p", "gold", -1)])),
        (InvalidArgument, Some(1)),
    );
    assert_skipped(|world| stop(world.apply(&[add("p", "gold", 1), set_flag("", 1)])), (InvalidArgument, Some(1)));
}

#[test]
fn a_slot_that_nobody_listens_to_is_guarded_too() {
    let (game, _log) = Game::logged();
    let world = game.0;
    let score = tally::Filter { ids: tally::Ids::One("score".into()), ..tally::Filter::new(Store::Ledger) };
    game.subscribe(&score, move |_| _ = (world.ledger().add("p", "gold", 1), batch(world, BatchVerb::Add))).unwrap();
    load(&game, 600);
    assert_eq!(game.gold("p"), 50);
}

#[test]
fn other_stores_take_the_write_but_their_handlers_cannot_reach_the_ledger() {
    let (game, log) = Game::logged();
    game.on(Store::Ledger, |world, change| _ = world.apply(&[set_flag("seen", change.new.clone())]));
    game.on(Store::Flags, |world, _| _ = world.attributes().add_base("p", "speed", 1.0));
    game.on(Store::Attributes, |world, _| _ = world.ledger().add("p", "gold", 100));
    load(&game, 600);
    assert_eq!((game.flags().get("seen"), game.attributes().base("p", "speed")), (Ok(600.into()), Ok(3.0)));
    assert_eq!((game.gold("p"), log.take().len()), (50, 1));
    load(&game, 700);
    assert_eq!((game.gold("p"), log.take().len()), (50, 1));
    assert_eq!(game.ledger().add("q", "gold", 1), Ok(1));
}

#[test]
fn an_earlier_change_that_is_delivered_with_the_load_still_pays() {
    let (game, _log) = Game::logged();
    game.on(Store::Ledger, |world, change| {
        if change.id.name == "score" {
            world.ledger().add("p", "gold", 100).unwrap();
        }
    });
    game.apply_queued(&[add("p", "score", 1)]).unwrap();
    load(&game, 600);
    assert_eq!(game.gold("p"), 150);
}

#[test]
fn another_thread_writes_freely_meanwhile() {
    let (game, log) = Game::logged();
    game.on(Store::Ledger, |world, change| {
        if change.cause == Cause::Load {
            thread::spawn(move || world.ledger().add("q", "gold", 1)).join().unwrap().unwrap();
        }
    });
    load(&game, 600);
    assert_eq!(game.gold("q"), 2);
    log.expect(&[]);
}

#[test]
fn handlers_of_reloaded_notices_write_freely() {
    let (game, log) = Game::logged();
    game.on(Store::World, |world, _| _ = world.ledger().add("q", "gold", 1));
    game.restore(game.text()).unwrap();
    assert_eq!(game.gold("q"), 1);
    game.on(Store::Ledger, |world, change| {
        if change.id.name == "score" {
            world.reset(Store::Flags).unwrap();
        }
    });
    load(&game, 600);
    assert_eq!(game.gold("q"), 1);
    log.expect(&[]);
}
