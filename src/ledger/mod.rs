//! The ledger: an `int64` for each entity and quantity.

mod batch;
mod definition;
mod writes;

use crate::storage::CellProbe;
use crate::world::State;
use crate::{Entry, Key, Named, Ref, Result, World, fold_id};
pub use batch::BatchVerb;
pub use definition::QuantityDefinition;
pub(crate) use definition::check_bounds;
pub(crate) use writes::QuantityWrite;

#[derive(Clone, Copy, Debug)]
pub struct Ledger(pub(crate) World);

impl Ledger {
    /// Registers a quantity, or replaces its definition. New bounds apply from the next write.
    pub fn define(self, definition: QuantityDefinition) -> Result<Key> {
        let mut state = self.0.lock()?;
        state.ledger.define(definition).map(|(key, _)| key).inspect(|_| state.share_ids())
    }

    pub fn key(self, id: &str) -> Result<Key> {
        self.0.lock()?.ledger.catalog.key_of(id)
    }

    /// Like [`Self::key`], but an unregistered id is no error.
    pub fn find<'a>(self, id: impl Into<Ref<'a>>) -> Result<Option<Key>> {
        self.0.lock()?.ledger.catalog.find_key(id.into())
    }

    pub fn definition<'a>(self, id: impl Into<Ref<'a>>) -> Result<QuantityDefinition> {
        self.0.lock()?.ledger.catalog.describe(id.into())
    }

    /// The ids in registration order: all, or those of a category, which is compared as ids are.
    pub fn registered(self, category: Option<&str>) -> Result<Vec<Named>> {
        let wanted = category.map(fold_id).transpose()?;
        Ok(self
            .0
            .lock()?
            .ledger
            .catalog
            .list(|quantity| wanted.is_none() || fold_id(&quantity.category).ok() == wanted))
    }

    #[inline(always)]
    pub fn get<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<i64> {
        let (cell, state) = (CellProbe::new(entity, id), self.0.lock_inline()?);
        state.ledger.get(&state.entities, cell)
    }

    /// `None` if the id is not registered.
    #[inline(always)]
    pub fn try_get<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<Option<i64>> {
        let state = self.0.lock()?;
        let entity = state.entities.locate(entity.into())?;
        Ok(state.ledger.catalog.find(id.into())?.map(|column| state.ledger.read(column, entity)))
    }

    /// Returns the value after clamping. It touches the slot even if the value stays.
    #[inline(always)]
    pub fn set<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, value: i64) -> Result<i64> {
        self.write(entity.into(), id.into(), QuantityWrite::Set(value))
    }

    /// Returns the value after saturating and clamping. It never moves the value against its sign.
    #[inline(always)]
    pub fn add<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, delta: i64) -> Result<i64> {
        self.write(entity.into(), id.into(), QuantityWrite::Add(delta))
    }

    #[inline(always)]
    pub(crate) fn write(self, entity: Ref, id: Ref, write: QuantityWrite) -> Result<i64> {
        let (cell, mut state) = (CellProbe::new(entity, id), self.0.lock_inline()?);
        let State { ledger, entities, events, .. } = &mut *state;
        let may_write = !events.answers_load();
        let edit = |definition: &_, old| may_write.then(|| write.apply(definition, old));
        let Some(written) = ledger.write_at_once((entities, events), cell, edit) else {
            return self.0.commit(state, move |state| state.write_quantity(entity, id, write));
        };
        self.0.finish_written(state, |state| &state.ledger, written, write.cause());
        Ok(written.new)
    }

    /// Takes the whole amount or nothing, and says which.
    pub fn try_spend<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, amount: i64) -> Result<bool> {
        self.0.write(|state| Ok(state.spend(entity.into(), id.into(), amount)?.is_ok()))
    }

    /// Moves the whole amount or nothing, and says which.
    pub fn transfer<'a>(
        self,
        from: impl Into<Ref<'a>>,
        to: impl Into<Ref<'a>>,
        id: impl Into<Ref<'a>>,
        amount: i64,
    ) -> Result<bool> {
        self.0.write(|state| Ok(state.transfer(from.into(), to.into(), id.into(), amount)?.is_ok()))
    }

    /// Makes a slot untouched, and returns the initial value that it now reads.
    pub fn reset<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<i64> {
        self.0.write(|state| state.reset_quantity(entity.into(), id.into()))
    }

    /// One entity's touched values, in registration order.
    pub fn touched<'a>(self, entity: impl Into<Ref<'a>>) -> Result<Vec<Entry>> {
        let state = self.0.lock()?;
        state.ledger.touched(&state.entities, Some(entity.into()))
    }

    /// Every touched value, by entity name and then in registration order.
    pub fn all_touched(self) -> Result<Vec<Entry>> {
        let state = self.0.lock()?;
        state.ledger.touched(&state.entities, None)
    }

    /// The entities that have touched a quantity, by name.
    pub fn entities(self) -> Result<Vec<Named>> {
        let state = self.0.lock()?;
        Ok(state.ledger.list_entities(&state.entities))
    }

    /// One quantity, touched or not, for each of [`Self::entities`].
    pub fn column<'a>(self, id: impl Into<Ref<'a>>) -> Result<Vec<Entry>> {
        let State { ledger, entities, .. } = &*self.0.lock()?;
        let column = ledger.catalog.resolve(id.into())?;
        let entry = |entity| ledger.entry(entities, column, entity, ledger.read(column, Some(entity)));
        Ok(ledger.entities(entities).into_iter().map(entry).collect())
    }
}
