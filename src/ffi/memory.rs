//! The exports through which a binding remembers values, and answers a repeated read with no call.

use super::handles::world_of;
use super::pointers::unknown_constant;
use super::status::answer;
use super::{
    TALLY_STORE_ATTRIBUTES, TALLY_STORE_FLAGS, TALLY_STORE_LEDGER, tally_ref, tally_status, tally_store, tally_world,
};
use crate::base::error;
use crate::events::{Memo, mirror, versions};
use crate::{AttributeDefinition, QuantityDefinition, Result};

/// The version word that holds the token of a turn: see tally_call and tally_written.
pub const TALLY_WORD_TURN: u32 = 0;
/// The version word that outdates all that was remembered.
pub const TALLY_WORD_EVERYTHING: u32 = 16;
/// The version word that outdates every tally_plan.
pub const TALLY_WORD_PLANS: u32 = 17;
/// A quantity or attribute can be remembered if the low 24 bits of its key, its column, are below this.
pub const TALLY_REMEMBERED_COLUMNS: u32 = 256;
/// The bits of a stamp that hold a TALLY_VALUE_ constant.
pub const TALLY_STAMP_KIND: u32 = 7;

const _: () = assert!(
    TALLY_WORD_TURN as usize == versions::TURN
        && TALLY_WORD_EVERYTHING as usize == versions::EVERYTHING
        && TALLY_WORD_PLANS as usize == versions::PLANS
        && TALLY_REMEMBERED_COLUMNS as usize == mirror::COLUMNS
);

/// A flag's value or the address of an entity's row, in the caller's memory. It starts as zeros, is aligned to 8 bytes,
/// and only Tally writes it.
///
/// Load `stamp`, then `bits`, then the column of a row, then the name's word and TALLY_WORD_EVERYTHING, each atomically
/// and in that order. That gives the present value unless one of the two words is above the stamp.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_memo {
    pub stamp: u64,
    /// Those of an int64_t or a double, or 0 or 1. For a string they mean nothing. A row is an array of
    /// 64-bit values by column. It may be read at any time, up to TALLY_REMEMBERED_COLUMNS.
    pub bits: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_reading {
    pub value: tally_memo,
    /// Of the entity or the flag, or 0 if the world does not hold its name. It serves as a key until the name is freed.
    pub tag: u64,
    /// The position of the name's version word. It never changes for a name and store.
    pub word: u32,
}

/// Gives the world's version words, which take 213 KB. They may be read at any time, even after the world has ended.
/// Nothing that was read before the first call to this counts as current.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_versions(world: tally_world, out_words: *mut *mut u64) -> tally_status {
    answer(out_words, || world_of(world).version_words().map(|words| words.as_ptr().cast_mut().cast()))
}

/// Reads a quantity, a base or, ignoring `entity`, a flag. `memo`, if not null, takes the flag's value or the entity's
/// row. It is left as it was if there is no room for the row. An entity may come with a null `item`, and no value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_remember(
    world: tally_world,
    store: tally_store,
    entity: *const tally_ref,
    item: *const tally_ref,
    memo: *mut tally_memo,
    out_reading: *mut tally_reading,
) -> tally_status {
    answer(out_reading, || {
        let (world, memo) = (world_of(world), memo_of(memo)?);
        let reading = match store {
            TALLY_STORE_FLAGS => world.remember_flag(tally_ref::read(item, "the flag")?, memo),
            TALLY_STORE_LEDGER | TALLY_STORE_ATTRIBUTES => {
                let (entity, id) = (tally_ref::read(entity, "the entity")?, tally_ref::read_optional(item, "the id")?);
                match store {
                    TALLY_STORE_LEDGER => world.remember_cell::<QuantityDefinition>(entity, id, memo),
                    _ => world.remember_cell::<AttributeDefinition>(entity, id, memo),
                }
            }
            other => Err(unknown_constant(other, "store of values to remember")),
        }?;
        let value = tally_memo { stamp: reading.time | reading.kind as u64, bits: reading.bits };
        Ok(tally_reading { value, tag: reading.tag.0, word: reading.word as u32 })
    })
}

/// `None` for a null pointer. Other threads may be reading the memo, so it is written atomically.
pub(super) unsafe fn memo_of<'a>(memo: *mut tally_memo) -> Result<Option<&'a Memo>> {
    let memo = memo.cast::<Memo>();
    if memo.is_aligned() { Ok(memo.as_ref()) } else { Err(error!(InvalidArgument, "the memo is not aligned")) }
}
