//! A table's names in order, to find those that start alike without reading the others.

use std::collections::BTreeSet;
use std::ops::Bound;

use smol_str::SmolStr;

use super::{Item, NameTable};

/// It catches up with the table when it is asked, so no write, load or rollback has to tell it anything.
pub(crate) struct SortedNames<T> {
    /// A clone of the table as it last was.
    seen: NameTable<T>,
    names: BTreeSet<SmolStr>,
}

impl<T: Clone> SortedNames<T> {
    /// `empty` is a table with no names.
    pub fn new(empty: NameTable<T>) -> Self {
        Self { seen: empty, names: BTreeSet::new() }
    }

    /// The table's items whose names start with the text, in order.
    pub fn starting_with(&mut self, table: NameTable<T>, text: &str) -> impl Iterator<Item = &Item<T>> {
        for [before, now] in self.seen.unshared_with(&table) {
            let [before, now] = [before, now].map(|item| item.map(|item| &item.name));
            if before != now {
                // A name may only have moved to another index.
                before.filter(|name| table.by_name(name).is_none()).map(|name| self.names.remove(name));
                self.names.extend(now.cloned());
            }
        }
        self.seen = table;
        let following = self.names.range::<str, _>((Bound::Included(text), Bound::Unbounded));
        following.take_while(move |name| name.starts_with(text)).filter_map(|name| self.seen.by_name(name))
    }
}
