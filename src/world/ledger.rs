//! The ledger: an `int64` for each entity and quantity.

use super::{Definition, World};
use crate::base::{Entry, Key, Named, Ref, Result, Store, fold_id};
use crate::state::read;
use crate::stores::{QuantityDefinition, QuantityWrite};

#[derive(Clone, Copy, Debug)]
pub struct Ledger(pub(super) World);

impl Ledger {
    /// Registers a quantity, or replaces its definition. New bounds apply from the next write.
    pub fn define(self, definition: QuantityDefinition) -> Result<Key> {
        self.0.define_with_fields(Definition::Quantity(definition), Vec::new())
    }

    pub fn key(self, id: &str) -> Result<Key> {
        self.0.key_of::<QuantityDefinition>(id)
    }

    /// Like [`Self::key`], but an unregistered id is no error.
    pub fn find<'a>(self, id: impl Into<Ref<'a>>) -> Result<Option<Key>> {
        self.0.lock()?.journal.definitions.quantities.find_key(id.into())
    }

    pub fn definition<'a>(self, id: impl Into<Ref<'a>>) -> Result<QuantityDefinition> {
        self.0.definition_of(id.into())
    }

    /// The ids in registration order: all, or those of a category, which is compared as ids are.
    pub fn registered(self, category: Option<&str>) -> Result<Vec<Named>> {
        let wanted = category.map(fold_id).transpose()?;
        let catalog = self.0.lock()?.journal.definitions.quantities.clone();
        Ok(catalog.list(|quantity| wanted.is_none() || fold_id(&quantity.category).ok() == wanted))
    }

    pub fn get<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<i64> {
        self.0.lock()?.journal.get::<QuantityDefinition>(entity.into(), id.into())
    }

    /// `None` if the id is not registered.
    pub fn try_get<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<Option<i64>> {
        let journal = &self.0.lock()?.journal;
        let entity = journal.state.entities.find(entity.into())?;
        Ok(journal.definitions.quantities.find(id.into())?.map(|id| read(entity, id)))
    }

    /// Returns the value after clamping. It touches the slot even if the value stays.
    pub fn set<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, value: i64) -> Result<i64> {
        self.write(entity.into(), id.into(), QuantityWrite::Set(value))
    }

    /// Returns the value after saturating and clamping. It never moves the value against its sign.
    pub fn add<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, delta: i64) -> Result<i64> {
        self.write(entity.into(), id.into(), QuantityWrite::Add(delta))
    }

    pub(crate) fn write(self, entity: Ref, id: Ref, write: QuantityWrite) -> Result<i64> {
        self.0.write_value(self.0.lock()?, Store::Ledger, |journal| journal.write_quantity(entity, id, write))
    }

    /// Takes the whole amount or nothing, and says which.
    pub fn try_spend<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>, amount: i64) -> Result<bool> {
        let (entity, id) = (entity.into(), id.into());
        self.0.write_value(self.0.lock()?, Store::Ledger, |journal| Ok(journal.spend(entity, id, amount)?.is_ok()))
    }

    /// Moves the whole amount or nothing, and says which.
    pub fn transfer<'a>(
        self,
        from: impl Into<Ref<'a>>,
        to: impl Into<Ref<'a>>,
        id: impl Into<Ref<'a>>,
        amount: i64,
    ) -> Result<bool> {
        let (from, to, id) = (from.into(), to.into(), id.into());
        self.0.write_value(self.0.lock()?, Store::Ledger, |journal| Ok(journal.transfer(from, to, id, amount)?.is_ok()))
    }

    /// Makes a slot untouched, and returns the initial value that it now reads.
    pub fn reset<'a>(self, entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Result<i64> {
        self.0.write(|journal| journal.reset::<QuantityDefinition>(entity.into(), id.into()))
    }

    /// One entity's touched values, in registration order.
    pub fn touched<'a>(self, entity: impl Into<Ref<'a>>) -> Result<Vec<Entry>> {
        self.0.lock()?.journal.touched::<QuantityDefinition>(entity.into())
    }

    /// Every touched value, by entity name and then in registration order.
    pub fn all_touched(self) -> Result<Vec<Entry>> {
        Ok(self.0.contents()?.all_touched::<QuantityDefinition>())
    }

    /// The entities that have touched a quantity, by name.
    pub fn entities(self) -> Result<Vec<Named>> {
        Ok(self.0.contents()?.entities::<QuantityDefinition>())
    }

    /// One quantity, touched or not, for each of [`Self::entities`].
    pub fn column<'a>(self, id: impl Into<Ref<'a>>) -> Result<Vec<Entry>> {
        self.0.contents()?.column::<QuantityDefinition>(id.into())
    }
}
