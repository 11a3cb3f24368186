//! Linking a shared library or the command with no platform SDK.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::targets::{Crate, Linker, Target};
use super::{android, zig};
use crate::library::Platform;
use crate::shell;

/// Returns the arguments of rustc. What goes into `cargo` serves the crate's dependencies too, since the Godot
/// extension's build also links the library.
pub fn prepare(target: &Target, built: Crate, cargo: &mut Command) -> Result<Vec<String>> {
    let name = built.package().replace('-', "_");
    let linker_variable = format!("CARGO_TARGET_{}_LINKER", target.triple.to_uppercase().replace('-', "_"));
    let arguments = match target.linker {
        None => return Ok(Vec::new()),
        Some(Linker::Zig) if built == Crate::Command => Vec::new(),
        Some(Linker::Zig) if target.platform.is_windows() => vec![export_list(built)?],
        Some(Linker::Zig) => vec![format!("-Wl,-soname,lib{name}.so")],
        Some(Linker::MachLld) => {
            let sdk = apple_stubs(target.platform)?;
            // A Mac needs its own SDK for the build scripts. Elsewhere this stops rustc from asking Xcode for one.
            cargo.envs((!cfg!(target_os = "macos")).then_some(("SDKROOT", &sdk))).env(linker_variable, "rust-lld");
            let mut arguments = vec![format!("-L{}/usr/lib", sdk.display()), "-adhoc_codesign".into()];
            if built != Crate::Command {
                // Godot gives the library a longer name when it makes a framework of it for iOS.
                arguments.extend(["-headerpad_max_install_names", "-install_name"].map(String::from));
                arguments.push(format!("@rpath/lib{name}.dylib"));
            }
            arguments
        }
        Some(Linker::AndroidLld) => {
            let search =
                serde_json::to_string(&format!("-Lnative={}", android::libraries(target.platform)?.display()))?;
            cargo
                .env(linker_variable, "rust-lld")
                .arg(format!("--config=target.{}.rustflags=[{search}]", target.triple));
            let pages = ["max", "common"].map(|kind| format!("-z{kind}-page-size={}", android::PAGE_SIZE));
            // Before API level 23, the loader knows only the older hash table.
            let others = ["--no-undefined".into(), "--hash-style=both".into(), format!("--soname=lib{name}.so")];
            // Play matches a crash to its symbols by the build id.
            pages.into_iter().chain(others).chain(["--build-id=sha1".into()]).collect()
        }
    };
    Ok(arguments.iter().map(|argument| format!("-Clink-arg={argument}")).chain(["-Cstrip=symbols".into()]).collect())
}

/// cargo-zigbuild drops rustc's list, and a DLL without one exports parts of its C runtime, such as `atexit`.
fn export_list(built: Crate) -> Result<String> {
    let file = shell::output_folder("cross")?.join(format!("{}.def", built.package()));
    fs::write(&file, built.exports()?.iter().fold("EXPORTS\n".to_owned(), |text, name| text + name + "\n"))?;
    Ok(file.display().to_string())
}

/// Zig's description of macOS's libSystem, under the name of each library that Rust asks for. iOS has its own at the
/// same path.
fn apple_stubs(platform: Platform) -> Result<PathBuf> {
    let sdk = shell::output_folder(&format!("cross/{}", platform.name()))?;
    let stub = fs::read_to_string(zig::folder()?.join("lib/libc/darwin/libSystem.tbd"))?;
    let stub = stub.replace("arm64-macos", &format!("arm64-{}", platform.name()));
    fs::create_dir_all(sdk.join("usr/lib"))?;
    for name in ["System", "c", "m", "iconv"] {
        fs::write(sdk.join(format!("usr/lib/lib{name}.tbd")), &stub)?;
    }
    Ok(sdk)
}
