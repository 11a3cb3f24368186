//! Finds who listens to a change, in time that does not depend on the subscriptions that do not match it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::filter::{Interest, Scope};
use crate::base::{Key, names};

/// Positions in [`Directory::topics`].
pub(super) type Topics = SmallVec<[u32; 4]>;

/// A subscription's handle. Its stamp is above its index, so these sort in order of subscribing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Listener(pub u64);

/// What filters look at in a change, besides its id.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub entity_digest: u64,
    /// The net move of a ledger value in its commit, from and to, if this is the change that thresholds judge.
    pub movement: Option<(i64, i64)>,
}

/// The subscriptions with one scope and one entity, or none.
#[derive(Default)]
struct Group {
    plain: BTreeSet<Listener>,
    thresholds: BTreeSet<(i64, Listener)>,
}

impl Group {
    fn is_empty(&self) -> bool {
        self.plain.is_empty() && self.thresholds.is_empty()
    }

    /// A move crosses the thresholds above its lower end, up to its upper end.
    fn crossed(&self, facts: Facts) -> impl Iterator<Item = Listener> {
        let movement = facts.movement.filter(|(from, to)| from != to && !self.thresholds.is_empty());
        let between = |(from, to): (i64, i64)| (from.min(to) + 1, Listener(0))..=(from.max(to), Listener(u64::MAX));
        movement
            .map(|movement| self.thresholds.range(between(movement)))
            .unwrap_or_default()
            .map(|&(_, listener)| listener)
    }

    fn hears(&self, facts: Facts) -> bool {
        !self.plain.is_empty() || !self.thresholds.is_empty() && self.crossed(facts).next().is_some()
    }
}

/// The subscriptions with one scope.
#[derive(Default)]
struct Topic {
    any_entity: Group,
    /// By the digest of the entity's name. Delivery compares the names themselves.
    by_entity: HashMap<u64, Group>,
}

impl Topic {
    fn groups(&self, facts: Facts) -> impl Iterator<Item = &Group> {
        std::iter::once(&self.any_entity).chain(self.by_entity.get(&facts.entity_digest))
    }
}

/// The topics that cover one id, remembered for as long as its key and the directory's version stay the same.
#[derive(Default)]
pub(super) struct Route {
    valid_for: (Key, u64),
    pub topics: Topics,
    /// Set if the topics hold just one subscription, which hears every change to the id.
    pub only: Option<Listener>,
}

/// One store's subscriptions.
#[derive(Default)]
pub(super) struct Directory {
    positions: HashMap<Scope, u32>,
    /// A queued change may name a position that was since reused. That is harmless: whoever listens there now
    /// subscribed after the change.
    topics: Vec<Topic>,
    unused: Vec<u32>,
    /// Counts additions and removals.
    version: u64,
    /// By the id's index.
    routes: Vec<Route>,
    thresholds: usize,
    /// While there are any, no change skips the queue, from where a pulling host would be told to call them.
    internal: usize,
    /// Whether every subscription covers the whole store, so that one route serves all ids.
    is_uniform: bool,
    /// [`Route::only`] of that one route, while it is valid.
    pub only: Option<Listener>,
}

impl Directory {
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    pub fn has_thresholds(&self) -> bool {
        self.thresholds > 0
    }

    pub fn add(&mut self, interest: &Interest, listener: Listener) {
        (self.version, self.is_uniform, self.only) = (self.version + 1, false, None);
        self.internal += usize::from(interest.is_internal);
        let position = *self.positions.entry(interest.scope.clone()).or_insert_with(|| {
            self.unused.pop().unwrap_or_else(|| {
                self.topics.push(Topic::default());
                self.topics.len() as u32 - 1
            })
        });
        let topic = &mut self.topics[position as usize];
        let group = match &interest.entity {
            Some(entity) => topic.by_entity.entry(names::digest(entity)).or_default(),
            None => &mut topic.any_entity,
        };
        match interest.threshold {
            Some(level) => self.thresholds += usize::from(group.thresholds.insert((level, listener))),
            None => _ = group.plain.insert(listener),
        }
    }

    pub fn remove(&mut self, interest: &Interest, listener: Listener) {
        (self.version, self.only) = (self.version + 1, None);
        self.internal -= usize::from(interest.is_internal);
        let position = self.positions[&interest.scope];
        let topic = &mut self.topics[position as usize];
        let digest = interest.entity.as_deref().map(names::digest);
        let group = digest.and_then(|digest| topic.by_entity.get_mut(&digest)).unwrap_or(&mut topic.any_entity);
        match interest.threshold {
            Some(level) => self.thresholds -= usize::from(group.thresholds.remove(&(level, listener))),
            None => _ = group.plain.remove(&listener),
        }
        if let Some(digest) = digest.filter(|_| group.is_empty()) {
            topic.by_entity.remove(&digest);
        }
        if topic.any_entity.is_empty() && topic.by_entity.is_empty() {
            self.positions.remove(&interest.scope);
            self.unused.push(position);
        }
    }

    /// The route of an id or flag, if anyone on it hears a change with these facts.
    pub fn route(&mut self, key: Key, name: &SmolStr, facts: Facts) -> Option<&Route> {
        let key = if self.is_uniform { Key::default() } else { key };
        let (at, valid_for) = (key.index() as usize, (key, self.version));
        if self.routes.get(at).is_none_or(|route| route.valid_for != valid_for) {
            self.reroute(at, name, valid_for);
        }
        Some(&self.routes[at]).filter(|route| route.only.is_some() || self.is_heard(&route.topics, facts))
    }

    fn is_heard(&self, topics: &[u32], facts: Facts) -> bool {
        topics.iter().any(|&position| self.topics[position as usize].groups(facts).any(|group| group.hears(facts)))
    }

    #[cold]
    fn reroute(&mut self, at: usize, id: &str, valid_for: (Key, u64)) {
        let ends = id.match_indices('.').map(|(at, _)| at).chain([id.len()]);
        let scopes = ends.map(|end| Scope::Prefix(id[..end].into())).chain([Scope::One(id.into()), Scope::All]);
        let topics: Topics = scopes.filter_map(|scope| self.positions.get(&scope).copied()).collect();
        let only = match topics[..] {
            [position] if self.internal == 0 => {
                Some(&self.topics[position as usize]).filter(|topic| topic.by_entity.is_empty())
            }
            _ => None,
        };
        let only =
            only.map(|topic| &topic.any_entity).filter(|group| group.plain.len() == 1 && group.thresholds.is_empty());
        let only = only.and_then(|group| group.plain.first().copied());
        if self.routes.len() <= at {
            self.routes.resize_with(at + 1, Route::default);
        }
        self.routes[at] = Route { valid_for, topics, only };
        self.is_uniform = self.positions.len() == 1 && self.positions.contains_key(&Scope::All);
        self.only = only.filter(|_| self.is_uniform);
    }

    pub fn whole_store(&self) -> Topics {
        self.positions.get(&Scope::All).copied().into_iter().collect()
    }

    /// Appends everyone whose filter the change passes, in order of subscribing.
    pub fn collect(&self, topics: &[u32], facts: Facts, listeners: &mut Vec<Listener>) {
        for &position in topics {
            for group in self.topics[position as usize].groups(facts) {
                listeners.extend(&group.plain);
                listeners.extend(group.crossed(facts));
            }
        }
        listeners.sort_unstable();
    }
}
