//! A host groups the worlds whose callbacks live in one piece of unloadable code, and receives their log.

use std::sync::Arc;

use foldhash::HashSet;
use once_cell::sync::OnceCell;

use super::pull::is_in_pulled_call;
use super::{Task, World};
use crate::base::callback::{Logger, is_in_callback};
use crate::base::handles::Handles;
use crate::base::{Key, Kind, Result, error};
use crate::events::{ThreadId, current_thread};

static HOSTS: Handles<Members> = Handles::new(Kind::Host);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host(pub Key);

struct Members {
    worlds: HashSet<World>,
    bound_to: Option<ThreadId>,
    logger: Logger,
    all_returned: Arc<OnceCell<()>>,
}

impl Host {
    /// `log` receives what no caller can be told, such as a failed provider.
    pub fn new(log: impl Fn(&str) + Send + Sync + 'static) -> Result<Self> {
        let (logger, all_returned) = Logger::new(log);
        HOSTS.insert(Members { worlds: HashSet::default(), bound_to: None, logger, all_returned }).map(Self)
    }

    pub fn create_world(self) -> Result<World> {
        let mut members = HOSTS.lock(self.0)?;
        let world = World::create(Some(self), members.logger.clone())?;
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
        worlds.into_iter().for_each(World::deliver);
        Ok(())
    }

    /// Destroys the host's worlds and waits for their running callbacks and for saves under way.
    /// Afterwards nothing calls the host.
    pub fn shut_down(self) -> Result<()> {
        let worlds = Vec::from_iter(HOSTS.lock(self.0)?.worlds.iter().copied());
        if is_in_callback() || is_in_pulled_call(&worlds) {
            return Err(error!(InvalidArgument, "a callback cannot shut a host down: it would wait for itself"));
        }
        let Members { worlds, logger, all_returned, .. } = *HOSTS.remove(self.0)?;
        Task::wait_all();
        for world in worlds {
            // Another thread may have destroyed it since, which is as good.
            let _ = world.destroy();
        }
        drop(logger);
        all_returned.wait();
        Ok(())
    }

    pub(super) fn forget(self, world: World) {
        if let Ok(mut members) = HOSTS.lock(self.0) {
            members.worlds.remove(&world);
        }
    }
}
