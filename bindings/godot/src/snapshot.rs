//! `TallySnapshot`.

use godot::global::Error as Code;
use godot::prelude::*;
use parking_lot::Mutex;
use tally::Snapshot;

use crate::files;
use crate::outcome::settle;

/// A world's state at one moment. It costs only the memory of what is written after it.
///
/// Make one with `TallyWorld.snapshot`, and return to it with `TallyWorld.rollback`. Another thread can save it
/// while play goes on.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallySnapshot {
    state: Mutex<Snapshot>,
}

#[godot_api]
impl TallySnapshot {
    /// The save that the world would have given when the snapshot was taken.
    #[func(gd_self)]
    fn save_to_string(this: Gd<Self>) -> GString {
        let state = this.bind().state();
        settle("TallySnapshot.save_to_string", state.save().map(|save| GString::from(&save)))
    }

    /// That save in the compact form.
    #[func(gd_self)]
    fn save_compact(this: Gd<Self>) -> PackedByteArray {
        let state = this.bind().state();
        settle("TallySnapshot.save_compact", state.save_compact().map(|save| PackedByteArray::from(save.as_slice())))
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
        Gd::from_object(Self { state: Mutex::new(snapshot) })
    }

    pub fn state(&self) -> Snapshot {
        self.state.lock().clone()
    }

    pub fn replace(&self, state: Snapshot) {
        *self.state.lock() = state;
    }
}
