//! Version words, which let a binding answer a repeated read from its own memory, with no call and no lock.
//!
//! A clock counts commits. Each value maps to one word, which many values share, and a commit stamps the words of all
//! that it changed before the lock is released. A value read at some time on the clock is therefore current for as
//! long as neither its word nor the word for everything is later than that.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use parking_lot::Mutex;

use crate::base::Store;
use crate::state::{Edit, Journal};

/// The word through which a host ends its turn to deliver.
pub(crate) const TURN: usize = 0;
/// The word that a load, a rollback, a definition and the end of the world stamp.
pub(crate) const EVERYTHING: usize = 1;
/// The values' words follow those two, in a cache line of their own.
pub(crate) const FIRST_VALUE: usize = 8;
/// A power of two.
pub(crate) const VALUE_WORDS: usize = 1 << 15;

type Block = [AtomicU64; FIRST_VALUE + VALUE_WORDS];

/// A binding may read a block at any time, even after its world has ended, so blocks are reused but never freed.
static SPARE: Mutex<Vec<&'static Block>> = Mutex::new(Vec::new());

pub(crate) struct Versions {
    pub words: &'static Block,
    /// It goes on from the block's last world, so nothing read from that one is ever current again.
    pub clock: u64,
    token: u64,
}

impl Versions {
    pub fn new() -> Self {
        let fresh = || {
            let words = Vec::from_iter((0..FIRST_VALUE + VALUE_WORDS).map(|_| AtomicU64::new(0)));
            <&Block>::try_from(&*words.leak()).expect("it has a block's length")
        };
        let words = SPARE.lock().pop().unwrap_or_else(fresh);
        let mut versions = Self { words, clock: words[EVERYTHING].load(Relaxed), token: 0 };
        versions.stamp_everything();
        versions
    }

    /// The position of a value's word. An entity's values have neighbouring words, from that of its column 0.
    pub fn word(store: Store, digest: u64, column: u32) -> usize {
        // Each store takes other bits of the digest, so that an entity's quantities and bases do not collide.
        FIRST_VALUE + ((digest >> (store as u32 * 8)) as usize).wrapping_add(column as usize) % VALUE_WORDS
    }

    pub fn stamp(&mut self, journal: &Journal) {
        self.clock += 1;
        let (words, clock) = (self.words, self.clock);
        for edit in &journal.log().cells {
            words[Self::word(edit.store, edit.digest, edit.column)].store(clock, Release);
        }
        if journal.log().others.iter().any(|edit| matches!(edit, Edit::Definitions | Edit::Replaced { .. })) {
            words[EVERYTHING].store(clock, Release);
        }
    }

    pub(super) fn offer(&mut self) -> u64 {
        self.clock += 1;
        self.token = self.clock;
        self.words[TURN].store(self.token, Release);
        self.token
    }

    /// Says whether the offer was still open.
    pub(super) fn withdraw(&self) -> bool {
        let word = &self.words[TURN];
        word.load(Acquire) == self.token && word.compare_exchange(self.token, 0, AcqRel, Acquire).is_ok()
    }

    fn stamp_everything(&mut self) {
        self.clock += 1;
        self.words[EVERYTHING].store(self.clock, Release);
    }
}

impl Drop for Versions {
    fn drop(&mut self) {
        self.stamp_everything();
        SPARE.lock().push(self.words);
    }
}
