//! Replacing the state and handing it to the sections' owners, as one change.
//!
//! Owners must see the new state, yet one may still refuse a load. So the swap raises nothing at first, and neither
//! does what the owners write. Then either the whole is announced, or the former state comes back.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use super::owners::Owner;
use super::{SectionRequest, World};
use crate::base::{Cause, Result, StoreSet};
use crate::state::{Dirtiness, IdFilter, Journal, Section, State};
use crate::storage::NameTable;

/// All that is needed to take a swap back.
struct Before {
    state: State,
    dirtiness: Dirtiness,
    /// The sections as they were stored before the load asked their owners to capture.
    stored: Option<NameTable<Section>>,
}

/// Keeps this thread's commits unheard. It ends when dropped, so that a panic cannot leave the thread deaf.
struct Silence(World);

impl Silence {
    fn begin(world: World) -> Result<Self> {
        world.lock()?.events.hold();
        Ok(Self(world))
    }

    fn end(self) -> Result<crate::events::Hold> {
        let world = std::mem::ManuallyDrop::new(self).0;
        Ok(world.lock()?.events.release())
    }
}

impl Drop for Silence {
    fn drop(&mut self) {
        let _ = self.0.lock().map(|mut core| core.events.release());
    }
}

impl World {
    /// `swap` replaces the state, and `is_handed` chooses owners by their section. Only a load can be refused.
    pub(super) fn restore(
        self,
        cause: Cause,
        is_handed: IdFilter,
        stored: Option<NameTable<Section>>,
        swap: &mut dyn FnMut(&mut Journal) -> Result<()>,
    ) -> Result<()> {
        let core = self.lock()?;
        if !core.owners.has_any(is_handed) {
            return self.write_locked(core, swap);
        }
        drop(core);

        let silence = Silence::begin(self)?;
        let (before, owners) = {
            let mut core = self.lock()?;
            let before =
                Before { state: core.journal.state.clone(), dirtiness: core.journal.dirtiness.clone(), stored };
            core.commit_queued(swap)?;
            let owners = core.owners.list(is_handed);
            owners.iter().for_each(|owner| owner.is_waiting.store(true, SeqCst));
            (before, owners)
        };
        for (position, owner) in owners.iter().enumerate() {
            if cause != Cause::Load {
                self.hand_or_keep_aside(owner, false);
            } else if let Err(refusal) = self.hand(owner) {
                return self.take_back(silence, before, &owners, position).and(Err(refusal));
            }
        }
        let stores = silence.end()?.stores;
        if let Err(error) = self.announce(before.state.clone(), stores, cause) {
            return self.take_back(Silence::begin(self)?, before, &owners, owners.len()).and(Err(error));
        }
        Ok(())
    }

    /// Hands an owner its section, for a call that a refusal must not fail. A refused payload is kept aside, and the
    /// owner goes on with what it holds.
    pub(super) fn hand_or_keep_aside(self, owner: &Owner, needs_check: bool) {
        let Ok(payload) = self.sections().get(&owner.name) else { return };
        let checked =
            payload.iter().filter(|_| needs_check).try_for_each(|payload| owner.ask(SectionRequest::Check(payload)));
        if let Err(refusal) = checked.and_then(|()| owner.ask(SectionRequest::Restore(payload.as_ref()))) {
            let kept = payload.map(|payload| self.write_quietly(|journal| journal.keep_refused(&owner.name, payload)));
            let outcome = if kept == Some(Ok(())) { "; the payload is kept aside" } else { "" };
            owner.callback.logger.log(&format!("{refusal}{outcome}"));
        }
        owner.is_waiting.store(false, SeqCst);
    }

    fn hand(self, owner: &Owner) -> Result<()> {
        owner.ask(SectionRequest::Restore(self.sections().get(&owner.name)?.as_ref()))?;
        owner.is_waiting.store(false, SeqCst);
        Ok(())
    }

    /// Undoes a swap, and hands the former payloads to the first `handed` owners, who have taken the new state.
    fn take_back(self, silence: Silence, mut before: Before, owners: &[Arc<Owner>], handed: usize) -> Result<()> {
        self.write_quietly(|journal| journal.roll_back(&before.state))?;
        for owner in owners[..handed].iter().rev() {
            owner.ask_or_log(SectionRequest::Restore(before.state.section(&owner.name).as_ref()));
        }
        // Roll back once more, to undo what the owners have just written.
        if let Some(stored) = before.stored {
            before.state.sections = stored;
        }
        let mut core = self.lock()?;
        let outcome = core.commit_queued(|journal| journal.roll_back(&before.state));
        core.journal.dirtiness = before.dirtiness;
        owners.iter().for_each(|owner| owner.is_waiting.store(false, SeqCst));
        self.finish(core, false);
        // What another thread wrote meanwhile was heard, and is now gone.
        match silence.end()?.is_disturbed {
            true => outcome.and_then(|()| self.announce(before.state, StoreSet::ALL, Cause::Rollback)),
            // It may also have told an observer a value that is now gone.
            false => outcome.and_then(|()| self.write_observed(None, |_| Ok(()))),
        }
    }

    fn announce(self, old: State, stores: StoreSet, cause: Cause) -> Result<()> {
        self.write(|journal| {
            journal.announce(old, stores, cause);
            Ok(())
        })
    }
}
