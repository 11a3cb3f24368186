//! Which bases differ from the last save or load.

use foldhash::{HashMap, HashSet};

use crate::storage::Roster;

/// How many freed names are remembered one by one.
const FREED_NAMES: usize = 1024;

/// Each field but `revision` holds the revision at which something last happened.
#[derive(Default)]
pub(crate) struct Dirt {
    /// Counts changes to the bases. A save remembers the count that it captured.
    pub revision: u64,
    pub saved: u64,
    all: u64,
    /// By the digest of the entity's name, which outlasts the entity.
    entities: HashMap<u64, u64>,
    /// The latest among the freed names that `entities` has let go.
    forgotten: u64,
}

impl Dirt {
    pub fn mark_all(&mut self) {
        self.revision += 1;
        self.all = self.revision;
        self.entities.clear();
    }

    pub fn mark(&mut self, entities: &Roster, entity: u32) {
        self.revision += 1;
        self.entities.insert(entities.digest(entity), self.revision);
        if self.entities.len() > 2 * entities.span() as usize + FREED_NAMES {
            let held: HashSet<_> = entities.digests().iter().collect();
            let freed = self.entities.extract_if(|digest, _| !held.contains(digest));
            self.forgotten = freed.map(|(_, revision)| revision).fold(self.forgotten, u64::max);
        }
    }

    pub fn is_dirty(&self) -> bool {
        self.revision != self.saved
    }

    pub fn is_entity_dirty(&self, digest: u64, has_bases: bool) -> bool {
        let unlisted = if has_bases { 0 } else { self.forgotten };
        self.entities.get(&digest).copied().unwrap_or(unlisted).max(self.all) > self.saved
    }
}
