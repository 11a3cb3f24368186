//! The methods that the stores have alike for their ids and definitions.

use tally::{
    AttributeDefinition, Bound, Definition, EffectAdd, EffectDefinition, EffectModifier, FieldKind, FlagDefinition,
    QuantityDefinition, ResourceDefinition,
};

use crate::convert::names::write_names;
use crate::convert::values::{mismatch, number, or_default, write_pairs, written_as};
use crate::prelude::*;
use crate::scripts::combiners::read_kind;

record!(QuantityDefinition => id, initial, min, max, display_name, description, category, icon, former_ids);
record!(AttributeDefinition => id, default, min, max, display_name, description, former_ids);
record!(ResourceDefinition => id, former_ids);
record!(FlagDefinition => key, default, description, former_keys);
described!(modifier: EffectModifier => attribute, value, kind, order);
record!(EffectDefinition =>
    id, duration, every, max_stacks, modifiers, add = adds, display_name, description, former_ids,
);

methods!(
    impl TallyLedger + TallyFlags + TallyConsumption + TallyAttributes + TallyEffects + TallySections {
        /// Returns this whole store to what a new game has. The world emits `reloaded`, and the store no `changed`.
        fn clear((world, store): (World, Store)) -> Result<()> {
            world.reset(store)
        }
    }

    impl TallyLedger + TallyFlags + TallyConsumption + TallyAttributes + TallyEffects {
        /// Whether the id is registered, or the flag declared.
        fn is_defined((world, store): (World, Store), id: Name) -> Result<bool> {
            let id = &*id;
            Ok(match store {
                Store::Ledger => world.ledger().find(id)?.is_some(),
                Store::Flags => world.flags().definition(id)?.is_some(),
                Store::Consumption => world.consumption().find(id)?.is_some(),
                Store::Attributes => world.attributes().find(id)?.is_some(),
                _ => world.effects().find(id)?.is_some(),
            })
        }

        /// The integer key of an id or a flag, for the faster methods. `TallyWorld.get_entity_key` gives an entity's.
        fn get_key((world, store): (World, Store), id: Name) -> Result<i64> {
            let id = &*id;
            Ok(number(match store {
                Store::Ledger => world.ledger().key(id)?,
                Store::Flags => world.flags().key(id)?,
                Store::Consumption => world.consumption().key(id)?,
                Store::Attributes => world.attributes().key(id)?,
                _ => world.effects().key(id)?,
            }))
        }

        /// One of the game's own fields on a definition, or `default` if it has none of that name. Names are compared
        /// without case. A spreadsheet gives a whole number as an int.
        #[defaults(Variant::nil())]
        fn get_field((world, store): (World, Store), id: Name, name: Name, default: Variant) -> Result<Variant> {
            or_default(&world.field(store, &*id, &name)?, default)
        }

        /// A field that holds an int or a whole float, as a spreadsheet's `2.00` is. Anything else is an error, and so
        /// is a missing field unless there is a `default`.
        #[defaults(Variant::nil())]
        fn get_int_field((world, store): (World, Store), id: Name, name: Name, default: Variant) -> Result<i64> {
            let default = Option::read(&default).map_err(about("the default of", &name))?.map(Value::Int);
            Ok(world.field_as(store, &*id, &name, FieldKind::Int, default)?.whole().unwrap_or_default())
        }

        /// A field that holds an int or a float. Anything else is an error, and so is a missing field unless there is
        /// a `default`.
        #[defaults(Variant::nil())]
        fn get_float_field((world, store): (World, Store), id: Name, name: Name, default: Variant) -> Result<f64> {
            let default = Option::read(&default).map_err(about("the default of", &name))?.map(Value::Float);
            Ok(world.field_as(store, &*id, &name, FieldKind::Float, default)?.number().unwrap_or_default())
        }

        /// All the game's own fields on a definition, by name and in the order given.
        fn get_fields((world, store): (World, Store), id: Name) -> Result<VarDictionary> {
            write_pairs(world.fields(store, &*id)?.iter().map(|(name, value)| (name, value)))
        }

        /// Replaces all the game's own fields on a definition. Registering its id again clears them.
        fn set_fields((world, store): (World, Store), id: Name, fields: AnyDictionary) -> Result<()> {
            world.set_fields(store, &*id, Read::read(&fields.to_variant())?)
        }
    }

    impl TallyLedger + TallyFlags + TallyAttributes + TallyEffects {
        /// The arguments and options of `define`, as they were registered. A bound or a time that is missing is `null`.
        fn get_definition((world, store): (World, Store), id: Name) -> Result<VarDictionary> {
            let name = &*id;
            let undeclared = || Error::new(ErrorKind::UnknownId, format_args!("the flag '{name}' is not declared"));
            let mut definition = match store {
                Store::Ledger => world.ledger().definition(name)?.describe()?,
                Store::Flags => world.flags().definition(name)?.ok_or_else(undeclared)?.describe()?,
                Store::Attributes => world.attributes().definition(name)?.describe()?,
                _ => world.effects().definition(name)?.describe()?,
            };
            definition.set("fields", &get_fields((world, store), id)?);
            Ok(definition)
        }
    }

    impl TallyConsumption + TallyAttributes + TallyEffects {
        /// The ids in registration order.
        fn get_ids((world, store): (World, Store)) -> Result<Array<StringName>> {
            write_names(match store {
                Store::Consumption => world.consumption().registered()?,
                Store::Attributes => world.attributes().registered()?,
                _ => world.effects().registered()?,
            })
        }
    }
);

