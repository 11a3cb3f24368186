//! Effects: timed, stacking modifiers and periodic adds that are part of the state.

use super::{Definition, World};
use crate::base::{Key, Named, Ref, Result, error};
use crate::state::{ActiveEffect, EffectStatus, Journal, ReadBounds, Watch};
use crate::stores::{Application, Effect, EffectDefinition, Stacks};

/// Where a bound is another attribute, its writes run providers and the combiner, with no lock held.
#[derive(Clone, Copy, Debug)]
pub struct Effects(pub(super) World);

impl Effects {
    /// Registers an effect, or replaces its definition. The attributes and quantities that it names must be registered.
    pub fn define(self, definition: EffectDefinition) -> Result<Key> {
        self.0.define_with_fields(Definition::Effect(definition), Vec::new())
    }

    pub fn key(self, id: &str) -> Result<Key> {
        self.0.key_of::<Effect>(id)
    }

    /// Like [`Self::key`], but an unregistered id is no error.
    pub fn find<'a>(self, id: impl Into<Ref<'a>>) -> Result<Option<Key>> {
        self.0.lock()?.journal.definitions.effects.find_key(id.into())
    }

    pub fn definition<'a>(self, id: impl Into<Ref<'a>>) -> Result<EffectDefinition> {
        self.0.definition_of::<Effect>(id.into()).map(|effect| effect.definition)
    }

    /// The ids in registration order.
    pub fn registered(self) -> Result<Vec<Named>> {
        Ok(self.0.lock()?.journal.definitions.effects.list(|_| true))
    }

    /// Adds a stack, up to the maximum, and starts the duration afresh. Returns the stacks.
    pub fn apply<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<u32> {
        self.apply_with(entity, id, &Application::default())
    }

    /// Like [`Self::apply`]. At the maximum the stack replaces the oldest of its source, or else the oldest.
    pub fn apply_with<'a>(
        self,
        entity: impl Into<Ref<'a>>,
        id: impl Into<Ref<'a>>,
        application: &Application,
    ) -> Result<u32> {
        self.write([entity.into(), id.into()], |journal, [entity, id], watch, bounds| {
            journal.apply_effect(entity, id, application, watch, bounds)
        })
    }

    /// Removes all its stacks, and counts them.
    pub fn remove<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<u64> {
        self.remove_matching(Some(entity.into()), Some(id.into()), None)
    }

    /// Removes the stacks that match all that is given, and counts them. Something must be given.
    pub fn remove_matching(self, entity: Option<Ref>, id: Option<Ref>, source: Option<&str>) -> Result<u64> {
        if entity.is_none() && id.is_none() && source.is_none() {
            return Err(error!(InvalidArgument, "give an entity, an effect or a source to remove, or reset the store"));
        }
        let owned = |name: Option<Ref>, noun| name.map(|name| name.owned(&noun)).transpose();
        let (entity, id) = (owned(entity, "the entity name")?, owned(id, "the effect name")?);
        let rest = |stacks: &Stacks| source.map(|source| stacks.without_source(source)).unwrap_or_default();
        self.write([], |journal, [], watch, bounds| {
            journal.remove_stacks(entity.as_ref().map(Into::into), id.as_ref().map(Into::into), &rest, watch, bounds)
        })
    }

    /// Removes the oldest stacks until so many are left.
    pub(crate) fn keep_newest(self, entity: Ref, id: Ref, count: u32) -> Result<u64> {
        self.write([entity, id], |journal, [entity, id], watch, bounds| {
            journal.remove_stacks(Some(entity), Some(id), &|stacks| stacks.newest(count), watch, bounds)
        })
    }

    pub fn status<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<EffectStatus> {
        self.0.lock()?.journal.effect_status(entity.into(), id.into())
    }

    /// One entity's effects or all, by entity name and then by folded id.
    pub fn active(self, entity: Option<Ref>) -> Result<Vec<ActiveEffect>> {
        match entity {
            Some(_) => self.0.lock()?.journal.active_effects(entity),
            None => self.0.contents()?.active_effects(None),
        }
    }

    /// Lets time pass for effects alone, in one commit.
    pub fn advance(self, time: f64) -> Result<()> {
        self.0.advance(time, 0.0).map(drop)
    }

    /// Makes the edit, and then settles the bases that it has watched. See [`World::commit_with_bounds`].
    fn write<R: Default, const N: usize>(
        self,
        names: [Ref; N],
        edit: impl Fn(&mut Journal, [Ref; N], &mut Watch, ReadBounds) -> Result<R>,
    ) -> Result<R> {
        self.0.write_with_bounds(names, |journal, names, bounds| {
            let mut watch = Watch::default();
            let outcome = edit(journal, names, &mut watch, bounds)?;
            watch.settle(journal, bounds).map(|()| outcome)
        })
    }
}
