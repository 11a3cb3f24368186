//! Saving. The lock is held only to clone the state.

use std::path::Path;

use super::World;
use crate::base::{Result, Store};

impl World {
    /// The whole save for [`Store::World`], or one store's section alone, as JSON. Equal states give equal text.
    pub fn save(self, store: Store) -> Result<String> {
        let snapshot = self.snapshot_of(store.into())?;
        snapshot.text(store).inspect(|_| snapshot.mark_saved(store.into()))
    }

    /// The whole save in the compact form, which has a checksum.
    pub fn save_compact(self) -> Result<Vec<u8>> {
        self.snapshot()?.save_compact()
    }

    /// Writes the save atomically and durably, creating folders on the way. A path that ends in `.tally` gets the
    /// compact form, and any other JSON.
    ///
    /// A good save in the way becomes `PATH.bak`. Anything else moves to `PATH.aside-N`, with a copy of the backup.
    pub fn save_file(self, path: impl AsRef<Path>) -> Result<()> {
        self.snapshot()?.write_unless_overtaken(path.as_ref(), Vec::new())
    }

    /// Equal for equal states, on every host. It is never negative, and is no defence against tampering.
    pub fn state_hash(self) -> Result<i64> {
        Ok(self.contents()?.hash())
    }
}
