//! In-memory copies of the state, for undo, quick-save and rollback.

use std::path::Path;
use std::sync::Arc;

use super::{Image, file};
use crate::error::error;
use crate::world::State;
use crate::{Cause, Result, Store, World};

/// Cheap to clone. A clone can be written out on another thread while the original is captured into again.
#[derive(Clone)]
pub struct Snapshot(Arc<Image>);

impl Snapshot {
    /// The text that [`World::save`] would have given at the capture. It works after the world is destroyed too.
    pub fn save(&self) -> Result<String> {
        let text = self.0.to_text(Store::World)?;
        self.0.mark_saved(Store::World);
        Ok(text)
    }

    /// Like [`World::save_file`]. It refuses to replace a later save that this process wrote there.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        file::save(path.as_ref(), &self.0)
    }

    /// `state` must be that of the snapshot's world.
    pub(crate) fn overwrite(&mut self, state: &State) {
        match Arc::get_mut(&mut self.0) {
            Some(image) => image.capture(state, Store::World),
            None => self.0 = Arc::new(Image::new(self.0.world, state, Store::World)),
        }
    }

    pub(crate) fn check_world(&self, world: World) -> Result<()> {
        if self.0.world == world {
            return Ok(());
        }
        drop(world.lock()?);
        Err(error!(InvalidArgument, "the snapshot is of another world; load its save instead"))
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("world", &self.0.world).finish_non_exhaustive()
    }
}

impl World {
    /// Copies the state and the parent links. Like a save, it first delivers what waits.
    pub fn snapshot(self) -> Result<Snapshot> {
        Image::of(self, Store::World).map(|image| Snapshot(Arc::new(image)))
    }

    /// Overwrites a snapshot of this world with the present state, reusing its memory.
    pub fn capture(self, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.check_world(self)?;
        self.lock_delivered().map(|state| snapshot.overwrite(&state))
    }

    /// Returns to a snapshot of this world, parent links included. An entity removed since comes back, under a new key.
    pub fn rollback(self, snapshot: &Snapshot) -> Result<()> {
        snapshot.check_world(self)?;
        self.reload(Store::World, Cause::Rollback, |state| state.restore(&snapshot.0.contents))
    }
}
