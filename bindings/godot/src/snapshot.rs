//! `TallySnapshot`.

use godot::global::Error as Code;
use godot::prelude::*;
use parking_lot::Mutex;
use tally::{Difference, Result, Snapshot};

use crate::outcome::{invalid, settle};
use crate::values::write_value;
use crate::{files, text};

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

    /// What `TallyWorld.get_state_hash` gave when the snapshot was taken.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.state().state_hash()
    }

    /// What differs in a later snapshot, of any world. Each difference is a dictionary of `store`, `entity`, `id`,
    /// `field`, `old_value`, `new_value`, and a line of `text`. The side that lacks the value has `null`.
    #[func(gd_self)]
    fn diff(this: Gd<Self>, later: Option<Gd<Self>>) -> Array<VarDictionary> {
        let earlier = this.bind().state();
        let diff = required(later).map(|later| earlier.diff(&later.bind().state(), 0));
        let written: Result<Array<_>> = diff.and_then(|diff| diff.differences.iter().map(write_difference).collect());
        settle("TallySnapshot.diff", written)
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

pub fn required(snapshot: Option<Gd<TallySnapshot>>) -> Result<Gd<TallySnapshot>> {
    snapshot.ok_or_else(|| invalid("the snapshot is null"))
}

fn write_difference(difference: &Difference) -> Result<VarDictionary> {
    Ok(vdict! {
        "store" => difference.store.to_string(),
        "entity" => &StringName::from(&text::write(&difference.entity)?),
        "id" => &StringName::from(&text::write(&difference.id)?),
        "field" => difference.field,
        "old_value" => &write_value(&difference.old)?,
        "new_value" => &write_value(&difference.new)?,
        "text" => &text::for_display(&difference.to_string()),
    })
}
