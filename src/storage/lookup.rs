//! From a name to its index. A short name is compared within the table, which spares a trip to memory.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use smol_str::SmolStr;

use super::probe::{Ends, Probe, SHORT};

#[derive(Clone, Default)]
pub(super) struct Lookup {
    entries: HashTable<Entry>,
    /// Seeded at random, so that no save can be built to collide.
    hasher: RandomState,
}

#[derive(Clone, Copy)]
struct Entry {
    ends: Ends,
    length: u32,
    index: u32,
}

/// Each method takes the names by index.
impl Lookup {
    #[inline(always)]
    pub fn find<const LOWER: bool>(&self, names: &[SmolStr], name: Probe<LOWER>) -> Option<u32> {
        if name.length <= SHORT { self.search(names, name) } else { self.search_long(names, name) }
    }

    #[inline(never)]
    fn search_long<const LOWER: bool>(&self, names: &[SmolStr], name: Probe<LOWER>) -> Option<u32> {
        self.search(names, name)
    }

    #[inline(always)]
    fn search<const LOWER: bool>(&self, names: &[SmolStr], name: Probe<LOWER>) -> Option<u32> {
        let mut candidates = self.entries.iter_hash(hash(&self.hasher, name));
        loop {
            let Entry { ends, length, index } = *candidates.next()?;
            if ends[0] == name.ends[0]
                && ends[1] == name.ends[1]
                && length as usize == name.length
                && (name.length <= SHORT || has_middle(&names[index as usize], name))
            {
                return Some(index);
            }
        }
    }

    pub fn insert(&mut self, names: &[SmolStr], index: u32) {
        let name = exact(&names[index as usize]);
        let entry = Entry { ends: name.ends, length: name.length as u32, index };
        let rehash = |other: &Entry| hash_of(&self.hasher, &names[other.index as usize]);
        self.entries.insert_unique(rehash(&entry), entry, rehash);
    }

    /// Says whether it was there.
    pub fn remove(&mut self, name: &str, index: u32) -> bool {
        let found = self.entries.find_entry(hash_of(&self.hasher, name), |entry| entry.index == index);
        found.map(|entry| entry.remove()).is_ok()
    }
}

#[inline(always)]
fn exact(name: &str) -> Probe<'_> {
    Probe::new(name.into())
}

#[inline(always)]
fn has_middle<const LOWER: bool>(held: &str, name: Probe<LOWER>) -> bool {
    name.middle().all(|at| name.word(at).to_ne_bytes() == held.as_bytes()[at..at + 8])
}

#[inline(never)]
fn hash_of(state: &RandomState, name: &str) -> u64 {
    hash(state, exact(name))
}

#[inline(always)]
fn hash<const LOWER: bool>(state: &RandomState, name: Probe<LOWER>) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write_u64(name.ends[0]);
    hasher.write_u64(name.ends[1]);
    if name.length > SHORT {
        name.middle().for_each(|at| hasher.write_u64(name.word(at)));
    }
    hasher.finish()
}
