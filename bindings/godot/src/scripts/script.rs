//! The scripts' callables that a world holds: handlers, providers, combiners and sections' owners.

use std::sync::Weak;

use once_cell::sync::OnceCell;

use crate::convert::values::mismatch;
use crate::ffi::Shared;
use crate::prelude::*;
use crate::scripts::arity;

/// What the core knows a callable by, and how to make the core forget it.
#[derive(Clone, Copy)]
pub enum Registration {
    Subscription(World, Key),
    Provider(World, Key),
}

impl Registration {
    pub fn cancel(self) {
        // It fails only if it has ended already, alone or with its entity or world.
        let _ = match self {
            Self::Subscription(world, key) => world.unsubscribe(key),
            Self::Provider(world, key) => world.attributes().detach(key),
        };
    }
}

/// The names of the parameters that a callable must take.
type Signature = &'static [&'static str];

pub struct Script {
    shared: Shared,
    signature: Signature,
    registration: OnceCell<Registration>,
}

impl Script {
    pub fn new(callable: &Callable, signature: Signature) -> Result<Arc<Self>> {
        if !callable.is_valid() {
            return Err(invalid(format_args!("{callable} is not a valid Callable")));
        }
        if arity::cannot_take(callable, signature.len()) {
            return Err(invalid(format_args!("{callable} must take ({})", signature.join(", "))));
        }
        Ok(Arc::new(Self { shared: Shared::new(callable), signature, registration: OnceCell::new() }))
    }

    /// From a `Callable`, or from an object that has `method`.
    pub fn from_variant(given: &Variant, method: &str, signature: Signature) -> Result<Arc<Self>> {
        if let Ok(callable) = given.try_to() {
            return Self::new(&callable, signature);
        }
        let object: Gd<Object> = given.try_to().map_err(|_| mismatch("a Callable or a live object", given))?;
        if !object.has_method(method) {
            return Err(invalid(format_args!("{object} has no method {method}({})", signature.join(", "))));
        }
        // A `Callable` does not keep its object alive, but it does keep its bound arguments.
        Self::new(&object.callable(method).unbind(1).bind(std::slice::from_ref(given)), signature)
    }

    /// `None` if the callable's object has been freed, which ends the registration as it would a connection.
    pub fn call<const N: usize>(&self, arguments: [&Variant; N]) -> Result<Option<Variant>> {
        match self.shared.call(arguments) {
            None if self.cancel_if_orphaned() => Ok(None),
            None => {
                let message = format!("{} must take ({})", self.callable(), self.signature.join(", "));
                Err(Error::new(ErrorKind::CallbackFailed, message))
            }
            result => Ok(result),
        }
    }

    pub fn callable(&self) -> &Callable {
        self.shared.callable()
    }

    fn cancel_if_orphaned(&self) -> bool {
        let orphaned = !self.callable().is_valid();
        if let Some(registration) = self.registration.get().filter(|_| orphaned) {
            registration.cancel();
        }
        orphaned
    }
}

/// Ends the registrations of freed objects. A call notices one too, but a handler may never be called again.
#[derive(Default)]
pub struct Scripts(Mutex<Vec<Weak<Script>>>);

impl Scripts {
    pub fn track(&self, script: &Arc<Script>, registration: Registration) {
        script.registration.get_or_init(|| registration);
        let mut tracked = self.0.lock();
        if tracked.len() < tracked.capacity() {
            return tracked.push(Arc::downgrade(script));
        }
        // Cancelling may free a script's objects and so run its code, which must not find the list locked.
        let mut all = std::mem::take(&mut *tracked);
        drop(tracked);
        all.retain(|script| script.upgrade().is_some_and(|script| !script.cancel_if_orphaned()));
        all.push(Arc::downgrade(script));
        let mut tracked = self.0.lock();
        tracked.reserve(2 * all.len());
        tracked.append(&mut all);
    }
}
