//! Which entity has which effect, and when each next needs attention.

use std::collections::BTreeMap;

use smallvec::SmallVec;
use smol_str::SmolStr;
use triomphe::Arc;

use super::{Effect, Running};
use crate::base::{Kind, Result};
use crate::storage::{Agenda, Blank, Catalog, Item, NEVER, NameTable};

/// Loaded effects whose id is not registered, by folded id and entity. Their time stands still, and counts from 0.
pub(crate) type KeptEffects = BTreeMap<SmolStr, BTreeMap<SmolStr, Running>>;

#[derive(Clone)]
pub(crate) struct Active {
    /// Its index in the catalog.
    pub effect: u32,
    /// Stands for its id and its entity in the state hash.
    pub seed: u64,
    pub running: Running,
}

/// One entity's effects, in the order of their folded ids.
pub(crate) type Borne = SmallVec<[Active; 1]>;

impl Blank for Borne {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

/// A **bearer** is an entity that was given an effect. It stays one until it is reset or removed, so that its next
/// effect costs less. Bearers have indexes of their own, which no load of another store moves.
#[derive(Clone)]
pub(crate) struct EffectRoll {
    /// The clock. Only the times that are left are state, so it starts from 0 at each load.
    pub now: u64,
    pub kept: Arc<KeptEffects>,
    bearers: NameTable<Borne>,
    /// For each bearer, its earliest tick or end.
    agenda: Agenda,
    /// The wrapping sum of the [weights](Running::weights) of all timers.
    weight: u64,
}

impl Default for EffectRoll {
    fn default() -> Self {
        Self {
            now: 0,
            kept: Arc::default(),
            bearers: NameTable::new(Kind::Entity),
            agenda: Agenda::default(),
            weight: 0,
        }
    }
}

impl Running {
    /// What the state hash multiplies its end and its next tick by. The hash is linear in time, so that the clock can
    /// move without making any page work out its part again.
    pub fn weights(&self, seed: u64) -> [u64; 2] {
        let weight = |time, bits: u64| if time == NEVER { 0 } else { bits | 1 };
        [weight(self.ends, seed), weight(self.next_tick, seed.rotate_left(32))]
    }
}

impl Active {
    fn weight(&self) -> u64 {
        let [of_end, of_tick] = self.running.weights(self.seed);
        of_end.wrapping_add(of_tick)
    }

    /// When it next ticks or ends.
    fn due(&self) -> u64 {
        self.running.ends.min(self.running.next_tick)
    }
}

impl EffectRoll {
    pub fn bearers(&self) -> &NameTable<Borne> {
        &self.bearers
    }

    /// The bearers that have an effect now.
    pub fn in_use(&self) -> impl Iterator<Item = &Item<Borne>> {
        self.bearers.iter().filter(|bearer| !bearer.value.is_empty())
    }

    pub fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    pub fn weight(&self) -> u64 {
        self.weight
    }

    pub fn of(&self, entity: &str) -> &[Active] {
        if self.bearers.len() == 0 { &[] } else { self.bearers.by_name(entity).map_or(&[], |bearer| &bearer.value) }
    }

    pub fn find(&self, entity: &str, effect: u32) -> Option<&Running> {
        self.of(entity).iter().find(|active| active.effect == effect).map(|active| &active.running)
    }

    /// The entity's index as a bearer. It becomes one if it is not yet.
    pub fn enrol(&mut self, entity: &SmolStr) -> Result<u32> {
        self.bearers.intern(entity)
    }

    /// Frees the bearer if it has no effect left.
    pub fn release(&mut self, bearer: u32) {
        self.bearers.release(bearer);
    }

    /// Adds, replaces or, with `None`, removes one of the bearer's effects. Returns what was there.
    pub fn put(&mut self, bearer: u32, effect: u32, new: Option<Active>, catalog: &Catalog<Effect>) -> Option<Active> {
        let borne = &mut self.bearers[bearer].value;
        // Where it is, and when the first of the others falls due.
        let (mut held, mut others) = (None, NEVER);
        for (position, own) in borne.iter().enumerate() {
            if own.effect == effect { held = Some(position) } else { others = others.min(own.due()) }
        }
        let (weight, due) = new.as_ref().map_or((0, NEVER), |new| (new.weight(), new.due()));
        let old = match (held, new) {
            (Some(position), Some(new)) => Some(std::mem::replace(&mut borne[position], new)),
            (Some(position), None) => Some(borne.remove(position)),
            (None, new) => {
                let name = catalog.ids[effect].name.as_bytes();
                borne.insert(borne.partition_point(|own| catalog.ids[own.effect].name.as_bytes() < name), new?);
                None
            }
        };
        let (old_weight, old_due) = old.as_ref().map_or((0, NEVER), |old| (old.weight(), old.due()));
        self.weight = self.weight.wrapping_add(weight).wrapping_sub(old_weight);
        if others.min(due) != others.min(old_due) {
            self.agenda.set(bearer, others.min(due));
        }
        old
    }

    /// Gives each of the bearer's effects the next tick that `rule` makes of its position and itself.
    pub fn move_ticks(&mut self, bearer: u32, mut rule: impl FnMut(usize, &Active) -> u64) {
        let borne = &mut self.bearers[bearer].value;
        for (position, active) in borne.iter_mut().enumerate() {
            self.weight = self.weight.wrapping_sub(active.weight());
            active.running.next_tick = rule(position, active);
            self.weight = self.weight.wrapping_add(active.weight());
        }
        self.agenda.set(bearer, borne.iter().fold(NEVER, |earliest, active| earliest.min(active.due())));
    }
}
