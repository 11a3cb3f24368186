//! Any bytes as a table of definitions, registered and edited.
#![no_main]

mod checks;

/// A name may give the store and the form.
const NAMES: [&str; 4] = ["quantities.csv", "flags.tsv", "attributes.csv", ""];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = NAMES[bytes.len() % NAMES.len()];
    checks::definitions::check(name, bytes);
    checks::grid::check(name, bytes);
});
