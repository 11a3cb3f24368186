//! The rules, written for clarity alone: sorted maps by name, and a copy of everything to undo a list of steps.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;
use tally::ErrorKind::{self, Cycle, Declined, InvalidArgument, UnknownId};
use tally::{
    AttributeDefinition, Bound, Cause, ConsumptionSettings, Counter, EffectDefinition, FlagDefinition, LoadMode,
    OwnedRef, QuantityDefinition, Step, Store, Value,
};

use super::effects::Running;
use super::renames::{Renames, sort_superseded};

pub type Outcome<T> = Result<T, ErrorKind>;

/// An entity and an id.
pub type Slot = (SmolStr, SmolStr);

/// All that a save holds. An entry is kept aside simply by having an id that is not registered.
#[derive(Clone, Default)]
pub struct State {
    pub ledger: BTreeMap<Slot, i64>,
    pub flags: BTreeMap<String, Value>,
    pub counters: BTreeMap<String, Counter>,
    pub phase: u64,
    /// The ticks that the accumulators cover. Usually that is the phase.
    pub covered: u64,
    /// The clock's part of a tick, and what it is a part of.
    pub fraction: Option<(u64, u64)>,
    pub bases: BTreeMap<Slot, f64>,
    pub effects: BTreeMap<Slot, Running>,
    pub sections: BTreeMap<String, String>,
    /// Sorted, with no repeats.
    pub superseded: Vec<Superseded>,
    /// The world's own, which no load replaces. In a save, those that were known when it was made.
    pub renames: Renames,
}

/// An entry that lost its place to a later name. A flag has no entity.
pub type Superseded = (Store, Slot, Value);

/// A reloaded notice has the store `World`, and no names.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub store: Store,
    pub entity: SmolStr,
    pub id: SmolStr,
    pub old: Value,
    pub new: Value,
    pub cause: Cause,
}

#[derive(Clone)]
pub struct Provider {
    pub key: u64,
    pub entity: String,
    pub id: &'static str,
    pub value: f64,
}

#[derive(Clone, Default)]
pub struct Model {
    /// In a transaction, the bases that have yet to settle.
    pub unsettled: Option<Vec<super::effects::Watched>>,
    pub state: State,
    pub quantities: Vec<QuantityDefinition>,
    pub attributes: Vec<AttributeDefinition>,
    pub effects: Vec<EffectDefinition>,
    pub declared: BTreeMap<String, FlagDefinition>,
    pub is_declared_only: bool,
    pub resources: Vec<&'static str>,
    pub settings: ConsumptionSettings,
    pub providers: Vec<Provider>,
    pub parents: BTreeMap<String, String>,
    pub events: Vec<Event>,
    /// The entities whose bases differ from the last save or load.
    pub dirty: BTreeSet<SmolStr>,
    pub is_all_dirty: bool,
    /// In a handler that answers a ledger load, that load's number.
    pub answered_load: Option<usize>,
    /// The loads in answer to which a write was skipped. Each may be logged once, and must be if that lost a change.
    pub skipping_loads: BTreeMap<usize, bool>,
    /// The observers of an id that was known to be something else.
    pub logged_observers: usize,
}

pub fn name(target: &OwnedRef) -> &str {
    let OwnedRef::Name(name) = target else { panic!("the model knows only names") };
    name
}

fn slot(entity: &str, id: &str) -> Slot {
    (entity.into(), id.into())
}

fn finite(number: f64) -> Outcome<f64> {
    match number {
        0.0 => Ok(0.0),
        _ if number.is_finite() => Ok(number),
        _ => Err(InvalidArgument),
    }
}

pub fn storable(value: &Value) -> Outcome<Value> {
    if let Value::Float(number) = value { finite(*number).map(Value::Float) } else { Ok(value.clone()) }
}

fn writes_ledger(step: &Step) -> bool {
    matches!(
        step,
        Step::Set { .. }
            | Step::Add { .. }
            | Step::Spend { .. }
            | Step::Transfer { .. }
            | Step::Reset { .. }
            | Step::Grant { .. }
    )
}

fn within_quantity(definition: &QuantityDefinition, value: i128) -> i64 {
    value.clamp(definition.min.unwrap_or(i64::MIN).into(), definition.max.unwrap_or(i64::MAX).into()) as i64
}

