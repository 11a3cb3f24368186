//! From a commit's log to queued changes, within the limits on the queue and on cascades.

use foldhash::HashMap;
use smol_str::SmolStr;

use super::directory::{Directory, Facts, Topics};
use super::effects::{self, Logged};
use super::queue::{Lineage, Queued};
use super::{Change, Events, current_thread};
use crate::base::{Cause, Error, Key, Order, Result, Store, StoreSet, error, limits};
use crate::state::{CellEdit, Edit, Journal, Origin, Replacement, State};
use crate::storage::{Item, Row};
use crate::stores::{Entity, KEPT, Number, QuantityDefinition, Sheet};

impl Events {
    /// Forgets the changes of a commit that failed.
    pub fn undo(&mut self) {
        self.queue.changes.truncate(self.queue.len());
        self.queue.trim();
    }

    /// Queues the log's changes that someone hears, or refuses them all.
    pub fn publish(&mut self, journal: &Journal) -> Result<()> {
        if self.withholds(journal.log()) {
            return Ok(());
        }
        let (cells, others) = (&journal.log().cells, &journal.log().others);
        if let Some(Edit::Replaced { old, by }) = others.first() {
            return self.queue_replacement(journal, old, by);
        }
        let [_, stores @ ..] = &self.subscriptions.directories;
        if stores.iter().all(Directory::is_empty) {
            return Ok(());
        }
        let has_effects = others.iter().any(|edit| matches!(edit, Edit::Effect(_) | Edit::Time { .. }));
        if cells.is_empty() && !has_effects {
            return Ok(());
        }
        let (room, starts) = (self.room(), self.net_starts(cells));
        let hears_effects = self.subscriptions.has_any(Store::Effects);
        let mut queue = |logged| {
            match logged {
                Logged::Cell(at) => {
                    let start = starts.as_ref().map_or(Some(cells[at].old), |starts| starts.get(&at).copied());
                    self.queue_cell(journal, &cells[at], start, None);
                }
                Logged::Effect(edit) => self.queue_effect(journal, edit),
            }
            if self.queue.changes.len() - self.queue.len() > room { Err(self.overflow()) } else { Ok(()) }
        };
        match has_effects {
            true => effects::in_order(journal, hears_effects).into_iter().try_for_each(queue)?,
            false => (0..cells.len()).try_for_each(|at| queue(Logged::Cell(at)))?,
        }
        if self.queue.changes.len() > self.queue.len() {
            self.check_cascade()?;
            self.commit(None);
        }
        Ok(())
    }

    /// A threshold judges a slot's net move in a commit. By the position of each slot's last change, this gives the
    /// value before its first. `None` if there is no need to tell.
    fn net_starts(&self, cells: &[CellEdit]) -> Option<HashMap<usize, u64>> {
        if cells.len() < 2 || !self.subscriptions.directories[Store::Ledger as usize].has_thresholds() {
            return None;
        }
        let mut slots = HashMap::default();
        for (at, edit) in cells.iter().enumerate().filter(|(_, edit)| edit.store == Store::Ledger && is_change(edit)) {
            slots.entry((edit.owner, edit.column)).or_insert((at, edit.old)).0 = at;
        }
        Some(slots.into_values().collect())
    }

    fn queue_cell(&mut self, journal: &Journal, edit: &CellEdit, start: Option<u64>, entity: Option<&Item<Entity>>) {
        if !self.subscriptions.has_any(edit.store) || !is_change(edit) {
            return;
        }
        let ((key, name), facts) = (id_of(journal, edit), facts_of(edit, start));
        if let Some(topics) = self.subscriptions.directories[edit.store as usize].heard_topics(key, name, facts) {
            self.push(Change::of(journal, edit, entity), edit.store, topics, facts);
        }
    }

    /// Whatever was saved must load, so a replacement counts as one change against the limits.
    fn queue_replacement(&mut self, journal: &Journal, old: &State, by: &Replacement) -> Result<()> {
        let Some(cause) = by.notice else { return Ok(()) };
        let is_whole = by.stores.contains(Store::World);
        let raises_changes = !is_whole && cause == Cause::Load && by.stores.contains(Store::Ledger);
        let is_noticed = |&store: &Store| match store {
            Store::World => is_whole,
            _ => !is_whole && by.stores.contains(store) && !(raises_changes && store == Store::Ledger),
        };
        let has_changes = raises_changes && self.subscriptions.has_any(Store::Ledger);
        let has_notices = Store::ALL.iter().any(is_noticed) && self.subscriptions.has_any(Store::World);
        if has_changes || has_notices || self.has_observers() {
            if !is_whole && self.room() == 0 {
                return Err(self.overflow());
            }
            self.check_cascade()?;
        }
        if is_whole {
            self.drop_waiting();
        }
        if has_changes {
            self.queue_loaded_quantities(journal, old);
            self.commit(Some(by.stores));
        }
        for store in Store::ALL.into_iter().filter(|store| has_notices && is_noticed(store)) {
            let topics = self.subscriptions.directories[Store::World as usize].whole_store();
            self.push(Change::notice(store, cause), Store::World, topics, Facts::default());
            self.commit(Some(StoreSet::default()));
        }
        self.recheck(journal, None, cause);
        Ok(())
    }

