//! `TallyEffects`.

use std::sync::Arc;

use godot::prelude::*;
use tally::{ActiveEffect, Definition, Error, Key, Ref, Result, Store, World};

use crate::effect_definitions::{read_application, read_definition, write_definition};
use crate::ffi::{Facade, WritingAll, methods};
use crate::fields::with_fields;
use crate::integers::Exact;
use crate::names::{Name, write_name, write_names};
use crate::options::within;
use crate::outcome::invalid;
use crate::session::Session;
use crate::subscription::{self, TallySubscription};
use crate::text;
use crate::values::number;

/// Buffs, gear and income: stacks on an entity that modify attributes, add at intervals, and run out.
///
/// Get it from `TallyWorld.effects` or `Tally.effects`. Effects are saved and rolled back with their remaining time.
/// Time passes through `advance` or a `TallyClock` node. Modifiers need a combiner, such as `TallyAdditive`.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyEffects {
    pub session: Arc<Session>,
    pub base: Base<RefCounted>,
}

#[godot_api]
impl TallyEffects {
    /// An effect began, ended, or gained or lost stacks. Starting its duration afresh is no change.
    #[signal]
    fn changed(entity: StringName, id: StringName, old_stacks: i64, new_stacks: i64);

    /// An effect got its first stack. It follows `changed`.
    #[signal]
    fn began(entity: StringName, id: StringName);

    /// An effect lost its last stack. It follows `changed`. The cause is `TallyWorld.CAUSE_EXPIRE` or `CAUSE_DISPEL`,
    /// or `CAUSE_RESET` or `CAUSE_REMOVE` if that happened to the entity.
    #[signal]
    fn ended(entity: StringName, id: StringName, cause: i64);
}

impl Facade for TallyEffects {
    const STORE: Store = Store::Effects;

    fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

methods!(
    impl TallyEffects {
        /// Registers an effect, after the attributes and quantities that it names. The options are `duration`,
        /// `max_stacks`, `modifiers`, `every`, `add`, `display_name`, `description`, `former_ids` and `fields`. A
        /// modifier is a dictionary of `attribute`, `value` and, if wanted, `kind` and `order`. An entry of `add` is
        /// one of `amount`, and `quantity` or `attribute`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = id.text()?;
            let (definition, fields) = read_definition(id, &options).map_err(about(id))?;
            world.define_with_fields(Definition::Effect(definition), fields).map(drop)
        }

        /// Whether the effect is registered.
        fn is_defined(world: World, id: Name) -> Result<bool> {
            Ok(world.effects().find(id.text()?)?.is_some())
        }

        /// The `id` as registered, and the options of `define`. A missing `duration` or `every` is `null`.
        fn get_definition(world: World, id: Name) -> Result<VarDictionary> {
            let id = id.text()?;
            with_fields(write_definition(&world.effects().definition(id)?)?, world, Store::Effects, id)
        }

        /// The effects in registration order.
        fn get_ids(world: World) -> Result<Array<StringName>> {
            write_names(world.effects().registered()?)
        }

        /// Adds a stack, up to the maximum, starts the duration afresh, and returns the stacks. The options are a
        /// `source` to remove it by, a `scale` for its numbers, and a `duration` in place of the definition's.
        #[defaults(VarDictionary::new())]
        fn apply(world: WritingAll, entity: Name, id: Name, options: AnyDictionary) -> Result<i64> {
            let application = read_application(&options).map_err(about(id.text()?))?;
            world.effects().apply_with(entity.text()?, id.text()?, &application).map(i64::from)
        }

        /// Removes the effect's stacks, all or those of one source, and returns how many that was.
        #[defaults(StringName::default())]
        fn remove(world: WritingAll, entity: Name, id: Name, source: Name) -> Result<i64> {
            let (entity, id) = (Ref::Name(entity.text()?), Ref::Name(id.text()?));
            world.effects().remove_matching(Some(entity), Some(id), source.optional()?).map(u64::cast_signed)
        }

        /// Removes all the entity's effects, and returns how many stacks that was.
        fn remove_all(world: WritingAll, entity: Name) -> Result<i64> {
            world.effects().remove_matching(Some(Ref::Name(entity.text()?)), None, None).map(u64::cast_signed)
        }

        /// Removes every stack that a source applied, from all entities or from one, and returns how many.
        #[defaults(StringName::default())]
        fn remove_source(world: WritingAll, source: Name, entity: Name) -> Result<i64> {
            let source = source.optional()?.ok_or_else(|| invalid("the source is empty"))?;
            world.effects().remove_matching(entity.optional()?.map(Ref::Name), None, Some(source)).map(u64::cast_signed)
        }

        /// Whether the entity itself has the effect.
        fn has_effect(world: World, entity: Name, id: Name) -> Result<bool> {
            Ok(get_stacks(world, entity, id)? > 0)
        }

        /// How many stacks of the effect the entity has.
        fn get_stacks(world: World, entity: Name, id: Name) -> Result<i64> {
            Ok(world.effects().status(entity.text()?, id.text()?)?.stacks.into())
        }

        /// The time until the effect ends: 0 if it is absent, and `INF` if it lasts until removed.
        fn get_remaining(world: World, entity: Name, id: Name) -> Result<f64> {
            Ok(world.effects().status(entity.text()?, id.text()?)?.remaining)
        }

        /// The time until the effect next adds: 0 if it is absent, and `INF` if it has no `every`.
        fn get_until_tick(world: World, entity: Name, id: Name) -> Result<f64> {
            Ok(world.effects().status(entity.text()?, id.text()?)?.until_tick)
        }

        /// The effects of one entity or of all, by entity and id. Each is a dictionary of `entity`, `id`, `stacks`,
        /// `remaining`, `until_tick`, and its newest stack's `source` and `scale`.
        #[defaults(StringName::default())]
        fn get_active(world: World, entity: Name) -> Result<Array<VarDictionary>> {
            world.effects().active(entity.optional()?.map(Ref::Name))?.iter().map(write_active).collect()
        }

        /// Lets time pass for effects alone, in the game's own unit, such as seconds or turns. However long the
        /// time, each value that moves emits one `changed`.
        fn advance(world: WritingAll, time: f64) -> Result<()> {
            world.effects().advance(time)
        }

        /// Removes every effect. The world emits `reloaded`, and the effects nothing.
        fn clear(world: World) -> Result<()> {
            world.reset(Store::Effects)
        }

        /// Calls `handler(entity, id, old_stacks, new_stacks)` for the changes that pass the filter: `id` or a dotted
        /// `prefix`, and `entity`.
        #[defaults(VarDictionary::new())]
        fn subscribe(session: Arc<Session>, handler: Callable, filter: AnyDictionary) -> Result<Gd<TallySubscription>> {
            subscription::each(&session, Store::Effects, &handler, &filter)
        }

        /// Like `subscribe`, but calls `handler(changes)` once for a whole advance or transaction. Each change is a
        /// dictionary of `entity`, `id`, `cause`, and the stacks as `old_value` and `new_value`.
        #[defaults(VarDictionary::new())]
        fn subscribe_batch(
            session: Arc<Session>,
            handler: Callable,
            filter: AnyDictionary,
        ) -> Result<Gd<TallySubscription>> {
            subscription::batched(&session, Store::Effects, &handler, &filter)
        }

        /// The effect's key, for the faster methods. `TallyWorld.get_entity_key` gives an entity's.
        fn get_key(world: World, id: Name) -> Result<i64> {
            world.effects().key(id.text()?).map(number)
        }

        /// `apply` with no options, by keys.
        fn apply_by_key(world: WritingAll, entity: Exact<Key>, id: Exact<Key>) -> Result<i64> {
            world.effects().apply(entity.get()?, id.get()?).map(i64::from)
        }

        /// `get_stacks`, by keys.
        fn get_stacks_by_key(world: World, entity: Exact<Key>, id: Exact<Key>) -> Result<i64> {
            Ok(world.effects().status(entity.get()?, id.get()?)?.stacks.into())
        }
    }
);

fn about(id: &str) -> impl Fn(Error) -> Error {
    move |error| within(format_args!("effect '{id}'"), &error)
}

fn write_active(active: &ActiveEffect) -> Result<VarDictionary> {
    Ok(vdict! {
        "entity" => &write_name(&active.entity)?,
        "id" => &write_name(&active.effect)?,
        "stacks" => active.status.stacks,
        "remaining" => active.status.remaining,
        "until_tick" => active.status.until_tick,
        "source" => &text::write(&active.source)?,
        "scale" => active.scale,
    })
}
