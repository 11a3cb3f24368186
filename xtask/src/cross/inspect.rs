//! What a platform's files must show without being run.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::{Architecture, ImportFlags, Object, ObjectSegment};

use super::apple;
use super::targets::{ANDROID_PAGE_SIZE, Crate, GLIBC};
use crate::library::{Binaries, Platform};

/// For each CPU in the file.
const SIZE_LIMIT: usize = 3_000_000;

pub fn library(binaries: &Binaries) -> Result<()> {
    let (platform, declared) = (binaries.platform, Crate::Library.exports()?);
    if let Some(file) = &binaries.shared {
        inspect(platform, file, |bytes| same_names(&shared(platform, file, bytes)?, &declared))?;
    }
    for file in binaries.archive.iter().chain(&binaries.import) {
        inspect(platform, file, |bytes| same_names(&archive(platform, bytes)?, &declared))?;
    }
    Ok(())
}

/// Returns the size of the shared library's largest part, if there is one and it is within the limit.
pub fn size(binaries: &Binaries) -> Result<Option<usize>> {
    let Some(file) = &binaries.shared else { return Ok(None) };
    let size = slices(binaries.platform, &fs::read(file)?)?.into_iter().map(<[u8]>::len).max().unwrap_or_default();
    ensure!(size < SIZE_LIMIT, "{} takes {size} bytes, and the limit is {SIZE_LIMIT}", file.display());
    Ok(Some(size))
}

pub fn godot_extension(platform: Platform, file: &Path) -> Result<()> {
    inspect(platform, file, |bytes| {
        let mut exports = shared(platform, file, bytes)?;
        // The `godot` crate's own, for reloading on Linux.
        exports.remove("__cxa_thread_atexit_impl");
        same_names(&exports, &Crate::Godot.exports()?)
    })
}

pub fn command(platform: Platform, file: &Path) -> Result<()> {
    inspect(platform, file, |bytes| loadable(platform, None, bytes).map(drop))
}

fn inspect(platform: Platform, file: &Path, check: impl Fn(&[u8]) -> Result<()>) -> Result<()> {
    slices(platform, &fs::read(file)?)?.into_iter().try_for_each(check).with_context(|| file.display().to_string())
}

/// The part of a file for each CPU, of which only macOS has two.
fn slices(platform: Platform, bytes: &[u8]) -> Result<Vec<&[u8]>> {
    if platform == Platform::MacOs { apple::slices(bytes) } else { Ok(vec![bytes]) }
}

fn same_names(found: &BTreeSet<String>, wanted: &BTreeSet<String>) -> Result<()> {
    let (extra, absent): (Vec<_>, Vec<_>) = (found.difference(wanted).collect(), wanted.difference(found).collect());
    ensure!(found == wanted, "it exports {extra:?}, and lacks {absent:?}");
    Ok(())
}

fn c_name(platform: Platform, symbol: &[u8]) -> String {
    let underscores = usize::from(matches!(platform, Platform::MacOs | Platform::Ios));
    String::from_utf8_lossy(&symbol[underscores..]).into_owned()
}

/// Checks a shared library, and returns its exports.
fn shared(platform: Platform, path: &Path, bytes: &[u8]) -> Result<BTreeSet<String>> {
    let name = |export: object::Export| Ok(c_name(platform, export.name().into_name().context("a nameless export")?));
    loadable(platform, Some(path), bytes)?.exports()?.map(|export| name(export?)).collect()
}

/// Checks what a program, or the shared library at `library`, asks of its system.
fn loadable<'a>(platform: Platform, library: Option<&Path>, bytes: &'a [u8]) -> Result<object::File<'a>> {
    let file = object::File::parse(bytes)?;
    for needed in file.import_libraries()? {
        let name = str::from_utf8(needed?.name())?;
        ensure!(comes_with(platform, name), "it needs {name}, which not every such system has");
    }
    match platform {
        Platform::LinuxX64 | Platform::LinuxArm64 => old_glibc_is_enough(&file)?,
        Platform::MacOs => apple::check_loadable(bytes, library)?,
        Platform::AndroidArm64 => {
            let alignment = file.segments().map(|segment| segment.align()).min();
            ensure!(alignment >= Some(ANDROID_PAGE_SIZE), "a segment is aligned to {alignment:?} bytes");
        }
        _ => {}
    }
    let cpu = file.architecture();
    let is_arm = matches!(platform, Platform::LinuxArm64 | Platform::AndroidArm64);
    ensure!(platform == Platform::MacOs || is_arm == (cpu == Architecture::Aarch64), "it is for {cpu:?}");
    Ok(file)
}

fn comes_with(platform: Platform, library: &str) -> bool {
    let prefixes: &[&str] = match platform {
        Platform::WindowsX64 => &["api-ms-win-", "bcryptprimitives.dll", "kernel32.dll", "ntdll.dll"],
        Platform::MacOs => &["/usr/lib/libsystem."],
        Platform::AndroidArm64 => &["libc.so", "libdl.so", "liblog.so", "libm.so"],
        _ => &["ld-linux-", "libc.so", "libdl.so", "libm.so", "libpthread.so"],
    };
    prefixes.iter().any(|prefix| library.to_lowercase().starts_with(prefix))
}

fn old_glibc_is_enough(file: &object::File) -> Result<()> {
    let numbers = |version: &str| version.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>();
    for import in file.imports()? {
        if let ImportFlags::Elf { version: Some(version), .. } = import?.flags() {
            let version = str::from_utf8(version)?;
            ensure!(numbers(version.trim_start_matches("GLIBC_"))? <= numbers(GLIBC)?, "it needs {version}");
        }
    }
    Ok(())
}

/// Returns the `tally_` names that a linker finds in a static library.
fn archive(platform: Platform, bytes: &[u8]) -> Result<BTreeSet<String>> {
    if platform == Platform::Web {
        // Each object lists the features that it uses by name.
        for feature in ["+\x0fbulk-memory-opt", "+\x0freference-types", "+\x12exception-handling"] {
            let used = bytes.windows(feature.len()).any(|window| window == feature.as_bytes());
            ensure!(!used, "it uses {}, which Unity's Emscripten may refuse", &feature[2..]);
        }
    }
    let symbols = ArchiveFile::parse(bytes)?.symbols()?.context("it has no index")?;
    let mut names = symbols.map(|symbol| Ok(c_name(platform, symbol?.name()))).collect::<Result<BTreeSet<_>>>()?;
    names.retain(|name| name.starts_with("tally_"));
    Ok(names)
}
