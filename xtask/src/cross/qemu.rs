//! The Linux machines that QEMU imitates.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::targets::GLIBC;
use super::zig;
use crate::shell::{self, Run};
use crate::tools::Tool;
use crate::tools::cross::{GLIBC_ARM64, GLIBC_ARMEL, GLIBC_X64, QEMU};

pub struct Guest {
    cpu: &'static str,
    abi: &'static str,
    pub loader: &'static Tool,
    /// Whether a stand-in for bionic lets it load a library for Android.
    is_android: bool,
}

pub const LINUX_ARM64: Guest = Guest { cpu: "aarch64", abi: "gnu", loader: &GLIBC_ARM64, is_android: false };
pub const ANDROID_ARM64: Guest = Guest { cpu: "aarch64", abi: "gnu", loader: &GLIBC_ARM64, is_android: true };
pub const ANDROID_ARMV7: Guest = Guest { cpu: "arm", abi: "gnueabi", loader: &GLIBC_ARMEL, is_android: true };
pub const ANDROID_X64: Guest = Guest { cpu: "x86_64", abi: "gnu", loader: &GLIBC_X64, is_android: true };

impl Guest {
    pub fn compiler(&self, language: &str) -> Result<Command> {
        let mut compiler = zig::compiler(language, &format!("{}-linux-{}.{GLIBC}", self.cpu, self.abi))?;
        compiler.args(self.is_android.then_some("-Wl,--allow-shlib-undefined"));
        Ok(compiler)
    }

    /// Puts what its programs need into their working folder.
    pub fn prepare(&self, folder: &Path) -> Result<()> {
        if !self.is_android {
            return Ok(());
        }
        let mut compiler = self.compiler("cc")?;
        compiler.args(["-shared", "-O1", "-Wl,--version-script=tests/packages/android/bionic.map"]);
        compiler.args(["tests/packages/android/bionic.c", "-o"]).arg(folder.join("libc.so")).run()?;
        // These need only exist, since glibc has their functions.
        ["libdl.so", "libm.so"].iter().try_for_each(|name| shell::copy(&folder.join("libc.so"), &folder.join(name)))
    }

    pub fn qemu(&self) -> Result<Command> {
        let mut qemu = shell::command(QEMU.path()?.with_file_name(format!("qemu-{}-static", self.cpu)));
        qemu.args(if self.is_android { &["-E", "LD_PRELOAD=./libc.so"][..] } else { &[] });
        Ok(qemu)
    }
}
