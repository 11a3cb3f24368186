//! A save, parsed and checked in full before any world sees it.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, Error as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use smol_str::SmolStr;

use super::effects::EffectEntry;
use super::entries::{BaseEntry, CounterEntry, Entries, FlagEntry, QuantityEntry, SavedEntry, SupersededEntry};
use super::sections::SavedSections;
use super::{ALWAYS_SAVED, FORMAT_NAME, Reused, SECTION_VERSION, checksum, slot, unknown, write};
use crate::base::names::check_new;
use crate::base::{Error, Kind, Result, Store, error};
use crate::format::scalars::Integer;
use crate::format::{FORMAT_VERSION, SAVE, SaveInfo, damaged, save};
use crate::state::{Document, ReusedNames, SavedConsumption, SavedEffects, SavedFlags};
use crate::stores::{AttributeDefinition, KeptEntry, QuantityDefinition, Sheet, TickFraction};

pub(crate) fn read_info(save: &[u8]) -> Result<SaveInfo> {
    let header: Header = parse(&SAVE.decode(save)?)?;
    header.check_name()?;
    Ok(SaveInfo { format_version: header.format_version.0, game_version: header.game_version.0 })
}

/// The game version of a file in the present format whose bytes match its checksum. Only its start is parsed.
pub(crate) fn game_version_if_intact(file: &[u8]) -> Option<i64> {
    let rest = file.strip_prefix(write::opening().as_bytes()).filter(|_| checksum::is_intact(file))?;
    serde_json::from_slice::<Integer>(rest.split(|&byte| byte == b',').next()?).ok().map(|version| version.0)
}

/// Reads a whole save for [`Store::World`], or else that store's section alone.
pub(crate) fn read(store: Store, save: &[u8]) -> Result<Document> {
    let text = SAVE.decode(save)?;
    let mut parts = Parts::default();
    let parsed = match store {
        Store::World => parse(&text).map(|whole| parts = whole),
        Store::Ledger => parse(&text).map(|section| parts.ledger = Some(section)),
        Store::Flags => parse(&text).map(|section| parts.flags = Some(section)),
        Store::Consumption => parse(&text).map(|section| parts.consumption = Some(section)),
        Store::Attributes => parse(&text).map(|section| parts.attributes = Some(section)),
        Store::Sections => parse(&text).map(|section| parts.sections = Some(section)),
        Store::Effects => parse(&text).map(|section| parts.effects = Some(section)),
    };
    // A newer save may well fail on a field that comes before its version. It is not damaged for that.
    parsed.map_err(|damaged| newer_version(store, &text).unwrap_or(damaged))?;

    // Format 1 had no use for these names, so they are read only once the version is known.
    let mut stated = None;
    if parts.format_version > 1 {
        stated = parts.unknown.remove(checksum::MEMBER);
        parts.sections = parts.take_section(Store::Sections, &text)?;
        parts.effects = parts.take_section(Store::Effects, &text)?;
    }
    let mut document = parts.into_document().map_err(damaged)?;
    if let Some(stated) = stated.filter(|_| !checksum::is_intact(save)) {
        document.sheets = document.sheets.each_ref().map(|sheet| sheet.sorted(|_| true));
        if SAVE.parse(stated.get()).ok() != Some(checksum::of(&write::write(Store::World, &document)?)) {
            let advice = "if it was edited on purpose, delete its `checksum` field";
            return Err(SAVE.refuse(format_args!("its content does not match its checksum ({advice})")));
        }
    }
    Ok(document)
}

