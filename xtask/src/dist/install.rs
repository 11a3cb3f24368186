//! Each package as a new user meets it: put into an empty project outside the checkout, to run its guide's quick start.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use walkdir::WalkDir;

use super::{GODOT_TOOLS, Package, UNITY_REPOSITORY, UNITY_TOOLS, UNREAL_TOOLS, VERSION, branch, notices, nuget};
use crate::library::Platform;
use crate::shell::{self, Run};
use crate::{command, cpp, csharp, godot, parallel, tools, unity, unreal};

/// Tries the chosen packages in `dist`, or all when none is chosen.
pub fn run(dist: &Path, chosen: &[Package]) -> Result<()> {
    let chosen = if chosen.is_empty() { Package::value_variants() } else { chosen };
    let job = |&package: &Package| check(package, dist).with_context(|| format!("the {package:?} package"));
    parallel::map(parallel::cores()?, chosen, job).into_iter().collect()
}

fn check(package: Package, dist: &Path) -> Result<()> {
    let archive = dist.join(package.file_name(Platform::host()?));
    ensure!(archive.exists(), "there is no {}: run `cargo xtask dist`", archive.display());

    // The space is there to be got wrong.
    let outside = tempfile::Builder::new().prefix("new game ").tempdir()?;
    let (unpacked, project) = (outside.path().join("unpacked"), outside.path().join("project"));
    fs::create_dir(&unpacked)?;
    // Not with the code that packed it.
    tools::CMAKE.command()?.args(["-E", "tar", "xf"]).arg(&archive).current_dir(&unpacked).run()?;
    let files = shell::files_below(&unpacked)?;
    for wanted in ["LICENSE", notices::FILE] {
        let is_wanted =
            |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(wanted));
        ensure!(files.iter().any(is_wanted), "it has no {wanted}");
    }

    let host = Platform::host()?.name();
    let with_command = match package {
        Package::Unity => Some(format!("package/{UNITY_TOOLS}/{host}")),
        Package::Godot => Some(format!("addons/tally/{GODOT_TOOLS}/{host}")),
        Package::Sdk => Some(format!("tally-{VERSION}/bin")),
        Package::Unreal => Some(format!("Tally/{UNREAL_TOOLS}/{host}")),
        Package::Dotnet => None,
    };
    with_command.into_iter().try_for_each(|folder| command::check_installed(&unpacked.join(folder)))?;

    match package {
        Package::Unity => in_unity(&unpacked.join("package"), dist, &project),
        Package::Godot => godot::check_archive(&unpacked.join("addons/tally"), &project),
        Package::Sdk => cpp::consumers::check_quick_starts(shell::root(), &archive, &project),
        Package::Unreal => unreal::check_archive(&unpacked.join("Tally"), &project),
        Package::Dotnet => in_dotnet(dist, &project),
    }?;
    eprintln!("{} works in a new project", archive.display());
    Ok(())
}

fn in_unity(from_tarball: &Path, dist: &Path, project: &Path) -> Result<()> {
    let from_git = project.join("Packages/tally");
    let url = format!("file://{}", dist.join(UNITY_REPOSITORY).display());
    branch::git().args(["clone", "--quiet", "--branch", &branch::tag(), &url]).arg(&from_git).run()?;
    let mut compare = branch::git();
    compare.arg("--git-dir").arg(from_git.join(".git")).current_dir(from_tarball);
    compare.args(["-c", "core.fileMode=false", "--work-tree=.", "status", "--porcelain", "--ignored"]);
    let differences = compare.read()?;
    ensure!(differences.is_empty(), "the tarball and the git branch differ:\n{differences}");

    check_metas(from_tarball)?;
    unity::check_installed(&from_git, &project.join("Build"))
}

fn check_metas(package: &Path) -> Result<()> {
    for entry in WalkDir::new(package).min_depth(1) {
        let path = entry?.into_path();
        let name = path.strip_prefix(package)?;
        if name.starts_with(UNITY_TOOLS) {
            ensure!(path.extension() != Some("meta".as_ref()), "Unity would warn of {}", name.display());
        } else if path.extension() == Some("meta".as_ref()) {
            ensure!(path.with_extension("").exists(), "{} lacks its file", name.display());
        } else if !name.ends_with("Samples~") {
            let meta = fs::read_to_string(path.with_added_extension("meta"));
            let meta = meta.with_context(|| format!("Unity would ignore {}, which has no .meta", name.display()))?;
            let is_binary = name.starts_with("Plugins") && path.is_file();
            ensure!(meta.contains("PluginImporter:") == is_binary, "{} has the wrong importer", name.display());
        }
    }
    Ok(())
}

/// With the commands of the package's README.
fn in_dotnet(dist: &Path, project: &Path) -> Result<()> {
    fs::create_dir(project)?;
    let dotnet = |arguments: &[&str]| {
        let mut dotnet = csharp::sdk()?;
        // A cache of its own, since the user's may hold another build of this version.
        dotnet.env("NUGET_PACKAGES", project.with_file_name("cache")).env("UseSharedCompilation", "false");
        shell::without_search_paths(&mut dotnet).args(arguments).current_dir(project).read()
    };
    // With no other source, nothing is asked of the network.
    shell::copy(&shell::root().join("nuget.config"), &project.join("nuget.config"))?;
    dotnet(&["new", "console", "--no-restore", "--no-update-check"])?;
    dotnet(&["add", "package", nuget::ID, "--version", VERSION, "--source", &dist.to_string_lossy()])?;
    shell::copy(&shell::root().join("tests/packages/dotnet/Program.cs"), &project.join("Program.cs"))?;
    let printed = dotnet(&["run", "-p:TreatWarningsAsErrors=true", "-p:AnalysisMode=Recommended"])?;
    ensure!(printed.trim() == "gold: 25", "the quick start printed: {printed}");
    Ok(())
}
