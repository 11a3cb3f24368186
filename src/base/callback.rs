//! Running the game's code: its failures become errors, and its host can wait until none of it is held.

use std::any::Any;
use std::cell::Cell;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::{Error, ErrorKind, Result};

thread_local! {
    static RUNNING: Cell<u32> = const { Cell::new(0) };
}

/// What the game's code returns. The text of a failure is its cause.
pub(crate) type Outcome<T = ()> = std::result::Result<T, String>;

/// A host's log. Everything that may still call the host holds one, and a shutdown waits until the last is dropped.
/// The default writes to standard error.
#[derive(Clone, Default)]
pub(crate) struct Logger(Option<Arc<Sink>>);

struct Sink {
    write: Box<dyn Fn(&str) + Send + Sync>,
    // Declared last, so that it signals only after `write` has been released.
    _signal: SetOnDrop,
}

struct SetOnDrop(Arc<OnceCell<()>>);

impl Drop for SetOnDrop {
    fn drop(&mut self) {
        self.0.get_or_init(|| ());
    }
}

impl Logger {
    /// The cell is set once this logger and all its clones are gone.
    pub fn new(write: impl Fn(&str) + Send + Sync + 'static) -> (Self, Arc<OnceCell<()>>) {
        let dropped = Arc::new(OnceCell::new());
        (Self(Some(Arc::new(Sink { write: Box::new(write), _signal: SetOnDrop(dropped.clone()) }))), dropped)
    }

    /// Call with no lock held.
    pub fn log(&self, message: &str) {
        match &self.0 {
            Some(sink) => call_out_quietly(|| (sink.write)(message)),
            None => drop(writeln!(std::io::stderr(), "tally: {message}")),
        }
    }
}

/// A handler, provider or combiner. Drop it with no lock held, since releasing it runs the game's code too.
pub(crate) struct Callback<F: ?Sized> {
    pub function: Box<F>,
    // Declared last, so that a shutdown also waits for the function's release.
    pub logger: Logger,
}

pub(crate) fn is_in_callback() -> bool {
    RUNNING.get() > 0
}

/// Runs the game's code. Its failure or its panic becomes an error whose message is the cause.
pub(crate) fn call_out<R>(callback: impl FnOnce() -> Outcome<R>) -> Result<R> {
    let failed = |cause: &str| Error::new(ErrorKind::CallbackFailed, cause);
    RUNNING.set(RUNNING.get() + 1);
    let outcome = catch_unwind(AssertUnwindSafe(|| callback().map_err(|cause| failed(&cause))));
    RUNNING.set(RUNNING.get() - 1);
    outcome.unwrap_or_else(|panic| Err(failed(panic_message(&*panic))))
}

/// Runs the game's code whose failure has nowhere to be reported.
pub(crate) fn call_out_quietly(callback: impl FnOnce()) {
    let _ = call_out(|| {
        callback();
        Ok(())
    });
}

/// The error for a panic in Tally's own code.
pub(crate) fn internal_fault(panic: Box<dyn Any + Send>) -> Error {
    Error::new(ErrorKind::Panic, format_args!("Tally met an internal fault: {}", panic_message(&*panic)))
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let literal = panic.downcast_ref::<&str>().copied();
    literal.or_else(|| panic.downcast_ref::<String>().map(String::as_str)).unwrap_or("a panic with no message")
}
