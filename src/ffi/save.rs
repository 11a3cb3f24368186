//! The exports for saves, files, snapshots and the state hash.

use std::borrow::Cow;

use super::buffers::{lend_bytes, lend_each, lend_string};
use super::handles::{store_of, world_of};
use super::pointers::{check_options, read, store};
use super::status::{answer, guard};
use super::{tally_buffer, tally_snapshot, tally_status, tally_store, tally_string, tally_text, tally_world, text};
use crate::base::handles::Handles;
use crate::base::key::Kind;
use crate::{Key, LoadMode, LoadOptions, LoadReport, Note, Result, SaveInfo, Snapshot, limits};

static SNAPSHOTS: Handles<Snapshot> = Handles::new(Kind::Snapshot);

/// What the save does not mention returns to its default.
pub const TALLY_LOAD_REPLACE: u32 = 0;
/// What the save does not mention stays.
pub const TALLY_LOAD_MERGE: u32 = 1;
/// Takes a save of a later game version, which a world that has a version otherwise refuses as TALLY_ERROR_NEWER_SAVE.
pub const TALLY_LOAD_LATER_GAME: u32 = 2;
/// Loads a file's or a slot's backup.
pub const TALLY_LOAD_BACKUP: u32 = 4;

pub const TALLY_NOTE_CLAMPED: u32 = 0;
pub const TALLY_NOTE_RENAMED: u32 = 1;
pub const TALLY_NOTE_SUPERSEDED: u32 = 2;
pub const TALLY_NOTE_KEPT_ASIDE: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_note {
    /// A TALLY_NOTE_ constant.
    pub kind: u32,
    /// TALLY_STORE_WORLD for an unknown section.
    pub store: tally_store,
    /// The id, flag key, entity or section, as the save has it.
    pub name: tally_text,
    pub count: u64,
    pub message: tally_text,
}

/// What a load did. The counts are of entries; `loaded` includes those that were clamped or renamed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_report {
    pub buffer: tally_buffer,
    /// The game version that the save records; 0 for a section alone.
    pub game_version: i64,
    pub loaded: u64,
    pub clamped: u64,
    pub renamed: u64,
    /// Kept aside, since the save also has them under a later name.
    pub superseded: u64,
    /// Unknown sections count as one each.
    pub kept_aside: u64,
    pub notes: *const tally_note,
    pub note_count: u32,
}

/// What a save says about itself.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_save_info {
    pub format_version: i64,
    pub game_version: i64,
}

/// The whole save for TALLY_STORE_WORLD, or one store's section alone. Equal states give equal text.
///
/// A thread that may deliver first delivers what waits, in a handler too, so handlers may run during the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_save(
    world: tally_world,
    scope: tally_store,
    out_save: *mut tally_string,
) -> tally_status {
    answer(out_save, || lend_string(world_of(world).save(store_of(scope)?)?))
}

/// The whole save in the compact form: bytes, not text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_save_compact(world: tally_world, out_save: *mut tally_string) -> tally_status {
    answer(out_save, || lend_bytes(world_of(world).save_compact()?))
}

/// Loads what tally_world_save gave for the same scope, or a compact save. `options` are TALLY_LOAD_ bits. Raw bytes
/// go in as TALLY_UTF8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_load(
    world: tally_world,
    scope: tally_store,
    save: *const tally_text,
    options: u32,
    out_report: *mut tally_report,
) -> tally_status {
    guard(|| lend_report(world_of(world).load(store_of(scope)?, &bytes_of(save)?, options_of(options)?)?, out_report))
}

/// Writes the save atomically and durably, creating folders on the way. A path that ends in .tally gets the compact
/// form, and any other JSON. A good save in the way becomes PATH.bak; anything else moves to PATH.aside-N, with a copy
/// of the backup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_save_file(world: tally_world, path: *const tally_text) -> tally_status {
    guard(|| world_of(world).save_file(text::owned(path, "the path")?.as_str()))
}

/// Never falls back to the backup by itself: the error says whether there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_load_file(
    world: tally_world,
    path: *const tally_text,
    options: u32,
    out_report: *mut tally_report,
) -> tally_status {
    guard(|| {
        lend_report(
            world_of(world).load_file(text::owned(path, "the path")?.as_str(), options_of(options)?)?,
            out_report,
        )
    })
}

/// Reads a save's versions without loading it, even where it is too new to load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_save_inspect(save: *const tally_text, out_info: *mut tally_save_info) -> tally_status {
    answer(out_info, || SaveInfo::read(&bytes_of(save)?).map(Into::into))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_save_inspect_file(
    path: *const tally_text,
    out_info: *mut tally_save_info,
) -> tally_status {
    answer(out_info, || SaveInfo::read_file(text::owned(path, "the path")?.as_str()).map(Into::into))
}

/// The running game's own number, which each save records. A load reports the save's and leaves this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_get_game_version(world: tally_world, out_version: *mut i64) -> tally_status {
    answer(out_version, || world_of(world).game_version())
}

#[unsafe(no_mangle)]
pub extern "C" fn tally_world_set_game_version(world: tally_world, version: i64) -> tally_status {
    guard(|| world_of(world).set_game_version(version))
}

