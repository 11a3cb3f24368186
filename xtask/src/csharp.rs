//! The C# suites. Each program is built once, against .NET Standard 2.1, and runs on both .NET and Mono.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result};

use crate::shell::{self, Run};
use crate::{cpp, library, parallel, tools};

const EXAMPLE: &str = "examples/csharp/Tally.Example.csproj";
const TESTS: &str = "tests/csharp/Tally.Tests.csproj";
const BENCHMARKS: &str = "benches/csharp/Tally.Benchmarks.csproj";

pub fn test() -> Result<()> {
    let tests = build_program(TESTS)?;
    let example = build_program(EXAMPLE)?;
    let server = cpp::build_server()?;
    build(BENCHMARKS)?;
    // The builds enforce the layout and the style too, so a separate `dotnet format` would find nothing more.
    for runtime in [dotnet, mono] {
        runtime()?.arg(&tests).env("TALLY_CPP_SERVER", &server).run()?;
        shell::expect_output(&runtime()?.arg(&example).read()?, "examples/csharp/expected-output.txt")?;
    }
    Ok(())
}

pub fn bench() -> Result<()> {
    let benchmarks = build_program(BENCHMARKS)?;
    // A target missed on .NET must not hide Mono's rows.
    let on_dotnet = dotnet()?.arg(&benchmarks).run();
    // As Unity runs it.
    let on_mono = tools::MONO.command()?.env("MONO_THREADS_SUSPEND", "preemptive").arg(&benchmarks).run();
    on_dotnet.and(on_mono)
}

/// The `dotnet` command, with the variables that Directory.Build.props reads.
pub fn dotnet() -> Result<Command> {
    let mut dotnet = sdk()?;
    dotnet.env("TALLY_NUNIT", tools::NUNIT.path()?);
    Ok(dotnet)
}

/// The same for projects that have no tests.
pub fn sdk() -> Result<Command> {
    let mut dotnet = tools::DOTNET.command()?;
    dotnet.envs([("DOTNET_CLI_TELEMETRY_OPTOUT", "1"), ("DOTNET_NOLOGO", "1"), ("MSBUILDDISABLENODEREUSE", "1")]);
    dotnet.env("TALLY_NETSTANDARD", tools::NETSTANDARD.path()?);
    Ok(dotnet)
}

fn mono() -> Result<Command> {
    let mut mono = tools::MONO.command()?;
    mono.arg("--debug");
    Ok(mono)
}

/// Compiles a project, with the analyzers' and the nullable warnings as errors.
pub fn build(project: &str) -> Result<()> {
    // Projects share the outputs of those that they refer to.
    static BUILDING: Mutex<()> = Mutex::new(());
    let _alone = parallel::lock(&BUILDING);
    dotnet()?.args(["build", project, "--configuration", "Release", "--disable-build-servers"]).run()
}

/// Builds a program, puts the native library beside it, and returns the path of its assembly.
pub fn build_program(project: &str) -> Result<PathBuf> {
    build(project)?;
    let name = Path::new(project).file_stem().context("a project has a file name")?.to_string_lossy();
    let folder = shell::output_folder("csharp")?.join("bin").join(&*name).join("release");
    shell::copy_into(&library::shared()?, &folder)?;
    Ok(folder.join(format!("{name}.dll")))
}
