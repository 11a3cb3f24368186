//! One of Godot's connections, called alone as an emission would call it.

use godot::classes::object::ConnectFlags;
use godot::global::is_same;
use godot::prelude::*;
use tally::{Error, ErrorKind, Result};

use crate::ffi::Shared;

/// `CONNECT_APPEND_SOURCE_OBJECT`, which is later than the API that the extension is built against.
const APPEND_SOURCE: u64 = 16;

pub struct Connection {
    pub signal: StringName,
    callable: Shared,
    flags: u64,
}

impl Connection {
    /// In the order in which Godot calls them.
    pub fn list(source: &Gd<RefCounted>, signal: &StringName) -> Vec<Self> {
        let read = |entry: VarDictionary| Self {
            signal: signal.clone(),
            callable: Shared::new(&entry.at("callable").to()),
            flags: entry.at("flags").to::<i64>().cast_unsigned(),
        };
        source.get_signal_connection_list(signal).iter_shared().map(read).collect()
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let (own, others) = (self.callable.callable(), other.callable.callable());
        // Callables are equal whatever they have bound.
        let binds_same = || {
            let (own, others) = (own.get_bound_arguments(), others.get_bound_arguments());
            own.iter_shared().zip(others.iter_shared()).all(|(own, other)| is_same(&own, &other))
        };
        self.signal == other.signal && self.flags == other.flags && own == others && (!own.is_custom() || binds_same())
    }

    pub fn is_one_shot(&self) -> bool {
        self.flags & ConnectFlags::ONE_SHOT.ord() != 0
    }

    pub fn is_on(&self, source: &Gd<RefCounted>) -> bool {
        source.is_connected(&self.signal, &self.callable.callable())
    }

    pub fn call(&self, source: &Gd<RefCounted>, arguments: &[&Variant]) -> Result<()> {
        let callable = self.callable.callable();
        if self.is_one_shot() {
            source.clone().disconnect(&self.signal, &callable);
        }
        let appended = (self.flags & APPEND_SOURCE != 0).then(|| source.to_variant());
        let arguments = Vec::from_iter(arguments.iter().copied().chain(&appended));
        if self.flags & ConnectFlags::DEFERRED.ord() != 0 {
            callable.call_deferred(&Vec::from_iter(arguments.into_iter().cloned()));
        } else if self.callable.call_slice(&arguments).is_none() && callable.is_valid() {
            let message = format!("{callable} cannot take the arguments of the signal '{}'", self.signal);
            return Err(Error::new(ErrorKind::CallbackFailed, message));
        }
        Ok(())
    }
}
