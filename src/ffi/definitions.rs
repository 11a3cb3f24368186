//! Definitions files, their mistakes, and the game's own fields on a definition.

use std::borrow::Cow;

use smol_str::SmolStr;

use super::buffers::{lend_each, lend_entries, lend_value, tally_lent_value};
use super::handles::{store_of, world_of};
use super::pointers::{array, read, unknown_constant};
use super::status::{answer, guard};
use super::text;
use super::{
    tally_buffer, tally_field, tally_key, tally_list, tally_ref, tally_status, tally_store, tally_text, tally_value,
    tally_world,
};
use crate::{Definition, Entry, FieldKind, Mistake, Named, Result, Value, limits};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_mistake {
    /// The top-level field of a JSON file, such as "quantities". Empty if the mistake is in none.
    pub list: tally_text,
    /// The entry's position in that list, from 0, or -1.
    pub entry: i32,
    /// The entry's id or key, if it has one.
    pub name: tally_text,
    /// As JSON spells it: "max", "formerIds", "fields.weight". Empty if the entry as a whole is at fault.
    pub field: tally_text,
    /// From 1, or 0 if it is not known. In a table it is the row.
    pub line: u32,
    /// What is wrong, with no position in it.
    pub cause: tally_text,
    /// The cause with its line or, in a table, its row, column and text.
    pub message: tally_text,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_mistakes {
    pub buffer: tally_buffer,
    pub mistakes: *const tally_mistake,
    pub count: u32,
}

/// Registers the contents of a definitions file, whole or not at all. A file's raw bytes go in as TALLY_UTF8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_define(world: tally_world, definitions: *const tally_text) -> tally_status {
    guard(|| world_of(world).define_all(&text_of(definitions)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_define_file(world: tally_world, path: *const tally_text) -> tally_status {
    guard(|| world_of(world).define_file(text::owned(path, "the path")?.as_str()))
}

/// Like tally_world_define. The file's name or path tells CSV and TSV from JSON, and may give a table's store.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_define_named(
    world: tally_world,
    name: *const tally_text,
    definitions: *const tally_text,
) -> tally_status {
    guard(|| {
        let file = text_of(definitions)?;
        world_of(world).define_named(&text::owned(name, "the file's name")?, &file)
    })
}

/// Lists all that would stop tally_world_define_named, in the file's order, and registers nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_check_definitions(
    world: tally_world,
    name: *const tally_text,
    definitions: *const tally_text,
    out_mistakes: *mut tally_mistakes,
) -> tally_status {
    answer(out_mistakes, || {
        let file = text_of(definitions)?;
        let found = world_of(world).check_definitions(&text::owned(name, "the file's name")?, &file)?;
        let (buffer, mistakes, count) = lend_each(found, |own| own.into())?;
        Ok(tally_mistakes { buffer, mistakes, count })
    })
}

/// Replaces all the game's own fields on a definition of this store. Registering its id again clears them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_set_fields(
    world: tally_world,
    store: tally_store,
    item: *const tally_ref,
    fields: *const tally_field,
    count: u32,
) -> tally_status {
    guard(|| {
        let fields = owned_fields(fields, count)?;
        world_of(world).set_fields(store_of(store)?, tally_ref::read(item, "the id")?, fields)
    })
}

/// One of a definition's fields, or TALLY_VALUE_NONE if it has none of that name. Names are compared as ids are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_get_field(
    world: tally_world,
    store: tally_store,
    item: *const tally_ref,
    name: *const tally_text,
    out_value: *mut tally_lent_value,
) -> tally_status {
    answer(out_value, || {
        let name = text::owned(name, "the field's name")?;
        lend_value(world_of(world).field(store_of(store)?, tally_ref::read(item, "the id")?, &name)?)
    })
}

/// A field as the kind of a TALLY_VALUE_ constant. An int and a whole float stand for each other, and any other kind is
/// an error. A missing field gives `fallback`, or is an error if that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_get_field_as(
    world: tally_world,
    store: tally_store,
    item: *const tally_ref,
    name: *const tally_text,
    kind: u32,
    fallback: *const tally_value,
    out_value: *mut tally_lent_value,
) -> tally_status {
    answer(out_value, || {
        let kind = match kind {
            super::TALLY_VALUE_BOOL => FieldKind::Bool,
            super::TALLY_VALUE_INT => FieldKind::Int,
            super::TALLY_VALUE_FLOAT => FieldKind::Float,
            super::TALLY_VALUE_STRING => FieldKind::Text,
            other => return Err(unknown_constant(other, "kind of field")),
        };
        let (id, name) = (tally_ref::read(item, "the id")?, text::owned(name, "the field's name")?);
        let fallback = (!fallback.is_null()).then(|| tally_value::read(fallback)).transpose()?;
        lend_value(world_of(world).field_as(store_of(store)?, id, &name, kind, fallback)?)
    })
}

/// Lists a definition's fields, in the name of `item` and in `value`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_get_fields(
    world: tally_world,
    store: tally_store,
    item: *const tally_ref,
    out_list: *mut tally_list,
) -> tally_status {
    answer(out_list, || {
        let fields = world_of(world).fields(store_of(store)?, tally_ref::read(item, "the id")?)?;
        let entry = |(name, value)| Entry { id: Named { name, ..Named::default() }, value, ..Entry::default() };
        lend_entries(fields.into_iter().map(entry).collect())
    })
}

unsafe fn text_of<'a>(definitions: *const tally_text) -> Result<Cow<'a, [u8]>> {
    read(definitions, "the definitions")?.bytes(limits::DEFINITIONS_BYTES, "the definitions")
}

/// What each store's define function does, once it has read its struct.
pub(super) unsafe fn define(
    world: tally_world,
    definition: Definition,
    fields: *const tally_field,
    count: u32,
) -> Result<tally_key> {
    world_of(world).define_with_fields(definition, owned_fields(fields, count)?).map(|key| key.0)
}

pub(super) unsafe fn owned_fields(fields: *const tally_field, count: u32) -> Result<Vec<(SmolStr, Value)>> {
    let owned = |field: &tally_field| Ok((field.name.owned("a field's name")?, tally_value::read(&field.value)?));
    array(fields, count, "the fields")?.iter().map(owned).collect()
}

impl From<&Mistake> for tally_mistake {
    fn from(mistake: &Mistake) -> Self {
        Self {
            list: mistake.list.into(),
            entry: mistake.entry.map_or(-1, |entry| entry as i32),
            name: mistake.id.as_str().into(),
            field: mistake.field.as_str().into(),
            line: mistake.line as u32,
            cause: mistake.cause.as_str().into(),
            message: mistake.message.as_str().into(),
        }
    }
}
