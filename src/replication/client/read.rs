//! Reading a message's body into the journal. `server/write.rs` writes it.

use foldhash::HashSet;
use smol_str::SmolStr;

use super::Context;
use super::entities::{self, Rows, own_id};
use super::indexes::Meaning;
use crate::base::{Key, Kind, Payload, Result, Store, Value, error};
use crate::format::compact::{self, Reader};
use crate::replication::definitions::{DEFINED, check_unclaimed, defined_only_here, kind_of, matching_key};
use crate::replication::place::{self, SHEETS, Table, WHOLE, place};
use crate::replication::wire::{self, Form, HAS_CLOCK, HAS_KEPT_ASIDE, HAS_PHASE, List, read_cell};
use crate::state::{Document, Journal};
use crate::stores::{Counter, TickFraction};

/// What is left to do once a message is committed.
pub(crate) struct Applied {
    /// Those that changed, for their owners to be handed.
    pub sections: Vec<SmolStr>,
    /// Entities whose names may be freed.
    pub departed: Vec<SmolStr>,
    /// What the effects' clock is to read.
    pub clock: u64,
}

struct Reading<'a> {
    reader: Reader<'a>,
    journal: &'a mut Journal,
    context: &'a mut Context,
    /// A whole message also removes whatever it leaves out.
    is_whole: bool,
    applied: Applied,
}

pub(super) fn body(journal: &mut Journal, context: &mut Context, body: &[u8], is_whole: bool) -> Result<Applied> {
    let applied = Applied { sections: Vec::new(), departed: Vec::new(), clock: journal.state.effects.now };
    let mut reading = Reading { reader: Reader(body), journal, context, is_whole, applied };
    if is_whole {
        reading.journal.clear_counters();
    }
    reading.definitions()?;
    reading.items(Table::Entities, Kind::Entity)?;
    for row in 0..SHEETS.len() {
        entities::cells(&mut reading.reader, reading.journal, &reading.context.ids, &reading.context.names, row)?;
    }
    reading.items(Table::Flags, Kind::Flag)?;
    reading.items(Table::Sections, Kind::Section)?;
    reading.globals()?;
    reading.items(Table::Bearers, Kind::Entity)?;
    reading.counters()?;
    reading.reader.end()?;
    reading.journal.end_replicated(reading.applied.clock).map(|()| reading.applied)
}

