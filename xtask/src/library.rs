//! Building the native library as it ships.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result};
use cargo_metadata::Message;

use crate::shell::{self, Run};
use crate::{parallel, runtime_symbols};

const MESSAGES: &str = "--message-format=json-render-diagnostics";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    LinuxX64,
    LinuxArm64,
    WindowsX64,
    WindowsArm64,
    #[value(name = "macos")]
    MacOs,
    Ios,
    AndroidArm64,
    AndroidArmv7,
    AndroidX64,
    Web,
}

impl Platform {
    /// This machine's, if Tally ships for it.
    pub const HOST: Option<Self> = match (OS.as_bytes(), ARCH.as_bytes()) {
        (b"linux", b"x86_64") => Some(Self::LinuxX64),
        (b"linux", b"aarch64") => Some(Self::LinuxArm64),
        (b"windows", b"x86_64") => Some(Self::WindowsX64),
        (b"windows", b"aarch64") => Some(Self::WindowsArm64),
        (b"macos", _) => Some(Self::MacOs),
        _ => None,
    };

    pub fn host() -> Result<Self> {
        Self::HOST.with_context(|| format!("Tally does not ship for {OS} on {ARCH}"))
    }

    pub fn is_desktop(self) -> bool {
        !matches!(self, Self::Ios | Self::Web) && !self.is_android()
    }

    pub fn is_windows(self) -> bool {
        matches!(self, Self::WindowsX64 | Self::WindowsArm64)
    }

    pub fn is_android(self) -> bool {
        matches!(self, Self::AndroidArm64 | Self::AndroidArmv7 | Self::AndroidX64)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::LinuxX64 => "linux-x64",
            Self::LinuxArm64 => "linux-arm64",
            Self::WindowsX64 => "windows-x64",
            Self::WindowsArm64 => "windows-arm64",
            Self::MacOs => "macos",
            Self::Ios => "ios",
            Self::AndroidArm64 => "android-arm64",
            Self::AndroidArmv7 => "android-armv7",
            Self::AndroidX64 => "android-x64",
            Self::Web => "web",
        }
    }
}

/// The library as built for one platform. Each file has the name that it ships under.
#[derive(Clone)]
pub struct Binaries {
    pub platform: Platform,
    pub shared: Option<PathBuf>,
    /// On Windows, what a linker reads in place of `shared`.
    pub import: Option<PathBuf>,
    /// The static library.
    pub archive: Option<PathBuf>,
    /// The linker arguments that `archive` needs.
    pub system_libraries: Vec<String>,
}

/// Builds libtally.so, libtally.dylib or tally.dll for this machine, and returns its path.
pub fn shared() -> Result<PathBuf> {
    host()?.shared.context("cargo built no shared library")
}

/// Builds the library for this machine, in a folder where a plain `cargo build --release` cannot overwrite it.
pub fn host() -> Result<Binaries> {
    static BUILT: Mutex<Option<Binaries>> = Mutex::new(None);
    parallel::once(&BUILT, build_host)
}

fn build_host() -> Result<Binaries> {
    eprintln!("building the library");
    let platform = Platform::host()?;
    let folder = shell::output_folder("shipped")?;
    let mut cargo = shell::cargo();
    // Naming the crate types leaves out the rlib, which would cost link-time optimisation.
    cargo.args(["rustc", "--package", "tally", "--lib", "--release", "--crate-type", "cdylib,staticlib"]);
    cargo.args(["--no-default-features", "--features=c-abi", "--target-dir"]).arg(&folder);
    // So that a program finds the library wherever it ships it.
    let install_name = cfg!(target_os = "macos").then(|| "-Clink-arg=-Wl,-install_name,@rpath/libtally.dylib".into());
    compile(platform, &mut cargo, install_name.as_slice(), Some(&folder.join("system-libraries.txt")))
}

/// A release command for the Godot extension, with `--lib`, or the `tally` command, with `--bins`.
///
/// Naming both packages gives their dependencies the same features, so the core is compiled once for the two.
pub fn cargo_on_rust_api(verb: &str, targets: &str) -> Result<Command> {
    let mut cargo = shell::cargo();
    cargo.args([verb, targets, "--locked", "--release", "--package=tally-godot", "--package=tally-command"]);
    cargo.arg("--target-dir").arg(shell::output_folder("godot")?);
    Ok(cargo)
}

/// Runs a `cargo rustc` command and sorts what it made. A static library comes with a file for its `needs`.
pub fn compile(platform: Platform, cargo: &mut Command, rustc: &[String], needs: Option<&Path>) -> Result<Binaries> {
    let print = needs.map(|file| format!("--print=native-static-libs={}", file.display()));
    let messages = parse(cargo.arg(MESSAGES).arg("--").args(rustc).args(print))?;
    // The crate that was asked for comes after its dependencies.
    let made = messages.into_iter().rev().find_map(|message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact.filenames),
        _ => None,
    });
    let mut files = made.context("cargo built nothing")?;
    let mut take = |endings: &[&str]| {
        let index = files.iter().position(|file| endings.iter().any(|ending| file.as_str().ends_with(ending)))?;
        Some(PathBuf::from(files.remove(index)))
    };
    let (shared, import) = (take(&[".so", ".dylib", ".dll"]), take(&[".dll.lib", ".dll.a"]));
    let archive = take(&[".a", ".lib"]).map(|archive| as_shipped(platform, &archive)).transpose()?;
    let needs = needs.map(fs::read_to_string).transpose()?.unwrap_or_default();
    let system_libraries = needs.split_whitespace().map(String::from).collect();
    Ok(Binaries { platform, shared, import, archive, system_libraries })
}

/// Beside Cargo's own file, which Cargo would put back.
fn as_shipped(platform: Platform, archive: &Path) -> Result<PathBuf> {
    let folder = archive.with_file_name("shipped");
    let shipped = folder.join(shell::file_name(archive)?);
    fs::create_dir_all(&folder)?;
    runtime_symbols::give_way(platform, archive, &shipped)?;
    Ok(shipped)
}

/// One of the programs that come with rustc, started as rustc starts it.
pub fn rust_tool(name: &str) -> Result<Command> {
    let print = |what| shell::command("rustc").args(["--print", what]).read().map(|path| PathBuf::from(path.trim()));
    let mut tool = shell::command(print("target-libdir")?.with_file_name("bin").join(name));
    tool.env(if OS == "macos" { "DYLD_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" }, print("sysroot")?.join("lib"));
    Ok(tool)
}

/// Runs a Cargo build command and returns what it reports having made.
pub fn cargo_messages(cargo: &mut Command) -> Result<Vec<Message>> {
    parse(cargo.arg(MESSAGES))
}

fn parse(cargo: &mut Command) -> Result<Vec<Message>> {
    Ok(Message::parse_stream(cargo.read()?.as_bytes()).collect::<Result<_, _>>()?)
}
