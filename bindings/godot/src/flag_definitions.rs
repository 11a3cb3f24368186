//! `TallyFlags`' methods for declared flags.

use godot::prelude::*;
use tally::{Definition, Error, ErrorKind, FlagDefinition, Result, Store, World};

use crate::ffi::methods;
use crate::fields::{Fields, read_fields, with_fields};
use crate::flags::TallyFlags;
use crate::names::Name;
use crate::options::{Options, within};
use crate::text;
use crate::values::{read_value, write_entries, write_texts, write_value};

methods!(
    impl TallyFlags {
        /// Declares a flag, which then reads `default` while it is unset, and keeps that value's type. The options
        /// are `description`, `former_keys` and `fields`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, key: Name, default: Variant, options: AnyDictionary) -> Result<()> {
            let key = key.text()?;
            let (definition, fields) =
                read_definition(key, &default, &options).map_err(|error| within(format!("flag '{key}'"), &error))?;
            world.define_with_fields(Definition::Flag(definition), fields).map(drop)
        }

        /// Whether the flag is declared.
        fn is_defined(world: World, key: Name) -> Result<bool> {
            Ok(world.flags().definition(key.text()?)?.is_some())
        }

        /// A declared flag's `key` and `default`, and the options of `define`.
        fn get_definition(world: World, key: Name) -> Result<VarDictionary> {
            let key = key.text()?;
            let undeclared = || Error::new(ErrorKind::UnknownId, format_args!("the flag '{key}' is not declared"));
            let definition = world.flags().definition(key)?.ok_or_else(undeclared)?;
            with_fields(write_definition(&definition)?, world, Store::Flags, key)
        }

        /// What each declared flag reads, set or not, by key and in order of declaring: all, or those under a dotted
        /// prefix.
        #[defaults(StringName::default())]
        fn get_declared(world: World, prefix: Name) -> Result<VarDictionary> {
            write_entries(&world.flags().declared(prefix.optional()?)?, |entry| &entry.id)
        }

        /// Whether to refuse writes to flags that are not declared, so that a typo makes no new flag.
        fn set_declared_only(world: World, is_on: bool) -> Result<()> {
            world.flags().set_declared_only(is_on)
        }

        /// Whether writes to flags that are not declared are refused.
        fn is_declared_only(world: World) -> Result<bool> {
            world.flags().is_declared_only()
        }
    }
);

fn read_definition(key: &str, default: &Variant, given: &AnyDictionary) -> Result<(FlagDefinition, Fields)> {
    let options = Options::of_definition(given, &["key", "default"], &["description", "former_keys", "fields"])?;
    let definition = FlagDefinition {
        key: key.into(),
        default: read_value(default)?,
        description: options.text("description")?,
        former_keys: options.texts("former_keys")?,
    };
    Ok((definition, read_fields(&options)?))
}

fn write_definition(definition: &FlagDefinition) -> Result<VarDictionary> {
    Ok(vdict! {
        "key" => &text::write(&definition.key)?,
        "default" => &write_value(&definition.default)?,
        "description" => &text::write(&definition.description)?,
        "former_keys" => &write_texts(&definition.former_keys)?,
    })
}
