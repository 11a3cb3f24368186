//! The limits on waiting events, and on handlers that cause more of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::thread;

use tally::ErrorKind::Limit;
use tally::limits::*;
use tally::{Change, Store, World};

use crate::support::process::capped;
use crate::support::steps::{add, set, set_flag};
use crate::support::{Game, Log, entry, fails, mentions, whole_save};

#[test]
fn events_held() {
    capped(1024, 60, || {
        let (game, heard) = (Game::shop(), Arc::new(AtomicUsize::new(0)));
        let count = heard.clone();
        game.on(Store::Ledger, move |_, _| _ = count.fetch_add(1, Relaxed));
        let thousand = vec![add("p", "score", 1); 1000];
        (1..EVENTS_HELD / 1000).for_each(|_| _ = game.apply_queued(&thousand).unwrap());
        game.apply_queued(&thousand[1..]).unwrap();
        fails(Limit, game.apply_queued(&[set_flag("met", true), set("p", "gold", 1), set("q", "gold", 1)]));
        game.apply_queued(&thousand[..1]).unwrap();
        mentions(fails(Limit, game.apply_queued(&thousand[..1])), &[&EVENTS_HELD.to_string()]);
        assert_eq!(game.text(), whole_save(&entry("p", "score", EVENTS_HELD), ""));
        game.dispatch().unwrap();
        assert_eq!(game.ledger().add("p", "score", 1), Ok(EVENTS_HELD as i64 + 1));
        assert_eq!(heard.load(Relaxed), EVENTS_HELD + 1);
    });
}

/// A bound world whose queue a worker has filled.
fn with_full_queue(handler: impl FnMut(World, &Change) + Send + 'static) -> Game {
    let game = Game::shop();
    game.bind_thread().unwrap();
    game.on(Store::Ledger, handler);
    let (world, thousand) = (game.0, vec![add("p", "score", 1); 1000]);
    let fill = move || {
        (0..EVENTS_HELD / 1000).for_each(|_| _ = world.apply(&thousand).unwrap());
        world.ledger().add("p", "score", 1)
    };
    mentions(fails(Limit, thread::spawn(fill).join().unwrap()), &["dispatch"]);
    game
}

#[test]
fn the_bound_thread_and_its_handlers_write_to_a_full_queue() {
    capped(1024, 60, || {
        let heard = Arc::new(AtomicUsize::new(0));
        let count = heard.clone();
        let game = with_full_queue(move |world, _| {
            if count.fetch_add(1, Relaxed) == 0 {
                world.apply(&vec![add("p", "score", 1); 5000]).unwrap();
            }
        });
        assert_eq!(game.ledger().add("p", "gold", 7), Ok(7));
        assert_eq!(heard.load(Relaxed), EVENTS_HELD + 5001);
        let world = game.0;
        let total = thread::spawn(move || world.ledger().add("p", "score", 1)).join().unwrap();
        assert_eq!(total, Ok(EVENTS_HELD as i64 + 5001));
    });
}

#[test]
fn handlers_that_multiply_end_in_an_error_on_the_bound_thread_too() {
    capped(1024, 60, || {
        let (game, (sender, refusals)) = (Game::shop(), channel());
        game.bind_thread().unwrap();
        let thousand = vec![add("p", "score", 1); 1000];
        game.on(Store::Ledger, move |world, _| {
            if let Err(error) = world.apply(&thousand) {
                sender.send(error.kind()).unwrap();
                world.destroy().unwrap();
            }
        });
        game.ledger().add("p", "score", 1).unwrap();
        assert_eq!(refusals.try_recv(), Ok(Limit));
    });
}

#[test]
fn handler_cascade() {
    capped(64, 20, || {
        let (game, (sender, refusals)) = (Game::shop(), channel());
        game.on(Store::Ledger, move |world, _| {
            _ = world.ledger().add("p", "score", 1).map_err(|error| sender.send(error));
        });
        let each = (1 + FREE_GENERATIONS + HANDLER_CASCADE) as i64;
        for round in 1..=2 {
            game.ledger().add("p", "score", 1).unwrap();
            assert_eq!(game.ledger().get("p", "score"), Ok(round * each));
            mentions(fails::<()>(Limit, Err(refusals.try_recv().unwrap())), &["score"]);
        }
    });
}

#[test]
fn cascades_that_fan_out_or_reload_end_too() {
    capped(256, 20, || {
        let game = Game::shop();
        game.on(Store::Ledger, |world, _| (0..10).for_each(|_| _ = world.ledger().add("p", "score", 1)));
        game.ledger().add("p", "score", 1).unwrap();
        let free: usize = (0..=FREE_GENERATIONS as u32).map(|generation| 10_usize.pow(generation)).sum();
        assert_eq!(game.ledger().get("p", "score"), Ok((free + HANDLER_CASCADE) as i64));
        let (sender, outcomes) = channel();
        game.on(Store::World, move |world, _| sender.send(world.reset(Store::World)).unwrap());
        game.reset(Store::World).unwrap();
        fails(Limit, outcomes.try_iter().last().unwrap());
    });
}

#[test]
fn a_wide_answer_or_many_short_chains_are_no_cascade() {
    capped(256, 20, || {
        let (game, many) = (Game::shop(), 2 * HANDLER_CASCADE);
        let crowd: Vec<_> = (0..many).map(|number| set(&format!("e{number}"), "gold", 1)).collect();
        game.on(Store::Flags, move |world, _| _ = world.apply(&crowd));
        game.on(Store::Ledger, |world, change| {
            if change.id.name == "gold" {
                _ = world.ledger().add("p", "score", 1);
            }
        });
        game.flags().set("payday", true).unwrap();
        assert_eq!(game.ledger().get("p", "score"), Ok(many as i64));

        // Each change of one batch starts a chain that runs past the free generations, and ends.
        let (game, length) = (Game::shop(), 2 * FREE_GENERATIONS as i64);
        game.on(Store::Ledger, move |world, change| {
            if change.new != length.into() {
                _ = world.ledger().add(&*change.entity.name, "gold", 1);
            }
        });
        game.apply(&(0..many).map(|number| set(&format!("e{number}"), "gold", 1)).collect::<Vec<_>>()).unwrap();
        assert!(game.ledger().column("gold").unwrap().iter().all(|row| row.value == length.into()));
    });
}

#[test]
fn nested_deliveries() {
    capped(64, 20, || {
        let (game, log) = (Game::shop(), Log::default());
        for number in 0..NESTED_DELIVERIES + 3 {
            let log = log.clone();
            game.on(Store::Flags, move |world, _| log.push(world.save(Store::World).map_or(usize::MAX, |_| number)));
        }
        game.flags().set("met", true).unwrap();
        // The first eight each deliver to the next. The rest save without delivering, and so finish first.
        log.expect(&["8", "9", "10", "7", "6", "5", "4", "3", "2", "1", "0"]);
    });
}
