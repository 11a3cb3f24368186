//! A process-wide table of objects behind checked handles.
//!
//! Slots are reused but never freed, and each has its own lock. A call therefore costs one lock and no reference
//! count, and a handle that another thread has just destroyed is an error like any other stale handle.

use once_cell::sync::OnceCell;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use super::{Error, Key, Kind, Result, error, limits};

/// The number of slots that lie in the table itself, where finding one follows no pointer.
const NEAR: usize = 16;
/// For the others, segment `n` holds `2^n` slots.
const SEGMENTS: usize = limits::NAMES.ilog2() as usize;

pub(crate) type Guard<T> = MappedMutexGuard<'static, T>;

pub(crate) struct Handles<T> {
    kind: Kind,
    near: [Slot<T>; NEAR],
    segments: [OnceCell<Box<[Slot<T>]>>; SEGMENTS],
    free: Mutex<FreeList>,
}

/// A cache line each, so that threads working in different worlds do not slow each other.
#[repr(align(64))]
struct Slot<T>(Mutex<Option<(Key, Box<T>)>>);

/// Hands out an index that was given back, or else the lowest unused one.
#[derive(Default)]
pub(crate) struct FreeList {
    next: u32,
    returned: Vec<u32>,
}

impl FreeList {
    pub fn take(&mut self, kind: Kind) -> Result<u32> {
        if let Some(index) = self.returned.pop() {
            return Ok(index);
        }
        kind.check_room(self.next)?;
        self.next += 1;
        Ok(self.next - 1)
    }

    pub fn give_back(&mut self, index: u32) {
        self.returned.push(index);
    }
}

impl<T> Handles<T> {
    pub const fn new(kind: Kind) -> Self {
        let free = Mutex::new(FreeList { next: 0, returned: Vec::new() });
        Self {
            kind,
            near: [const { Slot(Mutex::new(None)) }; NEAR],
            segments: [const { OnceCell::new() }; SEGMENTS],
            free,
        }
    }

    pub fn insert(&self, value: T) -> Result<Key> {
        let index = self.free.lock().take(self.kind)?;
        if index as usize >= NEAR {
            let (segment, _) = position(index);
            self.segments[segment].get_or_init(|| (0..1 << segment).map(|_| Slot(Mutex::new(None))).collect());
        }
        let key = Key::mint(self.kind, index);
        *self.slot(key)?.0.lock() = Some((key, Box::new(value)));
        Ok(key)
    }

    #[inline(always)]
    pub fn lock(&'static self, key: Key) -> Result<Guard<T>> {
        MutexGuard::try_map(self.slot(key)?.0.lock(), |slot| match slot {
            Some((live, value)) if *live == key => Some(&mut **value),
            _ => None,
        })
        .map_err(|_| invalid_handle(key, self.kind))
    }

    /// Returns the object, so that the caller drops it with no lock held.
    pub fn remove(&self, key: Key) -> Result<Box<T>> {
        let taken = self.slot(key)?.0.lock().take_if(|(live, _)| *live == key);
        let (_, value) = taken.ok_or_else(|| invalid_handle(key, self.kind))?;
        self.free.lock().give_back(key.index());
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

fn position(index: u32) -> (usize, usize) {
    let segment = index.ilog2();
    (segment as usize, (index - (1 << segment)) as usize)
}

#[cold]
pub(crate) fn invalid_handle(key: Key, kind: Kind) -> Error {
    let stale = match kind {
        Kind::Subscription | Kind::Provider | Kind::Feed | Kind::Replica => "has ended, or belongs to another world",
        _ => "was destroyed",
    };
    error!(InvalidHandle, "the {kind} handle {key} {}", key.fault(kind, stale))
}
