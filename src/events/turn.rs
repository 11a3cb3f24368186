//! The delivery engine. One thread at a time has the turn, and takes the calls that are due one by one.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};

use foldhash::HashMap;

use super::queue::Lineage;
use super::{Call, Events, Listener, Versions};
use crate::base::{StoreSet, limits};
use crate::state::Contents;

pub(crate) type ThreadId = u64;

/// Cheaper than the standard library's id, which costs two atomic operations to read.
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

#[derive(Default)]
pub(super) struct Turns {
    pub current: Option<Turn>,
    /// The handlers that are waiting for a save, while delivery goes on within their call.
    suspended: Vec<(Listener, Lineage)>,
    /// The calls for those handlers, which must wait until they return.
    deferred: Vec<Call>,
    /// One for each thread that waits for the turn. Dropping it wakes that thread.
    waiters: Vec<Sender<()>>,
    /// How many late changes descend from each first one.
    pub cascades: HashMap<u64, usize>,
    pub loads: u16,
    /// The last load for which a skipped write was logged.
    logged_load: u16,
}

pub(super) struct Turn {
    pub thread: ThreadId,
    /// The position in the queue at which the turn ends.
    pub until: u64,
    /// The lineage of the call under way.
    pub lineage: Lineage,
    running: Listener,
    /// How many more changes of other threads it takes on.
    allowance: u64,
    /// Whether a thread gave up waiting during the call under way, which may be waiting for that thread.
    is_stalled: bool,
    /// Whether a save waits for the queue to be empty.
    is_for_save: bool,
    /// Whether the host makes its calls, and so comes back for more even if the world ends.
    pub is_pulled: bool,
    /// Whether the host has a token, with which it may go on and end the turn by itself.
    pub is_offered: bool,
}

impl Turns {
    pub fn note_call(&mut self, listener: Listener, lineage: Lineage) {
        self.current.iter_mut().for_each(|turn| turn.note_call(listener, lineage));
    }

    /// Whether ending the turn takes nothing but forgetting it.
    pub fn is_simple(&self) -> bool {
        self.suspended.is_empty() && self.waiters.is_empty() && self.cascades.is_empty()
    }
}

impl Turn {
    fn note_call(&mut self, listener: Listener, lineage: Lineage) {
        (self.running, self.lineage, self.is_stalled) = (listener, lineage, false);
    }

    /// Extends the turn to `end`, over other threads' changes, if it still takes that many on.
    fn take_on(&mut self, end: u64) -> bool {
        let left = self.allowance.checked_sub(end - self.until).or(self.is_stalled.then_some(0));
        left.inspect(|&left| (self.allowance, self.until) = (left, end)).is_some()
    }
}

/// What a thread that has written is to do about the queue.
pub(crate) enum Claim {
    /// Nothing waits, or another thread or an outer call will deliver it.
    Nothing,
    /// It has the turn, and takes [`Events::next_call`] until there is none.
    Deliver,
    /// The thread that has the turn has taken on enough. This disconnects when that turn ends.
    Wait(Receiver<()>),
}

impl Events {
    pub fn has_waiting(&self) -> bool {
        self.queue.start != self.queue.end
    }

    pub fn claim_turn(&mut self) -> Claim {
        if !self.has_waiting() || self.own_hold().is_some() {
            return Claim::Nothing;
        }
        let (thread, end, bound_to) = (current_thread(), self.queue.end, self.bound_to);
        let Some(turn) = self.turn() else {
            if bound_to.is_some_and(|bound| bound != thread) {
                return Claim::Nothing;
            }
            self.begin_turn(thread, Listener(0), end);
            return Claim::Deliver;
        };
        if turn.thread == thread || !turn.is_for_save && (bound_to.is_some() || turn.take_on(end)) {
            return Claim::Nothing;
        }
        let (sender, receiver) = channel();
        self.turns.waiters.push(sender);
        Claim::Wait(receiver)
    }

    /// After a wait that ran out: from now until the running handler returns, the turn takes on all changes.
    pub fn note_stall(&mut self) {
        self.turn().into_iter().for_each(|turn| (turn.is_stalled, turn.is_for_save) = (true, false));
    }

    /// Says whether this thread is in a handler and may deliver from there. If so, it must take [`Self::next_call`]
    /// until there is none.
    pub fn nest_turn(&mut self) -> bool {
        let may_nest = self.turns.suspended.len() < limits::NESTED_DELIVERIES && self.own_hold().is_none();
        let own = self.turn().filter(|turn| turn.thread == current_thread() && may_nest);
        let running = own.map(|turn| (turn.running, turn.lineage));
        self.turns.suspended.extend(running);
        running.is_some()
    }

