//! `TallySlots`.

use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use tally::{Result, SaveSlots};

use crate::ffi::methods;
use crate::integers::Exact;
use crate::loads::read_flags;
use crate::outcome::{code_only, invalid};
use crate::session::Session;
use crate::slot_headers::{read_header, write_slot};
use crate::task::{TallyTask, Work};
use crate::{files, text};

/// A folder of named saves, each with a header for a load menu.
///
/// Get it from `Tally.slots`, which uses `user://saves`, or from `TallyWorld.open_slots`. Any text is a safe name.
/// Each method first waits for the folder's tasks, unless it returns one.
#[derive(GodotClass, Clone)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallySlots {
    session: Arc<Session>,
    slots: SaveSlots,
}

impl TallySlots {
    pub fn new(session: Arc<Session>, folder: &GString) -> Result<Gd<Self>> {
        if folder.is_empty() {
            return Err(invalid("the folder's path is empty"));
        }
        Ok(Gd::from_object(Self { session, slots: SaveSlots::new(files::for_writing(folder)?) }))
    }
}

methods!(
    impl TallySlots {
        /// Saves the world, and keeps the slot's previous save as its backup. The header may have a `title`, a
        /// `thumbnail` (a small `Image`, or an image file's bytes), `fields` (a dictionary of bools, numbers and
        /// strings) and `saved_at` (Unix time in seconds, if not the present).
        #[defaults(VarDictionary::new())]
        fn save(this: TallySlots, name: GString, header: AnyDictionary) -> Result<()> {
            this.slots.save(this.session.world, &text::read(&name)?, read_header(&header)?)
        }

        /// Saves to one of `name-1` to `name-rotation`: a free one, or else the oldest. Returns which, or on a
        /// failure an empty string.
        #[defaults(VarDictionary::new())]
        fn autosave(this: TallySlots, name: GString, rotation: Exact<i64>, header: AnyDictionary) -> Result<GString> {
            let (name, rotation) = (text::read(&name)?, read_rotation(rotation)?);
            text::write(&this.slots.autosave(this.session.world, &name, rotation, read_header(&header)?)?)
        }

        /// Loads a slot as `TallyWorld.load_from_file` does a file. With `TallyWorld.LOAD_BACKUP` it loads the
        /// slot's backup.
        #[defaults(0)]
        fn load(this: TallySlots, name: GString, flags: Exact<i64>) -> Result<()> {
            let load = |options| this.slots.load(this.session.world, &text::read(&name)?, options);
            this.session.keep_report(read_flags(flags).and_then(load))
        }

        /// Like `load`, but logs nothing. `TallyWorld.get_last_error_message` tells the cause of a failure.
        #[defaults(0)]
        fn try_load(this: TallySlots, name: GString, flags: Exact<i64>) -> Result<Code> {
            code_only(load(this, name, flags))
        }

        /// Captures the state now, and does the rest of `save` on another thread.
        #[defaults(VarDictionary::new())]
        fn save_async(this: TallySlots, name: GString, header: AnyDictionary) -> Result<Gd<TallyTask>> {
            let begin = |header| this.slots.begin_save(this.session.world, &text::read(&name)?, header);
            let begun = read_header(&header).and_then(begin);
            Ok(TallyTask::saving("TallySlots.save_async", this.session, begun))
        }

        /// Captures the state now, and does the rest of `autosave` on another thread.
        #[defaults(VarDictionary::new())]
        fn autosave_async(
            this: TallySlots,
            name: GString,
            rotation: Exact<i64>,
            header: AnyDictionary,
        ) -> Result<Gd<TallyTask>> {
            let begun = read_header(&header).and_then(|header| {
                this.slots.begin_autosave(this.session.world, &text::read(&name)?, read_rotation(rotation)?, header)
            });
            Ok(TallyTask::saving("TallySlots.autosave_async", this.session, begun))
        }

        /// Reads the slot on another thread. The world changes on the main one, just before the task completes.
        #[defaults(0)]
        fn load_async(this: TallySlots, name: GString, flags: Exact<i64>) -> Result<Gd<TallyTask>> {
            let begin = |options| this.slots.begin_load(this.session.world, &text::read(&name)?, options);
            let begun = read_flags(flags).and_then(begin).map(Work::from);
            Ok(TallyTask::loading("TallySlots.load_async", this.session, begun))
        }

        /// Every slot, newest first, from its header alone. Each is a dictionary of `name`, `title`, `saved_at`,
        /// `fields`, `thumbnail` (an `Image` or `null`), `thumbnail_bytes`, `game_version`, `path`, `size`,
        /// `condition` (`"sound"`, `"damaged"` or `"newer"`), `problem` and `backup_loads`.
        fn list(this: TallySlots) -> Result<Array<VarDictionary>> {
            Ok(this.slots.list()?.iter().map(write_slot).collect())
        }

        /// One slot as `list` gives it, but with the whole file checked. Empty if there is no such slot.
        fn inspect(this: TallySlots, name: GString) -> Result<VarDictionary> {
            Ok(this.slots.inspect(&text::read(&name)?).as_ref().map(write_slot).unwrap_or_default())
        }

        /// Copies a slot. One that is in the way becomes its own backup, as in a save.
        fn copy(this: TallySlots, from: GString, to: GString) -> Result<()> {
            this.slots.copy(&text::read(&from)?, &text::read(&to)?)
        }

        /// Deletes a slot and its backup, and says whether there was either.
        fn delete(this: TallySlots, name: GString) -> Result<bool> {
            this.slots.delete(&text::read(&name)?)
        }
    }
);

fn read_rotation(rotation: Exact<i64>) -> Result<u32> {
    let rotation = rotation.get()?;
    u32::try_from(rotation).map_err(|_| invalid(format_args!("autosaves cannot rotate through {rotation} slots")))
}
