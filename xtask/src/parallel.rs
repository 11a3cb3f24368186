//! Running jobs side by side, and sharing what several of them need.

use std::sync::{Mutex, MutexGuard};
use std::{iter, thread};

use anyhow::Result;

pub type Job<'a> = &'a (dyn Fn() -> Result<()> + Sync);

pub fn cores() -> Result<usize> {
    Ok(thread::available_parallelism()?.get())
}

/// Starts the jobs in order, one for each core at a time. A failure does not stop the later ones.
pub fn run(jobs: &[Job]) -> Result<()> {
    map(cores()?, jobs, |job| job()).into_iter().collect()
}

/// Starts on the items in order, so many at a time. The results are in no order.
pub fn map<T: Sync, R: Send>(workers: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let waiting = Mutex::new(items.iter());
    let worker = || Vec::from_iter(iter::from_fn(|| lock(&waiting).next()).map(&work));
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..workers).map(|_| scope.spawn(worker)));
        workers.into_iter().flat_map(|worker| worker.join().expect("a job panicked")).collect()
    })
}

/// Gives what `make` gave when it first succeeded. Other callers wait meanwhile.
pub fn once<T: Clone>(made: &Mutex<Option<T>>, make: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut made = lock(made);
    let value = made.take().map_or_else(make, Ok)?;
    Ok(made.insert(value).clone())
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a job panicked")
}
