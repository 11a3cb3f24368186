//! How each platform's libraries are built on any machine.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::library::Platform;
use crate::shell;

/// The oldest glibc that the Linux libraries work with, which is that of Unreal 5.1's toolchain.
pub const GLIBC: &str = "2.17";

/// What Google Play asks of a 64-bit library.
pub const ANDROID_PAGE_SIZE: u64 = 16384;

/// One run of the compiler. A platform with several has their files combined.
pub struct Target {
    pub platform: Platform,
    pub triple: &'static str,
    /// What links the shared library, if there is one. A static library needs no linker and no SDK.
    pub linker: Option<Linker>,
    pub archive: bool,
    pub std: Std,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Linker {
    Zig,
    /// Rust's own copy. Zig's linker for macOS cannot limit the exports.
    MachLld,
    Ndk,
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
    use {Linker::*, Platform::*, Std::*};
    &[
        target(LinuxX64,     "x86_64-unknown-linux-gnu",  Some(Zig),     true,  Prebuilt),
        target(LinuxArm64,   "aarch64-unknown-linux-gnu", Some(Zig),     true,  Prebuilt),
        // Any compiler can use the DLL, but a static library must be made for MSVC.
        target(WindowsX64,   "x86_64-pc-windows-gnullvm", Some(Zig),     false, FromSource),
        target(WindowsX64,   "x86_64-pc-windows-msvc",    None,          true,  Prebuilt),
        target(MacOs,        "x86_64-apple-darwin",       Some(MachLld), true,  Prebuilt),
        target(MacOs,        "aarch64-apple-darwin",      Some(MachLld), true,  Prebuilt),
        target(Ios,          "aarch64-apple-ios",         None,          true,  Prebuilt),
        target(AndroidArm64, "aarch64-linux-android",     Some(Ndk),     true,  FromSource),
        target(Web,          "wasm32-unknown-emscripten", None,          true,  PlainWasm),
    ]
};

const fn target(platform: Platform, triple: &'static str, linker: Option<Linker>, archive: bool, std: Std) -> Target {
    Target { platform, triple, linker, archive, std }
}

pub fn of(platform: Platform) -> impl Iterator<Item = &'static Target> {
    TARGETS.iter().filter(move |target| target.platform == platform)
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
