//! Delivery for a host that takes the calls that are due and makes them itself, instead of being called back.

use parking_lot::Mutex;

use super::{Core, WORLDS, World};
use crate::base::callback::Logger;
use crate::base::handles::Guard;
use crate::base::{Cause, Key, Result, Store, error};
use crate::events::{Call, FirstCall, Listener, Memo, ThreadId, Versions, current_thread};
use crate::state::{CellEdit, Journal, Origin, ValueKind};

/// The turns whose world ended during a pulled call. Each holds its host's logger, so that a shutdown waits for it.
static ORPHANS: Mutex<Vec<(World, ThreadId, Logger)>> = Mutex::new(Vec::new());

/// What a host has at hand for one write.
#[derive(Default)]
pub(crate) struct Puller<'a> {
    /// For the flag that it writes.
    pub memo: Option<&'a Memo>,
    /// Whether it can call a handler from a [`Brief`], because it has the names that it wrote to.
    pub takes_briefs: bool,
    /// When it last read the text of the flag that it writes.
    pub text_stamp: u64,
}

/// A change without its names. The bits of a text mean nothing.
#[derive(Clone, Copy)]
pub(crate) struct Brief {
    pub cause: Cause,
    /// Two [`ValueKind`]s.
    pub kinds: [u8; 2],
    pub old: u64,
    pub new: u64,
}

/// What a host is told of its write, piece by piece, so that each goes straight to the host's memory.
pub(crate) enum Told {
    Change(Brief),
    /// The second change of a transfer.
    Payee(Brief),
    /// The subscription to call first. The version words have the others.
    FirstCall(Key),
    /// It makes so many calls, and then takes more with [`World::pull`] until there is none. The token is not 0
    /// if they are the turn's last so far: see [`Events::offer_end`](crate::events::Events::offer_end).
    Turn {
        calls: usize,
        for_first: usize,
        token: u64,
    },
    NoTurn,
    /// The time on the clock of the version words, just after the write.
    Time(u64),
}

impl World {
    /// Like [`Self::write_value`], but leaves the calls to the host.
    #[inline(always)]
    pub(crate) fn write_pulled(
        self,
        store: Store,
        puller: Puller,
        tell: impl Fn(Told),
        edit: impl FnOnce(&mut Journal) -> Result<()>,
    ) -> Result<()> {
        let mut core = self.lock()?;
        let mut written = None;
        let edit = |journal: &mut Journal| {
            edit(journal)?;
            if store == Store::Flags {
                written = journal.log().cells.first().map(|edit| (edit.kinds[1], edit.new));
            }
            Ok(())
        };
        let committed = core.commit_value(
            store,
            edit,
            #[inline(always)]
            |core| puller.takes_briefs && (store != Store::Flags || core.can_tell(puller.text_stamp)),
        );
        if let (Ok(_), Some((kind, bits)), Some(memo)) = (&committed, written, puller.memo) {
            memo.fill(core.time(), kind, bits);
            tell(Told::Time(core.time()));
        }
        let Ok(((), Some(FirstCall { listener, position }))) = committed else {
            let has_turn = core.needs_finishing() && self.finish_pulled(core, committed.is_ok());
            tell(if has_turn { Told::Turn { calls: 0, for_first: 0, token: 0 } } else { Told::NoTurn });
            return committed.map(drop);
        };
        let edit = CellEdit { store, ..core.journal.log().cells[0] };
        tell(Told::Change(Brief::of(&edit)));
        if let (Store::Ledger, [_, payee]) = (store, &core.journal.log().cells[..]) {
            tell(Told::Payee(Brief::of(payee)));
        }
        core.journal.commit_values(Some(&edit));
        tell(Told::FirstCall(Key(listener.0)));
        let (mut calls, mut for_first) = (1, 1 - position);
        for (listener, position) in core.events.promised_calls() {
            core.events.versions.iter().for_each(|versions| versions.show_call(calls, listener));
            (calls, for_first) = (calls + 1, for_first + 1 - position);
        }
        tell(Told::Turn { calls, for_first, token: core.events.offer_end() });
        Ok(())
    }

    /// Says whether this thread now has the turn.
    #[cold]
    fn finish_pulled(self, core: Guard<Core>, delivers: bool) -> bool {
        let mut has_turn = false;
        self.finish_with(core, |core| {
            has_turn = delivers && self.take_turn(core).map(|mut core| core.events.begin_pulling()).is_some()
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
        let is_last = call.changes.len() == 1 && core.events.has_told_all();
        Ok(Some((call, if is_last { core.events.offer_end() } else { 0 })))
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
    /// Whether the host can make the call for the log's one edit, which it cannot without a text that it neither
    /// remembers nor wrote.
    fn can_tell(&self, text_stamp: u64) -> bool {
        let edit = &self.journal.log().cells[0];
        let knows_text = |versions: &Versions| versions.is_current(Versions::flag_word(edit.digest), text_stamp);
        (edit.kinds[0] != ValueKind::Text || self.events.versions.as_ref().is_some_and(knows_text))
            && (edit.kinds[1] != ValueKind::Text || edit.origin == Origin::Write(Cause::Set))
    }

    fn is_internal(&mut self, listener: Listener) -> bool {
        self.events.subscriptions.get(listener).is_some_and(|subscriber| subscriber.interest.is_internal)
    }
}

impl Brief {
    fn of(edit: &CellEdit) -> Self {
        Self {
            cause: edit.origin.cause(),
            kinds: [edit.kinds[0] as u8, edit.kinds[1] as u8],
            old: edit.old,
            new: edit.new,
        }
    }
}
