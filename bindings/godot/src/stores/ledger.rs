//! `TallyLedger`.

use std::cell::Cell;

use tally::{BatchVerb, Definition, QuantityDefinition};

use crate::convert::arguments::Keys;
use crate::convert::names::{with_tags, write_names};
use crate::convert::outcome::false_if_declined;
use crate::convert::values::write_pairs;
use crate::ffi::{Lent, Writing, keys};
use crate::prelude::*;
use crate::scripts::subscription::{self, TallySubscription};
use crate::stores::catalog;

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

methods!(
    impl TallyLedger {
        /// Registers a quantity, or replaces its definition. The options are `initial`, `min`, `max`, `display_name`,
        /// `description`, `category`, `icon`, `former_ids`, and the game's own `fields`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = &*id;
            catalog::define(world, ("quantity", id), QuantityDefinition::new(id), &options, |read| {
                Definition::Quantity(QuantityDefinition { id: id.into(), ..read })
            })
        }

        /// The quantities in registration order: all, or those of one category.
        #[defaults(StringName::default())]
        fn get_ids(world: World, category: Name) -> Result<Array<StringName>> {
            write_names(world.ledger().registered(category.optional())?)
        }

        /// The entity's value, which is the quantity's initial value until it is written.
        #[quiet(try_get_value)]
        fn get_value(world: World, entity: Lent, id: Lent) -> Result<i64> {
            with_tags(world, Store::Ledger, &entity, &id, |entity, id| world.ledger().get(entity, id))
        }

        /// Stores the value, clamped to the quantity's bounds, and returns what was stored.
        #[quiet(try_set_value)]
        fn set_value(world: Writing, entity: Lent, id: Lent, value: i64) -> Result<i64> {
            with_tags(*world, Store::Ledger, &entity, &id, |entity, id| world.ledger().set(entity, id, value))
        }

        /// Adds `delta`, clamps, and returns the new value.
        #[quiet(try_add)]
        fn add(world: Writing, entity: Lent, id: Lent, delta: i64) -> Result<i64> {
            with_tags(*world, Store::Ledger, &entity, &id, |entity, id| world.ledger().add(entity, id, delta))
        }

        /// Takes the whole amount or nothing, and says which. A short balance logs nothing; an unknown id does.
        fn try_spend(world: Writing, entity: Lent, id: Lent, amount: i64) -> Result<bool> {
            with_tags(*world, Store::Ledger, &entity, &id, |entity, id| world.ledger().try_spend(entity, id, amount))
        }

        /// Moves the whole amount or nothing, and says which.
        fn transfer(world: Writing, from: Name, to: Name, id: Name, amount: i64) -> Result<bool> {
            world.ledger().transfer(&*from, &*to, &*id, amount)
        }

        /// Forgets the stored value, and returns the initial value that it now reads.
        fn reset_value(world: Writing, entity: Name, id: Name) -> Result<i64> {
            world.ledger().reset(&*entity, &*id)
        }

        /// One quantity for each of `get_entities`, by entity.
        fn get_column(world: World, id: Name) -> Result<VarDictionary> {
            write_pairs(world.ledger().column(&*id)?.iter().map(|entry| (&entry.entity, &entry.value)))
        }

        /// Calls `handler(value)` now and whenever the value differs, for any reason: a write, a load, a rollback, a
        /// reset or a definition. An id that is not registered waits until it is.
        fn observe(session: Arc<Session>, entity: Name, id: Name, handler: Callable) -> Result<Gd<TallySubscription>> {
            subscription::observe(&session, Store::Ledger, Some(entity), id, &handler)
        }

        /// `get_value`, by keys.
        fn get_by_key(world: World, entity: Key, id: Key) -> Result<i64> {
            world.ledger().get(entity, id)
        }

        /// `set_value`, by keys.
        fn set_by_key(world: Writing, entity: Key, id: Key, value: i64) -> Result<i64> {
            world.ledger().set(entity, id, value)
        }

        /// `add`, by keys.
        fn add_by_key(world: Writing, entity: Key, id: Key, delta: i64) -> Result<i64> {
            world.ledger().add(entity, id, delta)
        }

        /// `try_spend`, by keys.
        fn try_spend_by_key(world: Writing, entity: Key, id: Key, amount: i64) -> Result<bool> {
            world.ledger().try_spend(entity, id, amount)
        }

        /// `transfer`, by keys.
        fn transfer_by_key(world: Writing, from: Key, to: Key, id: Key, amount: i64) -> Result<bool> {
            world.ledger().transfer(from, to, id, amount)
        }

        /// The value for each pair of an entity key and a quantity key.
        fn get_many(world: World, entities: Keys, ids: Keys) -> Result<PackedInt64Array> {
            let mut values = PackedInt64Array::new();
            values.resize(entities.0.len());
            batch(world, BatchVerb::Get, &entities, &ids, values)
        }

        /// Sets each pair of keys in turn, all or none, and returns the stored values.
        fn set_many(world: Writing, entities: Keys, ids: Keys, values: PackedInt64Array) -> Result<PackedInt64Array> {
            batch(*world, BatchVerb::Set, &entities, &ids, values)
        }

        /// Adds to each pair of keys in turn, all or none, and returns the new values.
        fn add_many(world: Writing, entities: Keys, ids: Keys, deltas: PackedInt64Array) -> Result<PackedInt64Array> {
            batch(*world, BatchVerb::Add, &entities, &ids, deltas)
        }

        /// Spends from each pair of keys in turn, all or none, and says which.
        fn try_spend_many(world: Writing, entities: Keys, ids: Keys, amounts: PackedInt64Array) -> Result<bool> {
            false_if_declined(batch(*world, BatchVerb::Spend, &entities, &ids, amounts))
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
