//! The canonical text of a save: no spaces, fixed field order, ids folded, entries sorted by UTF-8 bytes.

use serde::Serialize;
use smol_str::SmolStr;

use super::effects::WrittenRun;
use super::sections::SectionEntry;
use super::{ALWAYS_SAVED, FORMAT_NAME, Reused, SECTION_VERSION, checksum, slot, unknown};
use crate::base::{Result, Store, Value};
use crate::format::{FORMAT_VERSION, SAVE};
use crate::state::{Document, SavedConsumption, SavedEffects, SavedFlags, SavedSheet};
use crate::stores::{AttributeDefinition, KeptEntry, QuantityDefinition, Sheet};

/// Past this, a parser that knows only doubles would round an integer, so it is written as a string.
const EXACT_IN_DOUBLE: u64 = 1 << 53;

/// Writes the whole document for [`Store::World`], or else that store's section alone.
pub(crate) fn write(scope: Store, document: &Document) -> Result<String> {
    let mut out = Writer::default();
    out.store(scope, document)?;
    out.check_size().map(|()| out.text)
}

/// The whole document with its checksum, for a file.
pub(crate) fn write_sealed(document: Document) -> Result<String> {
    let text = checksum::seal(write(Store::World, &document)?);
    SAVE.check_size(text.len() as u64).map(|()| text)
}

