//! A world's subscribers and their handlers.

use super::Change;
use super::directory::{Directory, Listener};
use super::filter::Interest;
use super::observers::Observers;
use crate::base::callback::{Callback, Outcome};
use crate::base::handles::{FreeList, invalid_handle};
use crate::base::{Key, Kind, Result, Store, Value};

pub(crate) type HandlerFn = dyn FnMut(&[Change]) -> Outcome + Send;
pub(crate) type Handler = Callback<HandlerFn>;

pub(crate) struct Subscriber {
    listener: Listener,
    pub interest: Interest,
    /// The delivering thread takes it out for each call, so unsubscribing need not wait for that call.
    pub handler: Option<Handler>,
    /// The value that an observer was last given.
    pub(super) told: Option<Value>,
}

#[derive(Default)]
pub(crate) struct Subscriptions {
    slots: Vec<Option<Subscriber>>,
    free: FreeList,
    /// The latest subscriber, as a number that a later one exceeds.
    pub(super) newest: u64,
    /// By [`Store`].
    pub(super) directories: [Directory; Store::ALL.len()],
    pub(super) observers: Observers,
}

impl Subscriptions {
    /// Apart from [`Self::add`], so that a refused handler is never dropped under the lock.
    pub fn reserve(&mut self) -> Result<Key> {
        self.free.take(Kind::Subscription).map(|index| Key::mint(Kind::Subscription, index))
    }

    pub fn add(&mut self, key: Key, interest: Interest, handler: Handler) {
        let (listener, index) = (Listener(key.0), key.index() as usize);
        self.newest = key.0;
        self.directories[interest.store as usize].add(&interest, listener);
        self.observers.extend(interest.observer(listener));
        if self.slots.len() == index {
            self.slots.push(None);
        }
        self.slots[index] = Some(Subscriber { listener, interest, handler: Some(handler), told: None });
    }

    /// Returns the subscriber, for the caller to drop with no lock held.
    pub fn remove(&mut self, key: Key) -> Result<Subscriber> {
        let slot = self.slots.get_mut(key.index() as usize);
        let taken = slot.and_then(|slot| slot.take_if(|subscriber| subscriber.listener.0 == key.0));
        let ended = taken.ok_or_else(|| invalid_handle(key, Kind::Subscription))?;
        self.directories[ended.interest.store as usize].remove(&ended.interest, ended.listener);
        ended.interest.observer(ended.listener).iter().for_each(|observer| _ = self.observers.remove(observer));
        self.free.give_back(key.index());
        Ok(ended)
    }

    /// `None` once the listener has unsubscribed.
    pub fn get(&mut self, listener: Listener) -> Option<&mut Subscriber> {
        self.slots[Key(listener.0).index() as usize].as_mut().filter(|subscriber| subscriber.listener == listener)
    }

    pub(super) fn has_any(&self, store: Store) -> bool {
        !self.directories[store as usize].is_empty()
    }
}
