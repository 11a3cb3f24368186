//! Values under exact names, each with a small index and a key. This is the one way to find a name.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use smol_str::SmolStr;

use super::index::NameIndex;
use super::{Pages, Slots};
use crate::base::{Error, Key, Kind, Named, OwnedRef, Ref, Result, error, names};

/// Room for a UTF-16 name as UTF-8, on the stack. A longer name is converted on the heap.
const NAME_ROOM: usize = 128;

#[derive(Clone)]
pub(crate) struct NameTable<T, S = Pages<Item<T>>> {
    kind: Kind,
    items: S,
    index: NameIndex,
    values: PhantomData<T>,
}

#[derive(Clone)]
#[repr(C)] // What a call by key reads comes first.
pub(crate) struct Item<T> {
    pub key: Key,
    /// Whether the key was handed out, after which only an explicit removal frees the name.
    pub is_pinned: bool,
    pub digest: u64,
    pub value: T,
    pub name: SmolStr,
}

impl<T> Item<T> {
    pub fn index(&self) -> u32 {
        self.key.index()
    }

    pub fn named(&self) -> Named {
        Named { name: self.name.clone(), tag: self.key, keyed: self.is_pinned }
    }

    fn with<U>(&self, value: U) -> Item<U> {
        Item { key: self.key, digest: self.digest, value, name: self.name.clone(), is_pinned: self.is_pinned }
    }
}

/// A value that may hold nothing, as its default does. Its name is then worth keeping only for its key.
pub(crate) trait Blank: Clone + Default {
    fn is_blank(&self) -> bool;
}

/// Most names are covered by their first and last few bytes, which spares a call to `memcmp`.
#[inline(always)]
fn is_equal(held: &[u8], given: &[u8]) -> bool {
    fn ends<const N: usize>(name: &[u8]) -> Option<([u8; N], [u8; N])> {
        name.first_chunk().copied().zip(name.last_chunk().copied())
    }
    match given.len() {
        length if length != held.len() => false,
        4..8 => ends::<4>(held) == ends(given),
        8..=16 => ends::<8>(held) == ends(given),
        _ => std::ptr::eq(held, given) || held == given,
    }
}

