//! Another static library in Rust, which a game links beside Tally's.

/// Returns 1, once a panic has unwound through this library's own frames.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catch() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err().into()
}
