//! Sequences of calls to the C ABI, checked against the tests' naive model.
#![no_main]
#![allow(unsafe_op_in_unsafe_fn, reason = "the exports take raw pointers")]

#[path = "../../tests/abi/binding.rs"]
mod binding;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../tests/abi/calls.rs"]
mod calls;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../tests/abi/model/mod.rs"]
mod model;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../tests/abi/probe.rs"]
mod probe;

use model::{ACTION_BYTES, Action, Focus};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let actions = bytes.chunks(ACTION_BYTES).map(|bytes| Action::from_bytes(bytes, Focus::Everything));
    model::check(&actions.collect::<Vec<_>>(), 8);
});
