//! From a name's hash to its index. It grows and shrinks one shard at a time (linear hashing), so no call ever
//! rehashes a large world, and the first new name after a snapshot copies one shard.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use triomphe::Arc;

/// The mean number of names in a shard at which one is split, and at which two are joined.
const SPLIT_AT: usize = 1536;
const JOIN_AT: usize = 384;

#[derive(Clone, Default)]
pub(super) struct NameIndex {
    shards: Vec<Arc<HashTable<Entry>>>,
    /// The bits of a hash that it takes to number the shards.
    mask: usize,
    len: usize,
    /// Seeded at random, so that no save can be built to collide.
    hasher: RandomState,
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    index: u32,
}

/// The low bits of a hash choose the shard. The others, spread over a word, choose the place within it.
fn spread(hash: u32) -> u64 {
    u64::from(hash >> 13).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl NameIndex {
    /// The indexes whose names may be this one. Hardly ever is there more than one.
    #[inline(always)]
    pub fn candidates(&self, name: &[u8]) -> Option<impl Iterator<Item = u32> + use<'_>> {
        let hash = self.hash(name);
        let mut entries = self.shards.get(self.shard_of(hash))?.iter_hash(spread(hash));
        Some(std::iter::from_fn(
            #[inline(always)]
            move || loop {
                let entry = entries.next()?;
                if entry.hash == hash {
                    return Some(entry.index);
                }
            },
        ))
    }

    pub fn insert(&mut self, name: &str, index: u32) {
        self.len += 1;
        if self.len > self.shards.len() * SPLIT_AT {
            self.split();
        }
        self.place(Entry { hash: self.hash(name.as_bytes()), index });
    }

    pub fn remove(&mut self, name: &str, index: u32) {
        let hash = self.hash(name.as_bytes());
        let shard = self.shard_mut(hash);
        shard.find_entry(spread(hash), |entry| entry.index == index).map(|entry| entry.remove()).ok();
        if shard.capacity() > 64 + shard.len() * 8 {
            shard.shrink_to_fit(|entry| spread(entry.hash));
        }
        self.len -= 1;
        if self.len < (self.shards.len() - 1) * JOIN_AT {
            let last = self.shards.pop().unwrap_or_default();
            self.mask = self.shards.len().next_power_of_two() - 1;
            last.iter().for_each(|&entry| self.place(entry));
        }
    }

    /// Adds a shard, which takes half of the names of the one whose number differs from it in the top bit.
    fn split(&mut self) {
        let added = self.shards.len();
        self.shards.push(Arc::default());
        self.mask = self.shards.len().next_power_of_two() - 1;
        if added > 0 {
            let divided = std::mem::take(&mut self.shards[added - (1 << added.ilog2())]);
            divided.iter().for_each(|&entry| self.place(entry));
        }
    }

    fn place(&mut self, entry: Entry) {
        self.shard_mut(entry.hash).insert_unique(spread(entry.hash), entry, |other| spread(other.hash));
    }

    fn shard_mut(&mut self, hash: u32) -> &mut HashTable<Entry> {
        let at = self.shard_of(hash);
        Arc::make_mut(&mut self.shards[at])
    }

    fn shard_of(&self, hash: u32) -> usize {
        let at = hash as usize & self.mask;
        std::hint::select_unpredictable(at < self.shards.len(), at, at & self.mask >> 1)
    }

    fn hash(&self, name: &[u8]) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(name);
        (hasher.finish() >> 32) as u32
    }
}
