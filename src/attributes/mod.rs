//! Attributes: a stored base for each entity, and modifiers that the game supplies and combines at each read.

mod definition;
mod dirt;
mod effective;
mod nesting;
mod wiring;
mod writes;

use std::sync::Arc;

use crate::error::error;
use crate::handles::Guard;
use crate::host::Leased;
use crate::storage::{CellProbe, Roster, Sheet};
use crate::world::State;
use crate::{Entry, Key, Named, Ref, Result, World, names};
pub(crate) use definition::Range;
pub use definition::{AttributeDefinition, Bound};
use dirt::Dirt;
pub use effective::{Explanation, Modifier, Query};
pub(crate) use effective::{PendingBases, Reading};
use wiring::Wiring;
pub(crate) use writes::BaseWrite;

#[derive(Clone, Copy, Debug)]
pub struct Attributes(pub(crate) World);

#[derive(Default)]
pub(crate) struct AttributeStore {
    pub sheet: Sheet<AttributeDefinition>,
    pub wiring: Wiring,
    pub dirt: Dirt,
}

impl AttributeStore {
    #[inline(always)]
    pub fn commit(&mut self, entities: &Roster) {
        self.sheet.written_entities().for_each(|entity| self.dirt.mark(entities, entity));
        self.sheet.commit();
    }
}

impl Attributes {
    /// Registers an attribute, or replaces its definition. Stored bases stay as they are.
    pub fn define(self, definition: AttributeDefinition) -> Result<Key> {
        let mut state = self.0.lock()?;
        let State { attributes, entities, .. } = &mut *state;
        let (key, adjusted) = attributes.sheet.define(definition)?;
        adjusted.into_iter().for_each(|entity| attributes.dirt.mark(entities, entity));
        state.share_ids();
        Ok(key)
    }

    pub fn key(self, id: &str) -> Result<Key> {
        self.0.lock()?.attributes.sheet.catalog.key_of(id)
    }