/// How every whole save starts.
pub(super) fn opening() -> String {
    format!(r#"{{"format":"{FORMAT_NAME}","formatVersion":{FORMAT_VERSION},"gameVersion":"#)
}

#[derive(Default)]
struct Writer {
    text: String,
    /// Where the JSON library writes one value, so that only its bytes are checked to be UTF-8.
    scratch: Vec<u8>,
}

impl Writer {
    fn store(&mut self, store: Store, document: &Document) -> Result<()> {
        let displaced = Vec::from_iter(document.displaced.iter().filter(|entry| entry.store == store));
        let has_superseded = !displaced.is_empty();
        match store {
            Store::World => return self.document(document),
            Store::Ledger => {
                let sheet = &document.sheets[QuantityDefinition::ROW];
                self.open_entries(&sheet.reused, has_superseded);
                self.sheet(sheet, ["quantityId", "value"], |out, bits| out.integer(bits.cast_signed()))
            }
            Store::Flags => self.flags(&document.flags, has_superseded),
            Store::Consumption => self.consumption(&document.consumption, has_superseded),
            Store::Attributes => {
                let sheet = &document.sheets[AttributeDefinition::ROW];
                self.open_entries(&sheet.reused, has_superseded);
                self.sheet(sheet, ["attributeId", "base"], |out, bits| out.json(&f64::from_bits(bits)))
            }
            Store::Effects => self.effects(&document.effects, has_superseded),
            Store::Sections => {
                self.open_entries(&[], false);
                let mut entries = document.sections.iter().map(|(name, payload)| SectionEntry::new(name, payload));
                entries.try_for_each(|entry| self.json(&entry).raw(",").check_size())
            }
        }?;
        if !displaced.is_empty() {
            self.close_list().raw(if store == Store::Sections { r#","refused":["# } else { r#","superseded":["# });
            displaced.into_iter().try_for_each(|entry| self.displaced(entry).raw(",").check_size())?;
        }
        self.close_list().raw("}").check_size()
    }

    fn document(&mut self, document: &Document) -> Result<()> {
        self.raw(&opening()).integer(document.game_version);
        let has_sections =
            !document.sections.is_empty() || document.displaced.iter().any(|entry| entry.payload.is_some());
        let has_effects = !document.effects.entries.is_empty()
            || document.displaced.iter().any(|entry| entry.store == Store::Effects);
        for store in ALWAYS_SAVED
            .into_iter()
            .chain(has_sections.then_some(Store::Sections))
            .chain(has_effects.then_some(Store::Effects))
        {
            self.raw(",").json(&store.to_string()).raw(":").store(store, document)?;
        }
        if !document.label.is_empty() {
            self.raw(",").json(slot::MEMBER).raw(":").json(&slot::text(&document.label));
        }
        for (name, text) in &document.unknown_sections {
            let name = [unknown::escape_for(name, text), name].concat();
            self.raw(",").json(&name).raw(":").raw(text).check_size()?;
        }
        self.raw("}");
        Ok(())
    }

    fn displaced(&mut self, KeptEntry { entity, id, value, payload, .. }: &KeptEntry) -> &mut Self {
        if let Some(payload) = payload {
            return self.json(&SectionEntry::new(id, payload));
        }
        self.raw("{");
        if !entity.is_empty() {
            self.raw(r#""entityId":"#).json(entity.as_str()).raw(",");
        }
        self.raw(r#""id":"#).json(id.as_str()).kind_and_value(value).raw("}")
    }

    fn sheet(
        &mut self,
        sheet: &SavedSheet,
        [id_field, value_field]: [&str; 2],
        number: impl Fn(&mut Self, u64) -> &mut Self,
    ) -> Result<()> {
        let middle = |id: &SmolStr| {
            let mut middle = Self::default();
            middle.raw(",").json(id_field).raw(":").json(id.as_str()).raw(",").json(value_field).raw(":");
            middle.text
        };
        let middles: Vec<_> = sheet.ids.iter().map(middle).collect();
        // A guess that spares a large save most of its copying as it grows.
        let names: usize = sheet.entities.iter().map(|(name, _)| name.len()).sum();
        let typical = middles.first().map_or(0, String::len) + names / sheet.entities.len().max(1) + 24;
        self.text.reserve(sheet.cells.len().saturating_mul(typical.min(128)).min(SAVE.limit));
        let mut opening = Self::default();
        for (entity, cells) in sheet.rows() {
            opening.text.clear();
            opening.raw(r#"{"entityId":"#).json(entity.as_str());
            for cell in cells {
                number(self.raw(&opening.text).raw(&middles[cell.column as usize]), cell.bits)
                    .raw("},")
                    .check_size()?;
            }
        }
        Ok(())
    }

    fn flags(&mut self, flags: &SavedFlags, has_superseded: bool) -> Result<()> {
        self.open_entries(&flags.reused, has_superseded);
        for (key, value) in &flags.entries {
            self.raw(r#"{"key":"#).json(key.as_str()).kind_and_value(value).raw("},").check_size()?;
        }
        Ok(())
    }

    fn kind_and_value(&mut self, value: &Value) -> &mut Self {
        self.raw(r#","kind":"#);
        match value {
            Value::Bool(value) => self.raw(r#""bool","value":"#).json(value),
            Value::Int(value) => self.raw(r#""int","value":"#).integer(*value),
            Value::Float(value) => self.raw(r#""float","value":"#).json(value),
            Value::Text(value) => self.raw(r#""string","value":"#).json(value.as_str()),
            Value::None => unreachable!("a save holds only values that are set"),
        }
    }

    fn consumption(&mut self, saved: &SavedConsumption, has_superseded: bool) -> Result<()> {
        self.open_section(has_superseded || saved.covered_ticks.is_some() || saved.tick_fraction.is_some());
        for (field, ticks) in [("tickPhase", saved.tick_phase), ("coveredTicks", saved.covered_ticks)] {
            if let Some(ticks) = ticks {
                self.json(field).raw(":").integer(ticks.into()).raw(",");
            }
        }
        if let Some([part, whole]) = saved.tick_fraction.map(|own| [own.part, own.whole].map(u64::cast_signed)) {
            self.raw(r#""tickFraction":["#).integer(part).raw(",").integer(whole).raw("],");
        }
        self.raw(r#""entries":["#);
        for (id, counter) in &saved.entries {
            self.raw(r#"{"resourceId":"#).json(id.as_str()).raw(r#","accumulator":"#).integer(counter.accumulator);
            self.raw(r#","smoothed":"#).json(&counter.smoothed).raw(r#","started":"#).json(&counter.started);
            self.raw("},").check_size()?;
        }
        Ok(())
    }

    fn effects(&mut self, effects: &SavedEffects, has_superseded: bool) -> Result<()> {
        self.open_entries(&effects.reused, has_superseded);
        for ((entity, id), running) in &effects.entries {
            self.raw(r#"{"entityId":"#).json(entity.as_str()).raw(r#","effectId":"#).json(id.as_str());
            for (field, time) in ["millionthsLeft", "millionthsToTick"].into_iter().zip(running.times()) {
                if let Some(time) = time {
                    self.raw(",").json(field).raw(":").integer(time.cast_signed());
                }
            }
            let runs = Vec::from_iter(running.stacks.runs().iter().map(WrittenRun::from));
            self.raw(r#","stacks":"#).json(&runs).raw("},").check_size()?;
        }
        Ok(())
    }

    /// A section that needs no later field stays readable by earlier releases.
    fn open_section(&mut self, has_later_field: bool) -> &mut Self {
        self.raw(r#"{"schemaVersion":"#).integer(if has_later_field { SECTION_VERSION } else { 1 }).raw(",")
    }

    fn open_entries(&mut self, reused: &[(SmolStr, SmolStr)], has_superseded: bool) {
        self.open_section(has_superseded || !reused.is_empty());
        if !reused.is_empty() {
            let renames = reused.iter().map(|(from, to)| Reused { from: from.as_str(), to: to.as_str() });
            self.raw(r#""reused":"#).json(&Vec::from_iter(renames)).raw(",");
        }
        self.raw(r#""entries":["#);
    }

    fn close_list(&mut self) -> &mut Self {
        self.text.truncate(self.text.trim_end_matches(',').len());
        self.raw("]")
    }

    fn check_size(&self) -> Result<()> {
        SAVE.check_size(self.text.len() as u64)
    }

    fn raw(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn json(&mut self, value: &(impl Serialize + ?Sized)) -> &mut Self {
        self.scratch.clear();
        serde_json::to_writer(&mut self.scratch, value).expect("a string or a finite number can be written to memory");
        self.text.push_str(str::from_utf8(&self.scratch).expect("JSON is UTF-8"));
        self
    }

    fn integer(&mut self, value: i64) -> &mut Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(value);
        if value.unsigned_abs() > EXACT_IN_DOUBLE { self.json(digits) } else { self.raw(digits) }
    }
}
