//! Turns queued groups into handler calls. The place reached is state, so a nested delivery can go on from it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::audience::{Listener, Listeners};
use super::queue::{Events, Group, Lineage};
use crate::sort::sorted_by_key;
use crate::{Change, Store};

pub(super) struct Call {
    pub listener: Listener,
    pub lineage: Lineage,
    /// The same for the calls about one change, which share a cascade.
    pub occasion: u64,
    changes: Changes,
}

#[allow(clippy::large_enum_variant, reason = "a box would cost each call an allocation")]
enum Changes {
    One(Change),
    Many(Arc<Vec<Change>>),
}

impl Call {
    pub fn changes(&self) -> &[Change] {
        match &self.changes {
            Changes::One(change) => std::slice::from_ref(change),
            Changes::Many(changes) => changes,
        }
    }
}

#[derive(Default)]
pub(super) struct Calls {
    pub ready: VecDeque<Call>,
    /// The group being delivered, and the position of its next change.
    group: Option<(Group, usize)>,
    /// Each of that group's positions, once for each subscriber that takes its changes in one call.
    batched: Vec<(Listener, usize)>,
    occasion: u64,
}

impl Calls {
    pub fn is_empty(&self) -> bool {
        self.ready.is_empty() && self.group.is_none()
    }

    pub fn clear(&mut self) {
        self.ready.clear();
        (self.group, self.batched) = (None, Vec::new());
    }
}

impl Events {
    pub(super) fn next_call(&mut self) -> Option<Call> {
        while self.calls.ready.is_empty() {
            let (group, at) = self.calls.group.take().or_else(|| Some((self.next_group()?, 0)))?;
            if at < group.changes.len() {
                self.prepare(&group, at);
                self.calls.group = Some((group, at + 1));
            } else if self.calls.batched.is_empty() {
                self.recycle(group.changes);
            } else {
                self.prepare_batches(group);
            }
        }
        self.calls.ready.pop_front()
    }

    /// A bound thread leaves what other threads queued during its delivery for the next one, so a frame ends.
    fn next_group(&mut self) -> Option<Group> {
        let delivery = self.delivery.as_mut()?;
        if self.bound_to.is_some_and(|thread| thread != delivery.thread || delivery.owed == 0) {
            return None;
        }
        delivery.owed = delivery.owed.saturating_sub(1);
        self.pop()
    }

    fn prepare(&mut self, group: &Group, at: usize) {
        let (change, mut listeners) = (&group.changes[at], Listeners::new());
        let directory =
            &self.subscriptions.directories[if group.is_notice { Store::World } else { change.store } as usize];
        directory.collect(&change.topics, change.entity_digest, change.crossing(), &mut listeners);
        self.calls.occasion += 1;
        for &listener in listeners.iter().filter(|listener| listener.serial <= group.newest_subscriber) {
            let Some(subscriber) = self.subscriptions.get(listener) else { continue };
            if subscriber.interest.entity.as_ref().is_some_and(|entity| *entity != change.entity.name) {
                continue;
            }
            if subscriber.whole_batch {
                self.calls.batched.push((listener, at));
                continue;
            }
            let changes = Changes::One(change.as_heard(subscriber.interest.threshold.is_some()));
            self.calls.ready.push_back(Call {
                listener,
                lineage: group.lineage.clone(),
                occasion: self.calls.occasion,
                changes,
            });
        }
    }

    fn prepare_batches(&mut self, Group { changes: all, lineage, .. }: Group) {
        let (all, batched) = (Arc::new(all), sorted_by_key(std::mem::take(&mut self.calls.batched), |&pair| pair));
        for own in batched.chunk_by(|a, b| a.0 == b.0) {
            let listener = own[0].0;
            let has_threshold = self.subscriptions.get(listener).is_some_and(|one| one.interest.threshold.is_some());
            // A load may raise millions of changes, too many to copy for a subscriber that takes them all.
            let changes = Changes::Many(match own.len() == all.len() && !has_threshold {
                true => all.clone(),
                false => Arc::new(own.iter().map(|&(_, at)| all[at].as_heard(has_threshold)).collect()),
            });
            self.calls.occasion += 1;
            self.calls.ready.push_back(Call {
                listener,
                lineage: lineage.clone(),
                occasion: self.calls.occasion,
                changes,
            });
        }
    }
}
