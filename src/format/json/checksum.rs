//! The checksum of a JSON file: XXH3 of the text that a save to a string would give.
//!
//! It is the file's last member. A file as Tally wrote it is checked by its bytes, with no parsing. Any other is
//! checked by writing what was read from it, so its spaces, its order and its spelling do not count.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

pub(super) const MEMBER: &str = "checksum";
const SCHEME: &str = "xxh3:";

pub(super) fn of(text: &str) -> String {
    spell(xxh3_64(text.as_bytes()))
}

/// Whether a JSON value is spelt as a checksum is.
pub(super) fn is_one(json: &str) -> bool {
    json.len() == spell(0).len() + 2 && json.strip_prefix('"').is_some_and(|text| text.starts_with(SCHEME))
}

pub(super) fn seal(mut text: String) -> String {
    let ending = ending(xxh3_64(text.as_bytes()));
    text.pop();
    text + &ending
}

pub(super) fn is_intact(file: &[u8]) -> bool {
    let (content, found) = file.split_at(file.len().saturating_sub(ending(0).len()));
    // Most texts have no checksum, and need not be hashed to show it.
    found.starts_with(&ending(0).as_bytes()[..MEMBER.len() + 2]) && {
        let mut hasher = Xxh3Default::new();
        hasher.update(content);
        hasher.update(b"}");
        found == ending(hasher.digest()).as_bytes()
    }
}

fn ending(checksum: u64) -> String {
    format!(r#","{MEMBER}":"{}"}}"#, spell(checksum))
}

fn spell(checksum: u64) -> String {
    format!("{SCHEME}{checksum:016x}")
}
