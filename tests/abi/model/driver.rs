//! Does each action to a world and to the model, and compares results, events, reads and saves.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::ptr::null;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use tally::ffi::*;
use tally::{
    AttributeDefinition, BatchVerb, Cause, EffectDefinition, ErrorKind, Filter, Ids, Key, LoadMode, OwnedRef,
    QuantityDefinition, Step, Store, Value,
};

use super::actions::{ATTRIBUTES, Action, EFFECTS, QUANTITIES, RESOURCES, Reaction, Route, entity};
use super::audience::{Audience, Line, REACTIONS};
use super::client::{Client, ask, done, event_of, filter_of, kind, listed, rows};
use super::effects::millionths;
use super::follower::Follower;
use super::naive::{self, Model, Outcome, Provider, State};
use super::observers::Observer;
use super::puller::Puller;
use super::remembered::Remembered;
use super::renames;
use crate::calls::{get, hash, items, name, ok, read, save, take, text};
use crate::probe::{Call, Probe};

/// Ends the worlds of a game that fails, or trying smaller ones would run out of version words.
struct Host(tally_host);

impl Drop for Host {
    fn drop(&mut self) {
        tally_host_shutdown(self.0);
    }
}

pub struct Driver {
    /// First, so that it ends before the probes that it releases.
    host: Host,
    client: Client,
    puller: Arc<Puller>,
    follower: Option<Follower>,
    log: Arc<Probe>,
    model: Model,
    audience: Audience,
    /// What the real handlers heard and did.
    record: Arc<Mutex<Vec<Line>>>,
    subscriptions: Arc<Mutex<Vec<tally_subscription>>>,
    observers: Vec<Observer>,
    probes: Vec<Arc<Probe>>,
    /// Asked for once, so that they must outlive loads, rollbacks and resets.
    entity_keys: HashMap<String, tally_key>,
    flag_keys: HashMap<String, tally_key>,
    saves: [State; 2],
    snapshots: [Option<(tally_snapshot, Model)>; 2],
    /// The save and the hash at the last comparison.
    last: (String, i64),
    operations: u64,
}

impl Driver {
    pub fn new() -> Self {
        Self::with_ids(usize::MAX)
    }

    fn with_ids(count: usize) -> Self {
        let (log, combiner) = (Probe::idle(), Probe::idle());
        let host = log.create_host();
        let client = Client::create(host);
        ok(combiner.set_combiner(client.0));
        let (model, audience, record, subscriptions, entity_keys, flag_keys, saves, snapshots, last) =
            Default::default();
        let (probes, operations) = (vec![combiner], 0);
        let mut driver = Self {
            client,
            puller: Puller::new(client),
            follower: None,
            host: Host(host),
            log,
            model,
            audience,
            record,
            subscriptions,
            observers: Vec::new(),
            probes,
            entity_keys,
            flag_keys,
            saves,
            snapshots,
            last,
            operations,
        };
        let quantities = QUANTITIES.map(QuantityDefinition::new).map(Action::DefineQuantity).into_iter().take(count);
        let attributes = ATTRIBUTES.map(AttributeDefinition::new).map(Action::DefineAttribute).into_iter().take(count);
        let resources = RESOURCES.map(Action::DefineResource).into_iter().take(count);
        let effects = EFFECTS.map(EffectDefinition::new).map(Action::DefineEffect).into_iter().take(count);
        let stores = [Store::Ledger, Store::Flags, Store::Attributes, Store::Effects, Store::World];
        let subscriptions = stores.map(|store| Action::Subscribe(Filter::new(store), None));
        quantities
            .chain(attributes)
            .chain(resources)
            .chain(effects)
            .chain(subscriptions)
            .for_each(|action| driver.play(&action));
        driver
    }

