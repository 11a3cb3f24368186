//! Effects: applying, removing and reading them. The files here also advance, settle and save them.

mod advance;
mod save;
mod settle;

use smol_str::SmolStr;

use super::{Contents, Journal, hash};
use crate::base::names::digest;
use crate::base::{Cause, Named, Order, Ref, Result, Store, error};
use crate::storage::Item;
use crate::stores::{Active, Application, Borne, Effect, Running, Stacks, time};
pub(super) use save::EffectsPart;
pub(crate) use settle::{ReadBounds, Watch};

/// One entity's stacks of one effect. All is 0 if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EffectStatus {
    pub stacks: u32,
    /// Infinity if it lasts until it is removed.
    pub remaining: f64,
    /// Infinity if it has no period.
    pub until_tick: f64,
}

/// A row of a list of effects.
#[derive(Clone, Debug, PartialEq)]
pub struct ActiveEffect {
    pub entity: Named,
    pub effect: Named,
    pub status: EffectStatus,
    /// Of the newest stack.
    pub source: SmolStr,
    /// Of the newest stack.
    pub scale: f64,
}

/// Stands for one entity's effect in the state hash.
pub(super) fn seed(id_digest: u64, entity_digest: u64) -> u64 {
    hash::cell(hash::seed(Store::Effects, id_digest), entity_digest, 0)
}

impl Contents {
    pub fn effect_status(&self, entity: Ref, id: Ref) -> Result<EffectStatus> {
        let (effect, entities) = (self.definitions.resolve::<Effect>(id)?.index(), &self.state.entities);
        let running = match entities.by_ref(entity) {
            Some(held) => self.state.effects.find(&held.name, effect),
            None => self.state.effects.find(&entities.missing_name(entity)?, effect),
        };
        Ok(running.map(|running| self.status_of(running)).unwrap_or_default())
    }

    /// One entity's or all, by entity name and then by folded id.
    pub fn active_effects(&self, entity: Option<Ref>) -> Result<Vec<ActiveEffect>> {
        let mut rows = Vec::new();
        for bearer in self.bearers(entity, &|_| true)? {
            let entity = self.state.entities.describe(Ref::Name(&bearer.name))?;
            rows.extend(bearer.value.iter().filter_map(|Active { effect, running, .. }| {
                let (newest, effect) = (running.stacks.runs().last()?, self.definitions.effects.ids[*effect].spelt());
                let (status, source) = (self.status_of(running), newest.source.clone());
                Some(ActiveEffect { entity: entity.clone(), effect, status, source, scale: newest.scale })
            }));
        }
        Ok(rows)
    }

    /// Passes if the entity has at least so many stacks or, for 0, none. Returns its stacks.
    pub(super) fn require_effect(&self, entity: Ref, id: Ref, wanted: u32) -> Result<u32> {
        let stacks = self.effect_status(entity, id)?.stacks;
        if stacks >= wanted && (wanted > 0 || stacks == 0) {
            return Ok(stacks);
        }
        let (effect, name) =
            (&self.definitions.resolve::<Effect>(id)?.value, self.state.entities.describe(entity)?.name);
        Err(effect.about(error!(Declined, "'{name}' has {stacks} stacks of it, not {wanted}")))
    }

    fn status_of(&self, running: &Running) -> EffectStatus {
        let Running { ends, next_tick, stacks } = running.moved(self.state.effects.now, 0);
        EffectStatus { stacks: stacks.count(), remaining: time::units(ends), until_tick: time::units(next_tick) }
    }

    /// The given entity, if it is a bearer. With no entity, all bearers of a wanted effect, sorted by name.
    fn bearers(&self, entity: Option<Ref>, is_wanted: &dyn Fn(&Active) -> bool) -> Result<Vec<&Item<Borne>>> {
        let all = self.state.effects.bearers();
        if let Some(entity) = entity {
            return Ok(Vec::from_iter(all.by_name(&self.state.entities.describe(entity)?.name)));
        }
        let mut bearers = Vec::from_iter(all.iter().filter(|bearer| bearer.value.iter().any(is_wanted)));
        bearers.order_by_key(|bearer| &bearer.name);
        Ok(bearers)
    }
}

