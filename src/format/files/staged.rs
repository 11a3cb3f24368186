//! A new file that waits under a temporary name until it is whole and on the disk.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::browser;
use super::disk::{Disk, Step};
use super::paths::{exists, folder_of, metadata, name_digest, sync_folder};

const PREFIX: &str = ".tally-";
const SUFFIX: &str = ".tmp";

/// It is locked while it lives, which tells it from litter, and is removed unless it is committed.
pub(super) struct Staged<'a> {
    disk: Disk<'a>,
    file: File,
    temporary: PathBuf,
    target: PathBuf,
    is_committed: bool,
}

impl<'a> Staged<'a> {
    /// The file gets the mode and owner of `like`, if that exists.
    pub fn write(disk: Disk<'a>, target: &Path, like: &Path, bytes: &[u8]) -> io::Result<Self> {
        clear_litter(disk, target);
        let like = metadata(like);
        let mut staged = Self::create(disk, target, like.as_ref())?;
        // It was created with no wider a mode, so a volume that refuses this exposes nothing.
        let _ = disk.run(Step::SetMode, || like.map_or(Ok(()), |like| copy_mode(&staged.file, &like)));
        disk.run(Step::Write, || staged.file.write_all(bytes))?;
        disk.run_if_supported(Step::Sync, || staged.file.sync_all())?;
        Ok(staged)
    }

    fn create(disk: Disk<'a>, target: &Path, like: Option<&Metadata>) -> io::Result<Self> {
        loop {
            let unique = RandomState::new().hash_one(std::process::id());
            let temporary = target.with_file_name(format!("{}{unique:016x}{SUFFIX}", prefix_for(target)));
            let file = disk.run(Step::Create, || options(like).write(true).create_new(true).open(&temporary))?;
            // Until it is locked, another save may take it for litter.
            if file.lock().is_err() || exists(&temporary) {
                return Ok(Self { disk, file, temporary, target: target.into(), is_committed: false });
            }
        }
    }

    /// Gives the file its name. The inner result is whether that name is sure to outlast a loss of power.
    pub fn commit(mut self) -> io::Result<io::Result<()>> {
        // Emscripten 3.1 remembers a file that a rename replaced, and opens it again once the new one is deleted.
        if cfg!(target_os = "emscripten") {
            let _ = fs::remove_file(&self.target);
        }
        self.disk.retry(Step::Rename, || fs::rename(&self.temporary, &self.target))?;
        self.is_committed = true;
        browser::mark(&self.target);
        let _ = self.file.unlock();
        // Windows writes a rename through when the file is flushed.
        Ok(match cfg!(windows) {
            true => self.disk.run_if_supported(Step::SyncFolder, || self.file.sync_all()),
            false => sync_folder(self.disk, folder_of(&self.target)),
        })
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if !self.is_committed {
            // What cannot be removed now is litter for the next save.
            let _ = self.disk.retry(Step::Remove, || fs::remove_file(&self.temporary));
        }
    }
}

/// The start of a temporary name. Its length is fixed, so that a name as long as the volume allows can be saved too.
fn prefix_for(target: &Path) -> String {
    format!("{PREFIX}{:08x}", name_digest(target) as u32)
}

/// Removes what killed processes left in the folder. On a volume without locks, that is only what was meant for
/// `target`, since another file's save may be under way.
fn clear_litter(disk: Disk, target: &Path) {
    let own_prefix = prefix_for(target);
    for entry in fs::read_dir(folder_of(target)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(name) = name.to_str().filter(|name| is_temporary(name)) else { continue };
        let opened = File::open(entry.path());
        let is_litter = match opened.as_ref().map(File::try_lock) {
            Ok(Ok(())) => true,
            Ok(Err(TryLockError::WouldBlock)) => false,
            _ => name.starts_with(&own_prefix),
        };
        if is_litter {
            let _ = disk.run(Step::Remove, || fs::remove_file(entry.path()));
        }
    }
}

fn is_temporary(name: &str) -> bool {
    let digits = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
    digits.is_some_and(|digits| digits.len() == 24 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

#[cfg(unix)]
fn options(like: Option<&Metadata>) -> OpenOptions {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
    let mut options = OpenOptions::new();
    options.mode(like.map_or(0o666, |like| like.mode() & 0o777));
    // Apple's `sync_all` is F_FULLFSYNC, which network volumes refuse. Writing through does an `fsync`'s work there.
    options.custom_flags(if cfg!(target_vendor = "apple") { libc::O_SYNC } else { 0 });
    options
}

#[cfg(unix)]
fn copy_mode(file: &File, like: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away.
    let _ = fchown(file, Some(like.uid()), Some(like.gid()));
    file.set_permissions(like.permissions())
}

#[cfg(windows)]
fn options(_like: Option<&Metadata>) -> OpenOptions {
    OpenOptions::new()
}

/// A file on Windows takes its permissions from its folder.
#[cfg(windows)]
fn copy_mode(_file: &File, _like: &Metadata) -> io::Result<()> {
    Ok(())
}
