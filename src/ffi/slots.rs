//! The exports for save slots. Slots have no handle: each call names their folder.

use smol_str::SmolStr;

use super::buffers::{lend, lend_string};
use super::definitions::owned_fields;
use super::handles::world_of;
use super::pointers::{read_sized, store};
use super::save::{lend_report, options_of};
use super::status::{answer, guard, perform};
use super::{tally_buffer, tally_report, tally_status, tally_string, tally_text, tally_value, tally_world, text};
use crate::base::{Result, Value, limits};
use crate::format::{SlotHeader, SlotInfo};
use crate::world::SaveSlots;

pub const TALLY_SLOT_SOUND: u32 = 0;
/// It cannot be read, it fails a check, or only its backup is left.
pub const TALLY_SLOT_DAMAGED: u32 = 1;
/// It needs a newer release of the game.
pub const TALLY_SLOT_NEWER: u32 = 2;

/// One of the game's own facts about a slot or a definition, such as the time played or an item's weight.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_field {
    pub name: tally_text,
    pub value: tally_value,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_slot_header {
    pub size: u32,
    /// Above 0, the save goes to one of NAME-1 to NAME-rotation: a free one, or the oldest. It is 0 in a list.
    pub rotation: u32,
    pub title: tally_text,
    /// Milliseconds since 1970 began, in UTC. A save takes 0 for the present time.
    pub saved_at: i64,
    /// They come back sorted by name.
    pub fields: *const tally_field,
    pub field_count: u32,
    /// The bytes of an image, as TALLY_UTF8, in whatever encoding the game chooses.
    pub thumbnail: tally_text,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_slot {
    pub name: tally_text,
    pub path: tally_text,
    /// A TALLY_SLOT_ constant.
    pub condition: u32,
    /// Whether there is a backup that passes its checks.
    pub backup_loads: u32,
    /// Why it is not sound.
    pub problem: tally_text,
    pub game_version: i64,
    /// The size of its file.
    pub bytes: u64,
    /// The backup's, where the slot's own cannot be read.
    pub header: tally_slot_header,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_slots {
    pub buffer: tally_buffer,
    pub slots: *const tally_slot,
    pub count: u32,
}

/// Saves the world and a header, which may be null, in one file. Any text is a name. `out_name` says which slot a
/// rotation chose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_slot_save(
    world: tally_world,
    folder: *const tally_text,
    name: *const tally_text,
    header: *const tally_slot_header,
    out_name: *mut tally_string,
) -> tally_status {
    guard(|| {
        let (slots, name) = (slots_in(folder)?, text::owned(name, "the slot")?);
        let saved = match header_of(header)? {
            (header, 0) => slots.save(world_of(world), &name, header).map(|()| name.into()),
            (header, rotation) => slots.autosave(world_of(world), &name, rotation, header),
        };
        lend_name(saved?, out_name)
    })
}

/// `options` are TALLY_LOAD_ bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_slot_load(
    world: tally_world,
    folder: *const tally_text,
    name: *const tally_text,
    options: u32,
    out_report: *mut tally_report,
) -> tally_status {
    guard(|| {
        let report = slots_in(folder)?.load(world_of(world), &text::owned(name, "the slot")?, options_of(options)?)?;
        lend_report(report, out_report)
    })
}

/// For a Continue button: loads the newest slot that is neither damaged nor from a later release, and logs those that
/// it passes over. If none is left it fails as the newest did, or with TALLY_ERROR_FILE_NOT_FOUND if there is no slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_slot_load_latest(
    world: tally_world,
    folder: *const tally_text,
    out_name: *mut tally_string,
    out_report: *mut tally_report,
) -> tally_status {
    guard(|| {
        let (name, report) = slots_in(folder)?.load_latest(world_of(world))?;
        lend_report(report, out_report)?;
        lend_name(name, out_name)
    })
}

/// With a null name, every slot, newest first, from its header alone. With a name, that slot or none, checked whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_slot_list(
    folder: *const tally_text,
    name: *const tally_text,
    out_slots: *mut tally_slots,
) -> tally_status {
    answer(out_slots, || match text::optional(name, "the slot")? {
        Some(name) => lend_slots(slots_in(folder)?.inspect(&name).into_iter().collect()),
        None => lend_slots(slots_in(folder)?.list()?),
    })
}

/// A slot that is in the way becomes its own backup, as in a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_slot_copy(
    folder: *const tally_text,
    from: *const tally_text,
    to: *const tally_text,
) -> tally_status {
    guard(|| slots_in(folder)?.copy(&text::owned(from, "the slot to copy")?, &text::owned(to, "the new slot")?))
}

/// Deletes a slot and its backup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_slot_delete(
    folder: *const tally_text,
    name: *const tally_text,
    out_existed: *mut u32,
) -> tally_status {
    perform(out_existed, || slots_in(folder)?.delete(&text::owned(name, "the slot")?).map(Into::into))
}

pub(super) unsafe fn slots_in(folder: *const tally_text) -> Result<SaveSlots> {
    #[cfg(target_os = "emscripten")]
    super::browser::connect();
    Ok(SaveSlots::new(text::owned(folder, "the folder")?.as_str()))
}

/// The header and its rotation.
pub(super) unsafe fn header_of(header: *const tally_slot_header) -> Result<(SlotHeader, u32)> {
    if header.is_null() {
        return Ok(Default::default());
    }
    let given = read_sized(header, "the slot's header")?;
    let header = SlotHeader {
        title: given.title.owned("the title")?.into(),
        saved_at: given.saved_at,
        fields: owned_fields(given.fields, given.field_count)?,
        thumbnail: given.thumbnail.raw(limits::SLOT_HEADER_BYTES, "the thumbnail")?.into(),
    };
    Ok((header, given.rotation))
}

/// Lends nothing to a caller who does not want the name, and so could not free it.
pub(super) unsafe fn lend_name(name: String, out_name: *mut tally_string) -> Result<()> {
    if out_name.is_null() { Ok(()) } else { lend_string(name).map(|name| store(out_name, name)) }
}

fn lend_slots(slots: Vec<SlotInfo>) -> Result<tally_slots> {
    let field = |(name, value): &(SmolStr, Value)| tally_field { name: name.as_str().into(), value: value.into() };
    let (buffer, (slots, count)) = lend(slots, |slots| {
        let fields = Vec::from_iter(slots.iter().map(|slot| Vec::from_iter(slot.header.fields.iter().map(field))));
        let views = Vec::from_iter(slots.iter().zip(&fields).map(|(slot, fields)| view(slot, fields)));
        let list = (views.as_ptr(), views.len() as u32);
        ((views, fields), list)
    })?;
    Ok(tally_slots { buffer, slots, count })
}

fn view(slot: &SlotInfo, fields: &[tally_field]) -> tally_slot {
    let header = tally_slot_header {
        size: size_of::<tally_slot_header>() as u32,
        rotation: 0,
        title: slot.header.title.as_str().into(),
        saved_at: slot.header.saved_at,
        fields: fields.as_ptr(),
        field_count: fields.len() as u32,
        thumbnail: slot.header.thumbnail.as_slice().into(),
    };
    tally_slot {
        name: slot.name.as_str().into(),
        // The folder came as text, and so did the file's name.
        path: slot.path.to_str().unwrap_or_default().into(),
        condition: slot.condition as u32,
        backup_loads: slot.backup_loads.into(),
        problem: slot.problem.as_str().into(),
        game_version: slot.game_version,
        bytes: slot.bytes,
        header,
    }
}