/// The caller of a method that takes a [`Watch`] must settle it afterwards.
impl Journal {
    /// Returns the stacks that the entity then has.
    pub fn apply_effect(
        &mut self,
        entity: Ref,
        id: Ref,
        application: &Application,
        watch: &mut Watch,
        bounds: ReadBounds,
    ) -> Result<u32> {
        let (id, held) = (self.definitions.resolve::<Effect>(id)?, self.state.entities.find_for_write(entity)?);
        let missing;
        let (name, entity_digest) = if let Some(held) = held {
            (&held.name, held.digest)
        } else {
            missing = self.state.entities.missing_name(entity)?;
            (&missing, digest(&missing))
        };
        let (effect, roll, is_held) = (id.index(), &self.state.effects, held.is_some());
        let bearer = roll.bearers().by_name(name.as_str());
        let present = bearer.and_then(|bearer| bearer.value.iter().find(|own| own.effect == effect));
        let (bearer, present) = (bearer.map(Item::index), present.map(|present| &present.running));
        let running =
            Running::applied(present, &id.value, application, roll.now).map_err(|error| id.value.about(error))?;
        let (before, stacks) = (present.map_or(0, |present| present.stacks.count()), running.stacks.count());

        // A stack that replaces one of another scale may narrow a bound.
        let differs = |present: &Running| present.stacks.runs().iter().any(|run| run.scale != application.scale);
        if stacks < before || stacks == before && present.is_some_and(differs) {
            watch.add(self, name, effect);
        }
        let active = Active { effect, seed: seed(id.digest, entity_digest), running };
        let bearer = bearer.ok_or_else(|| name.clone());
        if self.skips(Store::Effects) {
            return Ok(before);
        }
        // So that its changes and queries carry a tag, as those of any entity with a value do.
        if !is_held {
            self.add_entity(entity)?;
        }
        watch.read(self, bounds);
        let bearer = bearer.or_else(|name| self.add_bearer(&name))?;
        self.put_effect(bearer, effect, Some(active), Cause::Apply);
        Ok(stacks)
    }

    /// Cuts the stacks of each matching effect down to what `rest` returns for them. Returns how many were removed.
    pub fn remove_stacks(
        &mut self,
        entity: Option<Ref>,
        id: Option<Ref>,
        rest: &dyn Fn(&Stacks) -> Stacks,
        watch: &mut Watch,
        bounds: ReadBounds,
    ) -> Result<u64> {
        let effect = id.map(|id| self.definitions.resolve::<Effect>(id).map(Item::index)).transpose()?;
        entity.map(|entity| self.state.entities.find_for_write(entity)).transpose()?;
        let (mut edits, mut removed) = (Vec::new(), 0);
        let is_wanted = |active: &Active| {
            let stacks = &active.running.stacks;
            effect.is_none_or(|effect| effect == active.effect) && rest(stacks).count() < stacks.count()
        };
        for bearer in self.bearers(entity, &is_wanted)? {
            for active in bearer.value.iter().filter(|active| is_wanted(active)) {
                let stacks = rest(&active.running.stacks);
                let left = stacks.count();
                removed += u64::from(active.running.stacks.count() - left);
                watch.add(self, &bearer.name, active.effect);
                let rest = Active { running: Running { stacks, ..active.running }, ..*active };
                edits.push((bearer.index(), active.effect, (left > 0).then_some(rest)));
            }
        }
        if edits.is_empty() || self.skips(Store::Effects) {
            return Ok(0);
        }
        watch.read(self, bounds);
        edits.into_iter().for_each(|(bearer, effect, rest)| self.put_effect(bearer, effect, rest, Cause::Dispel));
        Ok(removed)
    }

    /// Ends all of an entity's effects, and drops those that were kept aside. It settles only the descendants, since
    /// the entity's own bases are about to be cleared.
    pub(super) fn clear_effects(&mut self, entity: &SmolStr, cause: Cause, bounds: ReadBounds) -> Result<()> {
        if self.state.effects.kept.values().any(|holders| holders.contains_key(entity)) {
            self.edit_kept_effects(|kept| {
                kept.values_mut().for_each(|holders| _ = holders.remove(entity));
                kept.retain(|_, holders| !holders.is_empty());
            });
        }
        let Some(bearer) = self.state.effects.bearers().by_name(entity.as_str()) else { return Ok(()) };
        let (bearer, effects) = (bearer.index(), Vec::from_iter(bearer.value.iter().map(|active| active.effect)));
        let mut watch = Watch::default();
        for child in self.state.parents.sources(entity) {
            effects.iter().for_each(|&effect| watch.add(self, child, effect));
        }
        watch.read(self, bounds);
        effects.into_iter().for_each(|effect| self.put_effect(bearer, effect, None, cause));
        self.free_bearer(bearer);
        watch.settle(self, bounds)
    }
}
