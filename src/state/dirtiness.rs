//! Whether attribute bases have changed since they were last saved. Revisions count the commits that changed one.

use foldhash::HashMap;

use super::log::Bases;
use super::{CellEdit, Origin};
use crate::stores::{AttributeDefinition, Entity, Sheet};

/// In place of an entity's revision, for bases that a load had to adjust. The load does not know its revision yet.
pub(super) const ADJUSTED: u64 = u64::MAX;
/// The most freed names whose revisions are remembered. It bounds memory in a game that spawns and never saves.
const FREED_NAMES: usize = 512;

#[derive(Clone, Default)]
pub(crate) struct Dirtiness {
    pub revision: u64,
    /// The revision that the latest save or load holds.
    pub saved: u64,
    /// The latest revision that may have changed every entity, such as that of a rollback.
    everyone: u64,
    /// The revisions of the entities whose names were freed last, by digest.
    freed: HashMap<u64, u64>,
    /// The latest revision among those that were dropped from `freed`.
    forgotten: u64,
    /// What [`ADJUSTED`] stands for.
    adjusted: u64,
}

impl Dirtiness {
    pub fn is_dirty(&self) -> bool {
        self.revision != self.saved
    }

    /// `entity` is `None` for a name that the world does not hold.
    pub fn is_entity_dirty(&self, digest: u64, entity: Option<&Entity>) -> bool {
        let has_bases = entity.is_some_and(|entity| !entity.rows[AttributeDefinition::ROW].is_empty());
        let freed = self.freed.get(&digest).copied().unwrap_or(if has_bases { 0 } else { self.forgotten });
        entity.map_or(0, |entity| self.revision_of(entity)).max(freed).max(self.everyone) > self.saved
    }

    fn revision_of(&self, entity: &Entity) -> u64 {
        if entity.revision == ADJUSTED { self.adjusted } else { entity.revision }
    }

    pub(super) fn note_edit(&mut self, edit: &CellEdit, entity: &mut Entity) {
        if edit.origin == (Origin::Adoption { is_adjusted: false }) {
            return;
        }
        self.revision += 1;
        entity.revision = self.revision;
        if edit.origin == Origin::Purge {
            self.everyone = self.revision;
        }
    }

    /// Remembers the revision of an entity whose name is being freed.
    pub(super) fn note_freed(&mut self, digest: u64, entity: &Entity) {
        if self.freed.len() == FREED_NAMES {
            self.forgotten = self.freed.drain().map(|(_, revision)| revision).fold(self.forgotten, u64::max);
        }
        if entity.revision != 0 {
            self.freed.insert(digest, self.revision_of(entity));
        }
    }

    pub(super) fn note_replacement(&mut self, bases: Bases) {
        if bases != Bases::Untouched {
            self.revision += 1;
            self.everyone = self.revision;
        }
        if let Bases::Loaded { are_adjusted } = bases {
            self.saved = self.revision;
            self.revision += u64::from(are_adjusted);
            self.adjusted = self.revision;
        }
    }
}
