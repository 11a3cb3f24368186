//! Delivery for a host that takes the calls that are due and makes them itself, instead of being called back.

use parking_lot::Mutex;

use super::{Core, WORLDS, World};
use crate::base::callback::Logger;
use crate::base::handles::Guard;
use crate::base::{Cause, Key, Result, Store, error};
use crate::events::{Call, Listener, Memo, ThreadId, Versions, current_thread};
use crate::state::{CellEdit, Journal, Origin, ValueKind};

/// The turns whose world ended during a pulled call. Each holds its host's logger, so that a shutdown waits for it.
static ORPHANS: Mutex<Vec<(World, ThreadId, Logger)>> = Mutex::new(Vec::new());

/// What a host has at hand for one write.
pub(crate) struct Puller<'a> {
    /// For the value written and, in a transfer, the payee's.
    pub memos: [Option<&'a Memo>; 2],
    /// Whether it can call a handler from a [`Brief`], because it has the names that it wrote to.
    pub takes_briefs: bool,
    /// When it last read the text of the flag that it writes.
    pub text_stamp: u64,
}

/// A change without its names. The bits of a text mean nothing.
#[derive(Clone, Copy)]
pub(crate) struct Brief {
    pub cause: Cause,
    pub kinds: [ValueKind; 2],
    pub old: u64,
    pub new: u64,
}

/// What a host is to do after its write.
#[derive(Default)]
pub(crate) struct Due {
    /// It makes the calls that it is told of, and then takes more with [`World::pull`] until there is none.
    pub has_turn: bool,
    /// Who hears the briefs.
    pub subscription: Key,
    pub brief_count: usize,
    /// Not 0 if those are the turn's last calls so far: see [`Events::offer_end`](crate::events::Events::offer_end).
    pub token: u64,
    /// The time just after the write.
    pub time: u64,
}

impl World {
    /// Like [`Self::write`], for an edit of one value or a transfer, but leaves the calls to the host.
    /// `tell` takes each brief, with its position, while the lock is held.
    #[inline(always)]
    pub(crate) fn write_pulled<R>(
        self,
        puller: Puller,
        mut tell: impl FnMut(usize, Brief),
        edit: impl FnOnce(&mut Journal) -> Result<R>,
    ) -> Result<(R, Due)> {
        let mut core = self.lock()?;
        let (outcome, listener) = match core.stage(edit, if puller.takes_briefs { 2 } else { 0 }) {
            Ok(staged) => staged,
            Err(error) => {
                self.finish(core, false);
                return Err(error);
            }
        };
        let is_told = listener.is_some_and(|listener| core.hold_calls(listener, puller.text_stamp));
        let mut due = Due { has_turn: listener.is_some(), ..Due::default() };
        core.seal_around(|core| {
            due.time = core.time();
            for (at, (edit, memo)) in core.journal.log().cells.iter().zip(puller.memos).enumerate() {
                memo.inspect(|memo| memo.fill(due.time, edit.kinds[1], edit.new));
                if is_told {
                    tell(at, Brief::of(edit));
                    due.brief_count = at + 1;
                }
            }
        });
        if let Some(listener) = listener {
            due.token = core.events.offer_end().unwrap_or(0);
            due.subscription = Key(if is_told { listener.0 } else { 0 });
        } else if core.needs_finishing() {
            due.has_turn = self.finish_pulled(core);
        }
        Ok((outcome, due))
    }

    /// Says whether this thread now has the turn.
    fn finish_pulled(self, core: Guard<Core>) -> bool {
        let mut has_turn = false;
        self.finish_with(core, |core| {
            has_turn = self.take_turn(core).map(|mut core| core.events.begin_pulling()).is_some()
        });
        has_turn
    }

    /// The next call of this thread's turn, and a token if it is the last so far. `None` ends the turn.
    ///
    /// With `dispatches`, the thread has no turn yet, and takes one if changes are waiting.
    pub(crate) fn pull(self, dispatches: bool) -> Result<Option<(Call, u64)>> {
        let mut core = if dispatches {
            let Some(mut core) = self.take_turn(self.lock_for_dispatch()?) else { return Ok(None) };
            core.events.begin_pulling();
            core
        } else {
            self.lock().inspect_err(|_| self.end_orphaned_turn())?
        };
        if core.events.puller() != Some(current_thread()) {
            return Err(error!(InvalidArgument, "this thread has no turn to take calls in"));
        }
        let call = loop {
            let Some(call) = core.next_call() else { return Ok(None) };
            if !core.is_internal(call.listener) {
                break call;
            }
            let Some(locked) = self.call(core, call.listener, &call.changes) else {
                self.end_orphaned_turn();
                return Ok(None);
            };
            core = locked;
        };
        // A host that comes back lets go of a batch, which may be large.
        let token = if call.changes.len() == 1 { core.events.offer_end() } else { None };
        Ok(Some((call, token.unwrap_or(0))))
    }

    /// Takes the world out of the table. When this returns on any thread, nothing remembered of it passes for current.
    pub(super) fn remove(self) -> Result<Box<Core>> {
        let mut orphans = ORPHANS.lock();
        let mut core = WORLDS.remove(self.0)?;
        orphans.extend(core.events.puller().map(|thread| (self, thread, core.logger.clone())));
        core.events.versions = None;
        Ok(core)
    }

    fn end_orphaned_turn(self) {
        let mut orphans = ORPHANS.lock();
        let at = orphans.iter().position(|&(world, thread, _)| (world, thread) == (self, current_thread()));
        let ended = at.map(|at| orphans.swap_remove(at));
        // The last logger runs its host's release function.
        drop(orphans);
        drop(ended);
    }
}

/// Whether this thread is within a pulled call of one of these worlds, or of one that has ended.
pub(super) fn is_in_pulled_call(worlds: &[World]) -> bool {
    let own = current_thread();
    worlds.iter().any(|world| world.lock().is_ok_and(|mut core| core.events.puller() == Some(own)))
        || ORPHANS.lock().iter().any(|&(_, thread, _)| thread == own)
}

impl Core {
    /// For edits that skipped the queue: holds each call that the host will not make at once. Says whether it can make
    /// the first, which it cannot without a text that it neither remembers nor wrote.
    #[inline(always)]
    fn hold_calls(&mut self, listener: Listener, text_stamp: u64) -> bool {
        // It takes whole batches, so a transfer's two edits never skip the queue for it.
        if self.is_internal(listener) {
            self.events.hold_call(&self.journal, listener, false);
            return false;
        }
        let cells = &self.journal.log().cells;
        let knows_text =
            |versions: &Versions| versions.is_current(Versions::word(Store::Flags, cells[0].digest, 0), text_stamp);
        let knows_old = cells[0].kinds[0] != ValueKind::Text || self.events.versions.as_ref().is_some_and(knows_text);
        let is_told =
            knows_old && (cells[0].kinds[1] != ValueKind::Text || cells[0].origin == Origin::Write(Cause::Set));
        if !is_told || cells.len() > 1 {
            self.events.hold_call(&self.journal, listener, is_told);
        }
        is_told
    }

    fn is_internal(&mut self, listener: Listener) -> bool {
        self.events.subscriptions.get(listener).is_some_and(|subscriber| subscriber.is_internal)
    }
}

impl Brief {
    fn of(edit: &CellEdit) -> Self {
        let cause = if let Origin::Write(cause) = edit.origin { cause } else { Cause::Load };
        Self { cause, kinds: edit.kinds, old: edit.old, new: edit.new }
    }
}
