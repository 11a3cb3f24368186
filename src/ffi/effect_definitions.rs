//! The exports for effect definitions.

use super::buffers::{lend, lend_ids};
use super::definitions::define;
use super::handles::world_of;
use super::pointers::{array, check_options, read_sized, require, store};
use super::status::{answer, perform};
use super::{
    TALLY_STORE_ATTRIBUTES, TALLY_STORE_LEDGER, TALLY_VALUE_FLOAT, TALLY_VALUE_INT, tally_buffer, tally_field,
    tally_key, tally_list, tally_ref, tally_status, tally_store, tally_text, tally_value, tally_world, text,
};
use crate::base::error;
use crate::{Definition, EffectAdd, EffectDefinition, EffectModifier, Effects, Result, Value};

pub const TALLY_HAS_DURATION: u32 = 1;
pub const TALLY_HAS_PERIOD: u32 = 2;
pub const TALLY_HAS_SCALE: u32 = 4;

/// What each stack gives the combiner.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_effect_modifier {
    pub attribute: tally_text,
    pub value: f64,
    pub kind: i32,
    pub order: i32,
}

/// What each stack adds at each tick.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_effect_add {
    /// TALLY_STORE_LEDGER or TALLY_STORE_ATTRIBUTES.
    pub store: tally_store,
    /// The quantity or attribute.
    pub name: tally_text,
    /// An int for a quantity, and a float for an attribute.
    pub amount: tally_value,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_effect_definition {
    pub size: u32,
    /// The id.
    pub name: tally_text,
    /// TALLY_HAS_DURATION and TALLY_HAS_PERIOD.
    pub options: u32,
    /// With none, it lasts until it is removed.
    pub duration: f64,
    /// The time between its ticks.
    pub period: f64,
    /// 0 stands for 1.
    pub max_stacks: u32,
    pub modifiers: *const tally_effect_modifier,
    pub modifier_count: u32,
    pub adds: *const tally_effect_add,
    pub add_count: u32,
    pub display_name: tally_text,
    pub description: tally_text,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: *const tally_text,
    pub former_id_count: u32,
    /// The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    pub fields: *const tally_field,
    pub field_count: u32,
}

/// Registers an effect, or replaces its definition. The attributes and quantities that it names must be registered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_define(
    world: tally_world,
    definition: *const tally_effect_definition,
    out_key: *mut tally_key,
) -> tally_status {
    perform(out_key, || {
        let given = read_sized(definition, "the definition")?;
        define(world, Definition::Effect(given.owned()?), given.fields, given.field_count)
    })
}

/// A registered effect's key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_key(
    world: tally_world,
    name: *const tally_text,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || effects(world).key(&text::owned(name, "the id")?).map(|key| key.0))
}

/// Like tally_effect_key, but an unregistered id gives the key 0 and no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_find(
    world: tally_world,
    effect: *const tally_ref,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || Ok(effects(world).find(tally_ref::read(effect, "the id")?)?.unwrap_or_default().0))
}

/// Reads a definition back. Its text and arrays last until `out_buffer` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_describe(
    world: tally_world,
    effect: *const tally_ref,
    out_definition: *mut tally_effect_definition,
    out_buffer: *mut tally_buffer,
) -> tally_status {
    answer(out_definition, || {
        require(out_buffer, "the buffer handle")?;
        let definition = effects(world).definition(tally_ref::read(effect, "the id")?)?;
        let (buffer, view) = lend(definition, |own| {
            let modifiers = Vec::from_iter(own.modifiers.iter().map(tally_effect_modifier::from));
            let adds = Vec::from_iter(own.adds.iter().map(tally_effect_add::from));
            let former_ids = text::views(&own.former_ids);
            let view = tally_effect_definition {
                size: size_of::<tally_effect_definition>() as u32,
                name: own.id.as_str().into(),
                options: own.duration.map_or(0, |_| TALLY_HAS_DURATION) | own.every.map_or(0, |_| TALLY_HAS_PERIOD),
                duration: own.duration.unwrap_or(0.0),
                period: own.every.unwrap_or(0.0),
                max_stacks: own.max_stacks,
                modifiers: modifiers.as_ptr(),
                modifier_count: modifiers.len() as u32,
                adds: adds.as_ptr(),
                add_count: adds.len() as u32,
                display_name: own.display_name.as_str().into(),
                description: own.description.as_str().into(),
                former_ids: former_ids.as_ptr(),
                former_id_count: former_ids.len() as u32,
                fields: std::ptr::null(),
                field_count: 0,
            };
            ((modifiers, adds, former_ids), view)
        })?;
        store(out_buffer, buffer);
        Ok(view)
    })
}

