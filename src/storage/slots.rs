//! Where a [`NameTable`](super::NameTable) keeps its items, by index.

use triomphe::Arc;

pub(crate) trait Slots<T>: Clone + Default {
    fn len(&self) -> usize;
    fn get(&self, index: u32) -> Option<&T>;
    fn get_mut(&mut self, index: u32) -> Option<&mut T>;

    /// The lowest index that holds nothing.
    fn first_vacant(&self) -> u32;

    /// The index must hold nothing.
    fn insert(&mut self, index: u32, item: T);

    /// In the order of their indexes.
    fn iter<'a>(&'a self) -> impl Iterator<Item = &'a T>
    where
        T: 'a;
}

/// For items that every call reads, that are seldom written and never removed. It is quicker to read than
/// [`Pages`](super::Pages), but the first write after a clone copies it whole.
#[derive(Clone)]
pub(crate) struct List<T>(Arc<Vec<T>>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Clone> Slots<T> for List<T> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: u32) -> Option<&T> {
        self.0.get(index as usize)
    }

    fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        Arc::make_mut(&mut self.0).get_mut(index as usize)
    }

    fn first_vacant(&self) -> u32 {
        self.0.len() as u32
    }

    fn insert(&mut self, index: u32, item: T) {
        Arc::make_mut(&mut self.0).insert(index as usize, item);
    }

    fn iter<'a>(&'a self) -> impl Iterator<Item = &'a T>
    where
        T: 'a,
    {
        self.0.iter()
    }
}
