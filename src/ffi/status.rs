//! Statuses, each thread's last error, and the guard that every export runs in.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::pointers::{require, store};
use super::tally_text;
use crate::base::callback::internal_fault;
use crate::base::error;
use crate::{Error, ErrorKind, Result};

/// Changes whenever a function or a struct does. Compare it with tally_abi_version before any other call.
pub const TALLY_ABI_VERSION: u32 = 2;

/// TALLY_OK or a TALLY_ERROR_ code.
pub type tally_status = i32;

pub const TALLY_OK: tally_status = 0;
pub const TALLY_ERROR_INVALID_ARGUMENT: tally_status = 1;
/// A null, stale or wrong-kind handle.
pub const TALLY_ERROR_INVALID_HANDLE: tally_status = 2;
/// A null key, or one of another world, of another kind or of a removed entity.
pub const TALLY_ERROR_INVALID_KEY: tally_status = 3;
pub const TALLY_ERROR_INVALID_TEXT: tally_status = 4;
pub const TALLY_ERROR_UNKNOWN_ID: tally_status = 5;
pub const TALLY_ERROR_INVALID_DEFINITION: tally_status = 6;
/// A spend, transfer or precondition stopped a batch or a list of steps.
pub const TALLY_ERROR_DECLINED: tally_status = 7;
pub const TALLY_ERROR_LIMIT: tally_status = 8;
pub const TALLY_ERROR_CYCLE: tally_status = 9;
pub const TALLY_ERROR_NO_COMBINER: tally_status = 10;
pub const TALLY_ERROR_CALLBACK_FAILED: tally_status = 11;
pub const TALLY_ERROR_DAMAGED_SAVE: tally_status = 12;
pub const TALLY_ERROR_NEWER_SAVE: tally_status = 13;
pub const TALLY_ERROR_FILE_NOT_FOUND: tally_status = 14;
pub const TALLY_ERROR_IO: tally_status = 15;
/// The file already holds a later save, or the world a later load.
pub const TALLY_ERROR_SUPERSEDED: tally_status = 16;
pub const TALLY_ERROR_SHORT_BUFFER: tally_status = 17;
/// A fault in Tally itself.
pub const TALLY_ERROR_PANIC: tally_status = 18;
/// A write to a world that is a replica.
pub const TALLY_ERROR_READ_ONLY: tally_status = 19;
/// A message or an answer that is cut, damaged or for another feed.
pub const TALLY_ERROR_BAD_MESSAGE: tally_status = 20;
/// A server and its replica define an id differently.
pub const TALLY_ERROR_MISMATCH: tally_status = 21;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_error {
    pub status: tally_status,
    /// The position, from 0, of the step that stopped a batch or a list of steps; otherwise -1.
    pub step: i32,
    /// Ends in a NUL, and lasts until this thread's next failure.
    pub message: tally_text,
}

struct Failure {
    number: u64,
    status: tally_status,
    step: i32,
    terminated: String,
}

thread_local! {
    static LAST: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Numbers the failures of all threads, so that one within a callback can be told from an older one. A global counter
/// is quicker to read than a thread-local one.
static FAILURES: AtomicU64 = AtomicU64::new(0);

/// The TALLY_ABI_VERSION that the library was built with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_abi_version(out_version: *mut u32) -> tally_status {
    answer(out_version, || Ok(TALLY_ABI_VERSION))
}

/// The calling thread's last failure, or TALLY_OK and an empty message if it has had none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_error_get(out_error: *mut tally_error) -> tally_status {
    let describe = |status, step, terminated: &str| {
        let message = tally_text::from(&terminated[..terminated.len() - 1]);
        tally_error { status, step, message }
    };
    answer(out_error, || {
        let last =
            LAST.try_with(|last| last.borrow().as_ref().map(|own| describe(own.status, own.step, &own.terminated)));
        Ok(last.ok().flatten().unwrap_or_else(|| describe(TALLY_OK, -1, "\0")))
    })
}

/// For a callback that is about to return a failure: gives the cause that Tally reports.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_error_set(message: *const tally_text) -> tally_status {
    guard(|| {
        fail(error!(CallbackFailed, "{}", super::text::owned(message, "the message")?));
        Ok(())
    })
}

/// Runs an export's body. No error and no panic gets past it.
#[inline(always)]
pub(super) fn guard(body: impl FnOnce() -> Result<()>) -> tally_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TALLY_OK,
        Ok(Err(error)) => fail(error),
        Err(panic) => fail_with_panic(panic),
    }
}

