//! What the server's indexes stand for. A message that is refused leaves it as it was.

use foldhash::HashMap;
use smol_str::SmolStr;

use crate::base::{Key, Result, error};
use crate::replication::place::Place;

pub(super) struct Meaning {
    pub name: SmolStr,
    /// The replica's own, for an entity or a definition.
    pub key: Key,
    /// The server's, for a definition.
    pub fingerprint: u32,
}

#[derive(Default)]
pub(super) struct Indexes {
    meanings: HashMap<Place, Meaning>,
    /// What the message under way has replaced: one by one or, if it is whole, all at once.
    replaced: Vec<(Place, Option<Meaning>)>,
    set_aside: Option<HashMap<Place, Meaning>>,
}

impl Indexes {
    pub fn begin(&mut self, is_whole: bool) {
        self.end(false);
        self.set_aside = is_whole.then(|| std::mem::take(&mut self.meanings));
    }

    pub fn end(&mut self, is_committed: bool) {
        let (replaced, set_aside) = (std::mem::take(&mut self.replaced), self.set_aside.take());
        if !is_committed {
            replaced.into_iter().rev().for_each(|(place, old)| _ = self.swap(place, old));
            if let Some(old) = set_aside {
                self.meanings = old;
            }
        }
    }

    pub fn get(&self, place: Place) -> Result<&Meaning> {
        self.meanings.get(&place).ok_or_else(|| error!(BadMessage, "it uses a number that it has not named"))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Place, &Meaning)> {
        self.meanings.iter()
    }

    /// Returns the name that the place had.
    pub fn set(&mut self, place: Place, meaning: Option<Meaning>) -> Option<SmolStr> {
        let old = self.swap(place, meaning);
        let name = old.as_ref().map(|old| old.name.clone());
        if self.set_aside.is_none() {
            self.replaced.push((place, old));
        }
        name
    }

    fn swap(&mut self, place: Place, meaning: Option<Meaning>) -> Option<Meaning> {
        match meaning {
            Some(meaning) => self.meanings.insert(place, meaning),
            None => self.meanings.remove(&place),
        }
    }
}
