//! Linking the static library beside another one that was written in Rust.

use std::path::Path;

use anyhow::{Context, Result};

use super::toolchain;
use crate::library::Binaries;
use crate::shell::{self, Run};

pub fn test(builds: &[&Binaries], folder: &Path) -> Result<()> {
    let (neighbour, program) = (folder.join("libneighbour.a"), folder.join("with neighbour"));
    // Link-time optimisation decides which symbols share an object.
    for lto in ["-Clto=off", "-Clto=fat"] {
        let mut rustc = shell::command("rustc");
        rustc.args(["--edition=2024", "--crate-type=staticlib", "-Dwarnings", lto, "tests/cpp/neighbour/lib.rs"]);
        rustc.args(["-Cstrip=debuginfo", "-o"]).arg(&neighbour).run()?;
        for built in builds {
            let tally = built.archive.as_ref().context("there is no static library")?;
            for order in [[tally, &neighbour], [&neighbour, tally]] {
                let mut compiler = toolchain::c_compiler();
                compiler.args(["-Iinclude", "tests/cpp/neighbour/main.c"]).args(order).args(&built.system_libraries);
                compiler.arg("-o").arg(&program).run()?;
                shell::command(&program).run()?;
            }
        }
    }
    Ok(())
}
