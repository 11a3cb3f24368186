//! What a world and its stores share.

use std::sync::Arc;

use parking_lot::Mutex;
use tally::{LoadReport, Result, World};

use crate::owners::Owners;
use crate::script::Scripts;
use crate::signals::Signals;

/// Owns the core's world, which so lasts until the last of the Godot objects that view it is freed.
pub struct Session {
    pub world: World,
    pub signals: Arc<Signals>,
    pub scripts: Scripts,
    pub owners: Owners,
    pub last_load: Mutex<Option<LoadReport>>,
}

impl Session {
    pub fn new(world: World) -> Arc<Self> {
        let (signals, scripts, owners, last_load) = Default::default();
        Arc::new(Self { world, signals, scripts, owners, last_load })
    }

    /// Notes how a load ended, for `get_load_report`.
    pub fn keep_report(&self, loaded: Result<LoadReport>) -> Result<()> {
        let mut last_load = self.last_load.lock();
        *last_load = None;
        loaded.map(|report| *last_load = Some(report))
    }

    /// The world, with every store's signal ready to report the write that follows.
    pub fn writing_all(&self) -> Result<World> {
        self.signals.prepare_all(self.world).map(|()| self.world)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // It fails only for the null handle of a world that could not be made.
        let _ = self.world.destroy();
    }
}
