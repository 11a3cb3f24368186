//! The C ABI, called as a C program calls it.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, reason = "the exports take raw pointers")]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each passes an export null, or memory that outlives the call")]

mod binding;
mod callbacks;
mod calls;
mod generated;
mod header;
mod inspect;
mod lock_free;
mod model;
mod probe;
mod shutdown;
mod simulation;
mod sweep;
mod threads;
