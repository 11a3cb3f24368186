//! Writing the present value of some places as a message. `client/read.rs` reads it.

use super::shown::Shown;
use crate::base::{Result, Store};
use crate::format::compact::{self, Writer};
use crate::replication::definitions::{fingerprint, id_at};
use crate::replication::envelope::Head;
use crate::replication::place::{self, KEPT_ASIDE, PHASE, Place, SHEETS, Table, WHOLE};
use crate::replication::wire::{Form, HAS_CLOCK, HAS_KEPT_ASIDE, HAS_PHASE, List, write_cell};
use crate::storage::{Cell, Item};
use crate::stores::{Counter, Entity, KEPT};

/// `places` are in order and in view. The clock goes along whenever the client has an effect in view.
pub(super) fn message(head: Head, shown: Shown, places: &[Place], has_bearers: bool) -> Result<Vec<u8>> {
    let within = |table| place::within(places, table);
    head.around(|out| {
        definitions(out, shown, within(Table::Definitions));
        items(out, shown, Table::Entities, within(Table::Entities));
        (0..SHEETS.len()).for_each(|row| cells(out, shown, row, within(Table::Entities)));
        items(out, shown, Table::Flags, within(Table::Flags));
        items(out, shown, Table::Sections, within(Table::Sections));
        globals(out, shown, within(Table::Globals), has_bearers);
        items(out, shown, Table::Bearers, within(Table::Bearers));
        counters(out, shown, within(Table::Counters));
    })
}

fn definitions(out: &mut Writer, shown: Shown, places: &[Place]) {
    let (all, mut list) = (&shown.contents.definitions, List::default());
    for &own in places {
        let (store, index) = (place::store_of(own), place::index_of(own));
        list.write(out, u64::from(index) * Store::ALL.len() as u64 + store as u64);
        list.write_name(out, id_at(all, store, index).expect("nothing is ever unregistered"));
        out.put(fingerprint(all, store, index));
    }
    list.end(out);
}

/// An entity that only has changed cells is left for [`cells`].
fn items(out: &mut Writer, shown: Shown, table: Table, places: &[Place]) {
    let (state, mut list, mut rows) = (&shown.contents.state, List::default(), Rows::default());
    let mut last = None;
    for &own in places {
        let (index, is_whole) = (place::index_of(own), place::part_of(own) == WHOLE);
        if table == Table::Entities && !is_whole || last.replace(index) == Some(index) {
            continue;
        }
        let Some(name) = shown.visible_name(table, index) else {
            let is_emptied = table == Table::Entities && shown.entity(index).is_some();
            list.write_item(out, index, if is_emptied { Form::Emptied } else { Form::Gone });
            if table == Table::Entities && !is_emptied {
                out.put(state.entities.get(index).is_none());
            }
            continue;
        };
        list.write_item(out, index, if is_whole { Form::Named } else { Form::Known });
        if is_whole {
            list.write_name(out, name);
        }
        match table {
            Table::Entities => rows.write(out, shown, &state.entities[index]),
            Table::Flags => out.value(&state.flags[index].value),
            Table::Sections => out.payload(&state.sections[index].value.payload),
            _ => out.list(Vec::from_iter(shown.effects(&state.effects.bearers()[index].value)), |out, active| {
                out.put(active.effect);
                compact::write_running(out, &active.running.moved(state.effects.now, 0));
            }),
        }
    }
    list.end(out);
}

/// Writes whole entities. Neighbours mostly have the same columns, which are then not listed again.
#[derive(Default)]
struct Rows {
    last: [Vec<Cell>; 2],
    cells: [Vec<Cell>; 2],
}

impl Rows {
    fn write(&mut self, out: &mut Writer, shown: Shown, entity: &Item<Entity>) {
        for (row, cells) in self.cells.iter_mut().enumerate() {
            cells.clear();
            shown.cells(entity, row).for_each(|cell| cells.push(cell));
        }
        let is_alike = |(cells, last): (&Vec<Cell>, &Vec<Cell>)| {
            cells.iter().map(|cell| cell.column).eq(last.iter().map(|cell| cell.column))
        };
        let has_new_columns = !self.cells.iter().zip(&self.last).all(is_alike);
        out.put(has_new_columns);
        for (row, cells) in self.cells.iter().enumerate().filter(|_| has_new_columns) {
            let (registered, kept) = cells.split_at(cells.partition_point(|cell| cell.column < KEPT));
            let mut list = List::default();
            registered.iter().for_each(|cell| list.write(out, cell.column.into()));
            list.end(out);
            out.list(kept, |out, cell| out.put(shown.kept_id(row, cell.column).map_or("", |id| id)));
        }
        for (row, cells) in self.cells.iter().enumerate() {
            cells.iter().for_each(|cell| write_cell(out, row, Some(cell.bits)));
        }
        std::mem::swap(&mut self.cells, &mut self.last);
    }
}

/// A cell's position counts through the entities and, within each, through as many columns as the message needs.
fn cells(out: &mut Writer, shown: Shown, row: usize, places: &[Place]) {
    let column_of = |own: Place| place::value_of(own).filter(|&(own, _)| own == row).map(|(_, column)| column);
    let width = places.iter().filter_map(|&own| column_of(own)).max().map_or(0, |last| u64::from(last) + 1);
    out.put(width);
    if width == 0 {
        return;
    }
    let (mut list, mut last_whole) = (List::default(), None);
    for &own in places {
        let index = place::index_of(own);
        if place::part_of(own) == WHOLE {
            last_whole = Some(index);
        } else if let Some(column) = column_of(own).filter(|_| last_whole != Some(index)) {
            list.write(out, u64::from(index) * width + u64::from(column));
            write_cell(out, row, shown.contents.state.entities[index].value.rows[row].get(column));
        }
    }
    list.end(out);
}

fn globals(out: &mut Writer, shown: Shown, places: &[Place], has_bearers: bool) {
    let (state, has_phase, has_kept) = (&shown.contents.state, places.contains(&PHASE), places.contains(&KEPT_ASIDE));
    out.put(HAS_CLOCK * u8::from(has_bearers) + HAS_PHASE * u8::from(has_phase) + HAS_KEPT_ASIDE * u8::from(has_kept));
    if has_bearers {
        out.put(state.effects.now);
    }
    if has_phase {
        out.put(state.counters.phase);
        out.put(state.counters.covered);
        out.put(state.counters.fraction.map(|fraction| [fraction.part, fraction.whole]));
    }
    if has_kept {
        out.bytes(&shown.kept_aside());
    }
}

fn counters(out: &mut Writer, shown: Shown, places: &[Place]) {
    let mut list = List::default();
    for index in places.iter().map(|&own| place::index_of(own)) {
        let Counter { accumulator, smoothed, started } = shown.contents.state.counters.get(index);
        list.write(out, u64::from(index) << 1 | u64::from(started));
        // The two numbers are written as a quantity and a base are.
        write_cell(out, 0, Some(accumulator.cast_unsigned()));
        write_cell(out, 1, Some(smoothed.to_bits()));
    }
    list.end(out);
}
