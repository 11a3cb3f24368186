//! Makes compact saves by the layout in docs/save-format.md, so that a bad body gets past the checksums.
//!
//! The fuzzer for compact saves shares this file.

use xxhash_rust::xxh3::xxh3_64;

/// Where the body starts in a save that is no slot.
pub const BODY: usize = 56;

pub fn seal(format_version: u64, body: &[u8]) -> Vec<u8> {
    seal_slot(format_version, &[], body)
}

pub fn seal_slot(format_version: u64, label: &[u8], body: &[u8]) -> Vec<u8> {
    let words = [format_version, 0, label.len() as u64, body.len() as u64, xxh3_64(body)];
    let head = [b"\x89TALLY\r\n", words.map(u64::to_le_bytes).as_flattened(), label].concat();
    [&head[..], &xxh3_64(&head).to_le_bytes(), body].concat()
}

pub fn pack(document: &[u8]) -> Vec<u8> {
    let block = lz4_flex::block::compress(document);
    [[document.len(), block.len()].map(|length| (length as u32).to_le_bytes()).as_flattened(), &block].concat()
}
