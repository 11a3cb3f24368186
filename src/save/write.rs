//! The canonical text of a save: no spaces, fixed field order, ids folded, entries sorted by UTF-8 bytes.

use serde::Serialize;
use smol_str::SmolStr;

use super::image::{Contents, Image};
use super::renames::Reused;
use super::{FORMAT_NAME, Renames, SAVE, SECTION_VERSION, VERSION};
use crate::flags::set_flags;
use crate::sort::sorted_by_key;
use crate::storage::{Cells, Number};
use crate::{Result, Store, Value};

/// Past this, a parser that knows only doubles would round an integer, so it is written as a string.
const EXACT_IN_DOUBLE: u64 = 1 << 53;

impl Image {
    pub(super) fn to_text(&self, scope: Store) -> Result<String> {
        let mut out = Writer::default();
        out.store(scope, &self.contents)?;
        out.check_size().map(|()| out.text)
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    /// Where the JSON library writes one value, so that only its bytes are checked to be UTF-8.
    scratch: Vec<u8>,
}

impl Writer {
    fn store(&mut self, store: Store, copy: &Contents) -> Result<()> {
        let entities = (&copy.entities.names[..], &copy.entity_renames);
        match store {
            Store::World => self.document(copy),
            Store::Ledger => {
                let fields = ["quantityId", "value"];
                self.sheet(&copy.quantities, entities, &copy.quantity_ids.names, fields, |out, n| _ = out.integer(n))
            }
            Store::Flags => self.flags(copy),
            Store::Consumption => self.consumption(copy),
            Store::Attributes => {
                let fields = ["attributeId", "base"];
                self.sheet(&copy.bases, entities, &copy.attribute_ids.names, fields, |out, n| _ = out.json(&n))
            }
        }
    }