fn within_fixed_bounds(definition: &AttributeDefinition, value: f64) -> f64 {
    let fixed = |bound: &Bound, none| if let Bound::Fixed(limit) = bound { *limit } else { none };
    value.clamp(fixed(&definition.min, f64::MIN), fixed(&definition.max, f64::MAX))
}

impl Model {
    pub fn quantity(&self, id: &str) -> Outcome<&QuantityDefinition> {
        self.quantities.iter().find(|definition| definition.id == id).ok_or(UnknownId)
    }

    pub fn attribute(&self, id: &str) -> Outcome<&AttributeDefinition> {
        self.attributes.iter().find(|definition| definition.id == id).ok_or(UnknownId)
    }

    pub fn define_quantity(&mut self, definition: QuantityDefinition) {
        match self.quantities.iter_mut().find(|known| known.id == definition.id) {
            Some(known) => *known = definition,
            None => {
                let before = self.clone();
                self.quantities.push(definition);
                self.clamp_all_unknown_to(&before);
            }
        }
    }

    pub fn define_attribute(&mut self, definition: AttributeDefinition) {
        match self.attributes.iter_mut().find(|known| known.id == definition.id) {
            Some(known) => *known = definition,
            None => {
                let before = self.clone();
                self.attributes.push(definition);
                self.clamp_all_unknown_to(&before);
            }
        }
    }

    /// Entries that come back from being kept aside are clamped, as a load would have done.
    pub fn clamp_all_unknown_to(&mut self, earlier: &Self) {
        let mut state = std::mem::take(&mut self.state);
        let clamped = self.clamp(&mut state, earlier);
        self.dirty.extend(clamped);
        self.state = state;
    }

    /// Returns the entities whose bases it moved.
    fn clamp(&self, state: &mut State, except_known_to: &Self) -> Vec<SmolStr> {
        let mut moved = Vec::new();
        self.conform_effects(state, except_known_to);
        for ((_, id), value) in &mut state.ledger {
            if let (Ok(definition), Err(_)) = (self.quantity(id), except_known_to.quantity(id)) {
                *value = within_quantity(definition, (*value).into());
            }
        }
        for ((entity, id), base) in &mut state.bases {
            if let (Ok(definition), Err(_)) = (self.attribute(id), except_known_to.attribute(id)) {
                let old = std::mem::replace(base, within_fixed_bounds(definition, *base));
                moved.extend((old != *base).then(|| entity.clone()));
            }
        }
        moved
    }

    pub fn get(&self, entity: &str, id: &str) -> Outcome<i64> {
        let initial = self.quantity(id)?.initial;
        Ok(self.state.ledger.get(&slot(entity, id)).copied().unwrap_or(initial))
    }

    pub fn base(&self, entity: &str, id: &str) -> Outcome<f64> {
        let default = self.attribute(id)?.default;
        Ok(self.state.bases.get(&slot(entity, id)).copied().unwrap_or(default))
    }

    pub fn raise(&mut self, store: Store, (entity, id): Slot, old: Value, new: Value, cause: Cause) {
        if old != new || store == Store::World {
            self.events.push(Event { store, entity, id, old, new, cause });
        }
    }

    pub fn notice(&mut self, cause: Cause) {
        self.raise(Store::World, Slot::default(), Value::None, Value::None, cause);
    }

    fn put(&mut self, entity: &str, id: &str, value: Option<i64>, cause: Cause) -> Outcome<i64> {
        let old = self.get(entity, id)?;
        self.state.ledger.remove(&slot(entity, id));
        self.state.ledger.extend(value.map(|value| (slot(entity, id), value)));
        let new = self.get(entity, id)?;
        self.raise(Store::Ledger, slot(entity, id), old.into(), new.into(), cause);
        Ok(new)
    }

    pub fn put_base(&mut self, entity: &str, id: &str, base: Option<f64>, cause: Cause) -> Outcome<f64> {
        let old = self.base(entity, id)?;
        if self.state.bases.remove(&slot(entity, id)) != base {
            self.dirty.insert(entity.into());
        }
        self.state.bases.extend(base.map(|base| (slot(entity, id), base)));
        let new = self.base(entity, id)?;
        self.raise(Store::Attributes, slot(entity, id), old.into(), new.into(), cause);
        Ok(new)
    }

