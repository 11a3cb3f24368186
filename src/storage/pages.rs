//! A sparse array whose clones share their pages until one of them writes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use triomphe::Arc;

use super::Slots;

/// Items in a page. Small, since the first write after a snapshot copies a page and its chunk.
const PAGE: usize = 8;
/// Pages in a chunk, each with a bit in [`Chunk::full`].
const CHUNK: usize = u32::BITS as usize;

#[derive(Clone)]
pub(crate) struct Pages<T> {
    /// A page or chunk that holds nothing is freed.
    chunks: Vec<Option<Arc<Chunk<T>>>>,
    /// A bit for each chunk that has no room.
    full: Vec<u64>,
    len: usize,
    /// The highest chunk that was ever emptied, kept because it lies near the top of the heap. Freeing it last would
    /// make glibc hand back all the memory below it at once, which for a million entities takes three frames.
    anchor: Option<(usize, Arc<Chunk<T>>)>,
}

// In a chunk and in a page, the sum lies beside the reference count, which a write has just read.
#[derive(Clone)]
#[repr(C)]
struct Chunk<T> {
    sum: CachedSum,
    /// A bit for each page that has no room.
    full: u32,
    pages: [Option<Arc<Page<T>>>; CHUNK],
}

#[derive(Clone)]
#[repr(C)]
struct Page<T> {
    sum: CachedSum,
    items: [Option<T>; PAGE],
}

/// It holds the sum inverted, since 0 stands for unknown and is also the sum of items that are all blank. Clones that
/// share a page may fill it in from several threads.
#[derive(Default)]
struct CachedSum(AtomicU64);

impl CachedSum {
    fn get_or(&self, add_up: impl FnOnce() -> u64) -> u64 {
        if self.0.load(Relaxed) == 0 {
            self.0.store(!add_up(), Relaxed);
        }
        !self.0.load(Relaxed)
    }
}

/// A page is cloned only to be written.
impl Clone for CachedSum {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), full: Vec::new(), len: 0, anchor: None }
    }
}

/// The chunk, the page within it and the item within that.
fn split(index: u32) -> (usize, usize, usize) {
    let index = index as usize;
    (index / (CHUNK * PAGE), index / PAGE % CHUNK, index % PAGE)
}

fn is_same<T>(a: Option<&Arc<T>>, b: Option<&Arc<T>>) -> bool {
    a.map(Arc::as_ptr) == b.map(Arc::as_ptr)
}

impl<T: Clone> Slots<T> for Pages<T> {
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn get(&self, index: u32) -> Option<&T> {
        let (chunk, page, item) = split(index);
        self.chunks.get(chunk)?.as_ref()?.pages[page].as_ref()?.items[item].as_ref()
    }

    fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.walk_to_write(index, true)
    }

    fn first_vacant(&self) -> u32 {
        let word = self.full.iter().take_while(|&&bits| bits == u64::MAX).count();
        let chunk = word * 64 + self.full.get(word).map_or(0, |bits| bits.trailing_ones() as usize);
        let page = self.chunk(chunk).map_or(0, |chunk| chunk.full.trailing_ones() as usize);
        let item = self.page(chunk, page).map_or(0, |page| page.items.iter().take_while(|item| item.is_some()).count());
        ((chunk * CHUNK + page) * PAGE + item) as u32
    }

    fn insert(&mut self, index: u32, item: T) {
        self.replace(index, Some(item));
    }

    fn iter<'a>(&'a self) -> impl Iterator<Item = &'a T>
    where
        T: 'a,
    {
        let pages = self.chunks.iter().flatten().flat_map(|chunk| chunk.pages.iter().flatten());
        pages.flat_map(|page| page.items.iter().flatten())
    }
}

impl<T: Clone> Pages<T> {
    /// The item to write in place, unless it is missing or a clone shares it. This never copies a page, and so makes
    /// no call that would slow a loop around it.
    #[inline(always)]
    pub fn get_unshared(&mut self, index: u32) -> Option<&mut T> {
        self.walk_to_write(index, false)
    }

    #[inline(always)]
    fn walk_to_write(&mut self, index: u32, copies_shared: bool) -> Option<&mut T> {
        fn own<U: Clone>(part: &mut Option<Arc<U>>, copies_shared: bool) -> Option<&mut U> {
            let part = part.as_mut()?;
            if copies_shared && !part.is_unique() { Some(Arc::make_mut(part)) } else { Arc::get_mut(part) }
        }
        let (chunk, page, item) = split(index);
        let chunk = own(self.chunks.get_mut(chunk)?, copies_shared)?;
        let page = own(&mut chunk.pages[page], copies_shared)?;
        (chunk.sum, page.sum) = Default::default();
        page.items[item].as_mut()
    }

