//! The changes that wait for delivery, and the limits on them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use foldhash::HashMap;

use super::Subject;
use super::audience::crossing;
use super::calls::Calls;
use super::subscriptions::Subscriptions;
use crate::error::error;
use crate::storage::Roster;
use crate::{Cause, Change, Key, Result, Store, Value, limits};

/// The most items that an idle list keeps room for.
const KEPT_ROOM: usize = 4096;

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
    /// Present if that first change, or one on the way, is of a ledger load. It says whether a write was skipped yet.
    pub load: Option<Arc<AtomicBool>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Write,
    LedgerLoad,
    Notice,
}

pub(super) struct Delivery {
    pub thread: ThreadId,
    /// That of the change being delivered.
    pub lineage: Lineage,
    /// How many groups, from the front, reach the last one that this thread is answerable for.
    pub owed: usize,
    /// How many deliveries, begun by handlers that save, are running within this one.
    pub depth: usize,
}

#[derive(Default)]
pub(crate) struct Events {
    pub(super) subscriptions: Subscriptions,
    staged: Vec<Change>,
    /// The last delivered group's list, so that steady play allocates nothing.
    spare: Vec<Change>,
    pub(super) queue: VecDeque<Group>,
    pub(super) calls: Calls,
    held: usize,
    /// Each slot's latest staged change, while a commit works out the net moves.
    latest: HashMap<(Key, Key), usize>,
    /// Whether the running handler made the first skipped write of a load, which is logged once the lock is free.
    pub(super) has_skip_to_log: bool,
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
        !self.is_waiting() && self.may_deliver()
    }

    #[inline(always)]
    pub(super) fn may_deliver(&self) -> bool {
        self.delivery.is_none() && self.bound_to.is_none_or(|thread| thread == current_thread())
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
        if !self.staged.is_empty() && self.subscriptions.directories[Store::Ledger as usize].thresholds > 0 {
            self.judge_net_moves();
        }
        if !self.staged.is_empty() {
            self.check_room(self.staged.len())?;
            self.check_cascade()?;
            self.publish(Origin::Write);
        }
        Ok(())
    }

    /// Hands each slot's first old value on to its last change, and drops the changes that nobody then hears.
    #[inline(never)]
    fn judge_net_moves(&mut self) {
        for at in 0..self.staged.len() {
            let Change { store, entity, id, .. } = &self.staged[at];
            if *store == Store::Ledger
                && let Some(earlier) = self.latest.insert((entity.tag, id.tag), at)
            {
                self.staged[at].net_old = self.staged[earlier].net_old.take();
            }
        }
        self.latest.clear();
        self.latest.shrink_to(KEPT_ROOM);
        let directories = &self.subscriptions.directories;
        self.staged.retain(|one| directories[one.store as usize].hears(&one.topics, one.entity_digest, one.crossing()));
    }

    /// Whether this thread is in a handler that answers a ledger load, directly or through other handlers.
    #[inline(always)]
    pub fn answers_load(&self) -> bool {
        self.delivery.as_ref().is_some_and(|own| own.lineage.load.is_some() && own.thread == current_thread())
    }

    /// Like [`Self::answers_load`], for a write that is then skipped: the save already holds its effect.
    #[inline(always)]
    pub fn skips_ledger_write(&mut self) -> bool {
        if !self.answers_load() {
            return false;
        }
        let has_skipped = self.delivery.as_ref().and_then(|own| own.lineage.load.as_ref());
        self.has_skip_to_log |= has_skipped.is_some_and(|flag| !flag.swap(true, Relaxed));
        true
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

    /// Queues a change for which [`Self::can_deliver_now`] has just been true.
    pub(super) fn publish_alone(&mut self, change: Change) {
        self.push(change);
        self.publish(Origin::Write);
    }

    /// Queues the changes of an admitted load.
    pub fn publish_load(&mut self) {
        if !self.staged.is_empty() {
            self.publish(Origin::LedgerLoad);
        }
    }

    /// Raises the reloaded notice of an admitted load. Replacing the whole world also drops undelivered changes.
    pub fn publish_notice(&mut self, store: Store, cause: Cause) {
        if store == Store::World {
            self.queue.clear();
            self.queue.shrink_to(KEPT_ROOM);
            self.calls.clear();
            self.held = 0;
            self.epoch += 1;
        }
        let topics = self.subscriptions.directories[Store::World as usize].whole_store();
        if !topics.is_empty() {
            self.push(Change { topics, ..Change::new(store, cause, Value::None, Value::None) });
            self.publish(Origin::Notice);
        }
    }

    #[inline]
    fn check_room(&self, count: usize) -> Result<()> {
        if self.held + count <= limits::EVENTS_HELD || self.bound_to == Some(current_thread()) {
            return Ok(());
        }
        let (held, limit) = (self.held, limits::EVENTS_HELD);
        let advice = match (held, self.bound_to) {
            (0, _) => "write fewer at once",
            (_, Some(_)) => "call dispatch on the thread that the world is bound to",
            (_, None) => "call dispatch to deliver them",
        };
        Err(error!(
            Limit,
            "{count} more changes would overflow the event queue, which holds {held} of at most {limit}; {advice}"
        ))
    }

    /// The first generation whose changes count towards a cascade. Nothing else bounds an overfull queue.
    fn first_counted_generation(&self) -> usize {
        if self.held > limits::EVENTS_HELD { 1 } else { limits::FREE_GENERATIONS }
    }

    #[inline]
    fn check_cascade(&self) -> Result<()> {
        let Some(Delivery { thread, lineage, .. }) = &self.delivery else { return Ok(()) };
        let spent = lineage.cascade.as_ref().map_or(0, |count| count.load(Relaxed));
        if *thread != current_thread()
            || lineage.generation < self.first_counted_generation()
            || spent < limits::HANDLER_CASCADE
        {
            return Ok(());
        }
        let last = self.staged.first().map(|change| format!(" to '{}'", change.id.name)).unwrap_or_default();
        Err(error!(Limit, "refused a write{last}: a cascade of handlers made over {spent} changes in answer to one"))
    }

    #[inline]
    fn publish(&mut self, origin: Origin) {
        let changes = std::mem::replace(&mut self.staged, std::mem::take(&mut self.spare));
        let (mut lineage, first_counted) = (Lineage::default(), self.first_counted_generation());
        if let Some(delivery) = self.delivery.as_mut().filter(|delivery| delivery.thread == current_thread()) {
            let cascade = delivery.lineage.cascade.get_or_insert_default().clone();
            if delivery.lineage.generation >= first_counted {
                cascade.fetch_add(changes.len(), Relaxed);
            }
            lineage = Lineage {
                generation: delivery.lineage.generation + 1,
                cascade: Some(cascade),
                load: delivery.lineage.load.clone(),
            };
            delivery.owed = self.queue.len() + 1;
        }
        match origin {
            Origin::Write => {}
            Origin::LedgerLoad => lineage.load = Some(Arc::default()),
            Origin::Notice => lineage.load = None,
        }
        self.held += changes.len();
        let is_notice = origin == Origin::Notice;
        self.queue.push_back(Group { changes, is_notice, newest_subscriber: self.subscriptions.newest, lineage });
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Group> {
        let group = self.queue.pop_front()?;
        self.held -= group.changes.len();
        if self.queue.is_empty() {
            self.queue.shrink_to(KEPT_ROOM);
        }
        Some(group)
    }

    #[inline]
    pub(super) fn recycle(&mut self, mut changes: Vec<Change>) {
        if changes.capacity() <= KEPT_ROOM {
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