impl Parts<'_> {
    /// Parses a store's section that was set aside as unknown. Its text is a part of `save`.
    fn take_section<T: DeserializeOwned>(&mut self, store: Store, save: &str) -> Result<Option<T>> {
        let Some(text) = self.unknown.remove(store.to_string().as_str()).map(RawValue::get) else { return Ok(None) };
        parse(text).map_err(|damaged| {
            // Parse it again with blanks in place of the text before it, so that the line and column are the file's.
            let before = save[..text.as_ptr().addr() - save.as_ptr().addr()].bytes();
            let placed = String::from_iter(before.map(|byte| if byte == b'\n' { '\n' } else { ' ' })) + text;
            let damaged = parse::<Option<T>>(&placed).err().unwrap_or(damaged);
            newer_version(store, text).unwrap_or(damaged.within(format_args!("`{store}`")))
        })
    }

    fn into_document(self) -> Result<Document> {
        let mut document = Document { game_version: self.game_version.unwrap_or_default().0, ..Document::default() };
        let is_escaped = self.format_version > 1;
        for (name, section) in self.unknown {
            if is_escaped && name == slot::MEMBER {
                document.label = slot::read(section)?;
                continue;
            }
            let unescaped = name.strip_prefix(unknown::ESCAPE).filter(|_| is_escaped);
            if is_escaped && unescaped.is_none() && checksum::is_one(section.get()) {
                return Err(error!(DamagedSave, "its checksum has the name `{name:.64}`"));
            }
            let name = unescaped.unwrap_or(&name);
            if document.unknown_sections.insert(name.into(), unknown::canonical(name, section)?).is_some() {
                return Err(error!(DamagedSave, "duplicate field `{name:.64}`"));
            }
        }
        let displaced = &mut document.displaced;
        let (entries, reused) = Section::contents(self.ledger, Store::Ledger, displaced)?;
        document.sheets[QuantityDefinition::ROW] = entries.finish(reused);
        let (entries, reused) = Section::contents(self.attributes, Store::Attributes, displaced)?;
        document.sheets[AttributeDefinition::ROW] = entries.finish(reused);
        let (entries, reused) = Section::contents(self.flags, Store::Flags, displaced)?;
        document.flags = SavedFlags { entries, reused };
        let (entries, reused) = Section::contents(self.effects, Store::Effects, displaced)?;
        document.effects = SavedEffects { entries, reused };
        if let Some(ConsumptionSection { tick_phase, covered_ticks, tick_fraction, entries, superseded, .. }) =
            self.consumption
        {
            let [tick_phase, covered_ticks] = [tick_phase, covered_ticks].map(|ticks| ticks.map(|ticks| ticks.0));
            let tick_fraction =
                tick_fraction.map(|both| TickFraction::checked(both.map(|number| number.0))).transpose()?;
            document.consumption = SavedConsumption { entries: entries.0?, tick_phase, covered_ticks, tick_fraction };
            add_superseded(superseded, Store::Consumption, displaced)?;
        }
        self.sections.map_or(Ok(()), |sections| sections.add_to(&mut document))?;
        KeptEntry::sort(&mut document.displaced);
        Ok(document)
    }
}

fn add_superseded(entries: Vec<SupersededEntry>, store: Store, displaced: &mut Vec<KeptEntry>) -> Result<()> {
    entries.into_iter().try_for_each(|entry| entry.checked(store).map(|entry| displaced.push(entry)))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    if text.trim().is_empty() {
        return Err(SAVE.refuse("it is empty"));
    }
    // The parser would take a list for the fields in their order.
    if text.trim_start().starts_with('[') {
        return Err(SAVE.refuse("it is a list, not an object"));
    }
    SAVE.parse(text)
}

/// The fields that every format version keeps.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a save")]
struct Header {
    format: String,
    format_version: Integer,
    #[serde(default)]
    game_version: Integer,
}

impl Header {
    fn check_name(&self) -> Result<()> {
        if self.format == FORMAT_NAME { Ok(()) } else { Err(SAVE.refuse(foreign_format(&self.format))) }
    }
}

fn foreign_format(name: &str) -> String {
    format!("its format is '{name:.64}', not '{FORMAT_NAME}'")
}

fn newer_version(store: Store, text: &str) -> Option<Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct SectionHeader {
        schema_version: Integer,
    }
    let newer = |what: &str, version: i64, known: i64| (version > known).then(|| save::newer(what, version, known));
    let section = |store: Store, text: &str| {
        newer(
            &format!("the save's {store} section"),
            parse::<SectionHeader>(text).ok()?.schema_version.0,
            SECTION_VERSION,
        )
    };
    if store != Store::World {
        return section(store, text);
    }
    let header = parse::<Header>(text).ok().filter(|header| header.check_name().is_ok())?;
    newer("the save's format", header.format_version.0, FORMAT_VERSION).or_else(|| {
        let members: HashMap<String, &RawValue> = parse(text).ok()?;
        ALWAYS_SAVED.into_iter().find_map(|store| section(store, members.get(&store.to_string())?.get()))
    })
}

