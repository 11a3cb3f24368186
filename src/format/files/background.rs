//! Work on files in the background. Each folder has a queue, with a thread for as long as the queue is not empty.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use parking_lot::{Condvar, Mutex};

use crate::base::limits;

/// It must not panic.
type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Queue {
    /// Each job with its ticket, oldest first. The running job keeps its entry, with `None`, until it ends.
    jobs: VecDeque<(u64, Option<Job>)>,
    thread: Option<JoinHandle<()>>,
}

struct Queues {
    by_folder: BTreeMap<PathBuf, Queue>,
    next_ticket: u64,
    /// Threads that have no more work, but may still be running this library's code.
    ending: Vec<JoinHandle<()>>,
}

static QUEUES: Mutex<Queues> = Mutex::new(Queues { by_folder: BTreeMap::new(), next_ticket: 0, ending: Vec::new() });
static JOB_ENDED: Condvar = Condvar::new();

thread_local! {
    /// A job may log, and the game's log may save. Waiting there would be waiting for itself.
    static IS_WORKING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `job` after the folder's earlier ones. Where there are no threads, it runs at once.
///
/// If too many wait already, so does the caller: that is better than losing the latest save.
pub(crate) fn start(folder: &Path, job: Job) {
    let (folder, mut queues) = (key_of(folder), QUEUES.lock());
    let waiting = |queues: &Queues| queues.by_folder.values().map(|queue| queue.jobs.len()).sum::<usize>();
    while !IS_WORKING.get() && waiting(&queues) >= limits::BACKGROUND_TASKS {
        JOB_ENDED.wait(&mut queues);
    }
    queues.ending.retain(|thread| !thread.is_finished());
    let ticket = queues.next_ticket;
    queues.next_ticket += 1;
    let queue = queues.by_folder.entry(folder.clone()).or_default();
    queue.jobs.push_back((ticket, Some(job)));
    if queue.jobs.len() > 1 {
        return;
    }
    if !cfg!(target_family = "wasm") {
        let folder = folder.clone();
        queue.thread = thread::Builder::new().name("Tally saves".into()).spawn(move || work(&folder)).ok();
    }
    if queue.thread.is_none() {
        drop(queues);
        work(&folder);
    }
}

/// Waits for the jobs that were started in this folder so far.
pub(crate) fn wait_for(folder: &Path) {
    let folder = key_of(folder);
    wait(|other| other == folder);
}

/// Waits for all the jobs that were started so far, and for the threads that end with them.
pub(crate) fn wait_for_all() {
    wait(|_| true);
    let ending = std::mem::take(&mut QUEUES.lock().ending);
    ending.into_iter().for_each(|thread| _ = thread.join());
}

fn wait(is_awaited: impl Fn(&Path) -> bool) {
    let mut queues = QUEUES.lock();
    let ticket = queues.next_ticket;
    let is_ahead = |(folder, queue): (&PathBuf, &Queue)| is_awaited(folder) && queue.jobs[0].0 < ticket;
    while !IS_WORKING.get() && queues.by_folder.iter().any(is_ahead) {
        JOB_ENDED.wait(&mut queues);
    }
}

fn work(folder: &Path) {
    let was_working = IS_WORKING.replace(true);
    let mut queues = QUEUES.lock();
    while let Some(job) = queues.by_folder.get_mut(folder).and_then(|queue| queue.jobs.front_mut()?.1.take()) {
        parking_lot::MutexGuard::unlocked(&mut queues, job);
        queues.by_folder.get_mut(folder).map(|queue| queue.jobs.pop_front());
        JOB_ENDED.notify_all();
    }
    let thread = queues.by_folder.remove(folder).and_then(|queue| queue.thread);
    queues.ending.extend(thread);
    IS_WORKING.set(was_working);
}

fn key_of(folder: &Path) -> PathBuf {
    std::path::absolute(folder).unwrap_or_else(|_| folder.into())
}
