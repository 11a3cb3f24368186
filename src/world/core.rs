//! All that a world's lock guards, and the commit that makes a write whole or nothing.

use super::Host;
use super::loads::LoadOrder;
use super::owners::Owners;
use super::providers::Providers;
use crate::base::Result;
use crate::base::callback::Logger;
use crate::events::{Events, Listener, Versions};
use crate::replication::Replication;
use crate::state::{Edit, Journal, State};

pub(crate) struct Core {
    pub journal: Journal,
    pub events: Events,
    pub(super) providers: Providers,
    pub(super) owners: Owners,
    pub(super) loads: LoadOrder,
    /// `None` unless the world has a feed or is a replica.
    pub(super) replication: Option<Box<Replication>>,
    /// The state that the last commit replaced, until it can be dropped with no lock held.
    pub(super) replaced: Option<Box<State>>,
    pub(super) host: Option<Host>,
    pub(super) logger: Logger,
}

impl Core {
    pub(super) fn new(host: Option<Host>, logger: Logger) -> Self {
        let (journal, events, providers, owners, loads) = Default::default();
        Self { journal, events, providers, owners, loads, replication: None, replaced: None, host, logger }
    }

    /// The first half of a commit, through which every change of state comes. If it succeeds, [`Self::seal`] must follow.
    /// The lock is held throughout, so nobody sees a change that is then undone.
    ///
    /// It may also give a listener, for whom the log's edits, `skipping` at most, have skipped the queue.
    #[inline(always)]
    pub(super) fn stage<R>(
        &mut self,
        edit: impl FnOnce(&mut Journal) -> Result<R>,
        skipping: usize,
    ) -> Result<(R, Option<Listener>)> {
        self.events.keep_promise(&self.journal);
        self.journal.skipped = self.events.restored_stores();
        let uncommitted = Uncommitted(self);
        let outcome = edit(&mut uncommitted.0.journal)?;
        if let Some(replication) = &mut uncommitted.0.replication {
            replication.admit(&uncommitted.0.journal)?;
        }
        let first = uncommitted.0.events.publish(&uncommitted.0.journal, skipping)?;
        std::mem::forget(uncommitted);
        Ok((outcome, first))
    }

    /// The second half, which cannot fail.
    #[inline(always)]
    pub(super) fn seal(&mut self) {
        self.seal_around(|_| {});
    }

    /// `read_log` runs once the version words are stamped, and before the log is emptied.
    #[inline(always)]
    pub(super) fn seal_around(&mut self, read_log: impl FnOnce(&Self)) {
        if let Some(versions) = &mut self.events.versions {
            versions.stamp(&self.journal);
        }
        read_log(self);
        if let Some(state) = self.journal.commit() {
            self.replaced = Some(state);
        }
    }

    /// A whole commit, whose changes wait in the queue.
    pub(super) fn commit_queued<R>(&mut self, edit: impl FnOnce(&mut Journal) -> Result<R>) -> Result<R> {
        let (mut edit, mut outcome) = (Some(edit), None);
        self.commit_any(&mut |journal| edit.take().map(|edit| edit(journal)).transpose().map(|own| outcome = own))?;
        Ok(outcome.expect("the edit has run"))
    }

    /// It is not generic, so its many callers share one copy of the commit.
    fn commit_any(&mut self, edit: &mut dyn FnMut(&mut Journal) -> Result<()>) -> Result<()> {
        self.stage(edit, 0).map(|_| self.seal())
    }
}

/// Undoes the logged edits when dropped, so that a panic leaves as little behind as an error does.
struct Uncommitted<'a>(&'a mut Core);

impl Drop for Uncommitted<'_> {
    fn drop(&mut self) {
        // Definitions are not undone.
        if self.0.journal.log().others.iter().any(|edit| matches!(edit, Edit::Definitions)) {
            self.0.events.versions.iter_mut().for_each(Versions::outdate_everything);
        }
        self.0.events.undo();
        self.0.journal.undo();
    }
}