/// Guards a body whose result the caller must take.
#[inline(always)]
pub(super) unsafe fn answer<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> tally_status {
    perform(out, || {
        require(out, "the result")?;
        body()
    })
}

/// Guards a body whose result the caller may ignore.
#[inline(always)]
pub(super) unsafe fn perform<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> tally_status {
    guard(|| body().map(|result| store(out, result)))
}

/// Calls the host, and turns a status other than TALLY_OK into the cause that it gave.
pub(super) fn call_host(callback: impl FnOnce() -> tally_status) -> std::result::Result<(), String> {
    let before = FAILURES.load(Relaxed);
    match callback() {
        TALLY_OK => Ok(()),
        status => Err(cause_since(before).unwrap_or_else(|| format!("it returned status {status}"))),
    }
}

fn cause_since(failures: u64) -> Option<String> {
    let message = |last: &RefCell<Option<Failure>>| {
        Some(last.borrow().as_ref().filter(|own| own.number >= failures)?.terminated.strip_suffix('\0')?.into())
    };
    LAST.try_with(message).ok()?
}

fn fail_with_panic(panic: Box<dyn std::any::Any + Send>) -> tally_status {
    fail(internal_fault(panic))
}

#[cold]
fn fail(error: Error) -> tally_status {
    let (status, step) = (status_of(error.kind()), error.step().map_or(-1, |step| step as i32));
    let failure =
        Failure { number: FAILURES.fetch_add(1, Relaxed), status, step, terminated: error.into_message() + "\0" };
    // A thread that is exiting has nowhere to keep the message, but still gets the status.
    let _ = LAST.try_with(|last| last.replace(Some(failure)));
    status
}

fn status_of(kind: ErrorKind) -> tally_status {
    match kind {
        ErrorKind::InvalidArgument => TALLY_ERROR_INVALID_ARGUMENT,
        ErrorKind::InvalidHandle => TALLY_ERROR_INVALID_HANDLE,
        ErrorKind::InvalidKey => TALLY_ERROR_INVALID_KEY,
        ErrorKind::InvalidText => TALLY_ERROR_INVALID_TEXT,
        ErrorKind::UnknownId => TALLY_ERROR_UNKNOWN_ID,
        ErrorKind::InvalidDefinition => TALLY_ERROR_INVALID_DEFINITION,
        ErrorKind::Declined => TALLY_ERROR_DECLINED,
        ErrorKind::Limit => TALLY_ERROR_LIMIT,
        ErrorKind::Cycle => TALLY_ERROR_CYCLE,
        ErrorKind::NoCombiner => TALLY_ERROR_NO_COMBINER,
        ErrorKind::CallbackFailed => TALLY_ERROR_CALLBACK_FAILED,
        ErrorKind::DamagedSave => TALLY_ERROR_DAMAGED_SAVE,
        ErrorKind::NewerSave => TALLY_ERROR_NEWER_SAVE,
        ErrorKind::FileNotFound => TALLY_ERROR_FILE_NOT_FOUND,
        ErrorKind::Io => TALLY_ERROR_IO,
        ErrorKind::Superseded => TALLY_ERROR_SUPERSEDED,
        ErrorKind::ShortBuffer => TALLY_ERROR_SHORT_BUFFER,
        ErrorKind::Panic => TALLY_ERROR_PANIC,
        ErrorKind::ReadOnly => TALLY_ERROR_READ_ONLY,
        ErrorKind::BadMessage => TALLY_ERROR_BAD_MESSAGE,
        ErrorKind::Mismatch => TALLY_ERROR_MISMATCH,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stores::QuantityWrite;
    use crate::{QuantityDefinition, World};

    #[test]
    fn a_panic_in_mid_write_is_an_error_that_changes_nothing_and_spares_every_world() {
        let [struck, other] = [(); 2].map(|()| World::new().unwrap());
        for world in [struck, other] {
            world.ledger().define(QuantityDefinition::new("gold")).unwrap();
            world.ledger().set("player", "gold", 5).unwrap();
        }
        let before = struck.state_hash().unwrap();

        let status = guard(|| {
            struck.write(|state| {
                state.write_quantity("player".into(), "gold".into(), QuantityWrite::Set(99))?;
                panic!("injected")
            })
        });

        assert_eq!(status, TALLY_ERROR_PANIC);
        assert!(cause_since(0).unwrap().contains("injected"));
        assert_eq!(struck.state_hash().unwrap(), before);
        for world in [struck, other] {
            assert_eq!(world.ledger().add("player", "gold", 1).unwrap(), 6);
        }
    }
}
