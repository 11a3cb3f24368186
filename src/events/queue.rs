//! The changes that wait for delivery, and the limits on them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::Subject;
use super::audience::crossing;
use super::subscriptions::Subscriptions;
use crate::error::error;
use crate::storage::Roster;
use crate::{Cause, Change, Result, Store, Value, limits};

/// The changes of one write.
pub(super) struct Group {
    pub changes: Vec<Change>,
    /// The directory that the changes' topics are in, if not their own store's: notices all go to the world's.
    pub is_notice: bool,
    /// Later subscribers do not get these changes.
    pub newest_subscriber: u64,
    pub lineage: Lineage,
}

/// How a write descends from a change that no handler made.
#[derive(Clone, Default)]
pub(super) struct Lineage {
    /// How many handlers lie between.
    pub generation: usize,
    /// The late changes of all descendants of that first change.
    pub cascade: Option<Arc<AtomicUsize>>,
}

pub(super) struct Delivery {
    pub thread: ThreadId,
    /// That of the change being delivered.
    pub lineage: Lineage,
    /// How many groups, from the front, reach the last one that this thread is answerable for.
    pub owed: usize,
}

#[derive(Default)]
pub(crate) struct Events {
    pub(super) subscriptions: Subscriptions,
    staged: Vec<Change>,
    /// The last delivered group's list, so that steady play allocates nothing.
    spare: Vec<Change>,
    pub(super) queue: VecDeque<Group>,
    held: usize,
    /// Counts the times that undelivered changes were dropped.
    pub(super) epoch: u64,
    pub(super) delivery: Option<Delivery>,
    pub(super) bound_to: Option<ThreadId>,
}

impl Events {
    #[inline(always)]
    pub fn has_subscribers(&self, store: Store) -> bool {
        !self.subscriptions.directories[store as usize].is_empty()
    }

    /// False only if nobody would hear a change to this id, of this entity.
    #[inline(always)]
    pub fn may_hear(&mut self, store: Store, id: (&Roster, u32), entity: Option<(&Roster, u32)>) -> bool {
        let is_watched = || entity.is_some_and(|(entities, index)| entities.is_watched(index));
        self.subscriptions.directories[store as usize].may_hear(id, is_watched)
    }

    #[inline(always)]
    pub fn is_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether a change made now would be the next that this thread delivers. Neither limit could refuse it.
    #[inline(always)]
    pub fn can_deliver_now(&self) -> bool {
        !self.is_waiting() && self.delivery.is_none() && self.bound_to.is_none_or(|thread| thread == current_thread())
    }

    #[inline(always)]
    pub fn stage(&mut self, subject: Subject, old: &Value, new: &Value, cause: Cause) {
        let directory = &mut self.subscriptions.directories[subject.store as usize];
        if let Some(topics) = directory.heard_in(subject.id, subject.entity_digest(), crossing(old, new, cause)) {
            subject
                .describe(self.push(Change { topics, ..Change::new(subject.store, cause, old.clone(), new.clone()) }));
        }
    }

    #[inline(always)]
    fn push(&mut self, change: Change) -> &mut Change {
        if self.staged.capacity() == 0 {
            // Most groups hold one change, and a bound world may hold very many groups.
            self.staged.reserve_exact(1);
        }
        let at = self.staged.len();
        self.staged.push(change);
        &mut self.staged[at]
    }

    /// Queues the staged changes, or refuses them all.
    #[inline(always)]
    pub fn commit(&mut self) -> Result<()> {
        if !self.staged.is_empty() {
            self.check_room(self.staged.len())?;
            self.check_cascade()?;
            self.publish(false);
        }
        Ok(())
    }

    pub fn undo(&mut self) {
        self.staged = Vec::new();
    }

    /// Asked before a load, which cannot be undone. Whatever was saved must load, so its changes count as one.
    pub fn admit_load(&self, heard_by: Store, drops_queue: bool) -> Result<()> {
        if !self.has_subscribers(heard_by) {
            return Ok(());
        }
        if !drops_queue {
            self.check_room(1)?;
        }
        self.check_cascade()
    }

    /// Queues the changes of an admitted load.
    pub fn publish_load(&mut self) {
        if !self.staged.is_empty() {
            self.publish(false);
        }
    }

    /// Raises the reloaded notice of an admitted load. Replacing the whole world also drops undelivered changes.
    pub fn publish_notice(&mut self, store: Store, cause: Cause) {
        if store == Store::World {
            self.queue.clear();
            self.held = 0;
            self.epoch += 1;
        }
        let topics = self.subscriptions.directories[Store::World as usize].whole_store();
        if !topics.is_empty() {
            self.push(Change { topics, ..Change::new(store, cause, Value::None, Value::None) });
            self.publish(true);
        }
    }

    #[inline]
    fn check_room(&self, count: usize) -> Result<()> {
        if self.held + count <= limits::EVENTS_HELD {
            return Ok(());
        }
        let (held, limit) = (self.held, limits::EVENTS_HELD);
        Err(error!(Limit, "{count} more changes would overflow the event queue, which holds {held} of at most {limit}"))
    }

    #[inline]
    fn check_cascade(&self) -> Result<()> {
        let Some(Delivery { thread, lineage, .. }) = &self.delivery else { return Ok(()) };
        let spent = lineage.cascade.as_ref().map_or(0, |count| count.load(Relaxed));
        if *thread != current_thread()
            || lineage.generation < limits::FREE_GENERATIONS
            || spent < limits::HANDLER_CASCADE
        {
            return Ok(());
        }
        let last = self.staged.first().map(|change| format!(" to '{}'", change.id.name)).unwrap_or_default();
        Err(error!(Limit, "refused a write{last}: a cascade of handlers made over {spent} changes in answer to one"))
    }

    #[inline]
    fn publish(&mut self, is_notice: bool) {
        let changes = std::mem::replace(&mut self.staged, std::mem::take(&mut self.spare));
        let mut lineage = Lineage::default();
        if let Some(delivery) = self.delivery.as_mut().filter(|delivery| delivery.thread == current_thread()) {
            let cascade = delivery.lineage.cascade.get_or_insert_default().clone();
            if delivery.lineage.generation >= limits::FREE_GENERATIONS {
                cascade.fetch_add(changes.len(), Relaxed);
            }
            lineage = Lineage { generation: delivery.lineage.generation + 1, cascade: Some(cascade) };
            delivery.owed = self.queue.len() + 1;
        }
        self.held += changes.len();
        self.queue.push_back(Group { changes, is_notice, newest_subscriber: self.subscriptions.newest, lineage });
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Group> {
        self.queue.pop_front().inspect(|group| self.held -= group.changes.len())
    }

    #[inline]
    pub(super) fn recycle(&mut self, mut changes: Vec<Change>) {
        if changes.capacity() <= 4096 {
            changes.clear();
            self.spare = changes;
        }
    }
}

pub(crate) type ThreadId = u64;

/// Cheaper than the standard library's id, which costs two atomic operations to read.
#[inline]
pub(crate) fn current_thread() -> ThreadId {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    thread_local!(static ID: Cell<ThreadId> = const { Cell::new(0) });
    ID.with(|id| {
        if id.get() == 0 {
            id.set(NEXT.fetch_add(1, Relaxed));
        }
        id.get()
    })
}