    pub fn add(&mut self, entity: &str, id: &str, delta: i64) -> Outcome<i64> {
        let old = self.get(entity, id)?;
        let new = within_quantity(self.quantity(id)?, i128::from(old) + i128::from(delta));
        if delta == 0 || new.cmp(&old) != delta.cmp(&0) { Ok(old) } else { self.put(entity, id, Some(new), Cause::Add) }
    }

    fn grant(&mut self, entity: &str, id: &str, amount: i64) -> Outcome<i64> {
        let total = i128::from(self.get(entity, id)?) + i128::from(amount);
        match amount {
            ..0 => Err(InvalidArgument),
            0 => self.get(entity, id),
            _ if total > self.quantity(id)?.max.unwrap_or(i64::MAX).into() => Err(Declined),
            _ => self.put(entity, id, Some(total as i64), Cause::Add),
        }
    }

    /// A spend is a payment to nobody.
    fn pay(&mut self, from: &str, to: Option<&str>, id: &str, amount: i64) -> Outcome<i64> {
        let (balance, QuantityDefinition { min, max, .. }) = (self.get(from, id)?, self.quantity(id)?.clone());
        match amount {
            ..0 => return Err(InvalidArgument),
            0 => return Ok(balance),
            _ => {}
        }
        let left = balance.checked_sub(amount).filter(|&left| left >= min.unwrap_or(0)).ok_or(Declined)?;
        let Some(to) = to else { return self.put(from, id, Some(left), Cause::Spend) };
        if to == from {
            return Ok(balance);
        }
        let total = self.get(to, id)?.checked_add(amount).filter(|&total| total <= max.unwrap_or(i64::MAX));
        let total = total.ok_or(Declined)?;
        self.put(from, id, Some(left), Cause::Transfer)?;
        self.put(to, id, Some(total), Cause::Transfer)?;
        Ok(left)
    }

