//! The reads and the ends of turns that take no lock, against threads that write.
//!
//! ThreadSanitizer sees no fault in atomics alone. So each test passes plain memory from thread to thread with only the
//! library's atomics to order it, and `cargo xtask soak races` reports an ordering that is too weak as a data race.

use std::cell::UnsafeCell;
use std::ptr::null_mut;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::thread;

use tally::ffi::*;

use crate::binding::{Due, Memo, Words, Written, play_turn};
use crate::calls::*;
use crate::probe::Probe;

const DEFINITIONS: &str = r#"{"quantities": [{"id": "gold"}, {"id": "copy"}]}"#;
const WRITES: u64 = 300;

/// A number that nothing guards.
#[derive(Default)]
struct Plain(UnsafeCell<u64>);

unsafe impl Sync for Plain {}

impl Plain {
    fn get(&self) -> u64 {
        unsafe { *self.0.get() }
    }

    fn set(&self, value: u64) {
        unsafe { *self.0.get() = value }
    }
}

fn quantity(world: tally_world, id: &str) -> tally_key {
    get(|out| unsafe { tally_ledger_find(world, &name(id), out) })
}

/// A world in which the player's two quantities and the flag `day` only ever rise, to the number of the write.
struct Race {
    world: tally_world,
    words: Words,
    ids: [tally_key; 2],
    row: Memo,
    flag: Memo,
    /// Of an entity that comes and goes, and whose index other entities take in between.
    guests_row: Memo,
    /// Each is set just before the write of its number.
    notes: Vec<Plain>,
    /// The last number whose write has returned.
    written: AtomicU64,
    recalls: AtomicU64,
}

impl Race {
    fn new() -> Self {
        let world = create_world(0, DEFINITIONS);
        let (words, ids) = (Words::of(world), ["gold", "copy"].map(|id| quantity(world, id)));
        let (row, flag, guests_row, written, recalls) = Default::default();
        let notes = (0..=WRITES).map(|_| Plain::default()).collect();
        let race = Self { world, words, ids, row, flag, guests_row, notes, written, recalls };
        race.read_all().unwrap();
        race
    }

    unsafe fn write(&self, number: u64) {
        let (world, player, value) = (self.world, name("player"), number as i64);
        let set = |entity, id, value| ok(tally_ledger_set(world, &name(entity), &name(id), value, null_mut()));
        self.notes[number as usize].set(number);
        match number % 7 {
            0 => {
                let steps = ["gold", "copy"].map(|id| step(TALLY_STEP_SET, player, name(id), int(value)));
                ok(tally_world_apply(world, steps.as_ptr(), 2, 0, null_mut(), null_mut()));
            }
            1 => {
                let rest = tally_flag_write { memo: self.flag.as_ptr(), ..Default::default() };
                let written = &mut tally_written::default();
                return ok(tally_world_write_flag(world, TALLY_VALUE_INT, &name("day"), number, &rest, written));
            }
            2 => return ok(tally_flag_set(world, &name("day"), &int(value), null_mut())),
            _ => ["copy", "gold"].into_iter().for_each(|id| set("player", id, value)),
        }
        self.written.store(number, SeqCst);
        match number % 17 {
            0 => ok(tally_world_load(world, TALLY_STORE_WORLD, &text(&save(world, TALLY_STORE_WORLD)), 0, null_mut())),
            4 => {
                let snapshot = get(|out| tally_snapshot_create(world, out));
                set("stranger", "gold", -1);
                ok(tally_snapshot_rollback(world, snapshot));
                ok(tally_snapshot_destroy(snapshot));
            }
            6 | 13 => {
                ok(tally_entity_remove(world, &name("guest")));
                set("stranger", "gold", -1);
                Memo::default().remember(world, TALLY_STORE_LEDGER, "stranger", "gold").unwrap();
            }
            8 | 15 => {
                ok(tally_entity_remove(world, &name("stranger")));
                set("guest", "gold", value);
            }
            _ => {}
        }
    }

    fn read(&self, memo: &Memo, store: u32, entity: &str, id: &str, key: tally_key) -> Result<u64, tally_status> {
        let recalled = memo.recall(self.words, key);
        self.recalls.fetch_add(recalled.is_some().into(), Relaxed);
        let value = recalled.map_or_else(|| memo.remember(self.world, store, entity, id), Ok)?.bits;
        assert_eq!(self.notes.get(value as usize).map(Plain::get), Some(value), "{entity}/{id}");
        Ok(value)
    }