    /// Destroys the world, checks that each callback was released once, and returns the operations made.
    pub fn end(self) -> u64 {
        let destroyed = done(tally_world_destroy(self.client.0));
        assert_eq!(destroyed, if self.audience.is_destroyed { Err(ErrorKind::InvalidHandle) } else { Ok(()) });
        self.puller.remembered.get().inspect(|remembered| remembered.assert_ended());
        self.follower.into_iter().for_each(Follower::end);
        self.snapshots.iter().flatten().for_each(|(snapshot, _)| ok(tally_snapshot_destroy(*snapshot)));
        ok(tally_host_shutdown(self.host.0));
        self.probes.iter().chain([&self.log]).for_each(|probe| probe.assert_ended());
        self.operations
    }

    pub fn play(&mut self, action: &Action) {
        match action {
            Action::ResetEntities(crowd) => crowd.clone().for_each(|at| self.clear_entity(&entity(at), Cause::Reset)),
            Action::RemoveEntities(crowd) => crowd.clone().for_each(|at| self.clear_entity(&entity(at), Cause::Remove)),
            Action::Burst(calls) => calls.iter().for_each(|call| self.call_if_known(call)),
            _ => {
                unsafe { self.act(action) };
                self.settle();
            }
        }
        self.puller.remembered.get().inspect(|remembered| remembered.check(&self.model));
        if let Some(follower) = self.follower.as_mut().filter(|_| action.defines()) {
            follower.define(&self.model);
        }
    }

    /// Leaves out a call with an unknown id, whose error takes long to word. Other actions make enough of those.
    fn call_if_known(&mut self, (step, route): &(Step, Route)) {
        let expected = self.model.step(step);
        if expected != Err(ErrorKind::UnknownId) {
            self.call(step, *route, expected);
            self.settle();
        }
    }

    fn call(&mut self, step: &Step, route: Route, expected: Outcome<Value>) {
        let outcome = match route {
            Route::ByName => self.client.call(step),
            Route::ByKey => self.client.call(&unsafe { self.keyed(step, true) }),
            Route::Pulled { takes_briefs } => self.puller.call(step, takes_briefs),
        };
        match outcome.transpose() {
            Some(outcome) => assert_eq!(outcome, expected),
            // Some calls give no value.
            None => _ = expected.unwrap(),
        }
    }

    /// Follows each call: the model delivers too, and the records must agree.
    fn settle(&mut self) {
        self.operations += 1;
        self.audience.deliver(&mut self.model);
        assert_eq!(std::mem::take(&mut *self.record.lock().unwrap()), std::mem::take(&mut self.audience.record));
        if self.audience.is_destroyed {
            self.restart(usize::MAX);
            self.settle();
        }
        self.observers.iter_mut().for_each(|observer| observer.check(&self.model));
        let (loads, lines) = (&self.model.skipping_loads, self.log.calls());
        let [least, most] = [loads.values().filter(|&&lost| lost).count(), loads.len()];
        assert!((least..=most).any(|skips| skips + self.model.logged_observers == lines), "{lines} lines in the log");
    }

    fn restart(&mut self, ids: usize) {
        let mut former = std::mem::replace(self, Self::with_ids(ids));
        self.saves = std::mem::take(&mut former.saves);
        self.load(std::mem::take(&mut former.model.state), Store::World, LoadMode::Replace);
        self.operations += former.end();
    }