/// Registers `blank` with the given options. `finish` puts back the arguments of `define`, which outrank the options
/// of the same names that `get_definition` gives.
pub fn define<D: Record>(
    world: World,
    (kind, id): (&str, &str),
    blank: D,
    given: &AnyDictionary,
    finish: impl FnOnce(D) -> Definition,
) -> Result<()> {
    let read = |options: Options| Ok((blank.with(&options)?, options.or_default("fields")?));
    let options = Options::new(given, &[D::NAMES, &["fields"]].concat());
    let (definition, fields) = options.and_then(read).map_err(about(kind, id))?;
    world.define_with_fields(finish(definition), fields).map(drop)
}

impl Read for Bound {
    fn read(given: &Variant) -> Result<Self> {
        if let Ok(as_in_a_file) = AnyDictionary::read(given) {
            return Options::new(&as_in_a_file, &["attribute"])?.require("attribute").map(Self::Attribute);
        }
        match Value::read(given) {
            Ok(Value::Text(id)) => Ok(Self::Attribute(id)),
            _ => f64::read(given).map(Self::Fixed).map_err(|_| mismatch("a number or an attribute's id", given)),
        }
    }
}

written_as! {
    Bound => |bound| match bound {
        Bound::None => Variant::nil(),
        Bound::Fixed(limit) => limit.write()?,
        Bound::Attribute(id) => id.write()?,
    };
}

impl Read for EffectModifier {
    fn read(given: &Variant) -> Result<Self> {
        let options = Options::new(&Read::read(given)?, &["attribute", "value", "kind", "order"])?;
        Ok(Self {
            attribute: options.require("attribute")?,
            value: options.require("value")?,
            kind: read_kind(&options)?,
            order: options.or_default("order")?,
        })
    }
}

impl Read for EffectAdd {
    fn read(given: &Variant) -> Result<Self> {
        let options = Options::new(&Read::read(given)?, &["quantity", "attribute", "amount"])?;
        match (options.get("quantity")?, options.get("attribute")?) {
            (Some(id), None) => Ok(Self::Quantity { id, amount: options.require("amount")? }),
            (None, Some(id)) => Ok(Self::Attribute { id, amount: options.require("amount")? }),
            _ => Err(invalid("each entry needs either a 'quantity' or an 'attribute'")),
        }
    }
}

impl Describe for EffectAdd {
    fn describe(&self) -> Result<VarDictionary> {
        Ok(match self {
            Self::Quantity { id, amount } => dictionary!(self => quantity = *id, amount = *amount),
            Self::Attribute { id, amount } => dictionary!(self => attribute = *id, amount = *amount),
        })
    }
}
