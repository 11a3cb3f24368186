//! `TallyTask`, and the list of those under way.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use godot::init::is_main_thread;
use tally::{Finished, LoadReport, Task};

use crate::convert::outcome::code;
use crate::convert::text::for_display;
use crate::ffi::Retained;
use crate::prelude::*;

/// In the order in which they were started.
static PENDING: Mutex<Vec<Pending>> = Mutex::new(Vec::new());
static NEXT_TICKET: AtomicU64 = AtomicU64::new(0);

pub enum Work {
    Background(Arc<Task>),
    /// A load that only Godot can read, or the failure to start.
    OnMainThread(Box<dyn FnOnce() -> Result<LoadReport> + Send>),
}

struct Pending {
    ticket: u64,
    method: &'static str,
    is_load: bool,
    work: Work,
    session: Arc<Session>,
    object: Retained,
}

/// A save or a load that runs in the background.
///
/// The methods whose names end in `_async` return one, even if they fail at once. Await its `finished()`, or
/// drop it: the work goes on. Quitting waits for a save that is under way.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyTask {
    background: Option<Arc<Task>>,
    /// With the slot that was saved.
    outcome: Option<Result<String>>,
    base: Base<RefCounted>,
}

#[godot_api]
impl TallyTask {
    /// The file is written, or the world is loaded, unless `error` says otherwise. It is emitted once, on the main
    /// thread, at the start of a frame or within `wait`. A failure is logged too.
    #[signal]
    fn completed(error: Code);

    /// `await task.finished()` gives the `Error`, however late it comes. This returns the `completed` signal while the
    /// task runs, and `get_error` afterwards.
    #[func]
    fn finished(&self) -> Variant {
        if self.is_completed() {
            self.get_error().to_variant()
        } else {
            Signal::from_object_signal(&self.to_gd(), "completed").to_variant()
        }
    }

    /// Whether `completed` has been emitted. Awaiting the signal after that would never end; await `finished()`.
    #[func]
    fn is_completed(&self) -> bool {
        self.outcome.is_some()
    }

    /// Blocks until the task has completed, and returns `get_error`. Main thread only.
    #[func(gd_self)]
    fn wait(this: Gd<Self>) -> Code {
        let background = this.bind().background.clone();
        match complete_after("TallyTask.wait", || _ = background.map(|task| task.wait(None))) {
            Code::OK => this.bind().get_error(),
            refusal => refusal,
        }
    }

    /// Blocks until every task has completed, as a game should when a phone suspends it. Each task has its own
    /// error. Main thread only.
    #[func]
    fn wait_all() -> Code {
        complete_after("TallyTask.wait_all", Task::wait_all)
    }

    /// How it ended, or `ERR_BUSY` until it has.
    #[func]
    fn get_error(&self) -> Code {
        self.outcome.as_ref().map_or(Code::ERR_BUSY, |outcome| outcome.as_ref().map_or_else(code, |_| Code::OK))
    }

    /// Why it failed, or an empty string.
    #[func]
    fn get_error_message(&self) -> GString {
        if let Some(Err(error)) = &self.outcome { for_display(error.message()) } else { GString::new() }
    }

    /// The slot that was saved, which for an autosave tells its place in the rotation. Otherwise empty.
    #[func]
    fn get_slot(&self) -> GString {
        if let Some(Ok(slot)) = &self.outcome { for_display(slot) } else { GString::new() }
    }
}

impl TallyTask {
    pub fn saving(method: &'static str, session: Arc<Session>, begun: Result<Task>) -> Gd<Self> {
        Self::start(method, session, false, begun.map(Work::from))
    }

    pub fn loading(method: &'static str, session: Arc<Session>, begun: Result<Work>) -> Gd<Self> {
        Self::start(method, session, true, begun)
    }

    fn start(method: &'static str, session: Arc<Session>, is_load: bool, begun: Result<Work>) -> Gd<Self> {
        // The script has yet to await the signal, so even this failure must wait for a frame.
        let work = begun.unwrap_or_else(|error| Work::OnMainThread(Box::new(|| Err(error))));
        let background = if let Work::Background(task) = &work { Some(task.clone()) } else { None };
        let task = Gd::from_init_fn(|base| Self { background, outcome: None, base });
        let object = Retained::new(task.clone().upcast());
        let mut pending = PENDING.lock();
        pending.push(Pending { ticket: NEXT_TICKET.fetch_add(1, Relaxed), method, is_load, work, session, object });
        task
    }
}

impl From<Task> for Work {
    fn from(task: Task) -> Self {
        Self::Background(Arc::new(task))
    }
}

impl Work {
    fn is_ready(&self) -> bool {
        if let Self::Background(task) = self { task.is_ready() } else { true }
    }

    fn finish(self) -> Result<Finished> {
        match self {
            Self::Background(task) => task.finish(),
            Self::OnMainThread(load) => load().map(|report| Finished { report, ..Finished::default() }),
        }
    }
}

impl Pending {
    fn complete(self) {
        let mut outcome = self.work.finish();
        if self.is_load {
            outcome = self.session.keep_report(outcome.map(|finished| finished.report)).map(|()| Finished::default());
        }
        let error = settle(self.method, outcome.as_ref().map(drop).map_err(Clone::clone));
        let mut task = self.object.into_inner().cast::<TallyTask>();
        task.bind_mut().outcome = Some(outcome.map(|finished| finished.slot));
        task.emit_signal("completed", vslice![error]);
    }
}

/// Tasks that handlers start meanwhile wait for the next frame. Otherwise retrying a failure would never end.
pub fn complete_ready() {
    let end = NEXT_TICKET.load(Relaxed);
    while let Some(pending) = take_first_ready(end) {
        pending.complete();
    }
}

fn complete_after(method: &str, wait: impl FnOnce()) -> Code {
    if !is_main_thread() {
        return settle::<()>(method, Err(invalid("only the main thread completes a task")));
    }
    wait();
    complete_ready();
    Code::OK
}

fn take_first_ready(end: u64) -> Option<Pending> {
    let mut pending = PENDING.lock();
    // From the last, so that a task which ends during the search is not overtaken by the one behind it.
    let ready = (0..pending.len()).rev().filter(|&at| pending[at].ticket < end && pending[at].work.is_ready());
    ready.min().map(|at| pending.remove(at))
}

/// Waits for the saves, and logs those that failed. Loads are given up, and no signal is emitted.
pub fn stop() {
    Task::wait_all();
    let pending = std::mem::take(&mut *PENDING.lock());
    for save in pending.into_iter().filter(|pending| !pending.is_load) {
        settle(save.method, save.work.finish().map(drop));
    }
}