/// From now on, loads give earlier saves' values of the entity `former` to `current`. Values that `former` has now
/// or gets later stay its own, through saves too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_rename_entity(
    world: tally_world,
    former: *const tally_text,
    current: *const tally_text,
) -> tally_status {
    guard(|| {
        world_of(world)
            .rename_entity(&text::owned(former, "the former name")?, &text::owned(current, "the current name")?)
    })
}

/// From now on, loads read earlier saves' flag `former` as `current`. One that is set now or later keeps its key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_rename_flag(
    world: tally_world,
    former: *const tally_text,
    current: *const tally_text,
) -> tally_status {
    guard(|| {
        world_of(world)
            .rename_flag(&text::owned(former, "the former name")?, &text::owned(current, "the current name")?)
    })
}

/// Equal for equal states, on every host. It is never negative, and is no defence against tampering.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_hash(world: tally_world, out_hash: *mut i64) -> tally_status {
    answer(out_hash, || world_of(world).state_hash())
}

/// Copies the world's state and parent links. Like a save, it first delivers what waits, if this thread may. The
/// snapshot outlives the world, until tally_snapshot_destroy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_snapshot_create(world: tally_world, out_snapshot: *mut tally_snapshot) -> tally_status {
    answer(out_snapshot, || SNAPSHOTS.insert(world_of(world).snapshot()?).map(|key| key.0))
}

/// Overwrites a snapshot of this world with the present state.
#[unsafe(no_mangle)]
pub extern "C" fn tally_snapshot_capture(world: tally_world, snapshot: tally_snapshot) -> tally_status {
    guard(|| {
        // Handlers may use this snapshot, so they run while its handle is not locked.
        let mut fresh = snapshot_of(snapshot)?;
        world_of(world).capture(&mut fresh)?;
        SNAPSHOTS.lock(Key(snapshot)).map(|mut held| std::mem::swap(&mut *held, &mut fresh))
    })
}

/// Returns to a snapshot of this world, parent links included. An entity removed since comes back, under a new key.
#[unsafe(no_mangle)]
pub extern "C" fn tally_snapshot_rollback(world: tally_world, snapshot: tally_snapshot) -> tally_status {
    guard(|| world_of(world).rollback(&snapshot_of(snapshot)?))
}

/// The text that tally_world_save would have given at the capture. Play may go on meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_snapshot_save(snapshot: tally_snapshot, out_save: *mut tally_string) -> tally_status {
    answer(out_save, || lend_string(snapshot_of(snapshot)?.save()?))
}

/// The bytes that tally_world_save_compact would have given at the capture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_snapshot_save_compact(
    snapshot: tally_snapshot,
    out_save: *mut tally_string,
) -> tally_status {
    answer(out_save, || lend_bytes(snapshot_of(snapshot)?.save_compact()?))
}

/// Like tally_world_save_file. It refuses to replace a later save that this process wrote there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_snapshot_save_file(snapshot: tally_snapshot, path: *const tally_text) -> tally_status {
    guard(|| snapshot_of(snapshot)?.save_file(text::owned(path, "the path")?.as_str()))
}

#[unsafe(no_mangle)]
pub extern "C" fn tally_snapshot_destroy(snapshot: tally_snapshot) -> tally_status {
    guard(|| SNAPSHOTS.remove(Key(snapshot)).map(drop))
}

/// A clone of the snapshot, so that its handle's lock is not held while handlers run or a file is written.
pub(super) fn snapshot_of(snapshot: tally_snapshot) -> Result<Snapshot> {
    SNAPSHOTS.lock(Key(snapshot)).map(|held| held.clone())
}

unsafe fn bytes_of<'a>(save: *const tally_text) -> Result<Cow<'a, [u8]>> {
    read(save, "the save")?.bytes(limits::SAVE_BYTES, "the save")
}

pub(super) fn options_of(options: u32) -> Result<LoadOptions> {
    check_options(options, TALLY_LOAD_MERGE | TALLY_LOAD_LATER_GAME | TALLY_LOAD_BACKUP)?;
    let mode = if options & TALLY_LOAD_MERGE == 0 { LoadMode::Replace } else { LoadMode::Merge };
    Ok(LoadOptions { mode, later_game: options & TALLY_LOAD_LATER_GAME != 0, backup: options & TALLY_LOAD_BACKUP != 0 })
}

/// Lends nothing to a caller who does not want the report, and so could not free it.
pub(super) unsafe fn lend_report(report: LoadReport, out_report: *mut tally_report) -> Result<()> {
    if !out_report.is_null() {
        let LoadReport { game_version, loaded, clamped, renamed, superseded, kept_aside, notes } = report;
        let (buffer, notes, note_count) = lend_each(notes, |own| own.into())?;
        store(
            out_report,
            tally_report { buffer, game_version, loaded, clamped, renamed, superseded, kept_aside, notes, note_count },
        );
    }
    Ok(())
}

impl From<&Note> for tally_note {
    fn from(note: &Note) -> Self {
        let (name, message) = (note.name.as_str().into(), note.message.as_str().into());
        Self { kind: note.kind as u32, store: note.store as u32, name, count: note.count, message }
    }
}

impl From<SaveInfo> for tally_save_info {
    fn from(SaveInfo { format_version, game_version }: SaveInfo) -> Self {
        Self { format_version, game_version }
    }
}
