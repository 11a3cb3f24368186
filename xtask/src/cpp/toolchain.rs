//! Compiling and linting C and C++.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{self, Run};
use crate::tools;

pub const C_FLAGS: [&str; 6] = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Iinclude"];
pub const WARNINGS: [&str; 7] = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef", "-Werror"];
pub const SANITIZERS: [&str; 3] = ["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
pub const AS_IN_ENGINES: [&str; 2] = ["-fno-exceptions", "-fno-rtti"];

/// The compiler in `CC`, or else `cc`.
pub fn c_compiler() -> Command {
    shell::command(env::var_os("CC").unwrap_or("cc".into()))
}

/// The compiler in `CXX`, or else `c++`.
pub fn compiler() -> Command {
    let mut compiler = shell::command(env::var_os("CXX").unwrap_or("c++".into()));
    compiler.args(["-std=c++17", "-pthread"]).args(WARNINGS);
    compiler
}

pub fn clang() -> Result<Command> {
    let mut clang = tools::CLANG.command()?;
    clang.args(["--driver-mode=g++", "-std=c++17"]).args(WARNINGS);
    Ok(clang)
}

/// Ends a compiler's command by linking the shared library, runs it, and returns a command for the program.
pub fn link(compiler: &mut Command, library: &Path, program: &Path) -> Result<Command> {
    let folder = library.parent().context("a library is in a folder")?;
    compiler.arg(library).arg(format!("-Wl,-rpath,{}", folder.display())).arg("-o").arg(program).run()?;
    Ok(shell::command(program))
}

/// The files below some folders of the repository that have one of the extensions.
pub fn files(folders: &[&str], extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let lists = folders.iter().map(|folder| shell::files_with(&shell::root().join(folder), extensions));
    Ok(lists.collect::<Result<Vec<_>>>()?.concat())
}

/// Writes a source that includes the others, so that their headers are compiled once. Unreal builds this way too.
pub fn combine(sources: &[PathBuf], combined: PathBuf) -> Result<PathBuf> {
    let include = |source: &PathBuf| format!("#include \"{}\" // NOLINT\n", source.display());
    fs::write(&combined, sources.iter().map(include).collect::<String>())?;
    Ok(combined)
}

pub fn check_format(files: &[PathBuf]) -> Result<()> {
    tools::CLANG_FORMAT.command()?.args(["--dry-run", "--Werror"]).args(files).read().map(drop)
}

pub fn tidy_c(sources: &[PathBuf]) -> Result<()> {
    tools::CLANG_TIDY.command()?.arg("--quiet").args(sources).arg("--").args(C_FLAGS).run()
}

/// The command, up to the compiler's arguments. Clang's own warnings count too.
pub fn tidy(source: &Path) -> Result<Command> {
    let mut tidy = tools::CLANG_TIDY.command()?;
    tidy.args(["--quiet", "--header-filter=(include/tally|bindings/|examples/|tests/|benches/)"]);
    tidy.arg(source).args(["--", "-std=c++17"]).args(WARNINGS);
    Ok(tidy)
}
