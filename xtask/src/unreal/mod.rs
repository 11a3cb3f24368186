//! The Unreal suite: the packaged plugin in the example project, against the stand-ins of tests/unreal.

pub mod plugin;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::plugin::LIBRARY_MODULE;
use crate::cpp::toolchain::{self, AS_IN_ENGINES, SANITIZERS};
use crate::library::{self, Binaries, Platform};
use crate::shell::{self, Run};
use crate::{csharp, parallel};

const ENGINE: &str = "tests/unreal/engine";
const EDITOR: &str = "tests/unreal/editor";
const STORES: [&str; 7] = ["world", "ledger", "flags", "consumption", "attributes", "sections", "effects"];
const FOLDERS: [&str; 3] = ["bindings/unreal", "examples/unreal", "tests/unreal"];

pub fn test() -> Result<()> {
    toolchain::check_format(&toolchain::files(&FOLDERS, &["h", "cpp"])?)?;
    let game = Game::new(project("game", &[library::host()?])?)?;
    // Only the tests see the editor, so the game fails to compile if any of it needs one.
    let sources = [game.editor_sources.clone(), toolchain::files(&["tests/unreal"], &["cpp"])?].concat();
    let tests = toolchain::combine(&sources, game.project.join("Tests.cpp"))?;
    let with_editor = ["-I", EDITOR];

    // Most of the linter's time goes on the headers, so it reads them once.
    let both = toolchain::combine(&[game.module.clone(), tests.clone()], game.project.join("Both.cpp"))?;
    // Unreal 5.0 to 5.2 compile as C++17, and later ones as C++20.
    let lint = || toolchain::tidy(&both)?.args(&game.flags).args(with_editor).arg("-std=c++20").run();
    let compile = |source: &Path, more_flags: &[&str]| {
        let mut compiler = toolchain::compiler();
        compiler.args(&game.flags).args(SANITIZERS).args(more_flags);
        compiler.arg("-c").arg(source).arg("-o").arg(source.with_extension("o")).run()
    };
    parallel::run(&[&|| compile(&tests, &with_editor), &|| compile(&game.module, &[]), &lint, &build_rules])?;
    game.play([&game.module, &tests].map(|source| source.with_extension("o")), &SANITIZERS)
}

/// Runs the example in a new project, with the plugin as it was unpacked from its archive.
pub fn check_archive(unpacked: &Path, project: &Path) -> Result<()> {
    shell::copy_folder(&shell::root().join("examples/unreal"), project)?;
    shell::copy_folder(unpacked, &project.join("Plugins/Tally"))?;
    play(project, shell::root().join("tests/packages/unreal.cpp"))
}

/// Builds and runs a project that has the plugin, with one more source that has its `main`.
pub fn play(project: &Path, main: PathBuf) -> Result<()> {
    let game = Game::new(project.into())?;
    game.play([game.module.clone(), main], &[])
}

/// A project that is ready to compile against the stand-in.
struct Game {
    project: PathBuf,
    flags: Vec<OsString>,
    /// One source for all of the project's and the plugin's that ship.
    module: PathBuf,
    editor_sources: Vec<PathBuf>,
    library: PathBuf,
}

impl Game {
    fn new(project: PathBuf) -> Result<Self> {
        let library = format!("{LIBRARY_MODULE}/lib/{}/{DLL_PREFIX}tally{DLL_SUFFIX}", Platform::host()?.name());
        let mut flags: Vec<OsString> = AS_IN_ENGINES.map(Into::into).into();
        flags.push(format!("-DTALLY_SHARED_LIBRARY=\"{library}\"").into());
        let headers = format!("Plugins/Tally/{LIBRARY_MODULE}/include");
        let folders = ["Generated", "Source", "Plugins/Tally/Source/Tally/Public", &headers];
        for folder in folders.map(|name| project.join(name)).into_iter().chain([shell::root().join(ENGINE)]) {
            flags.extend(["-I".into(), folder.into()]);
        }
        generate_headers(&project)?;
        let editor_modules = plugin::editor_modules(&project.join("Plugins/Tally"))?;
        let is_for_editor = |file: &PathBuf| editor_modules.iter().any(|module| file.starts_with(module));
        let (editor_sources, sources): (Vec<_>, Vec<_>) =
            shell::files_with(&project, &["cpp"])?.into_iter().partition(is_for_editor);
        let module = toolchain::combine(&sources, project.join("Module.cpp"))?;
        Ok(Self { library: project.join("Plugins/Tally").join(library), project, flags, module, editor_sources })
    }

    /// Builds the game from the module and the tests, as sources or objects, and runs it.
    fn play(&self, inputs: [PathBuf; 2], more_flags: &[&str]) -> Result<()> {
        let mut compiler = toolchain::compiler();
        compiler.args(&self.flags).args(more_flags).args(inputs).arg("-ldl");
        let mut game = toolchain::link(&mut compiler, &self.library, &self.project.join("game"))?;
        shell::without_search_paths(&mut game).current_dir(&self.project).run()
    }
}

/// A fresh copy of the example project, with the plugin.
fn project(name: &str, builds: &[Binaries]) -> Result<PathBuf> {
    let project = shell::empty(shell::output_folder("unreal")?.join(name))?;
    shell::copy_folder(&shell::root().join("examples/unreal"), &project)?;
    plugin::package(builds, &project.join("Plugins/Tally"))?;
    Ok(project)
}

/// In place of Unreal Header Tool: an empty NAME.generated.h for each reflected header, if it keeps two of its rules.
/// A misspelt store after `TallyId` is refused too, since the picker would take it for all of them.
fn generate_headers(project: &Path) -> Result<()> {
    let generated = shell::empty(project.join("Generated"))?;
    for header in shell::files_with(project, &["h"])? {
        let text = fs::read_to_string(&header)?;
        if !text.contains("GENERATED_BODY()") && !text.contains("UENUM(") {
            continue;
        }
        let name = format!("{}.generated.h", header.file_stem().context("a header has a name")?.display());
        let last_include = text.lines().rfind(|line| line.starts_with("#include"));
        ensure!(last_include == Some(&format!("#include \"{name}\"")), "{name} must be its header's last include");
        for declaration in text.split(';').filter(|part| part.contains("Blueprint")) {
            let refused =
                ["uint16", "uint32", "uint64", "int16", "std::"].iter().find(|&kind| declaration.contains(kind));
            ensure!(refused.is_none(), "Blueprints cannot take a type in: {declaration}");
        }
        for store in text.split("TallyId = \"").skip(1).flat_map(|rest| rest.split('"').next()) {
            ensure!(STORES.contains(&store), "{} gives TallyId the store {store}", header.display());
        }
        fs::write(generated.join(name), "")?;
    }
    Ok(())
}

/// Runs the Build.cs files over a plugin that has every platform but iOS. They only look for the files.
fn build_rules() -> Result<()> {
    let file = shell::output_folder("unreal")?.join("placeholder.lib");
    fs::write(&file, "")?;
    let platforms =
        [Platform::WindowsX64, Platform::MacOs, Platform::LinuxX64, Platform::LinuxArm64, Platform::AndroidArm64];
    let builds = platforms.map(|platform| Binaries {
        platform,
        shared: Some(file.clone()),
        import: Some(file.clone()),
        archive: Some(file.clone()),
        system_libraries: vec!["-ldl".into(), "-llog".into()],
    });
    let program = csharp::build_program("tests/unreal/rules/Tally.UnrealRules.csproj")?;
    let printed = csharp::dotnet()?.arg(program).current_dir(project("every-platform", &builds)?).read()?;
    shell::expect_output(&printed, "tests/unreal/rules/expected.txt")
}
