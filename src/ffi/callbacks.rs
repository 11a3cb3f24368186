//! The user data that comes with a callback, and the host that takes the log.

use std::ffi::c_void;

use super::status::{answer, guard};
use super::{tally_host, tally_status, tally_text};
use crate::base::callback::call_out_quietly;
use crate::{Host, Key};

/// Frees a callback's user data. It may run on any thread.
pub type tally_release_fn = Option<unsafe extern "C" fn(user: *mut c_void)>;

/// Receives what no caller can be told, such as a failed handler or provider. The message ends in a NUL.
pub type tally_log_fn = Option<unsafe extern "C" fn(user: *mut c_void, message: *const tally_text)>;

/// Releases the data when dropped. An export makes one first, so that every way of failing releases it.
pub(super) struct UserData {
    pointer: *mut c_void,
    release: tally_release_fn,
}

// SAFETY: the header tells callers that callbacks and release functions may run on any thread.
unsafe impl Send for UserData {}
// SAFETY: as above. The pointer is only ever handed back.
unsafe impl Sync for UserData {}

impl UserData {
    pub unsafe fn new(pointer: *mut c_void, release: tally_release_fn) -> Self {
        Self { pointer, release }
    }

    pub fn get(&self) -> *mut c_void {
        self.pointer
    }
}

impl Drop for UserData {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: the caller gave this function for this pointer, and this is the one call.
            call_out_quietly(|| unsafe { release(self.pointer) });
        }
    }
}

/// Makes a host. Its worlds send their log to `on_log`, and can all be shut down before its code is unloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_host_create(
    on_log: tally_log_fn,
    user: *mut c_void,
    release: tally_release_fn,
    out_host: *mut tally_host,
) -> tally_status {
    let user = UserData::new(user, release);
    answer(out_host, || {
        let on_log = on_log.ok_or_else(|| super::pointers::null("the log function"))?;
        let log = move |message: &str| {
            let terminated = format!("{message}\0");
            on_log(user.get(), &terminated[..message.len()].into());
        };
        Host::new(log).map(|host| host.0.0)
    })
}

/// Destroys the host and its worlds, and waits for their running callbacks. Afterwards nothing calls the host's code.
/// It is an error from within a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tally_host_shutdown(host: tally_host) -> tally_status {
    guard(|| Host(Key(host)).shut_down())
}
