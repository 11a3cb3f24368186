//! Choosing ids by their prefixes, as a reset that keeps part of the world does.

use smol_str::SmolStr;

use super::{Contents, Document};
use crate::base::{Result, Store, StoreSet, error, fold_id, names};

/// An id, or a prefix of ids, in the spelling of each store.
pub(super) struct Spellings {
    exact: SmolStr,
    folded: SmolStr,
}

impl Spellings {
    pub fn new(id: &str) -> Result<Self> {
        Ok(Self { exact: id.into(), folded: fold_id(id)? })
    }

    pub fn in_store(&self, store: Store) -> &str {
        if store.folds_ids() { &self.folded } else { &self.exact }
    }
}

/// `meta` covers itself and `meta.deaths`, but not `metal`.
pub(crate) struct Prefixes(Vec<Spellings>);

impl Prefixes {
    pub fn new(prefixes: &[impl AsRef<str>]) -> Result<Self> {
        let checked = |prefix: &str| {
            let prefix = names::without_final_dot(prefix);
            if prefix.is_empty() { Err(error!(InvalidArgument, "a prefix is empty")) } else { Spellings::new(prefix) }
        };
        prefixes.iter().map(|prefix| checked(prefix.as_ref())).collect::<Result<_>>().map(Self)
    }

    /// As they were given, but for a dot at the end.
    pub fn exact(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|prefix| prefix.exact.as_str())
    }

    pub fn cover(&self, store: Store, id: &str) -> bool {
        let mut rests = self.0.iter().filter_map(|prefix| id.strip_prefix(prefix.in_store(store)));
        rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

impl Contents {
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
