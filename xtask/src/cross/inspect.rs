//! What a platform's files must show without being run.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use object::read::archive::ArchiveFile;
use object::{Architecture, ImportFlags, Object, ObjectSegment, ObjectSymbol};

use super::targets::{Crate, GLIBC};
use super::{android, apple};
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
        Platform::MacOs | Platform::Ios => apple::check_loadable(bytes, library)?,
        _ if platform.is_android() => suits_android(&file)?,
        _ => {}
    }
    let wanted = match platform {
        Platform::LinuxX64 | Platform::WindowsX64 | Platform::AndroidX64 => Architecture::X86_64,
        Platform::AndroidArmv7 => Architecture::Arm,
        _ => Architecture::Aarch64,
    };
    ensure!(platform == Platform::MacOs || file.architecture() == wanted, "it is for {:?}", file.architecture());
    Ok(file)
}

fn comes_with(platform: Platform, library: &str) -> bool {
    let prefixes: &[&str] = match platform {
        _ if platform.is_windows() => &["api-ms-win-", "bcryptprimitives.dll", "kernel32.dll", "ntdll.dll"],
        Platform::MacOs | Platform::Ios => &["/usr/lib/libsystem."],
        _ if platform.is_android() => &android::SYSTEM_LIBRARIES.map(|(name, _)| name),
        _ => &["ld-linux-", "libc.so", "libdl.so", "libm.so", "libpthread.so"],
    };
    prefixes.iter().any(|prefix| library.to_lowercase().starts_with(prefix))
}

fn suits_android(file: &object::File) -> Result<()> {
    let alignment = file.segments().map(|segment| segment.align()).min();
    ensure!(alignment >= Some(android::PAGE_SIZE), "a segment is aligned to {alignment:?} bytes");
    ensure!(file.section_by_name(".tbss").or(file.section_by_name(".tdata")).is_none(), "its TLS needs API level 29");
    let known = Vec::from_iter(android::SYSTEM_LIBRARIES.iter().flat_map(|(_, names)| names.split_whitespace()));
    // Rust does without a weak one where it is missing.
    for import in file.dynamic_symbols().filter(|symbol| symbol.is_undefined() && !symbol.is_weak()) {
        let name = import.name()?;
        ensure!(known.contains(&name), "it imports {name}, which is not on the list for Android");
    }
    Ok(())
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
    if platform.is_windows() || platform == Platform::Web {
        let is_runtime = |name: &&String| name.contains("rust_eh_personality") || name.contains("EMPTY_PANIC");
        clashes_with_none(names.iter().filter(is_runtime).cloned().collect())?;
    } else {
        clashes_with_none(beside_exports(platform, bytes)?)?;
    }
    names.retain(|name| name.starts_with("tally_"));
    Ok(names)
}

fn clashes_with_none(names: Vec<String>) -> Result<()> {
    ensure!(names.is_empty(), "it defines {names:?}, as another Rust library would");
    Ok(())
}

/// The other strong symbols of the object that has Tally's functions.
fn beside_exports(platform: Platform, bytes: &[u8]) -> Result<Vec<String>> {
    for member in ArchiveFile::parse(bytes)?.members() {
        let object = object::File::parse(member?.data(bytes)?)?;
        let strong =
            object.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined() && !symbol.is_weak());
        let names = strong.map(|symbol| Ok(c_name(platform, symbol.name_bytes()?))).collect::<Result<Vec<_>>>()?;
        let (exports, others): (Vec<_>, _) = names.into_iter().partition(|name| name.starts_with("tally_"));
        if !exports.is_empty() {
            return Ok(others);
        }
    }
    bail!("no object has Tally's functions")
}
