//! Keys, and the two ways to point at a thing: by name or by key.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::mem::utf16_valid_up_to;
use smol_str::SmolStr;

use super::{Error, Result, error, limits};

const INDEX_BITS: u32 = limits::NAMES.ilog2();
const KIND_SHIFT: u32 = 58;
const STAMP_MASK: u64 = (1 << (KIND_SHIFT - INDEX_BITS)) - 1;

/// A resolved name or a handle: 5 bits of kind, a 34-bit stamp and a 24-bit index, so it is a positive `int64`.
///
/// Stamps come from one counter for the process. The slot at the index stores its whole key, so a single
/// comparison rejects a stale key, a wrong kind and another world's key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Key(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "c-abi"), allow(dead_code, reason = "only C has handles for snapshots, buffers and tasks"))]
pub(crate) enum Kind {
    Host = 1,
    World,
    Snapshot,
    Buffer,
    Subscription,
    Provider,
    Entity,
    Quantity,
    Flag,
    Resource,
    Attribute,
    Section,
    Task,
    Effect,
    Inspector,
    Feed,
    Replica,
}

impl Kind {
    /// Refuses an index that a key has no room for.
    pub fn check_room(self, index: u32) -> Result<()> {
        if (index as usize) < limits::NAMES {
            return Ok(());
        }
        Err(error!(Limit, "no room for another {self}: the limit is {}", limits::NAMES))
    }
}

impl Key {
    pub(crate) fn mint(kind: Kind, index: u32) -> Self {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        let stamp = STAMPS.fetch_add(1, Ordering::Relaxed) & STAMP_MASK;
        Self((kind as u64) << KIND_SHIFT | stamp << INDEX_BITS | u64::from(index))
    }

    /// A small number that no other live key of the same kind and world has, for indexing caches.
    pub fn index(self) -> u32 {
        (self.0 & ((1 << INDEX_BITS) - 1)) as u32
    }

    /// Says why this key is not a live one of `kind`.
    pub(crate) fn fault(self, kind: Kind, when_stale: &'static str) -> &'static str {
        match self.0 {
            0 => "is null",
            bits if bits >> KIND_SHIFT != kind as u64 => "is of another kind",
            _ => when_stale,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:#x}", self.0)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// An entity, id or flag, by name or by key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ref<'a> {
    Name(&'a str),
    Key(Key),
    /// A name whose encoding has not been checked. It is checked only if the world does not hold the name.
    Utf8(&'a [u8]),
    /// As [`Self::Utf8`].
    Utf16(&'a [u16]),
}

impl<'a> Ref<'a> {
    /// The bytes of a name that is given as UTF-8, or else none.
    pub(crate) fn utf8(self) -> &'a [u8] {
        match self {
            Self::Name(name) => name.as_bytes(),
            Self::Utf8(bytes) => bytes,
            _ => &[],
        }
    }

    /// Checks and copies a name. `noun` says in an error what it names.
    pub(crate) fn owned(self, noun: &dyn fmt::Display) -> Result<OwnedRef> {
        match self {
            Self::Name(name) => Ok(name.into()),
            Self::Key(key) => Ok(key.into()),
            Self::Utf8(bytes) => {
                str::from_utf8(bytes).map(Into::into).map_err(|error| invalid_text(noun, "UTF-8", error.valid_up_to()))
            }
            Self::Utf16(units) => {
                let name: std::result::Result<_, _> = char::decode_utf16(units.iter().copied()).collect();
                name.map(OwnedRef::Name).map_err(|_| invalid_text(noun, "UTF-16", utf16_valid_up_to(units)))
            }
        }
    }
}

pub(crate) fn invalid_text(noun: &dyn fmt::Display, encoding: &str, position: usize) -> Error {
    error!(InvalidText, "{noun} is not valid {encoding} at code unit {position}")
}

/// A [`Ref`] that owns its name, for steps and filters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OwnedRef {
    Name(SmolStr),
    Key(Key),
}

/// A name as the world spells it, with its identity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Named {
    pub name: SmolStr,
    /// The same for as long as the world keeps the name, and never reused: bindings cache their strings under it.
    pub tag: Key,
    pub(crate) keyed: bool,
}

impl Named {
    /// The key, if one was ever asked for. A name that has no key and no value is freed by loads and resets.
    pub fn key(&self) -> Option<Key> {
        self.keyed.then_some(self.tag)
    }
}

impl<'a> From<&'a str> for Ref<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for Ref<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl From<Key> for Ref<'_> {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl<'a> From<&'a OwnedRef> for Ref<'a> {
    fn from(owned: &'a OwnedRef) -> Self {
        match owned {
            OwnedRef::Name(name) => Self::Name(name),
            OwnedRef::Key(key) => Self::Key(*key),
        }
    }
}

impl From<&str> for OwnedRef {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<Key> for OwnedRef {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}
