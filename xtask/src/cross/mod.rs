//! Building for other platforms, and `cargo xtask cross`, which checks those builds.

mod android;
mod apple;
pub mod build;
pub mod inspect;
mod link;
mod play;
mod qemu;
pub mod targets;
pub mod zig;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::play::{Machine, Transcript};
use crate::library::Platform;
use crate::web;

/// Checks the chosen platforms, or all when none is chosen. A failure does not stop the later ones.
pub fn run(chosen: &[Platform]) -> Result<()> {
    ensure!(Platform::HOST == Some(Platform::LinuxX64), "the cross checks run on Linux x64");
    let expected = Transcript::of_this_machine()?;
    let (mut summary, mut passed) = (String::new(), true);
    for &platform in if chosen.is_empty() { Platform::value_variants() } else { chosen } {
        eprintln!("== {}", platform.name());
        let outcome = check(platform, &expected);
        passed &= outcome.is_ok();
        let outcome = outcome.unwrap_or_else(|error| format!("FAILED: {error:#}"));
        eprintln!("== {outcome}");
        summary += &format!("{:14} {outcome}\n", platform.name());
    }
    print!("{summary}");
    ensure!(passed, "a platform failed");
    Ok(())
}

/// Returns how far the platform could be checked.
fn check(platform: Platform, expected: &Transcript) -> Result<String> {
    let binaries = build::library(platform)?;
    inspect::library(&binaries)?;
    let reach = if let Some(machine) = Machine::for_platform(platform) {
        expected.expect(&machine.play(&binaries)?)?;
        let browser = (platform == Platform::Web).then(|| web::browser::test(&binaries)).transpose()?;
        let browser = browser.map_or("", |()| "; saved across restarts of Chromium");
        format!("ran under {}, with this machine's saves and hashes{browser}", machine.name())
    } else {
        "built and inspected".to_owned()
    };
    Ok(reach + &inspect::size(&binaries)?.map(|size| format!("; {} kB", size / 1000)).unwrap_or_default())
}
