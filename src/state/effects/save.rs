//! The effects' part of a save: renames, maximums, and keeping aside what is not registered.

use serde_json::json;
use smol_str::SmolStr;
use triomphe::Arc;

use super::seed;
use crate::base::names::digest;
use crate::base::{Key, Order, Result, Store};
use crate::state::{Contents, Document, IdFilter, Journal, Load, LoadMode, NoteKind, Part, State, hash};
use crate::storage::Catalog;
use crate::stores::{Active, Effect, EffectRoll, KeptEffects, KeptEntry, Registered, Running};

pub(in crate::state) struct EffectsPart;

/// Linear in the two times, so that the clock's share can be taken off the sum.
fn term(seed: u64, running: &Running) -> u64 {
    let (weights, times) = (running.weights(seed), [running.ends, running.next_tick]);
    let start = hash::entry(seed, weights);
    let stacks = running.stacks.runs().iter().fold(start, |chain, run| {
        hash::entry(chain.wrapping_add(run.count.into()), [digest(&run.source), run.scale.to_bits()])
    });
    hash::total(weights.into_iter().zip(times).map(|(weight, time)| weight.wrapping_mul(time)).chain([stacks]))
}

/// Each with its entity and its id.
fn each_kept(kept: &KeptEffects) -> impl Iterator<Item = (&SmolStr, &SmolStr, &Running)> {
    kept.iter().flat_map(|(id, holders)| holders.iter().map(move |(entity, running)| (entity, id, running)))
}

fn superseded(entity: &SmolStr, id: &SmolStr, running: &Running) -> KeptEntry {
    let runs = running.stacks.runs().iter();
    let stacks = runs.map(|run| json!({"count": run.count, "scale": run.scale, "source": run.source.as_str()}));
    let [left, to_tick] = running.times();
    let fields = json!({"millionthsLeft": left, "millionthsToTick": to_tick, "stacks": Vec::from_iter(stacks)});
    KeptEntry::displaced(Store::Effects, entity.clone(), id.clone(), fields.to_string().as_str().into(), None)
}

/// Gives an entity an effect whose times count from 0, as the definition now allows it. Says whether that changed it.
fn place(
    roll: &mut EffectRoll,
    catalog: &Catalog<Effect>,
    entity: &SmolStr,
    effect: u32,
    saved: &Running,
) -> Result<bool> {
    let (id, mut running) = (&catalog.ids[effect], saved.moved(0, roll.now));
    running.stacks = running.stacks.newest(id.value.definition.max_stacks);
    running.keep_ticking(running.next_tick, &id.value, roll.now);
    let (is_clamped, bearer) = (running.stacks != saved.stacks, roll.enrol(entity)?);
    let active = Active { effect, seed: seed(id.digest, digest(entity)), running };
    roll.put(bearer, effect, Some(active), catalog);
    Ok(is_clamped)
}

/// Lays all of one roll's effects over another's, each with the time that it has left.
fn overlay(under: &mut EffectRoll, over: &EffectRoll, catalog: &Catalog<Effect>) -> Result<()> {
    for entity in over.in_use() {
        let bearer = under.enrol(&entity.name)?;
        for active @ &Active { effect, .. } in &entity.value {
            let moved = Active { running: active.running.moved(over.now, under.now), ..*active };
            under.put(bearer, effect, Some(moved), catalog);
        }
    }
    each_kept(&over.kept).for_each(|(entity, id, running)| _ = keep(under, entity, id, running));
    Ok(())
}

/// Returns what was kept in its place.
fn keep(roll: &mut EffectRoll, entity: &SmolStr, id: &SmolStr, running: &Running) -> Option<Running> {
    Arc::make_mut(&mut roll.kept).entry(id.clone()).or_default().insert(entity.clone(), running.clone())
}

impl Part for EffectsPart {
    fn store(&self) -> Store {
        Store::Effects
    }

    fn hash(&self, contents: &Contents) -> u64 {
        let roll = &contents.state.effects;
        let live =
            roll.bearers().sum(|bearer| hash::total(bearer.value.iter().map(|own| term(own.seed, &own.running))));
        let kept = each_kept(&roll.kept).map(|(entity, id, running)| term(seed(digest(id), digest(entity)), running));
        hash::total(kept.chain([live])).wrapping_sub(roll.weight().wrapping_mul(roll.now))
    }

    fn save(&self, Contents { state, definitions }: &Contents, document: &mut Document) {
        let (roll, saved) = (&state.effects, &mut document.effects);
        let live = roll.bearers().iter().flat_map(|bearer| bearer.value.iter().map(move |own| (&bearer.name, own)));
        let live = live
            .map(|(entity, own)| (entity, &definitions.effects.ids[own.effect].name, own.running.moved(roll.now, 0)));
        let kept = each_kept(&roll.kept).map(|(entity, id, running)| (entity, id, running.clone()));
        saved.entries.extend(live.chain(kept).map(|(entity, id, running)| ((entity.clone(), id.clone()), running)));
        saved.reused = definitions.entity_renames.reused(saved.entries.keys().map(|(entity, _)| entity));
        saved.reused.dedup();
    }

