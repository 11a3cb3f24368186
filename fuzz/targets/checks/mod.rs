//! What must hold after any input, for the fuzzers to share.
#![allow(dead_code, reason = "each fuzzer uses a part")]

pub mod definitions;
pub mod grid;
pub mod saves;
