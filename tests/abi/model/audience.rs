//! The naive model of delivery: who hears each change, in what order, and what comes of their reactions.

use std::collections::VecDeque;

use tally::{Cause, ErrorKind, Filter, Ids, Store, Value, limits};

use super::actions::Reaction;
use super::naive::{Event, Model, Outcome, State, name};

/// How many calls a handler reacts to. It keeps cascades finite.
pub const REACTIONS: usize = 3;

/// A line of the record that the model and the real handlers each keep.
#[derive(Debug, PartialEq)]
pub enum Line {
    /// One call to the handler that subscribed at this position.
    Heard(usize, Vec<Event>),
    /// A list that fails counts as declined, since which of two faults it meets first is left open.
    Reacted(Outcome<Vec<Value>>),
}

/// The listener's position, what it hears, and the number of the ledger load that this descends from.
type Call = (usize, Vec<Event>, Option<usize>);

struct Listener {
    filter: Filter,
    reaction: Option<Reaction>,
    /// What a reaction that loads would load.
    saved: State,
    calls: usize,
    is_subscribed: bool,
    is_running: bool,
    /// The calls whose turn came while it was running.
    kept: Vec<Call>,
}

#[derive(Default)]
pub struct Audience {
    listeners: Vec<Listener>,
    waiting: VecDeque<Call>,
    /// How many handlers are saving.
    depth: usize,
    loads: usize,
    pub record: Vec<Line>,
    pub is_destroyed: bool,
}

impl Audience {
    pub fn subscribe(&mut self, filter: &Filter, reaction: &Option<Reaction>, saved: &State) {
        let (filter, reaction, saved) = (filter.clone(), reaction.clone(), saved.clone());
        self.listeners.push(Listener {
            filter,
            reaction,
            saved,
            calls: 0,
            is_subscribed: true,
            is_running: false,
            kept: Vec::new(),
        });
    }

    pub fn unsubscribe(&mut self, position: usize) -> Outcome<()> {
        let listener = self.listeners.get_mut(position).filter(|listener| listener.is_subscribed);
        listener.map(|listener| listener.is_subscribed = false).ok_or(ErrorKind::InvalidHandle)
    }

    /// Delivers the events of the model's last write, and of all that handlers write in answer.
    pub fn deliver(&mut self, model: &mut Model) {
        self.queue(model);
        while let Some(call) = self.waiting.pop_front() {
            match &mut self.listeners[call.0] {
                listener if !listener.is_subscribed || self.is_destroyed => {}
                listener if listener.is_running => listener.kept.push(call),
                _ => self.call(call, model),
            }
        }
    }

    fn call(&mut self, (position, events, load): Call, model: &mut Model) {
        let listener = &mut self.listeners[position];
        self.record.push(Line::Heard(position, events));
        listener.calls += 1;
        let Some(reaction) = listener.reaction.clone().filter(|_| listener.calls <= REACTIONS) else { return };
        listener.is_running = true;
        let outer = std::mem::replace(&mut model.answered_load, load);
        let outcome = self.react(position, &reaction, model);
        self.record.push(Line::Reacted(outcome));
        if matches!(reaction, Reaction::Load(Store::World, _)) {
            self.waiting.clear();
            self.listeners.iter_mut().for_each(|listener| listener.kept.clear());
        }
        self.queue(model);
        model.answered_load = outer;
        self.listeners[position].is_running = false;
        self.waiting = self.listeners[position].kept.drain(..).chain(self.waiting.drain(..)).collect();
    }

    /// Queues the calls for the model's last write: change by change in order of subscribing, and then for those who
    /// take the write whole.
    fn queue(&mut self, model: &mut Model) {
        let events = std::mem::take(&mut model.events);
        self.loads += 1;
        let load = match events.first() {
            Some(Event { store: Store::World, .. }) => None,
            Some(Event { cause: Cause::Load, .. }) => Some(self.loads),
            _ => model.answered_load,
        };
        let filters = || self.listeners.iter().map(|listener| &listener.filter).enumerate();
        for change in 0..events.len() {
            for (at, filter) in filters().filter(|(_, filter)| !filter.whole_batch) {
                self.waiting.extend(heard(filter, &events, change).map(|event| (at, vec![event], load)));
            }
        }
        for (at, filter) in filters().filter(|(_, filter)| filter.whole_batch) {
            let all: Vec<_> = (0..events.len()).filter_map(|change| heard(filter, &events, change)).collect();
            self.waiting.extend((!all.is_empty()).then_some((at, all, load)));
        }
    }

    fn react(&mut self, position: usize, reaction: &Reaction, model: &mut Model) -> Outcome<Vec<Value>> {
        match reaction {
            Reaction::Write(step) => return model.step(step).map(|_| Vec::new()),
            Reaction::Transact(steps) => return model.transact(steps).map_err(|_| ErrorKind::Declined),
            Reaction::ResetEntity(entity) => model.clear_entity(entity, Cause::Reset)?,
            Reaction::Unsubscribe(target) => self.unsubscribe(*target)?,
            Reaction::Load(store, mode) => model.load(self.listeners[position].saved.clone(), *store, *mode),
            Reaction::Save => {
                self.depth += 1;
                if self.depth <= limits::NESTED_DELIVERIES {
                    self.deliver(model);
                }
                self.depth -= 1;
                return self.save(model).map(|text| vec![text.as_str().into()]);
            }
            Reaction::Destroy => self.is_destroyed = true,
        }
        Ok(Vec::new())
    }

    /// A save, once what waited is delivered.
    pub fn save(&self, model: &mut Model) -> Outcome<String> {
        if self.is_destroyed { Err(ErrorKind::InvalidHandle) } else { Ok(model.save()) }
    }
}

/// What a filter makes of one change of a write. A threshold sees a slot's last change, from its first old value.
fn heard(filter: &Filter, write: &[Event], at: usize) -> Option<Event> {
    let mut event = write[at].clone();
    if filter.threshold.is_some() {
        let same_slot =
            |other: &Event| (other.store, &other.entity, &other.id) == (event.store, &event.entity, &event.id);
        if write[at + 1..].iter().any(same_slot) {
            return None;
        }
        event.old = write[write.iter().position(same_slot)?].old.clone();
    }
    passes(filter, &event).then_some(event)
}

fn passes(filter: &Filter, event: &Event) -> bool {
    let covers_id = || match &filter.ids {
        Ids::All => true,
        Ids::One(id) => event.id == name(id),
        Ids::Prefix(prefix) => format!("{}.", event.id).starts_with(&format!("{prefix}.")),
    };
    let crosses = |level| match (&event.old, &event.new, event.cause) {
        (_, _, Cause::Load | Cause::Remove) => false,
        (&Value::Int(old), &Value::Int(new), _) => (old >= level) != (new >= level),
        _ => false,
    };
    let entity = filter.entity.as_ref().is_none_or(|entity| event.entity == name(entity));
    filter.store == event.store && entity && covers_id() && filter.threshold.is_none_or(crosses)
}