    #[cold]
    fn document(&mut self, copy: &Contents) -> Result<()> {
        self.raw(r#"{"format":"#).json(FORMAT_NAME).raw(r#","formatVersion":"#).integer(VERSION);
        self.raw(r#","gameVersion":"#).integer(copy.game_version);
        for store in Store::SECTIONS {
            self.raw(",").json(&store.to_string()).raw(":").store(store, copy)?;
        }
        for (name, text) in &copy.unknown_sections {
            self.raw(",").json(name.as_str()).raw(":").raw(text).check_size()?;
        }
        self.raw("}");
        Ok(())
    }

    /// Sorts entities and ids, never the values: each goes straight to its place in its entity's run.
    fn sheet<T: Number>(
        &mut self,
        cells: &Cells<T>,
        (entities, renames): (&[SmolStr], &Renames),
        ids: &[SmolStr],
        [id_field, value_field]: [&str; 2],
        number: impl Fn(&mut Self, T),
    ) -> Result<()> {
        let columns = sorted_by_key(cells.named_columns(ids), |&(id, _)| id);
        let mut cursors = vec![0_usize; entities.len()];
        columns.iter().for_each(|(_, values)| values.for_each(|entity, _| cursors[entity as usize] += 1));
        let order = sorted_by_key((0..entities.len()).filter(|&entity| cursors[entity] > 0), |&entity| {
            entities[entity].as_str()
        });
        let total = order.iter().fold(0, |start, &entity| start + std::mem::replace(&mut cursors[entity], start));
        let mut sorted = vec![(0, T::default()); total];
        for (position, (_, values)) in columns.iter().enumerate() {
            values.for_each(|entity, value| {
                sorted[cursors[entity as usize]] = (position, value);
                cursors[entity as usize] += 1;
            });
        }

        let middle = |&(id, _): &(&SmolStr, _)| {
            let mut middle = Self::default();
            middle.raw(",").json(id_field).raw(":").json(id.as_str()).raw(",").json(value_field).raw(":");
            middle.text
        };
        let middles: Vec<_> = columns.iter().map(middle).collect();
        // A guess that spares a large save most of its copying as it grows.
        let names: usize = order.iter().map(|&entity| entities[entity].len()).sum();
        let typical = middles.first().map_or(0, String::len) + names / order.len().max(1) + 24;
        self.text.reserve(total.saturating_mul(typical.min(128)).min(SAVE.limit));
        let (mut opening, mut start) = (Self::default(), 0);
        self.open_entries(&renames.reused(order.iter().map(|&entity| entities[entity].as_str())));
        for entity in order {
            opening.text.clear();
            opening.raw(r#"{"entityId":"#).json(entities[entity].as_str());
            for &(position, value) in &sorted[start..cursors[entity]] {
                self.text.push_str(&opening.text);
                self.text.push_str(&middles[position]);
                number(self, value);
                self.text.push_str("},");
                self.check_size()?;
            }
            start = cursors[entity];
        }
        self.close_section()
    }

    fn flags(&mut self, copy: &Contents) -> Result<()> {
        let named = |(index, value)| (copy.flag_keys.names[index as usize].as_str(), value);
        let flags = sorted_by_key(set_flags(&copy.flags).map(named), |&(key, _)| key);
        self.open_entries(&copy.flag_renames.reused(flags.iter().map(|&(key, _)| key)));
        for (key, value) in flags {
            self.raw(r#"{"key":"#).json(key).raw(r#","kind":"#);
            match value {
                Value::Bool(value) => self.raw(r#""bool","value":"#).json(value),
                Value::Int(value) => self.raw(r#""int","value":"#).integer(*value),
                Value::Float(value) => self.raw(r#""float","value":"#).json(value),
                Value::Text(value) => self.raw(r#""string","value":"#).json(value.as_str()),
                Value::None => unreachable!("only flags that are set are listed"),
            };
            self.raw("},").check_size()?;
        }
        self.close_section()
    }

    #[cold]
    fn consumption(&mut self, copy: &Contents) -> Result<()> {
        let counters = sorted_by_key(copy.counters.entries(&copy.resource_ids.names), |&(id, _)| id);
        self.open_section(copy.counters.covered.is_some()).raw(r#""tickPhase":"#).integer(copy.counters.phase.into());
        if let Some(ticks) = copy.counters.covered {
            self.raw(r#","coveredTicks":"#).integer(ticks.into());
        }
        self.raw(r#","entries":["#);
        for (id, counter) in counters {
            self.raw(r#"{"resourceId":"#).json(id.as_str()).raw(r#","accumulator":"#).integer(counter.accumulator);
            self.raw(r#","smoothed":"#).json(&counter.smoothed).raw(r#","started":"#).json(&counter.started);
            self.raw("},").check_size()?;
        }
        self.close_section()
    }

    /// A section that needs no later field stays readable by earlier releases.
    fn open_section(&mut self, has_later_field: bool) -> &mut Self {
        self.raw(r#"{"schemaVersion":"#).integer(if has_later_field { SECTION_VERSION } else { VERSION }).raw(",")
    }

    fn open_entries(&mut self, reused: &[Reused]) {
        self.open_section(!reused.is_empty());
        if !reused.is_empty() {
            self.raw(r#""reused":"#).json(reused).raw(",");
        }
        self.raw(r#""entries":["#);
    }

    fn close_section(&mut self) -> Result<()> {
        self.text.truncate(self.text.trim_end_matches(',').len());
        self.raw("]}").check_size()
    }

    #[inline]
    fn check_size(&self) -> Result<()> {
        SAVE.check_size(self.text.len() as u64)
    }

    #[inline(never)]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    #[inline(never)]
    fn json(&mut self, value: &(impl Serialize + ?Sized)) -> &mut Self {
        self.scratch.clear();
        serde_json::to_writer(&mut self.scratch, value).expect("a string or a finite number can be written to memory");
        self.text.push_str(str::from_utf8(&self.scratch).expect("JSON is UTF-8"));
        self
    }

    #[inline]
    fn integer(&mut self, value: i64) -> &mut Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(value);
        if value.unsigned_abs() > EXACT_IN_DOUBLE { self.json(digits) } else { self.raw(digits) }
    }
}
