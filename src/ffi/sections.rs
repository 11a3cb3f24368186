//! The exports for the game's own sections, and for saves in parts.

use std::ffi::c_void;

use super::buffers::lend_each;
use super::callbacks::UserData;
use super::handles::{store_of, world_of};
use super::pointers::{array, check_options, null, read};
use super::save::{lend_report, options_of};
use super::status::{answer, call_host, guard, perform};
use super::{tally_buffer, tally_release_fn, tally_report, tally_status, tally_store, tally_text, tally_world, text};
use crate::base::{Payload, Result, Store, limits};
use crate::world::{SavePart, SectionRequest};

/// No section.
pub const TALLY_PAYLOAD_NONE: u32 = 0;
pub const TALLY_PAYLOAD_TEXT: u32 = 1;
pub const TALLY_PAYLOAD_BYTES: u32 = 2;
/// Bytes in an engine's own encoding of a value, such as a Godot Variant.
pub const TALLY_PAYLOAD_ENCODED: u32 = 3;

/// Before a save, a snapshot or a load, and when the owner leaves. Answer by calling tally_section_set.
pub const TALLY_SECTION_CAPTURE: u32 = 0;
/// Before anything changes, for a payload that the owner did not give itself. Fail to refuse it.
pub const TALLY_SECTION_CHECK: u32 = 1;
/// Take the payload or, with TALLY_PAYLOAD_NONE, return to defaults. Fail, having changed nothing, to refuse it.
pub const TALLY_SECTION_RESTORE: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_payload {
    /// A TALLY_PAYLOAD_ constant.
    pub kind: u32,
    /// Bytes go as TALLY_UTF8, and are not checked.
    pub data: tally_text,
}

/// One of the game's sections or, with another store than TALLY_STORE_SECTIONS, that store's own JSON.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_part {
    pub store: tally_store,
    /// Empty for a store's JSON. That of TALLY_STORE_SECTIONS carries the payloads that owners refused.
    pub name: tally_text,
    pub payload: tally_payload,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_parts {
    pub buffer: tally_buffer,
    pub parts: *const tally_part,
    pub count: u32,
}

/// A section's owner. `request` is a TALLY_SECTION_ constant. It runs on the thread that saves, loads or resets.
pub type tally_section_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, request: u32, payload: *const tally_payload) -> tally_status>;

/// Sets a section or, with TALLY_PAYLOAD_NONE, removes it. Unless its owner makes the call, the owner is handed the
/// payload, and may refuse it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_section_set(
    world: tally_world,
    name: *const tally_text,
    payload: *const tally_payload,
) -> tally_status {
    guard(|| {
        let (sections, name) = (world_of(world).sections(), name_of(name)?);
        match read(payload, "the payload")?.owned()? {
            Some(payload) => sections.set(&name, payload),
            None => sections.remove(&name).map(drop),
        }
    })
}

/// The section of this name, if there is one, or with a null name all of them, sorted. It asks no owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_section_list(
    world: tally_world,
    name: *const tally_text,
    out_sections: *mut tally_parts,
) -> tally_status {
    answer(out_sections, || {
        let sections = world_of(world).sections();
        let found = match text::optional(name, "the section")? {
            Some(name) => Vec::from_iter(sections.get(&name)?.map(|payload| (name, payload))),
            None => sections.all()?,
        };
        lend_parts(found.into_iter().map(|(name, payload)| SavePart::section(name, payload)).collect())
    })
}

