//! The public API. Each call takes the world's lock, edits through the journal, and then runs the game's code with
//! the lock released.

mod attributes;
mod batch;
mod clock;
mod consumption;
mod core;
mod definitions;
mod delivery;
mod effective;
mod effects;
mod entities;
mod feed;
mod fields;
mod flags;
mod host;
mod ledger;
mod loads;
#[cfg_attr(not(feature = "c-abi"), allow(dead_code, reason = "only C hosts pull and remember"))]
mod memory;
mod nesting;
mod observers;
mod owners;
mod parts;
#[cfg_attr(not(feature = "c-abi"), allow(dead_code, reason = "only C hosts pull and remember"))]
mod plan;
mod providers;
#[cfg_attr(not(feature = "c-abi"), allow(dead_code, reason = "only C hosts pull and remember"))]
mod pull;
mod rehearsal;
mod replica;
mod restore;
mod saves;
mod sections;
mod slots;
mod snapshot;
mod tasks;
#[cfg(test)]
mod tests;
mod transaction;

use self::core::Core;
use crate::base::callback::Logger;
use crate::base::handles::{Guard, Handles};
use crate::base::{Key, Kind, Result, Store};
use crate::state::{Contents, Journal};
pub use attributes::Attributes;
pub use batch::BatchVerb;
pub use consumption::Consumption;
pub use effective::{Explanation, Modifier, Query};
pub use effects::Effects;
pub use feed::Feed;
pub use fields::{Definition, FieldKind};
pub use flags::Flags;
pub use host::Host;
pub use ledger::Ledger;
pub use loads::LoadOptions;
pub use owners::SectionRequest;
pub use parts::SavePart;
pub use replica::Replica;
pub use sections::Sections;
pub use slots::SaveSlots;
pub use snapshot::Snapshot;
pub use tasks::{Finished, Task};
#[cfg(feature = "c-abi")]
pub(crate) use {
    plan::{Source, bounding_keys},
    pull::{Brief, Puller, Told},
};

static WORLDS: Handles<Core> = Handles::new(Kind::World);

/// A handle, safe to copy into callbacks and to use from any thread. Its owner calls [`World::destroy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct World(pub Key);

impl World {
    /// A world with no [`Host`], which logs to standard error.
    pub fn new() -> Result<Self> {
        Self::create(None, Logger::default())
    }

    fn create(host: Option<Host>, logger: Logger) -> Result<Self> {
        WORLDS.insert(Core::new(host, logger)).map(Self)
    }

    /// Never waits, and may be called from a callback. A running callback is released when it returns.
    pub fn destroy(self) -> Result<()> {
        let core = self.remove()?;
        core.host.iter().for_each(|host| host.forget(self));
        Ok(())
    }

    pub fn ledger(self) -> Ledger {
        Ledger(self)
    }

    pub fn flags(self) -> Flags {
        Flags(self)
    }

    pub fn consumption(self) -> Consumption {
        Consumption(self)
    }

    pub fn attributes(self) -> Attributes {
        Attributes(self)
    }

    pub fn effects(self) -> Effects {
        Effects(self)
    }

    pub fn sections(self) -> Sections {
        Sections(self)
    }

    /// The world's logger or, once the world is gone, one that writes to standard error.
    fn logger(self) -> Logger {
        self.lock().map(|core| core.logger.clone()).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn lock(self) -> Result<Guard<Core>> {
        WORLDS.lock(self.0)
    }

    /// A clone to work on with the lock released, for whatever takes time in a large world.
    pub(crate) fn contents(self) -> Result<Contents> {
        Ok(Contents::clone(&self.lock()?.journal))
    }

    /// Applies `edit` whole or not at all, and then delivers its changes.
    pub(crate) fn write<R>(self, edit: impl FnOnce(&mut Journal) -> Result<R>) -> Result<R> {
        self.write_locked(self.lock()?, edit)
    }

    fn write_locked<R>(self, mut core: Guard<Core>, edit: impl FnOnce(&mut Journal) -> Result<R>) -> Result<R> {
        let outcome = core.commit_queued(edit);
        self.finish(core, outcome.is_ok());
        outcome
    }

    /// Like [`Self::write_locked`], for an edit of one value of `store`.
    #[inline(always)]
    fn write_value<R>(
        self,
        mut core: Guard<Core>,
        store: Store,
        edit: impl FnOnce(&mut Journal) -> Result<R>,
    ) -> Result<R> {
        match core.commit_value(store, edit, |_| true) {
            Ok((outcome, Some(first))) => {
                self.call_directly(core, first);
                Ok(outcome)
            }
            committed => {
                self.finish(core, committed.is_ok());
                committed.map(|(outcome, _)| outcome)
            }
        }
    }

    /// Like [`Self::write`], but runs no handler. Its changes, if it makes any, wait in the queue.
    fn write_quietly<R>(self, edit: impl FnOnce(&mut Journal) -> Result<R>) -> Result<R> {
        let mut core = self.lock()?;
        let outcome = core.commit_queued(edit);
        self.finish(core, false);
        outcome
    }
}
