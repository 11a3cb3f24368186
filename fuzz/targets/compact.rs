//! Any bytes as a compact save, and as each of its parts with the checksums made right.
#![no_main]

mod checks;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/core/support/compact.rs"]
mod compact;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first byte is the length of a slot's label. The body follows that, packed or not.
    let parts = bytes.split_first().and_then(|(&length, rest)| rest.split_at_checked(length.into()));
    let (label, body) = parts.unwrap_or_default();
    let [packed, unpacked] = [body, &compact::pack(body)].map(|body| compact::seal_slot(2, label, body));
    for save in [bytes, &packed, &unpacked] {
        checks::saves::check(tally::Store::World, save);
    }
});
