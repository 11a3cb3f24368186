//! The exports that compare states, as a lockstep game does to find where its peers parted.

use super::buffers::lend_each;
use super::pointers::read;
use super::save::snapshot_of;
use super::status::answer;
use super::{tally_buffer, tally_snapshot, tally_status, tally_store, tally_text, tally_value};
use crate::{Diff, Difference, Result, SaveContents, limits};

/// The side that lacks the value has TALLY_VALUE_NONE.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_difference {
    pub store: tally_store,
    pub entity: tally_text,
    /// Folded, as a save has it.
    pub item: tally_text,
    /// Empty for a plain value. Otherwise it names a part, such as "accumulator" or "remaining".
    pub field: tally_text,
    pub old_value: tally_value,
    pub new_value: tally_value,
    /// All of the above as one line.
    pub text: tally_text,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_diff {
    pub buffer: tally_buffer,
    /// By store, entity, item and field.
    pub differences: *const tally_difference,
    pub count: u32,
    /// Listed or not.
    pub total: u64,
}

/// What tally_world_hash gave at the capture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_snapshot_hash(snapshot: tally_snapshot, out_hash: *mut i64) -> tally_status {
    answer(out_hash, || Ok(snapshot_of(snapshot)?.state_hash()))
}

/// Lists up to `limit` values that differ, or with 0 all of them. It covers just what the hash does.
///
/// For two snapshots of one world, the time follows what was written between them. Others are read whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_snapshot_diff(
    old_snapshot: tally_snapshot,
    new_snapshot: tally_snapshot,
    limit: u32,
    out_diff: *mut tally_diff,
) -> tally_status {
    answer(out_diff, || lend_diff(snapshot_of(old_snapshot)?.diff(&snapshot_of(new_snapshot)?, limit as usize)))
}

/// The same for two whole saves of either form, with their game versions too. It needs no world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_save_diff(
    old_save: *const tally_text,
    new_save: *const tally_text,
    limit: u32,
    out_diff: *mut tally_diff,
) -> tally_status {
    answer(out_diff, || {
        let contents = |save: *const tally_text, noun| {
            SaveContents::read(&read(save, noun)?.bytes(limits::SAVE_BYTES, noun)?).map_err(|error| error.within(noun))
        };
        lend_diff(contents(old_save, "the old save")?.diff(&contents(new_save, "the new save")?, limit as usize))
    })
}

fn lend_diff(Diff { differences, total }: Diff) -> Result<tally_diff> {
    let lines = Vec::from_iter(differences.into_iter().map(|difference| (difference.to_string(), difference)));
    let view = |(line, difference): &(String, Difference)| tally_difference {
        store: difference.store as u32,
        entity: difference.entity.as_str().into(),
        item: difference.id.as_str().into(),
        field: difference.field.into(),
        old_value: (&difference.old).into(),
        new_value: (&difference.new).into(),
        text: line.as_str().into(),
    };
    let (buffer, differences, count) = lend_each(lines, view)?;
    Ok(tally_diff { buffer, differences, count, total })
}