    /// A change for each value that a load moved, by entity name and then in registration order.
    fn queue_loaded_quantities(&mut self, journal: &Journal, old: &State) {
        let (before, after, none) = (&old.entities, &journal.state.entities, Row::default());
        let mut names: Vec<_> =
            before.unshared_with(after).flatten().flatten().map(|entity| entity.name.as_str()).collect();
        names.order_by(Ord::cmp);
        names.dedup();
        for name in names {
            let (before, after) = (before.by_name(name), after.by_name(name));
            let Some(entity) = after.or(before) else { continue };
            let [old, new] =
                [before, after].map(|held| held.map_or(&none, |held| &held.value.rows[QuantityDefinition::ROW]));
            for (column, old, new) in old.zip(new).filter(|&(column, old, new)| column < KEPT && old != new) {
                let initial = journal.definitions.quantities.ids[column].value.initial.to_bits();
                let read = [old, new].map(|bits| bits.unwrap_or(initial));
                let edit =
                    CellEdit::of::<QuantityDefinition>(entity, column, read, old.is_some(), Origin::Write(Cause::Load));
                self.queue_cell(journal, &edit, None, Some(entity));
            }
        }
    }

    pub(super) fn push(&mut self, change: Change, directory: Store, topics: Topics, facts: Facts) {
        let (newest_subscriber, lineage) = (self.subscriptions.newest, Lineage::default());
        self.queue.changes.push_back(Queued {
            change,
            directory,
            topics,
            facts,
            newest_subscriber,
            lineage,
            ends_commit: false,
        });
    }

    /// Makes the pushed changes part of the queue. `restored` is given for those of a replacement.
    pub(super) fn commit(&mut self, restored: Option<StoreSet>) {
        let (held, start, count) = (self.queue.len(), self.queue.end, self.queue.changes.len() - self.queue.len());
        let end = start + count as u64;
        let parent = self.turn().filter(|turn| turn.thread == current_thread()).map(|turn| {
            turn.until = end;
            turn.lineage
        });
        if let Some(parent) = parent.filter(|parent| parent.generation >= limits::FREE_GENERATIONS as u32) {
            *self.turns.cascades.entry(parent.root).or_default() += count;
        }
        let mut lineage =
            parent.map_or_else(Lineage::default, |parent| Lineage { generation: parent.generation + 1, ..parent });
        if let Some(restored) = restored {
            self.turns.loads = self.turns.loads.wrapping_add(1);
            (lineage.restored, lineage.load) = (restored, self.turns.loads);
        }
        for (position, queued) in (start..).zip(self.queue.changes.range_mut(held..)) {
            queued.lineage = Lineage { root: if parent.is_some() { lineage.root } else { position }, ..lineage };
            queued.ends_commit = position + 1 == end;
        }
        self.queue.end = end;
    }

    /// How many changes this commit may queue. The bound thread is about to empty the queue, so other threads' changes
    /// do not stand in its way.
    pub(super) fn room(&self) -> usize {
        let capacity =
            if self.bound_to == Some(current_thread()) { 2 * limits::EVENTS_HELD } else { limits::EVENTS_HELD };
        capacity.saturating_sub(self.queue.len()).min(limits::EVENTS_HELD)
    }

    pub(super) fn overflow(&self) -> Error {
        let (held, limit) = (self.queue.len(), limits::EVENTS_HELD);
        let advice = match self.bound_to {
            _ if held == 0 => "",
            Some(_) => "; dispatch on the thread that the world is bound to",
            None => "; dispatch to deliver them",
        };
        error!(
            Limit,
            "this write would overflow the event queue, which holds {held} of at most {limit} changes{advice}"
        )
    }

    pub(super) fn check_cascade(&mut self) -> Result<()> {
        let lineage = self.turn().filter(|turn| turn.thread == current_thread()).map(|turn| turn.lineage);
        let late = lineage.filter(|lineage| lineage.generation >= limits::FREE_GENERATIONS as u32);
        let spent = late.and_then(|lineage| self.turns.cascades.get(&lineage.root).copied()).unwrap_or(0);
        if spent < limits::HANDLER_CASCADE {
            return Ok(());
        }
        let first = self.queue.changes.get(self.queue.len());
        let target = first.map(|queued| format!(" to '{}'", queued.change.id.name)).unwrap_or_default();
        Err(error!(Limit, "refused a write{target}: a cascade of handlers made over {spent} changes in answer to one"))
    }
}

/// Whether the edit is one that subscribers hear of.
pub(super) fn is_change(edit: &CellEdit) -> bool {
    (edit.old != edit.new || edit.store == Store::Flags)
        && edit.column < KEPT
        && matches!(edit.origin, Origin::Write(_) | Origin::Withdrawal)
}

/// The key and the folded name of an edit's id or flag.
pub(super) fn id_of<'a>(journal: &'a Journal, edit: &CellEdit) -> (Key, &'a SmolStr) {
    fn identity<T>(id: &Item<T>) -> (Key, &SmolStr) {
        (id.key, &id.name)
    }
    match edit.store {
        Store::Flags => identity(&journal.state.flags[edit.owner]),
        Store::Ledger => identity(&journal.definitions.quantities.ids[edit.column]),
        _ => identity(&journal.definitions.attributes.ids[edit.column]),
    }
}

/// `start` is where the move began that thresholds judge at this edit, if they judge one.
pub(super) fn facts_of(edit: &CellEdit, start: Option<u64>) -> Facts {
    let is_removal = matches!(edit.origin, Origin::Write(Cause::Remove) | Origin::Withdrawal);
    let start = start.filter(|_| edit.store == Store::Ledger && !is_removal);
    Facts { entity_digest: edit.digest, movement: start.map(|start| (start.cast_signed(), edit.new.cast_signed())) }
}
