//! `cargo xtask dist`: the packages, for game developers who have no Rust.

mod archive;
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
use self::notices::Notices;
use crate::library::{Binaries, Platform};
use crate::shell::{self, Run};
use crate::{command, cpp, godot, tools, unity, unreal};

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
    assemble(&builds, &folder, &mut left_out)?;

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
    let mut scripts = cpp::toolchain::files(&["tests/packages"], &["c", "cpp"])?;
    cpp::toolchain::check_format(&scripts)?;
    scripts.retain(|file| file.extension() == Some("c".as_ref()));
    tools::CLANG_TIDY.command()?.arg("--quiet").args(scripts).arg("--").args(crate::demo::C_FLAGS).run()?;

    let (folder, mut left_out) = (tempfile::tempdir()?, LeftOut::default());
    assemble(&Builds::host()?, folder.path(), &mut left_out)?;
    ensure!(left_out.is_empty(), "{left_out}");
    install::run(folder.path(), &[])
}

fn assemble(builds: &Builds, folder: &Path, left_out: &mut LeftOut) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let at = |path: &str| scratch.path().join(path);
    let output = |package: Package, platform| folder.join(package.file_name(platform));
    let any = Platform::LinuxX64;
    let notices = Notices::new("tally", builds)?;
    // The command has notices of its own, since no game ships it.
    let command_notices = (!builds.commands.is_empty()).then(|| Notices::new(command::PACKAGE, builds)).transpose()?;
    let add_commands = |folder: &Path| {
        command::package(&builds.commands, folder)?;
        command_notices.iter().try_for_each(|notices| notices.write(folder))
    };

    // The notices go first, to be given a .meta.
    notices.write(&at("unity/package"))?;
    unity::package(&builds.libraries, &at("unity/package"))?;
    add_commands(&at("unity/package").join(UNITY_TOOLS))?;
    archive::tgz(&at("unity"), &output(Package::Unity, any))?;
    branch::create(&at("unity/package"), &folder.join(UNITY_REPOSITORY))?;

    if !builds.extensions.is_empty() {
        let addon = at("godot/addons/tally");
        godot::package(&builds.extensions, &addon)?;
        shell::copy(&shell::root().join("LICENSE"), &addon.join("LICENSE"))?;
        Notices::new("tally-godot", builds)?.write(&addon)?;
        add_commands(&addon.join(GODOT_TOOLS))?;
        if !builds.commands.is_empty() {
            // Keeps the command out of the editor's files, and out of exported games.
            fs::write(addon.join(GODOT_TOOLS).join(".gdignore"), "")?;
        }
        archive::zip(&at("godot"), &output(Package::Godot, any))?;
    }

    for built in &builds.libraries {
        let staged = at("sdk").join(built.platform.name());
        let sdk = staged.join(format!("tally-{VERSION}"));
        // Android's shared library is for Unity. A C++ game has a library of its own to link the static one into.
        let shared = built.shared.clone().filter(|_| built.platform.is_desktop());
        cpp::sdk::package(&Binaries { shared, ..built.clone() }, &sdk)?;
        notices.write(&sdk.join("share/doc/tally"))?;
        if let Some((platform, file)) = builds.commands.iter().find(|(platform, _)| *platform == built.platform) {
            shell::copy(file, &sdk.join("bin").join(command::file_name(*platform)))?;
            command_notices.iter().try_for_each(|notices| notices.write(&sdk.join("share/doc/tally/command")))?;
        }
        archive::zip(&staged, &output(Package::Sdk, built.platform))?;
    }

    let for_msvc = |built: &Binaries| built.import.as_ref().is_none_or(|file| file.extension() == Some("lib".as_ref()));
    let libraries = left_out.keep(&builds.libraries, for_msvc, "the Unreal plugin", "it needs Rust's MSVC toolchain");
    unreal::plugin::package(&libraries, &at("unreal/Tally"))?;
    notices.write(&at("unreal/Tally"))?;
    add_commands(&at("unreal/Tally").join(UNREAL_TOOLS))?;
    archive::zip(&at("unreal"), &output(Package::Unreal, any))?;

    if builds.libraries.iter().any(|built| built.platform.is_desktop()) {
        notices.write(&at("nuget"))?;
        left_out.without_tool("the .nupkg", nuget::pack(&builds.libraries, &at("nuget"), folder))?;
    }
    Ok(fs::write(folder.join(CHECKSUMS), checksums(folder)?)?)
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
