//! Observers: subscribers to one value, who are told what it is rather than how it moved.
//!
//! An observer is in the directory like any subscriber, so writes reach it at no extra cost. What moves values without
//! a change for each, such as a load, queues one recheck for the observers that are out of date. Either way the value
//! is read just before the call, which is dropped if the observer already knows it.

use std::collections::BTreeSet;

use smol_str::SmolStr;

use super::directory::{Facts, Listener, Topics};
use super::filter::{Interest, Scope};
use super::subscriptions::Subscriptions;
use super::{Call, Change, Events, Filter, Ids};
use crate::base::{Cause, Entry, Key, Kind, Named, OwnedRef, Ref, Result, Store, StoreSet, Value, error, names};
use crate::state::{Contents, read};
use crate::stores::{AttributeDefinition, QuantityDefinition, Sheet};

/// A recheck's [directory](super::queue::Queued::directory). Nobody can subscribe to this store.
pub(super) const RECHECK: Store = Store::Consumption;

/// By store and id.
pub(super) type Observers = BTreeSet<(u8, SmolStr, Listener)>;

impl Filter {
    /// Unlike [`Self::resolve`], it takes an id that is not registered.
    pub(crate) fn resolve_observed(&self, contents: &Contents) -> Result<Interest> {
        let refuse = |reason| Err(error!(InvalidArgument, "cannot observe: {reason}"));
        let (Ids::One(id), None, false) = (&self.ids, self.threshold, self.whole_batch) else {
            return refuse("an observer takes one id, and no prefix, threshold or batch");
        };
        let entity = |entity: &OwnedRef| contents.state.entities.name_for_write(entity.into());
        let (id, entity) = match (self.store, &self.entity) {
            (Store::Ledger, Some(given)) => {
                (folded::<QuantityDefinition>(contents, id, Kind::Quantity)?, entity(given)?)
            }
            (Store::Attributes, Some(given)) => {
                (folded::<AttributeDefinition>(contents, id, Kind::Attribute)?, entity(given)?)
            }
            // A flag's edit has the flag in the entity's place, so the observer is listed under it. That keeps it from
            // being `Listeners::One`, whose calls do not note what an observer was told.
            (Store::Flags, None) => contents.state.flags.name_for_write(id.into()).map(|key| (key.clone(), key))?,
            (Store::Flags, Some(_)) => return refuse("flags have no entity"),
            (Store::Ledger | Store::Attributes, None) => return refuse("the entity is missing"),
            _ => return refuse("only quantities, bases and flags can be observed"),
        };
        let (store, scope, entity) = (self.store, Scope::One(id), Some(entity));
        Ok(Interest {
            store,
            scope,
            entity,
            threshold: None,
            whole_batch: false,
            is_observer: true,
            is_internal: false,
        })
    }
}

fn folded<D: Sheet>(contents: &Contents, id: &OwnedRef, kind: Kind) -> Result<SmolStr> {
    match id {
        OwnedRef::Name(name) => names::fold_new_id(kind, name),
        OwnedRef::Key(key) => contents.definitions.resolve::<D>(Ref::Key(*key)).map(|id| id.name.clone()),
    }
}

impl Interest {
    /// Its place among the [`Observers`], if it is one.
    pub(super) fn observer(&self, listener: Listener) -> Option<(u8, SmolStr, Listener)> {
        match &self.scope {
            Scope::One(id) if self.is_observer => Some((self.store as u8, id.clone(), listener)),
            _ => None,
        }
    }

    /// `None` while its id is not registered.
    fn observed(&self, contents: &Contents) -> Option<Entry> {
        let (Scope::One(id), Some(entity)) = (&self.scope, &self.entity) else { return None };
        match self.store {
            Store::Ledger => cell::<QuantityDefinition>(contents, entity, id),
            Store::Attributes => cell::<AttributeDefinition>(contents, entity, id),
            _ => {
                let (id, value) = (contents.state.flags.describe(Ref::Name(id)), contents.flag(Ref::Name(id)));
                Some(Entry { entity: Named::default(), id: id.ok()?, value: value.ok()?.clone() })
            }
        }
    }
}

fn cell<D: Sheet>(contents: &Contents, entity: &SmolStr, id: &str) -> Option<Entry> {
    let (id, held) = (D::catalog(&contents.definitions).ids.by_name(id)?, contents.state.entities.by_name(entity));
    let entity = held.map_or_else(|| Named { name: entity.clone(), ..Named::default() }, |held| held.named());
    Some(Entry { entity, id: id.spelt(), value: read(held, id).into() })
}

impl Subscriptions {
    /// Sets what an observer knows. Other listeners remember nothing.
    pub(super) fn note_told(&mut self, listener: Listener, value: Value) {
        if let Some(subscriber) = self.get(listener).filter(|subscriber| subscriber.interest.is_observer) {
            subscriber.told = Some(value);
        }
    }

    /// Says whether a call is still to be made. An observer's is given the present value.
    pub(super) fn admit(&mut self, call: &mut Call, contents: &Contents) -> bool {
        let Some(subscriber) = self.get(call.listener) else { return false };
        if !subscriber.interest.is_observer {
            return true;
        }
        let now = subscriber.interest.observed(contents);
        let Some(Entry { entity, id, value }) = now.filter(|now| subscriber.told.as_ref() != Some(&now.value)) else {
            return false;
        };
        let (store, old) = (subscriber.interest.store, subscriber.told.replace(value.clone()).unwrap_or_default());
        call.changes[0] = Change { store, cause: call.changes[0].cause, entity, id, old, new: value };
        true
    }
}

impl Events {
    pub(super) fn has_observers(&self) -> bool {
        !self.subscriptions.observers.is_empty()
    }

    /// Refuses a new observer whose first call would pass the limits on the queue or on cascades.
    pub fn check_room_to_observe(&mut self) -> Result<()> {
        if self.room() == 0 { Err(self.overflow()) } else { self.check_cascade() }
    }

    pub fn queue_first_call(&mut self, contents: &Contents, observer: Key) {
        self.queue_recheck(contents, vec![Listener(observer.0)], Cause::Load);
    }

    /// Queues a call for each observer that is out of date, and says whether there is one. `only` narrows them to one
    /// store and folded id.
    pub fn recheck(&mut self, contents: &Contents, only: Option<(Store, SmolStr)>, cause: Cause) -> bool {
        let observers = &self.subscriptions.observers;
        let range = match only {
            Some((store, id)) => {
                observers.range((store as u8, id.clone(), Listener(0))..=(store as u8, id, Listener(u64::MAX)))
            }
            None => observers.range(..),
        };
        let listeners = range.map(|&(.., listener)| listener).collect();
        self.queue_recheck(contents, listeners, cause)
    }

    fn queue_recheck(&mut self, contents: &Contents, mut listeners: Vec<Listener>, cause: Cause) -> bool {
        listeners.retain(|&listener| {
            let Some(observer) = self.subscriptions.get(listener) else { return false };
            observer.interest.observed(contents).is_some_and(|now| observer.told.as_ref() != Some(&now.value))
        });
        if listeners.is_empty() {
            return false;
        }
        self.push(Change::notice(Store::World, cause), RECHECK, Topics::new(), Facts::default());
        listeners.sort_unstable();
        self.queue.rechecks.push_back(listeners);
        self.commit(Some(StoreSet::default()));
        true
    }
}
