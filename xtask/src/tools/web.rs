//! The tools of the browser's tests, and how Debian 12's Emscripten and Chromium are made to run from a folder.

use std::env::consts::ARCH;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::cross::EMCC;
use super::{Source, Tool, backport};
use crate::shell::{self, Run};

/// It has the C library of Unity 2022.3's 3.1.8.
pub const EMCC_OLD: Tool = Tool {
    name: "emcc-3.1.6",
    variable: "TALLY_EMCC_OLD",
    description: "emcc of Emscripten 3.1.6",
    version: None,
    source: Source::Bookworm("emscripten", prepare_emscripten),
    file: "emcc",
};

pub const EMCC_NEW: Tool = Tool {
    name: "emcc-4.0",
    variable: "TALLY_EMCC_NEW",
    description: "emcc of Emscripten 4.0",
    version: None,
    source: Source::Conda(&["emscripten=4.0.9"]),
    file: "bin/emcc",
};

pub const CHROMIUM: Tool = Tool {
    name: "chromium-headless-shell",
    variable: "TALLY_CHROMIUM",
    description: "Chromium",
    version: None,
    source: Source::Bookworm("chromium-headless-shell", prepare_chromium),
    file: BROWSER,
};

pub const PLAYWRIGHT: Tool = Tool {
    name: "playwright-core-module",
    variable: "TALLY_PLAYWRIGHT",
    description: "the folder of the Node module playwright-core",
    version: None,
    source: Source::Npm("playwright-core@1.66.1"),
    file: "node_modules/playwright-core",
};

pub const COLYSEUS: Tool = Tool {
    name: "colyseus-schema-module",
    variable: "TALLY_COLYSEUS",
    description: "the folder of the Node module @colyseus/schema",
    version: None,
    source: Source::Npm("@colyseus/schema@5.0.34"),
    file: "node_modules/@colyseus/schema",
};

pub const ESLINT: Tool = Tool {
    name: "eslint",
    variable: "TALLY_ESLINT",
    description: "ESLint 10",
    version: Some("v10."),
    source: Source::Npm("eslint@10.17.0"),
    file: "node_modules/.bin/eslint",
};

const BROWSER: &str = "usr/lib/chromium/chromium-headless-shell";

/// In place of a script and settings that look under /usr.
const EMCC_SCRIPT: &str = r#"#!/bin/sh
usr=$(dirname "$0")/usr
export EM_LLVM_ROOT="$usr/bin" EM_BINARYEN_ROOT="$usr" EM_NODE_JS="$(command -v node)" NODE_PATH="$usr/share/nodejs"
PATH="$usr/bin:$PATH" exec "$usr/bin/python3" "$usr/share/emscripten/emcc.py" "$@"
"#;

pub(super) fn extract_bookworm(package: &str, folder: &Path) -> Result<()> {
    backport::extract("bookworm", package, folder)?;
    // Later suites have all their libraries under /usr, which is where a relocated program looks.
    for library in fs::read_dir(folder.join(format!("lib/{ARCH}-linux-gnu")))? {
        let library = library?;
        fs::rename(library.path(), backport::libraries(folder).join(library.file_name()))?;
    }
    Ok(())
}

pub(super) fn install_npm(package: &str, folder: &Path) -> Result<()> {
    let options = ["install", "--silent", "--ignore-scripts", "--no-audit", package, "--prefix"];
    with_node("npm")?.args(options).arg(folder).run()
}

/// A command that finds the Node which comes with Emscripten.
pub fn with_node(program: impl AsRef<OsStr>) -> Result<Command> {
    let mut command = shell::command(program);
    command.env("PATH", shell::path_with(&EMCC.path()?)?);
    Ok(command)
}

fn prepare_chromium(folder: &Path) -> Result<()> {
    backport::relocate(&folder.join(BROWSER), folder)?;
    backport::relocate_pulse(folder)
}

fn prepare_emscripten(folder: &Path) -> Result<()> {
    let llvm = ["clang-14", "lld-14", "llvm-ar-14", "llvm-nm-14", "llvm-objcopy-14"];
    for program in llvm.into_iter().chain(["python3", "wasm-emscripten-finalize", "wasm-metadce", "wasm-opt"]) {
        backport::relocate(&folder.join("usr/bin").join(program).canonicalize()?, folder)?;
    }
    fs::write(folder.join(EMCC_OLD.file), EMCC_SCRIPT)?;
    shell::command("chmod").arg("+x").arg(folder.join(EMCC_OLD.file)).run()
}
