//! `TallyAttributes`.

use std::sync::Arc;

use godot::prelude::*;
use tally::{AttributeDefinition, Bound, Definition, Key, Ref, Result, Store, World};

use crate::ffi::{Facade, Writing, methods};
use crate::fields::{Fields, read_fields};
use crate::integers::Exact;
use crate::modifiers;
use crate::names::{Name, write_names};
use crate::options::{Options, within};
use crate::outcome::value_or_null;
use crate::script::Registration;
use crate::session::Session;
use crate::subscription::{self, TallySubscription};
use crate::text;
use crate::values::{mismatch, read_float, read_text, write_texts};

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

impl Facade for TallyAttributes {
    const STORE: Store = Store::Attributes;

    fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

methods!(
    impl TallyAttributes {
        /// Registers an attribute, or replaces its definition. The options are `default`, `min`, `max`,
        /// `display_name`, `description`, `former_ids`, and the game's own `fields`. A bound is a number, or the id
        /// of another attribute.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = id.text()?;
            let (definition, fields) =
                read_definition(id, &options).map_err(|error| within(format!("attribute '{id}'"), &error))?;
            world.define_with_fields(Definition::Attribute(definition), fields).map(drop)
        }

        /// The attributes in registration order.
        fn get_ids(world: World) -> Result<Array<StringName>> {
            write_names(world.attributes().registered()?)
        }

        /// The effective value: the base and the modifiers, combined and clamped.
        fn get_value(world: World, entity: Name, id: Name) -> Result<f64> {
            world.attributes().effective(entity.text()?, id.text()?)
        }

        /// Like `get_value`, but a failure such as an unknown id gives `null` and logs nothing.
        fn try_get_value(world: World, entity: Name, id: Name) -> Result<Variant> {
            value_or_null(get_value(world, entity, id))
        }

        /// How the effective value came about: `base`, `modifiers`, `failed_providers`, `combined`, `min`, `max`
        /// and `value`.
        fn explain(world: World, entity: Name, id: Name) -> Result<VarDictionary> {
            modifiers::write_explanation(&world.attributes().explain(entity.text()?, id.text()?)?)
        }

        /// The stored base, which is the attribute's default until it is written.
        fn get_base(world: World, entity: Name, id: Name) -> Result<f64> {
            world.attributes().base(entity.text()?, id.text()?)
        }

        /// Like `get_base`, but a failure gives `null` and logs nothing.
        fn try_get_base(world: World, entity: Name, id: Name) -> Result<Variant> {
            value_or_null(get_base(world, entity, id))
        }

        /// Stores the base, clamped to the attribute's bounds, and returns what was stored.
        fn set_base(world: Writing, entity: Name, id: Name, value: f64) -> Result<f64> {
            world.attributes().set_base(entity.text()?, id.text()?, value)
        }

        /// Adds to the clamped base, clamps, and returns the new base.
        fn add_base(world: Writing, entity: Name, id: Name, delta: f64) -> Result<f64> {
            world.attributes().add_base(entity.text()?, id.text()?, delta)
        }

        /// Makes the base untouched, and returns the default that it now reads.
        fn reset_base(world: Writing, entity: Name, id: Name) -> Result<f64> {
            world.attributes().reset_base(entity.text()?, id.text()?)
        }

        /// Clamps the entity's bases to their present bounds. Call it when a provider of your own stops raising one;
        /// effects do that themselves.
        fn settle(world: Writing, entity: Name) -> Result<()> {
            world.attributes().settle(entity.text()?)
        }

        /// Whether a base changed since the attributes were last saved or loaded.
        fn is_dirty(world: World) -> Result<bool> {
            world.attributes().is_dirty()
        }

        /// Attaches a provider to the entity and its descendants: a `Callable(entity, id)`, or an object with
        /// `get_modifiers(entity, id)`. It returns an array of dictionaries with `value` and, if wanted, `kind`,
        /// `order` and `source`. Freeing a node detaches it.
        fn add_provider(session: Arc<Session>, entity: Name, provider: Variant) -> Result<Gd<TallySubscription>> {
            let script = modifiers::provider(&provider)?;
            let provider = script.clone();
            let key = session.world.attributes().attach(entity.text()?, move |query, given| {
                modifiers::provide(&provider, query).map(|found| *given = found).map_err(|error| error.to_string())
            })?;
            Ok(TallySubscription::new(&session, &script, Registration::Provider(session.world, key)))
        }

        /// Sets the combiner of the world, or of one entity and its descendants: a
        /// `Callable(entity, id, base, modifiers)` that returns a number, or an object with such a method `combine`.
        /// `null` removes it.
        #[defaults(StringName::default())]
        fn set_combiner(world: World, combiner: Variant, entity: Name) -> Result<()> {
            let entity = entity.optional()?.map(Ref::Name);
            if combiner.is_nil() {
                return world.attributes().clear_combiner(entity);
            }
            let combiner = modifiers::combiner(&combiner)?;
            world.attributes().set_combiner(entity, move |query, given| {
                modifiers::combine(&combiner, query, given).map_err(|error| error.to_string())
            })
        }

        /// Makes `child` also collect modifiers from `parent` and its ancestors.
        fn set_parent(world: World, child: Name, parent: Name) -> Result<()> {
            world.attributes().set_parent(child.text()?, Some(Ref::Name(parent.text()?)))
        }

        /// Undoes `set_parent`.
        fn clear_parent(world: World, child: Name) -> Result<()> {
            world.attributes().set_parent(child.text()?, None)
        }

        /// Calls `handler(entity, id, old_value, new_value)` for the changes of bases that pass the filter: `id` or
        /// a dotted `prefix`, and `entity`.
        #[defaults(VarDictionary::new())]
        fn subscribe(session: Arc<Session>, handler: Callable, filter: AnyDictionary) -> Result<Gd<TallySubscription>> {
            subscription::each(&session, Store::Attributes, &handler, &filter)
        }

        /// Calls `handler(base)` now and whenever the base differs, as `TallyLedger.observe` does.
        fn observe_base(session: Arc<Session>, entity: Name, id: Name, handler: Callable) -> Result<Gd<TallySubscription>> {
            subscription::observe(&session, Store::Attributes, Some(entity), id, &handler)
        }

        /// `get_value`, by keys.
        fn get_by_key(world: World, entity: Exact<Key>, id: Exact<Key>) -> Result<f64> {
            world.attributes().effective(entity.get()?, id.get()?)
        }

        /// `get_base`, by keys.
        fn get_base_by_key(world: World, entity: Exact<Key>, id: Exact<Key>) -> Result<f64> {
            world.attributes().base(entity.get()?, id.get()?)
        }

        /// `set_base`, by keys.
        fn set_base_by_key(world: Writing, entity: Exact<Key>, id: Exact<Key>, value: f64) -> Result<f64> {
            world.attributes().set_base(entity.get()?, id.get()?, value)
        }

        /// `add_base`, by keys.
        fn add_base_by_key(world: Writing, entity: Exact<Key>, id: Exact<Key>, delta: f64) -> Result<f64> {
            world.attributes().add_base(entity.get()?, id.get()?, delta)
        }
    }
);

