//! The values in which two states differ.

use std::cmp::Ordering;
use std::fmt;

use smol_str::SmolStr;

use super::values::{self, SavedValue, place};
use crate::base::{Store, Value};
use crate::inspect::text::exact;
use crate::world::Snapshot;

/// Its place is that of a [`SavedValue`]. The side that lacks the value has [`Value::None`].
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub store: Store,
    pub entity: SmolStr,
    pub id: SmolStr,
    pub field: &'static str,
    pub old: Value,
    pub new: Value,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = place(self.store, &self.entity, &self.id, self.field);
        write!(formatter, "{place}: {} -> {}", exact(&self.old), exact(&self.new))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    /// The first of them, by store, entity, id and field.
    pub differences: Vec<Difference>,
    /// Listed or not.
    pub total: u64,
}

impl Diff {
    /// Both lists must be in their [order](SavedValue::order).
    pub(super) fn between(
        old: impl Iterator<Item = SavedValue>,
        new: impl Iterator<Item = SavedValue>,
        limit: usize,
    ) -> Self {
        let (mut olds, mut news, mut diff) = (old.peekable(), new.peekable(), Self::default());
        loop {
            let order =
                olds.peek().zip(news.peek()).map_or(Ordering::Equal, |(old, new)| old.order().cmp(&new.order()));
            let sides = [olds.next_if(|_| order.is_le()), news.next_if(|_| order.is_ge())];
            let [old, new] =
                sides.each_ref().map(|side| side.as_ref().map(|own| own.value.clone()).unwrap_or_default());
            let Some(SavedValue { store, entity, id, field, .. }) = sides.into_iter().flatten().next() else {
                return diff;
            };
            if old != new {
                diff.total += 1;
                if limit == 0 || diff.differences.len() < limit {
                    diff.differences.push(Difference { store, entity, id, field, old, new });
                }
            }
        }
    }
}

impl Snapshot {
    /// What [`World::state_hash`](crate::World::state_hash) gave at the capture.
    pub fn state_hash(&self) -> i64 {
        self.contents.hash()
    }

    /// Covers just what the hash does. A `limit` of 0 lists all.
    ///
    /// For two snapshots of one world, the time follows what was written between them. Others are read whole.
    pub fn diff(&self, new: &Self, limit: usize) -> Diff {
        let [old, new] =
            [(self, new), (new, self)].map(|(own, other)| own.contents.document_apart_from(&other.contents));
        Diff::between(values::of(&old), values::of(&new), limit)
    }
}
