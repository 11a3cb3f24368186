//! The server's side: one record of what changed, and a sender for each client.

mod backlog;
mod compare;
mod record;
mod sender;
mod shown;
mod view;
mod write;

use std::sync::Arc;

use crate::base::handles::invalid_handle;
use crate::base::{Key, Kind, Result};
use crate::state::{Contents, State};
use record::{Record, Taken};
pub(crate) use sender::{Draft, Sender};
pub use view::Scope;

pub(crate) struct Feeds {
    pub(super) record: Record,
    /// By the index of the feed's key.
    senders: Vec<Option<(Key, Box<Sender>)>>,
}

impl Feeds {
    pub fn new(contents: &Contents) -> Self {
        Self { record: Record::new(contents), senders: Vec::new() }
    }

    pub fn add(&mut self) -> Result<Key> {
        let index = self.senders.iter().position(Option::is_none).unwrap_or(self.senders.len());
        Kind::Feed.check_room(index as u32)?;
        let key = Key::mint(Kind::Feed, index as u32);
        self.senders.resize_with(self.senders.len().max(index + 1), || None);
        self.senders[index] = Some((key, Box::new(Sender::new(key))));
        Ok(key)
    }

    pub fn get(&mut self, key: Key) -> Result<&mut Sender> {
        match self.senders.get_mut(key.index() as usize) {
            Some(Some((live, sender))) if *live == key => Ok(sender),
            _ => Err(invalid_handle(key, Kind::Feed)),
        }
    }

    /// Says whether that was the last.
    pub fn remove(&mut self, key: Key) -> Result<bool> {
        self.get(key)?;
        self.senders[key.index() as usize] = None;
        while self.senders.pop_if(|sender| sender.is_none()).is_some() {}
        Ok(self.senders.is_empty())
    }

    /// Tells every sender what has changed since the last call. Returns a state that a load or a rollback replaced,
    /// to be dropped with no lock held.
    pub fn share_news(&mut self, contents: &Contents) -> Option<Box<State>> {
        let Taken { places, replaced } = self.record.take(contents)?;
        let places = places.map(Arc::from);
        self.senders.iter_mut().flatten().for_each(|(_, sender)| sender.add_news(places.clone()));
        replaced
    }
}
