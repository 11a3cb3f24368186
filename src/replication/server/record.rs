//! What a world's commits have touched since any feed last asked. All its feeds share it.
//!
//! Cells come from the log. All else is found by [comparing](super::compare) when a feed asks.

use super::compare::{self, Baseline};
use crate::base::limits::FEED_BACKLOG;
use crate::base::{Cause, Store};
use crate::replication::definitions::moves_values;
use crate::replication::place::{Place, Table, VISIBILITY, WHOLE, place, put_in_order, value};
use crate::state::{CellEdit, Contents, Edit, Journal, Origin, State};

pub(in crate::replication) struct Record {
    /// In no order, and with repeats. `None` once there are too many to list.
    touched: Option<Vec<Place>>,
    /// The state before the first load or rollback. Comparing with it finds all later writes too.
    replaced: Option<Box<State>>,
    baseline: Baseline,
    has_commits: bool,
    is_redefined: bool,
    kept_counters: usize,
}

pub(super) struct Taken {
    /// In order. `None` if every feed must start again.
    pub places: Option<Vec<Place>>,
    /// The state that was held to compare with.
    pub replaced: Option<Box<State>>,
}

impl Record {
    pub fn new(contents: &Contents) -> Self {
        let (baseline, kept_counters) = (Baseline::new(contents), contents.state.counters.kept.len());
        Self {
            touched: Some(Vec::new()),
            replaced: None,
            baseline,
            has_commits: false,
            is_redefined: false,
            kept_counters,
        }
    }

    /// If the commit is undone after all, some values are only sent again.
    pub fn note(&mut self, journal: &Journal) {
        let log = journal.log();
        self.has_commits = true;
        for edit in &log.others {
            match edit {
                Edit::Definitions => {
                    self.is_redefined = true;
                    // The same definition will move a replica's values, after which it takes only a whole message.
                    self.touched.take_if(|_| moves_values(journal, self.kept_counters));
                }
                Edit::NewEntity(index) if self.replaced.is_none() => self.touch(place(Table::Entities, *index, WHOLE)),
                Edit::Replaced { old, .. } if self.replaced.is_none() => self.replaced = Some(old.clone()),
                _ => {}
            }
        }
        self.kept_counters = journal.state.counters.kept.len();
        if self.replaced.is_none() {
            log.cells.iter().filter(|edit| edit.store != Store::Flags).for_each(|edit| self.note_cell(edit));
        }
    }

    fn note_cell(&mut self, edit: &CellEdit) {
        use Cause::{Add, Set, Settle, Spend, Tick, Transfer};
        self.touch(place(Table::Entities, edit.owner, value((edit.store != Store::Ledger).into(), edit.column)));
        // Any other edit may have taken the entity's last value.
        if !matches!(edit.origin, Origin::Write(Set | Add | Spend | Transfer | Tick | Settle)) {
            self.touch(place(Table::Entities, edit.owner, VISIBILITY));
        }
    }

    fn touch(&mut self, place: Place) {
        let Some(touched) = &mut self.touched else { return };
        touched.push(place);
        if touched.len() == FEED_BACKLOG {
            put_in_order(touched);
            self.touched.take_if(|touched| touched.len() > FEED_BACKLOG / 2);
        }
    }

    /// `None` if there was no commit.
    pub(super) fn take(&mut self, contents: &Contents) -> Option<Taken> {
        if !std::mem::take(&mut self.has_commits) {
            return None;
        }
        let room = self.touched.as_ref().map_or(0, Vec::len);
        let (touched, replaced) = (self.touched.replace(Vec::with_capacity(room)), self.replaced.take());
        let is_listed = touched.is_some() && replaced.iter().all(|old| compare::keeps_kept_ids(old, &contents.state));
        let mut places = touched.unwrap_or_default();
        self.baseline.catch_up(contents, std::mem::take(&mut self.is_redefined), &mut places);
        if let Some(replaced) = replaced.as_ref().filter(|_| is_listed) {
            compare::entities(&replaced.entities, &contents.state.entities, &mut places);
        }
        put_in_order(&mut places);
        Some(Taken { places: (is_listed && places.len() < FEED_BACKLOG).then_some(places), replaced })
    }
}