    unsafe fn act(&mut self, action: &Action) {
        let (client, world, model) = (self.client, self.client.0, &mut self.model);
        match action {
            Action::Call(step, route) => {
                let expected = model.step(step);
                self.call(step, *route, expected);
            }
            Action::Transact { steps, by_key } => self.transact(steps, *by_key, 0),
            Action::Batch { verb, crowd, id, amount } => self.batch(*verb, crowd.clone(), id, *amount),
            Action::SetBases { crowd, id, value } => {
                let set = |entity: String| Step::SetBase { entity: (*entity).into(), id: (*id).into(), value: *value };
                self.transact(&crowd.clone().map(entity).map(set).collect::<Vec<_>>(), false, 0);
            }
            Action::ResetEntities(_) | Action::RemoveEntities(_) | Action::Burst(_) => {
                unreachable!("each is many calls")
            }
            Action::DefineQuantity(definition) => {
                client.define_quantity(definition);
                model.define_quantity(definition.clone());
            }
            Action::DefineAttribute(definition) => {
                client.define_attribute(definition);
                model.define_attribute(definition.clone());
            }
            Action::DefineFlag(definition) => {
                client.define_flag(definition);
                model.declare(definition.clone());
            }
            Action::DeclaredOnly(is_on) => {
                ok(tally_flag_set_declared_only(world, (*is_on).into()));
                model.is_declared_only = *is_on;
            }
            Action::Rehearse(steps) => {
                let before = model.clone();
                self.transact(steps, false, TALLY_APPLY_TRY_ONLY);
                self.model = before;
            }
            Action::Observe(filter) => {
                model.logged_observers += usize::from(model.is_mix_up(filter));
                let (observer, probe) = Observer::start(client, &self.puller, filter);
                self.observers.push(observer);
                self.probes.push(probe);
            }
            Action::DefineResource(id) => {
                client.define_resource(id);
                model.resources.extend((!model.resources.contains(id)).then_some(id));
            }
            Action::Configure(settings) => {
                client.configure(*settings);
                model.settings = *settings;
            }
            Action::Consume(id, amount) => {
                assert_eq!(done(tally_consumption_add(world, &name(id), *amount)), model.consume(id, *amount));
            }
            Action::Update => {
                ok(tally_consumption_update(world));
                model.update();
            }
            Action::Advance(ticks) => {
                assert_eq!(get(|out| tally_consumption_advance(world, *ticks, out)), model.advance(*ticks));
            }
            Action::DefineEffect(definition) => {
                assert_eq!(client.define_effect(definition), model.define_effect(definition.clone()));
            }
            Action::RemoveSource(entity, source) => {
                let given = entity.as_deref().map(name);
                let given = given.as_ref().map_or(null(), |entity| entity);
                let removed = ask(|out| tally_effect_remove(world, given, null(), &text(source), out));
                assert_eq!(removed, model.remove_effects(entity.as_deref(), None, Some(source)));
            }
            Action::Settle(entity) => {
                assert_eq!(done(tally_attribute_settle(world, &name(entity))), model.settle(entity))
            }
            Action::Elapse(time, day) => {
                let outcome = done(tally_world_advance(world, *time, *day, std::ptr::null_mut()));
                assert_eq!(outcome, model.elapse(millionths(*time), millionths(*day)));
            }
            Action::Attach { entity, id, value } => self.attach(entity, id, *value),
            Action::Detach(at) if *at < model.providers.len() => {
                ok(tally_attribute_detach(world, model.providers.remove(*at).key));
            }
            Action::Detach(_) => assert_eq!(tally_attribute_detach(world, 0), TALLY_ERROR_INVALID_HANDLE),
            Action::SetParent { child, parent } => {
                let given = parent.as_deref().map(name);
                let status = tally_attribute_set_parent(world, &name(child), given.as_ref().map_or(null(), |p| p));
                assert_eq!(done(status), model.set_parent(child, parent.as_deref()));
            }
            Action::Subscribe(filter, reaction) => self.subscribe(filter, reaction),
            Action::Unsubscribe(at) => {
                assert_eq!(unsubscribe(client, &self.subscriptions, *at), self.audience.unsubscribe(*at));
            }
            Action::RenameEntity(from, to) => {
                let expected = renames::add(&mut model.state.renames.entities, from, to);
                assert_eq!(done(tally_world_rename_entity(world, &text(from), &text(to))), expected);
            }
            Action::RenameFlag(from, to) => {
                let expected = renames::add(&mut model.state.renames.flags, from, to);
                assert_eq!(done(tally_world_rename_flag(world, &text(from), &text(to))), expected);
            }
            Action::QueueAndSave { steps, by_snapshot } => {
                self.transact(steps, false, TALLY_APPLY_QUEUE_ONLY);
                assert_eq!(*self.record.lock().unwrap(), []);
                self.audience.deliver(&mut self.model);
                assert_eq!(client.save(*by_snapshot), self.audience.save(&mut self.model));
            }
            Action::Save(slot) => {
                self.saves[*slot] = model.state.clone();
                self.compare_lists();
                self.compare_hash_with_a_new_world();
            }
            Action::Load(slot, store, mode) => self.load(self.saves[*slot].clone(), *store, *mode),
            Action::Reload(mode) => {
                client.reload_compact(*mode);
                model.mark_saved();
                model.load(model.state.clone(), Store::World, *mode);
            }
            Action::Remember => _ = self.puller.remembered.get_or_init(|| Remembered::new(client)),
            Action::Send(fate) => {
                self.follower.get_or_insert_with(|| Follower::connect(client, self.host.0, model)).send(*fate, model);
            }
            Action::Capture(slot) => match &mut self.snapshots[*slot] {
                Some((snapshot, then)) => {
                    ok(tally_snapshot_capture(world, *snapshot));
                    *then = model.clone();
                }
                empty => *empty = Some((get(|out| tally_snapshot_create(world, out)), model.clone())),
            },
            Action::Rollback(slot) => {
                let Some((snapshot, then)) = &self.snapshots[*slot] else {
                    return assert_eq!(tally_snapshot_rollback(world, 0), TALLY_ERROR_INVALID_HANDLE);
                };
                assert_eq!(take(get(|out| tally_snapshot_save(*snapshot, out))), then.state.save(Store::World));
                ok(tally_snapshot_rollback(world, *snapshot));
                model.roll_back(then);
            }
            Action::Reset(store) => {
                ok(tally_world_reset(world, *store as u32));
                model.reset(*store);
            }
            Action::ResetKeeping(prefix) => {
                ok(tally_world_reset_keeping(world, &text(prefix), 1));
                model.reset_keeping(prefix);
            }
            Action::SetSection(name, held) => {
                let payload = held.map(|held| tally_payload { kind: TALLY_PAYLOAD_TEXT, data: text(held) });
                ok(tally_section_set(world, &text(name), &payload.unwrap_or_default()));
                model.state.sections.remove(*name);
                model.state.sections.extend(held.map(|held| ((*name).into(), held.into())));
            }
            Action::Purge => assert_eq!(get(|out| tally_world_purge(world, out)), model.purge() as u64),
            Action::Restart(ids) => self.restart(*ids),
        }
    }

