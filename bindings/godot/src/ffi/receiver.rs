//! From the object that a method is called on to what the method works with.
//!
//! A handler may free that object in the middle of the call, so a method is handed nothing that points into it.

use std::cell::Cell;
use std::ops::Deref;
use std::ptr;

use godot::private::{Storage, as_storage};
use godot::sys::{self, GDExtensionClassInstancePtr as Instance};

use super::signals::has_connections;
use crate::prelude::*;

const RECENT_OBJECTS: usize = 64;

thread_local! {
    /// Instance ids, which Godot never reuses, with what their objects hold. It saves borrowing the object.
    static RECENT: [Cell<(u64, *const ())>; RECENT_OBJECTS] =
        const { [const { Cell::new((0, ptr::null())) }; RECENT_OBJECTS] };
}

/// A class that keeps its state behind one `Arc`. [`holder!`] implements it.
pub trait Holder: GodotClass {
    const NAME: &str;
    type Held;

    /// The same for the whole life of the object.
    fn held(&self) -> &Arc<Self::Held>;
}

/// Names the class's field, and what is in its `Arc`.
macro_rules! holder {
    ($class:ident.$field:tt: $held:ty) => {
        impl $crate::ffi::Holder for $class {
            const NAME: &str = stringify!($class);
            type Held = $held;

            fn held(&self) -> &std::sync::Arc<$held> {
                &self.$field
            }
        }
    };
}
pub(crate) use holder;

/// A class whose objects are views of a session: the world and its stores.
pub trait Facade: Holder<Held = Session> {
    const STORE: Store;
}

/// What a method of `C` takes first: the object, the `Arc` that it holds, or a pair of receivers. A [`Facade`] also
/// gives its [`Store`] and its [`World`], which cost no reference count.
pub trait Receiver<C>: Sized {
    /// # Safety
    /// `instance` must be what Godot passed to a method of `C`, and no script may have run since.
    unsafe fn of(instance: Instance) -> Result<Self>;
}

/// The world, with the signals of the store, or of `ALL` the stores, ready to report a write.
#[derive(Clone, Copy)]
pub struct Writing<const ALL: bool = false>(World);
pub type WritingAll = Writing<true>;

impl<const ALL: bool> Deref for Writing<ALL> {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl<C: Facade, const ALL: bool> Receiver<C> for Writing<ALL> {
    unsafe fn of(instance: Instance) -> Result<Self> {
        // SAFETY: the object is alive, and so is its session. Preparing runs no script.
        unsafe {
            let session @ Session { world, signals, .. } = &*held::<C>(instance);
            if ALL {
                return session.writing_all().map(Self);
            }
            signals.prepare(*world, C::STORE, |signal| has_connections(object::<C>(instance), signal))?;
            Ok(Self(*world))
        }
    }
}

impl<C: Facade> Receiver<C> for World {
    unsafe fn of(instance: Instance) -> Result<Self> {
        // SAFETY: the object is alive, and so is its session.
        Ok(unsafe { (*held::<C>(instance)).world })
    }
}

impl<C: Facade> Receiver<C> for Store {
    unsafe fn of(_: Instance) -> Result<Self> {
        Ok(C::STORE)
    }
}

impl<C: Holder> Receiver<C> for Arc<C::Held> {
    unsafe fn of(instance: Instance) -> Result<Self> {
        // SAFETY: the pointer is that of the `Arc` which the live object holds.
        unsafe {
            let held = held::<C>(instance);
            Self::increment_strong_count(held);
            Ok(Self::from_raw(held))
        }
    }
}

impl<C: Inherits<<C as GodotClass>::Base>> Receiver<C> for Gd<C> {
    unsafe fn of(instance: Instance) -> Result<Self> {
        // SAFETY: the object is alive.
        Ok(unsafe { as_storage::<C>(instance) }.get_gd())
    }
}

impl<C, A: Receiver<C>, B: Receiver<C>> Receiver<C> for (A, B) {
    unsafe fn of(instance: Instance) -> Result<Self> {
        // SAFETY: by this function's contract, since no receiver runs a script.
        unsafe { Ok((A::of(instance)?, B::of(instance)?)) }
    }
}

/// # Safety
/// `instance` must be a live instance of `C`.
unsafe fn object<C: GodotClass>(instance: Instance) -> sys::GDExtensionObjectPtr {
    // SAFETY: by this function's contract.
    unsafe { as_storage::<C>(instance) }.base().obj_sys()
}

/// # Safety
/// `instance` must be a live instance of `C`.
#[inline(always)]
unsafe fn held<C: Holder>(instance: Instance) -> *const C::Held {
    // SAFETY: by this function's contract.
    let (storage, id) =
        unsafe { (as_storage::<C>(instance), sys::interface_fn!(object_get_instance_id)(object::<C>(instance))) };
    let slot = id as usize % RECENT_OBJECTS;
    match RECENT.with(|recent| recent[slot].get()) {
        (known, held) if known == id => held.cast(),
        _ => remember(storage, slot, id).cast(),
    }
}

#[cold]
fn remember(storage: &impl Storage<Instance: Holder>, slot: usize, id: u64) -> *const () {
    let held = Arc::as_ptr(storage.get().held()).cast();
    RECENT.with(|recent| recent[slot].set((id, held)));
    held
}
