//! Relays the core's changes as signals.
//!
//! When a handler saves, the other handlers of that change must run first. When it loads, they must not run at all.
//! Godot's `emit_signal` allows neither, so each connection gets its own subscription in the core, and is called alone.
//! Godot does not tell an object when something connects, so each write first asks for the list of connections. That
//! costs more than the write itself.
//!
//! A store with one connection has no other handlers to run or to skip, so it uses `emit_signal`. It asks for the list
//! only once in a frame, and again after a script reads one of its properties, as `ledger.changed.connect` does. A
//! handler that connects in another way is still called by the emission, and gets its subscription in the next frame.

mod connection;
mod links;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Weak;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::init::is_main_thread;
use once_cell::sync::OnceCell;
use tally::{Cause, Change, Filter};

use crate::convert::names::share_name;
use crate::ffi::{Constant, Facade, Unowned};
use crate::prelude::*;
use crate::signals::connection::{Connection, List};
use crate::signals::links::Links;

const CHANGING_STORES: [Store; 4] = [Store::Ledger, Store::Flags, Store::Attributes, Store::Effects];

/// The relays that have links.
static LINKED: Mutex<Vec<(Weak<Signals>, World, Store)>> = Mutex::new(Vec::new());

thread_local! {
    static DELIVERING: Cell<Option<(Store, Cause)>> = const { Cell::new(None) };
}

pub struct Signals {
    changed: SignalName,
    began: SignalName,
    ended: SignalName,
    /// By [`Store`].
    relays: [Relay; 7],
}

struct SignalName {
    name: StringName,
    /// The same, as the first argument of an emission.
    argument: Constant,
}

#[derive(Default)]
struct Relay {
    /// Not owned, since the object owns the session.
    object: OnceCell<Unowned>,
    state: Mutex<RelayState>,
    /// Whether its one link emits the signals, so that a write need not list the connections.
    emits: AtomicBool,
}

#[derive(Default)]
struct RelayState {
    links: Links,
    is_in_linked: bool,
    /// Another thread has written in this frame, so changes may be waiting.
    has_other_writer: bool,
}

impl Default for Signals {
    fn default() -> Self {
        let named = |name: &str| SignalName { name: name.into(), argument: Constant::name(name) };
        Self { changed: named("changed"), began: named("began"), ended: named("ended"), relays: Default::default() }
    }
}

impl Signals {
    pub fn set_object<C: Facade>(&self, base: &Base<RefCounted>) {
        self.relays[C::STORE as usize].object.get_or_init(|| Unowned::new::<C>(base));
    }

    /// The Godot object that stands for the store, unless it has been freed.
    pub fn object<T: GodotClass>(&self, store: Store) -> Option<Gd<T>> {
        self.relays[store as usize].object.get()?.get()
    }

    /// Has the store's next write list its connections again.
    pub fn expect_connection(&self, store: Store) {
        self.relays[store as usize].emits.store(false, Ordering::Release);
    }

    /// Gives each of the store's connections a subscription, ahead of a write.
    pub fn prepare(
        self: &Arc<Self>,
        world: World,
        store: Store,
        connected: impl FnOnce(&StringName) -> bool,
    ) -> Result<()> {
        if !self.relays[store as usize].emits.load(Ordering::Acquire) && connected(&self.changed.name) {
            self.link(world, store)?;
        }
        Ok(())
    }

    pub fn prepare_all(self: &Arc<Self>, world: World) -> Result<()> {
        CHANGING_STORES.into_iter().try_for_each(|store| self.prepare(world, store, |_| self.is_connected(store)))
    }

    fn is_connected(&self, store: Store) -> bool {
        let Some(object) = self.relays[store as usize].object.get() else { return false };
        self.names(store).any(|signal| object.is_connected(signal))
    }

