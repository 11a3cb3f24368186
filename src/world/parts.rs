//! A save as separate payloads, for a game that has a save system of its own.

use smol_str::SmolStr;

use super::{LoadOptions, World};
use crate::base::names::check_new;
use crate::base::{Kind, Payload, Result, Store, StoreSet, error};
use crate::format::{json, save};
use crate::state::{Document, LoadReport};

/// One of the game's sections or, with no name, a store's own JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct SavePart {
    pub store: Store,
    /// The JSON of [`Store::Sections`], which has none, carries the payloads that owners refused.
    pub name: SmolStr,
    /// A load resets a store whose part has none.
    pub payload: Option<Payload>,
}

impl SavePart {
    pub fn section(name: impl Into<SmolStr>, payload: impl Into<Payload>) -> Self {
        Self { store: Store::Sections, name: name.into(), payload: Some(payload.into()) }
    }

    fn add_to(&self, document: &mut Document) -> Result<()> {
        let Some(payload) = &self.payload else { return Ok(()) };
        if !self.name.is_empty() {
            check_new(Kind::Section, &self.name).and(payload.check())?;
            document.sections.insert(self.name.clone(), payload.clone());
            return Ok(());
        }
        let mut part = save::read(self.store, payload.as_bytes()).map_err(|error| error.within(self.store))?;
        match self.store {
            Store::Ledger => std::mem::swap(&mut document.sheets[0], &mut part.sheets[0]),
            Store::Flags => document.flags = part.flags,
            Store::Consumption => document.consumption = part.consumption,
            Store::Attributes => std::mem::swap(&mut document.sheets[1], &mut part.sheets[1]),
            Store::Effects => document.effects = part.effects,
            Store::Sections | Store::World => document.sections.append(&mut part.sections),
        }
        document.displaced.append(&mut part.displaced);
        Ok(())
    }
}

impl World {
    /// The JSON of each of these stores, and then the game's sections, all from one moment.
    pub fn save_parts(self, stores: &[Store]) -> Result<Vec<SavePart>> {
        let stores = stores.iter().fold(StoreSet::from(Store::Sections), |all, &store| all.with(store));
        let snapshot = self.snapshot_of(stores)?;
        let mut document = snapshot.contents.document(stores);
        let sections = std::mem::take(&mut document.sections);
        let is_written = |&store: &Store| match store {
            Store::World => false,
            Store::Sections => document.displaced.iter().any(|entry| entry.store == store),
            _ => stores.contains(store),
        };
        let part = |store| {
            let payload = Some(Payload::Text(json::write(store, &document)?.into()));
            Ok(SavePart { store, name: SmolStr::default(), payload })
        };
        let mut parts = Store::ALL.into_iter().filter(is_written).map(part).collect::<Result<Vec<_>>>()?;
        parts.extend(sections.into_iter().map(|(name, payload)| SavePart::section(name, payload)));
        snapshot.mark_saved(stores);
        Ok(parts)
    }

    /// Loads all the parts or none. A store with no part is left alone, except that the game's sections are always
    /// loaded: unless it merges, those with no part are removed.
    pub fn load_parts(self, parts: &[SavePart], options: impl Into<LoadOptions>) -> Result<LoadReport> {
        drop(self.lock()?);
        let options = options.into().check_needs_no_file()?;
        let (mut document, mut stores, mut seen) =
            (Document::default(), StoreSet::from(Store::Sections), foldhash::HashSet::default());
        for part @ SavePart { store, name, .. } in parts {
            if *store == Store::World || !name.is_empty() && *store != Store::Sections {
                return Err(error!(
                    InvalidArgument,
                    "a part is one store's JSON, or one of the game's sections by name"
                ));
            }
            if !seen.insert((store, name)) {
                return Err(error!(InvalidArgument, "the part '{name:.64}' of {store} is given twice"));
            }
            part.add_to(&mut document)?;
            stores = stores.with(*store);
        }
        self.install(&mut self.prepare(document, stores, options)?)
    }
}