    fn clear_entity(&mut self, entity: &str, cause: Cause) {
        let world = self.client.0;
        let clear = if cause == Cause::Remove { tally_entity_remove } else { tally_entity_reset };
        let outcome = done(unsafe { clear(world, &name(entity)) });
        assert_eq!(outcome, self.model.clear_entity(entity, cause));
        if let Some(ended) =
            (cause == Cause::Remove && outcome.is_ok()).then(|| self.entity_keys.remove(entity)).flatten()
        {
            assert!(ask(|out| unsafe { tally_entity_name(world, ended, out) }).is_err());
        }
        self.settle();
    }

    fn entity_key(&mut self, entity: &str) -> tally_key {
        let resolve = || get(|out| unsafe { tally_entity_key(self.client.0, &text(entity), out) });
        *self.entity_keys.entry(entity.into()).or_insert_with(resolve)
    }

    /// The step with keys in place of names, where the names have keys.
    unsafe fn keyed(&mut self, step: &Step, by_key: bool) -> Step {
        let (world, mut step) = (self.client.0, step.clone());
        let (entity, find, id): (_, unsafe extern "C" fn(_, _, _) -> _, _) = match &mut step {
            _ if !by_key => return step,
            Step::GetFlag { flag } | Step::SetFlag { flag, .. } | Step::RequireFlag { flag, .. } => {
                let resolve = || get(|out| tally_flag_key(world, &text(naive::name(flag)), out));
                *flag = Key(*self.flag_keys.entry(naive::name(flag).into()).or_insert_with(resolve)).into();
                return step;
            }
            Step::GetBase { entity, id }
            | Step::SetBase { entity, id, .. }
            | Step::AddBase { entity, id, .. }
            | Step::AddBaseSingle { entity, id, .. }
            | Step::ResetBase { entity, id } => (entity, tally_attribute_find, id),
            Step::ApplyEffect { entity, id, .. }
            | Step::RemoveEffect { entity, id }
            | Step::RequireEffect { entity, id, .. } => (entity, tally_effect_find, id),
            Step::Get { entity, id }
            | Step::Set { entity, id, .. }
            | Step::Add { entity, id, .. }
            | Step::Spend { entity, id, .. }
            | Step::Grant { entity, id, .. }
            | Step::RequireAtLeast { entity, id, .. }
            | Step::RequireAtMost { entity, id, .. }
            | Step::Transfer { to: entity, id, .. }
            | Step::Reset { entity, id } => (entity, tally_ledger_find, id),
        };
        *entity = Key(self.entity_key(naive::name(entity))).into();
        if let found @ 1.. = get(|out| find(world, &name(naive::name(id)), out)) {
            *id = Key(found).into();
        }
        step
    }

