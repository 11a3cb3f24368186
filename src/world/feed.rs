//! The server's end of replication.

use super::{Core, World};
use crate::base::handles::invalid_handle;
use crate::base::{Key, Kind, Result};
use crate::replication::{Answer, Draft, Feeds, Scope, Sender};
use crate::state::Contents;

/// The messages for one client. It is a handle, which ends with [`Self::destroy`] or with its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feed {
    pub world: World,
    pub key: Key,
}

impl World {
    /// A new feed shows everything until part of it is [hidden](Feed::hide).
    pub fn create_feed(self) -> Result<Feed> {
        let core = &mut *self.lock()?;
        let feeds = &mut core.replication.get_or_insert_default().feeds;
        feeds.get_or_insert_with(|| Feeds::new(&core.journal)).add().map(|key| Feed { world: self, key })
    }
}

impl Feed {
    /// The bytes that bring the client up to date, whichever earlier ones it got. `None` if it has acknowledged all.
    pub fn next(self) -> Result<Option<Vec<u8>>> {
        let mut core = self.world.lock()?;
        let (feeds, contents) = self.feeds_and_contents(&mut core)?;
        let replaced = feeds.share_news(contents);
        let draft = feeds.get(self.key)?.next(contents);
        drop(core);
        drop(replaced);
        draft.map(Draft::finish).transpose()
    }

    /// Takes what [`Replica::apply`](super::Replica::apply) returned. A repeated or late answer is no error.
    pub fn acknowledge(self, answer: &[u8]) -> Result<()> {
        self.with_sender(|sender, _| sender.acknowledge(&Answer::open(answer)?))
    }

    /// Says that the last message went over a reliable, ordered channel, so that later ones need not repeat it.
    pub fn mark_delivered(self) -> Result<()> {
        self.with_sender(|sender, _| {
            sender.mark_delivered();
            Ok(())
        })
    }

    pub fn show(self, scope: Scope) -> Result<()> {
        self.set_visible(scope, true)
    }

    /// What is hidden is in no later message, and leaves the replica with the next one.
    pub fn hide(self, scope: Scope) -> Result<()> {
        self.set_visible(scope, false)
    }

    pub fn set_visible(self, scope: Scope, is_visible: bool) -> Result<()> {
        self.with_sender(|sender, contents| sender.set_visible(contents, scope, is_visible))
    }

    pub fn destroy(self) -> Result<()> {
        let mut core = self.world.lock()?;
        let is_last = self.feeds_and_contents(&mut core)?.0.remove(self.key)?;
        let feeds = core.replication.as_mut().and_then(|replication| replication.feeds.take_if(|_| is_last));
        core.end_idle_replication();
        drop(core);
        drop(feeds);
        Ok(())
    }

    fn with_sender(self, act: impl FnOnce(&mut Sender, &Contents) -> Result<()>) -> Result<()> {
        let mut core = self.world.lock()?;
        let (feeds, contents) = self.feeds_and_contents(&mut core)?;
        act(feeds.get(self.key)?, contents)
    }

    fn feeds_and_contents(self, core: &mut Core) -> Result<(&mut Feeds, &Contents)> {
        let feeds = core.replication.as_mut().and_then(|replication| replication.feeds.as_mut());
        Ok((feeds.ok_or_else(|| invalid_handle(self.key, Kind::Feed))?, &core.journal))
    }
}

impl Core {
    /// Drops the replication once there is no feed and no replica, so that commits stop paying for it.
    pub(super) fn end_idle_replication(&mut self) {
        self.replication.take_if(|replication| replication.feeds.is_none() && replication.receiver.is_none());
    }
}
