//! `TallyWorld`'s loads.

use tally::{LoadMode, LoadOptions, LoadReport, Note};

use crate::convert::arguments::{arguments, read_amount};
use crate::convert::files;
use crate::prelude::*;
use crate::saves::task::{TallyTask, Work};

pub const MERGE: i64 = 1;
pub const LATER_GAME: i64 = 2;
pub const BACKUP: i64 = 4;

methods!(
    impl TallyWorld {
        /// Replaces the state with a save's, and emits `reloaded`. On an error nothing changes. `flags` combines the
        /// `LOAD_` constants.
        #[defaults(0)]
        #[quiet(try_load_from_string)]
        fn load_from_string(session: Arc<Session>, text: GString, flags: LoadOptions) -> Result<()> {
            load_from_bytes(session, text.to_utf8_buffer(), flags)
        }

        /// `load_from_string`, for the bytes of a save in either form.
        #[defaults(0)]
        #[quiet(try_load_from_bytes)]
        fn load_from_bytes(session: Arc<Session>, bytes: PackedByteArray, flags: LoadOptions) -> Result<()> {
            session.keep_report(session.world.load(Store::World, bytes.as_slice(), flags))
        }

        /// `load_from_bytes`, for a `user://`, `res://` or absolute path. A missing file gives `ERR_FILE_NOT_FOUND`, a
        /// damaged one `ERR_FILE_CORRUPT`, and one of a newer format or a later game version `ERR_FILE_UNRECOGNIZED`.
        #[defaults(0)]
        #[quiet(try_load_from_file)]
        fn load_from_file(session: Arc<Session>, path: GString, flags: LoadOptions) -> Result<()> {
            session.keep_report(load_file(session.world, &path, flags))
        }

        /// Reads the file on another thread. The world changes on the main one, just before the task completes. A
        /// `res://` file is read there too.
        #[defaults(0)]
        fn load_from_file_async(
            session: Arc<Session>,
            path: GString,
            flags: Result<LoadOptions>,
        ) -> Result<Gd<TallyTask>> {
            let begun = flags.and_then(|flags| begin_load_file(session.world, &path, flags));
            Ok(TallyTask::loading("TallyWorld.load_from_file_async", session, begun))
        }

        /// What the latest load that has ended did: the save's `game_version`, the counts `loaded`, `clamped`,
        /// `renamed`, `superseded` and `kept_aside`, and `notes`. Empty if it failed.
        fn get_load_report(session: Arc<Session>) -> Result<VarDictionary> {
            session.last_load.lock().as_ref().map_or(Ok(VarDictionary::new()), Describe::describe)
        }

        /// Makes later loads read an older save's entity `from` as `to`.
        fn rename_entity(world: World, from: Name, to: Name) -> Result<()> {
            world.rename_entity(&from, &to)
        }

        /// Makes later loads read an older save's flag `from` as `to`.
        fn rename_flag(world: World, from: Name, to: Name) -> Result<()> {
            world.rename_flag(&from, &to)
        }
    }
);

arguments! { LoadOptions: i64 => read_flags, read_amount; }

fn read_flags(flags: i64) -> Result<LoadOptions> {
    if flags & !(MERGE | LATER_GAME | BACKUP) != 0 {
        return Err(invalid(format_args!("{flags} is not a combination of TallyWorld's LOAD_ constants")));
    }
    let mode = if flags & MERGE == 0 { LoadMode::Replace } else { LoadMode::Merge };
    Ok(LoadOptions { mode, later_game: flags & LATER_GAME != 0, backup: flags & BACKUP != 0 })
}

fn load_file(world: World, path: &GString, options: LoadOptions) -> Result<LoadReport> {
    files::read(path, |path| world.load_file(path, options), |bytes| world.load(Store::World, bytes, options))
}

fn begin_load_file(world: World, path: &GString, options: LoadOptions) -> Result<Work> {
    let name = text::read(path)?;
    if files::is_in_project(&name) {
        return Ok(Work::OnMainThread(Box::new(move || load_file(world, &name.as_str().into(), options))));
    }
    world.begin_load_file(files::on_disk(path)?, options).map(Work::from)
}

described!(report: LoadReport => game_version, loaded, clamped, renamed, superseded, kept_aside, notes);
described!(note: Note => kind = text::snake_case(note.kind), store, name = note.name.as_str(), count, message);
