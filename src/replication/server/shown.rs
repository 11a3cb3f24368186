//! The state as one feed sees it. All that goes into a message is read through this.

use smol_str::SmolStr;

use super::view::View;
use crate::base::Store;
use crate::format::compact;
use crate::replication::definitions::{DEFINED, id_at, indexes};
use crate::replication::place::{KEPT_ASIDE, PHASE, Place, SHEETS, Table, WHOLE, definition, place, put_in_order};
use crate::state::Contents;
use crate::storage::{Blank, Cell, Item};
use crate::stores::{Active, Borne, Counter, Entity, KEPT};

#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    pub contents: &'a Contents,
    pub view: &'a View,
}

impl<'a> Shown<'a> {
    pub fn has_definition(self, store: Store, index: u32) -> bool {
        self.view.shows_id(store, || id_at(&self.contents.definitions, store, index).map_or("", SmolStr::as_str))
    }

    fn has_column(self, row: usize, column: u32) -> bool {
        if column & KEPT == 0 {
            return self.has_definition(SHEETS[row], column);
        }
        self.kept_id(row, column).is_some_and(|id| self.view.shows_id(SHEETS[row], || id))
    }

    pub fn kept_id(self, row: usize, column: u32) -> Option<&'a SmolStr> {
        self.contents.state.kept_ids[row].get(column & !KEPT).map(|id| &id.name)
    }

    pub fn entity(self, index: u32) -> Option<&'a Item<Entity>> {
        self.contents.state.entities.get(index).filter(|entity| self.view.shows_entity(&entity.name))
    }

    pub fn cells(self, entity: &'a Item<Entity>, row: usize) -> impl Iterator<Item = Cell> {
        entity.value.rows[row].cells().filter(move |cell| self.has_column(row, cell.column))
    }

    pub fn effects(self, bearer: &'a Borne) -> impl Iterator<Item = &'a Active> {
        bearer.iter().filter(move |active| self.has_definition(Store::Effects, active.effect))
    }

    /// The name of an item of a [named](crate::replication::place::NAMED) table, if it has a value in view.
    pub fn visible_name(self, table: Table, index: u32) -> Option<&'a SmolStr> {
        let (state, view) = (&self.contents.state, self.view);
        match table {
            Table::Entities => {
                let entity = self.entity(index)?;
                (0..SHEETS.len()).any(|row| self.cells(entity, row).next().is_some()).then_some(&entity.name)
            }
            Table::Flags => {
                let flag = state.flags.get(index).filter(|flag| !flag.value.is_blank())?;
                view.shows_id(Store::Flags, || &flag.name).then_some(&flag.name)
            }
            Table::Sections => {
                let name = &state.sections.get(index)?.name;
                view.shows_id(Store::Sections, || name).then_some(name)
            }
            _ => {
                let bearer = state.effects.bearers().get(index).filter(|bearer| view.shows_entity(&bearer.name))?;
                self.effects(&bearer.value).next().map(|_| &bearer.name)
            }
        }
    }

    /// Every place that has something in view, in order.
    pub fn everything(self) -> Vec<Place> {
        let (Contents { state, definitions }, mut places) = (self.contents, vec![KEPT_ASIDE]);
        for store in DEFINED {
            for index in indexes(definitions, store).filter(|&index| self.has_definition(store, index)) {
                places.push(definition(store, index));
                if store == Store::Consumption && state.counters.get(index) != Counter::default() {
                    places.push(place(Table::Counters, index, WHOLE));
                }
            }
        }
        let mut add = |table, index| places.extend(self.visible_name(table, index).map(|_| place(table, index, WHOLE)));
        state.entities.iter().for_each(|item| add(Table::Entities, item.index()));
        state.flags.iter().for_each(|item| add(Table::Flags, item.index()));
        state.sections.iter().for_each(|item| add(Table::Sections, item.index()));
        state.effects.bearers().iter().for_each(|item| add(Table::Bearers, item.index()));
        places.extend(self.view.shows_store(Store::Consumption).then_some(PHASE));
        put_in_order(&mut places);
        places
    }

    /// What [`KEPT_ASIDE`] stands for, as the body of a compact save.
    pub fn kept_aside(self) -> Vec<u8> {
        let (mut document, view) = (self.contents.kept_outside_rows(), self.view);
        let shows = |store: Store, entity: &str, id: &str| {
            view.shows_id(store, || id) && (!store.has_entities() || view.shows_entity(entity))
        };
        document.displaced.retain(|entry| shows(entry.store, &entry.entity, &entry.id));
        document.effects.entries.retain(|(entity, id), _| shows(Store::Effects, entity, id));
        document.consumption.entries.retain(|id, _| shows(Store::Consumption, "", id));
        // A later version's data may name anything.
        if !view.hides_nothing() {
            document.unknown_sections.clear();
        }
        compact::write_body(&document)
    }
}