    fn list(&self, source: &Unowned, store: Store) -> List<'_> {
        let mut listed = List::new();
        self.names(store).for_each(|signal| connection::list(source, signal, &mut listed));
        listed
    }

    fn names(&self, store: Store) -> impl Iterator<Item = &StringName> {
        let all = [&self.changed.name, &self.began.name, &self.ended.name];
        all.into_iter().take(if store == Store::Effects { 3 } else { 1 })
    }

    fn link(self: &Arc<Self>, world: World, store: Store) -> Result<()> {
        let relay = &self.relays[store as usize];
        let Some(source) = relay.object.get() else { return Ok(()) };
        let mut state = relay.state.lock();
        if relay.emits.load(Ordering::Acquire) {
            return Ok(());
        }
        if !std::mem::replace(&mut state.is_in_linked, true) {
            LINKED.lock().push((Arc::downgrade(self), world, store));
        }
        state.links.follow(&self.list(source, store), |link| {
            let signals = self.clone();
            world.subscribe(&Filter::new(store), move |changes| {
                _ = settle("Tally", signals.relay(world, link, &changes[0]))
            })
        })?;
        state.has_other_writer |= !is_main_thread();
        if !state.has_other_writer && being_delivered().is_none() {
            state.links.put_in_order();
        }
        relay.emits.store(state.links.has_one_lasting(), Ordering::Release);
        Ok(())
    }

    fn relay(&self, world: World, number: u64, change: &Change) -> Result<()> {
        let (relay, given) = (&self.relays[change.store as usize], Arguments::of(change)?);
        let Some(source) = relay.object.get() else { return Ok(()) };
        if relay.emits.load(Ordering::Acquire) {
            delivering(change, || self.for_each_signal(change, &given, |_, emission| source.emit(emission)));
            return Ok(());
        }
        let mut state = relay.state.lock();
        let Some(connection) = state.links.get(number).and_then(|link| link.place.map(|_| link.connection.clone()))
        else {
            let ended = state.links.take(number);
            drop(state);
            return ended.map_or(Ok(()), |ended| world.unsubscribe(ended.subscription));
        };
        drop(state);
        let called = delivering(change, || self.call(source, &connection, change, &given));
        if connection.is_one_shot() && called != Ok(false) {
            self.pass_on(number, source, change.store);
        }
        called.map(drop)
    }

    fn call(&self, source: &Unowned, connection: &Connection, change: &Change, given: &Arguments) -> Result<bool> {
        let mut called = Ok(false);
        self.for_each_signal(change, given, |signal, emission| {
            if connection.is_to(signal) {
                called = connection.call(source, &emission[1..]);
            }
        });
        called
    }

    /// A function that awaits in a loop connects anew each time, and must still hear the changes that are waiting.
    fn pass_on(&self, link: u64, source: &Unowned, store: Store) {
        let mut state = self.relays[store as usize].state.lock();
        let successor = state.links.match_up(&self.list(source, store)).pop();
        if let (Some((place, connection)), Some(link)) =
            (successor, state.links.get(link).filter(|l| l.place.is_none()))
        {
            // This runs no script under the lock, since the caller still holds the former connection.
            (link.place, link.connection) = (Some(place), connection);
        }
    }

    /// Visits each signal that the change raises, with what an emission takes: its name, and then its arguments.
    fn for_each_signal(&self, change: &Change, given: &Arguments, mut visit: impl FnMut(&StringName, &[&Variant])) {
        let (Self { changed, began, ended, .. }, Arguments { entity, id, old, new }) = (self, given);
        if change.store == Store::Flags {
            return visit(&changed.name, &[&changed.argument, id, old, new]);
        }
        visit(&changed.name, &[&changed.argument, entity, id, old, new]);
        match (change.store, &change.old, &change.new) {
            (Store::Effects, Value::Int(0), _) => visit(&began.name, &[&began.argument, entity, id]),
            (Store::Effects, _, Value::Int(0)) => {
                visit(&ended.name, &[&ended.argument, entity, id, &(change.cause as i64).to_variant()]);
            }
            _ => {}
        }
    }

    /// Says whether the store still has links.
    fn drop_ended_links(&self, world: World, store: Store) -> bool {
        let (relay, source) = (&self.relays[store as usize], self.object(store));
        let mut state = relay.state.lock();
        relay.emits.store(false, Ordering::Release);
        let ended = state.links.take_ended(|connection| source.as_ref().is_some_and(|source| connection.is_on(source)));
        let has_links = !state.links.is_empty();
        (state.is_in_linked, state.has_other_writer) = (has_links, false);
        drop(state);
        // It fails only if the world has ended.
        ended.iter().for_each(|link| _ = world.unsubscribe(link.subscription));
        has_links
    }

    /// Reloads are rare, so this subscription is permanent.
    pub fn relay_reloads(self: &Arc<Self>, world: World) -> Result<()> {
        let signals = self.clone();
        let emit = move |notices: &[Change]| {
            if let Some(mut object) = signals.object::<RefCounted>(Store::World) {
                delivering(&notices[0], || object.emit_signal("reloaded", &[]));
            }
        };
        world.subscribe(&Filter::new(Store::World), emit).map(drop)
    }
}

/// Lets go of the callables that were disconnected. Call it once the waiting changes have been delivered.
pub fn end_frame() {
    let mut linked = std::mem::take(&mut *LINKED.lock());
    linked.retain(|(signals, world, store)| signals.upgrade().is_some_and(|s| s.drop_ended_links(*world, *store)));
    LINKED.lock().append(&mut linked);
}

/// What a handler is told of a change.
pub struct Arguments {
    /// Empty for a flag.
    pub entity: Rc<Variant>,
    pub id: Rc<Variant>,
    pub old: Variant,
    pub new: Variant,
}

impl Arguments {
    pub fn of(change: &Change) -> Result<Self> {
        let (entity, id) = (share_name(&change.entity)?, share_name(&change.id)?);
        Ok(Self { entity, id, old: change.old.write()?, new: change.new.write()? })
    }
}

/// Lets the handlers that `deliver` runs ask for the store and the cause.
pub fn delivering<R>(change: &Change, deliver: impl FnOnce() -> R) -> R {
    let outer = DELIVERING.replace(Some((change.store, change.cause)));
    let result = deliver();
    DELIVERING.set(outer);
    result
}

pub fn being_delivered() -> Option<(Store, Cause)> {
    DELIVERING.get()
}
