//! Many threads in one world.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;

use tally::ErrorKind::{Declined, InvalidHandle};
use tally::{Filter, LoadMode, Store, Value, limits};

use crate::support::process::capped;
use crate::support::steps::{add, add_base, set_flag, spend};
use crate::support::{Game, Log, OnDrop, fails};

const THREADS: i64 = 8;

/// Runs `work` on each thread, and `meanwhile` on this one again and again until they finish.
fn race(work: impl Fn(i64) + Sync, mut meanwhile: impl FnMut()) {
    thread::scope(|scope| {
        let work = &work;
        let workers: Vec<_> = (0..THREADS).map(|number| scope.spawn(move || work(number))).collect();
        while !workers.iter().all(|worker| worker.is_finished()) {
            meanwhile();
            thread::yield_now();
        }
    });
    meanwhile();
}

#[test]
fn no_update_is_lost_and_one_thread_at_a_time_delivers_them_in_order() {
    for bound in [false, true] {
        let (game, faults, home) = (Game::shop(), Log::default(), thread::current().id());
        let (latest, busy) = ([(); 2].map(|()| Arc::new(AtomicI64::new(0))), Arc::new(AtomicBool::new(false)));
        for latest in latest.clone() {
            let (faults, busy) = (faults.clone(), busy.clone());
            game.on(Store::Ledger, move |_, change| {
                let (overlaps, old) = (busy.swap(true, SeqCst), latest.fetch_add(1, SeqCst));
                if overlaps || change.old != old.into() || bound && thread::current().id() != home {
                    faults.push(format!("{change:?} after {old}"));
                }
                busy.store(false, SeqCst);
            });
        }
        if bound {
            game.bind_thread().unwrap();
        }
        let work = |_| (0..5000).for_each(|_| _ = game.ledger().add("p", "score", 1).unwrap());
        race(work, || {
            if bound {
                game.dispatch().unwrap()
            }
        });
        assert_eq!(game.ledger().get("p", "score"), Ok(THREADS * 5000));
        assert_eq!(latest.map(|latest| latest.load(SeqCst)), [THREADS * 5000; 2]);
        faults.expect(&[]);
    }
}

#[test]
fn every_unit_consumed_is_counted_exactly_once_while_updates_run() {
    // With these settings a rate is exactly what its update folded in.
    let game = Game::new("{'resources':[{'id':'wood'}],'consumption':{'updatesPerDay':1,'blend':1}}");
    let (consumption, mut counted) = (game.consumption(), 0);
    let work = |_| {
        for _ in 0..20_000 {
            consumption.add("wood", 1).unwrap();
            consumption.add_all(&[2]).unwrap();
        }
    };
    race(work, || {
        consumption.update().unwrap();
        counted += consumption.get("wood").unwrap();
    });
    assert_eq!(counted, THREADS * 20_000 * 3);
}

#[test]
fn no_save_or_snapshot_holds_half_a_transaction_and_nothing_is_spent_twice() {
    let (game, copy, sold) = (Game::shop(), Game::shop(), AtomicI64::new(0));
    game.ledger().set("p", "score", 10_000).unwrap();
    let purchase = [add("shop", "score", 1), add_base("p", "vigour", 1.0), spend("p", "score", 1)];
    let work = |_| {
        for _ in 0..2000 {
            match game.apply(&purchase) {
                Ok(_) => _ = sold.fetch_add(1, SeqCst),
                declined => _ = fails(Declined, declined),
            }
        }
    };
    race(work, || {
        for save in [game.text(), game.snapshot().unwrap().save().unwrap()] {
            copy.restore(save).unwrap();
            let [left, paid] = ["p", "shop"].map(|entity| copy.ledger().get(entity, "score").unwrap());
            assert_eq!((left + paid, copy.attributes().base("p", "vigour")), (10_000, Ok(20.0 + paid as f64)));
        }
    });
    assert_eq!(sold.into_inner(), 10_000);
}

