//! Change events: what a subscriber sees, and how it asks.
//!
//! A write stages its changes, a commit queues them as one group, and one thread at a time delivers the queue with
//! no lock held.

mod audience;
mod calls;
mod delivery;
mod queue;
mod subject;
mod subscriptions;

use smol_str::SmolStr;

use crate::error::error;
use crate::host::Leased;
use crate::key::Kind;
use crate::world::State;
use crate::{Key, Named, OwnedRef, Ref, Result, Store, Value, World, fold_id, names};
use audience::{Crossing, Interest, Scope, Topics, crossing};
pub(crate) use queue::{Events, ThreadId, current_thread};
pub(crate) use subject::Subject;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Set,
    Add,
    Spend,
    Transfer,
    /// A slot, an entity, a store or the world was reset, or a flag was unset.
    Reset,
    /// The entity was removed.
    Remove,
    Load,
    Rollback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// One value that moved. A reloaded notice has only a cause and the store that was replaced.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub store: Store,
    pub cause: Cause,
    /// Empty for a flag.
    pub entity: Named,
    pub id: Named,
    pub old: Value,
    pub new: Value,
    /// `None` unless a subscription names the entity.
    entity_digest: Option<u64>,
    topics: Topics,
    /// What thresholds take for the old value: the slot's before the commit, and `None` but for its last change.
    net_old: Option<i64>,
}

impl Change {
    /// With no names, and for no topic.
    #[inline(always)]
    fn new(store: Store, cause: Cause, old: Value, new: Value) -> Self {
        let (entity, id) = (Named::default(), Named::default());
        let net_old = if let Value::Int(old) = old { Some(old) } else { None };
        Self { store, cause, entity, id, old, new, entity_digest: None, topics: Topics::new(), net_old }
    }

    #[inline]
    fn crossing(&self) -> Crossing {
        crossing(&self.net_old?.into(), &self.new, self.cause)
    }

    /// A threshold's subscriber gets the net move.
    fn as_heard(&self, has_threshold: bool) -> Self {
        Self {
            old: self.net_old.filter(|_| has_threshold).map_or_else(|| self.old.clone(), Value::Int),
            ..self.clone()
        }
    }

    /// Which way a number moved, and so which way it crossed a threshold.
    pub fn direction(&self) -> Option<Direction> {
        let rose = match (&self.old, &self.new) {
            (Value::Int(old), Value::Int(new)) => new > old,
            (Value::Float(old), Value::Float(new)) => new > old,
            _ => return None,
        };
        Some(if rose { Direction::Up } else { Direction::Down })
    }
}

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
    ///
    /// A transaction or batch counts as one change for each slot, from its first old value to its last new one.
    pub threshold: Option<i64>,
    /// One call for all the matching changes of a write, instead of one call each.
    pub whole_batch: bool,
}

impl Filter {
    pub fn new(store: Store) -> Self {
        Self { store, ids: Ids::All, entity: None, threshold: None, whole_batch: false }
    }

    #[cold]
    fn resolve(&self, state: &State) -> Result<Interest> {
        let refuse = |reason| Err(error!(InvalidArgument, "cannot subscribe: {reason}"));
        match self.store {
            Store::Consumption => return refuse("consumption has no change events"),
            Store::World if self.ids != Ids::All || self.entity.is_some() => {
                return refuse("reloaded notices have no id or entity to filter by");
            }
            Store::Flags if self.entity.is_some() => return refuse("flags have no entity to filter by"),
            store if store != Store::Ledger && self.threshold.is_some() => {
                return refuse("only the ledger has thresholds");
            }
            _ => {}
        }
        let entity = self.entity.as_ref().map(|entity| written_name(&state.entities, entity.into())).transpose()?;
        Ok(Interest { store: self.store, scope: self.scope(state)?, entity, threshold: self.threshold })
    }

    #[cold]
    fn scope(&self, state: &State) -> Result<Scope> {
        let (quantities, attributes) = (&state.ledger.catalog, &state.attributes.sheet.catalog);
        Ok(match (&self.ids, self.store) {
            (Ids::All, _) => Scope::All,
            (Ids::One(id), Store::Ledger) => Scope::One(quantities.ids.name(quantities.resolve(id.into())?).clone()),
            (Ids::One(id), Store::Flags) => Scope::One(written_name(&state.flags.keys, id.into())?),
            (Ids::One(id), _) => Scope::One(attributes.ids.name(attributes.resolve(id.into())?).clone()),
            (Ids::Prefix(prefix), store) => {
                let prefix = if store == Store::Flags { prefix.clone() } else { fold_id(prefix)? };
                // People write `rep.faction.` as readily as `rep.faction`.
                let prefix = prefix.strip_suffix('.').unwrap_or(&prefix);
                names::check_new(Kind::Subscription, prefix).map_err(|error| error.within("the prefix"))?;
                Scope::Prefix(prefix.into())
            }
        })
    }
}

/// The name under which a write to `target` would be announced.
fn written_name(roster: &crate::storage::Roster, target: Ref) -> Result<SmolStr> {
    roster.locate_for_write(target)?;
    Ok(roster.describe(target)?.name)
}

impl World {
    /// Calls `handler` for each later change that passes `filter`, with no lock held.
    pub fn subscribe(self, filter: &Filter, mut handler: impl FnMut(&[Change]) + Send + 'static) -> Result<Key> {
        self.subscribe_fallible(filter, move |changes| {
            handler(changes);
            Ok(())
        })
    }

    /// Like [`Self::subscribe`], for a handler that reports its failure instead of panicking. Either goes to the log.
    pub fn subscribe_fallible(
        self,
        filter: &Filter,
        handler: impl FnMut(&[Change]) -> std::result::Result<(), String> + Send + 'static,
    ) -> Result<Key> {
        let mut state = self.lock()?;
        let interest = filter.resolve(&state)?;
        let slot = state.events.subscriptions.reserve()?;
        interest.entity.iter().for_each(|entity| state.entities.watch(entity, true));
        let handler = Leased { callback: Box::new(handler) as _, lease: state.lease.clone() };
        Ok(state.events.subscriptions.add(slot, interest, filter.whole_batch, handler))
    }

    /// Never waits. A call that is running on another thread finishes, and the handler is dropped after it.
    pub fn unsubscribe(self, subscription: Key) -> Result<()> {
        let mut state = self.lock()?;
        let ended = state.events.subscriptions.remove(subscription)?;
        ended.interest.entity.iter().for_each(|entity| state.entities.watch(entity, false));
        drop(state);
        drop(ended);
        Ok(())
    }
}
