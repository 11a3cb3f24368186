//! Runs handlers: one thread at a time, in queue order, with the lock released around each call.

use super::audience::Topics;
use super::calls::Call;
use super::queue::{Delivery, Lineage, ThreadId, current_thread};
use crate::error::error;
use crate::handles::Guard;
use crate::host::{call_out, call_out_quietly};
use crate::storage::{NumberDefinition, Sheet, Written};
use crate::world::State;
use crate::{Cause, Change, Result, World, limits};

/// How often a capture goes back to deliver what other threads queued meanwhile, so that they cannot hold it up.
const CAPTURE_ROUNDS: usize = 64;

const SKIPPED_WRITE: &str = "a handler wrote to the ledger in answer to a load of the ledger; such writes are skipped, \
                             since the save already holds their effect";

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

    /// Takes the lock for a capture, once what waits is delivered, if that falls to this thread.
    pub(crate) fn lock_delivered(self) -> Result<Guard<State>> {
        for _ in 0..CAPTURE_ROUNDS {
            let state = self.lock()?;
            let events = &state.events;
            let may_nest = |own: &Delivery| own.thread == current_thread() && own.depth < limits::NESTED_DELIVERIES;
            if !events.is_waiting() && events.calls.is_empty() {
                return Ok(state);
            } else if events.may_deliver() {
                self.deliver(state);
            } else if events.delivery.as_ref().is_some_and(may_nest) {
                self.deliver_nested(state);
            } else {
                return Ok(state);
            }
        }
        self.lock()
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
        mut state: Guard<State>,
        sheet: impl Fn(&State) -> &Sheet<D>,
        Written { column, entity, old, new, .. }: Written<D::Number>,
        cause: Cause,
    ) {
        let mut change = Change::new(D::STORE, cause, old.into(), new.into());
        sheet(&state).subject(&state.entities, column, entity).describe(&mut change);
        change.topics = Topics::from_slice(state.events.subscriptions.directories[D::STORE as usize].routed(column));
        state.events.publish_alone(change);
        self.deliver(state);
    }

    /// `None`, here and below, means that the world was destroyed meanwhile.
    #[inline(never)]
    fn deliver(self, mut state: Guard<State>) -> Option<()> {
        if state.events.delivery.is_none() {
            let owed = state.events.queue.len();
            state.events.delivery =
                Some(Delivery { thread: current_thread(), lineage: Lineage::default(), owed, depth: 0 });
            self.drain(state)?.events.delivery = None;
        }
        Some(())
    }

    /// Goes on with this thread's delivery from within one of its handlers.
    fn deliver_nested(self, mut state: Guard<State>) -> Option<()> {
        let owed = state.events.queue.len();
        let outer = state.events.delivery.take()?;
        state.events.delivery = Some(Delivery { lineage: Lineage::default(), owed, depth: outer.depth + 1, ..outer });
        self.drain(state)?.events.delivery = Some(Delivery { owed: 0, ..outer });
        Some(())
    }

    fn drain(self, mut state: Guard<State>) -> Option<Guard<State>> {
        while let Some(call) = state.events.next_call() {
            state = self.call(state, call)?;
        }
        Some(state)
    }

    fn call(self, mut state: Guard<State>, mut call: Call) -> Option<Guard<State>> {
        let epoch = state.events.epoch;
        let Some(subscriber) = state.events.subscriptions.get(call.listener) else { return Some(state) };
        let Some(mut handler) = subscriber.handler.take() else {
            subscriber.kept.push_back((epoch, call));
            return Some(state);
        };
        state.events.delivery.as_mut()?.lineage = std::mem::take(&mut call.lineage);
        drop(state);
        if let Err(cause) = call_out(|| (handler.callback)(call.changes())) {
            handler.lease.log(&format!("a change handler failed: {cause}"));
        }
        let mut state = self.lock_inline().ok()?;
        if std::mem::take(&mut state.events.has_skip_to_log) {
            drop(state);
            handler.lease.log(SKIPPED_WRITE);
            state = self.lock().ok()?;
        }
        let events = &mut state.events;
        if let Some(next) = events.calls.ready.front_mut().filter(|next| next.occasion == call.occasion) {
            next.lineage = events.delivery.as_ref()?.lineage.clone();
        }
        if let Some(subscriber) = events.subscriptions.get(call.listener) {
            subscriber.handler = Some(handler);
            // They are older than all that still waits.
            while let Some((epoch, kept)) = subscriber.kept.pop_back() {
                if epoch == events.epoch {
                    events.calls.ready.push_front(kept);
                }
            }
            return Some(state);
        }
        // It unsubscribed meanwhile. Releasing it is the host's code too.
        drop(state);
        call_out_quietly(|| drop(handler));
        self.lock().ok()
    }
}
