//! Choosing by id: the kept-aside entries that a migration takes, and what a new game plus keeps.

use smol_str::SmolStr;

use super::{Contents, Document, Journal, parts};
use crate::base::{Result, Store, StoreSet, error, fold_id, names};
use crate::stores::KeptEntry;

/// An id, or a prefix of ids, in the spelling of each store.
struct Spelt {
    exact: SmolStr,
    folded: SmolStr,
}

impl Spelt {
    fn new(id: &str) -> Result<Self> {
        Ok(Self { exact: id.into(), folded: fold_id(id)? })
    }

    fn within(&self, store: Store) -> &str {
        if store.folds_ids() { &self.folded } else { &self.exact }
    }
}

impl Contents {
    /// By store, entity and id. `None` stands for every id.
    pub fn kept_aside(&self, scope: Store, id: Option<&str>) -> Result<Vec<KeptEntry>> {
        let id = id.map(Spelt::new).transpose()?;
        let mut entries = Vec::new();
        for part in parts(scope.into()) {
            entries.extend(part.kept(self, &|own| id.as_ref().is_none_or(|id| id.within(part.store()) == own)));
        }
        KeptEntry::sort(&mut entries);
        Ok(entries)
    }

    /// What loads have kept aside, except for the values of unregistered ids, which lie in their entities' rows.
    pub fn kept_outside_rows(&self) -> Document {
        let mut document = Document::default();
        self.save_displaced(&mut document);
        document.unknown_sections.clone_from(&self.state.unknown_sections);
        document.consumption.entries.clone_from(&self.state.counters.kept);
        for (id, holders) in self.state.effects.kept.iter() {
            for (entity, running) in holders {
                document.effects.entries.insert((entity.clone(), id.clone()), running.clone());
            }
        }
        document
    }

    /// All that a save would hold under these prefixes.
    pub fn document_under(&self, prefixes: &Prefixes) -> Document {
        let mut document = self.document(StoreSet::ALL);
        for (sheet, store) in document.sheets.iter_mut().zip([Store::Ledger, Store::Attributes]) {
            *sheet = sheet.sorted(|id| prefixes.cover(store, id));
        }
        document.flags.entries.retain(|key, _| prefixes.cover(Store::Flags, key));
        document.consumption.entries.retain(|id, _| prefixes.cover(Store::Consumption, id));
        // Counters that stay are still owed the ticks that they cover.
        if document.consumption.entries.is_empty() {
            document.consumption = Default::default();
        }
        document.effects.entries.retain(|(_, id), _| prefixes.cover(Store::Effects, id));
        document.sections.retain(|name, _| prefixes.cover(Store::Sections, name));
        document.displaced.retain(|entry| prefixes.cover(entry.store, &entry.id));
        document.unknown_sections.retain(|name, _| prefixes.cover(Store::World, name));
        document
    }
}

impl Journal {
    /// Removes and returns what [`Contents::kept_aside`] lists.
    pub fn take_kept_aside(&mut self, scope: Store, id: Option<&str>) -> Result<Vec<KeptEntry>> {
        let (entries, id) = (self.kept_aside(scope, id)?, id.map(Spelt::new).transpose()?);
        for part in parts(scope.into()) {
            part.purge(self, &|own| id.as_ref().is_none_or(|id| id.within(part.store()) == own));
        }
        Ok(entries)
    }
}

/// `meta` covers itself and `meta.deaths`, but not `metal`.
pub(crate) struct Prefixes(Vec<Spelt>);

impl Prefixes {
    pub fn new(prefixes: &[impl AsRef<str>]) -> Result<Self> {
        let checked = |prefix: &str| {
            let prefix = names::without_final_dot(prefix);
            if prefix.is_empty() { Err(error!(InvalidArgument, "a prefix is empty")) } else { Spelt::new(prefix) }
        };
        prefixes.iter().map(|prefix| checked(prefix.as_ref())).collect::<Result<_>>().map(Self)
    }

    /// As they were given, but for a dot at the end.
    pub fn exact(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|prefix| prefix.exact.as_str())
    }

    pub fn cover(&self, store: Store, id: &str) -> bool {
        let mut rests = self.0.iter().filter_map(|prefix| id.strip_prefix(prefix.within(store)));
        rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}
