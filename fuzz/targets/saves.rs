//! Any bytes as a JSON save, whole or as one store's section.
#![no_main]

mod checks;

use tally::Store::{Attributes, Consumption, Effects, Flags, Ledger, Sections, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for store in [World, Ledger, Flags, Consumption, Attributes, Sections, Effects] {
        checks::saves::check(store, bytes);
    }
});
