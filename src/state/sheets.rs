//! The reads, lists and resets that the ledger and attributes share.

use super::{Contents, Journal, Origin, ReadBounds};
use crate::base::{Cause, Entry, Named, Ref, Result, Store};
use crate::storage::Item;
use crate::stores::{AttributeDefinition, Entity, KEPT, Number, QuantityDefinition, Sheet};

/// `entity` is `None` for a name that the world does not hold.
#[inline(always)]
pub(crate) fn read<D: Sheet>(entity: Option<&Item<Entity>>, id: &Item<D>) -> D::Number {
    if let Some(entity) = entity
        && let Some(bits) = entity.value.rows[D::ROW].get(id.index())
    {
        return D::Number::from_bits(bits);
    }
    id.value.untouched()
}

impl Contents {
    #[inline(always)]
    pub fn get<D: Sheet>(&self, entity: Ref, id: Ref) -> Result<D::Number> {
        let id = self.definitions.resolve::<D>(id)?;
        Ok(read(self.state.entities.find(entity)?, id))
    }

    /// One entity's touched values, in registration order.
    pub fn touched<D: Sheet>(&self, entity: Ref) -> Result<Vec<Entry>> {
        Ok(self.state.entities.find(entity)?.into_iter().flat_map(|entity| self.entries::<D>(entity)).collect())
    }

    pub fn all_touched<D: Sheet>(&self) -> Vec<Entry> {
        self.holders::<D>().flat_map(|entity| self.entries::<D>(entity)).collect()
    }

    pub fn entities<D: Sheet>(&self) -> Vec<Named> {
        self.holders::<D>().map(Item::named).collect()
    }

    /// One id's value, touched or not, for each of [`Self::entities`].
    pub fn column<D: Sheet>(&self, id: Ref) -> Result<Vec<Entry>> {
        let id = self.definitions.resolve::<D>(id)?;
        let entry = |entity: &Item<Entity>| Entry {
            entity: entity.named(),
            id: id.spelt(),
            value: read(Some(entity), id).into(),
        };
        Ok(self.holders::<D>().map(entry).collect())
    }

    /// The entities that have touched a value, sorted by name.
    fn holders<D: Sheet>(&self) -> impl Iterator<Item = &Item<Entity>> {
        let has_value = |entity: &&Item<Entity>| entity.value.rows[D::ROW].columns().next().is_some_and(|at| at < KEPT);
        let mut holders: Vec<_> = self.state.entities.iter().filter(has_value).collect();
        holders.sort_unstable_by_key(|entity| entity.name.as_str());
        holders.into_iter()
    }

    fn entries<D: Sheet>(&self, entity: &Item<Entity>) -> impl Iterator<Item = Entry> {
        entity.value.rows[D::ROW].cells().take_while(|cell| cell.column < KEPT).map(|cell| Entry {
            entity: entity.named(),
            id: D::catalog(&self.definitions).ids[cell.column].spelt(),
            value: D::Number::from_bits(cell.bits).into(),
        })
    }
}

impl Journal {
    /// Makes a cell untouched, and returns what it now reads.
    pub fn reset<D: Sheet>(&mut self, entity: Ref, id: Ref) -> Result<D::Number> {
        let column = self.definitions.resolve::<D>(id)?.index();
        if let Some(index) = self.state.entities.find_for_write(entity)?.map(Item::index)
            && !self.skips(D::STORE)
        {
            self.put::<D>(index, column, None, Origin::Write(Cause::Reset));
        }
        self.get::<D>(entity, id)
    }

    /// Clears an entity's effects and cells and, if it is being removed, its links. Returns its index, unless the
    /// world does not hold it or the write is skipped.
    pub fn clear_entity(&mut self, entity: Ref, cause: Cause, bounds: ReadBounds) -> Result<Option<u32>> {
        let name = self.state.entities.describe(entity)?.name;
        let index = self.state.entities.find_for_write(entity)?.map(Item::index);
        if [Store::Ledger, Store::Attributes, Store::Effects].into_iter().any(|store| self.skips(store)) {
            return Ok(None);
        }
        self.clear_effects(&name, cause, bounds)?;
        if cause == Cause::Remove {
            self.cut_links(&name)?;
        }
        self.drop_displaced_of(&name);
        if let Some(index) = index {
            self.clear_row::<QuantityDefinition>(index, cause);
            self.clear_row::<AttributeDefinition>(index, cause);
        }
        Ok(index)
    }
}
