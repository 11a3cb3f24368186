//! Observing one value: for a display, which needs to know what it is, however it got there.

use smol_str::SmolStr;

use super::{Attributes, Flags, Ledger, World};
use crate::base::callback::{Callback, Outcome};
use crate::base::{Cause, Key, Ref, Result, Store, Value};
use crate::events::{Change, Filter, Ids};
use crate::state::Journal;

impl World {
    /// Calls `handler` with the value now, and whenever it differs from what the handler was last told. The filter
    /// names a store, one id and, unless that is a flag, an entity. An id that is not registered waits until it is.
    ///
    /// End it with [`Self::unsubscribe`].
    pub fn observe(self, filter: &Filter, handler: impl FnMut(&[Change]) -> Outcome + Send + 'static) -> Result<Key> {
        self.observe_queued(filter, handler).inspect(|_| self.deliver())
    }

    /// Like [`Self::observe`], but leaves the first call in the queue, for a caller that needs the key before it.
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
        Ok(key)
    }

    /// Delivers the changes that are waiting, if this thread may and the world still exists.
    pub fn deliver(self) {
        self.lock().into_iter().for_each(|core| self.finish(core, true));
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

    fn observe_value(
        self,
        (store, entity, id): (Store, Option<Ref>, Ref),
        mut handler: impl FnMut(&Value) + Send + 'static,
    ) -> Result<Key> {
        let entity = entity.map(|entity| entity.owned(&"the entity")).transpose()?;
        self.observe(&Filter { ids: Ids::One(id.owned(&"the id")?), entity, ..Filter::new(store) }, move |changes| {
            changes.iter().for_each(|change| handler(&change.new));
            Ok(())
        })
    }
}

impl Ledger {
    /// See [`World::observe`].
    pub fn observe<'a>(
        self,
        entity: impl Into<Ref<'a>>,
        id: impl Into<Ref<'a>>,
        mut handler: impl FnMut(i64) + Send + 'static,
    ) -> Result<Key> {
        self.0.observe_value((Store::Ledger, Some(entity.into()), id.into()), move |value| {
            if let Value::Int(value) = *value {
                handler(value);
            }
        })
    }
}

impl Attributes {
    /// See [`World::observe`].
    pub fn observe_base<'a>(
        self,
        entity: impl Into<Ref<'a>>,
        id: impl Into<Ref<'a>>,
        mut handler: impl FnMut(f64) + Send + 'static,
    ) -> Result<Key> {
        self.0.observe_value((Store::Attributes, Some(entity.into()), id.into()), move |value| {
            if let Value::Float(base) = *value {
                handler(base);
            }
        })
    }
}

impl Flags {
    /// See [`World::observe`]. The handler gets what [`Self::get`] would give.
    pub fn observe<'a>(self, flag: impl Into<Ref<'a>>, handler: impl FnMut(&Value) + Send + 'static) -> Result<Key> {
        self.0.observe_value((Store::Flags, None, flag.into()), handler)
    }
}
