//! Puts a checked save into a world: renames, bounds, and keeping aside what is not registered.
//!
//! Entries are placed in order of precedence, current names first, so one that finds its place taken is superseded.

use std::collections::BTreeMap;

use foldhash::HashSet;
use smol_str::SmolStr;

use super::entries::SavedSheet;
use super::report::Reporter;
use super::{Document, LoadMode, LoadReport, NoteKind, Renames};
use crate::sort::sorted_by_key;
use crate::storage::{Catalog, Cells, NumberDefinition, Roster, Table};
use crate::world::State;
use crate::{Cause, Counter, Ref, Result, Store, Value};

/// Where a saved name's values go, and how many renames old that name is.
#[derive(Clone, Copy)]
struct Place {
    index: u32,
    age: usize,
}

fn admit<'a>(roster: &mut Roster, renames: &Renames, saved: impl Iterator<Item = &'a SmolStr>) -> Result<Vec<Place>> {
    let place = |name| {
        let (current, age) = renames.current(name);
        roster.intern(Ref::Name(current)).map(|index| Place { index, age })
    };
    saved.map(place).collect()
}

impl State {
    #[inline(never)]
    pub(super) fn load(&mut self, save: Document, scope: Store, mode: LoadMode) -> Result<LoadReport> {
        let renames = |all: &Renames, store: Store| all.without(&save.reused[store as usize]);
        let quantity_rows =
            admit(&mut self.entities, &renames(&self.entity_renames, Store::Ledger), save.ledger.entities.iter())?;
        let base_rows = admit(
            &mut self.entities,
            &renames(&self.entity_renames, Store::Attributes),
            save.attributes.entities.iter(),
        )?;
        let flag_places = admit(&mut self.flags.keys, &renames(&self.flag_renames, Store::Flags), save.flags.keys())?;

        // Nothing can fail from here on.
        let mut reporter = Reporter::default();
        reporter.report.game_version = save.game_version;
        let (quantities, _) = arrange(&self.ledger.catalog, save.ledger, &quantity_rows, &mut reporter);
        let (bases, adjusted) = arrange(&self.attributes.sheet.catalog, save.attributes, &base_rows, &mut reporter);
        if scope == Store::Ledger && self.events.has_subscribers(Store::Ledger) {
            self.announce_load(&quantities.live, mode);
        }
        if mode == LoadMode::Replace {
            self.clear(scope);
        }
        if !bases.is_empty() {
            self.attributes.dirt.mark_all();
        }
        self.ledger.cells.absorb(quantities);
        self.attributes.sheet.cells.absorb(bases);
        self.load_flags(save.flags, flag_places, &mut reporter);
        self.load_counters(save.counters, &mut reporter);
        let counters = &mut self.consumption.counters;
        counters.phase = save.tick_phase.unwrap_or(counters.phase);
        counters.covered = save.covered_ticks.or(counters.covered.filter(|_| save.tick_phase.is_none()));
        save.unknown_sections.keys().for_each(|name| reporter.note(NoteKind::KeptAside, Store::World, name));
        self.unknown_sections.extend(save.unknown_sections);
        if mode == LoadMode::Replace {
            self.sweep();
            if scope.covers(Store::Attributes) {
                self.attributes.dirt.saved = self.attributes.dirt.revision;
                adjusted.into_iter().for_each(|entity| self.attributes.dirt.mark(&self.entities, entity));
            }
        }
        Ok(reporter.finish())
    }

    /// Queues a change for each value that `incoming` is about to move, by entity name and then registration order.
    #[cold]
    fn announce_load(&mut self, incoming: &Table<i64>, mode: LoadMode) {
        let present = &self.ledger.cells.live;
        let mut cells = Vec::new();
        incoming.for_each(|column, entity, new| {
            cells.extend((present.get(column, entity) != Some(new)).then_some((column, entity)));
        });
        if mode == LoadMode::Replace {
            present.for_each(|column, entity, _| {
                cells.extend(incoming.get(column, entity).is_none().then_some((column, entity)));
            });
        }
        for (column, entity) in sorted_by_key(cells, |&(column, entity)| (self.entities.name(entity), column)) {
            let values = (present.get(column, entity), incoming.get(column, entity));
            self.ledger.announce((&self.entities, &mut self.events), (column, entity), values, Cause::Load);
        }
        self.events.publish_load();
    }

