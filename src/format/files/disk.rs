//! The steps that a save takes on a disk, and which of their failures are worth another try.

use std::io::{self, ErrorKind};
use std::thread;
use std::time::Duration;

use parking_lot::RwLock;

/// Antivirus and sync clients hold a new file for a moment. The pauses double from 1 ms, to half a second in all.
/// Nothing holds a page's files, and a pause would freeze it.
const RETRIES: u32 = if cfg!(target_family = "wasm") { 0 } else { 9 };

/// Shared by this process's reads. Wine, and Windows on FAT or a network, cannot replace a file that is open.
static READING: RwLock<()> = RwLock::new(());
/// How long a rename waits for the reads, which may be of other files.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    CreateFolder,
    Create,
    SetMode,
    Write,
    Sync,
    Read,
    Rename,
    SyncFolder,
    Remove,
}

/// Every step first passes this function, through which a test can watch it or fail it.
#[derive(Clone, Copy)]
pub(super) struct Disk<'a>(pub &'a dyn Fn(Step) -> io::Result<()>);

impl Disk<'_> {
    pub const REAL: Disk<'static> = Disk(&|_| Ok(()));

    pub fn run<T>(self, step: Step, action: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let _reading = (cfg!(windows) && step == Step::Read).then(|| READING.read());
        let _renaming = (cfg!(windows) && step == Step::Rename).then(|| READING.try_write_for(PATIENCE));
        self.0(step).and_then(|()| action())
    }

    /// For a step that another program can block by holding the file open.
    pub fn retry<T>(self, step: Step, action: impl Fn() -> io::Result<T>) -> io::Result<T> {
        for attempt in 0..RETRIES {
            match self.run(step, &action) {
                Err(error) if !is_lasting(&error) => thread::sleep(Duration::from_millis(1 << attempt)),
                outcome => return outcome,
            }
        }
        self.run(step, action)
    }

    /// For a step that some volumes do not have, and can do without.
    pub fn run_if_supported(self, step: Step, action: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.run(step, action).or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
    }
}

/// Whether another try cannot help. The errors for a held file differ by system and volume, so it lists the others.
fn is_lasting(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), NotFound | NotADirectory | IsADirectory | InvalidFilename | InvalidInput)
        || matches!(error.kind(), ReadOnlyFilesystem | StorageFull | QuotaExceeded | FileTooLarge | OutOfMemory)
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    const CODES: &[i32] = &[libc::EINVAL, libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOSYS, libc::ENOTTY, libc::EBADF];
    // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED and ERROR_INVALID_PARAMETER, which libc does not have.
    #[cfg(windows)]
    const CODES: &[i32] = &[1, 50, 87];
    error.kind() == ErrorKind::Unsupported || error.raw_os_error().is_some_and(|code| CODES.contains(&code))
}
