//! Building the library, the Godot extension and the command for any platform, into target/cross.

use std::env::consts::EXE_EXTENSION;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::targets::{self, Crate, GLIBC, Linker, Output, Std, Target};
use super::{link, zig};
use crate::library::{self, Binaries, Platform};
use crate::shell::{self, Run};
use crate::tools::cross::{LIPO, RUSTC};
use crate::web;

pub fn library(platform: Platform) -> Result<Binaries> {
    let parts = targets::of(platform).map(|target| compile(target, Crate::Library));
    combine(platform, &parts.collect::<Result<Vec<_>>>()?)
}

/// `None` if the platform has none.
pub fn godot_extension(platform: Platform) -> Result<Option<PathBuf>> {
    let parts = targets::making(platform, Output::Extension).map(|target| compile(target, Crate::Godot));
    Ok(combine(platform, &parts.collect::<Result<Vec<_>>>()?)?.shared)
}

/// `None` if the platform has none.
pub fn command(platform: Platform) -> Result<Option<PathBuf>> {
    let (folder, name) = (shell::output_folder("cross")?, crate::command::file_name(platform));
    let mut parts = Vec::new();
    for target in targets::making(platform, Output::Command) {
        let (mut cargo, arguments) = cargo_for(target, Crate::Command)?;
        cargo.args(["--bin=tally", "--"]).args(arguments).run()?;
        parts.push(folder.join(target.triple).join("release").join(name));
    }
    (!parts.is_empty()).then(|| join(&parts, folder.join("combined").join(platform.name()).join(name))).transpose()
}

fn compile(target: &Target, built: Crate) -> Result<Binaries> {
    let (mut cargo, arguments) = cargo_for(target, built)?;
    let shared = built == Crate::Godot || target.outputs.contains(&Output::Shared);
    let archive = built == Crate::Library && target.outputs.contains(&Output::Archive);
    let crate_types = [shared.then_some("cdylib"), archive.then_some("staticlib")];
    cargo.arg("--lib").args(crate_types.into_iter().flatten().flat_map(|crate_type| ["--crate-type", crate_type]));
    let needs = shell::output_folder("cross")?.join(format!("{}-libraries.txt", target.triple));
    library::compile(target.platform, &mut cargo, if shared { &arguments } else { &[] }, archive.then_some(&needs))
}

/// A `cargo rustc` command, and what [`link::prepare`] gives for rustc.
fn cargo_for(target: &Target, built: Crate) -> Result<(Command, Vec<String>)> {
    eprintln!("building {} for {}", built.package(), target.triple);
    let rustc = RUSTC.path()?;
    let real_cargo = rustc.with_file_name("cargo").with_extension(EXE_EXTENSION);
    let mut cargo = if target.linker == Some(Linker::Zig) { zig::zigbuild()? } else { shell::cargo_like(&real_cargo) };
    let arguments = link::prepare(target, built, &mut cargo)?;
    cargo.env("CARGO", &real_cargo).env("RUSTC", &rustc);
    // No later than Unity 2022.3 lets a game choose.
    let macos = if target.triple.starts_with("aarch64") { "11.0" } else { "10.13" };
    cargo.envs([("MACOSX_DEPLOYMENT_TARGET", macos), ("IPHONEOS_DEPLOYMENT_TARGET", "12.0")]);

    cargo.args(["rustc", "--locked", "--release", "--package", built.package()]);
    let glibc = if target.triple.ends_with("linux-gnu") { format!(".{GLIBC}") } else { String::new() };
    cargo.arg(format!("--target={}{glibc}", target.triple)).arg("--target-dir").arg(shell::output_folder("cross")?);
    // Building the standard library is an unstable option. It is allowed for every target, because the build
    // dependencies that they share would be compiled again at each change.
    cargo.env("RUSTC_BOOTSTRAP", "1");
    match target.std {
        Std::Prebuilt => &mut cargo,
        Std::FromSource => cargo.arg("-Zbuild-std=std,panic_unwind"),
        Std::PlainWasm => cargo.env("RUSTFLAGS", "-Ctarget-cpu=mvp -Cpanic=abort").arg("-Zbuild-std=std,panic_abort"),
    };
    Ok((cargo, arguments))
}

/// Gathers a platform's files in one folder, under the names that they ship with.
fn combine(platform: Platform, parts: &[Binaries]) -> Result<Binaries> {
    let folder = shell::output_folder("cross")?.join("combined").join(platform.name());
    let gather = |kind: fn(&Binaries) -> &Option<PathBuf>| -> Result<Option<PathBuf>> {
        let files: Vec<_> = parts.iter().flat_map(kind).cloned().collect();
        let Some(name) = files.first().and_then(|file| file.file_name()) else { return Ok(None) };
        // LLD writes Microsoft's format of import library, under MinGW's name.
        let combined = if name == "libtally.dll.a" { folder.join("tally.dll.lib") } else { folder.join(name) };
        join(&files, combined).map(Some)
    };
    let shared = gather(|part| &part.shared)?;
    let with_archive = parts.iter().find(|part| part.archive.is_some());
    let system_libraries = with_archive.map(|part| part.system_libraries.clone()).unwrap_or_default();
    let (import, archive) = (gather(|part| &part.import)?, gather(|part| &part.archive)?);
    archive.iter().filter(|_| platform == Platform::Web).try_for_each(|archive| web::replace_clock(archive))?;
    Ok(Binaries { platform, shared, import, archive, system_libraries })
}

/// Makes one file of those for each CPU.
fn join(files: &[PathBuf], combined: PathBuf) -> Result<PathBuf> {
    shell::copy(&files[0], &combined)?;
    if files.len() > 1 {
        LIPO.command()?.arg("-create").args(files).arg("-output").arg(&combined).run()?;
    }
    Ok(combined)
}