    #[cold]
    fn load_flags(&mut self, saved: BTreeMap<SmolStr, Value>, places: Vec<Place>, reporter: &mut Reporter) {
        let flags = sorted_by_key(places.into_iter().zip(saved), |(place, _)| place.age);
        let mut taken = HashSet::default();
        for (place, (key, value)) in flags {
            if reporter.placed(Store::Flags, taken.insert(place.index), (place.age > 0).then_some(&key)) {
                self.flags.put(place.index, value);
            }
        }
    }

    #[cold]
    fn load_counters(&mut self, saved: BTreeMap<SmolStr, Counter>, reporter: &mut Reporter) {
        let store = &mut self.consumption;
        let counters =
            sorted_by_key(saved.into_iter().map(|entry| (store.catalog.claimant(&entry.0), entry)), |(claimant, _)| {
                claimant.map(|(_, rank)| rank)
            });
        let mut taken = HashSet::default();
        for (claimant, (id, counter)) in counters {
            let Some((index, rank)) = claimant else {
                reporter.note(NoteKind::KeptAside, Store::Consumption, &id);
                store.counters.kept.insert(id, counter);
                continue;
            };
            if reporter.placed(Store::Consumption, taken.insert(index), (rank > 0).then_some(&id)) {
                store.counters.put(index, counter);
            }
        }
    }
}

/// Turns a saved sheet into cells with the world's own indexes. Also returns the entities whose entries were clamped,
/// renamed or superseded.
fn arrange<D: NumberDefinition>(
    catalog: &Catalog<D>,
    saved: SavedSheet<D::Number>,
    rows: &[Place],
    reporter: &mut Reporter,
) -> (Cells<D::Number>, Vec<u32>) {
    let (mut cells, mut adjusted) = (Cells::default(), Vec::new());
    let columns = saved.table.columns().map(|(at, values)| (&saved.ids[at as usize], values));
    let columns = columns.map(|(id, values)| (catalog.claimant(id), id, values));
    for (claimant, id, values) in sorted_by_key(columns, |(claimant, ..)| claimant.map(|(_, rank)| rank)) {
        let (table, column) = match claimant {
            Some((column, _)) => (&mut cells.live, column),
            None => (&mut cells.kept, cells.kept_ids.insert_full(id.clone()).0 as u32),
        };
        let former_id = claimant.is_some_and(|(_, rank)| rank > 0).then_some(id);
        let mut place = |row: u32, value| {
            let Place { index, age } = rows[row as usize];
            let former_name = if age > 0 { Some(&saved.entities[row as usize]) } else { former_id };
            let is_free = former_name.is_none() || table.get(column, index).is_none();
            adjusted.extend(former_name.map(|_| index));
            if is_free && claimant.is_none() {
                reporter.note(NoteKind::KeptAside, D::STORE, id);
                table.put(column, index, Some(value));
            } else if reporter.placed(D::STORE, is_free, former_name) {
                let clamped = catalog.get(column).clamp(value);
                if clamped != value {
                    reporter.note(NoteKind::Clamped, D::STORE, id);
                    adjusted.push(index);
                }
                table.put(column, index, Some(clamped));
            }
        };
        let mut renamed = Vec::new();
        values.for_each(
            |row, value| if rows[row as usize].age == 0 { place(row, value) } else { renamed.push((row, value)) },
        );
        let renamed = sorted_by_key(renamed, |&(row, _)| (rows[row as usize].age, &saved.entities[row as usize]));
        renamed.into_iter().for_each(|(row, value)| place(row, value));
    }
    (cells, adjusted)
}

impl Reporter {
    /// Counts an entry, and passes on whether its place was free.
    #[inline]
    fn placed(&mut self, store: Store, is_free: bool, former_name: Option<&SmolStr>) -> bool {
        self.report.loaded += u64::from(is_free);
        if let Some(name) = former_name {
            self.note(if is_free { NoteKind::Renamed } else { NoteKind::Superseded }, store, name);
        }
        is_free
    }
}