/// Parses only as a version from 1 to `NEWEST`.
pub(super) struct VersionUpTo<const NEWEST: i64>(i64);

impl<'de, const NEWEST: i64> Deserialize<'de> for VersionUpTo<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Integer::deserialize(deserializer)?.0 {
            version if (1..=NEWEST).contains(&version) => Ok(Self(version)),
            other => Err(D::Error::custom(format_args!("{other} is not a known version"))),
        }
    }
}

/// Unknown fields are errors here and in entries: the next save would silently lose them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section", bound = "E: Deserialize<'de>")]
struct Section<E: SavedEntry> {
    #[serde(rename = "schemaVersion")]
    _version: VersionUpTo<SECTION_VERSION>,
    #[serde(default)]
    reused: Vec<Reused<String>>,
    entries: Entries<E>,
    #[serde(default)]
    superseded: Vec<SupersededEntry>,
}

impl<E: SavedEntry> Section<E> {
    /// Its entries, and its reused names. Its superseded entries go to `displaced`.
    fn contents(section: Option<Self>, store: Store, displaced: &mut Vec<KeptEntry>) -> Result<(E::All, ReusedNames)> {
        let Some(Self { entries, reused, superseded, .. }) = section else { return Ok(Default::default()) };
        add_superseded(superseded, store, displaced)?;
        let kind = if store == Store::Flags { Kind::Flag } else { Kind::Entity };
        let checked = |Reused { from, to }: Reused<String>| {
            check_new(kind, &from).and(check_new(kind, &to)).map(|()| (from.into(), to.into()))
        };
        Ok((entries.0?, reused.into_iter().map(checked).collect::<Result<_>>()?))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a section")]
struct ConsumptionSection {
    #[serde(rename = "schemaVersion")]
    _version: VersionUpTo<SECTION_VERSION>,
    tick_phase: Option<Integer<u32>>,
    covered_ticks: Option<Integer<u32>>,
    tick_fraction: Option<[Integer<u64>; 2]>,
    entries: Entries<CounterEntry>,
    #[serde(default)]
    superseded: Vec<SupersededEntry>,
}

/// The members of the top-level object.
#[derive(Default)]
struct Parts<'a> {
    format_version: i64,
    game_version: Option<Integer>,
    ledger: Option<Section<QuantityEntry<'a>>>,
    flags: Option<Section<FlagEntry<'a>>>,
    consumption: Option<ConsumptionSection>,
    attributes: Option<Section<BaseEntry<'a>>>,
    sections: Option<SavedSections>,
    effects: Option<Section<EffectEntry>>,
    unknown: BTreeMap<SmolStr, &'a RawValue>,
}

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a save")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        let (mut format, mut version) = (None::<String>, None::<VersionUpTo<FORMAT_VERSION>>);
        while let Some(name) = map.next_key::<String>()? {
            let is_repeated = match name.as_str() {
                "format" => format.replace(map.next_value()?).is_some(),
                "formatVersion" => version.replace(map.next_value()?).is_some(),
                "gameVersion" => self.game_version.replace(map.next_value()?).is_some(),
                "ledger" => self.ledger.replace(map.next_value()?).is_some(),
                "flags" => self.flags.replace(map.next_value()?).is_some(),
                "consumption" => self.consumption.replace(map.next_value()?).is_some(),
                "attributes" => self.attributes.replace(map.next_value()?).is_some(),
                _ => self.unknown.insert(name.as_str().into(), map.next_value()?).is_some(),
            };
            if is_repeated {
                return Err(A::Error::custom(format_args!("duplicate field `{name:.64}`")));
            }
        }
        match (format, version) {
            (None, _) => Err(A::Error::custom("it has no `format` field, so it is not a Tally save")),
            (Some(name), _) if name != FORMAT_NAME => Err(A::Error::custom(foreign_format(&name))),
            (_, None) => Err(A::Error::missing_field("formatVersion")),
            (_, Some(VersionUpTo(format_version))) => Ok(Self { format_version, ..self }),
        }
    }
}
