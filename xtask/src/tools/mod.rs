//! The tools that the commands need, and where each comes from.

mod backport;
pub mod cross;
mod locate;
pub mod web;
mod wine;

use std::fmt;

/// The error for a tool that is neither there nor to be had, as opposed to one that ran and failed.
#[derive(Debug)]
pub struct Missing(pub String);

impl fmt::Display for Missing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

pub struct Tool {
    /// The program's name on `PATH`, and its folder in .tools/.
    name: &'static str,
    /// The environment variable that gives its path outright.
    variable: &'static str,
    /// What to ask a person to install.
    description: &'static str,
    /// How `--version` must begin for a program on `PATH` to be used.
    version: Option<&'static str>,
    source: Source,
    /// Its path within its folder in .tools/.
    file: &'static str,
}

enum Source {
    /// Pinned conda-forge packages, installed with micromamba.
    Conda(&'static [&'static str]),
    /// A Debian package, unpacked without being installed.
    Debian(&'static str),
    /// A program from a newer Debian suite, unpacked with its libraries.
    Backport(&'static str),
    /// A package of Debian 12, unpacked with all that it needs, and what makes it run from that folder.
    Bookworm(&'static str, fn(&std::path::Path) -> anyhow::Result<()>),
    /// A pinned Node package.
    Npm(&'static str),
    /// Pinned Python packages, in a virtual environment.
    Python(&'static [&'static str]),
    /// Wine from Debian, unpacked with its libraries.
    Wine,
}

pub const DOTNET: Tool = Tool {
    name: "dotnet",
    variable: "TALLY_DOTNET",
    description: "the .NET 10 SDK",
    version: Some("10."),
    source: Source::Conda(&["dotnet=10.0.100"]),
    file: if cfg!(windows) { "dotnet/dotnet.exe" } else { "lib/dotnet/dotnet" },
};

pub const MONO: Tool = Tool {
    name: "mono",
    variable: "TALLY_MONO",
    description: "Mono 6.12",
    version: Some("Mono JIT compiler version 6.1"),
    source: Source::Conda(&["mono=6.12"]),
    file: "bin/mono",
};

pub const NETSTANDARD: Tool = Tool {
    name: "netstandard",
    variable: "TALLY_NETSTANDARD",
    description: "netstandard.dll from the NETStandard.Library.Ref 2.1.0 pack",
    version: None,
    source: Source::Conda(&["dotnet-sdk=3.1.426"]),
    file: if cfg!(windows) {
        "dotnet/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll"
    } else {
        "lib/dotnet/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll"
    },
};

pub const NUNIT: Tool = Tool {
    name: "nunit-framework",
    variable: "TALLY_NUNIT",
    description: "nunit.framework.dll from NUnit 2.6",
    version: None,
    source: Source::Debian("libnunit-framework2.6.3-cil"),
    file: "usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll",
};

pub const CLANG: Tool = Tool {
    name: "clang",
    variable: "TALLY_CLANG",
    description: "Clang, for C and C++",
    version: None,
    source: Source::Conda(&["clangxx=22.1.0"]),
    file: "bin/clang",
};

pub const CLANG_FORMAT: Tool = Tool {
    name: "clang-format",
    variable: "TALLY_CLANG_FORMAT",
    description: "clang-format 22",
    version: Some("clang-format version 22."),
    source: Source::Conda(&["clang-format=22.1"]),
    file: "bin/clang-format",
};

pub const CLANG_TIDY: Tool = Tool {
    name: "clang-tidy",
    variable: "TALLY_CLANG_TIDY",
    description: "clang-tidy",
    version: None,
    source: Source::Conda(&["clang-tools=22.1.0", "clangxx=22.1.0"]),
    file: "bin/clang-tidy",
};

pub const VALGRIND: Tool = Tool {
    name: "valgrind",
    variable: "TALLY_VALGRIND",
    description: "Valgrind",
    version: None,
    source: Source::Conda(&["valgrind=3.27"]),
    file: "bin/valgrind",
};

pub const CMAKE: Tool = Tool {
    name: "cmake",
    variable: "TALLY_CMAKE",
    description: "CMake",
    version: None,
    source: Source::Conda(&["cmake=4.4"]),
    file: "bin/cmake",
};

pub const PKG_CONFIG: Tool = Tool {
    name: "pkg-config",
    variable: "TALLY_PKG_CONFIG",
    description: "pkg-config",
    version: None,
    source: Source::Conda(&["pkg-config=0.29.2"]),
    file: "bin/pkg-config",
};

pub const GODOT: Tool = Tool {
    name: "godot",
    variable: "TALLY_GODOT",
    description: "the Godot 4.6 editor",
    version: Some("4.6."),
    source: Source::Backport("godot"),
    file: "usr/bin/godot",
};

pub const GODOT_TEMPLATE: Tool = Tool {
    name: "godot-template-release",
    variable: "TALLY_GODOT_TEMPLATE",
    description: "the release export template that matches the Godot editor",
    version: Some("4.6."),
    source: Source::Backport("godot-template-release"),
    file: "usr/bin/godot-template-release",
};

/// `gdformat` is beside it.
pub const GDLINT: Tool = Tool {
    name: "gdlint",
    variable: "TALLY_GDLINT",
    description: "gdlint and gdformat, from gdtoolkit 4.5",
    version: Some("gdlint 4.5."),
    source: Source::Python(&["gdtoolkit==4.5.0"]),
    file: if cfg!(windows) { "Scripts/gdlint.exe" } else { "bin/gdlint" },
};

pub const ACTIONLINT: Tool = Tool {
    name: "actionlint",
    variable: "TALLY_ACTIONLINT",
    description: "actionlint",
    version: None,
    source: Source::Conda(&["actionlint=1.7.12"]),
    file: "bin/actionlint",
};

const MMDEBSTRAP: Tool = Tool {
    name: "mmdebstrap",
    variable: "TALLY_MMDEBSTRAP",
    description: "mmdebstrap",
    version: None,
    source: Source::Debian("mmdebstrap"),
    file: "usr/bin/mmdebstrap",
};

const PATCHELF: Tool = Tool {
    name: "patchelf",
    variable: "TALLY_PATCHELF",
    description: "patchelf",
    version: None,
    source: Source::Debian("patchelf"),
    file: "usr/bin/patchelf",
};
