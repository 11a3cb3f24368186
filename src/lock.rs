//! A lock that costs one atomic operation while nobody waits for it.
//!
//! A lock that wakes its waiters needs a second one to release, which was a third of a call by key. Here one waiter
//! polls instead, and any others sleep in line behind it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{hint, thread};

use parking_lot::lock_api;

type Raw = spin::mutex::SpinMutex<()>;
pub(crate) type Guard<'a, T> = lock_api::MutexGuard<'a, Raw, T>;
pub(crate) type MappedGuard<'a, T> = lock_api::MappedMutexGuard<'a, Raw, T>;

/// Most holders are gone within the spins. The yields cover a batch, and the naps a load or a descheduled holder.
const SPINS: u32 = 64;
const YIELDS: u32 = 64;
const NAP: Duration = Duration::from_micros(50);

pub(crate) struct Lock<T> {
    value: lock_api::Mutex<Raw, T>,
    /// Held by the one thread that polls.
    line: parking_lot::Mutex<()>,
    /// Sends newcomers to the line, so that a busy thread cannot starve the one that polls.
    is_reserved: AtomicBool,
}

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self {
            value: lock_api::Mutex::new(value),
            line: parking_lot::Mutex::new(()),
            is_reserved: AtomicBool::new(false),
        }
    }

    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, T> {
        let at_once = if self.is_reserved.load(Relaxed) { None } else { self.value.try_lock() };
        at_once.unwrap_or_else(|| self.wait())
    }

    #[cold]
    #[inline(never)]
    fn wait(&self) -> Guard<'_, T> {
        let _turn = self.line.lock();
        let mut tries = 0_u32;
        loop {
            if let Some(guard) = (!self.value.is_locked()).then(|| self.value.try_lock()).flatten() {
                self.is_reserved.store(false, Relaxed);
                return guard;
            }
            tries = tries.saturating_add(1);
            match tries.checked_sub(SPINS) {
                None => hint::spin_loop(),
                Some(0) => self.is_reserved.store(true, Relaxed),
                Some(..=YIELDS) => thread::yield_now(),
                Some(_) => thread::sleep(NAP),
            }
        }
    }
}
