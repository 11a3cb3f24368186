//! The rule for observers: once delivery is done, each knows its value, and was never told what it already knew.

use std::sync::{Arc, Mutex};

use tally::ffi::*;
use tally::{Filter, Ids, Store, Value};

use super::client::{Client, event_of, filter_of};
use super::naive::{Event, Model, name};
use super::puller::Puller;
use crate::probe::{Call, Probe};

pub struct Observer {
    filter: Filter,
    heard: Arc<Mutex<Vec<Event>>>,
    known: Option<Value>,
}

impl Observer {
    pub fn start(client: Client, puller: &Puller, filter: &Filter) -> (Self, Arc<Probe>) {
        let (heard, store) = (Arc::new(Mutex::new(Vec::new())), filter.store);
        let own = heard.clone();
        let probe = Probe::new(move |call| {
            let Call::Changes(changes) = call else { return };
            own.lock().unwrap().extend(changes.iter().map(|change| unsafe { event_of(store, change) }));
        });
        let observing = tally_filter { options: TALLY_FILTER_OBSERVE, ..filter_of(filter) };
        puller.add_handler(probe.subscribe(client.0, observing).unwrap(), &probe);
        (Self { filter: filter.clone(), heard, known: None }, probe)
    }

    pub fn check(&mut self, model: &Model) {
        let Ids::One(id) = &self.filter.ids else { panic!("an observer has one id") };
        let (entity, id) = (self.filter.entity.as_ref().map_or("", name), name(id));
        for event in self.heard.lock().unwrap().drain(..) {
            assert_eq!((&*event.entity, &*event.id), (entity, id));
            assert_ne!(self.known.as_ref(), Some(&event.new), "{entity}/{id}");
            assert_eq!(self.known.replace(event.new).unwrap_or_default(), event.old, "{entity}/{id}");
        }
        let value = match self.filter.store {
            Store::Ledger => model.get(entity, id).ok().map(Value::Int),
            Store::Attributes => model.base(entity, id).ok().map(Value::Float),
            _ => Some(model.flag(id)),
        };
        assert_eq!(self.known, value, "{entity}/{id}");
    }
}

impl Model {
    /// Whether the observed id is a former key, or only an effect's. No other stores of the games share an id.
    pub fn is_mix_up(&self, filter: &Filter) -> bool {
        let Ids::One(id) = &filter.ids else { return false };
        match filter.store {
            Store::Flags => self.declared.values().any(|own| own.former_keys.iter().any(|key| key == name(id))),
            Store::Attributes => self.attribute(name(id)).is_err() && self.effect(name(id)).is_ok(),
            _ => false,
        }
    }
}
