//! `TallySlots`.

use tally::{LoadOptions, SaveSlots};

use crate::convert::files;
use crate::prelude::*;
use crate::saves::slot_headers::read_header;
use crate::saves::task::{TallyTask, Work};

/// A folder of named saves, each with a header for a load menu.
///
/// Get it from `Tally.slots`, which uses `user://saves`, or from `TallyWorld.open_slots`. Any text is a safe name.
/// Each method first waits for the folder's tasks, unless it returns one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallySlots {
    folder: Arc<Folder>,
}
holder!(TallySlots.folder: Folder);

pub struct Folder {
    session: Arc<Session>,
    slots: SaveSlots,
}

impl TallySlots {
    pub fn new(session: Arc<Session>, folder: &GString) -> Result<Gd<Self>> {
        if folder.is_empty() {
            return Err(invalid("the folder's path is empty"));
        }
        let slots = SaveSlots::new(files::for_writing(folder)?);
        Ok(Gd::from_object(Self { folder: Arc::new(Folder { session, slots }) }))
    }
}

methods!(
    impl TallySlots {
        /// Saves the world, and keeps the slot's previous save as its backup. The header may have a `title`, a
        /// `thumbnail` (a small `Image`, or an image file's bytes), `fields` (a dictionary of bools, numbers and
        /// strings) and `saved_at` (Unix time in seconds, if not the present).
        #[defaults(VarDictionary::new())]
        fn save(this: Arc<Folder>, name: SmolStr, header: AnyDictionary) -> Result<()> {
            this.slots.save(this.session.world, &name, read_header(&header)?)
        }

        /// Saves to one of `name-1` to `name-rotation`: a free one, or else the oldest. Returns which, or on a
        /// failure an empty string.
        #[defaults(VarDictionary::new())]
        fn autosave(this: Arc<Folder>, name: SmolStr, rotation: u32, header: AnyDictionary) -> Result<GString> {
            text::write(&this.slots.autosave(this.session.world, &name, rotation, read_header(&header)?)?)
        }

        /// Loads a slot as `TallyWorld.load_from_file` does a file. With `TallyWorld.LOAD_BACKUP` it loads the
        /// slot's backup.
        #[defaults(0)]
        #[quiet(try_load)]
        fn load(this: Arc<Folder>, name: SmolStr, flags: LoadOptions) -> Result<()> {
            this.session.keep_report(this.slots.load(this.session.world, &name, flags))
        }

        /// For a Continue button: loads the newest slot that is neither damaged nor from a later release. Returns its
        /// name, or on a failure an empty string. A load that passes over newer slots logs each of them.
        #[quiet(try_load_latest)]
        fn load_latest(this: Arc<Folder>) -> Result<GString> {
            let mut name = String::new();
            this.session.keep_report(this.slots.load_latest(this.session.world).map(|(slot, report)| {
                name = slot;
                report
            }))?;
            text::write(&name)
        }

        /// Captures the state now, and does the rest of `save` on another thread.
        #[defaults(VarDictionary::new())]
        fn save_async(this: Arc<Folder>, name: Result<SmolStr>, header: AnyDictionary) -> Result<Gd<TallyTask>> {
            let begin = |header| this.slots.begin_save(this.session.world, &name?, header);
            let begun = read_header(&header).and_then(begin);
            Ok(TallyTask::saving("TallySlots.save_async", this.session.clone(), begun))
        }

        /// Captures the state now, and does the rest of `autosave` on another thread.
        #[defaults(VarDictionary::new())]
        fn autosave_async(
            this: Arc<Folder>,
            name: Result<SmolStr>,
            rotation: Result<u32>,
            header: AnyDictionary,
        ) -> Result<Gd<TallyTask>> {
            let begun = read_header(&header)
                .and_then(|header| this.slots.begin_autosave(this.session.world, &name?, rotation?, header));
            Ok(TallyTask::saving("TallySlots.autosave_async", this.session.clone(), begun))
        }

        /// Reads the slot on another thread. The world changes on the main one, just before the task completes.
        #[defaults(0)]
        fn load_async(this: Arc<Folder>, name: Result<SmolStr>, flags: Result<LoadOptions>) -> Result<Gd<TallyTask>> {
            let begun =
                flags.and_then(|flags| this.slots.begin_load(this.session.world, &name?, flags)).map(Work::from);
            Ok(TallyTask::loading("TallySlots.load_async", this.session.clone(), begun))
        }

        /// Every slot, newest first, from its header alone. Each is a dictionary of `name`, `title`, `saved_at`,
        /// `fields`, `thumbnail` (an `Image` or `null`), `thumbnail_bytes`, `game_version`, `path`, `size`,
        /// `condition` (`"sound"`, `"damaged"` or `"newer"`), `problem` and `backup_loads`.
        fn list(this: Arc<Folder>) -> Result<Array<VarDictionary>> {
            describe_all(&this.slots.list()?)
        }

        /// One slot as `list` gives it, but with the whole file checked. Empty if there is no such slot.
        fn inspect(this: Arc<Folder>, name: SmolStr) -> Result<VarDictionary> {
            this.slots.inspect(&name).map_or(Ok(VarDictionary::new()), |slot| slot.describe())
        }

        /// Copies a slot. One that is in the way becomes its own backup, as in a save.
        fn copy(this: Arc<Folder>, from: SmolStr, to: SmolStr) -> Result<()> {
            this.slots.copy(&from, &to)
        }

        /// Deletes a slot and its backup, and says whether there was either.
        fn delete(this: Arc<Folder>, name: SmolStr) -> Result<bool> {
            this.slots.delete(&name)
        }
    }
);
