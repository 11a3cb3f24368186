//! Exact names, each with a small index and a key.

use foldhash::HashMap;
use smol_str::SmolStr;

use super::Probe;
use super::lookup::Lookup;
use crate::error::error;
use crate::handles::Indexes;
use crate::key::Kind;
use crate::{Error, Key, Named, OwnedRef, Ref, Result, fold_id, names};

#[derive(Clone)]
pub(crate) struct Roster {
    kind: Kind,
    // Separate arrays, so that a call by key touches only `keys`. A vacant slot has an empty name.
    keys: Vec<Key>,
    names: Vec<SmolStr>,
    digests: Vec<u64>,
    /// Whether the key was handed out, after which only an explicit removal frees the name.
    pinned: Vec<bool>,
    /// Whether a subscription may name it. A write to any other name need not search for one.
    watched: Vec<bool>,
    /// How many subscriptions name each digest, whether or not the roster holds that name.
    watches: HashMap<u64, u32>,
    lookup: Lookup,
    indexes: Indexes,
    /// Counts additions and removals.
    version: u64,
    /// Names added since the last commit.
    fresh: Vec<u32>,
}

/// What a snapshot needs of a roster.
#[derive(Default)]
pub(crate) struct RosterImage {
    version: u64,
    keys: Vec<Key>,
    pub names: Vec<SmolStr>,
}

