//! A process-wide table of objects behind checked handles.
//!
//! Slots are reused but never freed, and each has its own lock. A call therefore costs one lock and no reference
//! count, and a handle that another thread has just destroyed is an error like any other stale handle.

use std::sync::OnceLock;

use parking_lot::Mutex;

use crate::error::error;
use crate::key::Kind;
use crate::lock::{self, Lock};
use crate::{Error, Key, Result, limits};

/// So many slots lie in the table itself, where finding one takes no read.
const NEAR: usize = 16;
/// For the others, segment `n` holds `2^n` slots.
const SEGMENTS: usize = limits::NAMES.ilog2() as usize;

pub(crate) type Guard<T> = lock::MappedGuard<'static, T>;

pub(crate) struct Handles<T> {
    kind: Kind,
    near: [Slot<T>; NEAR],
    segments: [OnceLock<Box<[Slot<T>]>>; SEGMENTS],
    indexes: Mutex<Indexes>,
}

/// A cache line each, so that threads working in different worlds do not slow each other.
#[repr(align(64))]
struct Slot<T>(Lock<Option<(Key, Box<T>)>>);

/// Hands out the lowest unused index or one that was given back.
#[derive(Clone, Default)]
pub(crate) struct Indexes {
    next: u32,
    free: Vec<u32>,
}

impl Indexes {
    pub fn take(&mut self, kind: Kind) -> Result<u32> {
        if let Some(index) = self.free.pop() {
            return Ok(index);
        }
        if self.next as usize == limits::NAMES {
            return Err(error!(Limit, "no room for another {kind}: the limit is {}", limits::NAMES));
        }
        self.next += 1;
        Ok(self.next - 1)
    }

    pub fn give_back(&mut self, index: u32) {
        self.free.push(index);
    }
}

impl<T> Handles<T> {
    pub const fn new(kind: Kind) -> Self {
        let indexes = Mutex::new(Indexes { next: 0, free: Vec::new() });
        Self {
            kind,
            near: [const { Slot(Lock::new(None)) }; NEAR],
            segments: [const { OnceLock::new() }; SEGMENTS],
            indexes,
        }
    }

    pub fn insert(&self, value: T) -> Result<Key> {
        let index = self.indexes.lock().take(self.kind)?;
        if index as usize >= NEAR {
            let (segment, _) = position(index);
            self.segments[segment].get_or_init(|| (0..1 << segment).map(|_| Slot(Lock::new(None))).collect());
        }
        let key = Key::mint(self.kind, index);
        *self.slot(key)?.0.lock() = Some((key, Box::new(value)));
        Ok(key)
    }

    #[inline(always)]
    pub fn lock(&'static self, key: Key) -> Result<Guard<T>> {
        lock::Guard::try_map(self.slot(key)?.0.lock(), |slot| match slot {
            Some((live, value)) if *live == key => Some(&mut **value),
            _ => None,
        })
        .map_err(|_| invalid_handle(key, self.kind))
    }

    /// Returns the object, so that the caller drops it with no lock held.
    pub fn remove(&self, key: Key) -> Result<Box<T>> {
        let taken = self.slot(key)?.0.lock().take_if(|(live, _)| *live == key);
        let (_, value) = taken.ok_or_else(|| invalid_handle(key, self.kind))?;
        self.indexes.lock().give_back(key.index());
        Ok(value)
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> Result<&Slot<T>> {
        if let Some(slot) = self.near.get(key.index() as usize) {
            return Ok(slot);
        }
        let (segment, offset) = position(key.index());
        self.segments[segment].get().map(|slots| &slots[offset]).ok_or_else(|| invalid_handle(key, self.kind))
    }
}

#[inline(always)]
fn position(index: u32) -> (usize, usize) {
    let segment = index.ilog2();
    (segment as usize, (index - (1 << segment)) as usize)
}

#[cold]
#[inline(never)]
pub(crate) fn invalid_handle(key: Key, kind: Kind) -> Error {
    let stale = match kind {
        Kind::Subscription | Kind::Provider => "has ended, or belongs to another world",
        _ => "was destroyed",
    };
    error!(InvalidHandle, "the {kind} handle {key} {}", key.fault(kind, stale))
}
