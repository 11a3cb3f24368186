//! Finding a tool, and installing it when it is missing.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::{Missing, Source, Tool};
use crate::parallel;
use crate::shell::{self, Run};

impl Tool {
    /// The path in the tool's environment variable, else the one on `PATH`, else a copy installed into .tools/.
    pub fn path(&self) -> Result<PathBuf> {
        if let Some(given) = env::var_os(self.variable) {
            let path = which::which(&given).or_else(|_| path::absolute(&given))?;
            ensure!(path.exists(), "{} names {}, which does not exist", self.variable, path.display());
            return Ok(path);
        }
        match which::which(self.name) {
            Ok(program) if self.accepts(&program) => Ok(program),
            _ => self.install().with_context(|| {
                Missing(format!("{} is needed: install it, and give its path in {}", self.description, self.variable))
            }),
        }
    }

    /// A command that runs the tool in the repository's root.
    pub fn command(&self) -> Result<Command> {
        self.path().map(shell::command)
    }

    fn accepts(&self, program: &Path) -> bool {
        let reported = || shell::command(program).arg("--version").read();
        self.version.is_none_or(|wanted| reported().is_ok_and(|version| version.starts_with(wanted)))
    }

    fn install(&self) -> Result<PathBuf> {
        let tools = shell::root().join(".tools");
        fs::create_dir_all(&tools)?;
        let lock = File::create(tools.join(format!("{}.lock", self.name)))?;
        lock.lock()?;

        // The receipt is written last, so an interrupted install, like a changed pin, starts again.
        let folder = tools.join(self.name);
        let receipt = folder.join("installed.txt");
        let packages = self.source.packages().join("\n");
        if !fs::read_to_string(&receipt).is_ok_and(|installed| installed == packages) {
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            self.source.install(&folder)?;
            fs::write(receipt, packages)?;
        }
        let file = folder.join(self.file);
        ensure!(file.exists(), "the installed package has no {}", file.display());
        Ok(file)
    }
}

impl Source {
    fn packages(&self) -> &[&'static str] {
        match self {
            Self::Conda(packages) | Self::Python(packages) => packages,
            Self::Debian(package) | Self::Backport(package) => std::slice::from_ref(package),
            Self::Bookworm(package, _) | Self::Npm(package) => std::slice::from_ref(package),
            Self::Wine => &[super::wine::PACKAGE],
        }
    }

    fn install(&self, folder: &Path) -> Result<()> {
        // Each of these two package managers has one cache for the machine.
        static CACHES: Mutex<()> = Mutex::new(());
        let _alone = matches!(self, Self::Conda(_) | Self::Debian(_)).then(|| parallel::lock(&CACHES));
        match self {
            Self::Conda(packages) => shell::command("micromamba")
                .args(["create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix"])
                .arg(folder)
                .args(*packages)
                .run(),
            Self::Debian(package) => unpack_debian(package, folder),
            Self::Backport(package) => super::backport::unpack(package, folder),
            Self::Bookworm(package, prepare) => {
                super::web::extract_bookworm(package, folder).and_then(|()| prepare(folder))
            }
            Self::Npm(package) => super::web::install_npm(package, folder),
            Self::Wine => super::wine::unpack(folder),
            Self::Python(packages) => install_python(packages, folder),
        }
    }
}

fn unpack_debian(package: &str, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let download = || shell::command("apt-get").args(["download", "--quiet", package]).current_dir(folder).run();
    // A new machine has no package lists yet.
    download().or_else(|_| shell::command("apt-get").args(["update", "--quiet"]).run().and_then(|()| download()))?;
    let archive = fs::read_dir(folder)?.next().context("apt-get downloaded nothing")??.path();
    shell::command("dpkg-deb").arg("--extract").arg(archive).arg(folder).run()
}

fn install_python(packages: &[&str], folder: &Path) -> Result<()> {
    shell::command(if cfg!(windows) { "python" } else { "python3" }).args(["-m", "venv"]).arg(folder).run()?;
    let pip = folder.join(if cfg!(windows) { "Scripts/pip" } else { "bin/pip" });
    shell::command(pip).args(["install", "--quiet", "--disable-pip-version-check"]).args(packages).run()
}