impl<T: Clone, S: Slots<Item<T>>> NameTable<T, S> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, items: S::default(), index: NameIndex::default(), values: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn get(&self, index: u32) -> Option<&Item<T>> {
        self.items.get(index)
    }

    /// In the order of their indexes.
    pub fn iter(&self) -> impl Iterator<Item = &Item<T>> {
        self.items.iter()
    }

    pub fn by_name(&self, name: &str) -> Option<&Item<T>> {
        self.by_utf8(name.as_bytes())
    }

    fn by_utf8(&self, name: &[u8]) -> Option<&Item<T>> {
        let mut candidates = self.index.candidates(name)?;
        loop {
            if let Some(item) = self.items.get(candidates.next()?)
                && is_equal(item.name.as_bytes(), name)
            {
                return Some(item);
            }
        }
    }

    /// A name that the table holds is valid, so this checks no text and reports no error.
    #[inline(always)]
    pub fn by_ref(&self, target: Ref) -> Option<&Item<T>> {
        match target {
            Ref::Key(key) => self.items.get(key.index()).filter(|item| item.key == key),
            Ref::Utf16(units) => self.by_utf16(units),
            _ => self.by_utf8(target.utf8()),
        }
    }

    fn by_utf16(&self, units: &[u16]) -> Option<&Item<T>> {
        let mut room = [0; NAME_ROOM];
        let (read, written) = encoding_rs::mem::convert_utf16_to_utf8_partial(units, &mut room);
        // Half a surrogate pair was replaced, and must not find the name that has the replacement.
        let is_valid = || written == read || encoding_rs::mem::utf16_valid_up_to(units) == read;
        match read == units.len() {
            true => self.by_utf8(&room[..written]).filter(|_| is_valid()),
            false => self.by_name(&String::from_utf16(units).ok()?),
        }
    }

    /// For reads: a name that the table lacks is `None`. A key that it lacks, or invalid text, is an error.
    #[inline(always)]
    pub fn find(&self, target: Ref) -> Result<Option<&Item<T>>> {
        match self.by_ref(target) {
            None => self.check_missing(target).map(|()| None),
            found => Ok(found),
        }
    }

    /// For writes: also refuses a name that could not be stored, even if this write would store nothing.
    pub fn find_for_write(&self, target: Ref) -> Result<Option<&Item<T>>> {
        match self.by_ref(target) {
            None => self.new_name(target).map(|_| None),
            found => Ok(found),
        }
    }

    /// The name that a write to `target` would go by.
    pub fn name_for_write(&self, target: Ref) -> Result<SmolStr> {
        self.by_ref(target).map_or_else(|| self.new_name(target), |item| Ok(item.name.clone()))
    }

    /// Like [`Item::named`], but a name that the table lacks is given too, with no tag.
    pub fn describe(&self, target: Ref) -> Result<Named> {
        let missing = || Ok(Named { name: self.missing_name(target)?, ..Named::default() });
        self.by_ref(target).map_or_else(missing, |item| Ok(item.named()))
    }

    /// The name in a `target` that the table lacks. A key has none, and is an error.
    pub fn missing_name(&self, target: Ref) -> Result<SmolStr> {
        match target.owned(&format_args!("the {} name", self.kind))? {
            OwnedRef::Name(name) => Ok(name),
            OwnedRef::Key(key) => Err(self.invalid_key(key)),
        }
    }

    /// Like [`Self::missing_name`], for a name that is about to be stored.
    pub fn new_name(&self, target: Ref) -> Result<SmolStr> {
        self.missing_name(target).and_then(|name| names::check_new(self.kind, &name).map(|()| name))
    }

    /// Valid text is not copied: reading a flag that is not set is everyday play.
    #[cold]
    fn check_missing(&self, target: Ref) -> Result<()> {
        let is_valid = match target {
            Ref::Key(_) => false,
            Ref::Name(_) => true,
            Ref::Utf8(bytes) => str::from_utf8(bytes).is_ok(),
            Ref::Utf16(units) => encoding_rs::mem::utf16_valid_up_to(units) == units.len(),
        };
        if is_valid { Ok(()) } else { self.missing_name(target).map(drop) }
    }

    fn invalid_key(&self, key: Key) -> Error {
        let stale = match self.kind {
            Kind::Entity => "belongs to another world, or its entity was removed",
            _ => "belongs to another world",
        };
        error!(InvalidKey, "the {} key {key} {}", self.kind, key.fault(self.kind, stale))
    }

    /// Adds a name that the table lacks, at the lowest free index.
    pub fn insert(&mut self, name: SmolStr, value: T) -> Result<u32> {
        let index = self.items.first_vacant();
        self.kind.check_room(index)?;
        self.put(Item {
            key: Key::mint(self.kind, index),
            digest: names::digest(&name),
            value,
            name,
            is_pinned: false,
        });
        Ok(index)
    }

    fn put(&mut self, item: Item<T>) {
        self.index.insert(&item.name, item.index());
        self.items.insert(item.index(), item);
    }
}

impl<T: Clone> NameTable<T> {
    /// Like [`Self::by_ref`], to write the value in place. `None` also if a clone shares it, or in the rare case
    /// that another name has the same hash.
    #[inline(always)]
    pub fn unshared(&mut self, target: Ref) -> Option<&mut Item<T>> {
        let key = match target {
            Ref::Key(key) => key,
            Ref::Utf16(units) => self.by_utf16(units)?.key,
            _ => return self.unshared_by_utf8(target.utf8()),
        };
        self.items.get_unshared(key.index()).filter(|item| item.key == key)
    }

