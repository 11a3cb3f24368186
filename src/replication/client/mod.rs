//! The client's side: which messages a replica takes, what it answers, and which commits of its own it refuses.

mod entities;
mod indexes;
mod read;

use super::definitions::moves_values;
use super::envelope::{Answer, Basis, Head, Message, damaged};
use crate::base::{Error, Key, Kind, Result, error};
use crate::state::{Edit, Journal, State};
use indexes::Indexes;
pub(crate) use read::Applied;

pub(crate) struct Receiver {
    pub key: Key,
    /// The id of the feed whose message it took first.
    feed: Option<u64>,
    tick: u64,
    /// Whether it has had to refuse a message since it last took one.
    has_refused: bool,
    context: Context,
}

/// What earlier messages left for the next one. Reading takes it out of the receiver, so that after a panic the replica
/// has none and asks for the whole view.
#[derive(Default)]
pub(crate) struct Context {
    ids: Indexes,
    names: Indexes,
    /// Whether the state is as the last message left it. A definition of the client's own may move what is kept aside.
    is_in_sync: bool,
    /// Whether the client has registered something since, so that all fingerprints must be compared again.
    is_redefined: bool,
    /// How many counters the last message left kept aside.
    kept_counters: usize,
}

impl Receiver {
    pub fn new() -> Self {
        Self { key: Key::mint(Kind::Replica, 0), feed: None, tick: 0, has_refused: false, context: Context::default() }
    }

    pub fn refusal() -> Error {
        error!(ReadOnly, "this world is a replica, so only its server can change it")
    }

    /// Refuses a commit that changes the state, unless it comes from a message.
    pub(super) fn admit(&mut self, journal: &Journal) -> Result<()> {
        let log = journal.log();
        let has = |is_wanted: fn(&Edit) -> bool| log.others.iter().any(is_wanted);
        if has(|edit| matches!(edit, Edit::Replicated { .. })) {
            return Ok(());
        }
        if has(|edit| matches!(edit, Edit::Definitions)) {
            self.context.is_redefined = true;
            self.context.is_in_sync &= !moves_values(journal, self.context.kept_counters);
            return Ok(());
        }
        let is_state = |edit: &Edit| {
            !matches!(edit, Edit::NewEntity(_) | Edit::NewFlag(_) | Edit::FreeBearer(_) | Edit::Parent { .. })
        };
        if log.cells.is_empty() && !has(is_state) { Ok(()) } else { Err(Self::refusal()) }
    }

    /// The context to read the message with, or `None` to ignore the message. [`Self::conclude`] puts it back.
    pub fn accept(&mut self, head: Head) -> Result<Option<Context>> {
        if self.feed.is_some_and(|feed| feed != head.feed) {
            return Err(error!(BadMessage, "the message is of another feed; a new feed needs a new replica"));
        }
        let is_wanted = match head.basis {
            Basis::None => head.tick > self.tick || head.tick == self.tick && !self.context.is_in_sync,
            Basis::Acknowledged if head.base > self.tick => {
                return Err(error!(BadMessage, "the message is for another replica; a new replica needs a new feed"));
            }
            _ => head.tick > self.tick && head.base <= self.tick && self.context.is_in_sync,
        };
        Ok(is_wanted.then(|| std::mem::take(&mut self.context)))
    }

    pub fn conclude(&mut self, head: Head, mut context: Context, committed: Option<&State>) {
        self.has_refused = committed.is_none();
        if let Some(state) = committed {
            (self.feed, self.tick) = (Some(head.feed), head.tick);
            (context.is_in_sync, context.is_redefined, context.kept_counters) =
                (true, false, state.counters.kept.len());
        }
        context.ids.end(committed.is_some());
        context.names.end(committed.is_some());
        self.context = context;
    }

    pub fn answer(&self, head: Head) -> Answer {
        // A server that was told that a message had been delivered builds on it, even if it was refused here.
        let lacks_base = self.has_refused && head.base > self.tick;
        let wants_whole = lacks_base || self.feed.is_some() && !self.context.is_in_sync;
        Answer { feed: head.feed, tick: if wants_whole { self.tick.max(head.tick) } else { self.tick }, wants_whole }
    }
}

impl Context {
    /// Makes the message's changes, within a commit. It may be called again if that was undone.
    pub fn read(&mut self, journal: &mut Journal, message: &Message) -> Result<Applied> {
        let is_whole = message.head.basis == Basis::None;
        self.ids.begin(is_whole);
        self.names.begin(is_whole);
        journal.begin_replicated();
        read::body(journal, self, message.body, is_whole).map_err(damaged)
    }
}
