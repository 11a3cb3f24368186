//! Laying out the C and C++ SDK, as the root CMakeLists.txt also does from the same templates.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::library::{Binaries, Platform};
use crate::{shell, web};

/// Fills `folder` with the headers, the libraries, and CMake and pkg-config files that work wherever it is moved.
pub fn package(binaries: &Binaries, folder: &Path) -> Result<()> {
    let Binaries { platform, shared, import, archive, system_libraries } = binaries;
    ensure!(shared.is_some() || archive.is_some(), "there is no library for {}", platform.name());
    let root = shell::root();
    shell::copy_folder(&root.join("include"), &folder.join("include"))?;
    shell::copy(&root.join("LICENSE"), &folder.join("share/doc/tally/LICENSE"))?;
    shell::copy(&root.join("bindings/cmake/prebuilt.cmake"), &folder.join("CMakeLists.txt"))?;

    let variables = [
        ("@TALLY_SHARED@", place(shared, folder, if platform.is_windows() { "bin" } else { "lib" })?),
        ("@TALLY_IMPORT@", place(import, folder, "lib")?),
        ("@TALLY_ARCHIVE@", place(archive, folder, "lib")?),
        ("@TALLY_SYSTEM_LIBRARIES@", system_libraries.join(" ")),
        ("@TALLY_WEB_OPTIONS@", if *platform == Platform::Web { web::add_to_sdk(folder)? } else { String::new() }),
        ("@TALLY_VERSION@", env!("CARGO_PKG_VERSION").to_owned()),
    ];
    let fill = |subfolder: &str, name: &str| -> Result<()> {
        let template = fs::read_to_string(root.join(format!("bindings/cmake/{name}.in")))?;
        let text = variables.iter().fold(template, |text, (variable, value)| text.replace(variable, value));
        fs::create_dir_all(folder.join(subfolder))?;
        Ok(fs::write(folder.join(subfolder).join(name), text)?)
    };
    fill("lib/cmake/tally", "tally-config.cmake")?;
    fill("lib/cmake/tally", "tally-config-version.cmake")?;
    fill("lib/pkgconfig", "tally.pc")?;
    if archive.is_some() {
        fill("lib/pkgconfig", "tally-static.pc")?;
    }
    Ok(())
}

/// Copies a library in, and returns its path within the SDK, which is empty where there is no such library.
fn place(library: &Option<PathBuf>, folder: &Path, subfolder: &str) -> Result<String> {
    let Some(library) = library else { return Ok(String::new()) };
    let path = format!("{subfolder}/{}", shell::file_name(library)?);
    shell::copy(library, &folder.join(&path))?;
    Ok(path)
}