    unsafe fn transact(&mut self, steps: &[Step], by_key: bool, options: u32) {
        self.operations += steps.len().saturating_sub(1) as u64;
        let keyed: Vec<_> = steps.iter().map(|step| self.keyed(step, by_key)).collect();
        match (self.client.apply(&keyed, options), self.model.transact(steps)) {
            // Bounds are read before any step applies, so an unregistered attribute may be met ahead of its turn.
            (Err((ErrorKind::UnknownId, Some(later))), Err((_, Some(first)))) if later > first => {
                assert_eq!(self.model.clone().step(&steps[later]), Err(ErrorKind::UnknownId));
            }
            (actual, expected) => assert_eq!(actual, expected),
        }
    }

    unsafe fn batch(&mut self, verb: BatchVerb, crowd: Range<u32>, id: &str, amount: i64) {
        let world = self.client.0;
        let found @ 1.. = get(|out| tally_ledger_find(world, &name(id), out)) else {
            return assert!(self.model.quantity(id).is_err());
        };
        let step = |entity: OwnedRef, id| match verb {
            BatchVerb::Get => Step::Get { entity, id },
            BatchVerb::Set => Step::Set { entity, id, value: amount },
            BatchVerb::Add => Step::Add { entity, id, delta: amount },
            BatchVerb::Spend => Step::Spend { entity, id, amount },
        };
        self.operations += crowd.len() as u64;
        // The first entity comes twice, to meet its own earlier step.
        let crowd: Vec<_> = crowd.clone().chain([crowd.start]).map(entity).collect();
        let steps: Vec<_> = crowd.iter().map(|entity| step(entity.as_str().into(), id.into())).collect();
        let entities: Vec<_> = crowd.iter().map(|entity| self.entity_key(entity)).collect();
        let (ids, mut values) = (vec![found; crowd.len()], vec![amount; crowd.len()]);
        let (both, count) = (values.as_mut_ptr(), crowd.len() as u32);
        let status = tally_ledger_batch(world, verb as u32, entities.as_ptr(), ids.as_ptr(), both, both, count);
        assert_eq!(listed(status).map(|()| values.into_iter().map(Value::Int).collect()), self.model.transact(&steps));
    }

