//! The client's end of replication.

use smol_str::SmolStr;

use super::{Core, World};
use crate::base::handles::invalid_handle;
use crate::base::limits::{ANSWER_BYTES, EVENTS_HELD};
use crate::base::{Cause, Key, Kind, Result, StoreSet, error};
use crate::replication::{Applied, Message, Receiver};

/// Makes a world follow one feed. It is a handle, which ends with [`Self::destroy`] or with its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Replica {
    pub world: World,
    pub key: Key,
}

impl World {
    /// From now on the world refuses to change its own state. Its first message replaces what it holds.
    pub fn create_replica(self) -> Result<Replica> {
        let mut core = self.lock()?;
        if std::mem::replace(&mut core.journal.is_replica, true) {
            return Err(error!(InvalidArgument, "the world already has a replica; destroy that one first"));
        }
        let receiver = core.replication.get_or_insert_default().receiver.insert(Receiver::new());
        Ok(Replica { world: self, key: receiver.key })
    }

    pub fn is_replica(self) -> Result<bool> {
        Ok(self.lock()?.journal.is_replica)
    }

    /// For a write that runs the game's code before its commit, which would be refused.
    pub(super) fn check_not_replica(self) -> Result<()> {
        if self.is_replica()? { Err(Receiver::refusal()) } else { Ok(()) }
    }
}

impl Replica {
    /// Takes a message whole or not at all, and returns the answer for [`Feed::acknowledge`](super::Feed::acknowledge).
    /// A repeated or late message changes nothing, and is no error.
    pub fn apply(self, message: &[u8]) -> Result<[u8; ANSWER_BYTES]> {
        // A large message is checked with no lock held.
        let message = Message::open(message);
        let mut core = self.world.lock()?;
        self.receiver(&mut core)?;
        let message = message?;
        let sections = self.commit(&mut core, &message)?;
        let answer = self.receiver(&mut core)?.answer(message.head).to_bytes();
        let owners = Vec::from_iter(sections.iter().filter_map(|name| core.owners.get(name).cloned()));
        self.world.finish(core, owners.is_empty());
        if !owners.is_empty() {
            owners.iter().for_each(|owner| self.world.hand_or_keep_aside(owner, true));
            self.world.deliver();
        }
        Ok(answer)
    }

    /// The world keeps its state, and can be written again.
    pub fn destroy(self) -> Result<()> {
        let mut core = self.world.lock()?;
        self.receiver(&mut core)?;
        core.journal.is_replica = false;
        let receiver = core.replication.as_mut().and_then(|replication| replication.receiver.take());
        core.end_idle_replication();
        drop(core);
        drop(receiver);
        Ok(())
    }

    /// Returns the sections that changed.
    fn commit(self, core: &mut Core, message: &Message) -> Result<Vec<SmolStr>> {
        let Some(mut memory) = self.receiver(core)?.accept(message.head)? else { return Ok(Vec::new()) };
        // Whatever the server holds must get through. More changes than the queue can hold are told as a load is.
        let mut is_too_many = false;
        let outcome = loop {
            let is_announced = is_too_many;
            let outcome = core.commit_queued(|journal| {
                if is_announced {
                    journal.announce(journal.state.clone(), StoreSet::ALL, Cause::Replicate);
                }
                let applied = memory.read(journal, message)?;
                is_too_many = journal.log().cells.len() + journal.log().others.len() > EVENTS_HELD;
                Ok(applied)
            });
            if outcome.is_ok() || is_announced || !is_too_many {
                break outcome;
            }
        };
        if let Some(receiver) = core.replication.as_mut().and_then(|replication| replication.receiver.as_mut()) {
            receiver.conclude(message.head, memory, outcome.is_ok().then_some(&core.journal.state));
        }
        let Applied { sections, departed, clock } = outcome?;
        departed.iter().for_each(|name| core.journal.free_departed(name));
        if clock != core.journal.state.effects.now {
            // It raises nothing, so it cannot fail.
            core.commit_queued(|journal| {
                journal.take_clock(clock);
                Ok(())
            })?;
        }
        Ok(sections)
    }

    fn receiver(self, core: &mut Core) -> Result<&mut Receiver> {
        let receiver = core.replication.as_mut().and_then(|replication| replication.receiver.as_mut());
        receiver.filter(|receiver| receiver.key == self.key).ok_or_else(|| invalid_handle(self.key, Kind::Replica))
    }
}
