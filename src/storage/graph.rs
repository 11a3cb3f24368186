//! Links from name to name that never form a cycle: renames, parents, and bounds by another attribute.

use foldhash::HashSet;
use smol_str::SmolStr;

use super::{Blank, Item, NameTable, Row};
use crate::base::{Kind, Result};

#[derive(Clone)]
pub(crate) struct Graph(NameTable<Node>);

/// The columns of each row are the indexes of other nodes.
#[derive(Clone, Default)]
struct Node {
    targets: Row,
    sources: Row,
}

impl Blank for Node {
    fn is_blank(&self) -> bool {
        self.targets.is_empty() && self.sources.is_empty()
    }
}

impl Graph {
    pub fn new(kind: Kind) -> Self {
        Self(NameTable::new(kind))
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    pub fn targets(&self, name: &str) -> impl Iterator<Item = &SmolStr> + use<'_> {
        self.neighbours(name, |node| &node.targets)
    }

    pub fn sources(&self, name: &str) -> impl Iterator<Item = &SmolStr> + use<'_> {
        self.neighbours(name, |node| &node.sources)
    }

    #[inline(never)]
    pub fn has_sources(&self, name: &str) -> bool {
        self.0.by_name(name).is_some_and(|item| !item.value.sources.is_empty())
    }

    /// Where each name has one target at most: its target, that one's, and so on.
    pub fn chain(&self, name: &str) -> impl Iterator<Item = &SmolStr> + use<'_> {
        let next = |item: &Item<Node>| item.value.targets.columns().next().map(|index| &self.0[index]);
        std::iter::successors(self.0.by_name(name).and_then(next), move |item| next(item)).map(|item| &item.name)
    }

    /// The name, its sources, theirs, and so on.
    pub fn with_all_sources(&self, name: &SmolStr) -> Vec<SmolStr> {
        let Some(start) = self.0.by_name(name.as_str()) else { return vec![name.clone()] };
        self.search(start.index(), |node| &node.sources).map(|(_, index)| self.0[index].name.clone()).collect()
    }

    /// The names on the cycle that this link would close, from `to` round to `from`.
    pub fn cycle(&self, from: &str, to: &str) -> Option<Vec<SmolStr>> {
        if from == to {
            return Some(vec![from.into()]);
        }
        let (start, end) = (self.0.by_name(to)?.index(), self.0.by_name(from)?.index());
        // A search from either end would find the path. Running both in step stops as soon as one is exhausted, so
        // building a long chain does not take quadratic time.
        let mut both = self.search(start, |node| &node.targets).zip(self.search(end, |node| &node.sources));
        both.find(|&((_, ahead), (_, behind))| ahead == end || behind == start)?;
        let mut path = Vec::new();
        self.search(start, |node| &node.targets).find(|&(depth, index)| {
            path.truncate(depth);
            path.push(self.0[index].name.clone());
            index == end
        })?;
        Some(path)
    }

    /// The link must close no [cycle](Self::cycle). On an error nothing changes.
    pub fn link(&mut self, from: &SmolStr, to: &SmolStr) -> Result<()> {
        let from = self.0.intern(from)?;
        let to = self.0.intern(to).inspect_err(|_| self.0.release(from))?;
        self.mark(from, to, Some(0));
        Ok(())
    }

    pub fn unlink(&mut self, from: &str, to: &str) {
        if let [Some(from), Some(to)] = [from, to].map(|name| self.0.by_name(name).map(Item::index)) {
            self.mark(from, to, None);
            self.0.release(from);
            self.0.release(to);
        }
    }

    fn mark(&mut self, from: u32, to: u32, mark: Option<u64>) {
        self.0[from].value.targets.replace(to, mark);
        self.0[to].value.sources.replace(from, mark);
    }

    fn neighbours(&self, name: &str, side: fn(&Node) -> &Row) -> impl Iterator<Item = &SmolStr> + use<'_> {
        let indexes = self.0.by_name(name).into_iter().flat_map(move |item| side(&item.value).columns());
        indexes.map(|index| &self.0[index].name)
    }

    /// Each node that can be reached, depth first, with its depth. The first is `start`.
    fn search(&self, start: u32, side: fn(&Node) -> &Row) -> impl Iterator<Item = (usize, u32)> {
        let onward = move |index: u32| side(&self.0[index].value).columns();
        let (mut stack, mut seen) = (vec![onward(start)], HashSet::default());
        let rest = std::iter::from_fn(move || {
            loop {
                if let Some(index) = stack.last_mut()?.find(|&index| seen.insert(index)) {
                    stack.push(onward(index));
                    return Some((stack.len() - 1, index));
                }
                stack.pop();
            }
        });
        std::iter::once((0, start)).chain(rest)
    }
}