    fn attach(&mut self, entity: &str, id: &'static str, value: f64) {
        let probe = Probe::new(move |call| unsafe {
            if let Call::Provide(query) = call {
                let modifier = tally_modifier { value, ..Default::default() };
                ok(tally_attribute_contribute(query, &modifier, u32::from(read(query.attribute.name) == id)));
            }
        });
        let key = probe.attach(self.client.0, entity).unwrap();
        self.probes.push(probe);
        self.model.providers.push(Provider { key, entity: entity.into(), id, value });
    }

    fn subscribe(&mut self, filter: &Filter, reaction: &Option<Reaction>) {
        let (client, store, position) = (self.client, filter.store, self.subscriptions.lock().unwrap().len());
        let (record, subscriptions, calls) = (self.record.clone(), self.subscriptions.clone(), AtomicUsize::new(0));
        let (own_reaction, saved, puller) = (reaction.clone(), self.saves[0].clone(), self.puller.clone());
        let react = move |reaction: &Reaction| {
            match reaction {
                Reaction::Write(step) if position % 2 == 1 => _ = puller.call(step, true)?,
                Reaction::Write(step) => _ = client.call(step)?,
                Reaction::Transact(steps) => return client.apply(steps, 0).map_err(|_| ErrorKind::Declined),
                Reaction::ResetEntity(entity) => done(unsafe { tally_entity_reset(client.0, &name(entity)) })?,
                Reaction::Save => return client.save(position % 2 == 1).map(|text| vec![text.as_str().into()]),
                Reaction::Unsubscribe(target) => unsubscribe(client, &subscriptions, *target)?,
                Reaction::Load(store, mode) => client.load(&saved.save(*store), *store, *mode)?,
                Reaction::Destroy => done(tally_world_destroy(client.0))?,
            }
            Ok(Vec::new())
        };
        let probe = Probe::new(move |call| {
            let Call::Changes(changes) = call else { return };
            let events = changes.iter().map(|change| unsafe { event_of(store, change) }).collect();
            record.lock().unwrap().push(Line::Heard(position, events));
            if let Some(reaction) = own_reaction.as_ref().filter(|_| calls.fetch_add(1, Relaxed) < REACTIONS) {
                let outcome = react(reaction);
                record.lock().unwrap().push(Line::Reacted(outcome));
            }
        });
        let known = match (&filter.ids, store) {
            (Ids::One(id), Store::Ledger) => self.model.quantity(naive::name(id)).map(drop),
            (Ids::One(id), Store::Attributes) => self.model.attribute(naive::name(id)).map(drop),
            (Ids::One(id), Store::Effects) => self.model.effect(naive::name(id)).map(drop),
            _ => Ok(()),
        };
        let outcome = probe.subscribe(client.0, filter_of(filter)).map_err(kind);
        outcome.iter().for_each(|&made| self.puller.add_handler(made, &probe));
        assert_eq!(outcome.map(|made| self.subscriptions.lock().unwrap().push(made)), known);
        known.iter().for_each(|()| self.audience.subscribe(filter, reaction, &self.saves[0]));
        self.probes.push(probe);
    }

    fn load(&mut self, saved: State, store: Store, mode: LoadMode) {
        self.client.load(&saved.save(store), store, mode).unwrap();
        self.model.load(saved, store, mode);
    }

