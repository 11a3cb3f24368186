//! All that a world's lock guards, and the commit that makes a write whole or nothing.

use std::mem::forget;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Host;
use super::loads::LoadOrder;
use super::owners::Owners;
use super::providers::Providers;
use crate::base::callback::Logger;
use crate::base::{Kind, Result, Store, Value};
use crate::events::{Delivery, Events, FirstCall, Listeners, Versions};
use crate::replication::Replication;
use crate::state::{CellEdit, Edit, Journal, State};
use crate::storage::{NameTable, SortedNames};

pub(crate) struct Core {
    pub journal: Journal,
    pub events: Events,
    pub(super) providers: Providers,
    pub(super) owners: Owners,
    pub(super) loads: LoadOrder,
    /// Under a lock of its own, since sorting a load's flags must not hold up the world.
    pub(super) flag_order: Arc<Mutex<SortedNames<Value>>>,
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
        let flag_order = Arc::new(Mutex::new(SortedNames::new(NameTable::new(Kind::Flag))));
        Self { journal, events, providers, owners, loads, flag_order, replication: None, replaced: None, host, logger }
    }

    /// A whole commit, whose changes wait in the queue.
    pub(super) fn commit_queued<R>(&mut self, edit: impl FnOnce(&mut Journal) -> Result<R>) -> Result<R> {
        let (mut edit, mut outcome) = (Some(edit), None);
        self.commit_any(&mut |journal| edit.take().map(|edit| edit(journal)).transpose().map(|own| outcome = own))?;
        Ok(outcome.expect("the edit has run"))
    }

    /// It is not generic, so its many callers share one copy of the commit.
    fn commit_any(&mut self, edit: &mut dyn FnMut(&mut Journal) -> Result<()>) -> Result<()> {
        self.stage(edit)?.1.queue()
    }

    /// A whole commit that mostly edits one value of `store`, or two of the ledger's.
    ///
    /// Its changes skip the queue if they can, and `may_skip` agrees. This thread then has the
    /// turn. It must take what the first call needs from the log, and end the commit with [`Journal::commit_values`].
    #[inline(always)]
    pub(super) fn commit_value<R>(
        &mut self,
        store: Store,
        edit: impl FnOnce(&mut Journal) -> Result<R>,
        may_skip: impl Fn(&Self) -> bool,
    ) -> Result<(R, Option<FirstCall>)> {
        let (outcome, commit) = self.stage(edit)?;
        let core = &mut *commit.0;
        let mut of_only = None;
        if let Some(&[edit]) = core.journal.log().only_cells()
            && let edit = (CellEdit { store, ..edit })
            && let Some(listener) = match *of_only.insert(core.events.listeners(&core.journal, &edit, 0)) {
                Listeners::None => Some(None),
                Listeners::One(listener) if core.events.may_skip_queue() && may_skip(core) => Some(Some(listener)),
                _ => None,
            }
        {
            forget(commit);
            if let Some(versions) = &mut self.events.versions {
                versions.stamp_cell(&edit);
            }
            match listener {
                Some(listener) => self.events.skip_queue(1, listener, 0),
                None => self.journal.commit_values(Some(&edit)),
            }
            return Ok((outcome, listener.map(|listener| FirstCall { listener, position: 0 })));
        }
        if let Some([]) = core.journal.log().only_cells() {
            forget(commit);
            self.journal.commit_values(None);
            return Ok((outcome, None));
        }
        let may_skip = core.journal.log().only_cells().is_some() && may_skip(core);
        commit.end_by_promises(of_only, may_skip).map(|first| (outcome, first))
    }

    /// Begins a commit. Every change of state comes through here. The lock is held until the commit ends, so nobody
    /// sees a change that is then undone.
    #[inline(always)]
    fn stage<R>(&mut self, edit: impl FnOnce(&mut Journal) -> Result<R>) -> Result<(R, Commit<'_>)> {
        self.events.keep_promises(&self.journal);
        self.journal.skipped = self.events.restored_stores();
        let commit = Commit(self);
        let outcome = edit(&mut commit.0.journal)?;
        if let Some(replication) = &mut commit.0.replication {
            replication.admit(&commit.0.journal)?;
        }
        Ok((outcome, commit))
    }
}

/// Undoes the logged edits when dropped, so that a panic leaves as little behind as an error does.
struct Commit<'a>(&'a mut Core);

impl Commit<'_> {
    /// Queues the changes that someone hears and makes the edits final, or else undoes them.
    fn queue(self) -> Result<()> {
        let Core { events, journal, replaced, .. } = &mut *self.0;
        events.publish(journal)?;
        events.versions.iter_mut().for_each(|versions| versions.stamp(journal));
        *replaced = journal.commit().or(replaced.take());
        forget(self);
        Ok(())
    }

    /// The rest of [`Core::commit_value`]. The attribute leaves the registers to a write with one listener or none.
    #[cold]
    fn end_by_promises(self, of_only: Option<Listeners>, may_skip: bool) -> Result<Option<FirstCall>> {
        let Core { events, journal, .. } = &mut *self.0;
        let first = match events.promise_calls(journal, of_only, may_skip) {
            Delivery::Queued => return self.queue().map(|()| None),
            Delivery::None => None,
            Delivery::Direct(first) => Some(first),
        };
        events.versions.iter_mut().for_each(|versions| versions.stamp(journal));
        match first {
            Some(FirstCall { listener, position }) => events.skip_queue(journal.log().cells.len(), listener, position),
            None => journal.commit_values(Some(&{ journal.log().cells[0] })),
        }
        forget(self);
        Ok(first)
    }
}

impl Drop for Commit<'_> {
    fn drop(&mut self) {
        // Definitions are not undone.
        if self.0.journal.log().others.iter().any(|edit| matches!(edit, Edit::Definitions)) {
            self.0.events.versions.iter_mut().for_each(Versions::outdate_everything);
        }
        self.0.events.undo();
        self.0.journal.undo();
    }
}
