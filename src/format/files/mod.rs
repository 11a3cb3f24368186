//! Reading and writing files, on any volume and with no `stat` on Emscripten.

pub(crate) mod background;
pub(crate) mod browser;
mod disk;
mod paths;
mod replace;
mod staged;
#[cfg(all(test, unix))]
mod tests;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::base::{Error, ErrorKind, Result, error};
use disk::{Disk, Step};
pub(crate) use paths::{backup_of, exists, folder_of};
use replace::Judge;

/// The sequence number of the last capture written to each file. Its lock is held for the whole of a save.
static LAST_WRITTEN: Mutex<BTreeMap<PathBuf, Arc<Mutex<u64>>>> = Mutex::new(BTreeMap::new());

/// Orders captures across the process, so that an earlier one never overwrites a later one's file.
pub(crate) fn next_sequence() -> u64 {
    static SEQUENCE: AtomicU64 = AtomicU64::new(1);
    SEQUENCE.fetch_add(1, Relaxed)
}

/// Writes a save atomically and durably, creating folders on the way, and returns warnings for the log.
pub(crate) fn write(path: &Path, bytes: Vec<u8>, sequence: u64, is_good: Judge) -> Result<Vec<String>> {
    browser::storing(|| write_on(Disk::REAL, path, bytes, sequence, is_good))
}

fn write_on(disk: Disk, path: &Path, bytes: Vec<u8>, sequence: u64, is_good: Judge) -> Result<Vec<String>> {
    if path.file_name().is_none() {
        return Err(error!(InvalidArgument, "cannot save to '{}': the path names no file", path.display()));
    }
    let failed = |cause| io_error("cannot save to", path, &cause);
    let target = paths::follow_links(path).map_err(failed)?;
    paths::create_folders(disk, folder_of(&target)).map_err(failed)?;

    let turn = LAST_WRITTEN.lock().entry(paths::identity(&target)).or_default().clone();
    let mut last_written = turn.lock();
    if sequence < *last_written && exists(&target) {
        return Err(error!(Superseded, "'{}' already holds a later save than this snapshot", path.display()));
    }
    let warnings = replace::replace(disk, path, &target, bytes, is_good).map_err(failed)?;
    *last_written = sequence;
    Ok(warnings.iter().map(|warning| format!("'{}' was saved, but {warning}", path.display())).collect())
}

pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    Disk::REAL.retry(Step::Read, || read_up_to(path, limit)).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => error!(Limit, "'{}' is over the limit of {limit} bytes", path.display()),
        _ => io_error("cannot read", path, &cause),
    })
}

/// Opens a file to read a part of it. Unlike a plain `open`, it does not wait for a pipe.
pub(crate) fn open(path: &Path) -> Result<File> {
    if paths::metadata(path).is_some_and(|found| !found.is_file()) {
        return Err(error!(Io, "cannot read '{}': it is not a file", path.display()));
    }
    File::open(path).map_err(|cause| io_error("cannot read", path, &cause))
}

/// Removes a save and its backup, and returns whether there was either. The backup goes first, since one that was left
/// alone would look like what a damaged save left.
pub(crate) fn delete(path: &Path) -> Result<bool> {
    browser::storing(|| Ok(remove(&backup_of(path))? | remove(path)?))
}

fn remove(path: &Path) -> Result<bool> {
    match Disk::REAL.retry(Step::Remove, || fs::remove_file(path)).inspect(|()| browser::mark(path)) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(io_error("cannot delete", path, &cause)),
    }
}

pub(crate) fn io_error(action: &str, path: &Path, cause: &io::Error) -> Error {
    let kind = if cause.kind() == io::ErrorKind::NotFound { ErrorKind::FileNotFound } else { ErrorKind::Io };
    Error::new(kind, format_args!("{action} '{}': {cause}", path.display()))
}

/// `fs::read` and a `File`'s own `read_to_end` both call `stat`.
fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = paths::metadata(path).map_or(0, |found| found.len());
    let mut bytes = Vec::new();
    if size <= limit as u64 {
        bytes.try_reserve_exact(size as usize)?;
        file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > limit as u64 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}
