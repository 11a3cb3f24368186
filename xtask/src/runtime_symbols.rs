//! Letting the static library link beside another one that was written in Rust.
//!
//! Both define a few symbols of the standard library, which a linker refuses to take twice.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::library::{self, Platform};
use crate::shell::Run;

/// Of equal lengths, and in the same place in a sorted index.
const RENAMES: [(&str, &str); 2] = [("rust_eh_personality", "rust_eh_tally_owned"), ("EMPTY_PANIC", "EMPTY_TALLY")];

/// Writes a copy of `archive` whose symbols clash with no other library's.
pub fn give_way(platform: Platform, archive: &Path, copy: &Path) -> Result<()> {
    if platform.is_windows() || platform == Platform::Web {
        // objcopy cannot edit these formats.
        return Ok(fs::write(copy, renamed(fs::read(archive)?))?);
    }
    // Not renamed, since Apple's linker takes only three personality routines in a program.
    let options = ["--wildcard", "--weaken-symbols=bindings/cmake/runtime-symbols.txt"];
    library::rust_tool("rust-objcopy")?.args(options).args([archive, copy]).read().map(drop)
}

fn renamed(mut bytes: Vec<u8>) -> Vec<u8> {
    for (old, new) in RENAMES {
        for at in Vec::from_iter(memchr::memmem::find_iter(&bytes, old)) {
            bytes[at..][..old.len()].copy_from_slice(new.as_bytes());
        }
    }
    bytes
}
