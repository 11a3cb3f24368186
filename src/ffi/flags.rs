//! The flags' exports. To clear them all, reset their store; to write many at once, apply a list of steps.

use std::ffi::c_char;

use super::buffers::lend_entries;
use super::handles::world_of;
use super::pointers::{null, require, store};
use super::status::{answer, guard, perform};
use super::text;
use super::{TALLY_VALUE_STRING, tally_key, tally_list, tally_ref, tally_status, tally_text, tally_value, tally_world};
use crate::base::error;
use crate::{Result, Value};

/// The flag's key, whether or not it is set. It lasts as long as the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_key(
    world: tally_world,
    name: *const tally_text,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || world_of(world).flags().key(&text::owned(name, "the flag")?).map(|key| key.0))
}

/// A flag that is not set gives its declared default, or else TALLY_VALUE_NONE.
///
/// A string is copied into `room`, with a NUL after it, so `capacity` must exceed its length. With a null `room` and
/// no capacity, only its kind and length are given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_get(
    world: tally_world,
    flag: *const tally_ref,
    out_value: *mut tally_value,
    room: *mut c_char,
    capacity: u32,
) -> tally_status {
    guard(|| {
        require(out_value, "the result")?;
        if room.is_null() && capacity > 0 {
            return Err(null("the room for a string"));
        }
        let flag = tally_ref::read(flag, "the flag")?;
        match world_of(world).lock()?.journal.flag(flag)? {
            Value::Text(string) => store(out_value, copy_out(string, room, capacity)?),
            plain => store(out_value, plain.into()),
        }
        Ok(())
    })
}

/// Gives 1 if that changed what is stored. TALLY_VALUE_NONE unsets. Only a declared flag keeps its kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_set(
    world: tally_world,
    flag: *const tally_ref,
    value: *const tally_value,
    out_changed: *mut u32,
) -> tally_status {
    perform(out_changed, || {
        let value = &tally_value::read(value)?;
        world_of(world).flags().write(tally_ref::read(flag, "the flag")?, value).map(u32::from)
    })
}

/// Lists every flag that is set, in `item` and `value`, in key order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_list(world: tally_world, out_list: *mut tally_list) -> tally_status {
    answer(out_list, || lend_entries(world_of(world).flags().all()?))
}

unsafe fn copy_out(string: &str, room: *mut c_char, capacity: u32) -> Result<tally_value> {
    let length = string.len();
    if !room.is_null() {
        if length >= capacity as usize {
            return Err(error!(ShortBuffer, "{capacity} bytes cannot hold a string of {length} and its NUL"));
        }
        room.copy_from_nonoverlapping(string.as_ptr().cast(), length);
        room.add(length).write(0);
    }
    let text = tally_text { data: room, ..string.into() };
    Ok(tally_value { kind: TALLY_VALUE_STRING, text, ..tally_value::default() })
}