/// Lists the effects that are defined, in `item` and in registration order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_registered(world: tally_world, out_list: *mut tally_list) -> tally_status {
    answer(out_list, || lend_ids(effects(world).registered()?))
}

pub(super) fn effects(world: tally_world) -> Effects {
    world_of(world).effects()
}

/// The number if its option's bit is set. A number other than 0 without its bit is refused, since the caller forgot it.
pub(super) fn optional(number: f64, bit: u32, option: &str) -> Result<Option<f64>> {
    if bit == 0 && number != 0.0 {
        return Err(error!(InvalidArgument, "{number} is filled in, but the option {option} is not set"));
    }
    Ok((bit != 0).then_some(number))
}

impl tally_effect_definition {
    unsafe fn owned(&self) -> Result<EffectDefinition> {
        let id = self.name.owned("the id")?;
        let fields = || {
            check_options(self.options, TALLY_HAS_DURATION | TALLY_HAS_PERIOD)?;
            let modifiers = array(self.modifiers, self.modifier_count, "the modifiers")?;
            Ok(EffectDefinition {
                id: id.clone(),
                duration: optional(self.duration, self.options & TALLY_HAS_DURATION, "TALLY_HAS_DURATION")?,
                every: optional(self.period, self.options & TALLY_HAS_PERIOD, "TALLY_HAS_PERIOD")?,
                max_stacks: self.max_stacks.max(1),
                modifiers: modifiers.iter().map(|own| own.owned()).collect::<Result<_>>()?,
                adds: array(self.adds, self.add_count, "the adds")?
                    .iter()
                    .map(|own| own.owned())
                    .collect::<Result<_>>()?,
                display_name: self.display_name.owned("the display name")?,
                description: self.description.owned("the description")?,
                former_ids: text::former_ids(self.former_ids, self.former_id_count)?,
            })
        };
        fields().map_err(|error: crate::Error| error.within(format_args!("effect '{id:.64}'")))
    }
}

impl tally_effect_modifier {
    unsafe fn owned(&self) -> Result<EffectModifier> {
        let Self { attribute, value, kind, order } = *self;
        Ok(EffectModifier { attribute: attribute.owned("a modifier's attribute")?, value, kind, order })
    }
}

impl tally_effect_add {
    unsafe fn owned(&self) -> Result<EffectAdd> {
        let id = self.name.owned("an add's id")?;
        match (self.store, self.amount.kind) {
            (TALLY_STORE_LEDGER, TALLY_VALUE_INT) => Ok(EffectAdd::Quantity { id, amount: self.amount.integer }),
            (TALLY_STORE_ATTRIBUTES, TALLY_VALUE_FLOAT) => Ok(EffectAdd::Attribute { id, amount: self.amount.number }),
            _ => {
                Err(error!(InvalidArgument, "an add is an int for the ledger's store, or a float for the attributes'"))
            }
        }
    }
}

impl From<&EffectModifier> for tally_effect_modifier {
    fn from(own: &EffectModifier) -> Self {
        Self { attribute: own.attribute.as_str().into(), value: own.value, kind: own.kind, order: own.order }
    }
}

impl From<&EffectAdd> for tally_effect_add {
    fn from(own: &EffectAdd) -> Self {
        let (store, id, amount) = match own {
            EffectAdd::Quantity { id, amount } => (TALLY_STORE_LEDGER, id, Value::Int(*amount)),
            EffectAdd::Attribute { id, amount } => (TALLY_STORE_ATTRIBUTES, id, Value::Float(*amount)),
        };
        Self { store, name: id.as_str().into(), amount: (&amount).into() }
    }
}