impl Reading<'_> {
    fn definitions(&mut self) -> Result<()> {
        let (all, mut list, stores) = (&self.journal.definitions, List::default(), Store::ALL.len() as u64);
        while let Some(position) = list.read(&mut self.reader)? {
            let (index, store) = (wire::index(position / stores)?, Store::ALL[(position % stores) as usize]);
            if !DEFINED.contains(&store) {
                return Err(wire::out_of_range());
            }
            let (name, fingerprint) = (list.read_name(&mut self.reader, kind_of(store))?, self.reader.take()?);
            let key = matching_key(all, store, &name, fingerprint)?;
            self.context.ids.set(place::definition(store, index), Some(Meaning { name, key, fingerprint }));
        }
        if self.context.is_redefined {
            for (&own, id) in self.context.ids.iter() {
                matching_key(all, place::store_of(own), &id.name, id.fingerprint)?;
            }
        }
        Ok(())
    }

    /// A name may move to another index, so nothing is cleared until the whole list is read.
    fn items(&mut self, table: Table, kind: Kind) -> Result<()> {
        let (mut list, mut rows, mut named) = (List::default(), Rows::default(), HashSet::default());
        let (mut dropped, mut removed) = (if self.is_whole { self.held(table) } else { Vec::new() }, Vec::new());
        while let Some((index, form)) = list.read_item(&mut self.reader)? {
            let own = place(table, index, WHOLE);
            let meaning = match form {
                Form::Known => {
                    let name = self.context.names.get(own)?.name.clone();
                    self.item(table, &name, &mut rows)?;
                    continue;
                }
                Form::Named => {
                    let name = list.read_name(&mut self.reader, kind)?;
                    named.insert(name.clone());
                    Some(Meaning { key: self.item(table, &name, &mut rows)?, name, fingerprint: 0 })
                }
                Form::Gone | Form::Emptied => None,
            };
            // The server gives an index to another name only once it has freed the former.
            let is_removed =
                table == Table::Entities && (form == Form::Named || form == Form::Gone && self.reader.take()?);
            if let Some(former) = self.context.names.set(own, meaning) {
                removed.extend(is_removed.then(|| former.clone()));
                dropped.push((former, form));
            }
        }
        removed.iter().filter(|name| !named.contains(*name)).try_for_each(|name| self.journal.cut_links(name))?;
        dropped
            .into_iter()
            .filter(|(name, _)| !named.contains(name))
            .try_for_each(|(name, form)| self.clear(table, name, form))
    }

    fn held(&self, table: Table) -> Vec<(SmolStr, Form)> {
        let (state, mut held) = (&self.journal.state, Vec::new());
        let mut add = |name: &SmolStr| held.push((name.clone(), Form::Gone));
        match table {
            Table::Entities => state.entities.iter().for_each(|item| add(&item.name)),
            Table::Flags => state.flags.iter().for_each(|item| add(&item.name)),
            Table::Sections => state.sections.iter().for_each(|item| add(&item.name)),
            _ => state.effects.bearers().iter().for_each(|item| add(&item.name)),
        }
        held
    }

    /// Returns an entity's key.
    fn item(&mut self, table: Table, name: &SmolStr, rows: &mut Rows) -> Result<Key> {
        match table {
            Table::Entities => {
                rows.read(&mut self.reader, self.journal, &self.context.ids)?;
                return self.journal.take_entity(name, &rows.cells);
            }
            Table::Flags => {
                let value = self.reader.value()?;
                let claim = self.journal.definitions.flags.as_ref().and_then(|rules| rules.claim(name));
                if claim.is_some_and(|(declared, rank)| rank > 0 || !declared.default.is_same_kind(&value)) {
                    return Err(defined_only_here(Store::Flags, name));
                }
                self.journal.take_flag(name, &value)?;
            }
            Table::Sections => self.reader.payload().and_then(|payload| self.section(name, Some(payload)))?,
            _ => {
                let mut effects = Vec::new();
                self.reader.list(|reader| {
                    let effect = own_id(&self.context.ids, Store::Effects, reader.take()?)?.index();
                    compact::read_running(reader)
                        .map(|running| effects.push((effect, running.moved(0, self.applied.clock))))
                })?;
                self.journal.take_effects(name, effects)?;
            }
        }
        Ok(Key::default())
    }

    fn clear(&mut self, table: Table, name: SmolStr, form: Form) -> Result<()> {
        match table {
            Table::Flags => return self.journal.take_flag(&name, &Value::None),
            Table::Sections => return self.section(&name, None),
            Table::Entities => self.journal.empty_entity(&name, form != Form::Emptied),
            _ => self.journal.take_effects(&name, Vec::new())?,
        }
        self.applied.departed.push(name);
        Ok(())
    }

    fn section(&mut self, name: &SmolStr, payload: Option<Payload>) -> Result<()> {
        if self.journal.state.section(name) != payload {
            self.journal.put_section(name, payload.map(Into::into))?;
            self.applied.sections.push(name.clone());
        }
        Ok(())
    }

    fn globals(&mut self) -> Result<()> {
        let present = self.reader.take::<u8>()?;
        if present & HAS_CLOCK != 0 {
            // Below this, adding a duration cannot overflow.
            self.applied.clock =
                Some(self.reader.take()?).filter(|&now| now < 1 << 63).ok_or_else(wire::out_of_range)?;
        }
        if present & HAS_PHASE != 0 {
            let counters = self.journal.counters_mut();
            (counters.phase, counters.covered) = (self.reader.take()?, self.reader.take()?);
            counters.fraction = self.reader.take::<Option<_>>()?.map(TickFraction::checked).transpose()?;
        }
        match present & !(HAS_CLOCK | HAS_PHASE) {
            0 if !self.is_whole => Ok(()),
            HAS_KEPT_ASIDE => compact::read_body(Reader(self.reader.take()?)).and_then(|kept| self.kept_aside(kept)),
            _ => Err(error!(BadMessage, "it does not say what is kept aside")),
        }
    }

    fn kept_aside(&mut self, kept: Document) -> Result<()> {
        let all = &self.journal.definitions;
        kept.consumption.entries.keys().try_for_each(|id| check_unclaimed(all, Store::Consumption, id))?;
        kept.effects.entries.keys().try_for_each(|(_, id)| check_unclaimed(all, Store::Effects, id))?;
        self.journal.take_kept_outside_rows(kept)
    }

    fn counters(&mut self) -> Result<()> {
        let mut list = List::default();
        while let Some(position) = list.read(&mut self.reader)? {
            let index = own_id(&self.context.ids, Store::Consumption, position >> 1)?.index();
            let mut number = |row| read_cell(&mut self.reader, row)?.ok_or_else(wire::out_of_range);
            let (accumulator, smoothed) = (number(0)?.cast_signed(), f64::from_bits(number(1)?));
            self.journal.counters_mut().put(index, Counter { accumulator, smoothed, started: position & 1 == 1 });
        }
        Ok(())
    }
}