    fn read_all(&self) -> Result<[u64; 3], tally_status> {
        let gold = self.read(&self.row, TALLY_STORE_LEDGER, "player", "gold", self.ids[0])?;
        let copy = self.read(&self.row, TALLY_STORE_LEDGER, "player", "copy", self.ids[1])?;
        let day = self.read(&self.flag, TALLY_STORE_FLAGS, "", "day", 0)?;
        assert!(copy >= gold, "half of a transaction was seen");
        self.read(&self.guests_row, TALLY_STORE_LEDGER, "guest", "gold", self.ids[0])?;
        Ok([gold, copy, day])
    }

    /// `floor` gives the least gold that a read may find.
    fn read_until_the_end(&self, floor: impl Fn() -> u64) {
        let mut last = [0; 3];
        loop {
            let (least, read) = (floor(), self.read_all());
            let Ok(now) = read else { return assert_eq!(read, Err(TALLY_ERROR_INVALID_HANDLE)) };
            assert!(now[0] >= least && now.iter().zip(last).all(|(&now, last)| now >= last), "{now:?} {last:?}");
            last = now;
            thread::yield_now();
        }
    }
}

#[test]
fn a_read_with_no_lock_is_never_stale_or_foreign_and_sees_all_that_came_before_its_value() {
    let race = Race::new();
    thread::scope(|scope| {
        // Asking how far the writer is would order the notes too, so only one of the readers does.
        scope.spawn(|| race.read_until_the_end(|| race.written.load(SeqCst)));
        scope.spawn(|| race.read_until_the_end(|| 0));
        for number in 1..=WRITES {
            unsafe { race.write(number) };
            thread::yield_now();
        }
        ok(tally_world_destroy(race.world));
        // The next world takes over the memory that the readers still look at.
        let next = create_world(0, DEFINITIONS);
        Words::of(next);
        ok(unsafe { tally_ledger_set(next, &name("player"), &name("gold"), -1, null_mut()) });
        Memo::default().remember(next, TALLY_STORE_LEDGER, "player", "gold").unwrap();
        ok(tally_world_destroy(next));
    });
    assert!(race.recalls.into_inner() > 0);
}

#[test]
fn threads_that_end_their_own_turns_never_call_a_handler_at_once_and_miss_no_change() {
    const THREADS: u64 = 3;
    let (world, callback) = (create_world(0, DEFINITIONS), Probe::idle());
    let (words, gold, parties) = (Words::of(world), quantity(world, "gold"), ["payer", "payee"]);
    callback.subscribe(world, filter(TALLY_STORE_LEDGER)).unwrap();
    let balances = [Plain::default(), Plain::default()];
    let hear = |party: usize, old: u64, new: u64| {
        assert_eq!(balances[party].get(), old);
        balances[party].set(new);
    };
    let play = |written: Written| {
        play_turn(world, Some(words), &written, |_, due| match due {
            Due::Brief(party, brief) => hear(party, brief.old_bits, brief.new_bits),
            Due::Changes(changes) => changes.iter().for_each(|change| {
                let party = usize::from(unsafe { read(change.entity.name) } == parties[1]);
                hear(party, change.old_value.integer as u64, change.new_value.integer as u64)
            }),
        });
        thread::yield_now();
    };
    let earn_and_pay = |_| unsafe {
        let (parties, briefs) = (parties.map(name), TALLY_WRITE_BRIEFS);
        let mut written = Written::default();
        ok(tally_world_write(world, TALLY_STEP_ADD | briefs, &parties[0], gold, 3, &mut written.0));
        play(written);
        ok(tally_world_write_transfer(world, briefs, parties.as_ptr(), gold, 2, &mut written.0, &mut written.1));
        play(written);
    };
    thread::scope(|scope| (0..THREADS).for_each(|_| _ = scope.spawn(|| (0..WRITES).for_each(&earn_and_pay))));
    assert_eq!(balances.each_ref().map(Plain::get), [THREADS * WRITES, 2 * THREADS * WRITES]);
    assert_eq!(callback.calls(), 0);
    ok(tally_world_destroy(world));
}
