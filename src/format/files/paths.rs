//! Questions about paths. None needs `stat`, whose layout differs between the Emscripten versions that Unity ships.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::disk::{Disk, Step};

/// As many as Linux follows.
const LINKS: usize = 40;
/// The longest name on the volumes that Wine runs on.
const NAME_BYTES: usize = 255;

/// `None` on Emscripten, which has no modes, pipes or owners to respect either.
pub(super) fn metadata(path: &Path) -> Option<Metadata> {
    if cfg!(target_os = "emscripten") { None } else { fs::metadata(path).ok() }
}

/// Whether the name is taken. Reading it as a link opens nothing, and fails in another way for a plain file.
pub(crate) fn exists(path: &Path) -> bool {
    use ErrorKind::*;
    !fs::read_link(path).is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory | InvalidFilename))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where the links at `path` lead, whether or not anything is there yet.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

pub(super) fn create_folders(disk: Disk, folder: &Path) -> io::Result<()> {
    let folder = follow_links(folder)?;
    let parent = folder_of(&folder);
    // Windows would say only that the path was not found.
    if metadata(&folder).is_some_and(|found| !found.is_dir()) {
        return Err(io::Error::new(ErrorKind::NotADirectory, format!("'{}' is not a folder", folder.display())));
    }
    if exists(&folder) || parent == folder {
        return Ok(());
    }
    create_folders(disk, parent)?;
    match disk.run(Step::CreateFolder, || fs::create_dir(&folder)) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => sync_folder(disk, parent),
    }
}

/// Makes the folder's list of names durable. Windows cannot, and a folder that may not be read cannot be opened.
pub(super) fn sync_folder(disk: Disk, folder: &Path) -> io::Result<()> {
    if cfg!(windows) {
        return Ok(());
    }
    let outcome = disk.run_if_supported(Step::SyncFolder, || fs::File::open(folder)?.sync_all());
    outcome.or_else(|error| if error.kind() == ErrorKind::PermissionDenied { Ok(()) } else { Err(error) })
}

/// The same for every path to one file, as far as the volume can tell. Its folder must exist.
pub(super) fn identity(file: &Path) -> PathBuf {
    let through_folder =
        |_| folder_of(file).canonicalize().map(|folder| folder.join(file.file_name().unwrap_or_default()));
    file.canonicalize().or_else(through_folder).or_else(|_| std::path::absolute(file)).unwrap_or_else(|_| file.into())
}

pub(crate) fn backup_of(path: &Path) -> PathBuf {
    with_suffix(path, ".bak")
}

/// Where the volume has no room for the suffix, a digest stands for the end of the name.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_name().unwrap_or_default().to_owned();
    name.push(suffix);
    // Wine reports a name that is too long as one that is not there.
    let is_long = cfg!(windows) && name.len() > NAME_BYTES;
    let whole = path.with_file_name(name);
    if !is_long && !fs::read_link(&whole).is_err_and(|error| error.kind() == ErrorKind::InvalidFilename) {
        return whole;
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!("{name:.20}~{:016x}{suffix}", name_digest(path)))
}

pub(super) fn name_digest(path: &Path) -> u64 {
    xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes())
}
