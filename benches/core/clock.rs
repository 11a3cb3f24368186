//! Time that other programs on the machine do not add to, and the copy as a unit of it.

use std::hint::black_box;
use std::time::Duration;

use crate::report::Figure;

/// The processor time that this thread spends on `work`, page faults included.
pub fn cpu_time(work: impl FnOnce()) -> Duration {
    let start = thread_clock();
    work();
    thread_clock() - start
}

/// `time` as a multiple of one memcpy of this many 8-byte values.
pub fn in_copies(time: Duration, values: usize) -> Figure {
    let (from, mut to) = (vec![1_u64; values], vec![2_u64; values]);
    let copy = median((0..9).map(|_| cpu_time(|| black_box(&mut to).copy_from_slice(black_box(&from)))));
    Figure { value: time.div_duration_f64(copy), detail: format!("{time:.2?}; a copy takes {copy:.2?}") }
}

pub fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times = Vec::from_iter(times);
    times.sort();
    times[times.len() / 2]
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no clock for a thread")]
fn thread_clock() -> Duration {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is valid for the one write that the call makes.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) }, 0);
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

#[cfg(not(unix))]
fn thread_clock() -> Duration {
    panic!("this row needs Linux or macOS: Windows counts a thread's time in steps of 16 ms")
}
