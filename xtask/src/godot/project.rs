//! A Godot project put together under target/godot, so that Godot writes nothing into the repository.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{log, package};
use crate::library::Platform;
use crate::{shell, tools};

pub struct Project {
    pub folder: PathBuf,
    /// Holds the project, its export, its logs, and the settings and saves that Godot keeps for a user.
    home: PathBuf,
}

pub struct Export<'a> {
    project: &'a Project,
    program: PathBuf,
}

impl Project {
    /// Starts afresh, with the repository's `sources` laid over each other.
    pub fn stage(name: &str, sources: &[&str]) -> Result<Self> {
        Self::stage_in(shell::empty(shell::output_folder(&format!("godot/projects/{name}"))?)?, sources)
    }

    /// A source that is not an absolute path is in the repository.
    pub fn stage_in(home: PathBuf, sources: &[impl AsRef<Path>]) -> Result<Self> {
        let folder = home.join("project");
        sources.iter().try_for_each(|source| copy_folder(&shell::root().join(source), &folder))?;
        Ok(Self { folder, home })
    }

    pub fn addon_folder(&self) -> PathBuf {
        self.folder.join("addons/tally")
    }

    pub fn with_addon(self, extension: &Path) -> Result<Self> {
        package(&[(Platform::host()?, extension.into())], &self.addon_folder())?;
        Ok(self)
    }

    /// Appends one of the project's files to project.godot. Later settings win.
    pub fn add_settings(&self, file: &str) -> Result<()> {
        let path = self.folder.join("project.godot");
        let settings = fs::read_to_string(&path)? + &fs::read_to_string(self.folder.join(file))?;
        Ok(fs::write(path, settings)?)
    }

    /// Opens the project in the editor once, which finds the scripts' class names and starts the plugin.
    pub fn import(&self) -> Result<()> {
        // A headless editor aborts at exit if it came upon an extension only while scanning.
        fs::create_dir_all(self.folder.join(".godot"))?;
        fs::write(self.folder.join(".godot/extension_list.cfg"), "res://addons/tally/tally.gdextension\n")?;
        self.run(&["--import"]).map(drop)
    }

    /// Runs the editor's program on the project, and returns what that printed.
    pub fn run(&self, arguments: &[&str]) -> Result<String> {
        eprintln!("$ godot --path {} {}", self.folder.display(), arguments.join(" "));
        let mut godot = self.headless(&tools::GODOT.path()?);
        log::run_cleanly(godot.arg("--path").arg(&self.folder).args(arguments), &self.home)
    }

    /// Exports a release build for this machine.
    pub fn export(&self) -> Result<Export<'_>> {
        ensure!(OS != "macos", "the suite exports on Linux and Windows only");
        let preset = format!(
            "[preset.0]\nname=\"Host\"\nrunnable=true\nplatform=\"{}\"\nexport_filter=\"all_resources\"\n\
             include_filter=\"\"\nexclude_filter=\"\"\n\
             [preset.0.options]\ncustom_template/release={:?}\nbinary_format/architecture=\"{}\"\n",
            if OS == "windows" { "Windows Desktop" } else { "Linux" },
            tools::GODOT_TEMPLATE.path()?,
            if ARCH == "aarch64" { "arm64" } else { ARCH },
        );
        fs::write(self.folder.join("export_presets.cfg"), preset)?;
        fs::create_dir_all(self.home.join("export"))?;
        let program = format!("export/game{EXE_SUFFIX}");
        self.run(&["--export-release", "Host", &format!("../{program}")])?;
        Ok(Export { project: self, program: self.home.join(program) })
    }

    fn headless(&self, program: &Path) -> Command {
        let mut godot = shell::command(program);
        godot.args(["--headless", "--no-header"]).env("GODOT_SILENCE_ROOT_WARNING", "1");
        for variable in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA"] {
            godot.env(variable, self.home.join("user"));
        }
        godot
    }
}

impl Export<'_> {
    pub fn run(&self) -> Result<String> {
        eprintln!("$ {}", self.program.strip_prefix(shell::root())?.display());
        log::run_cleanly(&mut self.project.headless(&self.program), &self.project.home)
    }
}

/// Leaves out what opening an example in Godot adds to it.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from).with_context(|| format!("cannot list {}", from.display()))? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if source.is_file() {
            shell::copy(&source, &target)?;
        } else if !source.ends_with(".godot") && !source.ends_with("addons/tally") {
            copy_folder(&source, &target)?;
        }
    }
    Ok(())
}
