//! Version words, which let a binding answer a repeated read from its own memory, with no call and no lock.
//!
//! A clock counts commits. Each value maps to one word, which many values share, and a commit stamps the words of all
//! that it changed before the lock is released. A value read at some time on the clock is therefore current for as
//! long as neither its word nor the word for everything is later than that.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use parking_lot::Mutex;

use crate::base::{Result, Store, error, limits, names};
use crate::state::{Edit, Journal, State, ValueKind};

/// The word through which a host ends its turn to deliver. It has a cache line to itself.
pub(crate) const TURN: usize = 0;
/// The word that a load, a rollback, a definition and the end of the world stamp.
pub(crate) const EVERYTHING: usize = 16;
/// The word that outdates the plans of all effective reads.
pub(crate) const PLANS: usize = 17;
const FIRST_VALUE: usize = 32;
/// How many words an entity's first column may have. A power of two.
const STARTS: usize = 1 << 15;
/// How many of an entity's columns have words in a row.
pub(crate) const COLUMNS: usize = 256;
/// The clock's step, which leaves a stamp's low bits for the kind of value.
const TICK: u64 = 8;

const WORDS: usize = FIRST_VALUE + STARTS + COLUMNS;
type Block = [AtomicU64; WORDS];

/// A binding may read a block at any time, even after its world has ended, so blocks are reused but never freed.
static BLOCKS: Mutex<Blocks> = Mutex::new(Blocks { made: 0, spare: Vec::new() });

struct Blocks {
    made: usize,
    spare: Vec<&'static Block>,
}

impl Blocks {
    fn take(&mut self) -> Result<&'static Block> {
        if let Some(block) = self.spare.pop() {
            return Ok(block);
        }
        if self.made == limits::VERSIONED_WORLDS {
            return Err(error!(Limit, "{} worlds have version words, which is the limit", self.made));
        }
        self.made += 1;
        let words = Vec::from_iter((0..WORDS).map(|_| AtomicU64::new(0)));
        Ok(<&Block>::try_from(&*words.leak()).expect("it has a block's length"))
    }
}

pub(crate) struct Versions {
    pub words: &'static Block,
    /// It goes on from the block's last world, so nothing read from that one is ever current again.
    pub clock: u64,
}

/// A value in a binding's memory. It is written only under the world's lock, so two fills never mix.
#[repr(C)]
pub(crate) struct Memo {
    stamp: AtomicU64,
    bits: AtomicU64,
}

impl Memo {
    /// A reader that gets the former stamp with these bits also sees the word that outdated that stamp.
    pub fn fill(&self, time: u64, kind: ValueKind, bits: u64) {
        self.bits.store(bits, Release);
        self.stamp.store(time | kind as u64, Release);
    }
}

/// How far a host got with an offer before it was taken back.
#[derive(PartialEq)]
pub(super) enum Progress {
    None,
    /// It has begun the second call that it was told of.
    SecondCall,
    Ended,
}

impl Versions {
    pub fn new() -> Result<Self> {
        let words = BLOCKS.lock().take()?;
        let mut versions = Self { words, clock: words[EVERYTHING].load(Relaxed) };
        versions.stamp_word(EVERYTHING);
        Ok(versions)
    }

    /// The position of a value's word. An entity's values have neighbouring words, from that of its column 0.
    pub fn word(store: Store, digest: u64, column: u32) -> usize {
        // Each store takes other bits of the digest, so that an entity's quantities and bases do not collide.
        FIRST_VALUE + (digest >> (store as u32 * 8)) as usize % STARTS + column as usize % COLUMNS
    }

    /// The position of the word for who is asked at an entity's effective reads.
    pub fn plan_word(entity: &str) -> usize {
        Self::word(Store::World, names::digest(entity), 0)
    }

    pub fn is_current(&self, word: usize, stamp: u64) -> bool {
        self.words[word].load(Relaxed).max(self.words[EVERYTHING].load(Relaxed)) <= stamp
    }

    pub fn stamp(&mut self, journal: &Journal) {
        self.clock += TICK;
        let (words, clock) = (self.words, self.clock);
        for edit in &journal.log().cells {
            words[Self::word(edit.store, edit.digest, edit.column)].store(clock, Release);
        }
        if !journal.log().others.is_empty() {
            self.stamp_others(journal);
        }
    }

    #[inline(never)]
    fn stamp_others(&mut self, journal: &Journal) {
        for edit in &journal.log().others {
            match edit {
                Edit::Definitions | Edit::Replaced { .. } => self.stamp_word(EVERYTHING),
                Edit::Parent { child, .. } => self.stamp_plan(&journal.state, Some(child)),
                Edit::Effect(edit) => {
                    self.stamp_plan(&journal.state, Some(&journal.state.effects.bearers()[edit.bearer].name))
                }
                Edit::Effects { .. } => self.stamp_word(PLANS),
                _ => {}
            }
        }
    }

    /// Outdates the plans of an entity and its descendants or, with no entity, all plans.
    pub fn stamp_plan(&mut self, state: &State, entity: Option<&str>) {
        let childless = entity.filter(|entity| state.parents.sources(entity).next().is_none());
        self.stamp_word(childless.map_or(PLANS, Self::plan_word));
    }

    /// Puts a token in the turn word, and returns it.
    pub(super) fn offer(&mut self) -> u64 {
        self.clock += TICK;
        self.words[TURN].store(self.clock, Release);
        self.clock
    }

    pub(super) fn withdraw(&self) -> Progress {
        let word = &self.words[TURN];
        match if word.load(Acquire) == 0 { 0 } else { word.swap(0, AcqRel) } {
            0 => Progress::Ended,
            token if token % TICK == 0 => Progress::None,
            _ => Progress::SecondCall,
        }
    }

    fn stamp_word(&mut self, word: usize) {
        self.clock += TICK;
        self.words[word].store(self.clock, Release);
    }
}

impl Drop for Versions {
    fn drop(&mut self) {
        self.stamp_word(EVERYTHING);
        BLOCKS.lock().spare.push(self.words);
    }
}
