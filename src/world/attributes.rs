//! Attributes: a stored base for each entity, and modifiers that the game supplies and combines at each read.

use std::sync::Arc;

use super::effective::EffectiveRead;
use super::providers::{Combiner, CombinerFn, ProviderFn};
use super::{Definition, Explanation, Modifier, Query, World};
use crate::base::callback::{Callback, Outcome};
use crate::base::{Entry, Key, Named, Ref, Result, Store, names};
use crate::stores::{AttributeDefinition, BaseWrite};

#[derive(Clone, Copy, Debug)]
pub struct Attributes(pub(super) World);

impl Attributes {
    /// Registers an attribute, or replaces its definition. Stored bases stay as they are.
    pub fn define(self, definition: AttributeDefinition) -> Result<Key> {
        self.0.define_with_fields(Definition::Attribute(definition), Vec::new())
    }

    pub fn key(self, id: &str) -> Result<Key> {
        self.0.key_of::<AttributeDefinition>(id)
    }

    /// Like [`Self::key`], but an unregistered id is no error.
    pub fn find<'a>(self, id: impl Into<Ref<'a>>) -> Result<Option<Key>> {
        self.0.lock()?.journal.definitions.attributes.find_key(id.into())
    }

    pub fn definition<'a>(self, id: impl Into<Ref<'a>>) -> Result<AttributeDefinition> {
        self.0.definition_of(id.into())
    }

    /// The ids in registration order.
    pub fn registered(self) -> Result<Vec<Named>> {
        Ok(self.0.lock()?.journal.definitions.attributes.list(|_| true))
    }

    /// The ids in an order in which to set several bases, so that an old maximum does not clamp the new value under it.
    pub fn bounds_first(self) -> Result<Vec<Named>> {
        let all = &self.0.lock()?.journal.definitions;
        Ok(all.bounds_first().iter().map(|&column| all.attributes.ids[column].spelt()).collect())
    }

    /// The base as stored, which a bound that has since moved may exclude.
    pub fn base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<f64> {
        self.0.lock()?.journal.get::<AttributeDefinition>(entity.into(), id.into())
    }

    /// Returns the base after clamping.
    pub fn set_base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, value: f64) -> Result<f64> {
        self.write(entity.into(), id.into(), BaseWrite::Set(value))
    }

    /// Adds to the clamped base, and returns the base after clamping. It never moves the base against its sign.
    pub fn add_base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, delta: f64) -> Result<f64> {
        self.write(entity.into(), id.into(), BaseWrite::Add(delta))
    }

    pub(crate) fn write(self, entity: Ref, id: Ref, write: BaseWrite) -> Result<f64> {
        let (mut core, mut entity, mut range, mut read) = (self.0.lock()?, entity, None, None);
        let attribute = core.journal.definitions.resolve::<AttributeDefinition>(id)?;
        let id = attribute.key.into();
        if !attribute.value.has_fixed_range() {
            let read = read.insert(EffectiveRead::new(self.0, None));
            read.locate(&core.journal, entity, id)?;
            drop(core);
            range = Some(read.range()?);
            // The providers that just ran may have reused the memory that held the caller's name.
            entity = if matches!(entity, Ref::Key(_)) { entity } else { Ref::Name(&read.query.entity.name) };
            core = self.0.lock()?;
        }
        self.0.write_value(core, Store::Attributes, |journal| journal.write_base(entity, id, write, range))
    }

    /// Makes the base untouched, and returns the default that it now reads.
    pub fn reset_base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<f64> {
        self.0.write(|journal| journal.reset::<AttributeDefinition>(entity.into(), id.into()))
    }

    /// Clamps every base of the entity and of its descendants to its bounds, as the end of an effect does.
    pub fn settle<'a>(self, entity: impl Into<Ref<'a>>) -> Result<()> {
        self.0.write_with_bounds([entity.into()], |journal, [entity], bounds| journal.settle(entity, bounds))
    }

    /// The base and the modifiers on the entity's chain, combined and clamped.
    pub fn effective<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<f64> {
        EffectiveRead::new(self.0, None).gather(entity.into(), id.into())?.value()
    }

    pub fn explain<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<Explanation> {
        EffectiveRead::new(self.0, None).gather(entity.into(), id.into())?.explain()
    }

    /// One entity's stored bases, in registration order.
    pub fn touched<'a>(self, entity: impl Into<Ref<'a>>) -> Result<Vec<Entry>> {
        self.0.lock()?.journal.touched::<AttributeDefinition>(entity.into())
    }

    /// Every stored base, by entity name and then in registration order.
    pub fn all_touched(self) -> Result<Vec<Entry>> {
        Ok(self.0.contents()?.all_touched::<AttributeDefinition>())
    }

    /// The entities that have a stored base, by name.
    pub fn entities(self) -> Result<Vec<Named>> {
        Ok(self.0.contents()?.entities::<AttributeDefinition>())
    }

    /// Whether a base changed since the attributes were last saved or loaded, or differs from what was loaded.
    pub fn is_dirty(self) -> Result<bool> {
        Ok(self.0.lock()?.journal.dirtiness.is_dirty())
    }

    /// Like [`Self::is_dirty`], for one entity's bases. A rollback, reset, merge or purge counts for every entity.
    ///
    /// After removals, it may err towards true for a name that holds no base.
    pub fn is_entity_dirty<'a>(self, entity: impl Into<Ref<'a>>) -> Result<bool> {
        let (entity, journal) = (entity.into(), &self.0.lock()?.journal);
        let (entities, dirtiness) = (&journal.state.entities, &journal.dirtiness);
        let digest = names::digest(&entities.describe(entity)?.name);
        Ok(dirtiness.is_entity_dirty(digest, entities.by_ref(entity).map(|entity| &entity.value)))
    }

    /// Attaches a provider, which is asked at each effective read of the entity and of its descendants.
    pub fn attach<'a>(
        self,
        entity: impl Into<Ref<'a>>,
        provider: impl Fn(&Query, &mut Vec<Modifier>) -> Outcome + Send + Sync + 'static,
    ) -> Result<Key> {
        self.attach_labelled(entity.into(), 0, Box::new(provider))
    }

    /// A plan gives the provider by its `label`.
    pub(crate) fn attach_labelled(self, entity: Ref, label: usize, function: Box<ProviderFn>) -> Result<Key> {
        let mut core = self.0.lock()?;
        let entity = core.commit_queued(|journal| journal.pin_entity(entity))?;
        let callback = Callback { function, logger: core.logger.clone() };
        core.outdate_plans(Some(entity.index()));
        Ok(core.providers.attach(entity.index(), label, callback))
    }

    /// Never waits. The provider is dropped once no read is using it.
    pub fn detach(self, provider: Key) -> Result<()> {
        let mut core = self.0.lock()?;
        let detached = core.providers.detach(provider)?;
        core.outdate_plans(Some(provider.index()));
        drop(core);
        drop(detached);
        Ok(())
    }

    /// Sets the combiner of an entity and its descendants or, with no entity, the one for all that have none.
    pub fn set_combiner(
        self,
        entity: Option<Ref>,
        combiner: impl Fn(&Query, &[Modifier]) -> Outcome<f64> + Send + Sync + 'static,
    ) -> Result<()> {
        self.replace_combiner(entity, 0, Some(Box::new(combiner)))
    }

    pub fn clear_combiner(self, entity: Option<Ref>) -> Result<()> {
        self.replace_combiner(entity, 0, None)
    }

    /// A plan gives the combiner by its `label`.
    pub(crate) fn replace_combiner(
        self,
        entity: Option<Ref>,
        label: usize,
        combiner: Option<Box<CombinerFn>>,
    ) -> Result<()> {
        let mut core = self.0.lock()?;
        let entity = core.commit_queued(|journal| entity.map(|entity| journal.pin_entity(entity)).transpose())?;
        let combiner = combiner.map(|function| Callback { function, logger: core.logger.clone() });
        let combiner = combiner.map(|callback| Arc::new(Combiner { callback, label }));
        core.outdate_plans(entity.map(Key::index));
        let replaced = core.providers.set_combiner(entity.map(Key::index), combiner);
        drop(core);
        drop(replaced);
        Ok(())
    }

    /// Makes `child` also collect from the parent's chain, after its own providers.
    pub fn set_parent<'a>(self, child: impl Into<Ref<'a>>, parent: Option<Ref>) -> Result<()> {
        self.0.write_quietly(|journal| journal.set_parent(child.into(), parent))
    }
}
