//! Listing and taking the entries that loads have kept aside.

use super::prefixes::Spellings;
use super::{Contents, Document, Journal, parts};
use crate::base::{Result, Store};
use crate::stores::KeptEntry;

impl Contents {
    /// By store, entity and id. `None` stands for every id.
    pub fn kept_aside(&self, scope: Store, id: Option<&str>) -> Result<Vec<KeptEntry>> {
        let id = id.map(Spellings::new).transpose()?;
        let mut entries = Vec::new();
        for part in parts(scope.into()) {
            entries.extend(part.kept(self, &|own| id.as_ref().is_none_or(|id| id.in_store(part.store()) == own)));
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
}

impl Journal {
    /// Removes and returns what [`Contents::kept_aside`] lists.
    pub fn take_kept_aside(&mut self, scope: Store, id: Option<&str>) -> Result<Vec<KeptEntry>> {
        let (entries, id) = (self.kept_aside(scope, id)?, id.map(Spellings::new).transpose()?);
        for part in parts(scope.into()) {
            part.purge(self, &|own| id.as_ref().is_none_or(|id| id.in_store(part.store()) == own));
        }
        Ok(entries)
    }
}
