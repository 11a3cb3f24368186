//! Save files. At every moment of a save, the path holds either the whole old file or the whole new one.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use parking_lot::Mutex;

use super::SAVE;
use super::json::{self, SaveInfo};
use super::text::io_error;
use crate::base::{Error, ErrorKind, Result, Store, error};

/// The sequence number of the last capture written to each file. Its lock is held for the whole of a save.
static LAST_WRITTEN: Mutex<BTreeMap<PathBuf, Arc<Mutex<u64>>>> = Mutex::new(BTreeMap::new());

impl SaveInfo {
    pub fn read_file(path: impl AsRef<Path>) -> Result<Self> {
        read(path.as_ref(), Self::read)
    }
}

pub(crate) fn read<R>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<R>) -> Result<R> {
    let outcome = SAVE.read_file(path).and_then(|bytes| parse(&bytes).map_err(|error| error.within(path.display())));
    outcome.map_err(|error| {
        if !matches!(error.kind(), ErrorKind::DamagedSave | ErrorKind::FileNotFound | ErrorKind::Io) {
            return error;
        }
        let backup = with_suffix(path, ".bak");
        let advice = match backup.is_file() {
            true => format!("a backup exists at '{}'", backup.display()),
            false => "there is no backup".to_owned(),
        };
        Error::new(error.kind(), format_args!("{error}; {advice}"))
    })
}

/// `capture` runs once it is this save's turn, and gives the save's sequence number and text.
pub(crate) fn write(path: &Path, capture: impl FnOnce() -> Result<(u64, String)>) -> Result<()> {
    if path.file_name().is_none() {
        return Err(error!(InvalidArgument, "cannot save to '{}': the path names no file", path.display()));
    }
    let failed = |cause| io_error("cannot save to", path, &cause);
    let target = locate(path).map_err(failed)?;
    let turn = LAST_WRITTEN.lock().entry(target.clone()).or_default().clone();
    let mut last_written = turn.lock();
    let (sequence, text) = capture()?;
    if sequence < *last_written && target.exists() {
        return Err(error!(Superseded, "'{}' already holds a later save than this snapshot", path.display()));
    }
    // Reading a pipe would wait for ever, and a device must not be moved aside as a damaged save.
    if target.exists() && !target.is_file() {
        return Err(error!(Io, "cannot save to '{}': what is there is not a file", path.display()));
    }

    // The new file is safely on the disk before anything old is touched, so a full disk costs nothing.
    let replacement = stage(&target, text.as_bytes()).map_err(failed)?;
    match SAVE.read_file(&target).and_then(|old| json::read(Store::World, &old).map(|_| old)) {
        Ok(old) => stage(&with_suffix(path, ".bak"), &old).and_then(AtomicWriteFile::commit).map_err(failed)?,
        Err(error) if error.kind() == ErrorKind::FileNotFound => {}
        Err(error) if error.kind() == ErrorKind::Io => return Err(error.within("cannot back up the previous save")),
        Err(_) => move_aside(&target).map_err(failed)?,
    }
    replacement.commit().map_err(failed)?;
    *last_written = sequence;
    Ok(())
}

/// The one name of a file that may not exist yet, with its folder created. A link is followed, not replaced.
fn locate(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
    fs::create_dir_all(folder)?;
    if path.exists() { path.canonicalize() } else { Ok(folder.canonicalize()?.join(name)) }
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(file)
}

fn move_aside(path: &Path) -> io::Result<()> {
    let mut names = (1_u32..).map(|number| with_suffix(path, &format!(".aside-{number}")));
    fs::rename(path, names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
