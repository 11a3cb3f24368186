//! The exports for attribute definitions and bases.

use super::buffers::{lend, lend_entities, lend_entries, lend_ids};
use super::definitions::define;
use super::handles::world_of;
use super::pointers::{read_sized, require, store, unknown_constant};
use super::status::{answer, perform};
use super::text::{self, entity_and_id};
use super::{tally_buffer, tally_field, tally_key, tally_list, tally_ref, tally_status, tally_text, tally_world};
use crate::base::error;
use crate::stores::BaseWrite;
use crate::{AttributeDefinition, Attributes, Bound, Definition, Result};

pub const TALLY_BOUND_NONE: u32 = 0;
pub const TALLY_BOUND_FIXED: u32 = 1;
/// The effective value of another attribute of the same entity.
pub const TALLY_BOUND_ATTRIBUTE: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_bound {
    /// A TALLY_BOUND_ constant.
    pub kind: u32,
    pub value: f64,
    /// It may be registered later.
    pub attribute: tally_text,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_attribute_definition {
    pub size: u32,
    /// The id.
    pub name: tally_text,
    /// The base of an entity that has not set one.
    pub default_base: f64,
    pub minimum: tally_bound,
    pub maximum: tally_bound,
    pub display_name: tally_text,
    pub description: tally_text,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: *const tally_text,
    pub former_id_count: u32,
    /// The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    pub fields: *const tally_field,
    pub field_count: u32,
}

/// Registers an attribute, or replaces its definition. Stored bases stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_define(
    world: tally_world,
    definition: *const tally_attribute_definition,
    out_key: *mut tally_key,
) -> tally_status {
    perform(out_key, || {
        let given = read_sized(definition, "the definition")?;
        define(world, Definition::Attribute(given.owned()?), given.fields, given.field_count)
    })
}

/// A registered attribute's key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_key(
    world: tally_world,
    name: *const tally_text,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || attributes(world).key(&text::owned(name, "the id")?).map(|key| key.0))
}

/// Like tally_attribute_key, but an unregistered id gives the key 0 and no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_find(
    world: tally_world,
    attribute: *const tally_ref,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || Ok(attributes(world).find(tally_ref::read(attribute, "the id")?)?.unwrap_or_default().0))
}

/// Reads a definition back. Its text lasts until `out_buffer` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_describe(
    world: tally_world,
    attribute: *const tally_ref,
    out_definition: *mut tally_attribute_definition,
    out_buffer: *mut tally_buffer,
) -> tally_status {
    answer(out_definition, || {
        require(out_buffer, "the buffer handle")?;
        let definition = attributes(world).definition(tally_ref::read(attribute, "the id")?)?;
        let (buffer, view) = lend(definition, |own| {
            let former_ids = text::views(&own.former_ids);
            let view = tally_attribute_definition { former_ids: former_ids.as_ptr(), ..own.into() };
            (former_ids, view)
        })?;
        store(out_buffer, buffer);
        Ok(view)
    })
}

/// Lists the attributes, in `item` and in registration order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_registered(world: tally_world, out_list: *mut tally_list) -> tally_status {
    answer(out_list, || lend_ids(attributes(world).registered()?))
}

/// Lists the attributes, in `item`, each after those that bound it. Set several bases in this order, so that an old
/// maximum does not clamp the new value under it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_bounds_first(world: tally_world, out_list: *mut tally_list) -> tally_status {
    answer(out_list, || lend_ids(attributes(world).bounds_first()?))
}

/// The base as stored, which a bound that has since moved may exclude.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_get_base(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    out_base: *mut f64,
) -> tally_status {
    answer(out_base, || entity_and_id(entity, attribute).and_then(|(entity, id)| attributes(world).base(entity, id)))
}

/// Gives the base after clamping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_set_base(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    value: f64,
    out_base: *mut f64,
) -> tally_status {
    write(world, entity, attribute, BaseWrite::Set(value), out_base)
}

/// Adds to the clamped base, and gives the base after clamping. It never moves the base against its sign.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_add_base(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    delta: f64,
    out_base: *mut f64,
) -> tally_status {
    write(world, entity, attribute, BaseWrite::Add(delta), out_base)
}

/// Like tally_attribute_add_base, but rounds the base and the sum to a float, as a game's own float would.
/// The sum saturates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_add_base_single(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    delta: f32,
    out_base: *mut f64,
) -> tally_status {
    write(world, entity, attribute, BaseWrite::AddSingle(delta), out_base)
}

