//! One id's values by entity index: an array while most entities have one, a hash map otherwise.

use bytemuck::Pod;
use foldhash::HashMap;

/// Below this many values a map is small anyway, and an array would make every entity's row longer to list.
const DENSE_MINIMUM: usize = 64;
/// A column turns dense at one value in 4 and sparse again below one in 8. The gap stops it from flapping.
const DENSE_SPREAD: usize = 4;
const SPARSE_SPREAD: usize = 8;

/// What is known of 64 neighbours in the array.
#[derive(Clone, Copy, Default)]
struct Page {
    /// A bit for each.
    touched: u64,
    /// Their part of the state hash, or 0 if one was written since that was worked out.
    hash: u64,
}

impl Page {
    fn entities(self, position: usize) -> impl Iterator<Item = usize> {
        let without_lowest = |&rest: &u64| Some(rest & rest.wrapping_sub(1));
        let remainders = std::iter::successors(Some(self.touched), without_lowest).take_while(|&rest| rest != 0);
        remainders.map(move |rest| position * 64 + rest.trailing_zeros() as usize)
    }
}

/// A column's array, whatever its type of number.
pub(crate) struct Paged<'a> {
    pages: &'a mut [Page],
    values: &'a [u64],
}

impl Paged<'_> {
    /// The wrapping sum of `hash` over each entity's digest and value. It must be the same function each time, as sums
    /// are remembered.
    #[inline(always)]
    pub fn hash(self, digests: &[u64], hash: impl Fn(u64, u64) -> u64) -> u64 {
        let mut sum = 0_u64;
        for ((page, values), digests) in self.pages.iter_mut().zip(self.values.chunks(64)).zip(digests.chunks(64)) {
            if page.hash == 0 {
                // Untouched values are hashed too and then masked, so that the loop vectorises.
                let mut own = 0_u64;
                for (at, (&value, &digest)) in values.iter().zip(digests).enumerate() {
                    own = own.wrapping_add(hash(digest, value) & (page.touched >> at & 1).wrapping_neg());
                }
                page.hash = own;
            }
            sum = sum.wrapping_add(page.hash);
        }
        sum
    }
}

/// Only one of the two forms holds anything. A lookup tries the array first, whose bounds check picks the form.
#[derive(Default)]
pub(crate) struct Column<T> {
    values: Vec<T>,
    pages: Vec<Page>,
    sparse: HashMap<u32, T>,
    len: usize,
    /// One past the highest index held since the column last changed form.
    span: usize,
}

impl<T: Copy + Default> Column<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_dense(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, entity: u32) -> Option<T> {
        match self.values.get(entity as usize) {
            // A full array spares the read of a page, which in a large world misses the cache.
            Some(&value) => (self.len == self.values.len() || self.is_touched(entity)).then_some(value),
            None => self.sparse.get(&entity).copied(),
        }
    }

    #[inline(always)]
    pub fn peek(&self, entity: u32) -> T {
        self.values.get(entity as usize).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn get_mut(&mut self, entity: u32) -> Option<&mut T> {
        let Some(value) = self.values.get_mut(entity as usize) else { return self.sparse.get_mut(&entity) };
        let page = &mut self.pages[entity as usize / 64];
        page.hash = 0;
        (page.touched >> (entity % 64) & 1 == 1).then_some(value)
    }

    #[inline(always)]
    fn is_touched(&self, entity: u32) -> bool {
        self.pages[entity as usize / 64].touched >> (entity % 64) & 1 == 1
    }

    fn flip_touched(&mut self, entity: u32) {
        let page = &mut self.pages[entity as usize / 64];
        *page = Page { touched: page.touched ^ 1 << (entity % 64), hash: 0 };
    }

    /// The form that suits the column once it also holds `added`.
    pub fn should_be_dense(&self, added: Option<u32>) -> bool {
        let (len, span) = added.map_or((self.len, self.span), |at| (self.len + 1, self.span.max(at as usize + 1)));
        if self.is_dense() {
            len >= DENSE_MINIMUM / 2 && len * SPARSE_SPREAD >= span
        } else {
            len >= DENSE_MINIMUM && len * DENSE_SPREAD >= span
        }
    }

    /// Changes to the other form. The column must not be empty.
    #[cold]
    pub fn switch_form(&mut self) {
        let old = std::mem::take(self);
        if !old.is_dense() {
            self.grow(old.span);
        }
        old.for_each(|entity, value| self.insert(entity, value));
    }

    fn grow(&mut self, span: usize) {
        self.values.resize(span, T::default());
        self.pages.resize(span.div_ceil(64), Page::default());
    }

    /// `entity` must have no value yet.
    #[inline(never)]
    pub fn insert(&mut self, entity: u32, value: T) {
        let at = entity as usize;
        self.len += 1;
        self.span = self.span.max(at + 1);
        if !self.is_dense() {
            self.sparse.insert(entity, value);
            return;
        }
        if at == self.values.len() && !at.is_multiple_of(64) {
            // What a load does nearly every time.
            self.values.push(value);
        } else if at >= self.values.len() {
            self.grow(at + 1);
        }
        self.values[at] = value;
        self.flip_touched(entity);
    }

    pub fn remove(&mut self, entity: u32) -> Option<T> {
        let old = self.get(entity)?;
        self.len -= 1;
        if self.is_dense() {
            self.flip_touched(entity);
        } else if self.len == 0 {
            *self = Self::default();
        } else {
            self.sparse.remove(&entity);
        }
        Some(old)
    }

    /// In no particular order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u32, T)) {
        for (position, page) in self.pages.iter().enumerate() {
            page.entities(position).for_each(|at| visit(at as u32, self.values[at]));
        }
        self.sparse.iter().for_each(|(&entity, &value)| visit(entity, value));
    }

    /// The values as bits: those of the array, and those of the map with their entities.
    pub fn bits(&mut self) -> (Paged<'_>, impl Iterator<Item = (u32, u64)>)
    where
        T: Pod,
    {
        let sparse = self.sparse.iter().map(|(&entity, &value)| (entity, bytemuck::cast(value)));
        (Paged { pages: &mut self.pages, values: bytemuck::cast_slice(&self.values) }, sparse)
    }

    /// Sets the bit of each entity that has a value.
    pub fn mark(&self, entities: &mut [u64]) {
        entities.iter_mut().zip(&self.pages).for_each(|(all, own)| *all |= own.touched);
        self.sparse.keys().for_each(|&entity| entities[entity as usize / 64] |= 1 << (entity % 64));
    }

    /// Reuses this column's memory.
    pub fn copy_from(&mut self, source: &Self) {
        self.values.clone_from(&source.values);
        self.pages.clone_from(&source.pages);
        self.sparse.clone_from(&source.sparse);
        (self.len, self.span) = (source.len, source.span);
    }
}
