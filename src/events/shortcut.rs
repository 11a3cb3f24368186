//! The way past the queue, for the changes of a single write that this thread would deliver next in any case.
//!
//! The calls are those that the queue would give, in the same order. All but the first are only promised: if anything
//! happens in between, such as a handler's own write, the rest join the queue after all.

use smallvec::smallvec;

use super::publish::{facts_of, id_of, is_change};
use super::queue::Lineage;
use super::subscriptions::Subscriptions;
use super::{Call, Change, Events, Listener, Listeners};
use crate::state::{CellEdit, Journal, ValueKind};

/// The most calls that skip the queue together.
pub(super) const DIRECT_CALLS: usize = 8;

/// How a write's changes reach their listeners.
pub(crate) enum Delivery {
    /// Nobody hears them.
    None,
    Direct(FirstCall),
    Queued,
}

#[derive(Clone, Copy)]
pub(crate) struct FirstCall {
    pub listener: Listener,
    /// The position of its edit in the log.
    pub position: usize,
}

#[derive(Default)]
pub(super) struct Promises {
    /// A write's edit, or a transfer's two.
    edits: Vec<CellEdit>,
    /// The position in the queue that the first of them took.
    start: u64,
    calls: Vec<Listener>,
    /// How many of the calls are for the first edit, and how many have begun.
    for_first: usize,
    begun: usize,
}

impl Promises {
    /// Leaves none of the calls still to be made.
    pub fn close(&mut self) {
        self.begun = self.calls.len();
    }

    /// The calls that have not begun, each with the position of its edit.
    #[inline(always)]
    fn remaining(&self) -> impl Iterator<Item = (Listener, usize)> {
        (self.begun..self.calls.len()).map(|at| (self.calls[at], usize::from(at >= self.for_first)))
    }
}

impl Events {
    /// `edit` is a copy of the one at this position in the log.
    #[inline(always)]
    pub fn listeners(&mut self, journal: &Journal, edit: &CellEdit, position: usize) -> Listeners {
        let directory = &self.subscriptions.directories[edit.store as usize];
        if directory.is_empty() || !is_change(edit) {
            return Listeners::None;
        }
        directory.only.map_or_else(|| self.routed_listeners(journal, position), Listeners::One)
    }

    #[cold]
    fn routed_listeners(&mut self, journal: &Journal, position: usize) -> Listeners {
        let edit = &journal.log().cells[position];
        let (key, name) = id_of(journal, edit);
        self.subscriptions.directories[edit.store as usize].listeners(key, name, edit.digest)
    }

    /// If the delivery is direct, this promises the calls after the first. `of_only` is who hears the log's only edit.
    pub fn promise_calls(&mut self, journal: &Journal, of_only: Option<Listeners>, may_skip: bool) -> Delivery {
        let Some(edits @ ([first] | [first, _])) = journal.log().only_cells() else { return Delivery::Queued };
        let may_skip = may_skip && self.may_skip_queue();
        self.promises.calls.clear();
        let of_first = of_only.unwrap_or_else(|| self.listeners(journal, first, 0));
        self.list_calls(first, of_first);
        self.promises.for_first = self.promises.calls.len();
        if let [_, second] = edits {
            let of_second = self.listeners(journal, second, 1);
            self.list_calls(second, of_second);
        }
        let (promises, subscriptions) = (&mut self.promises, &mut self.subscriptions);
        let count = promises.calls.len();
        // A text, and the name of a flag that was unset, last only as long as the log.
        let lasts = || !matches!(first.kinds, [ValueKind::Text, _] | [_, ValueKind::Text | ValueKind::None]);
        let (is_alone, mut has_observers) = (count == 1 && edits.len() == 1, false);
        promises.begun = 0;
        let is_direct = may_skip
            && (is_alone || count <= DIRECT_CALLS && lasts())
            && promises.remaining().all(|(listener, position)| {
                subscriptions.hears_as_is(listener, journal, &edits[position], is_alone, &mut has_observers)
            });
        let Some((listener, position)) = promises.remaining().next().filter(|_| is_direct) else {
            promises.close();
            return if count == 0 { Delivery::None } else { Delivery::Queued };
        };
        for (listener, position) in promises.remaining().take_while(|_| has_observers) {
            subscriptions.note_told(listener, journal.log().decode(edits[position].kinds[1], edits[position].new));
        }
        promises.edits.clear();
        promises.edits.extend_from_slice(edits);
        (promises.start, promises.begun) = (self.queue.end, 1);
        Delivery::Direct(FirstCall { listener, position })
    }

    fn list_calls(&mut self, edit: &CellEdit, listeners: Listeners) {
        let (directory, calls) = (&self.subscriptions.directories[edit.store as usize], &mut self.promises.calls);
        match listeners {
            Listeners::None => {}
            Listeners::One(only) => calls.push(only),
            Listeners::Along(route) => directory.collect_along(route, facts_of(edit, Some(edit.old)), calls),
        }
    }

    /// The promised calls that have not begun, each with the position of its edit.
    pub fn promised_calls(&self) -> impl Iterator<Item = (Listener, usize)> {
        self.promises.remaining()
    }

    /// Begins the next promised call, and gives its listener and its edit.
    pub fn begin_promised_call(&mut self) -> Option<(Listener, &CellEdit)> {
        let (listener, position) = self.promised_calls().next()?;
        self.promises.begun += 1;
        self.turns.note_call(listener, self.lineage_of(position));
        Some((listener, &self.promises.edits[position]))
    }

    /// Queues the promised calls. It must come before any edit, which could free their names, and before other calls.
    pub fn keep_promises(&mut self, journal: &Journal) {
        if self.promises.begun < self.promises.calls.len() {
            self.queue_promised_calls(journal);
        }
    }

    #[cold]
    fn queue_promised_calls(&mut self, journal: &Journal) {
        // A host that pulls may have made them by now.
        self.turn();
        for (listener, position) in self.promises.remaining() {
            let (change, lineage) =
                (Change::of(journal, &self.promises.edits[position], None), self.lineage_of(position));
            self.subscriptions.note_told(listener, change.old.clone());
            self.queue.calls.push_back(Call { listener, changes: smallvec![change], lineage });
        }
        self.promises.close();
    }

    fn lineage_of(&self, position: usize) -> Lineage {
        Lineage { root: self.promises.start + position as u64, ..Lineage::default() }
    }
}

impl Subscriptions {
    /// Whether the queue would give a listener just this edit's change, in its turn.
    fn hears_as_is(
        &mut self,
        listener: Listener,
        journal: &Journal,
        edit: &CellEdit,
        is_alone: bool,
        has_observers: &mut bool,
    ) -> bool {
        let Some(subscriber) = self.get(listener) else { return false };
        let interest = &subscriber.interest;
        *has_observers |= interest.is_observer;
        // A whole batch is called after the others, and an observer gets what it last knew as the old value.
        !interest.is_internal
            && (is_alone || !interest.whole_batch)
            && interest.takes_entity(|| &journal.state.entities[edit.owner].name)
            && (!interest.is_observer || subscriber.told == Some(journal.log().decode(edit.kinds[0], edit.old)))
    }
}
