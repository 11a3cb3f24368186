//! `TallyEffects`.

use tally::{ActiveEffect, Application, Definition, EffectDefinition, Ref};

use crate::ffi::WritingAll;
use crate::prelude::*;
use crate::stores::catalog;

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

record!(Application => source, scale, duration);
described!(active: ActiveEffect =>
    entity,
    id = active.effect,
    stacks = active.status.stacks,
    remaining = active.status.remaining,
    until_tick = active.status.until_tick,
    source,
    scale,
);

methods!(
    impl TallyEffects {
        /// Registers an effect, after the attributes and quantities that it names. The options are `duration`,
        /// `max_stacks`, `modifiers`, `every`, `add`, `display_name`, `description`, `former_ids` and `fields`. A
        /// modifier is a dictionary of `attribute`, `value` and, if wanted, `kind` and `order`. The kind is `"flat"`,
        /// `"percent"` or a number. An entry of `add` is one of `amount`, and `quantity` or `attribute`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = &*id;
            catalog::define(world, ("effect", id), EffectDefinition::new(id), &options, |read| {
                Definition::Effect(EffectDefinition { id: id.into(), ..read })
            })
        }

        /// Adds a stack, up to the maximum, starts the duration afresh, and returns the stacks. The options are a
        /// `source` to remove it by, a `scale` for its numbers, and a `duration` in place of the definition's.
        #[defaults(VarDictionary::new())]
        fn apply(world: WritingAll, entity: Name, id: Name, options: AnyDictionary) -> Result<i64> {
            let application = Application::default().updated(&options).map_err(about("effect", &id))?;
            world.effects().apply_with(&*entity, &*id, &application).map(i64::from)
        }

        /// Removes the effect's stacks, all or those of one source, and returns how many that was.
        #[defaults(StringName::default())]
        fn remove(world: WritingAll, entity: Name, id: Name, source: Name) -> Result<i64> {
            let (entity, id) = (Ref::Name(&entity), Ref::Name(&id));
            world.effects().remove_matching(Some(entity), Some(id), source.optional()).map(u64::cast_signed)
        }

        /// Removes all the entity's effects, and returns how many stacks that was.
        fn remove_all(world: WritingAll, entity: Name) -> Result<i64> {
            world.effects().remove_matching(Some(Ref::Name(&entity)), None, None).map(u64::cast_signed)
        }

        /// Removes the effect from every entity, all its stacks or those of one source, and returns how many.
        #[defaults(StringName::default())]
        fn remove_everywhere(world: WritingAll, id: Name, source: Name) -> Result<i64> {
            world.effects().remove_matching(None, Some(Ref::Name(&id)), source.optional()).map(u64::cast_signed)
        }

        /// Removes every stack that a source applied, from all entities or from one, and returns how many.
        #[defaults(StringName::default())]
        fn remove_source(world: WritingAll, source: Name, entity: Name) -> Result<i64> {
            let source = source.optional().ok_or_else(|| invalid("the source is empty"))?;
            world.effects().remove_matching(entity.optional().map(Ref::Name), None, Some(source)).map(u64::cast_signed)
        }

        /// Whether the entity itself has the effect.
        fn has_effect(world: World, entity: Name, id: Name) -> Result<bool> {
            Ok(get_stacks(world, entity, id)? > 0)
        }

        /// How many stacks of the effect the entity has.
        fn get_stacks(world: World, entity: Name, id: Name) -> Result<i64> {
            Ok(world.effects().status(&*entity, &*id)?.stacks.into())
        }

        /// The time until the effect ends: 0 if it is absent, and `INF` if it lasts until removed.
        fn get_remaining(world: World, entity: Name, id: Name) -> Result<f64> {
            Ok(world.effects().status(&*entity, &*id)?.remaining)
        }

        /// The time until the effect next adds: 0 if it is absent, and `INF` if it has no `every`.
        fn get_until_tick(world: World, entity: Name, id: Name) -> Result<f64> {
            Ok(world.effects().status(&*entity, &*id)?.until_tick)
        }

        /// The effects of one entity or of all, by entity and id. Each is a dictionary of `entity`, `id`, `stacks`,
        /// `remaining`, `until_tick`, and its newest stack's `source` and `scale`.
        #[defaults(StringName::default())]
        fn get_active(world: World, entity: Name) -> Result<Array<VarDictionary>> {
            describe_all(&world.effects().active(entity.optional().map(Ref::Name))?)
        }

        /// Lets time pass for effects alone, in the game's own unit, such as seconds or turns. However long the
        /// time, each value that moves emits one `changed`.
        fn advance(world: WritingAll, time: f64) -> Result<()> {
            world.effects().advance(time)
        }

        /// `apply` with no options, by keys.
        fn apply_by_key(world: WritingAll, entity: Key, id: Key) -> Result<i64> {
            world.effects().apply(entity, id).map(i64::from)
        }

        /// `get_stacks`, by keys.
        fn get_stacks_by_key(world: World, entity: Key, id: Key) -> Result<i64> {
            Ok(world.effects().status(entity, id)?.stacks.into())
        }
    }
);
