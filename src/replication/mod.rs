//! Keeping the worlds of clients equal to a server's. Nothing here does I/O or runs the game's code.
//!
//! A server notes the places that its commits touch. A message holds the present value of each place in a feed's view
//! that was touched since the last acknowledged message, so it brings any later state of the replica up to date too.

mod client;
mod definitions;
mod envelope;
mod place;
mod server;
mod wire;

use crate::base::Result;
use crate::state::Journal;
pub(crate) use client::{Applied, Receiver};
pub(crate) use envelope::{Answer, Message};
pub use server::Scope;
pub(crate) use server::{Draft, Feeds, Sender};

#[derive(Default)]
pub(crate) struct Replication {
    pub feeds: Option<Feeds>,
    pub receiver: Option<Receiver>,
}

impl Replication {
    /// Sees every commit of a world that has a feed or is a replica, while its edits are logged and can be undone.
    pub fn admit(&mut self, journal: &Journal) -> Result<()> {
        if let Some(receiver) = &mut self.receiver {
            receiver.admit(journal)?;
        }
        if let Some(feeds) = &mut self.feeds {
            feeds.record.note(journal);
        }
        Ok(())
    }
}
