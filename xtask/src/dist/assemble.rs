//! Laying each package out in a scratch folder, and archiving it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::builds::{Builds, LeftOut};
use super::notices::Notices;
use super::{CHECKSUMS, GODOT_TOOLS, Package, UNITY_REPOSITORY, UNITY_TOOLS, UNREAL_TOOLS, VERSION};
use super::{archive, branch, checksums, nuget};
use crate::library::{Binaries, Platform};
use crate::{command, cpp, godot, shell, unity, unreal};

struct Assembly<'a> {
    builds: &'a Builds,
    /// Where the archives go.
    folder: &'a Path,
    notices: Notices,
    /// The command has notices of its own, since no game ships it.
    command_notices: Option<Notices>,
}

pub fn all(builds: &Builds, folder: &Path, left_out: &mut LeftOut) -> Result<()> {
    let command_notices = (!builds.commands.is_empty()).then(|| Notices::new(command::PACKAGE, builds)).transpose()?;
    let assembly = Assembly { builds, folder, notices: Notices::new("tally", builds)?, command_notices };
    let scratch = tempfile::tempdir()?;
    let at = |name: &str| scratch.path().join(name);

    assembly.unity(&at("unity"))?;
    if !builds.extensions.is_empty() {
        assembly.godot(&at("godot"))?;
    }
    for built in &builds.libraries {
        assembly.sdk(built, &at("sdk").join(built.platform.name()))?;
    }
    assembly.unreal(&at("unreal"), left_out)?;
    if builds.libraries.iter().any(|built| built.platform.is_desktop()) {
        assembly.notices.write(&at("nuget"))?;
        left_out.without_tool("the .nupkg", nuget::pack(&builds.libraries, &at("nuget"), folder))?;
    }
    Ok(fs::write(folder.join(CHECKSUMS), checksums(folder)?)?)
}

impl Assembly<'_> {
    fn unity(&self, scratch: &Path) -> Result<()> {
        let package = scratch.join("package");
        // The notices go first, to be given a .meta.
        self.notices.write(&package)?;
        unity::package(&self.builds.libraries, &package)?;
        self.add_commands(&package.join(UNITY_TOOLS))?;
        archive::tgz(scratch, &self.file_of(Package::Unity))?;
        branch::create(&package, &self.folder.join(UNITY_REPOSITORY))
    }

    fn godot(&self, scratch: &Path) -> Result<()> {
        let addon = scratch.join("addons/tally");
        godot::package(&self.builds.extensions, &addon)?;
        shell::copy(&shell::root().join("LICENSE"), &addon.join("LICENSE"))?;
        Notices::new("tally-godot", self.builds)?.write(&addon)?;
        self.add_commands(&addon.join(GODOT_TOOLS))?;
        if !self.builds.commands.is_empty() {
            // Keeps the command out of the editor's files, and out of exported games.
            fs::write(addon.join(GODOT_TOOLS).join(".gdignore"), "")?;
        }
        archive::zip(scratch, &self.file_of(Package::Godot))
    }

    fn sdk(&self, built: &Binaries, scratch: &Path) -> Result<()> {
        let sdk = scratch.join(format!("tally-{VERSION}"));
        // Android's shared library is for Unity. A C++ game has a library of its own to link the static one into.
        let shared = built.shared.clone().filter(|_| built.platform.is_desktop());
        cpp::sdk::package(&Binaries { shared, ..built.clone() }, &sdk)?;
        self.notices.write(&sdk.join("share/doc/tally"))?;
        if let Some((platform, file)) = self.builds.commands.iter().find(|(platform, _)| *platform == built.platform) {
            shell::copy(file, &sdk.join("bin").join(command::file_name(*platform)))?;
            self.add_command_notices(&sdk.join("share/doc/tally/command"))?;
        }
        archive::zip(scratch, &self.folder.join(Package::Sdk.file_name(built.platform)))
    }

    fn unreal(&self, scratch: &Path, left_out: &mut LeftOut) -> Result<()> {
        let for_msvc = |built: &Binaries| built.import.as_ref().is_none_or(|file| shell::has_extension(file, &["lib"]));
        let libraries =
            left_out.keep(&self.builds.libraries, for_msvc, "the Unreal plugin", "it needs Rust's MSVC toolchain");
        let plugin = scratch.join("Tally");
        unreal::plugin::package(&libraries, &plugin)?;
        self.notices.write(&plugin)?;
        self.add_commands(&plugin.join(UNREAL_TOOLS))?;
        archive::zip(scratch, &self.file_of(Package::Unreal))
    }

    fn add_commands(&self, folder: &Path) -> Result<()> {
        command::package(&self.builds.commands, folder)?;
        self.add_command_notices(folder)
    }

    fn add_command_notices(&self, folder: &Path) -> Result<()> {
        self.command_notices.as_ref().map_or(Ok(()), |notices| notices.write(folder))
    }

    /// For a package that has one file for all platforms.
    fn file_of(&self, package: Package) -> PathBuf {
        self.folder.join(package.file_name(Platform::LinuxX64))
    }
}
