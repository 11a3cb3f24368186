//! Saving, loading and resetting. The lock is held only to clone the state and to swap it.

use std::path::Path;

use parking_lot::MappedMutexGuard;

use super::{Snapshot, World};
use crate::base::{Cause, Result, Store};
use crate::format::{file, json};
use crate::state::{Contents, Document, Load, LoadMode, LoadReport};

impl World {
    /// The whole save for [`Store::World`], or one store's section alone. Equal states give equal text.
    pub fn save(self, store: Store) -> Result<String> {
        let snapshot = self.snapshot()?;
        snapshot.text(store).inspect(|_| snapshot.mark_saved(store))
    }

    /// Writes the save atomically and durably, creating folders on the way.
    ///
    /// A good save in the way becomes `PATH.bak`. Anything else moves to `PATH.aside-N`, and the backup stays.
    pub fn save_file(self, path: impl AsRef<Path>) -> Result<()> {
        // A handler may save to this same file, so handlers run before this save takes its turn at the file.
        drop(self.lock_delivered()?);
        Snapshot::write_file(path.as_ref(), || Ok(Snapshot::of(self, &*self.lock()?)))
    }

    /// Loads what [`Self::save`] gave for the same `store`. On an error nothing changes.
    pub fn load(self, store: Store, save: &[u8], mode: LoadMode) -> Result<LoadReport> {
        // A stale handle should not cost the time to parse.
        drop(self.lock()?);
        self.replace(&json::read(store, save)?, store, mode, Cause::Load)
    }

    /// Never falls back to the backup by itself: an error says whether there is one.
    pub fn load_file(self, path: impl AsRef<Path>, mode: LoadMode) -> Result<LoadReport> {
        drop(self.lock()?);
        file::read(path.as_ref(), |bytes| self.load(Store::World, bytes, mode))
    }

    /// Clears one store or, for a new game, the world. Definitions, subscriptions, providers and keys stay.
    pub fn reset(self, store: Store) -> Result<()> {
        self.replace(&Document::default(), store, LoadMode::Replace, Cause::Reset).map(drop)
    }

    /// Drops the entries and sections that loads have kept aside, and counts them.
    pub fn purge(self) -> Result<usize> {
        self.write_quietly(|journal| Ok(journal.purge()))
    }

    /// Equal for equal states, on every host. It is never negative, and is no defence against tampering.
    pub fn state_hash(self) -> Result<i64> {
        Ok(self.contents()?.hash())
    }

    pub(super) fn replace(self, document: &Document, scope: Store, mode: LoadMode, cause: Cause) -> Result<LoadReport> {
        let mut core = self.lock()?;
        let (mut base, generation) = (Contents::clone(&core.journal), core.journal.generation());
        MappedMutexGuard::unlock_fair(core);
        let mut load = Load::prepare(&base, document, scope.into(), mode)?;
        core = self.lock()?;
        // Another thread has loaded or registered something meanwhile. Holding the lock, it cannot do so again.
        if core.journal.generation() != generation {
            base = Contents::clone(&core.journal);
            load = Load::prepare(&base, document, scope.into(), mode)?;
        }
        self.write_locked(core, |journal| load.install(journal, scope, cause))
    }
}
