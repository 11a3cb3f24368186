//! The Web: one library for every Emscripten, the scripts that ship with it, and its tests in a browser.

pub mod browser;

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell;

/// What the library imports. Every program for the Web links it.
pub const IMPORTS: &str = "bindings/web/tally.jslib";
const FOLDER: &str = "bindings/web/tally-folder.js";

/// Copies the scripts into an SDK, and returns the linker's options, in which `${prefix}` stands for that SDK.
pub fn add_to_sdk(sdk: &Path) -> Result<String> {
    for script in [IMPORTS, FOLDER] {
        shell::copy(&shell::root().join(script), &sdk.join(script.replace("bindings/web", "lib")))?;
    }
    Ok(fs::read_to_string(shell::root().join("bindings/web/link-options.txt"))?.trim().to_owned())
}

/// Makes a static library ask [`IMPORTS`] for the time. Our dependencies read the clock through Rust's standard
/// library, which may abort at what Emscripten 3.1.8 gives it, and no option of rustc's renames an import.
pub fn replace_clock(archive: &Path) -> Result<()> {
    // Each is after its length. The two are equal, so nothing else in the file moves.
    const OLD: &[u8; 14] = b"\x0dclock_gettime";
    const NEW: &[u8; 14] = b"\x0dtallyGetClock";
    let mut bytes = fs::read(archive)?;
    let starts = Vec::from_iter((0..bytes.len()).filter(|&start| bytes[start..].starts_with(OLD)));
    ensure!(starts.len() == 1, "{} should import clock_gettime once, not {} times", archive.display(), starts.len());
    bytes[starts[0]..][..NEW.len()].copy_from_slice(NEW);
    Ok(fs::write(archive, bytes)?)
}
