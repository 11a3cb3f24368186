//! `TallyAttributes`.

use tally::{AttributeDefinition, Definition, Ref};

use crate::convert::names::{with_tags, write_names};
use crate::ffi::{Lent, Writing};
use crate::prelude::*;
use crate::scripts::script::{Registration, Script};
use crate::scripts::subscription::{self, TallySubscription};
use crate::scripts::{combiners, modifiers};
use crate::stores::catalog;

/// A float for each entity and attribute, with modifiers from gear and effects: strength, health, speed.
///
/// Get it from `TallyWorld.attributes` or `Tally.attributes`. Only the base is stored and saved. Each `get_value`
/// collects modifiers from the entity's effects and providers, and asks the game's combiner to apply them.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyAttributes {
    pub session: Arc<Session>,
    pub base: Base<RefCounted>,
}

#[godot_api]
impl TallyAttributes {
    /// A base moved. Effective values have no signal, since they are worked out only when read.
    #[signal]
    fn changed(entity: StringName, id: StringName, old_value: f64, new_value: f64);
}

methods!(
    impl TallyAttributes {
        /// Registers an attribute, or replaces its definition. The options are `default`, `min`, `max`,
        /// `display_name`, `description`, `former_ids`, and the game's own `fields`. A bound is a number, or the id
        /// of another attribute.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = &*id;
            catalog::define(world, ("attribute", id), AttributeDefinition::new(id), &options, |read| {
                Definition::Attribute(AttributeDefinition { id: id.into(), ..read })
            })
        }

        /// The ids, each after those that bound it. Set several bases in this order, so that an old maximum does not
        /// clamp the new value under it.
        fn get_ids_bounds_first(world: World) -> Result<Array<StringName>> {
            write_names(world.attributes().bounds_first()?)
        }

        /// The effective value: the base and the modifiers, combined and clamped.
        #[quiet(try_get_value)]
        fn get_value(world: World, entity: Lent, id: Lent) -> Result<f64> {
            with_tags(world, Store::Attributes, &entity, &id, |entity, id| world.attributes().effective(entity, id))
        }

        /// How the effective value came about: `base`, `modifiers`, `failed_providers`, `combined`, `min`, `max`
        /// and `value`.
        fn explain(world: World, entity: Name, id: Name) -> Result<VarDictionary> {
            world.attributes().explain(&*entity, &*id)?.describe()
        }

        /// The stored base, which is the attribute's default until it is written.
        #[quiet(try_get_base)]
        fn get_base(world: World, entity: Lent, id: Lent) -> Result<f64> {
            with_tags(world, Store::Attributes, &entity, &id, |entity, id| world.attributes().base(entity, id))
        }

        /// Stores the base, clamped to the attribute's bounds, and returns what was stored.
        fn set_base(world: Writing, entity: Lent, id: Lent, value: f64) -> Result<f64> {
            with_tags(*world, Store::Attributes, &entity, &id, |entity, id| {
                world.attributes().set_base(entity, id, value)
            })
        }

        /// Adds to the clamped base, clamps, and returns the new base.
        fn add_base(world: Writing, entity: Lent, id: Lent, delta: f64) -> Result<f64> {
            with_tags(*world, Store::Attributes, &entity, &id, |entity, id| {
                world.attributes().add_base(entity, id, delta)
            })
        }

        /// Forgets the stored base, and returns the default that it now reads.
        fn reset_base(world: Writing, entity: Name, id: Name) -> Result<f64> {
            world.attributes().reset_base(&*entity, &*id)
        }

        /// Clamps the entity's bases to their present bounds. Call it when a provider of your own stops raising one;
        /// effects do that themselves.
        fn settle(world: Writing, entity: Name) -> Result<()> {
            world.attributes().settle(&*entity)
        }

        /// Whether a base, of any entity or of one, changed since the attributes were last saved or loaded.
        #[defaults(StringName::default())]
        fn is_dirty(world: World, entity: Name) -> Result<bool> {
            let attributes = world.attributes();
            entity.optional().map_or_else(|| attributes.is_dirty(), |entity| attributes.is_entity_dirty(entity))
        }

        /// Attaches a provider to the entity and its descendants: a `Callable(entity, id)`, or an object with
        /// `get_modifiers(entity, id)`. It returns an array of dictionaries with `value` and, if wanted, `kind`,
        /// `order`, `source` and `tag`. Freeing a node detaches it.
        fn add_provider(session: Arc<Session>, entity: Name, provider: Variant) -> Result<Gd<TallySubscription>> {
            let script = Script::from_variant(&provider, "get_modifiers", &["entity", "id"])?;
            let provider = script.clone();
            let key = session.world.attributes().attach(&*entity, move |query, given| {
                modifiers::provide(&provider, query).map(|found| *given = found).map_err(|error| error.to_string())
            })?;
            Ok(TallySubscription::new(&session, &script, Registration::Provider(session.world, key)))
        }

        /// Sets the combiner of the world, or of one entity and its descendants: a
        /// `Callable(entity, id, base, modifiers)` that returns a number, or an object with such a method `combine`.
        /// `null` removes it.
        #[defaults(StringName::default())]
        fn set_combiner(world: World, combiner: Variant, entity: Name) -> Result<()> {
            let entity = entity.optional().map(Ref::Name);
            if combiner.is_nil() {
                return world.attributes().clear_combiner(entity);
            }
            if let Some(rule) = combiners::rule_of(&combiner) {
                return world.attributes().set_combiner(entity, move |query, given| Ok(rule(query.base, given)));
            }
            let combiner = Script::from_variant(&combiner, "combine", &["entity", "id", "base", "modifiers"])?;
            world.attributes().set_combiner(entity, move |query, given| {
                modifiers::combine(&combiner, query, given).map_err(|error| error.to_string())
            })
        }

        /// Makes `child` also collect modifiers from `parent` and its ancestors.
        fn set_parent(world: World, child: Name, parent: Name) -> Result<()> {
            world.attributes().set_parent(&*child, Some(Ref::Name(&parent)))
        }

        /// Undoes `set_parent`.
        fn clear_parent(world: World, child: Name) -> Result<()> {
            world.attributes().set_parent(&*child, None)
        }

        /// Calls `handler(base)` now and whenever the base differs, as `TallyLedger.observe` does.
        fn observe_base(
            session: Arc<Session>,
            entity: Name,
            id: Name,
            handler: Callable,
        ) -> Result<Gd<TallySubscription>> {
            subscription::observe(&session, Store::Attributes, Some(entity), id, &handler)
        }

        /// `get_value`, by keys.
        fn get_by_key(world: World, entity: Key, id: Key) -> Result<f64> {
            world.attributes().effective(entity, id)
        }

        /// `get_base`, by keys.
        fn get_base_by_key(world: World, entity: Key, id: Key) -> Result<f64> {
            world.attributes().base(entity, id)
        }

        /// `set_base`, by keys.
        fn set_base_by_key(world: Writing, entity: Key, id: Key, value: f64) -> Result<f64> {
            world.attributes().set_base(entity, id, value)
        }

        /// `add_base`, by keys.
        fn add_base_by_key(world: Writing, entity: Key, id: Key, delta: f64) -> Result<f64> {
            world.attributes().add_base(entity, id, delta)
        }
    }
);