    pub fn compare_state(&mut self) {
        let (world, model) = (self.client.0, &self.model);
        let is_dirty = get(|out| unsafe { tally_attribute_is_dirty(world, out) }) == 1;
        assert_eq!(is_dirty, model.is_all_dirty || !model.dirty.is_empty());
        for entity in (0..4).map(entity) {
            let is_dirty = get(|out| unsafe { tally_attribute_is_entity_dirty(world, &name(&entity), out) }) == 1;
            assert_eq!(is_dirty, model.is_all_dirty || model.dirty.contains(entity.as_str()), "{entity}");
            for id in QUANTITIES {
                let value = ask(|out| unsafe { tally_ledger_get(world, &name(&entity), &name(id), out) });
                assert_eq!(value, model.get(&entity, id), "{entity}/{id}");
            }
            for id in ATTRIBUTES {
                let value = ask(|out| unsafe { tally_attribute_get(world, &name(&entity), &name(id), out) });
                assert_eq!(value, model.effective(&entity, id), "{entity}/{id}");
            }
        }
        for &id in &model.resources {
            let smoothed = model.state.counters.get(id).map_or(0.0, |counter| counter.smoothed);
            let rate = get(|out| unsafe { tally_consumption_get(world, &name(id), out) });
            assert_eq!(rate, smoothed.round_ties_even() as i64, "{id}");
        }
        let (save, hash) = (save(world, TALLY_STORE_WORLD), hash(world));
        assert_eq!(save, self.model.save());
        // The hash leaves out which names are reused.
        let hashed = State { renames: Default::default(), ..self.model.state.clone() }.save(Store::World);
        assert_eq!(hashed == self.last.0, hash == self.last.1, "the hash must change when the state does");
        self.last = (hashed, hash);
    }

    unsafe fn compare_lists(&self) {
        let (world, model) = (self.client.0, &self.model);
        let live = model.state.ledger.keys().filter(|(_, id)| model.quantity(id).is_ok());
        let entities: BTreeSet<_> = live.map(|(entity, _)| entity).collect();
        assert!(rows(|out| tally_ledger_entities(world, out)).iter().map(|row| &row.0).eq(entities.clone()));
        let slots = entities
            .into_iter()
            .flat_map(|entity| model.quantities.iter().map(|definition| (entity.clone(), definition.id.clone())));
        let touched =
            slots.filter_map(|slot| model.state.ledger.get(&slot).map(|&value| (slot.0, slot.1, value.into())));
        assert_eq!(rows(|out| tally_ledger_touched(world, null(), out)), touched.collect::<Vec<_>>());
        let list = get(|out| tally_effect_list(world, null(), out));
        let row = |own: &tally_active_effect| {
            (read(own.entity.name), read(own.effect.name), [own.status.remaining, own.status.until_tick])
        };
        let expected = model.live_effects().map(|((entity, id), own, _)| {
            (
                entity.as_str(),
                id.as_str(),
                [own.ends, own.ticks].map(|time| time.map_or(f64::INFINITY, |time| time as f64 / 1e6)),
            )
        });
        assert_eq!(Vec::from_iter(items(list.effects, list.count).iter().map(row)), Vec::from_iter(expected));
        ok(tally_buffer_free(list.buffer));
        let flags = rows(|out| tally_flag_list(world, out)).into_iter().map(|(_, key, value)| (key.into(), value));
        assert!(flags.eq(model.state.flags.clone()));
    }

    /// The new world has no history, another order of registration, and no bounds to clamp what it loads.
    fn compare_hash_with_a_new_world(&self) {
        let (other, model) = (Client::create(self.host.0), &self.model);
        model.quantities.iter().rev().for_each(|own| other.define_quantity(&QuantityDefinition::new(&own.id)));
        model.attributes.iter().rev().for_each(|own| other.define_attribute(&AttributeDefinition::new(&own.id)));
        model.resources.iter().rev().for_each(|id| other.define_resource(id));
        other.load(&model.state.save(Store::World), Store::World, LoadMode::Replace).unwrap();
        assert_eq!(hash(other.0), hash(self.client.0));
        other.reload_compact(LoadMode::Replace);
        assert_eq!(hash(other.0), hash(self.client.0), "through the compact form");
        ok(tally_world_destroy(other.0));
    }
}

fn unsubscribe(client: Client, subscriptions: &Mutex<Vec<tally_subscription>>, position: usize) -> Outcome<()> {
    let subscription = subscriptions.lock().unwrap().get(position).copied().unwrap_or(0);
    done(tally_world_unsubscribe(client.0, subscription))
}
