//! Linking a shared library or the command with no platform SDK, other than Android's.

use std::path::{self, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use super::targets::{ANDROID_PAGE_SIZE, Crate, Linker, Target};
use super::zig;
use crate::library::Platform;
use crate::shell;

/// Returns the arguments of rustc, or `None` if the target gets no shared library.
pub fn prepare(target: &Target, built: Crate, cargo: &mut Command) -> Result<Option<Vec<String>>> {
    let name = built.package().replace('-', "_");
    let soname = format!("-Wl,-soname,lib{name}.so");
    let (linker, arguments) = match target.linker {
        None => return Ok(None),
        Some(Linker::Zig) if built == Crate::Command => (None, Vec::new()),
        Some(Linker::Zig) if target.platform == Platform::WindowsX64 => (None, vec![export_list(built)?]),
        Some(Linker::Zig) => (None, vec![soname]),
        Some(Linker::MachLld) => {
            let sdk = apple_stubs()?;
            // A Mac needs its own SDK for the build scripts. Elsewhere this stops rustc from asking Xcode for one.
            cargo.envs((!cfg!(target_os = "macos")).then_some(("SDKROOT", &sdk)));
            // Not as an argument: the Godot extension's build links the library too, as one of its dependencies.
            cargo.env(format!("CARGO_TARGET_{}_LINKER", target.triple.to_uppercase().replace('-', "_")), "rust-lld");
            let (search, install_name) = (format!("-L{}/usr/lib", sdk.display()), format!("@rpath/lib{name}.dylib"));
            let naming = (built != Crate::Command).then(|| ["-install_name".into(), install_name]);
            (None, [search, "-adhoc_codesign".into()].into_iter().chain(naming.into_iter().flatten()).collect())
        }
        Some(Linker::Ndk) => {
            let Some(clang) = ndk_linker()? else { return Ok(None) };
            (Some(clang), vec![soname, format!("-Wl,-z,max-page-size={ANDROID_PAGE_SIZE}")])
        }
    };
    let linker = linker.map(|linker| format!("-Clinker={}", linker.display()));
    let arguments = arguments.iter().map(|argument| format!("-Clink-arg={argument}"));
    Ok(Some(linker.into_iter().chain(arguments).chain(["-Cstrip=symbols".into()]).collect()))
}

/// cargo-zigbuild drops rustc's list, and a DLL without one exports parts of its C runtime, such as `atexit`.
fn export_list(built: Crate) -> Result<String> {
    let file = shell::output_folder("cross")?.join(format!("{}.def", built.package()));
    fs::write(&file, built.exports()?.iter().fold("EXPORTS\n".to_owned(), |text, name| text + name + "\n"))?;
    Ok(file.display().to_string())
}

/// Zig's description of libSystem, under the name of each library that Rust asks for.
fn apple_stubs() -> Result<PathBuf> {
    let (sdk, stub) = (shell::output_folder("cross/apple")?, zig::folder()?.join("lib/libc/darwin/libSystem.tbd"));
    for name in ["System", "c", "m", "iconv"] {
        shell::copy(&stub, &sdk.join(format!("usr/lib/lib{name}.tbd")))?;
    }
    Ok(sdk)
}

/// Clang for API level 22, the oldest that Unity 2022.3 builds for.
fn ndk_linker() -> Result<Option<PathBuf>> {
    let Some(ndk) = env::var_os("ANDROID_NDK_HOME").filter(|folder| !folder.is_empty()) else { return Ok(None) };
    let (host, suffix) = match env::consts::OS {
        "macos" => ("darwin", ""),
        "windows" => ("windows", ".cmd"),
        other => (other, ""),
    };
    let linker = format!("toolchains/llvm/prebuilt/{host}-x86_64/bin/aarch64-linux-android22-clang{suffix}");
    let linker = path::absolute(ndk)?.join(linker);
    ensure!(linker.exists(), "ANDROID_NDK_HOME names no NDK, as there is no {}", linker.display());
    Ok(Some(linker))
}
