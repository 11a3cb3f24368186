//! One of Godot's connections, called alone as an emission would call it.

use godot::classes::object::ConnectFlags;
use smallvec::SmallVec;

use crate::convert::names::share_word;
use crate::ffi::{Shared, Unowned, identity, is_identical};
use crate::prelude::*;

/// `CONNECT_APPEND_SOURCE_OBJECT`, which is later than the API that the extension is built against.
const APPEND_SOURCE: u64 = 16;

pub struct Connection {
    signal: StringName,
    callable: Shared,
    flags: u64,
}

/// A connection as Godot lists it.
pub struct Listed<'a> {
    signal: &'a StringName,
    callable: Callable,
    flags: u64,
}

pub type List<'a> = SmallVec<[Listed<'a>; 8]>;

/// Appends them in the order in which Godot calls them.
pub fn list<'a>(source: &Unowned, signal: &'a StringName, listed: &mut List<'a>) {
    source.visit_connections(signal, [&share_word("callable"), &share_word("flags")], |[callable, flags]| {
        listed.push(Listed { signal, callable: callable.to(), flags: flags.to::<i64>().cast_unsigned() });
    });
}

impl Connection {
    pub fn new(listed: &Listed) -> Arc<Self> {
        Arc::new(Self { signal: listed.signal.clone(), callable: Shared::new(&listed.callable), flags: listed.flags })
    }

    pub fn is(&self, listed: &Listed) -> bool {
        let is_same_callable = is_identical(self.callable.callable(), &listed.callable);
        is_same_callable && self.is_to(listed.signal) && self.flags == listed.flags
    }

    pub fn is_to(&self, signal: &StringName) -> bool {
        identity(&self.signal) == identity(signal)
    }

    pub fn is_one_shot(&self) -> bool {
        self.flags & ConnectFlags::ONE_SHOT.ord() != 0
    }

    pub fn is_on(&self, source: &Gd<RefCounted>) -> bool {
        source.is_connected(&self.signal, self.callable.callable())
    }

    /// Says whether it was called, which it is not once disconnected, or while the signals are blocked.
    pub fn call(&self, source: &Unowned, arguments: &[&Variant]) -> Result<bool> {
        let callable = self.callable.callable();
        if !source.would_call(&self.signal, callable) {
            return Ok(false);
        }
        if let Some(mut source) = self.is_one_shot().then(|| source.get::<RefCounted>()).flatten() {
            source.disconnect(&self.signal, callable);
        }
        let appended = (self.flags & APPEND_SOURCE != 0).then(|| source.get::<RefCounted>().to_variant());
        let arguments = SmallVec::<[_; 5]>::from_iter(arguments.iter().copied().chain(&appended));
        if self.flags & ConnectFlags::DEFERRED.ord() != 0 {
            callable.call_deferred(&Vec::from_iter(arguments.into_iter().cloned()));
        } else if self.callable.call_slice(&arguments).is_none() && callable.is_valid() {
            let message = format!("{callable} cannot take the arguments of the signal '{}'", self.signal);
            return Err(Error::new(ErrorKind::CallbackFailed, message));
        }
        Ok(true)
    }
}
