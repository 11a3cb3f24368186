//! How each platform's libraries are built on any machine.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::library::Platform;
use crate::shell;

/// The oldest glibc that the Linux libraries work with, which is that of Unreal 5.1's toolchain.
pub const GLIBC: &str = "2.17";

/// One run of the compiler. A platform with several has their files combined.
pub struct Target {
    pub platform: Platform,
    pub triple: &'static str,
    /// A static library needs none.
    pub linker: Option<Linker>,
    pub std: Std,
    pub outputs: &'static [Output],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Shared,
    Archive,
    /// For Godot.
    Extension,
    Command,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Linker {
    Zig,
    /// Rust's own copy. Zig's linker for macOS cannot limit the exports.
    MachLld,
    /// Rust's own copy, with what android.rs makes.
    AndroidLld,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Std {
    Prebuilt,
    FromSource,
    /// From source, with no unwinding and no instruction newer than WebAssembly 1.0.
    PlainWasm,
}

#[rustfmt::skip]
pub const TARGETS: &[Target] = {
    use {Linker::*, Output::*, Platform::*, Std::*};
    const ALL: &[Output] = &[Shared, Archive, Extension, Command];
    &[
        target(LinuxX64,     "x86_64-unknown-linux-gnu",   Some(Zig),        Prebuilt,   ALL),
        target(LinuxArm64,   "aarch64-unknown-linux-gnu",  Some(Zig),        Prebuilt,   ALL),
        // Any compiler can use a DLL, but a static library must be made for MSVC.
        target(WindowsX64,   "x86_64-pc-windows-gnullvm",  Some(Zig),        FromSource, &[Shared, Extension, Command]),
        target(WindowsX64,   "x86_64-pc-windows-msvc",     None,             Prebuilt,   &[Archive]),
        target(WindowsArm64, "aarch64-pc-windows-gnullvm", Some(Zig),        FromSource, &[Shared, Extension, Command]),
        target(WindowsArm64, "aarch64-pc-windows-msvc",    None,             FromSource, &[Archive]),
        target(MacOs,        "x86_64-apple-darwin",        Some(MachLld),    Prebuilt,   ALL),
        target(MacOs,        "aarch64-apple-darwin",       Some(MachLld),    Prebuilt,   ALL),
        target(Ios,          "aarch64-apple-ios",          Some(MachLld),    Prebuilt,   &[Archive, Extension]),
        target(AndroidArm64, "aarch64-linux-android",      Some(AndroidLld), FromSource, &[Shared, Archive, Extension]),
        target(AndroidArmv7, "armv7-linux-androideabi",    Some(AndroidLld), FromSource, &[Shared, Archive]),
        target(AndroidX64,   "x86_64-linux-android",       Some(AndroidLld), FromSource, &[Shared, Archive, Extension]),
        target(Web,          "wasm32-unknown-emscripten",  None,             PlainWasm,  &[Archive]),
    ]
};

const fn target(
    platform: Platform,
    triple: &'static str,
    linker: Option<Linker>,
    std: Std,
    outputs: &'static [Output],
) -> Target {
    Target { platform, triple, linker, std, outputs }
}

pub fn of(platform: Platform) -> impl Iterator<Item = &'static Target> {
    TARGETS.iter().filter(move |target| target.platform == platform)
}

pub fn making(platform: Platform, output: Output) -> impl Iterator<Item = &'static Target> {
    of(platform).filter(move |target| target.outputs.contains(&output))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Crate {
    Library,
    Godot,
    Command,
}

impl Crate {
    pub fn package(self) -> &'static str {
        match self {
            Self::Library => "tally",
            Self::Godot => "tally-godot",
            Self::Command => crate::command::PACKAGE,
        }
    }

    pub fn exports(self) -> Result<BTreeSet<String>> {
        if self == Self::Godot {
            return Ok(["tally_godot_init".to_owned()].into());
        }
        let header = fs::read_to_string(shell::root().join("include/tally.h"))?;
        let names = header.lines().filter_map(|line| line.strip_prefix("tally_status ")?.split_once('('));
        let names: BTreeSet<_> = names.map(|(name, _)| name.to_owned()).collect();
        ensure!(names.contains("tally_abi_version"), "cannot find the declarations in tally.h");
        Ok(names)
    }
}
