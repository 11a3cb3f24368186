//! From the object that a method is called on to what the method works with.
//!
//! A handler may free that object in the middle of the call, so a method is handed nothing that points into it.

use std::cell::Cell;
use std::ops::Deref;
use std::ptr;
use std::sync::Arc;

use godot::prelude::*;
use godot::private::{Storage, as_storage};
use godot::sys;
use tally::{Result, Store, World};

use super::calls::has_connections;
use crate::session::Session;

const RECENT_OBJECTS: usize = 64;

thread_local! {
    /// Instance ids, which Godot never reuses, with their sessions. It saves borrowing the object.
    static RECENT: [Cell<(u64, *const Session)>; RECENT_OBJECTS] =
        const { [const { Cell::new((0, ptr::null())) }; RECENT_OBJECTS] };
}

/// A class whose objects are views of a session: the world and its stores.
pub trait Facade: GodotClass {
    /// The store that the class writes to.
    const STORE: Store;

    /// The same for the whole life of the object.
    fn session(&self) -> &Arc<Session>;
}

/// What a method of `C` takes first. For a [`Facade`] that is the [`World`], a [`Writing`], a [`WritingAll`], or the
/// whole [`Session`], which costs a reference count. For another class it is the object, or a clone of the instance.
pub trait Receiver<C>: Sized {
    /// # Safety
    /// `instance` must be what Godot passed to a method of `C`, and no script may have run since.
    unsafe fn of(instance: sys::GDExtensionClassInstancePtr) -> Result<Self>;
}

/// The world, with the store's signal ready to report a write.
#[derive(Clone, Copy)]
pub struct Writing(World);

impl Deref for Writing {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

/// The world, with every store's signals ready.
pub struct WritingAll(World);

impl Deref for WritingAll {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl<C: Facade> Receiver<C> for World {
    unsafe fn of(instance: sys::GDExtensionClassInstancePtr) -> Result<Self> {
        // SAFETY: the object is alive, and so is its session.
        Ok(unsafe { (*session::<C>(instance)).world })
    }
}

impl<C: Facade> Receiver<C> for Writing {
    unsafe fn of(instance: sys::GDExtensionClassInstancePtr) -> Result<Self> {
        // SAFETY: the object is alive, and so is its session. Preparing runs no script.
        unsafe {
            let (Session { world, signals, .. }, object) = (&*session::<C>(instance), object::<C>(instance));
            signals.prepare(*world, C::STORE, |signal| has_connections(object, signal))?;
            Ok(Self(*world))
        }
    }
}

impl<C: Facade> Receiver<C> for WritingAll {
    unsafe fn of(instance: sys::GDExtensionClassInstancePtr) -> Result<Self> {
        // SAFETY: the object is alive, and so is its session. Preparing runs no script.
        unsafe { &*session::<C>(instance) }.writing_all().map(Self)
    }
}

impl<C: Facade> Receiver<C> for Arc<Session> {
    unsafe fn of(instance: sys::GDExtensionClassInstancePtr) -> Result<Self> {
        // SAFETY: the pointer is that of the `Arc` which the live object holds.
        unsafe {
            let session = session::<C>(instance);
            Self::increment_strong_count(session);
            Ok(Self::from_raw(session))
        }
    }
}

impl<C: Inherits<<C as GodotClass>::Base>> Receiver<C> for Gd<C> {
    unsafe fn of(instance: sys::GDExtensionClassInstancePtr) -> Result<Self> {
        // SAFETY: the object is alive.
        Ok(unsafe { as_storage::<C>(instance) }.get_gd())
    }
}

impl<C: GodotClass + Clone> Receiver<C> for C {
    unsafe fn of(instance: sys::GDExtensionClassInstancePtr) -> Result<Self> {
        // SAFETY: the object is alive.
        Ok(C::clone(&unsafe { as_storage::<C>(instance) }.get()))
    }
}

/// # Safety
/// `instance` must be a live instance of `C`.
unsafe fn object<C: Facade>(instance: sys::GDExtensionClassInstancePtr) -> sys::GDExtensionObjectPtr {
    // SAFETY: by this function's contract.
    unsafe { as_storage::<C>(instance) }.base().obj_sys()
}

/// # Safety
/// `instance` must be a live instance of `C`.
#[inline(always)]
unsafe fn session<C: Facade>(instance: sys::GDExtensionClassInstancePtr) -> *const Session {
    // SAFETY: by this function's contract.
    let (storage, id) =
        unsafe { (as_storage::<C>(instance), sys::interface_fn!(object_get_instance_id)(object::<C>(instance))) };
    let slot = id as usize % RECENT_OBJECTS;
    match RECENT.with(|recent| recent[slot].get()) {
        (known, session) if known == id => session,
        _ => remember(storage, slot, id),
    }
}

#[cold]
fn remember(storage: &impl Storage<Instance: Facade>, slot: usize, id: u64) -> *const Session {
    let session = Arc::as_ptr(storage.get().session());
    RECENT.with(|recent| recent[slot].set((id, session)));
    session
}
