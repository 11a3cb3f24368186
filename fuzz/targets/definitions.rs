//! Any bytes as a JSON definitions file, registered and edited.
#![no_main]

mod checks;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    checks::definitions::check("game.json", bytes);
    checks::grid::check("game.json", bytes);
});
