//! In-memory copies of the state, for undo, quick-save and rollback.

use std::path::Path;
use std::sync::Arc;

use super::{Image, file};
use crate::error::error;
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
        file::save(path.as_ref(), &|| Ok(self.0.clone()))
    }

    fn check_world(&self, world: World) -> Result<()> {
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
    pub fn snapshot(self) -> Result<Snapshot> {
        Image::of(self, Store::World).map(|image| Snapshot(Arc::new(image)))
    }

    /// Overwrites a snapshot of this world with the present state, reusing its memory.
    pub fn capture(self, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.check_world(self)?;
        match Arc::get_mut(&mut snapshot.0) {
            Some(image) => image.capture(Store::World),
            None => self.snapshot().map(|fresh| *snapshot = fresh),
        }
    }

    /// Returns to a snapshot of this world. An entity removed since comes back, under a new key.
    pub fn rollback(self, snapshot: &Snapshot) -> Result<()> {
        snapshot.check_world(self)?;
        self.reload(Store::World, Cause::Rollback, |state| state.restore(&snapshot.0.contents))
    }
}
