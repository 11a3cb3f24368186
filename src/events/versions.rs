//! Version words, which let a binding answer a repeated read from its own memory, with no call and no lock.
//!
//! A clock counts commits. Each flag, plan and [mirrored row](super::mirror) maps to one word, which it shares with
//! others, and a commit stamps the words of all that it outdated before the lock is released. What was read at some
//! time on the clock is therefore current for as long as neither its word nor the word for everything is later.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use parking_lot::Mutex;
use smol_str::SmolStr;

use super::Listener;
use super::mirror::{Mirror, Words, leak_words};
use super::shortcut::DIRECT_CALLS;
use crate::base::{Result, Store, error, limits, names};
use crate::state::{CellEdit, Contents, Edit, Journal, State, ValueKind};
use crate::storage::Item;
use crate::stores::{AttributeDefinition, Entity, QuantityDefinition, Sheet};

/// The word through which a host ends its turn to deliver. The rest of its cache line says whom it calls in that turn.
pub(crate) const TURN: usize = 0;
/// The word that a load, a rollback, a definition and the end of the world stamp.
pub(crate) const EVERYTHING: usize = 16;
/// The word that outdates the plans of all effective reads.
pub(crate) const PLANS: usize = 17;
/// The words that names share out among them. Only a new entity stamps the first kind, so few of those will do.
const OF_ENTITIES: Range<usize> = 32..32 + (1 << 11);
const OF_PLANS: Range<usize> = OF_ENTITIES.end..OF_ENTITIES.end + (1 << 13);
const OF_FLAGS: Range<usize> = OF_PLANS.end..OF_PLANS.end + (1 << 14);
/// Later than any time. The word for everything holds it while a commit is only partly mirrored.
const BUSY: u64 = i64::MAX.cast_unsigned();
/// The clock's step, which leaves the low bits of a stamp for the kind of value, and of a token for counting calls.
const TICK: u64 = 8;
const _: () = assert!(DIRECT_CALLS as u64 <= TICK && TURN + DIRECT_CALLS <= EVERYTHING);

type Block = [AtomicU64; OF_FLAGS.end];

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
        Ok(leak_words(OF_FLAGS.end).try_into().expect("it has a block's length"))
    }
}

pub(crate) struct Versions {
    pub words: &'static Block,
    /// It goes on from the block's last world, so nothing read from that one is ever current again.
    pub clock: u64,
    /// When everything was last outdated.
    everything: u64,
    /// By [`Sheet::ROW`].
    mirrors: [Mirror; 2],
}

/// A flag's value or a row's address, in a binding's memory.
/// It is written only under the world's lock, so two fills never mix.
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

impl Versions {
    pub fn new() -> Result<Self> {
        let words = BLOCKS.lock().take()?;
        let clock = words[EVERYTHING].load(Relaxed) + TICK;
        words[EVERYTHING].store(clock, Release);
        Ok(Self { words, clock, everything: clock, mirrors: Default::default() })
    }

    /// The word that outdates an entity's mirrored rows, from the digest of its name.
    pub fn entity_word(digest: u64) -> usize {
        OF_ENTITIES.start + digest as usize % OF_ENTITIES.len()
    }

    pub fn flag_word(digest: u64) -> usize {
        OF_FLAGS.start + digest as usize % OF_FLAGS.len()
    }

    /// The word that outdates the plans of one entity's effective reads.
    pub fn plan_word(digest: u64) -> usize {
        OF_PLANS.start + digest as usize % OF_PLANS.len()
    }

    pub fn is_current(&self, word: usize, stamp: u64) -> bool {
        self.words[word].load(Relaxed).max(self.everything) <= stamp
    }

    /// An entity's mirrored values, unless there is no room for them.
    pub fn row<D: Sheet>(&mut self, contents: &Contents, entity: Option<&Item<Entity>>, word: usize) -> Option<Words> {
        self.mirrors[D::ROW].row(entity, D::catalog(&contents.definitions), word)
    }

    /// Brings the word or the mirror up to date with one edit.
    #[inline(always)]
    pub fn stamp_cell(&mut self, edit: &CellEdit) {
        match edit.store {
            Store::Ledger => self.mirrors[QuantityDefinition::ROW].write(edit),
            Store::Attributes => self.mirrors[AttributeDefinition::ROW].write(edit),
            _ => self.stamp_word(Self::flag_word(edit.digest)),
        }
    }

    /// Brings the words and the mirror up to date with the whole log. Readers are sent to the lock meanwhile, so none
    /// sees half of the commit.
    pub fn stamp(&mut self, journal: &Journal) {
        if let Some([only]) = journal.log().only_cells() {
            return self.stamp_cell(only);
        }
        self.clock += TICK;
        let state = &journal.state;
        self.words[EVERYTHING].store(BUSY, Release);
        for edit in &journal.log().others {
            match edit {
                Edit::Definitions | Edit::Replaced { .. } => self.forget_everything(),
                Edit::NewEntity(index) => {
                    let former = self.mirrors.iter_mut().flat_map(|mirror| mirror.give_up(*index));
                    let own = state.entities.get(*index).map(|entity| Self::entity_word(entity.digest));
                    former.chain(own).for_each(|word| self.words[word].store(self.clock, Release));
                }
                Edit::Parent { child, .. } => self.stamp_plan(state, Some((child, names::digest(child)))),
                Edit::Effect(edit) => {
                    let bearer = &state.effects.bearers()[edit.bearer];
                    self.stamp_plan(state, Some((&bearer.name, bearer.digest)))
                }
                Edit::Effects { .. } => self.stamp_plan(state, None),
                _ => {}
            }
        }
        for edit in &journal.log().cells {
            self.stamp_cell(edit);
        }
        self.words[EVERYTHING].store(self.everything, Release);
    }

    pub fn outdate_everything(&mut self) {
        self.stamp_word(EVERYTHING);
        self.forget_everything();
    }

    fn forget_everything(&mut self) {
        self.everything = self.clock;
        self.mirrors.iter_mut().for_each(Mirror::clear);
    }

    /// Outdates the plans of an entity and its descendants or, with no name and digest, all plans.
    pub fn stamp_plan(&mut self, state: &State, entity: Option<(&SmolStr, u64)>) {
        let word = match entity {
            Some((name, digest)) if state.parents.is_empty() || !state.parents.has_sources(name) => {
                Self::plan_word(digest)
            }
            _ => PLANS,
        };
        self.stamp_word(word);
    }

    /// Tells the host that has the turn who gets its call at this position, from 1.
    pub fn show_call(&self, position: usize, listener: Listener) {
        self.words[TURN + position].store(listener.0, Relaxed);
    }

    /// Puts a token in the turn word, and returns it.
    pub(super) fn offer(&mut self) -> u64 {
        self.clock += TICK;
        self.words[TURN].store(self.clock, Release);
        self.clock
    }

    /// Whether the host has ended its turn with the last token.
    pub(super) fn is_taken(&self) -> bool {
        self.words[TURN].load(Acquire) == 0
    }

    /// Takes the token back, and says how many more calls the host has begun with it. `None` if it has ended its turn.
    pub(super) fn withdraw(&self) -> Option<u64> {
        let token = if self.is_taken() { 0 } else { self.words[TURN].swap(0, AcqRel) };
        (token != 0).then_some(token % TICK)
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
