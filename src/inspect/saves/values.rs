//! A document as one sorted list of plain values.

use std::fmt;

use smol_str::SmolStr;

use crate::base::{Payload, Store, Value};
use crate::inspect::text::{exact, label, payload_kind};
use crate::state::Document;
use crate::stores::{AttributeDefinition, KeptEntry, Number, QuantityDefinition, Running, Sheet, time};

const GAME_VERSION: &str = "gameVersion";
const REUSED: &str = "reused";
const KEPT_ASIDE: &str = "keptAside";

#[derive(Clone, Debug, PartialEq)]
pub struct SavedValue {
    /// [`Store::World`] for a top-level section that this version does not know.
    pub store: Store,
    /// Empty in a store that has no entities.
    pub entity: SmolStr,
    /// Folded, as a save has it. It is empty for what belongs to a store as a whole.
    pub id: SmolStr,
    /// Empty for a plain value. Otherwise it names a part, such as `accumulator` or `remaining`.
    pub field: &'static str,
    /// Bytes are described, by their length and a checksum.
    pub value: Value,
}

impl SavedValue {
    fn new(store: Store, entity: &SmolStr, id: &SmolStr, field: &'static str, value: impl Into<Value>) -> Self {
        Self { store, entity: entity.clone(), id: id.clone(), field, value: value.into() }
    }

    /// The order of [`about`] followed by [`of`].
    pub(super) fn order(&self) -> (u8, u8, &str, &str, &str) {
        let group = match self.field {
            GAME_VERSION | REUSED => 0,
            KEPT_ASIDE => 2,
            _ => 1,
        };
        (group, self.store as u8, &self.entity, &self.id, self.field)
    }
}

impl fmt::Display for SavedValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", place(self.store, &self.entity, &self.id, self.field), exact(&self.value))
    }
}

pub(super) fn place(store: Store, entity: &str, id: &str, field: &str) -> String {
    let field = if field.is_empty() { String::new() } else { format!("({field})") };
    Vec::from_iter([store.to_string(), label(entity, id), field].into_iter().filter(|part| !part.is_empty())).join(" ")
}

const NONE: &SmolStr = &SmolStr::new_static("");

/// What a save holds that is not state.
pub(super) fn about(document: &Document) -> Vec<SavedValue> {
    let mut values = vec![SavedValue::new(Store::World, NONE, NONE, GAME_VERSION, document.game_version)];
    for (store, renames) in [
        (Store::Ledger, &document.sheets[QuantityDefinition::ROW].reused),
        (Store::Flags, &document.flags.reused),
        (Store::Attributes, &document.sheets[AttributeDefinition::ROW].reused),
        (Store::Effects, &document.effects.reused),
    ] {
        values.extend(renames.iter().map(|(from, to)| SavedValue::new(store, NONE, from, REUSED, to.as_str())));
    }
    values
}

/// The document's sheets must be sorted.
pub(super) fn of(document: &Document) -> impl Iterator<Item = SavedValue> {
    let Document { flags, sections, effects, displaced, unknown_sections, .. } = document;
    let unknown = unknown_sections.iter().map(|(name, text)| SavedValue::new(Store::World, NONE, name, "", &**text));
    let flags = flags.entries.iter().map(|(key, value)| SavedValue::new(Store::Flags, NONE, key, "", value.clone()));
    let sections = sections
        .iter()
        .map(|(name, own)| SavedValue::new(Store::Sections, NONE, name, payload_kind(own), payload(own)));
    let kept = displaced.iter().map(|KeptEntry { store, entity, id, value, payload: held, .. }| {
        SavedValue::new(*store, entity, id, KEPT_ASIDE, held.as_ref().map_or_else(|| value.clone(), payload))
    });
    (unknown.chain(sheet::<QuantityDefinition>(document)).chain(flags).chain(consumption(document)))
        .chain(sheet::<AttributeDefinition>(document))
        .chain(sections)
        .chain(effects.entries.iter().flat_map(|((entity, id), running)| effect(entity, id, running)))
        .chain(kept)
}

fn sheet<D: Sheet>(document: &Document) -> impl Iterator<Item = SavedValue> {
    let sheet = &document.sheets[D::ROW];
    sheet.rows().flat_map(move |(entity, cells)| {
        cells.iter().map(move |cell| {
            SavedValue::new(D::STORE, entity, &sheet.ids[cell.column as usize], "", D::Number::from_bits(cell.bits))
        })
    })
}

fn consumption(document: &Document) -> impl Iterator<Item = SavedValue> {
    let (saved, ticks) = (&document.consumption, |ticks: u32| Value::Int(ticks.into()));
    let clock = [
        ("coveredTicks", saved.covered_ticks.map(ticks)),
        ("tickFraction", saved.tick_fraction.map(|own| format!("{}/{}", own.part, own.whole).as_str().into())),
        ("tickPhase", saved.tick_phase.filter(|&phase| phase > 0).map(ticks)),
    ];
    let counters = saved.entries.iter().flat_map(|(id, own)| {
        [
            ("accumulator", Value::Int(own.accumulator)),
            ("smoothed", own.smoothed.into()),
            ("started", own.started.into()),
        ]
        .map(|(field, value)| SavedValue::new(Store::Consumption, NONE, id, field, value))
    });
    let clock = clock
        .into_iter()
        .filter_map(|(field, value)| Some(SavedValue::new(Store::Consumption, NONE, NONE, field, value?)));
    clock.chain(counters)
}

fn effect(entity: &SmolStr, id: &SmolStr, running: &Running) -> impl Iterator<Item = SavedValue> {
    let [remaining, until_tick] = running.times().map(|left| left.map(|left| Value::Float(time::units(left))));
    let runs = running.stacks.runs();
    let has_sources = runs.iter().any(|run| !run.source.is_empty() || run.scale != 1.0);
    let sources = runs.iter().map(|run| format!("{} from '{}' at {:?}", run.count, run.source, run.scale));
    let fields = [
        ("remaining", remaining),
        ("sources", has_sources.then(|| Vec::from_iter(sources).join(", ").as_str().into())),
        ("stacks", Some(Value::Int(running.stacks.count().into()))),
        ("untilTick", until_tick),
    ];
    fields
        .into_iter()
        .filter_map(move |(field, value)| Some(SavedValue::new(Store::Effects, entity, id, field, value?)))
}

fn payload(payload: &Payload) -> Value {
    match payload {
        Payload::Text(text) => (&**text).into(),
        bytes => format!("{} bytes, xxh3:{:016x}", bytes.as_bytes().len(), bytes.words()[1]).as_str().into(),
    }
}
