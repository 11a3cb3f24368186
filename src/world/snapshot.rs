//! In-memory copies of the state, for undo, quick-save and rollback.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Core, World};
use crate::base::{Result, Store, StoreSet, error};
use crate::format::{file, json};
use crate::state::Contents;

/// It shares its memory with its world, so it costs only what is written after it. It is cheap to clone.
#[derive(Clone)]
pub struct Snapshot {
    world: World,
    contents: Arc<Contents>,
    /// Orders captures across the process, so that an earlier one never overwrites a later one's file.
    sequence: u64,
    /// Of the attribute bases.
    revision: u64,
}

impl Snapshot {
    pub(super) fn of(world: World, core: &Core) -> Self {
        static SEQUENCE: AtomicU64 = AtomicU64::new(1);
        let (contents, revision) = (Arc::new(Contents::clone(&core.journal)), core.journal.dirtiness.revision);
        Self { world, contents, sequence: SEQUENCE.fetch_add(1, Relaxed), revision }
    }

    /// The text that [`World::save`] would have given at the capture. It works after the world is destroyed too.
    pub fn save(&self) -> Result<String> {
        self.text(Store::World).inspect(|_| self.mark_saved(Store::World))
    }

    /// Like [`World::save_file`]. It refuses to replace a later save that this process wrote there.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        Self::write_file(path.as_ref(), || Ok(self.clone()))
    }

    /// `capture` runs once it is this save's turn, so of two saves of a world to one file the later state wins.
    pub(super) fn write_file(path: &Path, capture: impl FnOnce() -> Result<Self>) -> Result<()> {
        let mut saved = None;
        file::write(path, || {
            let snapshot = saved.insert(capture()?);
            Ok((snapshot.sequence, snapshot.text(Store::World)?))
        })?;
        saved.iter().for_each(|snapshot| snapshot.mark_saved(Store::World));
        Ok(())
    }

    pub(super) fn text(&self, scope: Store) -> Result<String> {
        json::write(scope, &self.contents.document(scope.into()))
    }

    /// Tells the world, if it still exists, which bases the latest save holds.
    pub(super) fn mark_saved(&self, scope: Store) {
        if let (true, Ok(mut core)) = (StoreSet::from(scope).contains(Store::Attributes), self.world.lock()) {
            core.journal.dirtiness.saved = self.revision;
        }
    }

    fn check_world(&self, world: World) -> Result<()> {
        if self.world == world {
            return Ok(());
        }
        drop(world.lock()?);
        Err(error!(InvalidArgument, "the snapshot is of another world; load its save instead"))
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("world", &self.world).finish_non_exhaustive()
    }
}

impl World {
    /// A thread that may deliver first delivers the changes that are waiting.
    pub fn snapshot(self) -> Result<Snapshot> {
        Ok(Snapshot::of(self, &*self.lock_delivered()?))
    }

    /// Overwrites a snapshot of this world with the present state.
    pub fn capture(self, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.check_world(self)?;
        self.snapshot().map(|fresh| *snapshot = fresh)
    }

    /// Returns to a snapshot of this world. An entity removed since comes back, under a new key.
    pub fn rollback(self, snapshot: &Snapshot) -> Result<()> {
        snapshot.check_world(self)?;
        self.write(|journal| journal.roll_back(&snapshot.contents.state))
    }
}
