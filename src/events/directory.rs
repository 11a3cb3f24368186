//! Finds who listens to a change, in time that does not depend on the subscriptions that do not match it.

use std::collections::btree_set::{BTreeSet, Range};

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

/// Who hears a change, as far as that is quick to say.
#[derive(Clone, Copy, Default)]
pub(crate) enum Listeners {
    #[default]
    None,
    /// A single subscription of the game's, which has no threshold and no entity.
    One(Listener),
    /// Any others, who are [found](Directory::collect_along) along the route at this position.
    Along(usize),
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
    fn crossed(&self, facts: Facts) -> Option<Range<'_, (i64, Listener)>> {
        let (from, to) = facts.movement.filter(|(from, to)| from != to && !self.thresholds.is_empty())?;
        Some(self.thresholds.range((from.min(to) + 1, Listener(0))..=(from.max(to), Listener(u64::MAX))))
    }

    fn hears(&self, facts: Facts) -> bool {
        !self.plain.is_empty() || self.crossed(facts).is_some_and(|mut crossed| crossed.next().is_some())
    }

    fn collect(&self, facts: Facts, listeners: &mut Vec<Listener>) {
        match self.plain.len() {
            0 => {}
            1 => listeners.extend(self.plain.first()),
            _ => self.plain.iter().for_each(|&listener| listeners.push(listener)),
        }
        if let Some(crossed) = self.crossed(facts) {
            listeners.extend(crossed.map(|&(_, listener)| listener));
        }
    }
}

/// The subscriptions with one scope.
#[derive(Default)]
struct Topic {
    any_entity: Group,
    /// By the digest of the entity's name. Delivery compares the names themselves.
    by_entity: HashMap<u64, Group>,
}

/// The topics that cover one id, remembered for as long as its key and the directory's version stay the same.
#[derive(Default)]
struct Route {
    valid_for: (Key, u64),
    topics: Topics,
    /// Who hears a change to an entity that no subscription in these topics names.
    common: Listeners,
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
    /// How many subscriptions are the library's own.
    internal: usize,
    /// Whether every subscription covers the whole store, so that one route serves all ids.
    is_uniform: bool,
    /// Set if there is just one subscription, which [hears](Listeners::One) every change.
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

    /// The topics that cover an id or a flag, if anyone there hears a change with these facts.
    pub fn heard_topics(&mut self, key: Key, name: &SmolStr, facts: Facts) -> Option<Topics> {
        let at = self.route(key, name);
        let hears = |&position: &u32| {
            let topic = &self.topics[position as usize];
            topic.any_entity.hears(facts)
                || topic.by_entity.get(&facts.entity_digest).is_some_and(|own| own.hears(facts))
        };
        Some(&self.routes[at].topics).filter(|topics| topics.iter().any(hears)).map(|topics| Topics::from_slice(topics))
    }

    pub fn listeners(&mut self, key: Key, name: &SmolStr, entity_digest: u64) -> Listeners {
        let at = self.route(key, name);
        let Route { topics, common, .. } = &self.routes[at];
        for &position in topics {
            if self.topics[position as usize].by_entity.contains_key(&entity_digest) {
                return Listeners::Along(at);
            }
        }
        *common
    }

    /// Like [`Self::collect`], over the topics of a route that [`Self::listeners`] has just given.
    pub fn collect_along(&self, route: usize, facts: Facts, listeners: &mut Vec<Listener>) {
        self.collect(&self.routes[route].topics, facts, listeners);
    }

    /// The position of a route that is up to date.
    fn route(&mut self, key: Key, name: &SmolStr) -> usize {
        let key = if self.is_uniform { Key::default() } else { key };
        let (at, valid_for) = (key.index() as usize, (key, self.version));
        if self.routes.get(at).is_none_or(|route| route.valid_for != valid_for) {
            self.reroute(at, name, valid_for);
        }
        at
    }

    fn reroute(&mut self, at: usize, id: &str, valid_for: (Key, u64)) {
        let ends = id.match_indices('.').map(|(at, _)| at).chain([id.len()]);
        let scopes = ends.map(|end| Scope::Prefix(id[..end].into())).chain([Scope::One(id.into()), Scope::All]);
        let topics: Topics = scopes.filter_map(|scope| self.positions.get(&scope).copied()).collect();
        let covering = || topics.iter().map(|&position| &self.topics[position as usize]);
        let plain = Vec::from_iter(covering().flat_map(|topic| &topic.any_entity.plain).take(2));
        let common = match plain[..] {
            _ if self.internal > 0 || covering().any(|topic| !topic.any_entity.thresholds.is_empty()) => {
                Listeners::Along(at)
            }
            [] => Listeners::None,
            [&only] => Listeners::One(only),
            _ => Listeners::Along(at),
        };
        self.is_uniform = self.positions.len() == 1 && self.positions.contains_key(&Scope::All);
        self.only = match common {
            Listeners::One(only) if self.is_uniform && covering().all(|topic| topic.by_entity.is_empty()) => Some(only),
            _ => None,
        };
        if self.routes.len() <= at {
            self.routes.resize_with(at + 1, Route::default);
        }
        self.routes[at] = Route { valid_for, topics, common };
    }

    pub fn whole_store(&self) -> Topics {
        self.positions.get(&Scope::All).copied().into_iter().collect()
    }

    /// Appends everyone whose filter the change passes, in order of subscribing.
    pub fn collect(&self, topics: &[u32], facts: Facts, listeners: &mut Vec<Listener>) {
        let start = listeners.len();
        for &position in topics {
            let topic = &self.topics[position as usize];
            topic.any_entity.collect(facts, listeners);
            if let Some(own) = topic.by_entity.get(&facts.entity_digest) {
                own.collect(facts, listeners);
            }
        }
        listeners[start..].sort_unstable();
    }
}
