//! A store's definitions, in registration order, found by folded id.

use std::sync::Arc;

use smol_str::SmolStr;

use super::slots::{List, Slots};
use super::{Claim, FormerNames, Item, NameTable, Pages, hint};
use crate::base::{Key, Kind, Named, Ref, Result, Value, error, fold_id, names};

pub(crate) trait Definition: Clone {
    const KIND: Kind;

    fn id(&self) -> &SmolStr;
    fn id_mut(&mut self) -> &mut SmolStr;
    fn former_ids(&self) -> &[SmolStr];

    /// Checks the store's own rules, and normalises numbers.
    fn validate(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The game's own fields on one definition: each folded name, name and value.
pub(crate) type Fields = Arc<[(SmolStr, SmolStr, Value)]>;

/// Nothing is ever unregistered, so an index means the same id for the life of the world.
#[derive(Clone)]
pub(crate) struct Catalog<D> {
    /// The definitions, under their folded ids.
    pub ids: NameTable<D, List<Item<D>>>,
    /// Each definition's fields, by its index. They lie apart to keep small the definitions, which every write reads.
    pub fields: Pages<Fields>,
    former: FormerNames,
    /// From an id as it was registered to its index, where that differs from the folded id. Calls that spell it the
    /// same way then need no folding.
    spellings: NameTable<u32>,
}

impl<D: Definition> Default for Catalog<D> {
    fn default() -> Self {
        Self {
            ids: NameTable::new(D::KIND),
            fields: Pages::default(),
            former: FormerNames::new(D::KIND),
            spellings: NameTable::new(D::KIND),
        }
    }
}

impl<D: Definition> Item<D> {
    /// The id as it was registered.
    pub fn spelt(&self) -> Named {
        Named { name: self.value.id().clone(), tag: self.key, keyed: true }
    }
}

impl<D: Definition> Catalog<D> {
    /// Adds a definition, or replaces the one with the same id. On an error nothing changes.
    pub fn register(&mut self, mut definition: D) -> Result<u32> {
        let folded = names::fold_new_id(D::KIND, definition.id()).map_err(|error| error.in_field("id"))?;
        *definition.id_mut() = definition.id().trim().into();
        let former = definition
            .validate()
            .and_then(|()| self.fold_former_ids(&folded, definition.former_ids()))
            .map_err(|error| error.within(format_args!("{} '{}'", D::KIND, definition.id())))?;

        let index = match self.ids.by_name(folded.as_str()).map(Item::index) {
            Some(index) => {
                let replaced = std::mem::replace(&mut self.ids[index].value, definition);
                self.former.remove(replaced.former_ids().iter().flat_map(|id| fold_id(id)));
                self.fields.get(index).is_some().then(|| self.fields.replace(index, None));
                index
            }
            None => self.ids.insert(folded, definition)?,
        };
        let item = &self.ids[index];
        if *item.value.id() != item.name && self.spellings.by_name(item.value.id()).is_none() {
            // With no room, it is merely folded at each call.
            let _ = self.spellings.insert(item.value.id().clone(), index);
        }
        self.former.add(index, former)?;
        Ok(index)
    }

    /// Refuses any id that would leave a saved entry with two possible owners.
    fn fold_former_ids(&self, folded: &str, wanted: &[SmolStr]) -> Result<Vec<SmolStr>> {
        if !wanted.is_empty() {
            D::KIND.check_room((self.former.len() + wanted.len() - 1).try_into().unwrap_or(u32::MAX))?;
        }
        let unclaimed = |id: &str| match self.former.claim(id).map(|claim| &self.ids[claim.index]) {
            Some(owner) if owner.name != folded => {
                Err(error!(InvalidDefinition, "'{id}' is already a former id of '{}'", owner.value.id()))
            }
            _ => Ok(()),
        };
        unclaimed(folded).map_err(|error| error.in_field("id"))?;
        let fold = |id: &SmolStr| {
            let former = names::fold_new_id(D::KIND, id).map_err(|error| error.within("a former id"))?;
            if former == folded || self.ids.by_name(former.as_str()).is_some() {
                return Err(error!(InvalidDefinition, "the former id '{id}' is still a current id"));
            }
            unclaimed(&former).map(|()| former)
        };
        wanted.iter().map(fold).collect::<Result<_>>().map_err(|error| error.in_field("formerIds"))
    }

    /// An id in any spelling. One that is not registered is `None`.
    pub fn find(&self, id: Ref) -> Result<Option<&Item<D>>> {
        match self.ids.by_ref(id) {
            None => self.find_folded(id),
            found => Ok(found),
        }
    }

    pub fn find_folded(&self, id: Ref) -> Result<Option<&Item<D>>> {
        if let Some(spelling) = self.spellings.by_ref(id).filter(|_| !matches!(id, Ref::Key(_))) {
            return Ok(self.ids.get(spelling.value));
        }
        Ok(fold_id(&self.ids.missing_name(id)?).ok().and_then(|folded| self.ids.by_name(folded.as_str())))
    }

    pub fn find_key(&self, id: Ref) -> Result<Option<Key>> {
        Ok(self.find(id)?.map(|item| item.key))
    }

    /// What an unregistered id may have been meant to be.
    pub fn hint(&self, folded: &str) -> Option<String> {
        let former =
            self.claim(folded).map(|claim| format!("it is a former id of '{}'", self.ids[claim.index].value.id()));
        let nearest = || hint::nearest(&self.ids, folded).map(|item| format!("the nearest is '{}'", item.value.id()));
        former.or_else(nearest).or_else(|| (self.ids.len() == 0).then(|| format!("no {} is registered yet", D::KIND)))
    }

    pub fn claim(&self, folded: &str) -> Option<Claim> {
        let current = self.ids.by_name(folded).map(|item| Claim { index: item.index(), rank: 0 });
        current.or_else(|| self.former.claim(folded))
    }

    /// A definition's folded ids: the current one first, then the former ones in order of precedence.
    pub fn claimed_ids(&self, index: u32) -> impl Iterator<Item = SmolStr> {
        let item = &self.ids[index];
        std::iter::once(item.name.clone()).chain(item.value.former_ids().iter().flat_map(|id| fold_id(id)))
    }

    pub fn list(&self, wanted: impl Fn(&D) -> bool) -> Vec<Named> {
        self.ids.iter().filter(|item| wanted(&item.value)).map(Item::spelt).collect()
    }
}