/// Makes the base untouched, and gives the default that it now reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_reset_base(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    out_base: *mut f64,
) -> tally_status {
    perform(out_base, || {
        let (entity, id) = entity_and_id(entity, attribute)?;
        attributes(world).reset_base(entity, id)
    })
}

/// Lists the stored bases of one entity or, with null, of all: by entity name, then in registration order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_touched(
    world: tally_world,
    entity: *const tally_ref,
    out_list: *mut tally_list,
) -> tally_status {
    answer(out_list, || match tally_ref::read_optional(entity, "the entity")? {
        Some(entity) => lend_entries(attributes(world).touched(entity)?),
        None => lend_entries(attributes(world).all_touched()?),
    })
}

/// Lists, in `entity` and by name, the entities that have any stored bases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_entities(world: tally_world, out_list: *mut tally_list) -> tally_status {
    answer(out_list, || lend_entities(attributes(world).entities()?))
}

/// Gives 1 if a base changed since the attributes were last saved or loaded, or differs from what was loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_is_dirty(world: tally_world, out_dirty: *mut u32) -> tally_status {
    answer(out_dirty, || attributes(world).is_dirty().map(u32::from))
}

/// Like tally_attribute_is_dirty, for one entity's bases. A rollback, reset, merge or purge counts for every entity.
/// After removals, it may err towards 1 for a name that holds no base.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_is_entity_dirty(
    world: tally_world,
    entity: *const tally_ref,
    out_dirty: *mut u32,
) -> tally_status {
    answer(out_dirty, || attributes(world).is_entity_dirty(tally_ref::read(entity, "the entity")?).map(u32::from))
}

unsafe fn write(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    write: BaseWrite,
    out_base: *mut f64,
) -> tally_status {
    perform(out_base, || {
        entity_and_id(entity, attribute).and_then(|(entity, id)| attributes(world).write(entity, id, write))
    })
}

pub(super) fn attributes(world: tally_world) -> Attributes {
    world_of(world).attributes()
}

impl tally_attribute_definition {
    unsafe fn owned(&self) -> Result<AttributeDefinition> {
        let id = self.name.owned("the id")?;
        let bound = |bound: tally_bound| bound.owned().map_err(|error| error.within(format_args!("attribute '{id}'")));
        Ok(AttributeDefinition {
            default: self.default_base,
            min: bound(self.minimum)?,
            max: bound(self.maximum)?,
            display_name: self.display_name.owned("the display name")?,
            description: self.description.owned("the description")?,
            former_ids: text::former_ids(self.former_ids, self.former_id_count)?,
            id,
        })
    }
}

impl From<&AttributeDefinition> for tally_attribute_definition {
    fn from(own: &AttributeDefinition) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            name: own.id.as_str().into(),
            default_base: own.default,
            minimum: (&own.min).into(),
            maximum: (&own.max).into(),
            display_name: own.display_name.as_str().into(),
            description: own.description.as_str().into(),
            former_ids: std::ptr::null(),
            former_id_count: own.former_ids.len() as u32,
            fields: std::ptr::null(),
            field_count: 0,
        }
    }
}

impl tally_bound {
    unsafe fn owned(&self) -> Result<Bound> {
        match self.kind {
            TALLY_BOUND_NONE if self.value == 0.0 && self.attribute.length == 0 => Ok(Bound::None),
            TALLY_BOUND_NONE => {
                Err(error!(InvalidDefinition, "a bound is filled in, but its kind is TALLY_BOUND_NONE"))
            }
            TALLY_BOUND_FIXED => Ok(Bound::Fixed(self.value)),
            TALLY_BOUND_ATTRIBUTE => self.attribute.owned("a bound").map(Bound::Attribute),
            other => Err(unknown_constant(other, "kind of bound")),
        }
    }
}

impl From<&Bound> for tally_bound {
    fn from(bound: &Bound) -> Self {
        let none = Self::default();
        match bound {
            Bound::None => none,
            Bound::Fixed(value) => Self { kind: TALLY_BOUND_FIXED, value: *value, ..none },
            Bound::Attribute(id) => Self { kind: TALLY_BOUND_ATTRIBUTE, attribute: id.as_str().into(), ..none },
        }
    }
}
