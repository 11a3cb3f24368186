//! `TallySnapshot`.

use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use parking_lot::Mutex;
use tally::{Result, Snapshot, World};

use crate::files;
use crate::outcome::settle;

/// A copy of a world's state in memory.
///
/// Make one with `TallyWorld.snapshot`, and return to it with `TallyWorld.rollback`. Another thread can save it
/// while play goes on.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallySnapshot {
    /// Shared with the saves and rollbacks under way, so that a capture never waits for them.
    state: Mutex<Arc<Snapshot>>,
    /// The state before, whose memory the next capture reuses. A capture runs handlers, which may use `state`.
    spare: Mutex<Option<Snapshot>>,
}

#[godot_api]
impl TallySnapshot {
    /// The save that the world would have given when the snapshot was taken.
    #[func(gd_self)]
    fn save_to_string(this: Gd<Self>) -> GString {
        let state = this.bind().state();
        settle("TallySnapshot.save_to_string", state.save().map(|save| GString::from(&save)))
    }

    /// Writes that save as `TallyWorld.save_to_file` does. If a later save of this run is in the file already, it
    /// stays, and the result is `ERR_ALREADY_EXISTS`.
    #[func(gd_self)]
    fn save_to_file(this: Gd<Self>, path: GString) -> Code {
        let state = this.bind().state();
        settle("TallySnapshot.save_to_file", files::for_writing(&path).and_then(|path| state.save_file(path)))
    }
}

impl TallySnapshot {
    pub fn new(snapshot: Snapshot) -> Gd<Self> {
        Gd::from_object(Self { state: Mutex::new(Arc::new(snapshot)), spare: Mutex::default() })
    }

    pub fn state(&self) -> Arc<Snapshot> {
        self.state.lock().clone()
    }

    pub fn capture(&self, world: World) -> Result<()> {
        let spare = self.spare.lock().take();
        let fresh = match spare {
            Some(mut spare) => world.capture(&mut spare).map(|()| spare),
            None => world.snapshot(),
        }?;
        let earlier = std::mem::replace(&mut *self.state.lock(), Arc::new(fresh));
        *self.spare.lock() = Arc::into_inner(earlier);
        Ok(())
    }
}
