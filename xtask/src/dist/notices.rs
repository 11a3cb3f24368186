//! The licences of the code that is compiled into a package's binaries.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{MetadataCommand, Package};

use super::builds::Builds;
use crate::cross::{targets, zig};
use crate::shell::{self, Run};

pub const FILE: &str = "THIRD-PARTY-NOTICES.md";

const INTRODUCTION: &str = "# Third-party notices\n\n\
    Tally's binaries contain the code below, unmodified. Ship this file and Tally's own licence with your game.\n\n\
    | Code | Licence | Source |\n|---|---|---|\n\
    | Rust's standard library, copyright the Rust Project Contributors | MIT OR Apache-2.0 | \
    https://github.com/rust-lang/rust |\n\
    | LLVM's libunwind, where the system has no unwinder | Apache-2.0 WITH LLVM-exception | https://llvm.org |\n";

pub struct Notices(String);

impl Notices {
    /// For one of the workspace's crates.
    pub fn new(package: &str, builds: &Builds) -> Result<Self> {
        let mut text = INTRODUCTION.to_owned();
        // Many crates share a text.
        let mut licences = BTreeMap::<String, Vec<String>>::new();
        for dependency in dependencies(package, builds)? {
            let Package { name, version, license, repository, .. } = &dependency;
            let license = license.as_deref().with_context(|| format!("{name} states no licence"))?;
            writeln!(text, "| {name} {version} | {license} | {} |", repository.as_deref().unwrap_or_default())?;
            for licence in texts(&dependency)? {
                licences.entry(licence).or_default().push(name.to_string());
            }
        }
        if builds.has_mingw {
            text += "| mingw-w64's start-up code, on Windows | ZPL-2.1 | https://www.mingw-w64.org |\n";
            licences
                .insert(fs::read_to_string(zig::folder()?.join("lib/libc/mingw/COPYING"))?, vec!["mingw-w64".into()]);
        }
        let mut licences: Vec<_> = licences.into_iter().map(|(licence, names)| (names, licence)).collect();
        licences.sort();
        for (names, licence) in licences {
            write!(text, "\n## {}\n\n````text\n{}\n````\n", names.join(", "), licence.trim_end())?;
        }
        Ok(Self(text))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        Ok(fs::write(folder.join(FILE), &self.0)?)
    }
}

/// Not macros and build scripts, which leave none of their own code behind.
fn dependencies(package: &str, builds: &Builds) -> Result<Vec<Package>> {
    let triples = || builds.libraries.iter().flat_map(|built| targets::of(built.platform)).map(|target| target.triple);
    let mut tree = shell::cargo();
    tree.args(["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--package", package]);
    let tree = tree.args(triples().map(|triple| format!("--target={triple}"))).read()?;
    let used: BTreeSet<Vec<_>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();

    let filters: Vec<_> = triples().map(|triple| format!("--filter-platform={triple}")).collect();
    let mut packages = MetadataCommand::new().current_dir(shell::root()).other_options(filters).exec()?.packages;
    packages.retain(|package| {
        package.source.is_some() && used.contains(&vec![package.name.as_str(), &format!("v{}", package.version)])
    });
    Ok(packages)
}

fn texts(package: &Package) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for file in super::entries(package.manifest_path.parent().context("a manifest is in a folder")?.as_ref())? {
        let name = shell::file_name(&file)?.to_uppercase();
        if file.is_file() && ["LICEN", "COPY", "NOTICE", "UNLICEN"].iter().any(|start| name.starts_with(start)) {
            texts.push(fs::read_to_string(file)?.replace("\r\n", "\n"));
        }
    }
    // The `godot` crates have no such file. Their licence asks only that users are told where it and the source are.
    if texts.is_empty() && package.license.as_deref() == Some("MPL-2.0") {
        texts.push("Under the Mozilla Public License 2.0, which is at https://mozilla.org/MPL/2.0/.".into());
    }
    ensure!(!texts.is_empty(), "{} ships no licence text", package.name);
    Ok(texts)
}
