//! Declared flags.

use super::buffers::{lend, lend_entries};
use super::definitions::define;
use super::handles::world_of;
use super::pointers::{check_options, read_sized, require, store};
use super::status::{answer, guard};
use super::text;
use super::{tally_buffer, tally_field, tally_list, tally_ref, tally_status, tally_text, tally_value, tally_world};
use crate::{Definition, FlagDefinition};

/// The declared flags, set or not, with what each reads, in order of declaring.
pub const TALLY_SELECT_DECLARED: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_flag_definition {
    pub size: u32,
    /// The flag's key.
    pub name: tally_text,
    /// What it reads while it is unset. The flag keeps this value's kind.
    pub default_value: tally_value,
    pub description: tally_text,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_keys: *const tally_text,
    pub former_key_count: u32,
    /// The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    pub fields: *const tally_field,
    pub field_count: u32,
}

/// Declares a flag, or replaces its declaration. A value that it has is converted or else kept aside, as by a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_define(
    world: tally_world,
    definition: *const tally_flag_definition,
) -> tally_status {
    guard(|| {
        let given = read_sized(definition, "the definition")?;
        let flag = FlagDefinition {
            key: given.name.owned("the flag")?,
            default: tally_value::read(&given.default_value)?,
            description: given.description.owned("the description")?,
            former_keys: text::former_ids(given.former_keys, given.former_key_count)?,
        };
        define(world, Definition::Flag(flag), given.fields, given.field_count).map(drop)
    })
}

/// Reads a declaration back, or fails with TALLY_ERROR_UNKNOWN_ID. Its text lasts until `out_buffer` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_describe(
    world: tally_world,
    flag: *const tally_ref,
    out_definition: *mut tally_flag_definition,
    out_buffer: *mut tally_buffer,
) -> tally_status {
    answer(out_definition, || {
        require(out_buffer, "the buffer handle")?;
        let flag = tally_ref::read(flag, "the flag")?;
        let definition = world_of(world).lock()?.journal.resolve_flag(flag)?.value.clone();
        let (buffer, view) = lend(definition, |own| {
            let former_keys = text::views(&own.former_keys);
            let view = tally_flag_definition { former_keys: former_keys.as_ptr(), ..own.into() };
            (former_keys, view)
        })?;
        store(out_buffer, buffer);
        Ok(view)
    })
}

/// Gives 1 if the flag is declared, and otherwise 0 and no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_is_declared(
    world: tally_world,
    flag: *const tally_ref,
    out_is_declared: *mut u32,
) -> tally_status {
    answer(out_is_declared, || {
        Ok(world_of(world).flags().definition(tally_ref::read(flag, "the flag")?)?.is_some().into())
    })
}

/// Gives 1 if a value is stored. A declared flag that merely reads its default has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_is_set(
    world: tally_world,
    flag: *const tally_ref,
    out_is_set: *mut u32,
) -> tally_status {
    answer(out_is_set, || world_of(world).flags().is_set(tally_ref::read(flag, "the flag")?).map(u32::from))
}

/// While it is on, a write to a flag that is not declared fails with TALLY_ERROR_UNKNOWN_ID. Loads still keep such
/// flags, and they can be unset.
#[unsafe(no_mangle)]
pub extern "C" fn tally_flag_set_declared_only(world: tally_world, is_on: u32) -> tally_status {
    guard(|| world_of(world).flags().set_declared_only(is_on != 0))
}

/// Like tally_flag_list. `quest` covers itself and `quest.mill`, but not `questions`, and a null prefix covers all.
/// `options` is a set of TALLY_SELECT_ bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_flag_select(
    world: tally_world,
    prefix: *const tally_text,
    options: u32,
    out_list: *mut tally_list,
) -> tally_status {
    answer(out_list, || {
        check_options(options, TALLY_SELECT_DECLARED)?;
        let prefix = text::optional(prefix, "the prefix")?;
        let flags = world_of(world).flags();
        lend_entries(match prefix.as_deref() {
            prefix if options == TALLY_SELECT_DECLARED => flags.declared(prefix),
            Some(prefix) => flags.under(prefix),
            None => flags.all(),
        }?)
    })
}

/// It points into the definition, and lacks the pointer to the former keys.
impl From<&FlagDefinition> for tally_flag_definition {
    fn from(definition: &FlagDefinition) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            name: definition.key.as_str().into(),
            default_value: (&definition.default).into(),
            description: definition.description.as_str().into(),
            former_keys: std::ptr::null(),
            former_key_count: definition.former_keys.len() as u32,
            fields: std::ptr::null(),
            field_count: 0,
        }
    }
}
