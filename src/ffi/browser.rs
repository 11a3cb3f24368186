//! The imports from bindings/web/tally.jslib, through which files reach a browser's storage.

use std::path::Path;

use crate::format::files::browser::{Browser, CONNECTED};

/// A longer cause is cut short.
const CAUSE_BYTES: usize = 4096;

unsafe extern "C" {
    fn tallyStorageMark(path: *const u8, length: usize);
    safe fn tallyStorageStore();
    fn tallyStorageWatch(path: *const u8, length: usize) -> u32;
    /// Negative until there is an answer, and then the length of the failure's cause, which is 0 for success.
    fn tallyStorageAnswer(watch: u32, cause: *mut u8, capacity: usize) -> isize;
    safe fn tallyStorageForget(watch: u32);
}

/// A file is changed only through a world or a folder of slots, so making either calls this.
pub(super) fn connect() {
    CONNECTED.get_or_init(|| &Page);
}

struct Page;

impl Browser for Page {
    fn mark(&self, file: &Path) {
        let path = file.as_os_str().as_encoded_bytes();
        // SAFETY: it reads those bytes, and keeps no pointer.
        unsafe { tallyStorageMark(path.as_ptr(), path.len()) }
    }

    fn store(&self) {
        tallyStorageStore();
    }

    fn watch(&self, path: &Path) -> u32 {
        let path = path.as_os_str().as_encoded_bytes();
        // SAFETY: it reads those bytes, and keeps no pointer.
        unsafe { tallyStorageWatch(path.as_ptr(), path.len()) }
    }

    fn answer(&self, watch: u32) -> Option<Result<(), String>> {
        let mut cause = [0; CAUSE_BYTES];
        // SAFETY: it writes no more than the capacity, and keeps no pointer.
        let length = usize::try_from(unsafe { tallyStorageAnswer(watch, cause.as_mut_ptr(), cause.len()) }).ok()?;
        Some(if length == 0 { Ok(()) } else { Err(String::from_utf8_lossy(&cause[..length]).into()) })
    }

    fn forget(&self, watch: u32) {
        tallyStorageForget(watch);
    }
}
