//! The tools that build for other platforms, and run what was built.

use super::{Source, Tool};

/// `cargo` is beside it. The standard libraries that are not listed are built from the source.
pub const RUSTC: Tool = Tool {
    name: "cross-rust",
    variable: "TALLY_CROSS_RUSTC",
    description: "Rust 1.94 or later, with rust-src and the Linux, Apple and MSVC targets",
    version: None,
    source: Source::Conda(&[
        "rust=1.94.0",
        "rust-src=1.94.0",
        "rust-std-aarch64-unknown-linux-gnu=1.94.0",
        "rust-std-x86_64-apple-darwin=1.94.0",
        "rust-std-aarch64-apple-darwin=1.94.0",
        "rust-std-aarch64-apple-ios=1.94.0",
        "rust-std-x86_64-pc-windows-msvc=1.94.0",
    ]),
    file: if cfg!(windows) { "Library/bin/rustc.exe" } else { "bin/rustc" },
};

pub const ZIGBUILD: Tool = Tool {
    name: "cargo-zigbuild",
    variable: "TALLY_ZIGBUILD",
    description: "cargo-zigbuild 0.24 with Zig 0.15",
    version: Some("cargo-zigbuild 0.24."),
    source: Source::Python(&["cargo-zigbuild==0.24.1", "ziglang==0.15.2"]),
    file: if cfg!(windows) { "Scripts/cargo-zigbuild.exe" } else { "bin/cargo-zigbuild" },
};

pub const LIPO: Tool = Tool {
    name: "llvm-lipo",
    variable: "TALLY_LIPO",
    description: "lipo or llvm-lipo",
    version: None,
    source: Source::Conda(&["llvm-tools=22.1"]),
    file: if cfg!(windows) { "Library/bin/llvm-lipo.exe" } else { "bin/llvm-lipo" },
};

pub const GLIBC_X64: Tool = Tool {
    name: "glibc-x64",
    variable: "TALLY_GLIBC_X64",
    description: "the loader of glibc 2.17 for x64, beside its libraries",
    version: None,
    source: Source::Conda(&["sysroot_linux-64=2.17"]),
    file: "x86_64-conda-linux-gnu/sysroot/lib64/ld-2.17.so",
};

pub const GLIBC_ARM64: Tool = Tool {
    name: "glibc-arm64",
    variable: "TALLY_GLIBC_ARM64",
    description: "the loader of glibc 2.17 for arm64, beside its libraries",
    version: None,
    source: Source::Conda(&["sysroot_linux-aarch64=2.17"]),
    file: "aarch64-conda-linux-gnu/sysroot/lib64/ld-2.17.so",
};

/// Debian's armel passes floats in the integer registers, as Android does.
pub const GLIBC_ARMEL: Tool = Tool {
    name: "glibc-armel",
    variable: "TALLY_GLIBC_ARMEL",
    description: "the loader of glibc for armel, beside its libraries",
    version: None,
    source: Source::Debian("libc6-armel-cross"),
    file: "usr/arm-linux-gnueabi/lib/ld-linux.so.3",
};

/// Those for the other CPUs are beside it.
pub const QEMU: Tool = Tool {
    name: "qemu-aarch64-static",
    variable: "TALLY_QEMU",
    description: "QEMU's user mode for arm64",
    version: None,
    source: Source::Debian("qemu-user-static"),
    file: "usr/bin/qemu-aarch64-static",
};

pub const WINE: Tool = Tool {
    name: "wine",
    variable: "TALLY_WINE",
    description: "Wine 10",
    version: Some("wine-10."),
    source: Source::Wine,
    file: "usr/lib/wine/wine64",
};

/// Older than 3.1.74, as in most Unity releases: those refuse what rustc makes for the Web by default.
pub const EMCC: Tool = Tool {
    name: "emcc",
    variable: "TALLY_EMCC",
    description: "Emscripten",
    version: None,
    source: Source::Conda(&["emscripten=3.1.58"]),
    file: "bin/emcc",
};
