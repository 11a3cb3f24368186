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
use tally::{Cause, Change, Filter, Key, Result, Store, World};

use crate::ffi::{Constant, Facade, Unowned, is_connected};
use crate::names::share_name;
use crate::outcome::settle;
use crate::values::write_value;

const CHANGING_STORES: [Store; 3] = [Store::Ledger, Store::Flags, Store::Attributes];

thread_local! {
    static DELIVERING: Cell<Option<(Store, Cause)>> = const { Cell::new(None) };
}

pub struct Signals {
    changed: StringName,
    /// The same, as the first argument of an emission.
    emitted: Constant,
    /// By [`Store`].
    relays: [Relay; 6],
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
        Self { changed: "changed".into(), emitted: Constant::name("changed"), relays: Default::default() }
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
        if !self.relays[store as usize].active.load(Ordering::Acquire) && connected(&self.changed) {
            self.subscribe(world, store)?;
        }
        Ok(())
    }

    pub fn prepare_all(self: &Arc<Self>, world: World) -> Result<()> {
        CHANGING_STORES.into_iter().try_for_each(|store| {
            let object = || self.object(store);
            self.prepare(world, store, |signal| object().is_some_and(|object| is_connected(&object, signal)))
        })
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
        let emit = |object: &Unowned| match change.store {
            Store::Flags => object.emit([&self.emitted, &given.id, &given.old, &given.new]),
            _ => object.emit([&self.emitted, &given.entity, &given.id, &given.old, &given.new]),
        };
        if !delivering(change, || relay.object.get().is_some_and(emit)) {
            // Nothing is connected any more.
            let mut subscription = relay.subscription.lock();
            relay.active.store(false, Ordering::Release);
            subscription.take().map(|key| world.unsubscribe(key)).transpose()?;
        }
        Ok(())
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
