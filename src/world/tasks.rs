//! Saves and loads in the background. The game's thread pays only for the capture, or for the swap.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::loads::Prepared;
use super::{LoadOptions, World};
use crate::base::callback::panic_message;
use crate::base::{Result, error};
use crate::format::files::{self, background};
use crate::state::LoadReport;

/// Dropping it never waits: a save goes on, and is logged if it fails, and a load is given up.
pub struct Task {
    world: World,
    folder: PathBuf,
    is_save: bool,
    shared: Arc<(Mutex<Stage>, Condvar)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finished {
    /// Empty for a save.
    pub report: LoadReport,
    /// The slot that was saved, if one was.
    pub slot: String,
}

enum Stage {
    Running,
    Ready(Result<Work>),
    /// Finished or dropped.
    Ended,
}

enum Work {
    Saved { slot: String },
    Read(Box<Prepared>),
}

impl Task {
    pub(super) fn save(
        world: World,
        folder: &Path,
        write: impl FnOnce(&Path) -> Result<String> + Send + 'static,
    ) -> Result<Self> {
        Self::start(world, folder, true, |folder| write(folder).map(|slot| Work::Saved { slot }))
    }

    pub(super) fn load(
        world: World,
        folder: &Path,
        options: LoadOptions,
        path_in: impl FnOnce(&Path) -> PathBuf + Send + 'static,
    ) -> Result<Self> {
        let number = world.lock()?.loads.begin();
        Self::start(world, folder, false, move |folder| {
            let mut prepared = Box::new(world.prepare_file(&path_in(folder), options)?);
            prepared.number = number;
            Ok(Work::Read(prepared))
        })
    }

    fn start(
        world: World,
        folder: &Path,
        is_save: bool,
        work: impl FnOnce(&Path) -> Result<Work> + Send + 'static,
    ) -> Result<Self> {
        // The game may change its current folder before the work is done.
        let folder = std::path::absolute(folder).map_err(|cause| files::io_error("cannot find", folder, &cause))?;
        let (logger, shared) = (world.lock()?.logger.clone(), Arc::new((Mutex::new(Stage::Running), Condvar::new())));
        let task = Self { world, folder: folder.clone(), is_save, shared: shared.clone() };
        let job = move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&folder)))
                .unwrap_or_else(|panic| Err(error!(Panic, "Tally met an internal fault: {}", panic_message(&*panic))));
            let mut stage = shared.0.lock();
            if let Stage::Running = *stage {
                *stage = Stage::Ready(outcome);
                shared.1.notify_all();
            } else {
                drop(stage);
                outcome.err().filter(|_| is_save).inspect(|error| logger.log(error.message()));
            }
        };
        background::start(&task.folder, Box::new(job)).map(|()| task)
    }

    /// Whether [`Self::finish`] would return without waiting.
    pub fn is_ready(&self) -> bool {
        !matches!(*self.shared.0.lock(), Stage::Running)
    }

    /// Waits until it is ready, or for so long, and says whether it is. Any thread may wait: this applies nothing.
    pub fn wait(&self, limit: Option<Duration>) -> bool {
        let (mut stage, is_running) = (self.shared.0.lock(), |stage: &mut Stage| matches!(stage, Stage::Running));
        match limit {
            Some(limit) => _ = self.shared.1.wait_while_for(&mut stage, is_running, limit),
            None => self.shared.1.wait_while(&mut stage, is_running),
        }
        !is_running(&mut stage)
    }

    /// Waits, applies a load on this thread, and gives the outcome, once.
    pub fn finish(&self) -> Result<Finished> {
        self.wait(None);
        let Stage::Ready(work) = self.end() else {
            return Err(error!(InvalidArgument, "the task is already finished"));
        };
        match work? {
            Work::Saved { slot } => Ok(Finished { slot, ..Finished::default() }),
            Work::Read(mut prepared) => {
                let is_due = self.world.lock().and_then(|core| core.loads.check_not_overtaken(prepared.number));
                let report = is_due.and_then(|()| self.world.install(&mut prepared));
                // It holds the state that was replaced, which takes time to free. With no room, it is freed here.
                let _ = background::start(&self.folder, Box::new(|| drop(prepared)));
                report.map(|report| Finished { report, ..Finished::default() })
            }
        }
    }

    /// Waits for every task that has been started. Call it before quitting; [`Host::shut_down`](super::Host) does.
    pub fn wait_all() {
        background::wait_for_all();
    }

    fn end(&self) -> Stage {
        std::mem::replace(&mut self.shared.0.lock(), Stage::Ended)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let (true, Stage::Ready(Err(error))) = (self.is_save, self.end()) {
            self.world.logger().log(error.message());
        }
    }
}

impl std::fmt::Debug for Task {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Task").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl World {
    /// Like [`Self::save_file`], but only the capture is done on this thread.
    pub fn begin_save_file(self, path: impl AsRef<Path>) -> Result<Task> {
        let (name, snapshot) = (file_name(path.as_ref())?, self.snapshot()?);
        let write = move |folder: &Path| snapshot.write_unless_overtaken(&folder.join(name), Vec::new());
        Task::save(self, files::folder_of(path.as_ref()), |folder| write(folder).map(|()| String::new()))
    }

    /// Like [`Self::load_file`]. The world changes only in [`Task::finish`].
    pub fn begin_load_file(self, path: impl AsRef<Path>, options: impl Into<LoadOptions>) -> Result<Task> {
        let name = file_name(path.as_ref())?;
        Task::load(self, files::folder_of(path.as_ref()), options.into(), |folder| folder.join(name))
    }
}

fn file_name(path: &Path) -> Result<PathBuf> {
    path.file_name()
        .map(Into::into)
        .ok_or_else(|| error!(InvalidArgument, "the path '{}' names no file", path.display()))
}
