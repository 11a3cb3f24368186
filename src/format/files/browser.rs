//! A browser's storage. A page's files live in memory, and last only once they are copied there, which the page cannot
//! wait for. Elsewhere nothing is connected, and a file has lasted by the time that it is written.

use std::path::Path;

use once_cell::sync::OnceCell;

use crate::base::{Result, error};

pub(crate) trait Browser: Sync {
    /// Notes that a file was written or removed.
    fn mark(&self, file: &Path);

    /// Starts to store what was marked, all of it or none.
    fn store(&self);

    /// Follows the storing of a file, or of a folder's files. What has already failed is tried again.
    fn watch(&self, path: &Path) -> u32;

    /// `None` until the storage has answered. A failure is its cause.
    fn answer(&self, watch: u32) -> Option<std::result::Result<(), String>>;

    fn forget(&self, watch: u32);
}

pub(crate) static CONNECTED: OnceCell<&dyn Browser> = OnceCell::new();

pub(super) fn mark(file: &Path) {
    CONNECTED.get().inspect(|browser| browser.mark(file));
}

/// Runs `change`, and then stores whichever files it changed, even if it failed part of the way.
pub(super) fn storing<R>(change: impl FnOnce() -> R) -> R {
    let outcome = change();
    CONNECTED.get().inspect(|browser| browser.store());
    outcome
}

/// Tells whether the changes that a file or a folder had when the receipt was made have been stored.
pub(crate) struct Receipt(Option<(&'static dyn Browser, u32)>);

impl Receipt {
    pub fn of(path: &Path) -> Self {
        Self(CONNECTED.get().map(|&browser| (browser, browser.watch(path))))
    }

    /// `None` until the storage has answered.
    pub fn outcome(&self) -> Option<Result<()>> {
        let answer = self.0.map_or(Some(Ok(())), |(browser, watch)| browser.answer(watch))?;
        Some(answer.map_err(|cause| error!(Io, "{cause}")))
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        self.0.inspect(|&(browser, watch)| browser.forget(watch));
    }
}
