//! Runs handlers: one thread at a time, in queue order, with the lock released around each call.

use std::borrow::Cow;
use std::slice::from_ref;

use super::audience::{Listener, Listeners, crossing};
use super::queue::{Delivery, Events, Group, Lineage, ThreadId, current_thread};
use crate::error::error;
use crate::handles::Guard;
use crate::host::{call_out, call_out_quietly};
use crate::sort::sorted_by_key;
use crate::storage::{NumberDefinition, Sheet, Written};
use crate::world::State;
use crate::{Cause, Change, Result, Store, World};

impl World {
    /// From now on only the calling thread runs handlers. Other threads' writes queue their changes for it.
    pub fn bind_thread(self) -> Result<()> {
        self.bind_to(Some(current_thread()))
    }

    /// Lets every thread deliver again.
    pub fn unbind_thread(self) -> Result<()> {
        self.bind_to(None)
    }

    pub(crate) fn bind_to(self, thread: Option<ThreadId>) -> Result<()> {
        self.lock()?.events.bound_to = thread;
        Ok(())
    }

    /// Delivers the changes that are waiting.
    pub fn dispatch(self) -> Result<()> {
        let state = self.lock()?;
        if state.events.bound_to.is_some_and(|thread| thread != current_thread()) {
            return Err(error!(InvalidArgument, "only the thread that the world is bound to can dispatch"));
        }
        self.finish(state);
        Ok(())
    }

    /// Ends a write: delivers what waits, if that falls to this thread, and releases the lock.
    #[inline(always)]
    pub(crate) fn finish(self, state: Guard<State>) {
        if state.events.is_waiting() {
            self.deliver(state);
        }
    }

    /// Like [`Self::finish`], after a write that went past the journal and the queue.
    #[inline(always)]
    pub(crate) fn finish_written<D: NumberDefinition>(
        self,
        state: Guard<State>,
        sheet: impl Fn(&State) -> &Sheet<D>,
        written: Written<D::Number>,
        cause: Cause,
    ) {
        if written.may_be_heard && written.old != written.new {
            self.deliver_written(state, sheet, written, cause);
        } else {
            self.finish(state);
        }
    }

    #[inline(never)]
    fn deliver_written<D: NumberDefinition>(
        self,
        state: Guard<State>,
        sheet: impl Fn(&State) -> &Sheet<D>,
        Written { column, entity, old, new, .. }: Written<D::Number>,
        cause: Cause,
    ) {
        let mut change = Change::new(D::STORE, cause, old.into(), new.into());
        sheet(&state).subject(&state.entities, column, entity).describe(&mut change);
        self.deliver_alone(state, &change);
    }

    /// `None`, here and below, means that the world was destroyed meanwhile.
    #[inline(never)]
    fn deliver_alone(self, mut state: Guard<State>, change: &Change) -> Option<()> {
        let (directory, mut listeners) =
            (&state.events.subscriptions.directories[change.store as usize], Listeners::new());
        let span = crossing(&change.old, &change.new, change.cause);
        directory.collect(directory.routed(change.id.tag.index()), change.entity_digest, span, &mut listeners);
        state.events.delivery = Some(Delivery { thread: current_thread(), lineage: Lineage::default(), owed: 0 });
        let (epoch, mut batches) = (state.events.epoch, Vec::new());
        state = self.notify(state, change, &listeners, &mut batches)?;
        if !batches.is_empty() && state.events.epoch == epoch {
            state = self.deliver_batches(state, from_ref(change), &Lineage::default(), batches)?;
        }
        if state.events.is_waiting() {
            return self.drain(state);
        }
        state.events.delivery = None;
        Some(())
    }

    #[inline(never)]
    fn deliver(self, mut state: Guard<State>) -> Option<()> {
        if state.events.delivery.is_some() {
            return Some(());
        }
        let owed = state.events.queue.len();
        state.events.delivery = Some(Delivery { thread: current_thread(), lineage: Lineage::default(), owed });
        self.drain(state)
    }

    /// Goes through the queue, and ends this thread's delivery.
    #[inline(never)]
    fn drain(self, mut state: Guard<State>) -> Option<()> {
        while let Some(group) = state.events.next_group() {
            state = self.deliver_group(state, &group)?;
            state.events.recycle(group.changes);
        }
        state.events.delivery = None;
        Some(())
    }

