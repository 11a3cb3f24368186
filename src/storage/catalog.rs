//! A store's definitions, in registration order, found by folded id.

use foldhash::HashMap;
use smol_str::SmolStr;

use super::Roster;
use super::former::FormerIds;
use crate::error::error;
use crate::key::Kind;
use crate::{Error, Key, Named, Ref, Result, fold_id, names};

pub(crate) trait Definition: Clone {
    const KIND: Kind;

    fn id(&self) -> &SmolStr;
    fn id_mut(&mut self) -> &mut SmolStr;
    fn former_ids(&self) -> &[SmolStr];

    /// Checks the store's own rules, and normalises numbers.
    fn validate(&mut self, _others: &Catalog<Self>) -> Result<()> {
        Ok(())
    }
}

/// Nothing is ever unregistered, so an index means the same id for the life of the world.
#[derive(Clone)]
pub(crate) struct Catalog<D> {
    pub ids: Roster,
    definitions: Vec<D>,
    former: FormerIds,
    /// The other stores' folded ids, for errors to name.
    pub foreign: HashMap<SmolStr, Kind>,
    /// How many of its own ids the other stores know.
    shared: usize,
}

impl<D: Definition> Default for Catalog<D> {
    fn default() -> Self {
        Self {
            ids: Roster::new(D::KIND),
            definitions: Vec::new(),
            former: FormerIds::default(),
            foreign: HashMap::default(),
            shared: 0,
        }
    }
}

impl<D: Definition> Catalog<D> {
    /// Adds a definition, or replaces the one with the same id. On an error nothing changes.
    #[cold]
    pub fn register(&mut self, mut definition: D) -> Result<u32> {
        let folded = names::fold_new_id(D::KIND, definition.id())?;
        *definition.id_mut() = definition.id().trim().into();
        let spelling = |owner| self.get(owner).id().clone();
        let former = definition
            .validate(self)
            .and_then(|()| self.former.claimable((D::KIND, &self.ids), &folded, definition.former_ids(), &spelling))
            .map_err(|error| error.within(format_args!("{} '{}'", D::KIND, definition.id())))?;

        let index = self.ids.intern(Ref::Name(&folded))?;
        self.ids.commit();
        self.former.replace(index, self.definitions.get(index as usize).map_or(&[], D::former_ids), former);
        match self.definitions.get_mut(index as usize) {
            Some(replaced) => *replaced = definition,
            None => self.definitions.push(definition),
        }
        Ok(index)
    }

    #[inline(always)]
    pub fn find(&self, id: Ref) -> Result<Option<u32>> {
        self.ids.locate_folded(id)
    }

    #[inline(always)]
    pub fn resolve(&self, id: Ref) -> Result<u32> {
        self.find(id)?.ok_or_else(|| self.unknown(id))
    }

    #[cold]
    #[inline(never)]
    fn unknown(&self, id: Ref) -> Error {
        let (folded, name) = match self.ids.missed_name(id).and_then(|name| Ok((fold_id(&name)?, name))) {
            Ok(both) => both,
            Err(too_long) => return too_long,
        };
        let spelling = |at: usize| self.definitions[at].id();
        let hint = if let Some(&kind) = self.foreign.get(&folded) {
            format!("; it is {} {kind}", if kind == Kind::Attribute { "an" } else { "a" })
        } else if let Some((owner, _)) = self.former.owner(&folded) {
            format!("; it is a former id of '{}'", spelling(owner as usize))
        } else if let Some(at) = names::nearest(&folded, self.ids.names()) {
            format!("; the nearest is '{}'", spelling(at))
        } else if self.definitions.is_empty() {
            format!("; no {} is registered yet", D::KIND)
        } else {
            String::new()
        };
        error!(UnknownId, "the {} '{}' is not registered{hint}", D::KIND, name.trim())
    }

    /// Tells the other stores' catalogs of the ids registered since the last call.
    pub fn share_ids(&mut self, others: [&mut HashMap<SmolStr, Kind>; 2]) {
        for other in others {
            other.extend(self.ids.names()[self.shared..].iter().map(|id| (id.clone(), D::KIND)));
        }
        self.shared = self.definitions.len();
    }

    /// The owner of a folded id from a save, with 0 if the id is its current one and its rank if a former one.
    pub fn claimant(&self, folded: &str) -> Option<(u32, u32)> {
        self.ids.find(folded).map(|index| (index, 0)).or_else(|| self.former.owner(folded))
    }

    /// A definition's folded ids: the current one first, then the former ones in order of precedence.
    pub fn claimed_ids(&self, index: u32) -> impl Iterator<Item = SmolStr> {
        let former = self.get(index).former_ids().iter().flat_map(|id| fold_id(id));
        std::iter::once(self.ids.name(index).clone()).chain(former)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &D {
        &self.definitions[index as usize]
    }

    pub fn len(&self) -> u32 {
        self.ids.span()
    }

    pub fn key_of(&self, id: &str) -> Result<Key> {
        self.resolve(id.into()).map(|index| self.ids.key(index))
    }

    pub fn find_key(&self, id: Ref) -> Result<Option<Key>> {
        Ok(self.find(id)?.map(|index| self.ids.key(index)))
    }

    pub fn describe(&self, id: Ref) -> Result<D> {
        self.resolve(id).map(|index| self.get(index).clone())
    }

    #[inline(always)]
    pub fn named(&self, index: u32) -> Named {
        Named { name: self.get(index).id().clone(), tag: self.ids.key(index), keyed: true }
    }

    pub fn list(&self, wanted: impl Fn(&D) -> bool) -> Vec<Named> {
        (0..self.len()).filter(|&index| wanted(self.get(index))).map(|index| self.named(index)).collect()
    }
}
