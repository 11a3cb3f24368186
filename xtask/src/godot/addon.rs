//! Laying out addons/tally.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::project::copy_folder;
use crate::library::Platform;
use crate::shell;

/// Fills `folder`, which becomes a project's addons/tally, with the scripts and the given builds of the extension.
pub fn package(extensions: &[(Platform, PathBuf)], folder: &Path) -> Result<()> {
    copy_folder(&shell::root().join("bindings/godot/addons/tally"), folder)?;
    let version = concat!("version=\"", env!("CARGO_PKG_VERSION"), "\"");
    ensure!(fs::read_to_string(folder.join("plugin.cfg"))?.contains(version), "plugin.cfg must say {version}");

    for file in shell::files_below(folder)? {
        // Godot would make one up in each project, and lose it whenever the folder is replaced.
        let needs_uid = file.extension().is_some_and(|extension| extension == "gd" || extension == "gdextension");
        ensure!(!needs_uid || file.with_added_extension("uid").exists(), "{} has no .uid file", file.display());
    }

    let manifest = folder.join("tally.gdextension");
    let mut text = fs::read_to_string(&manifest)?;
    for (platform, library) in extensions {
        let name = library.file_name().context("a library has a file name")?;
        let path = format!("bin/{}/{}", platform.name(), name.display());
        shell::copy(library, &folder.join(&path))?;
        writeln!(text, "{} = \"{path}\"", feature_tags(*platform)?)?;
    }
    Ok(fs::write(manifest, text)?)
}

/// With no `debug` or `release` tag, one library serves both.
fn feature_tags(platform: Platform) -> Result<&'static str> {
    Ok(match platform {
        Platform::LinuxX64 => "linux.x86_64",
        Platform::LinuxArm64 => "linux.arm64",
        Platform::WindowsX64 => "windows.x86_64",
        Platform::WindowsArm64 => "windows.arm64",
        Platform::MacOs => "macos",
        Platform::Ios => "ios",
        Platform::AndroidArm64 => "android.arm64",
        Platform::AndroidX64 => "android.x86_64",
        Platform::AndroidArmv7 | Platform::Web => bail!("the Godot addon does not ship for {}", platform.name()),
    })
}
