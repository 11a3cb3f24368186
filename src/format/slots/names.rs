//! From a slot's name to its file and back.
//!
//! Any text gets a file of its own within the folder, even where the volume ignores case, normalises Unicode or
//! reserves names for devices.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode_byte, utf8_percent_encode};
use xxhash_rust::xxh3::xxh3_128;

use crate::base::{Order, Result};
use crate::format::files::{exists, io_error};

const EXTENSION: &str = ".tally";
/// Leaves room for the suffixes of a backup on the volumes with the shortest names.
const STEM_BYTES: usize = 100;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// The name itself if it is plain, else percent-encoded, and cut short with a digest if that is too long.
pub(super) fn stem_of(name: &str) -> String {
    let mut stem = String::new();
    for (at, letter) in name.char_indices().take(STEM_BYTES + 1) {
        match letter.is_ascii_uppercase() || at == 0 && is_device(name) {
            true => stem.push_str(percent_encode_byte(letter as u8)),
            false => stem.extend(utf8_percent_encode(letter.encode_utf8(&mut [0; 4]), ESCAPED)),
        }
    }
    match stem.len() {
        1..=STEM_BYTES => stem,
        _ => format!("{stem:.32}~{:032x}", xxh3_128(name.as_bytes())),
    }
}

fn is_device(name: &str) -> bool {
    let port = name.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(name, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// `None` for a stem that was cut short, and for a file that the player named.
pub(super) fn name_of(stem: &str) -> Option<String> {
    percent_decode_str(stem).decode_utf8().ok().map(String::from).filter(|name| stem_of(name) == stem)
}

pub(super) fn path_of_stem(folder: &Path, stem: &str) -> PathBuf {
    folder.join(format!("{stem}{EXTENSION}"))
}

/// A slot's file. A file that the player named is listed under its stem, so `name` may also be such a stem.
pub(crate) fn path_of(folder: &Path, name: &str) -> PathBuf {
    let path = path_of_stem(folder, &stem_of(name));
    let is_listed = || stems_in(folder).is_ok_and(|stems| stems.iter().any(|stem| stem == name));
    if name_of(name).is_none() && !exists(&path) && is_listed() { path_of_stem(folder, name) } else { path }
}

/// The stem of each slot that has a file or a backup, sorted.
pub(super) fn stems_in(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        entries => entries.map_err(|cause| io_error("cannot list", folder, &cause))?,
    };
    let stem = |name: String| {
        let stem = name.strip_suffix(".bak").unwrap_or(&name).strip_suffix(EXTENSION)?;
        // macOS puts a `._` file beside each one on a foreign volume.
        (!stem.starts_with('.')).then(|| stem.to_owned())
    };
    let mut stems: Vec<_> = entries.iter().filter_map(|entry| stem(entry.file_name().into_string().ok()?)).collect();
    stems.order_by(Ord::cmp);
    stems.dedup();
    Ok(stems)
}
