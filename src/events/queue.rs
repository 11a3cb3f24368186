//! The changes that wait for delivery, and the calls that they turn into.

use std::collections::{BTreeMap, VecDeque};

use smallvec::{SmallVec, smallvec};

use super::Change;
use super::directory::{Facts, Listener, Topics};
use super::observers::RECHECK;
use super::subscriptions::Subscriptions;
use crate::base::{Store, StoreSet, Value};

/// Room for more changes than this is given back once the queue is empty.
const RETAINED_CAPACITY: usize = 1024;

/// A change, with what is needed to find its listeners when its time comes.
pub(super) struct Queued {
    pub change: Change,
    /// The directory that `topics` are in: the change's own store, or the world's for a notice.
    pub directory: Store,
    pub topics: Topics,
    pub facts: Facts,
    /// Later subscribers do not get the change.
    pub newest_subscriber: u64,
    pub lineage: Lineage,
    pub ends_commit: bool,
}

/// How a change descends from one that no handler made.
#[derive(Clone, Copy, Default)]
pub(super) struct Lineage {
    /// The position in the queue of that first change.
    pub root: u64,
    /// How many handlers lie between.
    pub generation: u32,
    /// If it descends from a load's change: the stores that the load restored, and which load that was.
    pub restored: StoreSet,
    pub load: u16,
}

/// One call of one handler.
pub(crate) struct Call {
    pub listener: Listener,
    pub changes: SmallVec<[Change; 1]>,
    pub(super) lineage: Lineage,
}

/// Positions count every change that was ever queued.
#[derive(Default)]
pub(super) struct Queue {
    /// The position of the first of `changes`.
    pub start: u64,
    /// One past that of the last committed change. Any beyond it belong to the commit under way.
    pub end: u64,
    pub changes: VecDeque<Queued>,
    /// The calls still to make for the change that last left `changes`.
    pub calls: VecDeque<Call>,
    /// What the subscribers to whole batches will get at the end of the commit that is being delivered.
    batches: BTreeMap<Listener, SmallVec<[Change; 1]>>,
    pub is_within_commit: bool,
    /// The observers of each recheck among `changes`.
    pub rechecks: VecDeque<Vec<Listener>>,
    listeners: Vec<Listener>,
}

impl Queue {
    pub fn len(&self) -> usize {
        (self.end - self.start) as usize
    }

    /// Turns the first change into calls.
    pub fn advance(&mut self, subscriptions: &mut Subscriptions) {
        let Some(Queued { change, directory, topics, facts, newest_subscriber, lineage, ends_commit }) =
            self.changes.pop_front()
        else {
            return;
        };
        (self.start, self.is_within_commit) = (self.start + 1, !ends_commit);
        self.trim();
        match directory {
            RECHECK => self.listeners.extend(self.rechecks.pop_front().into_iter().flatten()),
            _ => subscriptions.directories[directory as usize].collect(&topics, facts, &mut self.listeners),
        }
        for listener in self.listeners.drain(..).take_while(|listener| listener.0 <= newest_subscriber) {
            let Some(interest) = subscriptions.get(listener).map(|subscriber| &subscriber.interest) else { continue };
            if directory != RECHECK && !interest.takes_entity(|| &change.entity.name) {
                continue;
            }
            let mut change = change.clone();
            if let Some((from, _)) = facts.movement.filter(|_| interest.threshold.is_some()) {
                change.old = Value::Int(from);
            }
            match interest.whole_batch {
                true => self.batches.entry(listener).or_default().push(change),
                false => self.calls.push_back(Call { listener, changes: smallvec![change], lineage }),
            }
        }
        while let Some((listener, changes)) = ends_commit.then(|| self.batches.pop_first()).flatten() {
            self.calls.push_back(Call { listener, changes, lineage });
        }
    }

    /// Drops all that has not been delivered.
    pub fn clear(&mut self) {
        *self = Self { start: self.end, end: self.end, ..Self::default() };
    }

    pub fn trim(&mut self) {
        if self.changes.is_empty() {
            self.changes.shrink_to(RETAINED_CAPACITY);
        }
    }
}
