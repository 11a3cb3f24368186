//! Which stores, entities and ids a feed shows.

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use crate::base::{Kind, Ref, Result, Store, error, fold_id, names};

/// What a feed is told to show or to hide. A value is sent only if its store, its entity and its id are all shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope<'a> {
    /// [`Store::World`] stands for every store.
    Store(Store),
    /// It also drops what was said of single entities.
    AllEntities,
    /// It goes by name, so the entity need not exist yet.
    Entity(Ref<'a>),
    /// It also drops what was said of prefixes.
    AllIds,
    /// Of ids, flags and sections. `meta` covers itself and `meta.deaths`, but not `metal`. The longest one decides.
    Prefix(&'a str),
}

#[derive(Clone, Default)]
pub(super) struct View {
    hidden_stores: [bool; Store::ALL.len()],
    pub hides_entities: bool,
    /// The entities that are hidden or, if all others are, shown.
    pub exceptions: HashSet<SmolStr>,
    hides_ids: bool,
    /// Whether each prefix is shown. The first map has the prefixes as they were given, and the second folded.
    prefixes: [HashMap<SmolStr, bool>; 2],
}

/// Each setter says whether that changed anything.
impl View {
    pub fn set_store(&mut self, store: Store, is_shown: bool) -> bool {
        let before = self.hidden_stores;
        match store {
            Store::World => self.hidden_stores[1..].fill(!is_shown),
            _ => self.hidden_stores[store as usize] = !is_shown,
        }
        before != self.hidden_stores
    }

    pub fn set_entity(&mut self, name: &SmolStr, is_shown: bool) -> Result<bool> {
        if is_shown != self.hides_entities {
            return Ok(self.exceptions.remove(name));
        }
        Kind::Entity.check_room(self.exceptions.len() as u32)?;
        Ok(self.exceptions.insert(name.clone()))
    }

    pub fn set_all_ids(&mut self, is_shown: bool) -> bool {
        let had_prefixes = !std::mem::take(&mut self.prefixes)[0].is_empty();
        std::mem::replace(&mut self.hides_ids, !is_shown) == is_shown || had_prefixes
    }

    pub fn set_prefix(&mut self, prefix: &str, is_shown: bool) -> Result<bool> {
        let prefix = names::without_final_dot(prefix);
        let folded = fold_id(prefix)?;
        if folded.is_empty() {
            return Err(error!(InvalidArgument, "the prefix is empty"));
        }
        names::check_new(Kind::Flag, prefix).and(Kind::Flag.check_room(self.prefixes[0].len() as u32))?;
        let before = [self.prefixes[0].insert(prefix.into(), is_shown), self.prefixes[1].insert(folded, is_shown)];
        Ok(before != [Some(is_shown); 2])
    }
}

impl View {
    pub fn shows_store(&self, store: Store) -> bool {
        !self.hidden_stores[store as usize]
    }

    pub fn shows_entity(&self, name: &str) -> bool {
        self.hides_entities == (!self.exceptions.is_empty() && self.exceptions.contains(name))
    }

    /// `id` is asked for only if a prefix needs it, and is folded where the store folds its ids.
    pub fn shows_id<'a>(&self, store: Store, id: impl FnOnce() -> &'a str) -> bool {
        self.shows_store(store) && if self.prefixes[0].is_empty() { !self.hides_ids } else { self.decide(store, id()) }
    }

    fn decide(&self, store: Store, id: &str) -> bool {
        let mut prefixes = std::iter::successors(Some(id), |prefix| prefix.rsplit_once('.').map(|(start, _)| start));
        let rules = &self.prefixes[usize::from(store.folds_ids())];
        prefixes.find_map(|prefix| rules.get(prefix).copied()).unwrap_or(!self.hides_ids)
    }

    pub fn hides_nothing(&self) -> bool {
        let hides_prefix = self.prefixes[0].values().any(|is_shown| !is_shown);
        !(self.hides_entities || self.hides_ids || hides_prefix || self.hidden_stores.contains(&true))
            && self.exceptions.is_empty()
    }
}
