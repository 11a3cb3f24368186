//! `cargo xtask demo`, and how the C examples are built and started.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cpp::toolchain::{self, C_FLAGS};
use crate::library;
use crate::shell::{self, Run};

/// A program in examples/c: the file NAME.c, or the folder NAME.
#[derive(Clone, Copy)]
pub struct Example {
    pub name: &'static str,
    /// Paths, from the repository's root.
    arguments: &'static [&'static str],
}

pub const DEMO: Example =
    Example { name: "demo", arguments: &["examples/c/demo/definitions.json", "target/c/saves/demo.json"] };
pub const QUICK_START: Example = Example { name: "quick_start", arguments: &[] };

pub fn run() -> Result<()> {
    let program = DEMO.build(&library::shared()?, &[])?;
    DEMO.prepare(&mut shell::command(program))?.run()
}

impl Example {
    /// Its sources and headers.
    pub fn files(self) -> Result<Vec<PathBuf>> {
        let path = shell::root().join("examples/c").join(self.name);
        if path.is_dir() { shell::files_with(&path, &["c", "h"]) } else { Ok(vec![path.with_extension("c")]) }
    }

    pub fn sources(self) -> Result<Vec<PathBuf>> {
        Ok(self.files()?.into_iter().filter(|file| shell::has_extension(file, &["c"])).collect())
    }

    /// Compiles it, and returns the program's path.
    pub fn build(self, library: &Path, more_flags: &[&str]) -> Result<PathBuf> {
        let program = shell::output_folder("c")?.join(format!("{}{EXE_SUFFIX}", self.name));
        let mut compiler = toolchain::c_compiler();
        if cfg!(target_os = "macos") {
            compiler.arg("-rpath").args(library.parent());
        }
        compiler.args(C_FLAGS).args(more_flags).args(self.sources()?).arg(library).arg("-o").arg(&program).run()?;
        Ok(program)
    }

    /// Adds its arguments, and starts it where the files that it writes are out of the way.
    pub fn prepare(self, command: &mut Command) -> Result<&mut Command> {
        let arguments = self.arguments.iter().map(|path| shell::root().join(path));
        Ok(command.args(arguments).current_dir(shell::output_folder("c")?))
    }
}