fn read_definition(id: &str, given: &AnyDictionary) -> Result<(AttributeDefinition, Fields)> {
    let known = ["default", "min", "max", "display_name", "description", "former_ids", "fields"];
    let options = Options::of_definition(given, &["id"], &known)?;
    let definition = AttributeDefinition {
        id: id.into(),
        default: options.get("default", read_float)?.unwrap_or_default(),
        min: options.get("min", read_bound)?.unwrap_or_default(),
        max: options.get("max", read_bound)?.unwrap_or_default(),
        display_name: options.text("display_name")?,
        description: options.text("description")?,
        former_ids: options.texts("former_ids")?,
    };
    Ok((definition, read_fields(&options)?))
}

pub fn write_definition(definition: &AttributeDefinition) -> Result<VarDictionary> {
    Ok(vdict! {
        "id" => &text::write(&definition.id)?,
        "default" => definition.default,
        "min" => &write_bound(&definition.min)?,
        "max" => &write_bound(&definition.max)?,
        "display_name" => &text::write(&definition.display_name)?,
        "description" => &text::write(&definition.description)?,
        "former_ids" => &write_texts(&definition.former_ids)?,
    })
}

fn read_bound(given: &Variant) -> Result<Bound> {
    match given.get_type() {
        VariantType::INT | VariantType::FLOAT => read_float(given).map(Bound::Fixed),
        VariantType::STRING | VariantType::STRING_NAME => read_text(given).map(Bound::Attribute),
        _ => Err(mismatch("a number or an attribute's id", given)),
    }
}

fn write_bound(bound: &Bound) -> Result<Variant> {
    Ok(match bound {
        Bound::None => Variant::nil(),
        Bound::Fixed(limit) => limit.to_variant(),
        Bound::Attribute(id) => text::write(id)?.to_variant(),
    })
}