    /// Makes this thread's turn last until the queue is empty, and other threads hold back meanwhile.
    pub fn extend_turn_for_save(&mut self) {
        let end = self.queue.end;
        self.turn().into_iter().for_each(|turn| (turn.until, turn.is_for_save) = (end, true));
    }

    /// Whether this thread would deliver a new change next, if it went through the queue.
    #[inline(always)]
    pub fn may_skip_queue(&mut self) -> bool {
        let has_ended = |turn: &Turn| turn.is_offered && self.versions.as_ref().is_some_and(Versions::is_taken);
        !self.has_waiting()
            && self.holds.is_empty()
            && self.bound_to.is_none_or(|bound| bound == current_thread())
            && (self.turns.current.as_ref().is_none_or(has_ended) || self.turn().is_none())
    }

    /// Takes the turn for `count` changes, once [`Self::may_skip_queue`] has allowed it. The first call is for the one
    /// at `position`.
    #[inline(always)]
    pub fn skip_queue(&mut self, count: usize, listener: Listener, position: usize) {
        // Each has a position like any other change, by which its cascade is counted.
        let (thread, first) = (current_thread(), self.queue.end);
        (self.queue.start, self.queue.end) = (first + count as u64, first + count as u64);
        self.begin_turn(thread, listener, first + position as u64);
    }

    /// For the thread that has the turn, each time that its last call has returned. `None` ends the turn.
    #[inline(always)]
    pub fn next_call(&mut self, contents: &Contents) -> Option<Call> {
        let call = if self.has_waiting() || !self.queue.calls.is_empty() { self.find_call(contents) } else { None };
        if call.is_none() {
            self.end_turn();
        }
        call
    }

    fn find_call(&mut self, contents: &Contents) -> Option<Call> {
        let (queue, Turns { current, suspended, deferred, .. }) = (&mut self.queue, &mut self.turns);
        let turn = current.as_mut()?;
        loop {
            while let Some(mut call) = queue.calls.pop_front() {
                if suspended.iter().any(|&(listener, _)| listener == call.listener) {
                    deferred.push(call);
                } else if self.subscriptions.admit(&mut call, contents) {
                    turn.note_call(call.listener, call.lineage);
                    return Some(call);
                }
            }
            let is_entitled = queue.is_within_commit || self.bound_to.is_none_or(|bound| bound == turn.thread);
            if queue.start >= turn.until && turn.is_for_save {
                turn.take_on(queue.end);
            }
            if queue.start >= turn.until || !is_entitled {
                return None;
            }
            queue.advance(&mut self.subscriptions);
        }
    }

    /// The stores that this thread may not write, because it is answering the load that restored them.
    pub fn restored_stores(&self) -> StoreSet {
        match &self.turns.current {
            Some(turn) if !turn.lineage.restored.is_empty() && turn.thread == current_thread() => turn.lineage.restored,
            _ => StoreSet::default(),
        }
    }

    /// After a skipped write: says whether it is the first for its load.
    pub fn is_first_skip(&mut self) -> bool {
        let load = self.turns.current.as_ref().map_or(0, |turn| turn.lineage.load);
        std::mem::replace(&mut self.turns.logged_load, load) != load
    }

    /// Drops all that has not been delivered.
    pub(super) fn drop_waiting(&mut self) {
        self.queue.clear();
        self.turns.deferred.clear();
    }

    /// Every use of the turn comes through here, since a host may have ended it.
    #[inline(always)]
    pub(super) fn turn(&mut self) -> Option<&mut Turn> {
        if self.turns.current.as_ref().is_some_and(|turn| turn.is_offered) {
            self.withdraw_offer();
        }
        self.turns.current.as_mut()
    }

    fn begin_turn(&mut self, thread: ThreadId, running: Listener, root: u64) {
        let (until, allowance) = (self.queue.end, limits::OTHERS_EVENTS);
        let lineage = Lineage { root, ..Lineage::default() };
        self.turns.current = Some(Turn {
            thread,
            until,
            lineage,
            running,
            allowance,
            is_stalled: false,
            is_for_save: false,
            is_pulled: false,
            is_offered: false,
        });
    }

    fn end_turn(&mut self) {
        let turns = &mut self.turns;
        match (turns.suspended.pop(), &mut turns.current) {
            (Some(outer), Some(turn)) => {
                (turn.running, turn.lineage) = outer;
                turn.is_for_save &= !turns.suspended.is_empty();
                turns.deferred.drain(..).rev().for_each(|call| self.queue.calls.push_front(call));
            }
            _ => {
                turns.current = None;
                if !turns.is_simple() {
                    turns.waiters.clear();
                    turns.cascades.clear();
                }
            }
        }
    }
}
