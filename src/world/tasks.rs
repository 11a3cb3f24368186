//! Saves and loads in the background. The game's thread pays only for the capture, or for the swap.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::loads::Prepared;
use super::{LoadOptions, World};
use crate::base::callback::internal_fault;
use crate::base::{Result, error};
use crate::format::files::browser::Receipt;
use crate::format::files::{self, background};
use crate::state::LoadReport;

/// Dropping it never waits: a save goes on, and is logged if it fails, and a load is given up.
///
/// On the Web a save is ready once the browser's storage has answered. Nothing can wait for that, so a save that is
/// finished sooner gives what a direct one would.
pub struct Task {
    folder: PathBuf,
    /// For a save, the world in whose log a failure goes that no one asks for.
    saved: Option<World>,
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
    Saved { slot: String, receipt: Receipt },
    Flushed(Receipt),
    Read(World, Box<Prepared>),
}

impl Stage {
    fn is_ready(&self) -> bool {
        match self {
            Self::Running => false,
            Self::Ready(Ok(Work::Saved { receipt, .. } | Work::Flushed(receipt))) => receipt.outcome().is_some(),
            _ => true,
        }
    }
}

impl Task {
    /// `write` gives the file that it wrote, and its slot.
    pub(super) fn save(
        world: World,
        folder: &Path,
        write: impl FnOnce(&Path) -> Result<(PathBuf, String)> + Send + 'static,
    ) -> Result<Self> {
        let saved = |(file, slot): (PathBuf, _)| Work::Saved { slot, receipt: Receipt::of(&file) };
        Self::start(folder, Some(world), move |folder| write(folder).map(saved))
    }

    pub(super) fn flush(folder: &Path) -> Result<Self> {
        Self::start(folder, None, |folder| Ok(Work::Flushed(Receipt::of(folder))))
    }

    pub(super) fn load(
        world: World,
        folder: &Path,
        options: LoadOptions,
        path_in: impl FnOnce(&Path) -> PathBuf + Send + 'static,
    ) -> Result<Self> {
        let number = world.lock()?.loads.begin();
        Self::start(folder, None, move |folder| {
            let mut prepared = Box::new(world.prepare_file(&path_in(folder), options)?);
            prepared.number = number;
            Ok(Work::Read(world, prepared))
        })
    }

    fn start(
        folder: &Path,
        saved: Option<World>,
        work: impl FnOnce(&Path) -> Result<Work> + Send + 'static,
    ) -> Result<Self> {
        // The game may change its current folder before the work is done.
        let folder = std::path::absolute(folder).map_err(|cause| files::io_error("cannot find", folder, &cause))?;
        let (logger, shared) = (saved.map(World::logger), Arc::new((Mutex::new(Stage::Running), Condvar::new())));
        let task = Self { folder: folder.clone(), saved, shared: shared.clone() };
        let job = move || {
            let outcome =
                catch_unwind(AssertUnwindSafe(|| work(&folder))).unwrap_or_else(|panic| Err(internal_fault(panic)));
            let mut stage = shared.0.lock();
            if let Stage::Running = *stage {
                *stage = Stage::Ready(outcome);
                shared.1.notify_all();
            } else {
                drop(stage);
                outcome.err().zip(logger).inspect(|(error, logger)| logger.log(error.message()));
            }
        };
        background::start(&task.folder, Box::new(job));
        Ok(task)
    }

    /// Whether [`Self::finish`] has the whole outcome to give at once.
    pub fn is_ready(&self) -> bool {
        self.shared.0.lock().is_ready()
    }

    /// Waits until it is ready, or for so long, and says whether it is. Any thread may wait: this applies nothing.
    pub fn wait(&self, limit: Option<Duration>) -> bool {
        let (mut stage, is_running) = (self.shared.0.lock(), |stage: &mut Stage| matches!(stage, Stage::Running));
        match limit {
            Some(limit) => _ = self.shared.1.wait_while_for(&mut stage, is_running, limit),
            None => self.shared.1.wait_while(&mut stage, is_running),
        }
        stage.is_ready()
    }

    /// Waits, applies a load on this thread, and gives the outcome, once.
    pub fn finish(&self) -> Result<Finished> {
        self.wait(None);
        let Stage::Ready(work) = self.end() else {
            return Err(error!(InvalidArgument, "the task is already finished"));
        };
        match work? {
            Work::Saved { slot, receipt } => {
                receipt.outcome().unwrap_or(Ok(())).map(|()| Finished { slot, ..Finished::default() })
            }
            Work::Flushed(receipt) => {
                let too_soon = || Err(error!(Io, "the browser's storage has not answered, and a page cannot wait"));
                receipt.outcome().unwrap_or_else(too_soon).map(|()| Finished::default())
            }
            Work::Read(world, mut prepared) => {
                let is_due = world.lock().and_then(|core| core.loads.check_not_overtaken(prepared.number));
                let report = is_due.and_then(|()| world.install(&mut prepared));
                // It holds the state that was replaced, which takes time to free.
                background::start(&self.folder, Box::new(|| drop(prepared)));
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
        if let (Some(world), Stage::Ready(Err(error))) = (self.saved, self.end()) {
            world.logger().log(error.message());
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
        Task::save(self, files::folder_of(path.as_ref()), move |folder| {
            let file = folder.join(name);
            snapshot.write_unless_overtaken(&file, Vec::new()).map(|()| (file, String::new()))
        })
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