    #[inline(always)]
    fn deliver_group(self, mut state: Guard<State>, group: &Group) -> Option<Guard<State>> {
        let (epoch, mut batches, mut listeners) = (state.events.epoch, Vec::new(), Listeners::new());
        for change in &group.changes {
            state.events.begin(&group.lineage);
            listeners.clear();
            let store = if group.is_notice { Store::World } else { change.store };
            let span = crossing(&change.old, &change.new, change.cause);
            let directory = &state.events.subscriptions.directories[store as usize];
            directory.collect(&change.topics, change.entity_digest, span, &mut listeners);
            let in_time = listeners.partition_point(|listener| listener.serial <= group.newest_subscriber);
            state = self.notify(state, change, &listeners[..in_time], &mut batches)?;
            if state.events.epoch != epoch {
                return Some(state);
            }
        }
        if batches.is_empty() {
            Some(state)
        } else {
            self.deliver_batches(state, &group.changes, &group.lineage, batches)
        }
    }

    /// Calls the listeners until one replaces the world. Those that take whole batches are noted in `batches` instead.
    #[inline(always)]
    fn notify<'a>(
        self,
        mut state: Guard<State>,
        change: &'a Change,
        listeners: &[Listener],
        batches: &mut Vec<(Listener, &'a Change)>,
    ) -> Option<Guard<State>> {
        let epoch = state.events.epoch;
        for &listener in listeners {
            let Some(subscriber) = state.events.subscriptions.get(listener) else { continue };
            if subscriber.interest.entity.as_ref().is_some_and(|entity| *entity != change.entity.name) {
                continue;
            }
            if subscriber.whole_batch {
                batches.push((listener, change));
                continue;
            }
            state = self.call(state, listener, from_ref(change))?;
            if state.events.epoch != epoch {
                break;
            }
        }
        Some(state)
    }

    /// `matches` has each of `all` once for each subscriber that takes its changes in one call.
    #[inline(never)]
    fn deliver_batches(
        self,
        mut state: Guard<State>,
        all: &[Change],
        lineage: &Lineage,
        matches: Vec<(Listener, &Change)>,
    ) -> Option<Guard<State>> {
        let (epoch, matches) = (state.events.epoch, sorted_by_key(matches, |&(listener, _)| listener));
        for own in matches.chunk_by(|a, b| a.0 == b.0) {
            if state.events.epoch == epoch {
                state.events.begin(lineage);
                // A load may raise millions of changes, too many to copy for a subscriber that takes them all.
                let changes = match own.len() == all.len() {
                    true => Cow::Borrowed(all),
                    false => own.iter().map(|&(_, change)| change.clone()).collect(),
                };
                state = self.call(state, own[0].0, &changes)?;
            }
        }
        Some(state)
    }

    #[inline(always)]
    fn call(self, mut state: Guard<State>, listener: Listener, changes: &[Change]) -> Option<Guard<State>> {
        let subscriber = state.events.subscriptions.get(listener);
        let Some(mut handler) = subscriber.and_then(|subscriber| subscriber.handler.take()) else { return Some(state) };
        drop(state);
        if let Err(cause) = call_out(|| (handler.callback)(changes)) {
            handler.lease.log(&format!("a change handler failed: {cause}"));
        }
        let mut state = self.lock_inline().ok()?;
        if let Some(subscriber) = state.events.subscriptions.get(listener) {
            subscriber.handler = Some(handler);
            return Some(state);
        }
        // It unsubscribed meanwhile. Releasing it is the host's code too.
        drop(state);
        call_out_quietly(|| drop(handler));
        self.lock().ok()
    }
}

impl Events {
    /// A bound thread leaves what other threads queued during its delivery for the next one, so a frame ends.
    #[inline]
    fn next_group(&mut self) -> Option<Group> {
        let delivery = self.delivery.as_mut()?;
        if self.bound_to.is_some_and(|thread| thread != delivery.thread || delivery.owed == 0) {
            return None;
        }
        delivery.owed = delivery.owed.saturating_sub(1);
        self.pop()
    }

    /// Each change of a first-generation group starts a cascade of its own.
    #[inline]
    fn begin(&mut self, lineage: &Lineage) {
        if let Some(delivery) = &mut self.delivery {
            delivery.lineage = lineage.clone();
        }
    }
}
