//! Entries that found their place taken: those that a later name superseded, and payloads that an owner refused.
//!
//! They are saved in a list of their own, so that they never come back by themselves. A migration takes them.

use smol_str::SmolStr;
use triomphe::Arc;

use super::{Contents, Document, IdFilter, Journal, Load, LoadMode, NoteKind, Part, State, hash};
use crate::base::names::digest;
use crate::base::{Kind, Order, Result, Store};
use crate::storage::{Blank, Item, NameTable};
use crate::stores::{KeptEntry, KeptReason};

type Group = Arc<Vec<KeptEntry>>;

impl<T: Clone> Blank for Arc<Vec<T>> {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

/// For each store, its entries by entity or, where it has no entities, by id.
#[derive(Clone)]
pub(crate) struct Displaced([NameTable<Group>; Store::ALL.len()]);

impl Default for Displaced {
    fn default() -> Self {
        Self(Store::ALL.map(|_| NameTable::new(Kind::Entity)))
    }
}

impl Displaced {
    fn of(&self, store: Store) -> impl Iterator<Item = &KeptEntry> {
        self.0[store as usize].iter().flat_map(|group| group.value.iter())
    }

    /// An entry that is here already is not added again.
    fn extend(&mut self, entries: impl IntoIterator<Item = KeptEntry>) -> Result<()> {
        let mut entries = Vec::from_iter(entries);
        entries.order_by(|a, b| (a.store as u8, group_of(a)).cmp(&(b.store as u8, group_of(b))));
        for added in entries.chunk_by(|a, b| a.store == b.store && group_of(a) == group_of(b)) {
            let (groups, name) = (&mut self.0[added[0].store as usize], group_of(&added[0]));
            let index = groups.intern(name)?;
            let group = Arc::make_mut(&mut groups[index].value);
            group.extend_from_slice(added);
            KeptEntry::sort(group);
            group.dedup();
        }
        Ok(())
    }

    fn clear(&mut self, store: Store) {
        self.0[store as usize] = NameTable::new(Kind::Entity);
    }
}

fn group_of(entry: &KeptEntry) -> &SmolStr {
    if entry.entity.is_empty() { &entry.id } else { &entry.entity }
}

impl Contents {
    /// Adds the displaced entries of every store to the document.
    pub(super) fn save_displaced(&self, document: &mut Document) {
        Store::ALL.into_iter().for_each(|store| DisplacedPart(store).save(self, document));
    }
}

impl Journal {
    pub(super) fn displace(&mut self, entries: Vec<KeptEntry>) -> Result<()> {
        if entries.is_empty() { Ok(()) } else { self.edit_displaced(|displaced| displaced.extend(entries)) }
    }

    pub(super) fn drop_displaced_of(&mut self, entity: &str) {
        for store in Store::ALL.into_iter().filter(|store| store.has_entities()).map(|store| store as usize) {
            if let Some(index) = self.state.displaced.0[store].by_name(entity).map(Item::index) {
                self.edit_displaced(|displaced| displaced.0[store].remove(index));
            }
        }
    }
}

pub(super) struct DisplacedPart(pub Store);

impl Part for DisplacedPart {
    fn store(&self) -> Store {
        self.0
    }

    /// The seed is inverted, so that an entry does not hash as it would in its place.
    fn hash(&self, contents: &Contents) -> u64 {
        let term = |entry: &KeptEntry| {
            hash::entry(!hash::seed(self.0, digest(&entry.id)).wrapping_add(digest(&entry.entity)), entry.words())
        };
        contents.state.displaced.0[self.0 as usize].sum(|group| hash::total(group.value.iter().map(term)))
    }

    fn save(&self, contents: &Contents, document: &mut Document) {
        let start = document.displaced.len();
        document.displaced.extend(contents.state.displaced.of(self.0).cloned());
        KeptEntry::sort(&mut document.displaced[start..]);
    }

    fn install(&self, load: &mut Load, next: &mut State) -> Result<()> {
        let saved = Vec::from_iter(load.document.displaced.iter().filter(|entry| entry.store == self.0).cloned());
        for entry in &saved {
            let is_refused = self.0 == Store::Sections || load.base.is_misfit(entry);
            load.reporter.note(if is_refused { NoteKind::KeptAside } else { NoteKind::Superseded }, self.0, &entry.id);
        }
        let displaced = Arc::make_mut(&mut next.displaced);
        if load.mode == LoadMode::Replace {
            displaced.clear(self.0);
        }
        displaced.extend(saved.into_iter().chain(load.superseded.extract_if(.., |entry| entry.store == self.0)))
    }

    fn kept(&self, contents: &Contents, is_wanted: IdFilter) -> Vec<KeptEntry> {
        // A save does not say why it keeps a flag aside, so the declarations do.
        let explained = |entry: &KeptEntry| {
            let reason = if contents.is_misfit(entry) { KeptReason::Refused } else { entry.reason };
            KeptEntry { reason, ..entry.clone() }
        };
        contents.state.displaced.of(self.0).filter(|entry| is_wanted(&entry.id)).map(explained).collect()
    }

    fn purge(&self, journal: &mut Journal, is_wanted: IdFilter) {
        journal.edit_displaced(|displaced| {
            let groups = &mut displaced.0[self.0 as usize];
            for index in Vec::from_iter(groups.iter().map(Item::index)) {
                Arc::make_mut(&mut groups[index].value).retain(|entry| !is_wanted(&entry.id));
                if groups[index].value.is_empty() {
                    groups.remove(index);
                }
            }
        });
    }
}
