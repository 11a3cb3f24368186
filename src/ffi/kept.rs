//! The exports for what loads have kept aside.

use super::buffers::lend_each;
use super::handles::{store_of, world_of};
use super::status::{answer, perform};
use super::{tally_buffer, tally_payload, tally_status, tally_store, tally_text, tally_value, tally_world, text};
use crate::base::Result;
use crate::stores::KeptEntry;

/// Its id is not registered, or it is a section that this version does not know.
pub const TALLY_KEPT_UNREGISTERED: u32 = 0;
/// The save also had it under a later name.
pub const TALLY_KEPT_SUPERSEDED: u32 = 1;
/// The section's owner refused it, or the flag's declared kind cannot hold it.
pub const TALLY_KEPT_REFUSED: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_kept {
    /// TALLY_STORE_WORLD for a section that this version does not know.
    pub store: tally_store,
    /// A TALLY_KEPT_ constant.
    pub reason: u32,
    /// Empty outside the ledger, attributes and effects.
    pub entity: tally_text,
    /// The folded id, the flag's key or the section's name.
    pub name: tally_text,
    /// A consumption counter, an effect and an unknown section are JSON, as a string. A refused section has none.
    pub value: tally_value,
    /// What a section's owner refused.
    pub payload: tally_payload,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_kept_list {
    pub buffer: tally_buffer,
    pub entries: *const tally_kept,
    pub count: u32,
}

/// What loads have kept aside in one store or all, by store, entity and id. A null `name` stands for every id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_kept_aside_list(
    world: tally_world,
    scope: tally_store,
    name: *const tally_text,
    out_entries: *mut tally_kept_list,
) -> tally_status {
    answer(out_entries, || {
        lend_kept(world_of(world).kept_aside(store_of(scope)?, text::optional(name, "the id")?.as_deref())?)
    })
}

/// Like tally_kept_aside_list, and removes the entries from the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_kept_aside_take(
    world: tally_world,
    scope: tally_store,
    name: *const tally_text,
    out_entries: *mut tally_kept_list,
) -> tally_status {
    answer(out_entries, || {
        lend_kept(world_of(world).take_kept_aside(store_of(scope)?, text::optional(name, "the id")?.as_deref())?)
    })
}

/// Drops all that loads have kept aside, and counts it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_purge(world: tally_world, out_count: *mut u64) -> tally_status {
    perform(out_count, || world_of(world).purge().map(|count| count as u64))
}

fn lend_kept(entries: Vec<KeptEntry>) -> Result<tally_kept_list> {
    let view = |entry: &KeptEntry| tally_kept {
        store: entry.store as u32,
        reason: entry.reason as u32,
        entity: entry.entity.as_str().into(),
        name: entry.id.as_str().into(),
        value: (&entry.value).into(),
        payload: entry.payload.as_ref().into(),
    };
    let (buffer, entries, count) = lend_each(entries, view)?;
    Ok(tally_kept_list { buffer, entries, count })
}
