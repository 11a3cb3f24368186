//! `cargo xtask dist`: the packages, for game developers who have no Rust.

mod archive;
mod assemble;
mod branch;
mod builds;
pub mod install;
mod notices;
mod nuget;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use sha2::{Digest, Sha256};

use self::builds::{Builds, LeftOut};
use crate::library::Platform;
use crate::shell::{self, Run};
use crate::{cpp, tools};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const UNITY_REPOSITORY: &str = "tally-unity.git";
/// The command's folder in each engine's package. Unity imports nothing from a folder whose name ends in a tilde.
const UNITY_TOOLS: &str = "Tools~";
const GODOT_TOOLS: &str = "tools";
const UNREAL_TOOLS: &str = "Tools";
const CHECKSUMS: &str = "SHA256SUMS";

#[derive(clap::Args)]
pub struct Options {
    /// Cross-build these. With none, the packages are for this machine alone.
    platforms: Vec<Platform>,
    /// Cross-build every platform that there are tools for.
    #[arg(long, conflicts_with = "platforms")]
    all: bool,
    /// Fail if anything is left out for want of a tool.
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Package {
    Unity,
    Godot,
    Sdk,
    Unreal,
    Dotnet,
}

impl Package {
    /// Only the SDK has a file for each platform.
    fn file_name(self, platform: Platform) -> String {
        match self {
            Self::Unity => format!("tally-unity-{VERSION}.tgz"),
            Self::Godot => format!("tally-godot-{VERSION}.zip"),
            Self::Sdk => format!("tally-sdk-{VERSION}-{}.zip", platform.name()),
            Self::Unreal => format!("tally-unreal-{VERSION}.zip"),
            Self::Dotnet => format!("{}.{VERSION}.nupkg", nuget::ID),
        }
    }
}

pub fn folder() -> PathBuf {
    shell::root().join("dist")
}

pub fn run(options: &Options) -> Result<()> {
    let mut left_out = LeftOut::default();
    let platforms = if options.all { Platform::value_variants() } else { &options.platforms };
    let builds = if platforms.is_empty() { Builds::host()? } else { Builds::cross(platforms, &mut left_out)? };
    let folder = shell::empty(folder())?;
    assemble::all(&builds, &folder, &mut left_out)?;

    for file in entries(&folder)? {
        println!("{}", file.strip_prefix(shell::root())?.display());
    }
    if platforms.is_empty() {
        println!("These are for systems like this one. To ship a game, build with --all: see docs/platforms.md.");
    }
    print!("{left_out}");
    ensure!(!options.strict || left_out.is_empty(), "--strict lets nothing be left out");
    Ok(())
}

/// The packages suite, which leaves dist/ alone.
pub fn test() -> Result<()> {
    tools::ACTIONLINT.command()?.args(shell::files_below(&shell::root().join(".github/workflows"))?).run()?;
    cpp::toolchain::check_format(&cpp::toolchain::files(&["tests/packages"], &["c", "cpp"])?)?;
    cpp::toolchain::tidy_c(&cpp::toolchain::files(&["tests/packages"], &["c"])?)?;

    let (folder, mut left_out) = (tempfile::tempdir()?, LeftOut::default());
    assemble::all(&Builds::host()?, folder.path(), &mut left_out)?;
    ensure!(left_out.is_empty(), "{left_out}");
    install::run(folder.path(), &[])
}

/// In the format of `sha256sum`.
fn checksums(folder: &Path) -> Result<String> {
    let mut text = String::new();
    for file in entries(folder)?.iter().filter(|file| file.is_file()) {
        Sha256::digest(fs::read(file)?).iter().try_for_each(|byte| write!(text, "{byte:02x}"))?;
        writeln!(text, "  {}", file.strip_prefix(folder)?.display())?;
    }
    Ok(text)
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}
