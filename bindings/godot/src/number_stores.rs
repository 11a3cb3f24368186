//! The methods that the ledger and the attributes have alike, as both keep a number for each entity and id.

/// Declares a module that registers them for `$class`, whose store the core's world gives as `$store()`.
macro_rules! shared_methods {
    ($class:ident, $store:ident) => {
        pub mod $store {
            use std::sync::Arc;

            use godot::prelude::*;
            use tally::{Result, World};

            use crate::ffi::{Facade, methods};
            use crate::fields::with_fields;
            use crate::names::{Name, write_names};
            use crate::session::Session;
            use crate::subscription::{self, TallySubscription};
            use crate::values::{number, write_entries, write_table};
            use crate::$store::{$class, write_definition};

            methods!(
                impl $class {
                    /// Whether the id is registered.
                    fn is_defined(world: World, id: Name) -> Result<bool> {
                        Ok(world.$store().find(id.text()?)?.is_some())
                    }

                    /// The `id` as registered, and the options of `define`. A missing bound is `null`.
                    fn get_definition(world: World, id: Name) -> Result<VarDictionary> {
                        let id = id.text()?;
                        with_fields(write_definition(&world.$store().definition(id)?)?, world, $class::STORE, id)
                    }

                    /// The id's key, for the faster methods. `TallyWorld.get_entity_key` gives an entity's.
                    fn get_key(world: World, id: Name) -> Result<i64> {
                        world.$store().key(id.text()?).map(number)
                    }

                    /// Makes all that this store holds untouched. The world emits `reloaded`, and the store no
                    /// `changed`.
                    fn clear(world: World) -> Result<()> {
                        world.reset($class::STORE)
                    }

                    /// The entities that have a number stored here, sorted.
                    fn get_entities(world: World) -> Result<Array<StringName>> {
                        write_names(world.$store().entities()?)
                    }

                    /// The entity's stored numbers, by id.
                    fn get_touched(world: World, entity: Name) -> Result<VarDictionary> {
                        write_entries(&world.$store().touched(entity.text()?)?, |entry| &entry.id)
                    }

                    /// Every stored number, by entity and then by id.
                    fn get_all_touched(world: World) -> Result<VarDictionary> {
                        write_table(&world.$store().all_touched()?)
                    }

                    /// Like `subscribe`, but calls `handler(changes)` once for a whole batch or transaction. Each
                    /// change is a dictionary of `entity`, `id`, `old_value`, `new_value` and `cause`.
                    #[defaults(VarDictionary::new())]
                    fn subscribe_batch(
                        session: Arc<Session>,
                        handler: Callable,
                        filter: AnyDictionary,
                    ) -> Result<Gd<TallySubscription>> {
                        subscription::batched(&session, $class::STORE, &handler, &filter)
                    }
                }
            );
        }
    };
}

shared_methods!(TallyLedger, ledger);
shared_methods!(TallyAttributes, attributes);