/// Gives a section its one owner. If the section has a payload, the owner is handed it now.
///
/// Unless it is 0, `holder` stands for the object that holds the data, and never for another. One that left a payload
/// in the section, and returns to find none, has missed a reset and is handed TALLY_PAYLOAD_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_section_own(
    world: tally_world,
    name: *const tally_text,
    holder: u64,
    owner: tally_section_fn,
    user: *mut c_void,
    release: tally_release_fn,
) -> tally_status {
    let user = UserData::new(user, release);
    guard(|| {
        let owner = owner.ok_or_else(|| null("the owner"))?;
        world_of(world).sections().own_as(&name_of(name)?, holder, move |request| {
            let (request, payload) = match request {
                SectionRequest::Capture => (TALLY_SECTION_CAPTURE, None),
                SectionRequest::Check(payload) => (TALLY_SECTION_CHECK, Some(payload)),
                SectionRequest::Restore(payload) => (TALLY_SECTION_RESTORE, payload),
            };
            call_host(|| owner(user.get(), request, &payload.into()))
        })
    })
}

/// Asks the owner one last time, and lets it go. The section stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_section_disown(
    world: tally_world,
    name: *const tally_text,
    out_had_owner: *mut u32,
) -> tally_status {
    perform(out_had_owner, || world_of(world).sections().disown(&name_of(name)?).map(Into::into))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_section_is_owned(
    world: tally_world,
    name: *const tally_text,
    out_is_owned: *mut u32,
) -> tally_status {
    answer(out_is_owned, || world_of(world).sections().is_owned(&name_of(name)?).map(Into::into))
}

/// For a game's own save system: the JSON of each store whose bit, `1 << store`, is in `stores`, and then the game's
/// sections, all from one moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_save_parts(
    world: tally_world,
    stores: u32,
    out_parts: *mut tally_parts,
) -> tally_status {
    answer(out_parts, || {
        check_options(stores, (1 << Store::ALL.len()) - 1)?;
        let stores = Vec::from_iter(Store::ALL.into_iter().filter(|&store| stores >> store as u32 & 1 == 1));
        lend_parts(world_of(world).save_parts(&stores)?)
    })
}

/// Loads all the parts or none. A store whose part has no payload is reset, and one with no part is left alone. The
/// game's sections are always loaded, so unless `options` merges, those with no part are removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_load_parts(
    world: tally_world,
    parts: *const tally_part,
    count: u32,
    options: u32,
    out_report: *mut tally_report,
) -> tally_status {
    let owned = |part: &tally_part| {
        let (store, name) = (store_of(part.store)?, part.name.owned("the part's name")?);
        // A store's JSON is no section, and may be as large as a save.
        let payload = match part.payload.kind {
            TALLY_PAYLOAD_TEXT if name.is_empty() => {
                Some((*part.payload.data.decode(limits::SAVE_BYTES, "the part")?).into())
            }
            _ => part.payload.owned()?,
        };
        Ok(SavePart { store, name, payload })
    };
    guard(|| {
        let parts = array(parts, count, "the parts")?.iter().map(owned).collect::<Result<Vec<_>>>()?;
        lend_report(world_of(world).load_parts(&parts, options_of(options)?)?, out_report)
    })
}

unsafe fn name_of(name: *const tally_text) -> Result<smol_str::SmolStr> {
    text::owned(name, "the section")
}

fn lend_parts(parts: Vec<SavePart>) -> Result<tally_parts> {
    let view = |part: &SavePart| tally_part {
        store: part.store as u32,
        name: part.name.as_str().into(),
        payload: part.payload.as_ref().into(),
    };
    let (buffer, parts, count) = lend_each(parts, view)?;
    Ok(tally_parts { buffer, parts, count })
}

impl tally_payload {
    unsafe fn owned(self) -> Result<Option<Payload>> {
        let (limit, noun) = (limits::SECTION_BYTES, "the payload");
        match self.kind {
            TALLY_PAYLOAD_NONE => Ok(None),
            TALLY_PAYLOAD_TEXT => Payload::from_tagged(self.kind, &self.data.bytes(limit, noun)?).map(Some),
            _ => Payload::from_tagged(self.kind, self.data.raw(limit, noun)?).map(Some),
        }
    }
}

impl From<Option<&Payload>> for tally_payload {
    fn from(payload: Option<&Payload>) -> Self {
        payload.map_or_else(Self::default, |payload| Self { kind: payload.tag(), data: payload.as_bytes().into() })
    }
}
