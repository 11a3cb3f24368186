//! Results of any size, lent to the caller behind a handle. One call gives a consistent view, with no size to guess.

use std::any::Any;

use super::status::{answer, guard};
use super::{tally_buffer, tally_named, tally_status, tally_text, tally_value, text};
use crate::base::handles::Handles;
use crate::base::key::Kind;
use crate::{Entry, Key, Named, Result, Value, fold_id};

static BUFFERS: Handles<Lent> = Handles::new(Kind::Buffer);

struct Lent {
    _source: Box<dyn Any + Send>,
    _arrays: Box<dyn Any>,
}

// SAFETY: the arrays hold plain C structs whose pointers lead into the same `Lent`. Dropping them follows no pointer.
unsafe impl Send for Lent {}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_string {
    pub buffer: tally_buffer,
    /// Ends in a NUL, which the length leaves out.
    pub text: tally_text,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_lent_value {
    /// 0 unless the value is a string.
    pub buffer: tally_buffer,
    pub value: tally_value,
}

/// A row of a list. Each list says which parts it fills.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_entry {
    pub entity: tally_named,
    /// The quantity, flag, resource, attribute or effect.
    pub item: tally_named,
    pub value: tally_value,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_list {
    pub buffer: tally_buffer,
    pub entries: *const tally_entry,
    pub count: u32,
}

/// Frees a result. Buffers do not depend on their world, and outlive it.
#[unsafe(no_mangle)]
pub extern "C" fn tally_buffer_free(buffer: tally_buffer) -> tally_status {
    guard(|| BUFFERS.remove(Key(buffer)).map(drop))
}

/// The form in which quantity, resource, attribute and effect ids are compared and saved: trimmed and case-folded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_id_fold(name: *const tally_text, out_folded: *mut tally_string) -> tally_status {
    answer(out_folded, || lend_string(fold_id(&text::owned(name, "the id")?)?.into()))
}

/// Keeps `source` where it will not move, until the buffer is freed.
///
/// `view` returns the `Vec`s of C structs that it makes of the source, which are kept too, and a header for the caller.
/// The header's pointers may lead into the source or into those.
pub(super) fn lend<S: Send + 'static, Arrays: 'static, Header>(
    source: S,
    view: impl FnOnce(&S) -> (Arrays, Header),
) -> Result<(tally_buffer, Header)> {
    // Pointers taken from a `Vec` stay valid when it moves, which those from a `Box` need not.
    let source = vec![source];
    let (arrays, header) = view(&source[0]);
    let key = BUFFERS.insert(Lent { _source: Box::new(source), _arrays: Box::new(arrays) })?;
    Ok((key.0, header))
}

/// Lends the rows, with a C struct for each. Returns the array of those, and its length.
pub(super) fn lend_each<Row: Send + 'static, Item: 'static>(
    rows: Vec<Row>,
    view: impl Fn(&Row) -> Item,
) -> Result<(tally_buffer, *const Item, u32)> {
    let count = rows.len() as u32;
    let (buffer, start) = lend(rows, |rows| {
        let items = Vec::from_iter(rows.iter().map(view));
        let start = items.as_ptr();
        (items, start)
    })?;
    Ok((buffer, start, count))
}

pub(super) fn lend_value(value: Value) -> Result<tally_lent_value> {
    let (buffer, value) = match value {
        Value::Text(_) => lend(value, |value| ((), value.into()))?,
        _ => (0, (&value).into()),
    };
    Ok(tally_lent_value { buffer, value })
}

pub(super) fn lend_string(text: String) -> Result<tally_string> {
    lend_bytes(text.into())
}

pub(super) fn lend_bytes(mut bytes: Vec<u8>) -> Result<tally_string> {
    bytes.push(0);
    let (buffer, text) = lend(bytes, |bytes| ((), bytes[..bytes.len() - 1].into()))?;
    Ok(tally_string { buffer, text })
}

pub(super) fn lend_entries(entries: Vec<Entry>) -> Result<tally_list> {
    lend_list(entries, |row| tally_entry {
        entity: (&row.entity).into(),
        item: (&row.id).into(),
        value: (&row.value).into(),
    })
}

pub(super) fn lend_entities(entities: Vec<Named>) -> Result<tally_list> {
    lend_list(entities, |entity| tally_entry { entity: entity.into(), ..Default::default() })
}

pub(super) fn lend_ids(ids: Vec<Named>) -> Result<tally_list> {
    lend_list(ids, |id| tally_entry { item: id.into(), ..Default::default() })
}

fn lend_list<Row: Send + 'static>(rows: Vec<Row>, entry: impl Fn(&Row) -> tally_entry) -> Result<tally_list> {
    let (buffer, entries, count) = lend_each(rows, entry)?;
    Ok(tally_list { buffer, entries, count })
}
