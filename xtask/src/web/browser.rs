//! Builds tests/web's game on the SDK with each Emscripten, and has Chromium save, restart and load.

use std::path::Path;

use anyhow::{Context, Result};

use crate::cpp;
use crate::library::Binaries;
use crate::shell::{self, Run};
use crate::tools::cross::EMCC;
use crate::tools::web::{CHROMIUM, EMCC_NEW, EMCC_OLD, ESLINT, PLAYWRIGHT, with_node};
use crate::tools::{PKG_CONFIG, Tool};

const GAME: &str = "tests/web/game.c";

/// `-O2` runs wasm-opt, as a release build does. The one that is packaged with 4.0 is too old for it.
const BUILDS: [(&str, &Tool, &str); 3] =
    [("3.1.6", &EMCC_OLD, "-O2"), ("3.1.58", &EMCC, "-O2"), ("4.0", &EMCC_NEW, "-O1")];

pub fn test(binaries: &Binaries) -> Result<()> {
    cpp::toolchain::check_format(&[GAME.into()])?;
    let scripts = ["bindings/web", "tests/web", "benches/colyseus"];
    with_node(ESLINT.path()?)?.args(["--config", "tests/web/eslint.config.mjs"]).args(scripts).run()?;

    let folder = shell::empty(shell::output_folder("cross/browser")?)?;
    cpp::sdk::package(binaries, &folder.join("sdk"))?;
    let mut pkg_config = PKG_CONFIG.command()?;
    pkg_config.current_dir(&folder).env("PKG_CONFIG_PATH", "sdk/lib/pkgconfig");
    let sdk_options = pkg_config.args(["--cflags", "--libs", "tally-static"]).read()?;

    for (name, emcc, level) in BUILDS {
        let options = [level].into_iter().chain(sdk_options.split_whitespace());
        build(emcc, &options.collect::<Vec<_>>(), &folder, name)
            .and_then(|()| play(&folder.join(name)))
            .with_context(|| format!("with Emscripten {name}"))?;
    }
    Ok(())
}

fn build(emcc: &Tool, options: &[&str], folder: &Path, name: &str) -> Result<()> {
    let (emcc, script) = (emcc.path()?, shell::empty(folder.join(name))?.join("game.js"));
    let mut compiler = with_node(&emcc)?;
    compiler.current_dir(folder).arg(shell::root().join(GAME)).arg("-Wall").args(options);
    // Emscripten comes with its checking libc built. The rest is for the tests' page.
    compiler.args(["-sASSERTIONS", "-sEXPORTED_RUNTIME_METHODS=ccall,FS,addRunDependency,removeRunDependency"]);
    compiler.args(["-sALLOW_MEMORY_GROWTH", "-sTOTAL_STACK=512KB", "-o"]).arg(script).run()
}

fn play(game: &Path) -> Result<()> {
    let mut node = with_node("node")?;
    node.env("TALLY_CHROMIUM", CHROMIUM.path()?).env("TALLY_PLAYWRIGHT", PLAYWRIGHT.path()?);
    node.env("TALLY_WEB_GAME", game);
    node.args(["--test", "--test-reporter=spec", "tests/web/saves.test.mjs"]).run()
}
