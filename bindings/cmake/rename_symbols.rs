//! Renames the symbols that every static library made by Rust defines, in the formats that objcopy cannot edit.
//!
//! A CMake build for Windows or the Web runs this as `rename_symbols ARCHIVE COPY`. `cargo xtask` calls [`rename`].

use std::path::Path;
use std::{env, fs, io};

/// Each pair has one length and sorts alike, so no offset or index in the archive moves.
const RENAMES: [(&str, &str); 2] = [("rust_eh_personality", "rust_eh_tally_owned"), ("EMPTY_PANIC", "EMPTY_TALLY")];

pub fn rename(archive: &Path, copy: &Path) -> io::Result<()> {
    let mut bytes = fs::read(archive)?;
    for (old, new) in RENAMES.map(|(old, new)| (old.as_bytes(), new.as_bytes())) {
        for at in 0..bytes.len() {
            if bytes[at] == old[0] && bytes[at..].starts_with(old) {
                bytes[at..][..old.len()].copy_from_slice(new);
            }
        }
    }
    fs::write(copy, bytes)
}

fn main() -> io::Result<()> {
    match &Vec::from_iter(env::args_os().skip(1))[..] {
        [archive, copy] => rename(archive.as_ref(), copy.as_ref()),
        _ => Err(io::Error::other("usage: rename_symbols ARCHIVE COPY")),
    }
}
