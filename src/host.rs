//! A host groups the worlds whose callbacks live in one piece of unloadable code, and receives their log.

use std::any::Any;
use std::cell::Cell;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use foldhash::HashSet;

use crate::error::error;
use crate::events::{ThreadId, current_thread};
use crate::handles::Handles;
use crate::key::Kind;
use crate::{Error, ErrorKind, Key, Result, World};

static HOSTS: Handles<Members> = Handles::new(Kind::Host);

thread_local! {
    static RUNNING_CALLBACKS: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host(pub Key);

struct Members {
    worlds: HashSet<World>,
    bound_to: Option<ThreadId>,
    lease: Lease,
    all_returned: Arc<OnceLock<()>>,
}

/// Held by everything that may still call the host. Shutting down waits until the last one is dropped.
#[derive(Clone, Default)]
pub(crate) struct Lease(Option<Arc<Log>>);

struct Log {
    write: Box<dyn Fn(&str) + Send + Sync>,
    // Declared last, so that it signals only after `write` has been released.
    _signal: SetOnDrop,
}

struct SetOnDrop(Arc<OnceLock<()>>);

impl Drop for SetOnDrop {
    fn drop(&mut self) {
        self.0.get_or_init(|| ());
    }
}

/// A callback, which is dropped before its lease is.
pub(crate) struct Leased<F: ?Sized> {
    pub callback: Box<F>,
    pub lease: Lease,
}

impl Host {
    /// `log` receives what no caller can be told, such as a failed provider.
    pub fn new(log: impl Fn(&str) + Send + Sync + 'static) -> Result<Self> {
        let all_returned = Arc::new(OnceLock::new());
        let lease = Lease(Some(Arc::new(Log { write: Box::new(log), _signal: SetOnDrop(all_returned.clone()) })));
        HOSTS.insert(Members { worlds: HashSet::default(), bound_to: None, lease, all_returned }).map(Self)
    }

    pub fn create_world(self) -> Result<World> {
        let mut members = HOSTS.lock(self.0)?;
        let world = World::create(Some(self), members.lease.clone())?;
        world.bind_to(members.bound_to)?;
        members.worlds.insert(world);
        Ok(world)
    }

    /// Binds each world that the host creates from now on to the calling thread, whichever thread creates it.
    pub fn bind_thread(self) -> Result<()> {
        HOSTS.lock(self.0)?.bound_to = Some(current_thread());
        Ok(())
    }

    /// Delivers what waits in each of the host's worlds, unless another thread is bound to it.
    pub fn dispatch(self) -> Result<()> {
        let worlds = Vec::from_iter(HOSTS.lock(self.0)?.worlds.iter().copied());
        // A handler may destroy any of them meanwhile.
        worlds.into_iter().for_each(|world| _ = world.lock().map(|state| world.finish(state)));
        Ok(())
    }

    /// Destroys the host's worlds and waits for their running callbacks. Afterwards nothing calls the host.
    #[cold]
    pub fn shut_down(self) -> Result<()> {
        if RUNNING_CALLBACKS.get() > 0 {
            return Err(error!(InvalidArgument, "a callback cannot shut a host down: it would wait for itself"));
        }
        let Members { worlds, lease, all_returned, .. } = *HOSTS.remove(self.0)?;
        for world in worlds {
            // Another thread may have destroyed it since, which is as good.
            let _ = world.destroy();
        }
        drop(lease);
        all_returned.wait();
        Ok(())
    }

    pub(crate) fn forget(self, world: World) {
        if let Ok(mut members) = HOSTS.lock(self.0) {
            members.worlds.remove(&world);
        }
    }
}

impl Lease {
    /// Call with no lock held.
    pub fn log(&self, message: &str) {
        match &self.0 {
            Some(log) => call_out_quietly(|| (log.write)(message)),
            None => drop(writeln!(std::io::stderr(), "tally: {message}")),
        }
    }
}

/// Runs the host's code. Its failure or its panic becomes an error whose message is the cause.
#[inline(always)]
pub(crate) fn call_out<R>(callback: impl FnOnce() -> std::result::Result<R, String>) -> Result<R> {
    let failed = |cause: &str| Error::new(ErrorKind::CallbackFailed, cause);
    RUNNING_CALLBACKS.set(RUNNING_CALLBACKS.get() + 1);
    let outcome = catch_unwind(AssertUnwindSafe(
        #[inline(always)]
        || callback().map_err(|cause| failed(&cause)),
    ));
    RUNNING_CALLBACKS.set(RUNNING_CALLBACKS.get() - 1);
    outcome.unwrap_or_else(|panic| Err(failed(panic_message(&*panic))))
}

/// Runs the host's code whose failure has nowhere to be reported.
pub(crate) fn call_out_quietly(callback: impl FnOnce()) {
    let _ = call_out(|| {
        callback();
        Ok(())
    });
}

pub(crate) fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let literal = panic.downcast_ref::<&str>().copied();
    literal.or_else(|| panic.downcast_ref::<String>().map(String::as_str)).unwrap_or("a panic with no message")
}