#[test]
fn threads_may_write_subscribe_save_load_and_destroy_at_once() {
    for round in 0..20 {
        let (game, unreleased) = (Game::played(), Arc::new(AtomicI64::new(0)));
        let (world, snapshot) = (game.0, game.snapshot().unwrap());
        let marker = || {
            let count = unreleased.clone();
            count.fetch_add(1, SeqCst);
            OnDrop(move || _ = count.fetch_sub(1, SeqCst))
        };
        let turn = |number: i64| {
            let (handler, provider) = (marker(), marker());
            let subscription = world.subscribe(&Filter::new(Store::Ledger), move |_| {
                let _owned = &handler;
                let _ = world.flags().set("heard", number);
            })?;
            let provider = world.attributes().attach("p", move |_, _| {
                let _owned = &provider;
                Ok(())
            })?;
            world.apply(&[add("p", "score", 1), set_flag("met", Value::None), add_base("p", "health", -1.0)])?;
            world.consumption().advance(9000)?;
            world.remove_entity("q")?;
            match number % 3 {
                0 => _ = world.load(Store::World, world.save(Store::World)?.as_bytes(), LoadMode::Replace)?,
                1 => world.rollback(&snapshot)?,
                _ => _ = world.ledger().add("q", "gold", 1)?,
            }
            world.attributes().detach(provider)?;
            world.unsubscribe(subscription)
        };
        let work = |number| match (0..100).try_for_each(|_| turn(number)) {
            Ok(()) if number == round % THREADS => world.destroy().unwrap(),
            Ok(()) => {}
            ended => _ = fails(InvalidHandle, ended),
        };
        race(work, || thread::sleep(std::time::Duration::from_millis(1)));
        fails(InvalidHandle, world.dispatch());
        assert_eq!(unreleased.load(SeqCst), 0);
    }
}

#[test]
fn a_write_delivers_few_of_a_busy_workers_changes_and_the_worker_delivers_the_rest() {
    capped(256, 60, || {
        const WRITES: i64 = 5 * limits::OTHERS_EVENTS as i64;
        let (game, home, (start, started)) = (Game::shop(), thread::current().id(), mpsc::channel());
        let [at_home, heard] = [(); 2].map(|()| Arc::new(AtomicI64::new(0)));
        let (own, all) = (at_home.clone(), heard.clone());
        game.on(Store::Ledger, move |world, change| {
            if change.entity.name == "p" {
                start.send(()).unwrap();
                while world.ledger().get("worker", "score").unwrap() <= limits::OTHERS_EVENTS as i64 {
                    thread::yield_now();
                }
            } else {
                own.fetch_add((thread::current().id() == home).into(), SeqCst);
                all.fetch_add(1, SeqCst);
            }
        });
        thread::scope(|scope| {
            let ledger = game.ledger();
            scope
                .spawn(move || started.recv().map(|()| (0..WRITES).for_each(|_| _ = ledger.add("worker", "score", 1))));
            ledger.add("p", "score", 1).unwrap();
        });
        assert_eq!((at_home.load(SeqCst), heard.load(SeqCst)), (limits::OTHERS_EVENTS as i64, WRITES));
    });
}

#[test]
fn a_handler_may_wait_for_a_thread_that_writes_more_than_a_turn_takes_on() {
    let (game, writes) = (Game::shop(), 3 * limits::OTHERS_EVENTS as usize);
    let log = game.watch(Filter::new(Store::Flags));
    game.on(Store::Ledger, move |world, _| {
        thread::spawn(move || (0..writes).for_each(|at| _ = world.flags().set("n", at as i64))).join().unwrap();
    });
    game.ledger().add("p", "gold", 1).unwrap();
    assert_eq!(log.take().len(), writes);
}

#[test]
fn a_save_holds_every_reward_while_a_worker_goes_on_earning() {
    let (game, copy) = (Game::shop(), Game::shop());
    game.bind_thread().unwrap();
    game.on(Store::Ledger, |world, change| _ = world.flags().set("rewarded", change.new.clone()));
    game.ledger().add("p", "score", 1).unwrap();
    thread::scope(|scope| {
        let worker = scope.spawn(|| (0..20_000).for_each(|_| _ = game.ledger().add("p", "score", 1)));
        for is_last in std::iter::repeat_with(|| worker.is_finished()) {
            copy.restore(game.text()).unwrap();
            assert_eq!(copy.flags().get("rewarded"), copy.ledger().get("p", "score").map(Value::Int));
            if is_last {
                break;
            }
        }
    });
}
