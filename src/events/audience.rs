//! Finds who listens to a change, in time that does not depend on the subscriptions that do not match it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::storage::Roster;
use crate::{Cause, Key, Store, Value, names};

/// Positions in [`Directory::topics`].
pub(super) type Topics = SmallVec<[u32; 4]>;

/// Ids are folded; flag keys are exact.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    All,
    One(SmolStr),
    Prefix(SmolStr),
}

/// A checked filter, with names in place of keys.
pub(super) struct Interest {
    pub store: Store,
    pub scope: Scope,
    pub entity: Option<SmolStr>,
    pub threshold: Option<i64>,
}

/// Sorts in order of subscribing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Listener {
    pub serial: u64,
    pub slot: u32,
}

pub(super) type Listeners = SmallVec<[Listener; 8]>;

/// The values a live write moved between, lower first. It crosses the thresholds above the first, up to the second.
pub(super) type Crossing = Option<(i64, i64)>;

#[inline]
pub(super) fn crossing(old: &Value, new: &Value, cause: Cause) -> Crossing {
    match (old, new) {
        (&Value::Int(old), &Value::Int(new)) if !matches!(cause, Cause::Load | Cause::Remove) => {
            Some((old.min(new), old.max(new)))
        }
        _ => None,
    }
}

#[derive(Default)]
struct Audience {
    /// Sorted.
    plain: Vec<Listener>,
    thresholds: BTreeSet<(i64, Listener)>,
}

impl Audience {
    fn is_empty(&self) -> bool {
        self.plain.is_empty() && self.thresholds.is_empty()
    }

    fn crossed(&self, (low, high): (i64, i64)) -> impl Iterator<Item = Listener> {
        let above_low = self.thresholds.range((low + 1, Listener { serial: 0, slot: 0 })..);
        above_low.take_while(move |&&(level, _)| level <= high).map(|&(_, listener)| listener)
    }

    #[inline]
    fn hears(&self, crossing: Crossing) -> bool {
        !self.plain.is_empty()
            || !self.thresholds.is_empty() && crossing.is_some_and(|span| self.crossed(span).next().is_some())
    }
}

/// The subscriptions of one scope.
#[derive(Default)]
struct Topic {
    any_entity: Audience,
    /// By the digest of the entity's name. Delivery compares the names themselves.
    by_entity: HashMap<u64, Audience>,
}

impl Topic {
    #[inline(always)]
    fn audiences(&self, digest: Option<u64>) -> impl Iterator<Item = &Audience> {
        std::iter::once(&self.any_entity).chain(digest.and_then(|digest| self.by_entity.get(&digest)))
    }

    #[inline(never)]
    fn collect_filtered(&self, digest: Option<u64>, crossing: Crossing, listeners: &mut Listeners) {
        for audience in self.audiences(digest) {
            listeners.extend_from_slice(&audience.plain);
            if let Some(span) = crossing {
                listeners.extend(audience.crossed(span));
            }
        }
    }
}

/// The topics that cover one id, valid while its key and the directory's version are unchanged.
#[derive(Default)]
struct Route {
    valid_for: (Key, u64),
    topics: Topics,
    /// Whether any of them has a subscription that names no entity.
    covers_any_entity: bool,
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
    routes: Vec<Route>,
    /// How many subscriptions have a threshold.
    pub thresholds: usize,
}

impl Directory {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    #[cold]
    pub fn add(&mut self, interest: &Interest, listener: Listener) {
        self.version += 1;
        self.thresholds += usize::from(interest.threshold.is_some());
        let position = *self.positions.entry(interest.scope.clone()).or_insert_with(|| {
            self.unused.pop().unwrap_or_else(|| {
                self.topics.push(Topic::default());
                self.topics.len() as u32 - 1
            })
        });
        let topic = &mut self.topics[position as usize];
        let audience = match &interest.entity {
            Some(entity) => topic.by_entity.entry(names::digest(entity)).or_default(),
            None => &mut topic.any_entity,
        };
        match interest.threshold {
            Some(level) => _ = audience.thresholds.insert((level, listener)),
            None => audience.plain.push(listener),
        }
    }

