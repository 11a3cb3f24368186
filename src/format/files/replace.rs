//! Puts a new save in place of the old one. At every moment a good save's path holds it, or the new one, whole.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::disk::{Disk, Step};
use super::paths::{backup_of, exists, metadata, with_suffix};
use super::staged::Staged;
use super::{browser, read_up_to};
use crate::base::limits;

/// Tells whether the file in the way is a good save, which may become the backup.
pub(crate) type Judge<'a> = &'a dyn Fn(&[u8]) -> bool;

/// `target` is where the links at `path` lead. The result warns of whatever went wrong without failing the save.
pub(super) fn replace(
    disk: Disk,
    path: &Path,
    target: &Path,
    bytes: Vec<u8>,
    is_good: Judge,
) -> io::Result<Vec<String>> {
    let backup = backup_of(path);
    // The new file is safely on the disk before anything old is touched, so a full disk costs nothing.
    let previous = read_previous(disk, target)?;
    let new = Staged::write(disk, target, target, &bytes)?;
    drop(bytes);

    let mut warnings = Vec::new();
    let durability = match previous {
        Previous::Bytes(old) if is_good(&old) => {
            // The old backup stays, which is better than losing the player's progress.
            if let Err(cause) = Staged::write(disk, &backup, target, &old)?.commit() {
                warnings.push(format!("its backup '{}' could not be replaced: {cause}", backup.display()));
            }
            new.commit()?
        }
        Previous::Absent => set_aside_and_commit(disk, new, target, false, &backup)?,
        _ => set_aside_and_commit(disk, new, target, true, &backup)?,
    };
    warnings.extend(durability.err().map(|cause| format!("it may not outlast a loss of power: {cause}")));
    Ok(warnings)
}

enum Previous {
    Absent,
    TooLarge,
    Bytes(Vec<u8>),
}

fn read_previous(disk: Disk, path: &Path) -> io::Result<Previous> {
    // Reading a pipe would wait for ever, and a device must not be moved aside as a damaged save.
    if metadata(path).is_some_and(|found| !found.is_file()) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "what is there is not a file"));
    }
    match disk.retry(Step::Read, || read_up_to(path, limits::SAVE_BYTES)) {
        Ok(bytes) => Ok(Previous::Bytes(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Previous::Absent),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Ok(Previous::TooLarge),
        Err(error) => Err(error),
    }
}

/// With the save damaged or gone, the backup is the last good one. It is copied to where later saves do not reach.
fn set_aside_and_commit(
    disk: Disk,
    new: Staged,
    target: &Path,
    is_in_the_way: bool,
    backup: &Path,
) -> io::Result<io::Result<()>> {
    let names = (1..=u16::MAX).map(|number| with_suffix(target, &format!(".aside-{number}")));
    let mut names = names.map(|aside| (backup_of(&aside), aside));
    let (rescued, aside) =
        names.find(|(rescued, aside)| !exists(aside) && !exists(rescued)).ok_or(ErrorKind::AlreadyExists)?;

    let is_rescued = match read_previous(disk, backup) {
        Ok(Previous::Bytes(bytes)) => Staged::write(disk, &rescued, backup, &bytes)?.commit().map(|_| true)?,
        Err(error) if error.kind() != ErrorKind::IsADirectory => return Err(error),
        _ => false,
    };
    let rename = |from: &Path, to: &Path| match is_in_the_way {
        true => disk.retry(Step::Rename, || fs::rename(from, to)).inspect(|()| browser::mark(to)),
        false => Ok(()),
    };
    let outcome = rename(target, &aside).and_then(|()| new.commit().inspect_err(|_| _ = rename(&aside, target)));
    if outcome.is_err() && is_rescued {
        let _ = disk.retry(Step::Remove, || fs::remove_file(&rescued));
    }
    outcome
}
