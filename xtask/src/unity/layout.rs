//! Laying out the package as Package Manager installs it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{meta, plugin, source};
use crate::library::{Binaries, Platform};
use crate::{shell, web};

#[derive(Deserialize)]
pub struct Manifest {
    version: String,
    pub dependencies: BTreeMap<String, String>,
    pub samples: Vec<Sample>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub path: String,
}

impl Manifest {
    pub fn read(package: &Path) -> Result<Self> {
        let manifest: Self = serde_json::from_slice(&fs::read(package.join("package.json"))?)?;
        let version = env!("CARGO_PKG_VERSION");
        ensure!(manifest.version == version, "package.json must say version {version}");
        let mut listed: Vec<_> = manifest.samples.iter().map(|sample| package.join(&sample.path)).collect();
        let mut found = Vec::new();
        for entry in fs::read_dir(package.join("Samples~"))? {
            found.extend(Some(entry?.path()).filter(|path| path.is_dir()));
        }
        listed.sort();
        found.sort();
        ensure!(listed == found, "package.json must list exactly the folders of Samples~");
        Ok(manifest)
    }
}

/// Fills `folder`, which is `package/` in a .tgz, with the package and the given builds of the library.
///
/// iOS and Web need `archive`, and every other platform `shared`.
pub fn package(binaries: &[Binaries], folder: &Path) -> Result<()> {
    let source = source();
    Manifest::read(&source)?;
    shell::copy_folder(&source, folder)?;
    shell::copy(&shell::root().join("LICENSE"), &folder.join("LICENSE.md"))?;
    shell::copy(&shell::root().join("CHANGELOG.md"), &folder.join("CHANGELOG.md"))?;

    let mut plugins = Vec::new();
    for built in binaries {
        let library = plugin::file(built)?;
        let name = library.file_name().context("a library has a file name")?;
        let copy = folder.join("Plugins").join(built.platform.name()).join(name);
        shell::copy(library, &copy)?;
        if built.platform == Platform::Web {
            let imports = copy.with_file_name("tally.jslib");
            shell::copy(&shell::root().join(web::IMPORTS), &imports)?;
            plugins.push((imports, plugin::settings(built.platform)));
        }
        plugins.push((copy, plugin::settings(built.platform)));
    }
    meta::refresh(folder)?;
    plugins.iter().try_for_each(|(copy, settings)| meta::write(folder, copy, "PluginImporter", settings))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file of each kind, which is all that a layout needs of a library.
    fn binaries(platform: Platform, folder: &Path) -> Result<Binaries> {
        let (shared, archive) = (folder.join("shared"), folder.join("archive"));
        [&shared, &archive].into_iter().try_for_each(|file| fs::write(file, ""))?;
        Ok(Binaries { platform, shared: Some(shared), import: None, archive: Some(archive), system_libraries: vec![] })
    }

    #[test]
    fn each_library_is_enabled_for_its_own_platform_alone() -> Result<()> {
        let expected: [(_, _, &[&str], _); 10] = [
            (Platform::LinuxX64, "linux-x64/shared", &["Editor: Editor", "Standalone: Linux64"], "x86_64"),
            (Platform::LinuxArm64, "linux-arm64/shared", &["EmbeddedLinux: EmbeddedLinux"], "ARM64"),
            (Platform::WindowsX64, "windows-x64/shared", &["Editor: Editor", "Standalone: Win64"], "x86_64"),
            (Platform::WindowsArm64, "windows-arm64/shared", &["Editor: Editor", "Standalone: Win64"], "ARM64"),
            (Platform::MacOs, "macos/shared", &["Editor: Editor", "Standalone: OSXUniversal"], "AnyCPU"),
            (Platform::Ios, "ios/archive", &["iPhone: iOS"], "ARM64"),
            (Platform::AndroidArm64, "android-arm64/shared", &["Android: Android"], "ARM64"),
            (Platform::AndroidArmv7, "android-armv7/shared", &["Android: Android"], "ARMv7"),
            (Platform::AndroidX64, "android-x64/shared", &["Android: Android"], "X86_64"),
            (Platform::Web, "web/archive", &["WebGL: WebGL"], "AnyCPU"),
        ];
        let scratch = tempfile::tempdir()?;
        let folder = scratch.path().join("package");
        let all: Result<Vec<_>> = expected.iter().map(|row| binaries(row.0, scratch.path())).collect();
        package(&all?, &folder)?;
        for (_, file, targets, cpu) in expected {
            let meta = fs::read_to_string(folder.join(format!("Plugins/{file}.meta")))?;
            let lines: Vec<_> = meta.lines().map(str::trim).collect();
            let enabled: Vec<_> = lines.windows(3).filter(|item| item[2] == "enabled: 1").map(|item| item[0]).collect();
            assert_eq!(enabled, targets, "{file}");
            assert!(lines.contains(&format!("CPU: {cpu}").as_str()), "{file}");
        }
        assert!(
            fs::read_to_string(folder.join("Plugins/web/tally.jslib.meta"))?.contains(&plugin::settings(Platform::Web))
        );
        for asset in ["Plugins", "Plugins/web", "LICENSE.md", "CHANGELOG.md", "package.json"] {
            assert!(folder.join(format!("{asset}.meta")).exists(), "{asset}");
        }
        Ok(())
    }

    #[test]
    fn a_library_that_unity_could_not_load_is_refused() -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let android = Binaries { shared: None, ..binaries(Platform::AndroidArm64, scratch.path())? };
        let refusal = package(&[android], &scratch.path().join("package")).unwrap_err();
        assert_eq!(refusal.to_string(), "Unity needs the shared library for android-arm64");
        Ok(())
    }
}
