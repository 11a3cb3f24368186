//! The game's own fields, which a definition of any store can carry.

use godot::prelude::*;
use smol_str::SmolStr;
use tally::{Result, Store, Value, World};

use crate::options::{Options, within};
use crate::text;
use crate::values::{mismatch, read_text, read_value, write_value};

pub type Fields = Vec<(SmolStr, Value)>;

/// The `fields` option of a `define`.
pub fn read_fields(options: &Options) -> Result<Fields> {
    let read = |given: &Variant| {
        let given: AnyDictionary = given.try_to().map_err(|_| mismatch("a dictionary", given))?;
        given.iter_shared().map(read_field).collect()
    };
    options.get("fields", read).map(Option::unwrap_or_default)
}

pub fn write_fields(world: World, store: Store, id: &str) -> Result<VarDictionary> {
    let mut fields = VarDictionary::new();
    for (name, value) in world.fields(store, id)? {
        fields.set(&text::write(&name)?, &write_value(&value)?);
    }
    Ok(fields)
}

/// Adds the fields to the other options of a definition.
pub fn with_fields(mut definition: VarDictionary, world: World, store: Store, id: &str) -> Result<VarDictionary> {
    definition.set("fields", &write_fields(world, store, id)?);
    Ok(definition)
}

fn read_field((name, value): (Variant, Variant)) -> Result<(SmolStr, Value)> {
    let name = read_text(&name)?;
    let value = read_value(&value).map_err(|error| within(format_args!("the field '{name}'"), &error))?;
    Ok((name, value))
}

/// Declares a module that registers the methods that read fields for `$class`.
macro_rules! field_methods {
    ($class:ident, $store:ident) => {
        pub mod $store {
            use godot::prelude::*;
            use tally::{Result, World};

            use crate::ffi::{Facade, methods};
            use crate::names::Name;
            use crate::values::or_default;
            use crate::$store::$class;

            methods!(
                impl $class {
                    /// One of the game's own fields on a definition, or `default` if it has none of that name.
                    /// Names are compared without case. A spreadsheet gives a whole number as an int.
                    #[defaults(Variant::nil())]
                    fn get_field(world: World, id: Name, name: Name, default: Variant) -> Result<Variant> {
                        or_default(&world.field($class::STORE, id.text()?, name.text()?)?, default)
                    }

                    /// All the game's own fields on a definition, by name and in the order given.
                    fn get_fields(world: World, id: Name) -> Result<VarDictionary> {
                        super::write_fields(world, $class::STORE, id.text()?)
                    }
                }
            );
        }
    };
}

field_methods!(TallyLedger, ledger);
field_methods!(TallyFlags, flags);
field_methods!(TallyConsumption, consumption);
field_methods!(TallyAttributes, attributes);
field_methods!(TallyEffects, effects);

pub fn register() {
    ledger::register();
    flags::register();
    consumption::register();
    attributes::register();
    effects::register();
}
