//! Checked reads and writes through the caller's pointers. Single values may be unaligned; arrays may not.

use std::ptr::NonNull;

use crate::base::error;
use crate::{Error, Result, limits};

pub(super) fn require<T>(pointer: *const T, noun: &'static str) -> Result<()> {
    if pointer.is_null() { Err(null(noun)) } else { Ok(()) }
}

pub(super) fn null(noun: &str) -> Error {
    error!(InvalidArgument, "the pointer to {noun} is null")
}

pub(super) unsafe fn read<T>(pointer: *const T, noun: &'static str) -> Result<T> {
    require(pointer, noun).map(|()| pointer.read_unaligned())
}

/// Reads a struct that starts with its size, once that shows it to be as large as we expect.
pub(super) unsafe fn read_sized<T>(pointer: *const T, noun: &'static str) -> Result<T> {
    match read(pointer.cast::<u32>(), noun)? as usize {
        size if size == size_of::<T>() => read(pointer, noun),
        size => {
            Err(error!(InvalidArgument, "the size field of {noun} is {size}; set it to sizeof, {}", size_of::<T>()))
        }
    }
}

/// Does nothing with a null pointer.
pub(super) unsafe fn store<T>(pointer: *mut T, value: T) {
    if !pointer.is_null() {
        pointer.write_unaligned(value);
    }
}

pub(super) unsafe fn array<'a, T>(items: *const T, count: u32, noun: &'static str) -> Result<&'a [T]> {
    span(items, count, limits::ARRAY_ITEMS, noun).map(|span| span.as_ref())
}

/// `None` for a null pointer.
pub(super) unsafe fn output<'a, T>(items: *mut T, count: u32, noun: &'static str) -> Result<Option<&'a mut [T]>> {
    let checked = (!items.is_null()).then(|| span(items, count, limits::ARRAY_ITEMS, noun)).transpose()?;
    Ok(checked.map(|mut span| span.as_mut()))
}

/// Checks all that can be checked of an array without reading it. An empty one may have any pointer.
#[inline(always)]
pub(super) fn span<T>(items: *const T, count: u32, limit: usize, noun: &'static str) -> Result<NonNull<[T]>> {
    let count = count as usize;
    match NonNull::new(items.cast_mut()) {
        _ if count == 0 => Ok(NonNull::slice_from_raw_parts(NonNull::dangling(), 0)),
        Some(start) if count <= limit.min(isize::MAX as usize / size_of::<T>()) && start.is_aligned() => {
            Ok(NonNull::slice_from_raw_parts(start, count))
        }
        _ => Err(bad_span(items.is_null(), count, limit, noun)),
    }
}

fn bad_span(is_null: bool, count: usize, limit: usize, noun: &str) -> Error {
    match is_null {
        true => null(noun),
        false if count > limit => error!(Limit, "the length of {noun} is {count}; the limit is {limit}"),
        false => error!(InvalidArgument, "the pointer to {noun} is not aligned"),
    }
}

/// Refuses an output array that shares memory with another array of the same call.
pub(super) fn check_apart<A, B>(output: *const A, other: *const B, count: u32) -> Result<()> {
    // An absurd count would pass for an overlap. Checking the arrays themselves names the real cause.
    if count as usize > limits::ARRAY_ITEMS {
        return Ok(());
    }
    let end = |start: usize, size: usize| start.saturating_add(size.saturating_mul(count as usize));
    let overlap =
        output.addr() < end(other.addr(), size_of::<B>()) && other.addr() < end(output.addr(), size_of::<A>());
    if overlap && !output.is_null() && !other.is_null() {
        return Err(error!(InvalidArgument, "an output array overlaps another array"));
    }
    Ok(())
}

/// The choice that a constant stands for, where the constants count from 0.
pub(super) fn choose<T: Copy>(choices: &[T], constant: u32, noun: &'static str) -> Result<T> {
    choices.get(constant as usize).copied().ok_or_else(|| unknown_constant(constant, noun))
}

/// Refuses bits that no option uses.
pub(super) fn check_options(options: u32, known: u32) -> Result<()> {
    if options & !known == 0 { Ok(()) } else { Err(unknown_constant(options, "set of options")) }
}

pub(super) fn unknown_constant(constant: u32, noun: &str) -> Error {
    error!(InvalidArgument, "{constant} is not a known {noun}")
}