    fn unshared_by_utf8(&mut self, name: &[u8]) -> Option<&mut Item<T>> {
        let index = self.index.candidates(name)?.next()?;
        self.items.get_unshared(index).filter(|item| is_equal(item.name.as_bytes(), name))
    }

    /// See [`Pages::warm`].
    pub fn warm(&self, key: Key) -> u64 {
        self.items.warm(key.index()) ^ self.get(key.index()).map_or(0, |item| item.key.0)
    }

    /// Frees the name, and ends its key.
    pub fn remove(&mut self, index: u32) -> Option<Item<T>> {
        self.items.replace(index, None).inspect(|item| self.index.remove(&item.name, index))
    }

    /// Hands out the key, which from now on outlives loads, rollbacks and resets.
    pub fn pin(&mut self, index: u32) -> Key {
        if !self[index].is_pinned {
            self[index].is_pinned = true;
        }
        self[index].key
    }

    /// See [`Pages::sum`].
    pub fn sum(&self, term: impl Fn(&Item<T>) -> u64) -> u64 {
        self.items.sum(term)
    }

    /// What two clones hold at each index where they may differ.
    pub fn unshared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [Option<&'a Item<T>>; 2]> {
        self.items.unshared_with(&other.items).map(|index| [self.get(index), other.get(index)])
    }
}

impl<T: Blank> NameTable<T> {
    /// The name's index. A name that the table lacks is added, blank.
    pub fn intern(&mut self, name: &SmolStr) -> Result<u32> {
        match self.by_name(name) {
            Some(item) => Ok(item.index()),
            None => self.insert(name.clone(), T::default()),
        }
    }

    /// Frees a name that has no value, unless someone has its key.
    pub fn release(&mut self, index: u32) {
        if self.get(index).is_some_and(|item| !item.is_pinned && item.value.is_blank()) {
            self.remove(index);
        }
    }

    /// The names whose keys were handed out, with those keys and no values.
    pub fn keys_only(&self) -> Self {
        let mut kept = Self::new(self.kind);
        self.iter().filter(|item| item.is_pinned).for_each(|item| kept.put(item.with(T::default())));
        kept
    }

    /// Readies this table, which was made from `base`, to replace `live`, which was too. Each name keeps its value.
    /// The keys that `live` has handed out since stay good, and those that it has ended stay ended.
    pub fn inherit_keys(&mut self, base: &Self, live: &Self) -> Result<()> {
        let key = |item: Option<&Item<T>>| item.map(|item| item.key);
        let (mut displaced, mut pinned) = (Vec::new(), Vec::new());
        for [before, now] in base.unshared_with(live) {
            let identity = |item: &Item<T>| (item.key, item.is_pinned);
            let Some(index) = before.or(now).filter(|_| before.map(identity) != now.map(identity)).map(Item::index)
            else {
                continue;
            };
            let (own, wanted) = (key(self.get(index)), now.filter(|item| item.is_pinned));
            if own.is_some() && own != key(now) && (own == key(before) || wanted.is_some()) {
                displaced.extend(self.remove(index));
            }
            pinned.extend(wanted);
        }
        for item in pinned {
            let own = self.by_name(&item.name).map(Item::index).and_then(|index| self.remove(index));
            self.put(item.with(own.map(|own| own.value).unwrap_or_default()));
        }
        for Item { name, value, .. } in displaced.into_iter().filter(|item| !item.value.is_blank()) {
            let index = self.intern(&name)?;
            self[index].value = value;
        }
        Ok(())
    }
}

impl<T, S: Slots<Item<T>>> Index<u32> for NameTable<T, S> {
    type Output = Item<T>;

    fn index(&self, index: u32) -> &Item<T> {
        self.items.get(index).expect("the index is that of a name")
    }
}

impl<T, S: Slots<Item<T>>> IndexMut<u32> for NameTable<T, S> {
    fn index_mut(&mut self, index: u32) -> &mut Item<T> {
        self.items.get_mut(index).expect("the index is that of a name")
    }
}
