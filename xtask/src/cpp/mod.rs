//! The C++ suites, and the SDK.

pub mod consumers;
mod headers;
mod neighbour;
pub mod sdk;
pub mod toolchain;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::Result;

use self::toolchain::{AS_IN_ENGINES, SANITIZERS};
use crate::shell::{self, Run};
use crate::{library, parallel};

/// The one source of the scenario player, which needs only C++17 and `include`. Give it `scenarios()`.
pub const PLAYER: &str = "tests/cpp/player/main.cpp";
const SERVER: &str = "tests/cpp/server/main.cpp";
const BENCHMARKS: &str = "benches/cpp/main.cpp";

pub fn scenarios() -> Result<Vec<PathBuf>> {
    toolchain::files(&["tests/scenarios"], &["json"])
}

/// Writes one source with all the wrapper's tests into `folder`.
pub fn wrapper_tests(folder: &Path) -> Result<PathBuf> {
    toolchain::combine(&toolchain::files(&["tests/cpp/wrapper"], &["cpp"])?, folder.join("wrapper.cpp"))
}

pub fn test() -> Result<()> {
    let mut files = toolchain::files(&["include/tally"], &["h", "hpp"])?;
    files.push(shell::root().join("include/tally.hpp"));
    files.extend(toolchain::files(&["tests/cpp", "examples/cpp", "benches/cpp"], &["c", "h", "cpp", "hpp"])?);
    toolchain::check_format(&files)?;

    let library = &library::shared()?;
    let folder = &shell::empty(shell::output_folder("cpp/run")?)?;
    let wrapper = &wrapper_tests(folder)?;
    let sanitized = |name: &str, source: &Path, flags: &[&str]| -> Result<Command> {
        toolchain::tidy(source)?.arg("-Iinclude").args(flags).run()?;
        let mut compiler = toolchain::compiler();
        compiler.arg("-Iinclude").args(SANITIZERS).args(flags).arg(source);
        let mut program = toolchain::link(&mut compiler, library, &folder.join(name))?;
        program.current_dir(folder);
        Ok(program)
    };
    let example = |name: &str| {
        let source = shell::root().join(format!("examples/cpp/{name}.cpp"));
        shell::expect_output(&sanitized(name, &source, &[])?.read()?, source.with_extension("expected.txt"))
    };
    parallel::run(&[
        &consumers::test,
        &|| sanitized("wrapper", wrapper, &[])?.run(),
        &|| sanitized("player", PLAYER.as_ref(), &AS_IN_ENGINES)?.args(scenarios()?).read().map(drop),
        &|| toolchain::tidy(BENCHMARKS.as_ref())?.arg("-Iinclude").run(),
        // Sanitizers would triple the time that they take to compile.
        &|| build_benchmarks(&["-O0"], folder)?.arg("--small").read().map(drop),
        &|| toolchain::tidy(SERVER.as_ref())?.arg("-Iinclude").run(),
        &|| shell::command(build_server()?).args(["play", "next"].repeat(40)).read().map(drop),
        &|| example("co_op"),
        &|| example("game_loop"),
        &|| example("load_menu"),
        &|| example("shop"),
        &|| example("quick_start"),
        &|| headers::among_engine_macros(|| Ok(toolchain::compiler()), "default", library),
        &|| headers::among_engine_macros(toolchain::clang, "clang", library),
        &headers::refuse_misuse,
        &|| headers::refuse_another_release(library),
    ])
}

/// Builds the server from which other hosts' tests get messages. Its source lists the commands that it takes.
pub fn build_server() -> Result<PathBuf> {
    static BUILT: Mutex<Option<PathBuf>> = Mutex::new(None);
    parallel::once(&BUILT, || {
        let program = shell::output_folder("cpp")?.join("server");
        toolchain::link(toolchain::compiler().args(["-Iinclude", SERVER]), &library::shared()?, &program)?;
        Ok(program)
    })
}

pub fn bench() -> Result<()> {
    build_benchmarks(&["-O2", "-DNDEBUG"], &shell::output_folder("cpp")?)?.run()
}

/// The program starts in `folder`, where it saves its slots.
fn build_benchmarks(flags: &[&str], folder: &Path) -> Result<Command> {
    let mut compiler = toolchain::compiler();
    compiler.args(["-Iinclude", BENCHMARKS]).args(flags);
    let mut program = toolchain::link(&mut compiler, &library::shared()?, &folder.join("benchmarks"))?;
    program.current_dir(folder);
    Ok(program)
}
