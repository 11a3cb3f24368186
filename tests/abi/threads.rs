//! Eight threads on one world, over four stores. A deadlock would hang the test.

use std::ptr::null_mut;
use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use tally::ffi::*;

use crate::calls::*;
use crate::probe::{Call, Probe};

const THREADS: i64 = 8;
const DEFINITIONS: &str = r#"{"quantities": [{"id": "gold"}], "attributes": [{"id": "speed"}],
    "resources": [{"id": "wood"}]}"#;

type Outcome = Result<(), tally_status>;

fn done(status: tally_status) -> Outcome {
    if status == TALLY_OK { Ok(()) } else { Err(status) }
}

fn race(work: impl Fn(i64) + Sync) {
    let work = &work;
    thread::scope(|scope| (0..THREADS).for_each(|number| _ = scope.spawn(move || work(number))));
}

/// Adds 1 to a shared value in each store that adds, and sets the thread's own flag to `turn`.
unsafe fn write_to_each_store(world: tally_world, number: i64, turn: i64) -> Outcome {
    let (player, flag) = (name("player"), format!("thread{number}"));
    done(tally_ledger_add(world, &player, &name("gold"), 1, null_mut()))?;
    done(tally_attribute_add_base(world, &player, &name("speed"), 1.0, null_mut()))?;
    done(tally_flag_set(world, &name(&flag), &int(turn), null_mut()))?;
    done(tally_consumption_add(world, &name("wood"), 1))
}

/// Subscribes and attaches for the length of `play`, and leaves both callbacks in `probes`.
unsafe fn with_callbacks(world: tally_world, probes: &Mutex<Vec<Arc<Probe>>>, play: impl Fn() -> Outcome) -> Outcome {
    let (handler, provider) = (Probe::idle(), Probe::giving(1.0));
    probes.lock().unwrap().push(handler.clone());
    let subscription = handler.subscribe(world, filter(TALLY_STORE_LEDGER))?;
    probes.lock().unwrap().push(provider.clone());
    let attachment = provider.attach(world, "player")?;
    play()?;
    try_get(|out| tally_attribute_get(world, &name("player"), &name("speed"), out))?;
    done(tally_attribute_detach(world, attachment))?;
    done(tally_world_unsubscribe(world, subscription))
}

#[test]
fn no_update_is_lost_and_each_value_is_heard_in_order() {
    const TURNS: i64 = 500;
    let (world, combiner) = (create_world(0, DEFINITIONS), Probe::idle());
    ok(combiner.set_combiner(world));
    let probes = Mutex::new(vec![combiner]);
    // Gold, speed, and each thread's flag.
    let latest = Arc::new([const { AtomicI64::new(0) }; 2 + THREADS as usize]);
    for store in [TALLY_STORE_LEDGER, TALLY_STORE_ATTRIBUTES, TALLY_STORE_FLAGS] {
        let latest = latest.clone();
        let watcher = Probe::new(move |call| {
            let Call::Changes([change]) = call else { return };
            let position = match unsafe { read(change.item.name) } {
                "gold" => 0,
                "speed" => 1,
                flag => 2 + flag["thread".len()..].parse::<usize>().unwrap(),
            };
            let [old, new] = [change.old_value, change.new_value].map(|value| value.integer + value.number as i64);
            assert_eq!((latest[position].swap(new, SeqCst), new), (old, old + 1));
        });
        watcher.subscribe(world, filter(store)).unwrap();
        probes.lock().unwrap().push(watcher);
    }

    race(|number| {
        for turn in 1..=TURNS {
            unsafe { with_callbacks(world, &probes, || write_to_each_store(world, number, turn)) }.unwrap();
            assert!(save(world, TALLY_STORE_FLAGS).contains(&format!(r#"{number}","kind":"int","value":{turn}}}"#)));
        }
    });

    let heard: Vec<_> = latest.iter().map(|value| value.load(SeqCst)).collect();
    assert_eq!(heard, [&[THREADS * TURNS; 2][..], &[TURNS; THREADS as usize]].concat());
    let wood = get(|out| unsafe { tally_consumption_get_counter(world, &name("wood"), out) });
    assert_eq!(wood.accumulator, THREADS * TURNS);
    ok(tally_world_destroy(world));
    probes.into_inner().unwrap().iter().for_each(|probe| probe.assert_ended());
}

#[test]
fn loads_rollbacks_and_the_end_of_the_world_may_come_at_any_moment() {
    for round in 0..16 {
        let (log, combiner) = (Probe::idle(), Probe::idle());
        let host = log.create_host();
        let world = create_world(host, DEFINITIONS);
        ok(combiner.set_combiner(world));
        let (probes, snapshot) = (Mutex::new(vec![combiner]), get(|out| unsafe { tally_snapshot_create(world, out) }));
        let play = |number, turn| unsafe {
            write_to_each_store(world, number, turn)?;
            done(match turn % 4 {
                0 => {
                    let saved = take(try_get(|out| tally_world_save(world, TALLY_STORE_WORLD, out))?);
                    tally_world_load(world, TALLY_STORE_WORLD, &text(&saved), TALLY_LOAD_REPLACE, null_mut())
                }
                1 => tally_snapshot_capture(world, snapshot),
                2 => tally_snapshot_rollback(world, snapshot),
                _ => tally_consumption_advance(world, 9000, null_mut()),
            })
        };

        race(|number| {
            let played = (0..40).try_for_each(|turn| unsafe { with_callbacks(world, &probes, || play(number, turn)) });
            match played {
                Ok(()) if number != round % THREADS => {}
                Ok(()) if round < THREADS => ok(tally_world_destroy(world)),
                Ok(()) => ok(tally_host_shutdown(host)),
                Err(status) => assert_eq!(status, TALLY_ERROR_INVALID_HANDLE, "{}", last_message()),
            }
        });

        assert_eq!(tally_host_shutdown(host) == TALLY_OK, round < THREADS);
        ok(tally_snapshot_destroy(snapshot));
        probes.into_inner().unwrap().iter().chain([&log]).for_each(|probe| probe.assert_ended());
    }
}
