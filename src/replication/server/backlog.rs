//! What a feed remembers of its client: the changes that it may lack, and the names that it was sent.

use crate::replication::place::{NAMED, Place, Table};

/// The places that the client may not have yet, in order, each with the tick at which it last changed.
#[derive(Default)]
pub(super) struct Backlog {
    places: Vec<Place>,
    ticks: Vec<u64>,
}

impl Backlog {
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// `places` must be in order.
    pub fn add(&mut self, places: Vec<Place>, tick: u64) {
        if self.places.is_empty() {
            *self = Self { ticks: vec![tick; places.len()], places };
            return;
        }
        let room = self.places.len() + places.len();
        let old = std::mem::replace(self, Self { places: Vec::with_capacity(room), ticks: Vec::with_capacity(room) });
        let mut old = old.places.into_iter().zip(old.ticks).peekable();
        for place in places {
            while let Some(earlier) = old.next_if(|&(earlier, _)| earlier < place) {
                self.push(earlier);
            }
            old.next_if(|&(same, _)| same == place);
            self.push((place, tick));
        }
        old.for_each(|later| self.push(later));
    }

    pub fn drop_until(&mut self, tick: u64) {
        let mut ticks = self.ticks.iter();
        self.places.retain(|_| ticks.next().is_some_and(|&own| own > tick));
        self.ticks.retain(|&own| own > tick);
    }

    fn push(&mut self, (place, tick): (Place, u64)) {
        self.places.push(place);
        self.ticks.push(tick);
    }
}

/// A bit for each item that had a value in view at the last message, and whose name the client was therefore sent.
#[derive(Default)]
pub(super) struct SentNames {
    bits: [Vec<u64>; NAMED.len()],
    bearers: usize,
}

impl SentNames {
    pub fn has(&self, table: Table, index: u32) -> bool {
        let word = self.bits[table as usize - NAMED[0] as usize].get(index as usize / 64);
        word.is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Returns what the bit was.
    pub fn set(&mut self, table: Table, index: u32, is_sent: bool) -> bool {
        let was_sent = self.has(table, index);
        if was_sent != is_sent {
            let (words, at) = (&mut self.bits[table as usize - NAMED[0] as usize], index as usize / 64);
            words.resize(words.len().max(at + 1), 0);
            words[at] ^= 1 << (index % 64);
            if table == Table::Bearers {
                self.bearers = if is_sent { self.bearers + 1 } else { self.bearers - 1 };
            }
        }
        was_sent
    }

    pub fn has_bearers(&self) -> bool {
        self.bearers > 0
    }
}
