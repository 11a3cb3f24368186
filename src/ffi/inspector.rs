//! The exports for an editor's live view. All that they give is plain text, ready to draw.

use std::sync::Arc;

use super::buffers::{lend, lend_string};
use super::handles::{store_of, world_of};
use super::pointers::{check_options, read_sized};
use super::status::{answer, guard};
use super::{tally_buffer, tally_status, tally_store, tally_string, tally_text, tally_world, text};
use crate::base::handles::Handles;
use crate::base::key::Kind;
use crate::base::value::finite;
use crate::{Inspector, Key, Look, RecentChange, Result, Store, View, ViewRow};

static INSPECTORS: Handles<Arc<Inspector>> = Handles::new(Kind::Inspector);

/// Records a world's changes for a live view.
pub type tally_inspector = u64;

/// An attribute's detail is its effective value. Only with this does a look run the game's code.
pub const TALLY_LOOK_EFFECTIVE: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_look {
    pub size: u32,
    /// TALLY_STORE_WORLD for all of them.
    pub store: tally_store,
    /// Each word must be in the entity or in the id, in any case.
    pub search: tally_text,
    /// The most rows of each store, and the most recent changes. 0 stands for 200.
    pub limit: u32,
    /// TALLY_LOOK_ bits.
    pub options: u32,
    /// On any clock. The changes since the last look are dated with it.
    pub time: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_row {
    pub store: tally_store,
    /// A TALLY_VALUE_ constant.
    pub kind: u32,
    /// 0 for a value that only reads its default.
    pub is_stored: u32,
    /// 0 where `text` is not all of the value.
    pub is_editable: u32,
    pub entity: tally_text,
    pub item: tally_text,
    /// The entity and the item, for display.
    pub label: tally_text,
    /// The value, as it can be typed back.
    pub text: tally_text,
    pub detail: tally_text,
}

/// The latest change of one value for one cause. A load, rollback or reset has no item.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_recent {
    pub store: tally_store,
    pub entity: tally_text,
    pub item: tally_text,
    pub label: tally_text,
    pub old_text: tally_text,
    pub new_text: tally_text,
    /// Empty in a store that has no events.
    pub cause: tally_text,
    /// How many such changes it stands for.
    pub count: u64,
    pub time: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_view {
    pub buffer: tally_buffer,
    /// By store, entity and item.
    pub rows: *const tally_row,
    pub row_count: u32,
    /// Newest first.
    pub recent: *const tally_recent,
    pub recent_count: u32,
    /// The rows that match, given or not.
    pub total: u64,
}

/// Starts recording the world's changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_inspector_create(
    world: tally_world,
    out_inspector: *mut tally_inspector,
) -> tally_status {
    answer(out_inspector, || INSPECTORS.insert(Inspector::new(world_of(world))?.into()).map(|key| key.0))
}

/// An inspector outlives its world, and must still be destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn tally_inspector_destroy(inspector: tally_inspector) -> tally_status {
    guard(|| INSPECTORS.remove(Key(inspector)).map(drop))
}

/// Gives all that a view draws, which replaces what the last look gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_inspector_look(
    inspector: tally_inspector,
    look: *const tally_look,
    out_view: *mut tally_view,
) -> tally_status {
    answer(out_view, || {
        let tally_look { store, search, limit, options, time, .. } = read_sized(look, "the look")?;
        check_options(options, TALLY_LOOK_EFFECTIVE)?;
        let (store, search, time) = (store_of(store)?, &search.owned("the search")?, finite(time)?);
        let effective = options & TALLY_LOOK_EFFECTIVE != 0;
        lend_view(inspector_of(inspector)?.look(&Look { store, search, limit: limit as usize, effective, time })?)
    })
}

/// Forgets the recent changes.
#[unsafe(no_mangle)]
pub extern "C" fn tally_inspector_clear(inspector: tally_inspector) -> tally_status {
    guard(|| inspector_of(inspector)?.clear_recent())
}

/// Sets a value from typed text, whether or not it has a row. For a store with no entities, `entity` is empty.
///
/// A flag keeps its kind. A new one takes it from the text: true, 1, 1.0, or else a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_value_edit(
    world: tally_world,
    store: tally_store,
    entity: *const tally_text,
    item: *const tally_text,
    typed: *const tally_text,
) -> tally_status {
    guard(|| {
        let (entity, id) = (text::owned(entity, "the entity")?, text::owned(item, "the id")?);
        world_of(world).edit_value(store_of(store)?, &entity, &id, &text::owned(typed, "the typed text")?)
    })
}

/// Makes a value untouched, unsets a flag, zeroes a counter, or removes an effect or a section.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_value_reset(
    world: tally_world,
    store: tally_store,
    entity: *const tally_text,
    item: *const tally_text,
) -> tally_status {
    guard(|| {
        let (entity, id) = (text::owned(entity, "the entity")?, text::owned(item, "the id")?);
        world_of(world).reset_value(store_of(store)?, &entity, &id)
    })
}

/// A few lines on why a value is what it is. For an attribute it runs the providers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_value_explain(
    world: tally_world,
    store: tally_store,
    entity: *const tally_text,
    item: *const tally_text,
    out_lines: *mut tally_string,
) -> tally_status {
    answer(out_lines, || {
        let (entity, id) = (text::owned(entity, "the entity")?, text::owned(item, "the id")?);
        lend_string(world_of(world).explain_value(store_of(store)?, &entity, &id)?)
    })
}

/// A clone of the `Arc`, so that the handle's lock is not held while a look runs the game's code.
fn inspector_of(handle: tally_inspector) -> Result<Arc<Inspector>> {
    INSPECTORS.lock(Key(handle)).map(|inspector| inspector.clone())
}

fn lend_view(view: View) -> Result<tally_view> {
    let (buffer, view) = lend(view, |view| {
        let rows = Vec::from_iter(view.rows.iter().map(row));
        let recent = Vec::from_iter(view.recent.iter().map(recent));
        let header = tally_view {
            buffer: 0,
            rows: rows.as_ptr(),
            row_count: rows.len() as u32,
            recent: recent.as_ptr(),
            recent_count: recent.len() as u32,
            total: view.totals[Store::World as usize],
        };
        ((rows, recent), header)
    })?;
    Ok(tally_view { buffer, ..view })
}

fn row(row: &ViewRow) -> tally_row {
    tally_row {
        store: row.store as u32,
        kind: row.kind as u32,
        is_stored: row.is_stored.into(),
        is_editable: row.is_editable.into(),
        entity: row.entity.as_str().into(),
        item: row.id.as_str().into(),
        label: row.label.as_str().into(),
        text: row.text.as_str().into(),
        detail: row.detail.as_str().into(),
    }
}

fn recent(change: &RecentChange) -> tally_recent {
    tally_recent {
        store: change.store as u32,
        entity: change.entity.as_str().into(),
        item: change.id.as_str().into(),
        label: change.label.as_str().into(),
        old_text: change.old.as_str().into(),
        new_text: change.new.as_str().into(),
        cause: change.cause.as_str().into(),
        count: change.count,
        time: change.time,
    }
}
