//! The .nupkg: Tally.Core.dll, and the shared library for each desktop.

use std::path::Path;

use anyhow::{Context, Result};

use super::VERSION;
use crate::csharp;
use crate::library::{Binaries, Platform};
use crate::shell::{self, Run};

pub const ID: &str = "Tally.GameState";

/// Packs the libraries, with whatever `contents` already holds, into `output`.
pub fn pack(libraries: &[Binaries], contents: &Path, output: &Path) -> Result<()> {
    for built in libraries {
        let runtime = match built.platform {
            Platform::LinuxX64 | Platform::LinuxArm64 => built.platform.name(),
            Platform::WindowsX64 => "win-x64",
            Platform::WindowsArm64 => "win-arm64",
            Platform::MacOs => "osx",
            _ => continue,
        };
        let shared = built.shared.as_ref().context("a desktop has a shared library")?;
        shell::copy_into(shared, &contents.join("runtimes").join(runtime).join("native"))?;
    }
    shell::copy(&shell::root().join("LICENSE"), &contents.join("LICENSE.md"))?;
    shell::copy(&shell::root().join("bindings/csharp/README.md"), &contents.join("README.md"))?;

    let mut dotnet = csharp::sdk()?;
    dotnet.args(["pack", "bindings/csharp/Tally.csproj", "--disable-build-servers", "--output"]).arg(output);
    // The version would otherwise make the C# suites build their copy again.
    dotnet.arg(format!("-p:ArtifactsPath={}", shell::output_folder("nuget")?.display()));
    dotnet.args([format!("-p:PackageId={ID}"), format!("-p:Version={VERSION}")]);
    dotnet.arg(format!("-p:PackageContents={}", contents.display())).run()
}
