//! All that a world's lock guards, and the commit that makes a write whole or nothing.

use super::Host;
use super::providers::Providers;
use crate::base::Result;
use crate::base::callback::Logger;
use crate::events::{Events, Listener};
use crate::state::{Journal, State};

pub(crate) struct Core {
    pub journal: Journal,
    pub events: Events,
    pub(super) providers: Providers,
    /// The state that the last commit replaced, until it can be dropped with no lock held.
    pub(super) replaced: Option<Box<State>>,
    pub(super) host: Option<Host>,
    pub(super) logger: Logger,
}

impl Core {
    pub(super) fn new(host: Option<Host>, logger: Logger) -> Self {
        let (journal, events, providers) = Default::default();
        Self { journal, events, providers, replaced: None, host, logger }
    }

    /// Every change of state comes through here. The lock is held throughout, so nobody sees one that is then undone.
    ///
    /// A caller that is about to deliver gives `first_call`. It runs if the commit's one change skipped the queue.
    #[inline(always)]
    pub(super) fn commit<R>(
        &mut self,
        edit: impl FnOnce(&mut Journal) -> Result<R>,
        first_call: Option<impl FnOnce(&Journal, Listener)>,
    ) -> Result<R> {
        self.journal.skipped = self.events.restored_stores();
        let uncommitted = Uncommitted(self);
        let Self { journal, events, replaced, .. } = &mut *uncommitted.0;
        let outcome = edit(journal)?;
        if let Some((listener, first_call)) = events.publish(journal, first_call.is_some())?.zip(first_call) {
            first_call(journal, listener);
        }
        if let Some(versions) = &mut events.versions {
            versions.stamp(journal);
        }
        if let Some(state) = journal.commit() {
            *replaced = Some(state);
        }
        std::mem::forget(uncommitted);
        Ok(outcome)
    }

    pub(super) fn commit_queued<R>(&mut self, edit: impl FnOnce(&mut Journal) -> Result<R>) -> Result<R> {
        self.commit(edit, None::<fn(&Journal, Listener)>)
    }
}

/// Undoes the logged edits when dropped, so that a panic leaves as little behind as an error does.
struct Uncommitted<'a>(&'a mut Core);

impl Drop for Uncommitted<'_> {
    #[cold]
    fn drop(&mut self) {
        self.0.events.undo();
        self.0.journal.undo();
    }
}