impl Roster {
    #[inline(never)]
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            keys: Vec::new(),
            names: Vec::new(),
            digests: Vec::new(),
            pinned: Vec::new(),
            watched: Vec::new(),
            watches: HashMap::default(),
            lookup: Lookup::default(),
            indexes: Indexes::default(),
            version: 0,
            fresh: Vec::new(),
        }
    }

    /// One past the highest index ever used.
    pub fn span(&self) -> u32 {
        self.keys.len() as u32
    }

    #[inline(never)]
    pub fn find(&self, name: &str) -> Option<u32> {
        self.probe_apart::<false>(&name.into())
    }

    /// A first look, which checks no text and reports no error.
    #[inline(always)]
    pub fn probe<const LOWER: bool>(&self, probe: Probe<LOWER>) -> Option<u32> {
        match probe.target {
            Ref::Key(key) => self.holds(key).then(|| key.index()),
            _ => self.lookup.find(&self.names, probe),
        }
    }

    /// Like [`Self::probe`], but callers share one copy of the search for a name.
    #[inline(always)]
    fn look<const LOWER: bool>(&self, target: &Ref) -> Option<u32> {
        match *target {
            Ref::Key(key) => self.holds(key).then(|| key.index()),
            _ => self.probe_apart::<LOWER>(target),
        }
    }

    #[inline(never)]
    fn probe_apart<const LOWER: bool>(&self, target: &Ref) -> Option<u32> {
        self.probe::<LOWER>(Probe::new(*target))
    }

    /// The name in a `target` that [`Self::probe`] missed. A key that it missed is an error.
    #[inline(never)]
    pub fn missed_name(&self, target: Ref) -> Result<SmolStr> {
        match target.owned(&format_args!("the {} name", self.kind))? {
            OwnedRef::Name(name) => Ok(name),
            OwnedRef::Key(key) => Err(self.invalid_key(key)),
        }
    }

    #[inline(always)]
    pub fn holds(&self, key: Key) -> bool {
        self.keys.get(key.index() as usize) == Some(&key)
    }

    #[cold]
    #[inline(never)]
    fn invalid_key(&self, key: Key) -> Error {
        let stale = match self.kind {
            Kind::Entity => "belongs to another world, or its entity was removed",
            _ => "belongs to another world",
        };
        error!(InvalidKey, "the {} key {key} {}", self.kind, key.fault(self.kind, stale))
    }

    /// Like [`Self::locate`], but `None` where that takes more than a first look.
    #[inline(always)]
    pub fn glance(&self, probe: Probe) -> Option<Option<u32>> {
        match self.probe(probe) {
            None => probe.is_conclusive().then_some(None),
            found => Some(found),
        }
    }

    /// For reads: an unknown name is `None`, and is not stored.
    #[inline(never)]
    pub fn locate(&self, target: Ref) -> Result<Option<u32>> {
        self.glance(Probe::new(target)).map_or_else(|| self.missed_name(target).map(|name| self.find(&name)), Ok)
    }

    /// Like [`Self::locate`], where the roster holds folded ids.
    #[inline(always)]
    pub fn locate_folded(&self, id: Ref) -> Result<Option<u32>> {
        match self.look::<true>(&id) {
            None => self.find_missed_id(id),
            found => Ok(found),
        }
    }

    #[inline(never)]
    fn find_missed_id(&self, id: Ref) -> Result<Option<u32>> {
        Ok(fold_id(&self.missed_name(id)?).ok().and_then(|folded| self.find(&folded)))
    }

    /// For writes: an unknown name is added.
    #[inline(never)]
    pub fn intern(&mut self, target: Ref) -> Result<u32> {
        self.locate(target)?.map_or_else(|| self.add(self.missed_name(target)?), Ok)
    }

    /// For writes that may turn out to store nothing: like [`Self::locate`], but refuses a name that no write takes.
    #[inline(always)]
    pub fn locate_for_write(&self, target: Ref) -> Result<Option<u32>> {
        match self.look::<false>(&target) {
            None => self.find_missed_for_write(target),
            found => Ok(found),
        }
    }

    #[inline(never)]
    fn find_missed_for_write(&self, target: Ref) -> Result<Option<u32>> {
        let name = self.missed_name(target)?;
        let found = if Probe::<false>::new(target).is_conclusive() { None } else { self.find(&name) };
        if found.is_none() {
            names::check_new(self.kind, &name)?;
        }
        Ok(found)
    }

    #[inline(never)]
    fn add(&mut self, name: SmolStr) -> Result<u32> {
        names::check_new(self.kind, &name)?;
        let index = self.indexes.take(self.kind)?;
        if index == self.span() {
            self.keys.push(Key::default());
            self.names.push(SmolStr::default());
            self.digests.push(0);
            self.pinned.push(false);
            self.watched.push(false);
        }
        let at = index as usize;
        self.keys[at] = Key::mint(self.kind, index);
        self.digests[at] = names::digest(&name);
        self.names[at] = name;
        self.watched[at] = self.watches.contains_key(&self.digests[at]);
        self.lookup.insert(&self.names, index);
        self.version += 1;
        self.fresh.push(index);
        Ok(index)
    }

    /// Hands out the key, which from now on outlives loads, rollbacks and resets.
    pub fn pin(&mut self, index: u32) -> Key {
        self.pinned[index as usize] = true;
        self.keys[index as usize]
    }

    /// Counts a subscription that names `name`, or with `false` the end of one.
    pub fn watch(&mut self, name: &str, begins: bool) {
        let digest = names::digest(name);
        let count = self.watches.remove(&digest).unwrap_or(0) + u32::from(begins) - u32::from(!begins);
        self.watches.extend((count > 0).then_some((digest, count)));
        if let Some(index) = self.find(name) {
            self.watched[index as usize] = count > 0;
        }
    }

    #[inline(always)]
    pub fn is_watched(&self, index: u32) -> bool {
        self.watched[index as usize]
    }

    /// Frees the name and ends its key.
    pub fn remove(&mut self, index: u32) {
        let at = index as usize;
        let name = std::mem::take(&mut self.names[at]);
        if self.lookup.remove(&name, index) {
            self.keys[at] = Key::vacant(index);
            self.pinned[at] = false;
            self.indexes.give_back(index);
            self.version += 1;
        }
    }

    /// Frees a name that holds no value, unless someone has its key.
    pub fn release(&mut self, index: u32) {
        if !self.pinned[index as usize] && !self.names[index as usize].is_empty() {
            self.remove(index);
        }
    }

    /// Releases every name that holds no value, last first, so that low indexes are reused first.
    pub fn sweep(&mut self, holds_value: impl Fn(usize) -> bool) {
        (0..self.span()).rev().filter(|&index| !holds_value(index as usize)).for_each(|index| self.release(index));
    }

    #[inline(always)]
    pub fn commit(&mut self) {
        self.fresh.clear();
    }

    pub fn undo(&mut self) {
        while let Some(index) = self.fresh.pop() {
            self.remove(index);
        }
    }

    #[inline(always)]
    pub fn key(&self, index: u32) -> Key {
        self.keys[index as usize]
    }

    #[inline(always)]
    pub fn name(&self, index: u32) -> &SmolStr {
        &self.names[index as usize]
    }

    pub fn names(&self) -> &[SmolStr] {
        &self.names
    }

    pub fn digests(&self) -> &[u64] {
        &self.digests
    }

    #[inline(always)]
    pub fn digest(&self, index: u32) -> u64 {
        self.digests[index as usize]
    }

    #[inline(always)]
    pub fn named(&self, index: u32) -> Named {
        Named { name: self.name(index).clone(), tag: self.key(index), keyed: self.pinned[index as usize] }
    }

    /// Like [`Self::named`], but a name that the roster lacks is given with no tag.
    pub fn describe(&self, target: Ref) -> Result<Named> {
        match self.locate(target)? {
            Some(index) => Ok(self.named(index)),
            None => Ok(Named { name: self.missed_name(target)?, ..Named::default() }),
        }
    }

    /// Whether no name was added or removed since `image` was captured from this roster.
    pub fn matches(&self, image: &RosterImage) -> bool {
        self.version == image.version
    }

    #[inline(never)]
    pub fn capture(&self, image: &mut RosterImage) {
        if !self.matches(image) {
            image.version = self.version;
            image.keys.clone_from(&self.keys);
            image.names.clone_from(&self.names);
        }
    }

    /// Adds back the names of `image` that were freed since, and returns each one's old and new index.
    pub fn readmit(&mut self, image: &RosterImage) -> Result<Vec<(u32, u32)>> {
        let mut moves = Vec::new();
        if !self.matches(image) {
            for (index, (&key, name)) in (0..).zip(image.keys.iter().zip(&image.names)) {
                if key != self.key(index) && !name.is_empty() {
                    moves.push((index, self.intern(Ref::Name(name))?));
                }
            }
        }
        Ok(moves)
    }
}
