//! Letting the static library link beside another one that was written in Rust.
//!
//! Both define a few symbols of the standard library, which a linker refuses to take twice.

#[expect(dead_code, reason = "its main is for CMake")]
#[path = "../../bindings/cmake/rename_symbols.rs"]
mod rename_symbols;

use std::path::Path;

use anyhow::Result;

use crate::library::{self, Platform};
use crate::shell::Run;

/// Writes a copy of `archive` whose symbols clash with no other library's.
pub fn give_way(platform: Platform, archive: &Path, copy: &Path) -> Result<()> {
    if platform.is_windows() || platform == Platform::Web {
        // objcopy cannot edit these formats.
        return Ok(rename_symbols::rename(archive, copy)?);
    }
    // Not renamed, since Apple's linker takes only three personality routines in a program.
    let options = ["--wildcard", "--weaken-symbols=bindings/cmake/runtime-symbols.txt"];
    library::rust_tool("rust-objcopy")?.args(options).args([archive, copy]).read().map(drop)
}