    pub fn chain<'a>(&'a self, entity: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(Some(entity), |child| self.parents.get(*child).map(String::as_str))
    }

    pub fn set_parent(&mut self, child: &str, parent: Option<&str>) -> Outcome<()> {
        if parent.is_some_and(|parent| self.chain(parent).any(|ancestor| ancestor == child)) {
            return Err(Cycle);
        }
        self.parents.remove(child);
        self.parents.extend(parent.map(|parent| (child.into(), parent.into())));
        Ok(())
    }

    /// With a combiner that sums.
    pub fn effective(&self, entity: &str, id: &str) -> Outcome<f64> {
        let mut total = self.base(entity, id)?;
        for owner in self.chain(entity) {
            self.effect_modifiers(owner, id).into_iter().for_each(|value| total += value);
            self.providers.iter().filter(|one| one.entity == owner && one.id == id).for_each(|one| total += one.value);
        }
        self.bounded(entity, id, total)
    }

    pub fn limit(&self, entity: &str, bound: &Bound, none: f64) -> Outcome<f64> {
        match bound {
            Bound::None => Ok(none),
            Bound::Fixed(limit) => Ok(*limit),
            Bound::Attribute(other) => self.effective(entity, other),
        }
    }

    pub fn bounded(&self, entity: &str, id: &str, value: f64) -> Outcome<f64> {
        let AttributeDefinition { min, max, .. } = self.attribute(id)?;
        Ok(value.min(self.limit(entity, max, f64::INFINITY)?).max(self.limit(entity, min, f64::NEG_INFINITY)?))
    }

    fn set_base(&mut self, entity: &str, id: &str, value: f64) -> Outcome<f64> {
        self.bounded(entity, id, 0.0)?;
        let new = self.bounded(entity, id, finite(value)?)?;
        self.put_base(entity, id, Some(new), Cause::Set)
    }

    /// `sum` adds the delta to the clamped base, in the caller's precision.
    pub fn add_base(&mut self, entity: &str, id: &str, delta: f64, sum: impl Fn(f64) -> f64) -> Outcome<f64> {
        let old = self.base(entity, id)?;
        let start = self.bounded(entity, id, old)?;
        if finite(delta)? == 0.0 {
            return Ok(old);
        }
        let new = finite(self.bounded(entity, id, sum(start))?)?;
        if new.partial_cmp(&old) != delta.partial_cmp(&0.0) {
            return Ok(old);
        }
        self.put_base(entity, id, Some(new), Cause::Add)
    }

    /// Whether a write to the ledger would answer a load of it, and so is skipped.
    fn skips(&mut self, write: impl FnOnce(&mut Self)) -> bool {
        let Some(load) = self.answered_load else { return false };
        let mut trial = Self { answered_load: None, events: Vec::new(), ..self.clone() };
        write(&mut trial);
        *self.skipping_loads.entry(load).or_default() |= !trial.events.is_empty();
        true
    }

    /// A step of a list that is skipped: bad input still fails, nothing is paid, and each slot reads as it stands.
    fn skip(&mut self, step: &Step) -> Outcome<Value> {
        match step {
            Step::RequireAtLeast { .. }
            | Step::RequireAtMost { .. }
            | Step::RequireFlag { .. }
            | Step::Get { .. }
            | Step::GetFlag { .. }
            | Step::GetBase { .. }
            | Step::RequireEffect { .. } => self.step(step),
            Step::ApplyEffect { entity, id, application } => self
                .applied(name(entity), name(id), application)
                .and(self.stacks(name(entity), name(id)))
                .map(Value::Int),
            Step::RemoveEffect { entity, id } => self.stacks(name(entity), name(id)).map(Value::Int),
            Step::Set { entity, id, .. } | Step::Add { entity, id, .. } | Step::Reset { entity, id } => {
                self.get(name(entity), name(id)).map(Value::Int)
            }
            Step::Spend { id, amount, .. } | Step::Grant { id, amount, .. } | Step::Transfer { id, amount, .. } => {
                self.quantity(name(id))?;
                Err(if *amount >= 0 { Declined } else { InvalidArgument })
            }
            Step::SetFlag { flag, value } => self.writable(name(flag), value).map(|_| self.flag(name(flag))),
            Step::ResetBase { entity, id } => self.base(name(entity), name(id)).map(Value::Float),
            Step::SetBase { entity, id, value: number } | Step::AddBase { entity, id, delta: number } => {
                self.bounded(name(entity), name(id), 0.0)?;
                self.base(name(entity), name(id)).and_then(|base| finite(*number).map(|_| base.into()))
            }
            Step::AddBaseSingle { entity, id, delta } => {
                self.bounded(name(entity), name(id), 0.0)?;
                self.base(name(entity), name(id)).and_then(|base| finite((*delta).into()).map(|_| base.into()))
            }
        }
    }

    pub fn step(&mut self, step: &Step) -> Outcome<Value> {
        if writes_ledger(step) && self.skips(|trial| _ = trial.step(step)) {
            return self.skip(step);
        }
        Ok(match step {
            Step::Get { entity, id } => self.get(name(entity), name(id))?.into(),
            Step::Set { entity, id, value } => {
                let value = within_quantity(self.quantity(name(id))?, (*value).into());
                self.put(name(entity), name(id), Some(value), Cause::Set)?.into()
            }
            Step::Add { entity, id, delta } => self.add(name(entity), name(id), *delta)?.into(),
            Step::Spend { entity, id, amount } => self.pay(name(entity), None, name(id), *amount)?.into(),
            Step::Transfer { from, to, id, amount } => self.pay(name(from), Some(name(to)), name(id), *amount)?.into(),
            Step::Reset { entity, id } => self.put(name(entity), name(id), None, Cause::Reset)?.into(),
            Step::Grant { entity, id, amount } => self.grant(name(entity), name(id), *amount)?.into(),
            Step::RequireAtLeast { entity, id, amount } => {
                Some(self.get(name(entity), name(id))?).filter(|held| held >= amount).ok_or(Declined)?.into()
            }
            Step::RequireAtMost { entity, id, amount } => {
                Some(self.get(name(entity), name(id))?).filter(|held| held <= amount).ok_or(Declined)?.into()
            }
            Step::GetFlag { flag } => self.flag(name(flag)),
            Step::SetFlag { flag, value } => self.set_flag(name(flag), value)?,
            Step::RequireFlag { flag, value } => self.require(name(flag), value)?,
            Step::GetBase { entity, id } => self.base(name(entity), name(id))?.into(),
            Step::SetBase { entity, id, value } => self.set_base(name(entity), name(id), *value)?.into(),
            Step::AddBase { entity, id, delta } => {
                self.add_base(name(entity), name(id), *delta, |base| base + delta)?.into()
            }
            Step::AddBaseSingle { entity, id, delta } => self
                .add_base(name(entity), name(id), (*delta).into(), |base| {
                    (base as f32 + delta).clamp(f32::MIN, f32::MAX).into()
                })?
                .into(),
            Step::ResetBase { entity, id } => self.put_base(name(entity), name(id), None, Cause::Reset)?.into(),
            Step::ApplyEffect { entity, id, application } => {
                self.apply_effect(name(entity), name(id), application)?.into()
            }
            Step::RemoveEffect { entity, id } => {
                self.remove_effects(Some(name(entity)), Some(name(id)), None).map(|_| Value::Int(0))?
            }
            Step::RequireEffect { entity, id, stacks } => self.require_effect(name(entity), name(id), *stacks)?.into(),
        })
    }

    /// A failure comes with the position of its step.
    pub fn transact(&mut self, steps: &[Step]) -> Result<Vec<Value>, (ErrorKind, Option<usize>)> {
        if steps.iter().any(writes_ledger) && self.skips(|trial| _ = trial.transact(steps)) {
            return steps
                .iter()
                .enumerate()
                .map(|(at, step)| self.skip(step).map_err(|kind| (kind, Some(at))))
                .collect();
        }
        let (mut trial, mut results) = (Self { unsettled: Some(Vec::new()), ..self.clone() }, Vec::new());
        for (at, step) in steps.iter().enumerate() {
            results.push(trial.step(step).map_err(|kind| (kind, Some(at)))?);
            trial.settle_before(steps.get(at + 1)).map_err(|kind| (kind, Some(at)))?;
        }
        *self = Self { unsettled: None, ..trial };
        Ok(results)
    }

    pub fn clear_entity(&mut self, entity: &str, cause: Cause) -> Outcome<()> {
        if self.skips(|trial| _ = trial.clear_entity(entity, cause)) {
            return Ok(());
        }
        self.clear_effects(entity, cause)?;
        let own = slot(entity, "")..slot(entity, "~");
        if self.state.ledger.range(own.clone()).next().is_some() {
            for definition in self.quantities.clone() {
                self.put(entity, &definition.id, None, cause).unwrap();
            }
        }
        if self.state.bases.range(own.clone()).next().is_some() {
            self.dirty.insert(entity.into());
            for definition in self.attributes.clone() {
                self.put_base(entity, &definition.id, None, cause).unwrap();
            }
        }
        self.state.ledger.extract_if(own.clone(), |_, _| true).for_each(drop);
        self.state.bases.extract_if(own, |_, _| true).for_each(drop);
        self.state.superseded.retain(|(_, (owner, _), _)| owner != entity);
        if cause == Cause::Remove {
            self.providers.retain(|provider| provider.entity != entity);
            self.parents.retain(|child, parent| child != entity && parent != entity);
        }
        Ok(())
    }

    pub fn purge(&mut self) -> usize {
        let count = |state: &State| {
            state.ledger.len() + state.bases.len() + state.counters.len() + state.superseded.len() + state.effects.len()
        };
        let mut state = self.state.clone();
        state.ledger.retain(|(_, id), _| self.quantity(id).is_ok());
        state.bases.retain(|(_, id), _| self.attribute(id).is_ok());
        self.is_all_dirty |= state.bases.len() < self.state.bases.len();
        state.superseded.clear();
        state.effects.retain(|(_, id), _| self.effect(id).is_ok());
        state.counters.retain(|id, _| self.resources.contains(&id.as_str()));
        count(&std::mem::replace(&mut self.state, state)) - count(&self.state)
    }

    pub fn load(&mut self, saved: State, store: Store, mode: LoadMode) {
        let before = (store == Store::Ledger).then(|| self.clone());
        self.take_over(saved, store, mode);
        match before {
            Some(before) => self.raise_loaded_changes(&before),
            None => self.notice(Cause::Load),
        }
    }

    pub fn reset(&mut self, store: Store) {
        self.take_over(State::default(), store, LoadMode::Replace);
        self.is_all_dirty |= matches!(store, Store::World | Store::Attributes);
        self.notice(Cause::Reset);
    }

    /// It clears all of consumption, since no game keeps a prefix that a resource has.
    pub fn reset_keeping(&mut self, prefix: &str) {
        let is_kept = |id: &str| id == prefix || id.starts_with(&format!("{prefix}."));
        let mut kept = State { counters: BTreeMap::new(), phase: 0, covered: 0, fraction: None, ..self.state.clone() };
        kept.ledger.retain(|(_, id), _| is_kept(id));
        kept.flags.retain(|key, _| is_kept(key));
        kept.bases.retain(|(_, id), _| is_kept(id));
        kept.effects.retain(|(_, id), _| is_kept(id));
        kept.sections.retain(|name, _| is_kept(name));
        kept.superseded.retain(|(_, (_, id), _)| is_kept(id));
        self.take_over(kept, Store::World, LoadMode::Replace);
        self.is_all_dirty = true;
        self.notice(Cause::Reset);
    }

    /// `then` is the model as it was at the capture.
    pub fn roll_back(&mut self, then: &Self) {
        self.state = State { renames: self.state.renames.clone(), ..then.state.clone() };
        self.parents = then.parents.clone();
        self.is_all_dirty = true;
        self.clamp_all_unknown_to(then);
        self.conform_flags();
        self.notice(Cause::Rollback);
    }

    /// The whole save.
    pub fn save(&mut self) -> String {
        self.mark_saved();
        self.state.save(Store::World)
    }

    pub fn mark_saved(&mut self) {
        (self.dirty, self.is_all_dirty) = (BTreeSet::new(), false);
    }

    fn take_over(&mut self, mut saved: State, store: Store, mode: LoadMode) {
        fn take<K: Ord, V>(own: &mut BTreeMap<K, V>, saved: BTreeMap<K, V>, mode: LoadMode) {
            own.retain(|_, _| mode == LoadMode::Merge);
            own.extend(saved);
        }
        self.place_flags(&mut saved);
        let renamed = self.state.renames.apply(&mut saved);
        let clamped = self.clamp(&mut saved, &Self::default());
        let covers = |section| store == Store::World || store == section;
        let superseded = &mut self.state.superseded;
        superseded.retain(|&(store, ..)| mode == LoadMode::Merge || !covers(store));
        superseded.extend(saved.superseded.into_iter().filter(|&(store, ..)| covers(store)));
        sort_superseded(superseded);
        if covers(Store::Sections) {
            take(&mut self.state.sections, saved.sections, mode);
        }
        if covers(Store::Effects) {
            take(&mut self.state.effects, saved.effects, mode);
        }
        if covers(Store::Ledger) {
            take(&mut self.state.ledger, saved.ledger, mode);
        }
        if covers(Store::Flags) {
            take(&mut self.state.flags, saved.flags, mode);
        }
        if covers(Store::Consumption) {
            take(&mut self.state.counters, saved.counters, mode);
            (self.state.phase, self.state.covered, self.state.fraction) = (saved.phase, saved.covered, saved.fraction);
        }
        if covers(Store::Attributes) {
            match mode {
                LoadMode::Replace => {
                    (self.dirty, self.is_all_dirty) = (renamed.into_iter().chain(clamped).collect(), false)
                }
                LoadMode::Merge => self.is_all_dirty |= !saved.bases.is_empty(),
            }
            take(&mut self.state.bases, saved.bases, mode);
        }
    }

    /// Raises a change for each ledger value that reads otherwise than in `before`.
    fn raise_loaded_changes(&mut self, before: &Self) {
        let slots = before.state.ledger.keys().chain(self.state.ledger.keys());
        for entity in slots.map(|(entity, _)| entity.clone()).collect::<BTreeSet<_>>() {
            for QuantityDefinition { id, .. } in &before.quantities {
                let (old, new) = (before.get(&entity, id).unwrap(), self.get(&entity, id).unwrap());
                self.raise(Store::Ledger, slot(&entity, id), old.into(), new.into(), Cause::Load);
            }
        }
    }
}
