//! Top-level sections that this version does not know. They are carried from a load to the next save.

use smol_str::SmolStr;
use triomphe::Arc;

use super::log::Bases;
use super::{Contents, Document, IdFilter, Journal, Load, LoadMode, NoteKind, Part, Replacement, State, hash};
use crate::base::names::digest;
use crate::base::{Result, Store, StoreSet};
use crate::stores::KeptEntry;

pub(super) struct UnknownPart;

impl Part for UnknownPart {
    fn store(&self) -> Store {
        Store::World
    }

    fn hash(&self, contents: &Contents) -> u64 {
        let sections = contents.state.unknown_sections.iter();
        hash::total(sections.map(|(name, text)| hash::entry(hash::seed(Store::World, digest(name)), [digest(text), 0])))
    }

    fn save(&self, contents: &Contents, document: &mut Document) {
        document.unknown_sections.clone_from(&contents.state.unknown_sections);
    }

    fn install(&self, load: &mut Load, next: &mut State) -> Result<()> {
        if load.mode == LoadMode::Replace {
            next.unknown_sections = Arc::default();
        }
        for (name, text) in &load.document.unknown_sections {
            load.reporter.note(NoteKind::KeptAside, Store::World, name);
            Arc::make_mut(&mut next.unknown_sections).insert(name.clone(), text.clone());
        }
        Ok(())
    }

    fn kept(&self, contents: &Contents, is_wanted: IdFilter) -> Vec<KeptEntry> {
        let sections = contents.state.unknown_sections.iter().filter(|(name, _)| is_wanted(name));
        let entry =
            |name: &SmolStr, text: &str| KeptEntry::displaced(Store::World, "".into(), name.clone(), text.into(), None);
        sections.map(|(name, text)| entry(name, text).unregistered()).collect()
    }

    fn purge(&self, journal: &mut Journal, is_wanted: IdFilter) {
        let mut next = journal.state.clone();
        Arc::make_mut(&mut next.unknown_sections).retain(|name, _| !is_wanted(name));
        journal.replace(next, Replacement { stores: StoreSet::default(), notice: None, bases: Bases::Untouched });
    }
}