    /// Like [`Self::key`], but an unregistered id is no error.
    pub fn find<'a>(self, id: impl Into<Ref<'a>>) -> Result<Option<Key>> {
        self.0.lock()?.attributes.sheet.catalog.find_key(id.into())
    }

    pub fn definition<'a>(self, id: impl Into<Ref<'a>>) -> Result<AttributeDefinition> {
        self.0.lock()?.attributes.sheet.catalog.describe(id.into())
    }

    /// The ids in registration order.
    pub fn registered(self) -> Result<Vec<Named>> {
        Ok(self.0.lock()?.attributes.sheet.catalog.list(|_| true))
    }

    /// The base as stored, which a bound that has since moved may exclude.
    #[inline(always)]
    pub fn base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<f64> {
        let (cell, state) = (CellProbe::new(entity, id), self.0.lock_inline()?);
        state.attributes.sheet.get(&state.entities, cell)
    }

    /// Returns the base after clamping.
    #[inline(always)]
    pub fn set_base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, value: f64) -> Result<f64> {
        self.write(entity.into(), id.into(), BaseWrite::Set(value))
    }

    /// Adds to the clamped base, and returns the base after clamping. It never moves the base against its sign.
    #[inline(always)]
    pub fn add_base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, delta: f64) -> Result<f64> {
        self.write(entity.into(), id.into(), BaseWrite::Add(delta))
    }

    /// Like [`Self::add_base`], but rounds the base and the sum to `f32`, as a game's own `float` would.
    /// The sum saturates.
    #[inline(always)]
    pub fn add_base_single<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, delta: f32) -> Result<f64> {
        self.write(entity.into(), id.into(), BaseWrite::AddSingle(delta))
    }

    #[inline(always)]
    pub(crate) fn write(self, entity: Ref, id: Ref, write: BaseWrite) -> Result<f64> {
        let (cell, mut state) = (CellProbe::new(entity, id), self.0.lock_inline()?);
        let State { attributes, entities, events, .. } = &mut *state;
        let Some(written) = attributes.sheet.write_at_once(
            (entities, events),
            cell,
            #[inline(always)]
            |definition, old| Some(write.apply(old, definition.fixed_range()?).ok()?.unwrap_or(old)),
        ) else {
            return self.write_journalled(state, entity, id, write);
        };
        if written.old != written.new {
            attributes.dirt.mark(entities, written.entity);
        }
        self.0.finish_written(state, |state| &state.attributes.sheet, written, write.cause());
        Ok(written.new)
    }

    #[inline(never)]
    fn write_journalled(self, state: Guard<State>, entity: Ref, id: Ref, write: BaseWrite) -> Result<f64> {
        let column = state.attributes.sheet.catalog.resolve(id)?;
        if let Some(range) = state.attributes.sheet.catalog.get(column).fixed_range() {
            return self.0.commit(state, |state| state.write_base(entity, column, write, range));
        }
        drop(state);
        let mut reading = Reading::new(self.0, None);
        let range = reading.gather(entity, id)?.range()?;
        // The providers that just ran may have reused the memory that held the caller's name.
        let name = reading.into_entity_name();
        let entity = if matches!(entity, Ref::Key(_)) { entity } else { Ref::Name(&name) };
        self.0.write(|state| state.write_base(entity, column, write, range))
    }

    /// Makes the base untouched, and returns the default that it now reads.
    pub fn reset_base<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<f64> {
        self.0.write(|state| state.reset_base(entity.into(), id.into()))
    }

    /// The base and the modifiers on the entity's chain, combined and clamped.
    pub fn effective<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<f64> {
        Reading::new(self.0, None).gather(entity.into(), id.into())?.value()
    }

    pub fn explain<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<Explanation> {
        Reading::new(self.0, None).gather(entity.into(), id.into())?.explain()
    }

    /// One entity's stored bases, in registration order.
    pub fn touched<'a>(self, entity: impl Into<Ref<'a>>) -> Result<Vec<Entry>> {
        let state = self.0.lock()?;
        state.attributes.sheet.touched(&state.entities, Some(entity.into()))
    }

    /// Every stored base, by entity name and then in registration order.
    pub fn all_touched(self) -> Result<Vec<Entry>> {
        let state = self.0.lock()?;
        state.attributes.sheet.touched(&state.entities, None)
    }

    /// The entities that have a stored base, by name.
    pub fn entities(self) -> Result<Vec<Named>> {
        let state = self.0.lock()?;
        Ok(state.attributes.sheet.list_entities(&state.entities))
    }

    /// Whether a base changed since the attributes were last saved or loaded, or differs from what was loaded.
    pub fn is_dirty(self) -> Result<bool> {
        Ok(self.0.lock()?.attributes.dirt.is_dirty())
    }

    /// Like [`Self::is_dirty`], for one entity's bases. A rollback, reset, merge or purge counts for every entity.
    ///
    /// After removals, it may err towards true for a name that holds no base.
    pub fn is_entity_dirty<'a>(self, entity: impl Into<Ref<'a>>) -> Result<bool> {
        let (entity, State { attributes, entities, .. }) = (entity.into(), &*self.0.lock()?);
        let has_bases = entities.locate(entity)?.is_some_and(|at| !attributes.sheet.cells.live.row(at).is_empty());
        Ok(attributes.dirt.is_entity_dirty(names::digest(&entities.describe(entity)?.name), has_bases))
    }

    /// Attaches a provider, which is asked at each effective read of the entity and of its descendants.
    pub fn attach<'a>(
        self,
        entity: impl Into<Ref<'a>>,
        provider: impl Fn(&Query, &mut Vec<Modifier>) -> std::result::Result<(), String> + Send + Sync + 'static,
    ) -> Result<Key> {
        let mut state = self.0.lock()?;
        let index = state.atomically(|state| state.wired_entity(entity.into()))?;
        let code = Leased { callback: Box::new(provider) as _, lease: state.lease.clone() };
        Ok(state.attributes.wiring.attach(index, code))
    }

    /// Never waits. The provider is dropped once no read is using it.
    pub fn detach(self, provider: Key) -> Result<()> {
        let detached = self.0.lock()?.attributes.wiring.detach(provider)?;
        drop(detached);
        Ok(())
    }

    /// Sets the combiner of an entity and its descendants or, with no entity, the one for all that have none.
    pub fn set_combiner(
        self,
        entity: Option<Ref>,
        combiner: impl Fn(&Query, &[Modifier]) -> std::result::Result<f64, String> + Send + Sync + 'static,
    ) -> Result<()> {
        self.replace_combiner(entity, Some(Box::new(combiner)))
    }

    pub fn clear_combiner(self, entity: Option<Ref>) -> Result<()> {
        self.replace_combiner(entity, None)
    }

    fn replace_combiner(self, entity: Option<Ref>, combiner: Option<Box<wiring::Combine>>) -> Result<()> {
        let mut state = self.0.lock()?;
        let index = state.atomically(|state| entity.map(|entity| state.wired_entity(entity)).transpose())?;
        let combiner = combiner.map(|callback| Arc::new(Leased { callback, lease: state.lease.clone() }));
        let replaced = state.attributes.wiring.set_combiner(index, combiner);
        drop(state);
        drop(replaced);
        Ok(())
    }

    /// Makes `child` also collect from the parent's chain, after its own providers.
    #[cold]
    pub fn set_parent<'a>(self, child: impl Into<Ref<'a>>, parent: Option<Ref>) -> Result<()> {
        self.0.lock()?.atomically(|state| {
            let child = state.entities.intern(child.into())?;
            let parent = parent
                .map(|parent| state.entities.intern(parent))
                .transpose()
                .map_err(|error| error.within("the parent"))?;
            let ancestors: Vec<_> = parent.iter().flat_map(|&parent| state.attributes.wiring.chain(parent)).collect();
            if let Some(at) = ancestors.iter().position(|&ancestor| ancestor == child) {
                let path = std::iter::once(&child).chain(&ancestors[..=at]);
                let names: Vec<_> = path.map(|&entity| state.entities.name(entity).as_str()).collect();
                return Err(error!(Cycle, "these parents would form a cycle: {}", names.join(" -> ")));
            }
            parent.into_iter().chain([child]).for_each(|entity| _ = state.entities.pin(entity));
            state.attributes.wiring.set_parent(child, parent);
            Ok(())
        })
    }
}

impl State {
    /// Wiring outlives loads and resets, so the entity must too.
    fn wired_entity(&mut self, entity: Ref) -> Result<u32> {
        self.entities.intern(entity).inspect(|&index| _ = self.entities.pin(index))
    }
}
