//! Subscribing, and the loop that makes the calls that are due.

use std::slice::from_ref;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::{Core, World};
use crate::base::callback::{Callback, Outcome, call_out, call_out_quietly};
use crate::base::handles::Guard;
use crate::base::{Key, Result, Store, error};
use crate::events::{Call, Change, Claim, Filter, FirstCall, HandlerFn, Listener, ThreadId, current_thread};

/// How long a thread waits for its turn to deliver, before it takes the running handler to be waiting for it.
const PATIENCE: Duration = Duration::from_millis(250);

impl World {
    /// Calls `handler` for each later change that passes `filter`, with no lock held.
    pub fn subscribe(self, filter: &Filter, handler: impl FnMut(&[Change]) + Send + 'static) -> Result<Key> {
        self.subscribe_fallible(filter, infallible(handler))
    }

    /// Like [`Self::subscribe`], for a handler that reports its failure instead of panicking. Either goes to the log.
    pub fn subscribe_fallible(
        self,
        filter: &Filter,
        handler: impl FnMut(&[Change]) -> Outcome + Send + 'static,
    ) -> Result<Key> {
        self.add_subscriber(filter, false, Box::new(handler))
    }

    /// Like [`Self::subscribe`], for a whole-batch handler that no host knows of.
    pub(crate) fn subscribe_internally(
        self,
        store: Store,
        handler: impl FnMut(&[Change]) + Send + 'static,
    ) -> Result<Key> {
        self.add_subscriber(&Filter { whole_batch: true, ..Filter::new(store) }, true, Box::new(infallible(handler)))
    }

    fn add_subscriber(self, filter: &Filter, is_internal: bool, function: Box<HandlerFn>) -> Result<Key> {
        let mut core = self.lock()?;
        let mut interest = filter.resolve(&core.journal)?;
        interest.is_internal = is_internal;
        let key = core.events.subscriptions.reserve()?;
        let handler = Callback { function, logger: core.logger.clone() };
        core.events.subscriptions.add(key, interest, handler);
        Ok(key)
    }

    /// Never waits. A call that is running on another thread finishes, and the handler is dropped after it.
    pub fn unsubscribe(self, subscription: Key) -> Result<()> {
        let ended = self.lock()?.events.subscriptions.remove(subscription)?;
        drop(ended);
        Ok(())
    }

    /// From now on only the calling thread runs handlers. Other threads' writes queue their changes for it.
    pub fn bind_thread(self) -> Result<()> {
        self.bind_to(Some(current_thread()))
    }

    /// Lets every thread deliver again.
    pub fn unbind_thread(self) -> Result<()> {
        self.bind_to(None)
    }

    pub(super) fn bind_to(self, thread: Option<ThreadId>) -> Result<()> {
        self.lock()?.events.bound_to = thread;
        Ok(())
    }

    /// Delivers the changes that are waiting.
    pub fn dispatch(self) -> Result<()> {
        self.finish(self.lock_for_dispatch()?, true);
        Ok(())
    }

    /// Delivers the changes that are waiting, if this thread may and the world still exists.
    pub fn deliver(self) {
        if let Ok(core) = self.lock() {
            self.finish(core, true);
        }
    }

    pub(super) fn lock_for_dispatch(self) -> Result<Guard<Core>> {
        let core = self.lock()?;
        if core.events.bound_to.is_some_and(|thread| thread != current_thread()) {
            return Err(error!(InvalidArgument, "only the thread that the world is bound to can dispatch"));
        }
        Ok(core)
    }

    /// Ends a write: releases the lock and, with `delivers`, delivers what waits if that falls to this thread.
    #[inline(always)]
    pub(super) fn finish(self, core: Guard<Core>, delivers: bool) {
        if core.needs_finishing() {
            self.finish_with(core, |core| {
                delivers.then(|| self.make_calls(self.take_turn(core)?));
            });
        }
    }

