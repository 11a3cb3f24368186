//! Programs from a Debian suite that is newer than this machine's, unpacked with all the libraries that they need.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{MMDEBSTRAP, PATCHELF};
use crate::shell::{self, Run};

const SUITE: &str = "forky";

/// The package must hold a program of its own name.
pub fn unpack(package: &str, folder: &Path) -> Result<()> {
    extract(SUITE, package, folder)?;
    relocate(&folder.join("usr/bin").join(package), folder)?;
    relocate_pulse(folder)
}

/// PulseAudio names an absolute search path of its own, which would hide the program's.
pub fn relocate_pulse(folder: &Path) -> Result<()> {
    let pulse = fs::canonicalize(libraries(folder).join("libpulse.so.0"))?;
    PATCHELF.command()?.args(["--set-rpath", &search_path(folder)]).arg(pulse).run()
}

pub fn extract(suite: &str, package: &str, folder: &Path) -> Result<()> {
    // The bootstrap runs an apt of its own, which does not read this machine's settings.
    let setting = shell::command("apt-config").args(["dump", "Acquire::Check-Valid-Until"]).read()?;
    MMDEBSTRAP
        .command()?
        .args(["--quiet", "--variant=extract", &format!("--include={package}")])
        .args(setting.lines().map(|line| format!("--aptopt={line}")))
        .arg(suite)
        .arg(folder)
        .run()
}

/// Makes a program use the loader and the libraries that were extracted into `folder`.
pub fn relocate(program: &Path, folder: &Path) -> Result<()> {
    let loader = if ARCH == "aarch64" { "ld-linux-aarch64.so.1" } else { "ld-linux-x86-64.so.2" };
    let mut patchelf = PATCHELF.command()?;
    patchelf.arg("--set-interpreter").arg(libraries(folder).join(loader));
    patchelf.args(["--force-rpath", "--set-rpath", &search_path(folder)]).arg(program).run()
}

pub fn libraries(folder: &Path) -> PathBuf {
    folder.join(format!("usr/lib/{ARCH}-linux-gnu"))
}

fn search_path(folder: &Path) -> String {
    format!("{0}:{0}/pulseaudio", libraries(folder).display())
}
