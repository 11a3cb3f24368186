//! In-memory copies of the state, for undo, quick-save and rollback.

use std::path::Path;
use std::sync::Arc;

use super::{Core, SectionRequest, World};
use crate::base::{Cause, ErrorKind, Result, Store, StoreSet, error};
use crate::format::{compact, files, json, save};
use crate::state::Contents;

/// It shares its memory with its world, so it costs only what is written after it. It is cheap to clone.
#[derive(Clone)]
pub struct Snapshot {
    world: World,
    pub(crate) contents: Arc<Contents>,
    sequence: u64,
    /// The revision of the attribute bases.
    revision: u64,
}

impl Snapshot {
    fn of(world: World, core: &Core) -> Self {
        let (contents, revision) = (Arc::new(Contents::clone(&core.journal)), core.journal.dirtiness.revision);
        Self { world, contents, sequence: files::next_sequence(), revision }
    }

    /// The text that [`World::save`] would have given at the capture. It works after the world is destroyed too.
    pub fn save(&self) -> Result<String> {
        self.text(Store::World).inspect(|_| self.mark_saved(StoreSet::ALL))
    }

    /// The bytes that [`World::save_compact`] would have given at the capture.
    pub fn save_compact(&self) -> Result<Vec<u8>> {
        compact::write(self.contents.document(StoreSet::ALL), Vec::new()).inspect(|_| self.mark_saved(StoreSet::ALL))
    }

    /// Like [`World::save_file`]. It refuses to replace a later save that this process wrote there.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write(path.as_ref(), Vec::new())
    }

    /// For a snapshot that the same call took. A later save that got to the file first is as good as one just after.
    pub(super) fn write_unless_overtaken(&self, path: &Path, label: Vec<u8>) -> Result<()> {
        self.write(path, label).or_else(|error| if error.kind() == ErrorKind::Superseded { Ok(()) } else { Err(error) })
    }

    fn write(&self, path: &Path, label: Vec<u8>) -> Result<()> {
        let warnings = save::write_file(path, self.contents.document(StoreSet::ALL), label, self.sequence)?;
        warnings.iter().for_each(|warning| self.world.logger().log(warning));
        self.mark_saved(StoreSet::ALL);
        Ok(())
    }

    pub(super) fn text(&self, scope: Store) -> Result<String> {
        json::write(scope, &self.contents.document(scope.into()))
    }

    /// Tells the world, if it still exists, which bases the latest save holds.
    pub(super) fn mark_saved(&self, stores: StoreSet) {
        if let (true, Ok(mut core)) = (stores.contains(Store::Attributes), self.world.lock()) {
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
    /// A thread that may deliver first delivers the changes that are waiting. Then sections' owners are asked.
    pub fn snapshot(self) -> Result<Snapshot> {
        self.snapshot_of(StoreSet::ALL)
    }

    /// It holds every store, but asks owners only if `stores` has the sections.
    pub(super) fn snapshot_of(self, stores: StoreSet) -> Result<Snapshot> {
        let core = self.lock_delivered()?;
        let owners = core.owners.list(&|_| stores.contains(Store::Sections));
        if owners.is_empty() {
            return Ok(Snapshot::of(self, &core));
        }
        drop(core);
        owners.into_iter().try_for_each(|owner| owner.ask(SectionRequest::Capture))?;
        Ok(Snapshot::of(self, &*self.lock_delivered()?))
    }

    /// Overwrites a snapshot of this world with the present state.
    pub fn capture(self, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.check_world(self)?;
        self.snapshot().map(|fresh| *snapshot = fresh)
    }

    /// Returns to a snapshot of this world. An entity removed since comes back, under a new key.
    pub fn rollback(self, snapshot: &Snapshot) -> Result<()> {
        snapshot.check_world(self).and(self.check_not_replica())?;
        self.restore(Cause::Rollback, &|_| true, None, &mut |journal| journal.roll_back(&snapshot.contents.state))
    }
}
