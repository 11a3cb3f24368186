//! A world's subscribers and their handlers.

use std::collections::VecDeque;

use super::audience::{Directory, Interest, Listener};
use super::calls::Call;
use crate::handles::{Indexes, invalid_handle};
use crate::host::Leased;
use crate::key::Kind;
use crate::{Change, Key, Result, Store};

pub(super) type Handler = Leased<dyn FnMut(&[Change]) -> std::result::Result<(), String> + Send>;

pub(super) struct Subscriber {
    key: Key,
    serial: u64,
    pub interest: Interest,
    pub whole_batch: bool,
    /// The delivering thread takes it out for each call, so unsubscribing need not wait for that call.
    pub handler: Option<Handler>,
    /// Calls that a nested delivery reached while the handler was running, each with the epoch that it is of.
    pub kept: VecDeque<(u64, Call)>,
}

#[derive(Default)]
pub(super) struct Subscriptions {
    slots: Vec<Option<Subscriber>>,
    indexes: Indexes,
    /// The serial of the latest subscriber.
    pub newest: u64,
    /// By [`Store`].
    pub directories: [Directory; Store::COUNT],
}

impl Subscriptions {
    /// Apart from [`Self::add`], so that a refused handler is never dropped under the lock.
    pub fn reserve(&mut self) -> Result<u32> {
        self.indexes.take(Kind::Subscription)
    }

    #[cold]
    pub fn add(&mut self, slot: u32, interest: Interest, whole_batch: bool, handler: Handler) -> Key {
        self.newest += 1;
        let (key, serial) = (Key::mint(Kind::Subscription, slot), self.newest);
        self.directories[interest.store as usize].add(&interest, Listener { serial, slot });
        if self.slots.len() == slot as usize {
            self.slots.push(None);
        }
        self.slots[slot as usize] =
            Some(Subscriber { key, serial, interest, whole_batch, handler: Some(handler), kept: VecDeque::new() });
        key
    }

    /// Returns the subscriber, for the caller to drop with no lock held.
    #[cold]
    pub fn remove(&mut self, key: Key) -> Result<Subscriber> {
        let slot = key.index();
        let taken = self.slots.get_mut(slot as usize).and_then(|held| held.take_if(|subscriber| subscriber.key == key));
        let ended = taken.ok_or_else(|| invalid_handle(key, Kind::Subscription))?;
        let listener = Listener { serial: ended.serial, slot };
        self.directories[ended.interest.store as usize].remove(&ended.interest, listener);
        self.indexes.give_back(slot);
        Ok(ended)
    }

    /// `None` once the listener has unsubscribed.
    #[inline]
    pub fn get(&mut self, listener: Listener) -> Option<&mut Subscriber> {
        self.slots[listener.slot as usize].as_mut().filter(|subscriber| subscriber.serial == listener.serial)
    }
}
