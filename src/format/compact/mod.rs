//! The compact form of a save: a head with checksums, and then the document, compressed.

mod effects;
mod head;
mod label;
mod packing;
mod sheet;
mod wire;

use super::{FORMAT_VERSION, SAVE, SaveInfo, damaged, json};
use crate::base::names::check_new;
use crate::base::{Kind, Result, Store, Value, error};
use crate::state::{Document, ReusedNames, SavedConsumption};
use crate::stores::{Counter, KeptEntry};
pub(crate) use effects::{read_running, write_running};
pub(crate) use head::Head;
pub(crate) use label::Label;
pub use label::SlotHeader;
pub(crate) use sheet::folded;
pub(crate) use wire::{Reader, Writer};

/// The kinds of id of a document's sheets.
const SHEETS: [Kind; 2] = [Kind::Quantity, Kind::Attribute];

pub(crate) fn is_compact(save: &[u8]) -> bool {
    save.starts_with(&head::SIGNATURE)
}

/// `document` must be as a world gives it, sorted. It is taken so that it is freed before the compressor needs memory.
pub(crate) fn write(document: Document, label: Vec<u8>) -> Result<Vec<u8>> {
    let info = SaveInfo { format_version: FORMAT_VERSION, game_version: document.game_version };
    let unpacked = write_body(&document);
    drop(document);
    SAVE.check_size(unpacked.len() as u64)?;
    let body = packing::pack(&unpacked);
    drop(unpacked);
    join(Head::new(info, label, &body), &body)
}

pub(crate) fn read(save: &[u8]) -> Result<Document> {
    SAVE.check_size(save.len() as u64)?;
    let (head, body) = Head::split(save).map_err(damaged)?;
    head.info.check_format()?;
    let document = packing::unpack(body).and_then(|unpacked| read_body(Reader(&unpacked))).map_err(damaged)?;
    Ok(Document { game_version: head.info.game_version, label: head.label, ..document })
}

/// The same save as another slot.
pub(crate) fn relabel(save: &[u8], name: &str) -> Result<Vec<u8>> {
    let (mut head, body) = Head::split(save).map_err(damaged)?;
    head.info.check_format()?;
    head.label = Label { name: name.into(), serial: 0, ..Label::read(&head.label).map_err(damaged)? }.to_bytes()?;
    join(head, body)
}

fn join(head: Head, body: &[u8]) -> Result<Vec<u8>> {
    let save = [&head.to_bytes(), body].concat();
    SAVE.check_size(save.len() as u64).map(|()| save)
}

pub(crate) fn write_body(document: &Document) -> Vec<u8> {
    let Document {
        game_version: _,
        label: _,
        sheets,
        flags,
        consumption,
        sections,
        displaced,
        unknown_sections,
        effects: _,
    } = document;
    let mut out = Writer::default();
    for (kind, saved) in SHEETS.into_iter().zip(sheets) {
        sheet::write(&mut out, kind, saved);
        write_renames(&mut out, &saved.reused);
    }
    out.list(&flags.entries, |out, (key, value)| {
        out.put(key.as_str());
        out.value(value);
    });
    write_renames(&mut out, &flags.reused);
    out.put((consumption.tick_phase, consumption.covered_ticks));
    out.list(&consumption.entries, |out, (id, counter)| {
        out.put((id.as_str(), counter.accumulator, counter.smoothed, counter.started));
    });
    out.list(sections, |out, (name, payload)| {
        out.put(name.as_str());
        out.payload(payload);
    });
    out.list(displaced, |out, entry| {
        out.put((entry.store as u8, entry.entity.as_str(), entry.id.as_str()));
        match &entry.payload {
            Some(payload) => out.payload(payload),
            None => out.value(&entry.value),
        }
    });
    out.list(unknown_sections, |out, (name, text)| out.put((name.as_str(), &**text)));
    effects::write(&mut out, document);
    out.0
}

pub(crate) fn read_body(mut reader: Reader) -> Result<Document> {
    let mut document = Document::default();
    for (kind, saved) in SHEETS.into_iter().zip(&mut document.sheets) {
        *saved = sheet::read(&mut reader, kind)?;
        saved.reused = read_renames(&mut reader, Kind::Entity)?;
    }
    reader.named(|reader, key| {
        check_new(Kind::Flag, key)?;
        reader.value().map(|value| _ = document.flags.entries.insert(key.into(), value))
    })?;
    document.flags.reused = read_renames(&mut reader, Kind::Flag)?;
    document.consumption = read_consumption(&mut reader)?;
    reader.named(|reader, name| {
        check_new(Kind::Section, name)?;
        reader.payload().map(|payload| _ = document.sections.insert(name.into(), payload))
    })?;
    reader.list(|reader| {
        let entry = read_displaced(reader)?;
        if document.displaced.last().is_some_and(|last| last.order() >= entry.order()) {
            return Err(error!(DamagedSave, "the kept entry '{}' is repeated or out of order", entry.id));
        }
        document.displaced.push(entry);
        Ok(())
    })?;
    reader.named(|reader, name| {
        json::canonical_text(name, reader.take()?).map(|text| _ = document.unknown_sections.insert(name.into(), text))
    })?;
    effects::read(&mut reader, &mut document)?;
    reader.end().map(|()| document)
}

fn write_renames(out: &mut Writer, renames: &ReusedNames) {
    out.list(renames, |out, (from, to)| out.put((from.as_str(), to.as_str())));
}

fn read_renames(reader: &mut Reader, kind: Kind) -> Result<ReusedNames> {
    let mut renames = Vec::new();
    reader.named(|reader, from| {
        let to = reader.take()?;
        check_new(kind, from).and(check_new(kind, to)).map(|()| renames.push((from.into(), to.into())))
    })?;
    Ok(renames)
}

fn read_consumption(reader: &mut Reader) -> Result<SavedConsumption> {
    let (tick_phase, covered_ticks) = reader.take()?;
    let mut saved = SavedConsumption { tick_phase, covered_ticks, ..SavedConsumption::default() };
    reader.named(|reader, id| {
        let counter = Counter { accumulator: reader.take()?, smoothed: reader.float()?, started: reader.take()? };
        sheet::folded(Kind::Resource, id).map(|id| _ = saved.entries.insert(id, counter))
    })?;
    Ok(saved)
}

fn read_displaced(reader: &mut Reader) -> Result<KeptEntry> {
    let (store, entity, id) = reader.take::<(u8, &str, &str)>()?;
    let store = *Store::ALL.get(usize::from(store)).ok_or_else(|| error!(DamagedSave, "{store} is not a store"))?;
    let (value, payload) =
        if store == Store::Sections { (Value::None, Some(reader.payload()?)) } else { (reader.value()?, None) };
    KeptEntry::displaced(store, entity.into(), id.into(), value, payload).checked()
}