    /// Does what a commit has left to do with no lock held, around `deliver`.
    #[inline(never)]
    pub(super) fn finish_with(self, mut core: Guard<Core>, deliver: impl FnOnce(Guard<Core>)) {
        let replaced = core.replaced.take();
        let is_logged = std::mem::take(&mut core.journal.has_skipped) && core.events.is_first_skip();
        let logger = is_logged.then(|| core.logger.clone());
        deliver(core);
        drop(replaced);
        if let Some(logger) = logger {
            logger.log("skipped a handler's write in answer to a load: the save already holds what it would grant");
        }
    }

    /// Takes the lock for a save or a snapshot, once this thread has delivered all that it can. Otherwise what a
    /// handler would have granted would be missing from the save.
    pub(super) fn lock_delivered(self) -> Result<Guard<Core>> {
        let mut core = self.lock()?;
        let turn = if core.events.nest_turn() { Some(core) } else { self.take_turn(core) };
        let delivered = turn.and_then(|mut core| {
            core.events.extend_turn_for_save();
            self.make_calls(core)
        });
        delivered.map_or_else(|| self.lock(), Ok)
    }

    /// Ends a commit whose changes skipped the queue, and makes their calls and any that follow from them.
    pub(super) fn call_directly(
        self,
        mut core: Guard<Core>,
        FirstCall { mut listener, position }: FirstCall,
    ) -> Option<()> {
        let mut edit = core.journal.log().cells[position];
        let mut change = Change::of(&core.journal, &edit, None);
        core.journal.commit_values(Some(&edit));
        loop {
            core = self.call(core, listener, from_ref(&change))?;
            let Core { events, journal, .. } = &mut *core;
            let Some((next, its_edit)) = events.begin_promised_call() else { break };
            if its_edit.owner != edit.owner {
                (edit, change) = (*its_edit, Change::of(journal, its_edit, None));
            }
            listener = next;
        }
        self.make_calls(core).map(drop)
    }

    /// `None` if there is nothing for this thread to deliver.
    pub(super) fn take_turn(self, mut core: Guard<Core>) -> Option<Guard<Core>> {
        loop {
            let turn_ends = match core.events.claim_turn() {
                Claim::Nothing => return None,
                Claim::Deliver => return Some(core),
                Claim::Wait(turn_ends) => turn_ends,
            };
            drop(core);
            let waited = turn_ends.recv_timeout(PATIENCE);
            core = self.lock().ok()?;
            if waited == Err(RecvTimeoutError::Timeout) {
                core.events.note_stall();
            }
        }
    }

    /// `None`, here and below, means that the world was destroyed meanwhile.
    #[inline(always)]
    fn make_calls(self, mut core: Guard<Core>) -> Option<Guard<Core>> {
        while let Some(call) = core.next_call() {
            core = self.call(core, call.listener, &call.changes)?;
        }
        Some(core)
    }

    #[inline(always)]
    pub(super) fn call(self, mut core: Guard<Core>, listener: Listener, changes: &[Change]) -> Option<Guard<Core>> {
        let subscriber = core.events.subscriptions.get(listener);
        let Some(mut handler) = subscriber.and_then(|subscriber| subscriber.handler.take()) else { return Some(core) };
        drop(core);
        if let Err(cause) = call_out(|| (handler.function)(changes)) {
            handler.logger.log(&format!("a change handler failed: {cause}"));
        }
        let mut core = self.lock().ok()?;
        if let Some(subscriber) = core.events.subscriptions.get(listener) {
            subscriber.handler = Some(handler);
            return Some(core);
        }
        // It unsubscribed meanwhile. Releasing it is the game's code too.
        drop(core);
        call_out_quietly(|| drop(handler));
        self.lock().ok()
    }
}

fn infallible(mut handler: impl FnMut(&[Change])) -> impl FnMut(&[Change]) -> Outcome {
    move |changes| {
        handler(changes);
        Ok(())
    }
}

impl Core {
    #[inline(always)]
    pub(super) fn next_call(&mut self) -> Option<Call> {
        self.events.keep_promises(&self.journal);
        self.events.next_call(&self.journal)
    }

    pub(super) fn needs_finishing(&self) -> bool {
        self.events.has_waiting() || self.replaced.is_some() || self.journal.has_skipped
    }
}
