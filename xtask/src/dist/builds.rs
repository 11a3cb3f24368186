//! The binaries that go into the packages, and the account of what could not be built.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cross::{build, inspect};
use crate::godot::extension;
use crate::library::{self, Binaries, Platform};
use crate::tools::Missing;

#[derive(Default)]
pub struct Builds {
    pub libraries: Vec<Binaries>,
    pub extensions: Vec<(Platform, PathBuf)>,
    pub commands: Vec<(Platform, PathBuf)>,
    /// Whether Zig linked the DLLs, which then contain mingw-w64's start-up code.
    pub has_mingw: bool,
}

impl Builds {
    /// Needs nothing but Rust.
    pub fn host() -> Result<Self> {
        let extensions = vec![(Platform::host()?, extension::release()?)];
        let commands = vec![(Platform::host()?, crate::command::release()?)];
        Ok(Self { libraries: vec![library::host()?], extensions, commands, has_mingw: false })
    }

    pub fn cross(platforms: &[Platform], left_out: &mut LeftOut) -> Result<Self> {
        let mut builds = Self::default();
        for &platform in platforms {
            let is_host = Some(platform) == Platform::HOST;
            let what = if is_host { format!("{} for older systems", platform.name()) } else { platform.name().into() };
            let built = match left_out.without_tool(&what, Self::portable(platform))? {
                Some(built) => built,
                None if is_host => Self::host()?,
                None => continue,
            };
            builds.libraries.extend(built.libraries);
            builds.extensions.extend(built.extensions);
            builds.commands.extend(built.commands);
            builds.has_mingw |= built.has_mingw;
        }
        ensure!(!builds.libraries.is_empty(), "there is nothing to package:\n{left_out}");
        Ok(builds)
    }

    fn portable(platform: Platform) -> Result<Self> {
        let library = build::library(platform)?;
        inspect::library(&library)?;
        let (mut extensions, mut commands) = (Vec::new(), Vec::new());
        if let Some(extension) = build::godot_extension(platform)? {
            inspect::godot_extension(platform, &extension)?;
            extensions.push((platform, extension));
        }
        if let Some(command) = build::command(platform)? {
            inspect::command(platform, &command)?;
            commands.push((platform, command));
        }
        Ok(Self { libraries: vec![library], extensions, commands, has_mingw: platform.is_windows() })
    }
}

#[derive(Default)]
pub struct LeftOut(Vec<String>);

impl LeftOut {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes a missing tool. Any other failure is still an error.
    pub fn without_tool<T>(&mut self, what: &str, attempt: Result<T>) -> Result<Option<T>> {
        match attempt {
            Err(error) if error.is::<Missing>() => {
                self.0.push(format!("{what}: {error:#}"));
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Returns the libraries that a package can use, and notes the others.
    pub fn keep(&mut self, all: &[Binaries], usable: fn(&Binaries) -> bool, package: &str, why: &str) -> Vec<Binaries> {
        let (kept, others): (Vec<_>, Vec<_>) = all.iter().cloned().partition(usable);
        self.0.extend(others.iter().map(|built| format!("{} in {package}: {why}", built.platform.name())));
        kept
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(formatter, "Left out {line}"))
    }
}
