//! What a load did.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use smol_str::SmolStr;

use crate::base::{Order, Store, limits};

/// The counts are of entries. `loaded` includes those that were clamped or renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadReport {
    /// The game version that the save records; 0 for a section alone.
    pub game_version: i64,
    pub loaded: u64,
    pub clamped: u64,
    pub renamed: u64,
    /// Kept aside, since the save also has them under a later name.
    pub superseded: u64,
    /// Unknown sections count as one each.
    pub kept_aside: u64,
    /// One for each name and kind, up to [`limits::REPORT_NOTES`].
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoteKind {
    Clamped,
    Renamed,
    Superseded,
    KeptAside,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    /// [`Store::World`] for an unknown section.
    pub store: Store,
    /// The id, flag key, entity or section, as the save has it.
    pub name: SmolStr,
    pub count: u64,
    pub message: String,
}

#[derive(Default)]
pub(super) struct Reporter {
    pub report: LoadReport,
    notes: IndexMap<(NoteKind, Store, SmolStr), u64, RandomState>,
}

impl Reporter {
    /// Counts an entry, and passes on whether its place was free.
    pub fn placed(&mut self, store: Store, is_free: bool, former_name: Option<&SmolStr>) -> bool {
        self.report.loaded += u64::from(is_free);
        if let Some(name) = former_name {
            self.note(if is_free { NoteKind::Renamed } else { NoteKind::Superseded }, store, name);
        }
        is_free
    }

    pub fn note(&mut self, kind: NoteKind, store: Store, name: &SmolStr) {
        *match kind {
            NoteKind::Clamped => &mut self.report.clamped,
            NoteKind::Renamed => &mut self.report.renamed,
            NoteKind::Superseded => &mut self.report.superseded,
            NoteKind::KeptAside => &mut self.report.kept_aside,
        } += 1;
        self.mention(kind, store, name);
    }

    /// Notes a further name of an entry that is already counted.
    pub fn mention(&mut self, kind: NoteKind, store: Store, name: &SmolStr) {
        let subject = (kind, store, name.clone());
        if self.notes.len() < limits::REPORT_NOTES || self.notes.contains_key(&subject) {
            *self.notes.entry(subject).or_default() += 1;
        }
    }

    pub fn finish(self) -> LoadReport {
        let note = |((kind, store, name), count): ((NoteKind, Store, SmolStr), u64)| {
            let outcome = match kind {
                NoteKind::Clamped => "clamped to the bounds",
                NoteKind::Renamed => "loaded under the current name",
                NoteKind::Superseded => "kept aside, since the save also has a later name",
                NoteKind::KeptAside if store == Store::Flags => "kept aside, since it is not of the declared kind",
                NoteKind::KeptAside => "kept aside, since it is not registered",
            };
            let message = match (store, count) {
                (Store::World, _) => format!("the unknown section '{name:.64}' was kept aside"),
                (Store::Sections, _) => format!("a payload that the owner of '{name}' refused is kept aside"),
                (_, 1) => format!("{store}: 1 entry of '{name}' was {outcome}"),
                _ => format!("{store}: {count} entries of '{name}' were {outcome}"),
            };
            Note { kind, store, name, count, message }
        };
        let mut notes: Vec<_> = self.notes.into_iter().map(note).collect();
        notes.order_by_key(|note| (note.store as u8, note.kind as u8, note.name.clone()));
        LoadReport { notes, ..self.report }
    }
}
