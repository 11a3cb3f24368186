//! The naive model of effects: a list of stacks, timers that count down, and every tick made by itself.

use std::collections::BTreeMap;

use serde_json::json;
use smol_str::SmolStr;
use tally::ErrorKind::{Declined, InvalidArgument, InvalidDefinition, UnknownId};
use tally::{Application, Bound, Cause, EffectAdd, EffectDefinition, OwnedRef, Step, Store, Value};

use super::naive::{Model, Outcome, Slot, State};

/// One effect on one entity. Its times are the millionths left until its end and its next tick.
#[derive(Clone, Default)]
pub struct Running {
    pub ends: Option<u64>,
    pub ticks: Option<u64>,
    /// The source and scale of each, oldest first.
    stacks: Vec<(SmolStr, f64)>,
}

/// An entity, the depth of an attribute, its id, and its bounds before some stacks went.
pub type Watched = (String, usize, SmolStr, (f64, f64));

pub fn millionths(time: f64) -> u64 {
    (time * 1e6).round() as u64
}

impl Running {
    fn runs(&self) -> impl Iterator<Item = (&str, f64, usize)> {
        self.stacks.chunk_by(|a, b| a == b).map(|run| (run[0].0.as_str(), run[0].1, run.len()))
    }

    pub fn entry(&self, (entity, id): &Slot) -> String {
        let time = |field, time: Option<u64>| time.map(|time| format!(r#""{field}":{time},"#)).unwrap_or_default();
        let run = |(source, scale, count): (&str, f64, _)| {
            let source = if source.is_empty() { String::new() } else { format!(r#","source":"{source}""#) };
            let scale = if scale == 1.0 { String::new() } else { format!(r#","scale":{scale:?}"#) };
            format!(r#"{{"count":{count}{source}{scale}}}"#)
        };
        let (ends, ticks) = (time("millionthsLeft", self.ends), time("millionthsToTick", self.ticks));
        let runs = Vec::from_iter(self.runs().map(run)).join(",");
        format!(r#"{{"entityId":"{entity}","effectId":"{id}",{ends}{ticks}"stacks":[{runs}]}}"#)
    }

    /// As a superseded entry holds it.
    pub fn value(&self) -> Value {
        let runs = self.runs().map(|(source, scale, count)| json!({"count": count, "scale": scale, "source": source}));
        let fields =
            json!({"millionthsLeft": self.ends, "millionthsToTick": self.ticks, "stacks": Vec::from_iter(runs)});
        fields.to_string().as_str().into()
    }

    fn conform(&mut self, definition: &EffectDefinition) {
        self.stacks.drain(..self.stacks.len().saturating_sub(definition.max_stacks as usize));
        self.ticks = definition.every.map(|every| self.ticks.unwrap_or(millionths(every)));
    }
}

impl Model {
    pub fn effect(&self, id: &str) -> Outcome<&EffectDefinition> {
        self.effects.iter().find(|definition| definition.id == id).ok_or(UnknownId)
    }

    pub fn define_effect(&mut self, definition: EffectDefinition) -> Outcome<()> {
        let is_known = |add: &EffectAdd| match add {
            EffectAdd::Quantity { id, .. } => self.quantity(id).is_ok(),
            EffectAdd::Attribute { id, .. } => self.attribute(id).is_ok(),
        };
        let can_add = definition.adds.iter().all(|add| is_known(add) && definition.every.is_some());
        if !can_add || definition.modifiers.iter().any(|modifier| self.attribute(&modifier.attribute).is_err()) {
            return Err(InvalidDefinition);
        }
        let before = self.clone();
        self.effects.retain(|known| known.id != definition.id);
        self.effects.push(definition);
        self.clamp_all_unknown_to(&before);
        Ok(())
    }

    /// What a load does to each effect.
    pub fn conform_effects(&self, state: &mut State, except_known_to: &Self) {
        for ((_, id), running) in &mut state.effects {
            if let (Ok(definition), Err(_)) = (self.effect(id), except_known_to.effect(id)) {
                running.conform(definition);
            }
        }
    }

    /// The running effects whose ids are registered. The others are kept aside.
    pub fn live_effects(&self) -> impl Iterator<Item = (&Slot, &Running, &EffectDefinition)> {
        self.state.effects.iter().filter_map(|(slot, running)| Some((slot, running, self.effect(&slot.1).ok()?)))
    }

    pub fn effect_modifiers(&self, entity: &str, id: &str) -> Vec<f64> {
        let mut values = Vec::new();
        for (_, running, definition) in self.live_effects().filter(|(slot, ..)| slot.0 == entity) {
            for modifier in definition.modifiers.iter().filter(|modifier| modifier.attribute == id) {
                values.extend(running.stacks.iter().map(|(_, scale)| modifier.value * scale));
            }
        }
        values
    }

    pub fn stacks(&self, entity: &str, id: &str) -> Outcome<i64> {
        self.effect(id)?;
        Ok(self.state.effects.get(&(entity.into(), id.into())).map_or(0, |running| running.stacks.len() as i64))
    }

    pub fn require_effect(&self, entity: &str, id: &str, wanted: u32) -> Outcome<i64> {
        let stacks = self.stacks(entity, id)?;
        (if wanted == 0 { stacks == 0 } else { stacks >= wanted.into() }).then_some(stacks).ok_or(Declined)
    }

    /// What the application would leave the entity with.
    pub fn applied(&self, entity: &str, id: &str, application: &Application) -> Outcome<Running> {
        let (definition, Application { source, scale, duration }) = (self.effect(id)?, application.clone());
        if !scale.is_finite() || duration.is_some_and(|duration| duration <= 0.0) {
            return Err(InvalidArgument);
        }
        let mut running = self.state.effects.get(&(entity.into(), id.into())).cloned().unwrap_or_default();
        if running.stacks.len() >= definition.max_stacks as usize {
            running.stacks.remove(running.stacks.iter().position(|(own, _)| *own == source).unwrap_or(0));
        }
        running.stacks.push((source, scale));
        running.ends = duration.or(definition.duration).map(millionths);
        running.conform(definition);
        Ok(running)
    }

    pub fn apply_effect(&mut self, entity: &str, id: &str, application: &Application) -> Outcome<i64> {
        let (slot, running) = ((entity.into(), id.into()), self.applied(entity, id, application)?);
        let old = self.state.effects.get(&slot).map(|old| old.stacks.clone()).unwrap_or_default();
        let (count, is_mixed) = (running.stacks.len(), old.iter().any(|(_, scale)| *scale != application.scale));
        let losers = Vec::from_iter((count < old.len() || count == old.len() && is_mixed).then(|| slot.clone()));
        self.settling(&losers, |model| model.put_effect(&slot, running, Cause::Apply)).map(|()| count as i64)
    }

    pub fn remove_effects(&mut self, entity: Option<&str>, id: Option<&str>, source: Option<&str>) -> Outcome<u64> {
        id.map(|id| self.effect(id)).transpose()?;
        let matches = |wanted: Option<&str>, own: &str| wanted.is_none_or(|wanted| wanted == own);
        let (mut rests, mut removed) = (BTreeMap::new(), 0);
        for (slot, running, _) in
            self.live_effects().filter(|(slot, ..)| matches(entity, &slot.0) && matches(id, &slot.1))
        {
            let mut rest = running.clone();
            let count = rest.stacks.extract_if(.., |(own, _)| matches(source, own)).count();
            rests.extend((count > 0).then(|| (slot.clone(), rest)));
            removed += count as u64;
        }
        let losers = Vec::from_iter(rests.keys().cloned());
        self.settling(&losers, |model| {
            rests.into_iter().for_each(|(slot, rest)| model.put_effect(&slot, rest, Cause::Dispel))
        })?;
        Ok(removed)
    }

    pub fn clear_effects(&mut self, entity: &str, cause: Cause) -> Outcome<()> {
        let own = Vec::from_iter(self.live_effects().map(|(slot, ..)| slot.clone()).filter(|slot| slot.0 == entity));
        let children = self.parents.iter().filter(|(_, parent)| *parent == entity).map(|(child, _)| child);
        let losers =
            Vec::from_iter(children.flat_map(|child| own.iter().map(move |(_, id)| (child.into(), id.clone()))));
        if !own.is_empty() {
            let clear =
                |model: &mut Self| own.iter().for_each(|slot| model.put_effect(slot, Running::default(), cause));
            self.settling(&losers, clear)?;
        }
        self.state.effects.retain(|(owner, _), _| owner != entity);
        Ok(())
    }

    fn put_effect(&mut self, slot: &Slot, running: Running, cause: Cause) {
        let (old, new) = (self.state.effects.remove(slot).map_or(0, |old| old.stacks.len()), running.stacks.len());
        self.state.effects.extend((new > 0).then(|| (slot.clone(), running)));
        self.raise(Store::Effects, slot.clone(), Value::Int(old as i64), Value::Int(new as i64), cause);
    }

    /// The length of the longest chain of bounds from the attribute to one that passes `is_root`.
    fn depth(&self, id: &str, is_root: &dyn Fn(&str) -> bool) -> Option<usize> {
        let definition = self.attribute(id).ok()?;
        let through = |bound: &Bound| match bound {
            Bound::Attribute(other) if self.attribute(other).is_ok() => {
                self.depth(other, is_root).map(|depth| depth + 1).or(is_root(other).then_some(0))
            }
            _ => None,
        };
        through(&definition.min).max(through(&definition.max))
    }

    /// The entity and all that are or may be its descendants, sorted.
    fn family(&self, entity: &str) -> Vec<String> {
        let descendants =
            self.parents.keys().filter(|child| self.chain(child).skip(1).any(|ancestor| ancestor == entity));
        let mut family = Vec::from_iter(descendants.cloned().chain([entity.into()]));
        family.sort();
        family
    }

    fn limits(&self, entity: &str, id: &str) -> Outcome<(f64, f64)> {
        let definition = self.attribute(id)?;
        Ok((
            self.limit(entity, &definition.min, f64::NEG_INFINITY)?,
            self.limit(entity, &definition.max, f64::INFINITY)?,
        ))
    }

    /// Makes a change by which these entities lose stacks of these effects, and settles what that narrows.
    fn settling(&mut self, losers: &[Slot], change: impl FnOnce(&mut Self)) -> Outcome<()> {
        let mut modified = BTreeMap::<String, Vec<SmolStr>>::new();
        for (entity, id) in losers {
            for member in self.family(entity) {
                modified
                    .entry(member)
                    .or_default()
                    .extend(self.effect(id)?.modifiers.iter().map(|own| own.attribute.clone()));
            }
        }
        let mut watched = Vec::new();
        for (entity, roots) in modified {
            for definition in &self.attributes {
                let Some(depth) = self.depth(&definition.id, &|id| roots.contains(&id.into())) else { continue };
                let before = self.limits(&entity, &definition.id).unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
                watched.push((entity.clone(), depth, definition.id.clone(), before));
            }
        }
        if watched.is_empty() {
            change(self);
            return Ok(());
        }
        watched.sort_by_key(|(entity, depth, ..)| (entity.clone(), *depth));
        self.whole(|model| {
            change(model);
            match &mut model.unsettled {
                Some(unsettled) => unsettled.append(&mut watched),
                None => model.settle_watched(watched)?,
            }
            Ok(())
        })
    }

    /// A transaction settles at its end, and before a step on a base that another attribute bounds.
    pub fn settle_before(&mut self, next: Option<&Step>) -> Outcome<()> {
        use Step::{AddBase, AddBaseSingle, GetBase, ResetBase, SetBase};
        let is_bounded = |id: &OwnedRef| {
            let own = self.attributes.iter().filter(|own| OwnedRef::from(own.id.as_str()) == *id);
            own.flat_map(|own| [&own.min, &own.max]).any(|bound| matches!(bound, Bound::Attribute(_)))
        };
        let is_due = next.is_none_or(|next| {
            matches!(next, GetBase { id, .. } | SetBase { id, .. } | AddBase { id, .. } | AddBaseSingle { id, .. }
                | ResetBase { id, .. } if is_bounded(id))
        });
        let watched = if is_due { self.unsettled.replace(Vec::new()) } else { None };
        self.settle_watched(watched.unwrap_or_default())
    }

    fn settle_watched(&mut self, watched: Vec<Watched>) -> Outcome<()> {
        for (entity, _, id, before) in watched {
            let (base, after) = (self.base(&entity, &id)?, self.limits(&entity, &id)?);
            let settled = self.bounded(&entity, &id, base)?;
            if settled < base && after.1 < before.1 || settled > base && after.0 > before.0 {
                self.put_base(&entity, &id, Some(settled), Cause::Settle)?;
            }
        }
        Ok(())
    }

    pub fn settle(&mut self, entity: &str) -> Outcome<()> {
        let mut ids = Vec::from_iter(self.attributes.iter().map(|definition| definition.id.clone()));
        ids.sort_by_key(|id| self.depth(id, &|_| true));
        self.whole(|model| {
            for (member, id) in model.family(entity).iter().flat_map(|member| ids.iter().map(move |id| (member, id))) {
                let base = model.base(member, id)?;
                let settled = model.bounded(member, id, base)?;
                if settled != base {
                    model.put_base(member, id, Some(settled), Cause::Settle)?;
                }
            }
            Ok(())
        })
    }

    fn whole(&mut self, change: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        let mut trial = self.clone();
        change(&mut trial).map(|()| *self = trial)
    }

    /// `day` is 0 for effects alone.
    pub fn elapse(&mut self, span: u64, day: u64) -> Outcome<()> {
        let before = self.clone();
        self.whole(|model| model.run_effects(span))?;
        self.net_changes_since(&before);
        if day > 0 {
            let total = span * 262_144 + self.state.fraction.map_or(0, |(part, whole)| part * day / whole);
            self.state.fraction = Some((total % day, day)).filter(|&(part, _)| part > 0);
            if total >= day {
                self.advance(total / day);
            }
        }
        Ok(())
    }

    fn run_effects(&mut self, mut span: u64) -> Outcome<()> {
        while span > 0 {
            let step = self.live_effects().flat_map(|(_, own, _)| [own.ends, own.ticks]).flatten().fold(span, u64::min);
            span -= step;
            let mut ended = Vec::new();
            for (slot, definition) in
                Vec::from_iter(self.live_effects().map(|(slot, _, own)| (slot.clone(), own.clone())))
            {
                let running = self.state.effects.get_mut(&slot).unwrap();
                [running.ends, running.ticks] = [running.ends, running.ticks].map(|time| time.map(|time| time - step));
                ended.extend((running.ends == Some(0)).then(|| slot.clone()));
                if running.ticks == Some(0) {
                    running.ticks = definition.every.map(millionths);
                    let running = running.clone();
                    definition.adds.iter().try_for_each(|add| self.tick(&slot.0, add, &running))?;
                }
            }
            if !ended.is_empty() {
                self.settling(&ended, |model| {
                    ended.iter().for_each(|slot| model.put_effect(slot, Running::default(), Cause::Expire))
                })?;
            }
        }
        Ok(())
    }

    fn tick(&mut self, entity: &str, add: &EffectAdd, running: &Running) -> Outcome<()> {
        match add {
            EffectAdd::Quantity { id, amount } => {
                let shares = running.stacks.iter().map(|(_, scale)| (*amount as f64 * scale).round_ties_even() as i64);
                self.add(entity, id, shares.sum()).map(drop)
            }
            EffectAdd::Attribute { id, amount } => {
                let delta = running.runs().fold(0.0, |sum, (_, scale, count)| sum + amount * scale * count as f64);
                self.add_base(entity, id, delta, |base| base + delta).map(drop)
            }
        }
    }

    /// Leaves one change for each value that an advance moved, and then the ends.
    fn net_changes_since(&mut self, before: &Self) {
        let (ends, values): (Vec<_>, Vec<_>) =
            self.events.drain(before.events.len()..).partition(|event| event.store == Store::Effects);
        let mut net = BTreeMap::new();
        for event in values {
            let position = match event.store {
                Store::Ledger => self.quantities.iter().position(|own| own.id == event.id),
                _ => self.attributes.iter().position(|own| own.id == event.id),
            };
            let first = net.entry((event.entity.clone(), event.store as u8, position)).or_insert(event.clone());
            first.cause = if [first.cause, event.cause].contains(&Cause::Settle) { Cause::Settle } else { Cause::Tick };
            first.new = event.new;
        }
        self.events.extend(net.into_values().filter(|event| event.old != event.new).chain(ends));
        let moved = self.state.bases.iter().filter(|&(slot, base)| before.state.bases.get(slot) != Some(base));
        self.dirty = before.dirty.iter().chain(moved.map(|((entity, _), _)| entity)).cloned().collect();
    }
}
