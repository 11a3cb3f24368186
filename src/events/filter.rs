//! What a subscriber asks to hear.

use smol_str::SmolStr;

use crate::base::{Kind, OwnedRef, Result, Store, error, fold_id, names};
use crate::state::Contents;
use crate::stores::{AttributeDefinition, Effect, QuantityDefinition};

/// The ids or flag keys that a subscription covers.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ids {
    #[default]
    All,
    One(OwnedRef),
    /// `rep.faction` covers itself and `rep.faction.guild`, but not `rep.factions`.
    Prefix(SmolStr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// [`Store::World`] subscribes to reloaded notices.
    pub store: Store,
    pub ids: Ids,
    /// Goes by name, so it also covers an entity that is removed and made again.
    pub entity: Option<OwnedRef>,
    /// Only ledger changes from below this value to it or above, or back. Loads and removals never cross.
    pub threshold: Option<i64>,
    /// One call for all the matching changes of a write, instead of one call each.
    pub whole_batch: bool,
}

impl Filter {
    pub fn new(store: Store) -> Self {
        Self { store, ids: Ids::All, entity: None, threshold: None, whole_batch: false }
    }

    pub(crate) fn resolve(&self, contents: &Contents) -> Result<Interest> {
        let refuse = |reason| Err(error!(InvalidArgument, "cannot subscribe: {reason}"));
        match self.store {
            Store::Consumption => return refuse("consumption has no change events"),
            Store::Sections => return refuse("sections have owners, not change events"),
            Store::World if self.ids != Ids::All || self.entity.is_some() => {
                return refuse("reloaded notices have no id or entity to filter by");
            }
            Store::Flags if self.entity.is_some() => return refuse("flags have no entity to filter by"),
            store if store != Store::Ledger && self.threshold.is_some() => {
                return refuse("only the ledger has thresholds");
            }
            _ => {}
        }
        let entities = &contents.state.entities;
        let entity = self.entity.as_ref().map(|entity| entities.name_for_write(entity.into())).transpose()?;
        let (store, threshold, whole_batch) = (self.store, self.threshold, self.whole_batch);
        Ok(Interest {
            store,
            scope: self.scope(contents)?,
            entity,
            threshold,
            whole_batch,
            is_observer: false,
            is_internal: false,
        })
    }

    fn scope(&self, Contents { state, definitions }: &Contents) -> Result<Scope> {
        Ok(match (&self.ids, self.store) {
            (Ids::All, _) => Scope::All,
            (Ids::One(id), Store::Ledger) => {
                Scope::One(definitions.resolve::<QuantityDefinition>(id.into())?.name.clone())
            }
            (Ids::One(id), Store::Flags) => Scope::One(state.flags.name_for_write(id.into())?),
            (Ids::One(id), Store::Effects) => Scope::One(definitions.resolve::<Effect>(id.into())?.name.clone()),
            (Ids::One(id), _) => Scope::One(definitions.resolve::<AttributeDefinition>(id.into())?.name.clone()),
            (Ids::Prefix(prefix), store) => {
                let prefix = if store == Store::Flags { prefix.clone() } else { fold_id(prefix)? };
                let prefix = names::without_final_dot(&prefix);
                names::check_new(Kind::Subscription, prefix).map_err(|error| error.within("the prefix"))?;
                Scope::Prefix(prefix.into())
            }
        })
    }
}

/// A checked filter, with names in place of keys.
pub(crate) struct Interest {
    pub(super) store: Store,
    pub(super) scope: Scope,
    pub(super) entity: Option<SmolStr>,
    pub(super) threshold: Option<i64>,
    pub(super) whole_batch: bool,
    pub(super) is_observer: bool,
    /// The library's own, so the library calls it even for a host that pulls its calls.
    pub is_internal: bool,
}

impl Interest {
    /// Whether the entity passes the filter. It compares names, where the directory compares only their digests. A
    /// flag has no entity, so it always passes.
    pub(super) fn takes_entity<'a>(&self, name: impl FnOnce() -> &'a SmolStr) -> bool {
        self.entity.as_ref().is_none_or(|own| self.store == Store::Flags || own == name())
    }
}

/// Ids are folded; flag keys are exact.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    All,
    One(SmolStr),
    Prefix(SmolStr),
}
