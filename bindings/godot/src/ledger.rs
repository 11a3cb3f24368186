//! `TallyLedger`.

use std::cell::Cell;
use std::sync::Arc;

use godot::prelude::*;
use tally::{BatchVerb, Definition, ErrorKind, Key, QuantityDefinition, Result, Store, World};

use crate::ffi::{Facade, Lent, Writing, keys, methods};
use crate::fields::{Fields, read_fields};
use crate::integers::{Exact, Keys};
use crate::names::{Name, with_tags, write_names};
use crate::options::{Options, within};
use crate::outcome::{remember, value_or_null};
use crate::session::Session;
use crate::subscription::{self, TallySubscription};
use crate::text;
use crate::values::{read_int, write_entries, write_optional, write_texts};

/// An integer for each entity and quantity: gold, karma, reputation.
///
/// Get it from `TallyWorld.ledger` or `Tally.ledger`. Quantities must be defined first; entities need no setup.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyLedger {
    pub session: Arc<Session>,
    pub base: Base<RefCounted>,
}

#[godot_api]
impl TallyLedger {
    /// A value moved. `TallyWorld.get_change_cause()` tells the handler why.
    #[signal]
    fn changed(entity: StringName, id: StringName, old_value: i64, new_value: i64);
}

impl Facade for TallyLedger {
    const STORE: Store = Store::Ledger;

    fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

methods!(
    impl TallyLedger {
        /// Registers a quantity, or replaces its definition. The options are `initial`, `min`, `max`, `display_name`,
        /// `description`, `category`, `icon`, `former_ids`, and the game's own `fields`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = id.text()?;
            let (definition, fields) =
                read_definition(id, &options).map_err(|error| within(format!("quantity '{id}'"), &error))?;
            world.define_with_fields(Definition::Quantity(definition), fields).map(drop)
        }

        /// The quantities in registration order: all, or those of one category.
        #[defaults(StringName::default())]
        fn get_ids(world: World, category: Name) -> Result<Array<StringName>> {
            write_names(world.ledger().registered(category.optional()?)?)
        }

        /// The entity's value, which is the quantity's initial value until it is written.
        fn get_value(world: World, entity: Lent, id: Lent) -> Result<i64> {
            with_tags(world, &entity, &id, |entity, id| world.ledger().get(entity, id))
        }

        /// Stores the value, clamped to the quantity's bounds, and returns what was stored.
        fn set_value(world: Writing, entity: Lent, id: Lent, value: Exact<i64>) -> Result<i64> {
            let value = value.get()?;
            with_tags(*world, &entity, &id, |entity, id| world.ledger().set(entity, id, value))
        }

        /// Adds `delta`, clamps, and returns the new value.
        fn add(world: Writing, entity: Lent, id: Lent, delta: Exact<i64>) -> Result<i64> {
            let delta = delta.get()?;
            with_tags(*world, &entity, &id, |entity, id| world.ledger().add(entity, id, delta))
        }

        /// Like `get_value`, but a failure such as an unknown id gives `null` and logs nothing.
        fn try_get_value(world: World, entity: Lent, id: Lent) -> Result<Variant> {
            value_or_null(get_value(world, entity, id))
        }

        /// Like `set_value`, but a failure gives `null` and logs nothing.
        fn try_set_value(world: Writing, entity: Lent, id: Lent, value: Exact<i64>) -> Result<Variant> {
            value_or_null(set_value(world, entity, id, value))
        }

        /// Like `add`, but a failure gives `null` and logs nothing.
        fn try_add(world: Writing, entity: Lent, id: Lent, delta: Exact<i64>) -> Result<Variant> {
            value_or_null(add(world, entity, id, delta))
        }

        /// Takes the whole amount or nothing, and says which. A short balance logs nothing; an unknown id does.
        fn try_spend(world: Writing, entity: Lent, id: Lent, amount: Exact<i64>) -> Result<bool> {
            let amount = amount.get()?;
            with_tags(*world, &entity, &id, |entity, id| world.ledger().try_spend(entity, id, amount))
        }

        /// Moves the whole amount or nothing, and says which.
        fn transfer(world: Writing, from: Name, to: Name, id: Name, amount: Exact<i64>) -> Result<bool> {
            world.ledger().transfer(from.text()?, to.text()?, id.text()?, amount.get()?)
        }

        /// Makes the value untouched, and returns the initial value that it now reads.
        fn reset_value(world: Writing, entity: Name, id: Name) -> Result<i64> {
            world.ledger().reset(entity.text()?, id.text()?)
        }

        /// One quantity for each of `get_entities`, by entity.
        fn get_column(world: World, id: Name) -> Result<VarDictionary> {
            write_entries(&world.ledger().column(id.text()?)?, |entry| &entry.entity)
        }

        /// Calls `handler(entity, id, old_value, new_value)` for the changes that pass the filter: `id` or a dotted
        /// `prefix`, `entity`, and `threshold` for only the changes that cross that value, either way.
        #[defaults(VarDictionary::new())]
        fn subscribe(session: Arc<Session>, handler: Callable, filter: AnyDictionary) -> Result<Gd<TallySubscription>> {
            subscription::each(&session, Store::Ledger, &handler, &filter)
        }

        /// Calls `handler(value)` now and whenever the value differs, for any reason: a write, a load, a rollback, a
        /// reset or a definition. An id that is not registered waits until it is.
        fn observe(session: Arc<Session>, entity: Name, id: Name, handler: Callable) -> Result<Gd<TallySubscription>> {
            subscription::observe(&session, Store::Ledger, Some(entity), id, &handler)
        }

        /// `get_value`, by keys.
        fn get_by_key(world: World, entity: Exact<Key>, id: Exact<Key>) -> Result<i64> {
            world.ledger().get(entity.get()?, id.get()?)
        }

        /// `set_value`, by keys.
        fn set_by_key(world: Writing, entity: Exact<Key>, id: Exact<Key>, value: Exact<i64>) -> Result<i64> {
            world.ledger().set(entity.get()?, id.get()?, value.get()?)
        }

        /// `add`, by keys.
        fn add_by_key(world: Writing, entity: Exact<Key>, id: Exact<Key>, delta: Exact<i64>) -> Result<i64> {
            world.ledger().add(entity.get()?, id.get()?, delta.get()?)
        }

        /// `try_spend`, by keys.
        fn try_spend_by_key(world: Writing, entity: Exact<Key>, id: Exact<Key>, amount: Exact<i64>) -> Result<bool> {
            world.ledger().try_spend(entity.get()?, id.get()?, amount.get()?)
        }

        /// `transfer`, by keys.
        fn transfer_by_key(
            world: Writing,
            from: Exact<Key>,
            to: Exact<Key>,
            id: Exact<Key>,
            amount: Exact<i64>,
        ) -> Result<bool> {
            world.ledger().transfer(from.get()?, to.get()?, id.get()?, amount.get()?)
        }

        /// The value for each pair of an entity key and a quantity key.
        fn get_many(world: World, entities: Exact<Keys>, ids: Exact<Keys>) -> Result<PackedInt64Array> {
            let entities = entities.get()?;
            let mut values = PackedInt64Array::new();
            values.resize(entities.0.len());
            batch(world, BatchVerb::Get, &entities, &ids.get()?, values)
        }

        /// Sets each pair of keys in turn, all or none, and returns the stored values.
        fn set_many(
            world: Writing,
            entities: Exact<Keys>,
            ids: Exact<Keys>,
            values: Exact<PackedInt64Array>,
        ) -> Result<PackedInt64Array> {
            batch(*world, BatchVerb::Set, &entities.get()?, &ids.get()?, values.get()?)
        }

        /// Adds to each pair of keys in turn, all or none, and returns the new values.
        fn add_many(
            world: Writing,
            entities: Exact<Keys>,
            ids: Exact<Keys>,
            deltas: Exact<PackedInt64Array>,
        ) -> Result<PackedInt64Array> {
            batch(*world, BatchVerb::Add, &entities.get()?, &ids.get()?, deltas.get()?)
        }

        /// Spends from each pair of keys in turn, all or none, and says which.
        fn try_spend_many(
            world: Writing,
            entities: Exact<Keys>,
            ids: Exact<Keys>,
            amounts: Exact<PackedInt64Array>,
        ) -> Result<bool> {
            match batch(*world, BatchVerb::Spend, &entities.get()?, &ids.get()?, amounts.get()?).map_err(remember) {
                Err(error) if error.kind() == ErrorKind::Declined => Ok(false),
                outcome => outcome.map(|_| true),
            }
        }
    }
);