    /// Where several entries lead to one place, the current id wins, then the current name, and the rest are
    /// superseded.
    fn prepare(&self, load: &mut Load) -> Result<()> {
        let (saved, definitions) = (&load.document.effects, &load.base.definitions);
        let mut current = definitions.entity_renames.resolver(&saved.reused);
        let mut entries = Vec::from_iter(
            saved.entries.iter().map(|own @ ((entity, id), _)| (definitions.effects.claim(id), current(entity), own)),
        );
        entries.order_by_key(|&(claim, (_, age), _)| (claim.map_or(0, |claim| claim.rank), age));
        let roll = &mut load.incoming.effects;
        for (claim, (entity, age), ((saved_name, id), running)) in entries {
            let is_free = match claim {
                Some(claim) => roll.find(entity, claim.index).is_none(),
                None => roll.kept.get(id).is_none_or(|holders| !holders.contains_key(entity)),
            };
            let former_name = if age > 0 { Some(saved_name) } else { claim.filter(|claim| claim.rank > 0).map(|_| id) };
            if is_free && claim.is_none() {
                load.reporter.note(NoteKind::KeptAside, Store::Effects, id);
                keep(roll, entity, id, running);
            } else if let Some(claim) = claim.filter(|_| is_free) {
                load.reporter.placed(Store::Effects, true, former_name);
                load.incoming.entities.intern(entity)?;
                if place(roll, &definitions.effects, entity, claim.index, running)? {
                    load.reporter.note(NoteKind::Clamped, Store::Effects, id);
                }
            } else {
                load.reporter.placed(Store::Effects, false, former_name);
                load.superseded.push(superseded(saved_name, id, running));
            }
        }
        Ok(())
    }

    fn install(&self, load: &mut Load, next: &mut State) -> Result<()> {
        if load.mode == LoadMode::Merge {
            return overlay(&mut next.effects, &load.incoming.effects, &load.base.definitions.effects);
        }
        std::mem::swap(&mut next.effects, &mut load.incoming.effects);
        Ok(())
    }

    fn adopt(&self, journal: &mut Journal) -> Result<()> {
        let claims = journal.state.effects.kept.keys().filter_map(|id| journal.definitions.effects.claim(id));
        let effects = Vec::from_iter(claims.map(|claim| claim.index));
        effects.into_iter().try_for_each(|effect| journal.adopt_effect(effect))
    }

    fn kept(&self, contents: &Contents, is_wanted: IdFilter) -> Vec<KeptEntry> {
        let wanted = each_kept(&contents.state.effects.kept).filter(|(_, id, _)| is_wanted(id));
        wanted.map(|(entity, id, running)| superseded(entity, id, running).unregistered()).collect()
    }

    fn purge(&self, journal: &mut Journal, is_wanted: IdFilter) {
        journal.edit_kept_effects(|kept| kept.retain(|id, _| !is_wanted(id)));
    }
}

impl Journal {
    /// Registers an effect, and brings back the kept ones that it claims.
    pub fn define_effect(&mut self, effect: Effect) -> Result<Key> {
        let index = self.define(|all| effect.register(all))?;
        self.adopt_effect(index).map(|()| self.definitions.effects.ids[index].key)
    }

    fn adopt_effect(&mut self, effect: u32) -> Result<()> {
        for id in Vec::from_iter(self.definitions.effects.claimed_ids(effect)) {
            if !self.state.effects.kept.contains_key(&id) {
                continue;
            }
            let displaced = self.edit_effects(|roll, catalog| {
                let mut displaced = Vec::new();
                for (entity, running) in Arc::make_mut(&mut roll.kept).remove(&id).unwrap_or_default() {
                    match roll.find(&entity, effect) {
                        Some(_) => displaced.push(superseded(&entity, &id, &running)),
                        None => _ = place(roll, catalog, &entity, effect, &running)?,
                    }
                }
                Ok(displaced)
            });
            displaced.and_then(|displaced| self.displace(displaced))?;
        }
        Ok(())
    }

    pub(super) fn edit_kept_effects(&mut self, edit: impl FnOnce(&mut KeptEffects)) {
        self.edit_effects(|roll, _| edit(Arc::make_mut(&mut roll.kept)));
    }

    /// Sets the clock to 0, and leaves each effect the time that it has.
    pub(super) fn restart_clock(&mut self) -> Result<()> {
        self.edit_effects(|roll, catalog| {
            let present = std::mem::take(roll);
            overlay(roll, &present, catalog)
        })
    }
}
