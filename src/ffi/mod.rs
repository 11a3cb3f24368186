//! The C ABI. build.rs turns these files into include/tally.h and the C# imports, so doc comments address a C reader.
//!
//! The conventions are stated once, in preamble.h. They are also the safety contract of every export: a pointer is null
//! or valid for its stated length throughout the call. All else, handles and keys included, is checked.
//!
//! Exports are written out, since csbindgen silently drops any that a macro makes.

#![allow(non_camel_case_types, reason = "types keep the names that they have in C")]
#![allow(clippy::missing_safety_doc, reason = "one contract, above, covers every export")]
#![allow(unsafe_op_in_unsafe_fn, reason = "in an unsafe fn here, each unsafe step relies on that one contract")]

// In the order of the header. The blank lines keep rustfmt from sorting them.
mod status;

mod handles;

mod text;

mod values;

mod buffers;

mod callbacks;

mod world;

mod events;

mod ledger;

mod flags;

mod flag_definitions;

mod consumption;

mod attributes;

mod providers;

mod effect_definitions;

mod effects;

mod transaction;

mod save;

mod sections;

mod kept;

mod slots;

mod tasks;

mod diff;

mod replication;

mod inspector;

mod ids;

mod memory;

mod pull;
mod pulled_writes;

mod plan;

mod definitions;

mod pointers;

/// cbindgen:ignore
#[cfg(target_os = "emscripten")]
mod browser;

pub use {
    attributes::*, buffers::*, callbacks::*, consumption::*, definitions::*, diff::*, effect_definitions::*,
    effects::*, events::*, flag_definitions::*, flags::*, handles::*, ids::*, inspector::*, kept::*, ledger::*,
    memory::*, plan::*, providers::*, pull::*, pulled_writes::*, replication::*, save::*, sections::*, slots::*,
    status::*, tasks::*, text::*, transaction::*, values::*, world::*,
};