/// The results replace the amounts in a copy: the script's own array stays as it is.
fn batch(
    world: World,
    verb: BatchVerb,
    entities: &Keys,
    ids: &Keys,
    mut amounts: PackedInt64Array,
) -> Result<PackedInt64Array> {
    let cells = Cell::from_mut(amounts.as_mut_slice()).as_slice_of_cells();
    world.ledger().batch(verb, keys(&entities.0), keys(&ids.0), cells, cells)?;
    Ok(amounts)
}

fn read_definition(id: &str, given: &AnyDictionary) -> Result<(QuantityDefinition, Fields)> {
    let known = ["initial", "min", "max", "display_name", "description", "category", "icon", "former_ids", "fields"];
    let options = Options::of_definition(given, &["id"], &known)?;
    let definition = QuantityDefinition {
        id: id.into(),
        initial: options.get("initial", read_int)?.unwrap_or_default(),
        min: options.get("min", read_int)?,
        max: options.get("max", read_int)?,
        display_name: options.text("display_name")?,
        description: options.text("description")?,
        category: options.text("category")?,
        icon: options.text("icon")?,
        former_ids: options.texts("former_ids")?,
    };
    Ok((definition, read_fields(&options)?))
}

pub fn write_definition(definition: &QuantityDefinition) -> Result<VarDictionary> {
    Ok(vdict! {
        "id" => &text::write(&definition.id)?,
        "initial" => definition.initial,
        "min" => &write_optional(definition.min),
        "max" => &write_optional(definition.max),
        "display_name" => &text::write(&definition.display_name)?,
        "description" => &text::write(&definition.description)?,
        "category" => &text::write(&definition.category)?,
        "icon" => &text::write(&definition.icon)?,
        "former_ids" => &write_texts(&definition.former_ids)?,
    })
}
