//! Saves, snapshots and captures first deliver what waits, in a handler too.

use std::thread;

use tally::{Filter, Store, World};

use crate::support::steps::{add, set_flag};
use crate::support::{Game, Log, crossing, describe, saved_file};

/// Each way to copy the state, giving the text of the copy.
const COPIES: [fn(World) -> String; 5] = [
    |world| world.save(Store::World).unwrap(),
    |world| world.save(Store::Ledger).unwrap(),
    |world| world.snapshot().unwrap().save().unwrap(),
    |world| {
        // Another thread, which may not deliver, makes the snapshot that is then overwritten.
        let mut snapshot = thread::spawn(move || world.snapshot().unwrap()).join().unwrap();
        world.capture(&mut snapshot).unwrap();
        snapshot.save().unwrap()
    },
    saved_file,
];

const REWARD: &str = r#""quantityId":"gold","value":7"#;

fn reward_at_100(game: &Game) {
    let world = game.0;
    game.subscribe(&crossing("score", 100), move |_| _ = world.ledger().add("p", "gold", 7)).unwrap();
}

#[test]
fn the_bound_thread_delivers_a_workers_changes_first_and_a_worker_does_not() {
    for copy in COPIES {
        let game = Game::shop();
        let world = game.0;
        game.bind_thread().unwrap();
        reward_at_100(&game);
        let by_worker = thread::spawn(move || world.ledger().add("p", "score", 100).map(|_| copy(world)));
        assert!(!by_worker.join().unwrap().unwrap().contains(REWARD));
        assert!(copy(world).contains(REWARD));
        game.dispatch().unwrap();
        assert_eq!(game.gold("p"), 7);
    }
}

#[test]
fn an_unbound_world_delivers_what_a_job_queued() {
    let game = Game::shop();
    reward_at_100(&game);
    game.apply_queued(&[add("p", "score", 100)]).unwrap();
    assert!(game.text().contains(REWARD));
}

#[test]
fn an_autosave_that_subscribed_before_the_reward_holds_it() {
    for (copy, whole_batch) in COPIES.into_iter().flat_map(|copy| [(copy, false), (copy, true)]) {
        let (game, saves) = (Game::shop(), Log::default());
        let (world, record) = (game.0, saves.clone());
        let filter = Filter { whole_batch, ..Filter::new(Store::Ledger) };
        game.subscribe(&filter, move |_| record.push(copy(world).contains(REWARD))).unwrap();
        reward_at_100(&game);
        game.ledger().add("p", "score", 100).unwrap();
        saves.expect(&["true", "true"]);
        assert_eq!(game.gold("p"), 7);
    }
}

/// A handler that saves at its first call, and notes where each call begins and ends.
fn saver(game: &Game, log: &Log) -> tally::Key {
    let (log, mut has_saved) = (log.clone(), false);
    game.on(Store::Ledger, move |world, change| {
        log.push(format!("saver {}", describe(change)));
        if !std::mem::replace(&mut has_saved, true) {
            log.push(if world.save(Store::World).is_ok() { "saved" } else { "not saved" });
        }
    })
}

fn three_changes(game: &Game) {
    game.apply_queued(&[add("p", "gold", 1), add("p", "gold", 1)]).unwrap();
    game.ledger().add("p", "gold", 1).unwrap();
}

#[test]
fn calls_for_the_saving_handler_wait_in_order_until_it_returns() {
    let (game, log) = (Game::shop(), Log::default());
    saver(&game, &log);
    log.listen(game.0, &Filter::new(Store::Ledger));
    three_changes(&game);
    log.expect(&[
        "saver p/gold 0>1 Add",
        "p/gold 0>1 Add",
        "p/gold 1>2 Add",
        "p/gold 2>3 Add",
        "saved",
        "saver p/gold 1>2 Add",
        "saver p/gold 2>3 Add",
    ]);
}

#[test]
fn waiting_calls_end_with_the_subscription_the_state_or_the_world() {
    type Ending = fn(World, tally::Key) -> tally::Result<()>;
    let endings: [(Ending, _); 3] = [
        (|world, saver| world.unsubscribe(saver), "saved"),
        (|world, _| world.reset(Store::World), "saved"),
        (|world, _| world.destroy(), "not saved"),
    ];
    for (end, outcome) in endings {
        let (game, log) = (Game::shop(), Log::default());
        let key = saver(&game, &log);
        game.on(Store::Ledger, move |world, change| {
            if change.new == 3.into() {
                end(world, key).unwrap();
            }
        });
        three_changes(&game);
        log.expect(&["saver p/gold 0>1 Add", outcome]);
    }
}

#[test]
fn a_handler_may_save_to_the_file_whose_save_is_delivering() {
    let (game, folder) = (Game::shop(), tempfile::tempdir().unwrap());
    let path = folder.path().join("save");
    let same = path.clone();
    game.on(Store::Flags, move |world, _| {
        world.save_file(&same).unwrap();
        world.ledger().add("p", "gold", 7).unwrap();
    });
    game.apply_queued(&[set_flag("met", true)]).unwrap();
    game.save_file(&path).unwrap();
    assert!(std::fs::read_to_string(path).unwrap().contains(REWARD));
}

#[test]
fn a_worker_that_never_stops_writing_does_not_hold_a_save_up() {
    let game = Game::shop();
    game.bind_thread().unwrap();
    game.on(Store::Ledger, |world, _| _ = thread::spawn(move || world.ledger().add("p", "score", 1)).join());
    game.apply_queued(&[add("p", "score", 1)]).unwrap();
    let loaded = Game::shop();
    loaded.restore(game.text()).unwrap();
    assert!(loaded.ledger().get("p", "score").unwrap() > 1);
}