    /// Brings the start of the page that holds an index into the cache. The result means nothing.
    pub fn warm(&self, index: u32) -> u64 {
        let (chunk, page, _) = split(index);
        self.page(chunk, page).map_or(0, |page| page.sum.0.load(Relaxed))
    }

    /// Stores an item or, with `None`, removes it. Returns what was there.
    pub fn replace(&mut self, index: u32, item: Option<T>) -> Option<T> {
        let (chunk_at, page_at, item_at) = split(index);
        if self.chunks.len() <= chunk_at {
            self.chunks.resize(chunk_at + 1, None);
            self.full.resize(chunk_at / 64 + 1, 0);
        }
        let new_chunk = || Arc::new(Chunk { sum: CachedSum::default(), full: 0, pages: Default::default() });
        let new_page = || Arc::new(Page { sum: CachedSum::default(), items: Default::default() });
        let chunk = Arc::make_mut(self.chunks[chunk_at].get_or_insert_with(new_chunk));
        let page = Arc::make_mut(chunk.pages[page_at].get_or_insert_with(new_page));
        (chunk.sum, page.sum) = Default::default();
        self.len += usize::from(item.is_some());
        let old = std::mem::replace(&mut page.items[item_at], item);
        self.len -= usize::from(old.is_some());

        let held = page.items.iter().flatten().count();
        chunk.full = chunk.full & !(1 << page_at) | u32::from(held == PAGE) << page_at;
        let (bits, bit) = (&mut self.full[chunk_at / 64], chunk_at % 64);
        *bits = *bits & !(1 << bit) | u64::from(chunk.full == u32::MAX) << bit;
        if held == 0 {
            chunk.pages[page_at] = None;
            if chunk.pages.iter().all(Option::is_none) {
                self.free_chunk(chunk_at);
            }
        }
        old
    }

    fn free_chunk(&mut self, at: usize) {
        // glibc merges small freed blocks only when a large one is asked for, and a million at once take three frames.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(2048)));
        let freed = self.chunks[at].take().map(|chunk| (at, chunk));
        if self.anchor.as_ref().is_none_or(|&(highest, _)| highest < at) {
            self.anchor = freed;
        }
        while self.chunks.pop_if(|chunk| chunk.is_none()).is_some() {}
        self.full.truncate(self.chunks.len().div_ceil(64));
    }

    /// The indexes at which two clones may differ. The time follows what either has written since they parted.
    pub fn unshared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> + 'a {
        let (mut next, end) = (0, (self.chunks.len().max(other.chunks.len()) * CHUNK * PAGE) as u32);
        std::iter::from_fn(move || {
            while next < end {
                match split(next) {
                    (chunk, 0, 0) if is_same(self.chunk(chunk), other.chunk(chunk)) => next += (CHUNK * PAGE) as u32,
                    (chunk, page, 0) if is_same(self.page(chunk, page), other.page(chunk, page)) => next += PAGE as u32,
                    _ => {
                        next += 1;
                        return Some(next - 1);
                    }
                }
            }
            None
        })
    }

    /// The wrapping sum of `term` over the items. Each page remembers its part until it is written, so `term` must
    /// always give the same for the same item.
    pub fn sum(&self, term: impl Fn(&T) -> u64) -> u64 {
        fn total(terms: impl Iterator<Item = u64>) -> u64 {
            terms.fold(0, u64::wrapping_add)
        }
        let of_page = |page: &Arc<Page<T>>| page.sum.get_or(|| total(page.items.iter().flatten().map(&term)));
        let of_chunk = |chunk: &Arc<Chunk<T>>| chunk.sum.get_or(|| total(chunk.pages.iter().flatten().map(of_page)));
        total(self.chunks.iter().flatten().map(of_chunk))
    }

    fn chunk(&self, chunk: usize) -> Option<&Arc<Chunk<T>>> {
        self.chunks.get(chunk)?.as_ref()
    }

    fn page(&self, chunk: usize, page: usize) -> Option<&Arc<Page<T>>> {
        self.chunk(chunk)?.pages[page].as_ref()
    }
}
