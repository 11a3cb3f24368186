//! Observing one value: for a display, which needs to know what it is, however it got there.

use smol_str::SmolStr;

use super::World;
use crate::base::callback::{Callback, Outcome};
use crate::base::{Cause, Error, Key, OwnedRef, Result, Store};
use crate::events::{Change, Filter, Ids};
use crate::state::Journal;
use crate::stores::{AttributeDefinition, Definitions, QuantityDefinition};

impl World {
    /// Calls `handler` with the value now, and whenever it differs from what the handler was last told. The filter
    /// names a store, one id and, unless that is a flag, an entity. An id that is not registered waits until it is.
    ///
    /// The first call waits for [`Self::deliver`], so that the caller has the key by then. End it with
    /// [`Self::unsubscribe`].
    pub fn observe_queued(
        self,
        filter: &Filter,
        handler: impl FnMut(&[Change]) -> Outcome + Send + 'static,
    ) -> Result<Key> {
        let mut guard = self.lock()?;
        let core = &mut *guard;
        let interest = filter.resolve_observed(&core.journal)?;
        core.events.check_room_to_observe()?;
        let key = core.events.subscriptions.reserve()?;
        let handler = Callback { function: Box::new(handler) as _, logger: core.logger.clone() };
        core.events.subscriptions.add(key, interest, handler);
        core.events.queue_first_call(&core.journal, key);
        if let Some(error) = mix_up(&core.journal.definitions, filter) {
            let logger = core.logger.clone();
            drop(guard);
            logger.log(&format!("an observer will hear of no change: {error}"));
        }
        Ok(key)
    }

    /// For an edit that raises no changes, such as a definition. It runs handlers only if an observed value has moved.
    /// `only` is the one store and folded id that it can affect, if that is known.
    pub(super) fn write_observed<R>(
        self,
        only: Option<(Store, SmolStr)>,
        edit: impl FnOnce(&mut Journal) -> Result<R>,
    ) -> Result<R> {
        let mut guard = self.lock()?;
        let core = &mut *guard;
        let outcome = core.commit_queued(edit);
        let is_due = outcome.is_ok() && core.events.recheck(&core.journal, only, Cause::Load);
        self.finish(guard, is_due);
        outcome
    }
}

/// An id that may yet be registered is no mistake. One that is known to be something else most likely is.
fn mix_up(all: &Definitions, filter: &Filter) -> Option<Error> {
    let Ids::One(OwnedRef::Name(id)) = &filter.ids else { return None };
    match filter.store {
        Store::Ledger => all.mix_up::<QuantityDefinition>(id),
        Store::Attributes => all.mix_up::<AttributeDefinition>(id),
        _ => all
            .flags
            .as_ref()
            .filter(|rules| matches!(rules.claim(id), Some((_, 1..))))
            .map(|rules| rules.undeclared(id)),
    }
}
