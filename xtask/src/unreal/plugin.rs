//! Laying out the Unreal plugin. TallyLibrary.Build.cs reads the libraries from where this puts them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::library::{Binaries, Platform};
use crate::shell;

pub const LIBRARY_MODULE: &str = "Source/ThirdParty/TallyLibrary";

/// Fills `folder`, which becomes a project's Plugins/Tally. It leaves out the builds that those rules do not name.
///
/// Desktops get the shared library, so that the editor's modules all see the same worlds. Phones get the static one.
pub fn package(builds: &[Binaries], folder: &Path) -> Result<()> {
    let root = shell::root();
    shell::copy_folder(&root.join("bindings/unreal"), folder)?;
    shell::copy(&root.join("LICENSE"), &folder.join("LICENSE"))?;
    shell::copy_folder(&root.join("include"), &folder.join(LIBRARY_MODULE).join("include"))?;
    let version = concat!("\"VersionName\": \"", env!("CARGO_PKG_VERSION"), "\"");
    ensure!(fs::read_to_string(folder.join("Tally.uplugin"))?.contains(version), "Tally.uplugin must say {version}");

    for Binaries { platform, shared, import, archive, system_libraries } in builds {
        let libraries = folder.join(LIBRARY_MODULE).join("lib").join(platform.name());
        let place = |file: Option<&Path>, name: &str| {
            let file = file.with_context(|| format!("the Unreal plugin needs {name} for {}", platform.name()))?;
            shell::copy(file, &libraries.join(name))
        };
        match platform {
            Platform::LinuxX64 | Platform::LinuxArm64 => place(shared.as_deref(), "libtally.so")?,
            Platform::MacOs => place(shared.as_deref(), "libtally.dylib")?,
            Platform::WindowsX64 => {
                place(shared.as_deref(), "tally.dll")?;
                // Microsoft's linker cannot delay loading through MinGW's libtally.dll.a.
                place(import.as_deref().filter(|file| shell::has_extension(file, &["lib"])), "tally.dll.lib")?;
            }
            Platform::Ios | Platform::AndroidArm64 => {
                place(archive.as_deref(), "libtally.a")?;
                let words = system_libraries.iter().flat_map(|argument| argument.split_whitespace());
                let names: Vec<_> = words.filter_map(|word| word.strip_prefix("-l")).collect();
                fs::write(libraries.join("system-libraries.txt"), names.join("\n"))?;
            }
            Platform::WindowsArm64 | Platform::AndroidArmv7 | Platform::AndroidX64 | Platform::Web => {}
        }
    }
    Ok(())
}

/// The folders of the modules that Unreal leaves out of a game.
pub fn editor_modules(plugin: &Path) -> Result<Vec<PathBuf>> {
    let descriptor: serde_json::Value = serde_json::from_slice(&fs::read(plugin.join("Tally.uplugin"))?)?;
    let modules = descriptor["Modules"].as_array().context("Tally.uplugin lists no modules")?;
    let names = modules.iter().filter(|module| module["Type"] == "Editor").flat_map(|module| module["Name"].as_str());
    Ok(names.map(|name| plugin.join("Source").join(name)).collect())
}
