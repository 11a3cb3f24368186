//! Relays the core's changes as signals.
//!
//! A subscription makes each write several times dearer, so a store subscribes only while its signal is connected.
//! Godot does not tell an object about connections, so until then each write asks.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;
use once_cell::sync::OnceCell;
use parking_lot::Mutex;
use tally::{Cause, Change, Filter, Key, Result, Store, Value, World};

use crate::ffi::{Constant, Facade, Unowned};
use crate::names::share_name;
use crate::outcome::settle;
use crate::values::write_value;

const CHANGING_STORES: [Store; 4] = [Store::Ledger, Store::Flags, Store::Attributes, Store::Effects];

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
    /// The object owns the session.
    object: OnceCell<Unowned>,
    subscription: Mutex<Option<Key>>,
    /// Whether there is a subscription, for a write to read without the lock.
    active: AtomicBool,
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

    pub fn prepare(
        self: &Arc<Self>,
        world: World,
        store: Store,
        connected: impl FnOnce(&StringName) -> bool,
    ) -> Result<()> {
        if !self.relays[store as usize].active.load(Ordering::Acquire) && connected(&self.changed.name) {
            self.subscribe(world, store)?;
        }
        Ok(())
    }

    pub fn prepare_all(self: &Arc<Self>, world: World) -> Result<()> {
        CHANGING_STORES.into_iter().try_for_each(|store| self.prepare(world, store, |_| self.is_connected(store)))
    }

    fn is_connected(&self, store: Store) -> bool {
        let Some(object) = self.relays[store as usize].object.get() else { return false };
        let is_connected = |signal: &SignalName| object.is_connected(&signal.name);
        is_connected(&self.changed)
            || store == Store::Effects && (is_connected(&self.began) || is_connected(&self.ended))
    }

    fn subscribe(self: &Arc<Self>, world: World, store: Store) -> Result<()> {
        let (relay, signals) = (&self.relays[store as usize], self.clone());
        let mut subscription = relay.subscription.lock();
        if subscription.is_none() {
            let emit = move |changes: &[Change]| _ = settle("Tally", signals.emit(world, &changes[0]));
            *subscription = Some(world.subscribe(&Filter::new(store), emit)?);
            relay.active.store(true, Ordering::Release);
        }
        Ok(())
    }

    fn emit(&self, world: World, change: &Change) -> Result<()> {
        let (relay, given) = (&self.relays[change.store as usize], Arguments::of(change)?);
        let emit = |object| self.emit_from(object, change, &given);
        if !delivering(change, || relay.object.get().is_some_and(emit)) && !self.is_connected(change.store) {
            // Nothing is connected any more.
            let mut subscription = relay.subscription.lock();
            relay.active.store(false, Ordering::Release);
            subscription.take().map(|key| world.unsubscribe(key)).transpose()?;
        }
        Ok(())
    }

    /// Says whether `changed` had a connection.
    fn emit_from(&self, object: &Unowned, change: &Change, Arguments { entity, id, old, new }: &Arguments) -> bool {
        if change.store == Store::Flags {
            return object.emit([&self.changed.argument, id, old, new]);
        }
        let was_heard = object.emit([&self.changed.argument, entity, id, old, new]);
        match (change.store, &change.old, &change.new) {
            (Store::Effects, Value::Int(0), _) => _ = object.emit([&self.began.argument, entity, id]),
            (Store::Effects, _, Value::Int(0)) => {
                object.emit([&self.ended.argument, entity, id, &(change.cause as i64).to_variant()]);
            }
            _ => {}
        }
        was_heard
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
        Ok(Self { entity, id, old: write_value(&change.old)?, new: write_value(&change.new)? })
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
