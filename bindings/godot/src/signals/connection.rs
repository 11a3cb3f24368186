//! One of Godot's connections, called alone as an emission would call it.

use godot::classes::object::ConnectFlags;
use smallvec::SmallVec;

use crate::convert::names::share_word;
use crate::ffi::{Shared, identity, is_identical};
use crate::prelude::*;

/// `CONNECT_APPEND_SOURCE_OBJECT`, which is later than the API that the extension is built against.
const APPEND_SOURCE: u64 = 16;

pub struct Connection {
    pub signal: StringName,
    callable: Shared,
    flags: u64,
}

/// A connection as Godot lists it.
pub struct Listed<'a> {
    signal: &'a StringName,
    callable: Callable,
    flags: u64,
}

/// In the order in which Godot calls them.
pub fn list<'a>(source: &Gd<RefCounted>, signal: &'a StringName) -> Vec<Listed<'a>> {
    let (callable, flags) = (share_word("callable"), share_word("flags"));
    let read = |entry: VarDictionary| Listed {
        signal,
        callable: entry.get_or_nil(&*callable).to(),
        flags: entry.get_or_nil(&*flags).to::<i64>().cast_unsigned(),
    };
    source.get_signal_connection_list(signal).iter_shared().map(read).collect()
}

impl Connection {
    pub fn new(listed: &Listed) -> Arc<Self> {
        Arc::new(Self { signal: listed.signal.clone(), callable: Shared::new(&listed.callable), flags: listed.flags })
    }

    pub fn is(&self, listed: &Listed) -> bool {
        let is_same_name = identity(&self.signal) == identity(listed.signal);
        is_same_name && self.flags == listed.flags && is_identical(self.callable.callable(), &listed.callable)
    }

    pub fn is_one_shot(&self) -> bool {
        self.flags & ConnectFlags::ONE_SHOT.ord() != 0
    }

    pub fn is_on(&self, source: &Gd<RefCounted>) -> bool {
        source.is_connected(&self.signal, self.callable.callable())
    }

    pub fn call(&self, source: &Gd<RefCounted>, arguments: &[&Variant]) -> Result<()> {
        let callable = self.callable.callable();
        if self.is_one_shot() {
            source.clone().disconnect(&self.signal, callable);
        }
        let appended = (self.flags & APPEND_SOURCE != 0).then(|| source.to_variant());
        let arguments = SmallVec::<[_; 5]>::from_iter(arguments.iter().copied().chain(&appended));
        if self.flags & ConnectFlags::DEFERRED.ord() != 0 {
            callable.call_deferred(&Vec::from_iter(arguments.into_iter().cloned()));
        } else if self.callable.call_slice(&arguments).is_none() && callable.is_valid() {
            let message = format!("{callable} cannot take the arguments of the signal '{}'", self.signal);
            return Err(Error::new(ErrorKind::CallbackFailed, message));
        }
        Ok(())
    }
}