    #[cold]
    pub fn remove(&mut self, interest: &Interest, listener: Listener) {
        self.version += 1;
        self.thresholds -= usize::from(interest.threshold.is_some());
        let position = self.positions[&interest.scope];
        let topic = &mut self.topics[position as usize];
        let digest = interest.entity.as_deref().map(names::digest);
        let audience = digest.and_then(|digest| topic.by_entity.get_mut(&digest)).unwrap_or(&mut topic.any_entity);
        if let Some(level) = interest.threshold {
            audience.thresholds.remove(&(level, listener));
        } else if let Ok(at) = audience.plain.binary_search(&listener) {
            audience.plain.remove(at);
        }
        if let Some(digest) = digest.filter(|_| audience.is_empty()) {
            topic.by_entity.remove(&digest);
        }
        if topic.any_entity.is_empty() && topic.by_entity.is_empty() {
            self.positions.remove(&interest.scope);
            self.unused.push(position);
        }
    }

    /// A first look, which rules out most writes that nobody hears.
    #[inline(always)]
    pub fn may_hear(&mut self, id: (&Roster, u32), is_watched: impl FnOnce() -> bool) -> bool {
        !self.is_empty() && {
            let route = self.route(id);
            route.covers_any_entity || !route.topics.is_empty() && is_watched()
        }
    }

    #[inline(always)]
    fn route(&mut self, (ids, index): (&Roster, u32)) -> &Route {
        let valid_for = (ids.key(index), self.version);
        if self.routes.get(index as usize).is_none_or(|route| route.valid_for != valid_for) {
            self.reroute(index as usize, ids.name(index), valid_for);
        }
        &self.routes[index as usize]
    }

    /// The topics of an id, if anyone in them may hear this change. A threshold may, until the commit's net move is known.
    #[inline(always)]
    pub fn heard_in(&mut self, id: (&Roster, u32), digest: Option<u64>, span: Crossing) -> Option<Topics> {
        self.route(id);
        let topics = &self.routes[id.1 as usize].topics;
        let may_hear = |own: &Audience| if span.is_some() { !own.is_empty() } else { own.hears(None) };
        topics
            .iter()
            .any(|&at| self.topics[at as usize].audiences(digest).any(may_hear))
            .then(|| Topics::from_slice(topics))
    }

    pub fn hears(&self, topics: &[u32], digest: Option<u64>, span: Crossing) -> bool {
        topics.iter().any(|&at| self.topics[at as usize].audiences(digest).any(|own| own.hears(span)))
    }

    #[cold]
    #[inline(never)]
    fn reroute(&mut self, index: usize, id: &SmolStr, valid_for: (Key, u64)) {
        let ends = id.match_indices('.').map(|(at, _)| at).chain([id.len()]);
        let scopes = ends.map(|end| Scope::Prefix(id[..end].into())).chain([Scope::One(id.clone()), Scope::All]);
        let topics: Topics = scopes.filter_map(|scope| self.positions.get(&scope).copied()).collect();
        let covers_any_entity = topics.iter().any(|&position| !self.topics[position as usize].any_entity.is_empty());
        if self.routes.len() <= index {
            self.routes.resize_with(index + 1, Route::default);
        }
        self.routes[index] = Route { valid_for, topics, covers_any_entity };
    }

    pub fn whole_store(&self) -> Topics {
        self.positions.get(&Scope::All).copied().into_iter().collect()
    }

    /// The topics of an id for which [`Self::may_hear`] has just been true.
    #[inline(always)]
    pub fn routed(&self, index: u32) -> &[u32] {
        &self.routes[index as usize].topics
    }

    /// Appends, in order of subscribing, everyone whose filter the change passes.
    #[inline(always)]
    pub fn collect(&self, topics: &[u32], digest: Option<u64>, crossing: Crossing, listeners: &mut Listeners) {
        for &position in topics {
            let topic = &self.topics[position as usize];
            if digest.is_none() && topic.any_entity.thresholds.is_empty() {
                topic.any_entity.plain.iter().for_each(|&listener| listeners.push(listener));
            } else {
                topic.collect_filtered(digest, crossing, listeners);
            }
        }
        if listeners.len() > 1 {
            listeners.sort_unstable();
        }
    }
}
