//! Runs part of a test in a process of its own, which can be capped, demoted or killed.
#![allow(unsafe_code, reason = "the standard library cannot set resource limits or change user")]

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const ARGUMENT: &str = "TALLY_TEST_CHILD";

/// A command that runs the calling test again, where [`child_argument`] then gives `argument`.
pub fn this_test(argument: impl AsRef<OsStr>) -> Command {
    let thread = std::thread::current();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([thread.name().unwrap(), "--exact", "--include-ignored", "--nocapture"]);
    command.env(ARGUMENT, argument).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn child_argument() -> Option<PathBuf> {
    std::env::var_os(ARGUMENT).map(PathBuf::from)
}

/// Runs `test` in a child process. A test may call this once.
pub fn isolated(test: impl FnOnce()) {
    if child_argument().is_some() {
        return test();
    }
    let output = this_test("isolated").output().unwrap();
    let printed = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).concat();
    assert!(output.status.success() && printed.contains(" 1 passed"), "{}\n{printed}", output.status);
}

/// Runs `test` in a child process that dies past this much memory or processor time.
///
/// Processor time does not grow on a busy machine. Set it far above what the work needs, and far below what the
/// quadratic way would. Windows runs the test with no limit, and so does ThreadSanitizer, which maps terabytes.
#[cfg_attr(windows, expect(unused_variables))]
pub fn capped(megabytes: u64, seconds: u64, test: impl FnOnce()) {
    isolated(|| {
        #[cfg(unix)]
        if std::env::var_os("TSAN_OPTIONS").is_none() {
            set_limit(Resource::Memory, megabytes << 20);
            set_limit(Resource::Seconds, seconds);
        }
        test();
    });
}

/// Runs `work` while no file can grow past `bytes`. Writes then fail part-way, as they do on a full disk.
#[cfg(unix)]
pub fn with_room_for<R>(bytes: u64, work: impl FnOnce() -> R) -> R {
    assert!(child_argument().is_some(), "this would affect the other tests");
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let former = set_limit(Resource::FileBytes, bytes);
    let outcome = work();
    set_limit(Resource::FileBytes, former);
    outcome
}

/// Permissions do not bind root, so root becomes `nobody`.
#[cfg(unix)]
pub fn give_up_root() {
    assert!(child_argument().is_some(), "this would affect the other tests");
    // SAFETY: both calls take and return plain integers.
    assert!(unsafe { libc::geteuid() != 0 || libc::setuid(65534) == 0 });
}

/// A named pipe. Whoever opens one end waits for the other.
#[cfg(unix)]
pub fn make_pipe(path: &std::path::Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

#[cfg(unix)]
enum Resource {
    Memory,
    Seconds,
    FileBytes,
}

/// Returns the former limit.
#[cfg(unix)]
fn set_limit(resource: Resource, value: u64) -> u64 {
    let resource = match resource {
        Resource::Memory => libc::RLIMIT_DATA,
        Resource::Seconds => libc::RLIMIT_CPU,
        Resource::FileBytes => libc::RLIMIT_FSIZE,
    };
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is a valid place to write to.
    assert_eq!(unsafe { libc::getrlimit(resource, &mut limit) }, 0);
    let former = std::mem::replace(&mut limit.rlim_cur, value);
    // SAFETY: `limit` is initialised.
    assert_eq!(unsafe { libc::setrlimit(resource, &limit) }, 0);
    former
}
