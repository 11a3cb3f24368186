//! The release's C, C++ and Unreal examples, from which its manual cuts every snippet, and its tests of both wrappers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cpp::{consumers, sdk, toolchain};
use crate::shell::{self, Run};
use crate::{library, parallel, unreal};

/// What the release's tests expect, and what they get now. Each change has an upgrade step in the changelog.
const CHANGED: [(&str, &str, &str); 2] = [
    // Saves are format 2.
    ("tests/cpp/wrapper/saves.cpp", "info.format_version == 1", "info.format_version == 2"),
    // The accurate rule spreads consumption over the ticks that an advance covers.
    ("tests/cpp/wrapper/stores.cpp", "Three{10, 20, 2}", "Three{8, 15, 2}"),
];

pub fn test() -> Result<()> {
    let release = &super::checkout("native")?;
    for (file, then, now) in CHANGED {
        fs::write(release.join(file), fs::read_to_string(release.join(file))?.replacen(then, now, 1))?;
    }
    let built = library::host()?;
    // The SDK's headers take the place of the release's.
    let sdk = &shell::empty(release.join("sdk"))?;
    sdk::package(&built, sdk)?;
    shell::copy_folder(&sdk.join("include"), &shell::empty(release.join("include"))?)?;
    let library = &sdk.join("lib").join(built.shared.as_deref().and_then(Path::file_name).context("no library")?);
    let project = &release.join("examples/unreal");
    unreal::plugin::package(&[built], &project.join("Plugins/Tally"))?;

    let cpp = |name: &str, source: &Path| {
        let mut compiler = toolchain::compiler();
        compiler.current_dir(release).arg("-Iinclude").arg(source);
        toolchain::link(&mut compiler, library, &release.join(name))
            .and_then(|mut program| shell::without_search_paths(&mut program).current_dir(release).read())
    };
    let combined = |folder: &str, name: &str| {
        toolchain::combine(&shell::files_with(&release.join(folder), &["cpp"])?, release.join(name))
    };
    parallel::run(&[
        &|| unreal::play(project, combined("tests/unreal/plugin", "Tests.cpp")?),
        &|| cpp("wrapper", &combined("tests/cpp/wrapper", "wrapper.cpp")?).map(drop),
        &|| consumers::check_quick_starts(release, sdk, &release.join("quick starts")),
        &|| {
            let source = release.join("examples/cpp/game_loop.cpp");
            shell::expect_output(&cpp("game_loop", &source)?, source.with_extension("expected.txt"))
        },
        &|| c_demo(release, library),
    ])
}

fn c_demo(release: &Path, library: &Path) -> Result<()> {
    let mut compiler = toolchain::c_compiler();
    compiler
        .current_dir(release)
        .args(toolchain::C_FLAGS)
        .arg("-Werror")
        .args(shell::files_with(&release.join("examples/c/demo"), &["c"])?);
    let mut demo = toolchain::link(&mut compiler, library, &release.join("demo"))?;
    demo.current_dir(release).args(["examples/c/demo/definitions.json", "saves/demo.json"]);
    shell::expect_output(&shell::without_search_paths(&mut demo).read()?, release.join("examples/c/demo.expected.txt"))
}
