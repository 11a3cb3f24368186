//! Compiling the package as Unity does: an assembly for each .asmdef, which sees only what that file allows.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::layout::Manifest;
use crate::shell::{self, Run};
use crate::{csharp, tools};

/// The UI packages and their assemblies, which the editor's build has and the players' lack.
const UI_PACKAGES: [(&str, &str); 2] =
    [("com.unity.ugui", "UnityEngine.UI"), ("com.unity.textmeshpro", "Unity.TextMeshPro")];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    name: String,
    references: Vec<String>,
    precompiled_references: Vec<String>,
    include_platforms: Vec<String>,
    allow_unsafe_code: bool,
    no_engine_references: bool,
    define_constraints: Vec<String>,
    version_defines: Vec<VersionDefine>,
}

#[derive(Deserialize)]
struct VersionDefine {
    name: String,
    define: String,
}

impl Definition {
    /// Whether Unity compiles it only beside another package. These builds have no such package.
    fn needs_a_package(&self) -> bool {
        self.version_defines.iter().any(|version| self.define_constraints.contains(&version.define))
    }
}

/// One platform's assemblies, in a folder of their own.
pub struct Build {
    pub folder: PathBuf,
    defines: &'static str,
    compiler: PathBuf,
}

impl Build {
    pub fn new(folder: PathBuf, defines: &'static str) -> Result<Self> {
        fs::create_dir_all(&folder)?;
        shell::copy(&tools::NUNIT.path()?, &folder.join("nunit.framework.dll"))?;
        // The last line is the newest, as `VERSION [FOLDER]`.
        let sdks = csharp::dotnet()?.arg("--list-sdks").read()?;
        let (version, parent) = sdks.lines().last().and_then(|sdk| sdk.split_once(" [")).context("there is no SDK")?;
        let compiler = Path::new(parent.trim_end_matches(']')).join(version).join("Roslyn/bincore/csc.dll");
        Ok(Self { folder, defines, compiler })
    }

    pub fn compile_package(&self, package: &Path) -> Result<()> {
        eprintln!("compiling the package with {}", self.defines);
        let stand_in = shell::root().join("tests/unity/StandIn");
        let manifest = Manifest::read(package)?;
        // A game may have switched off every module of the engine that the package does not ask for.
        let mut engine = scripts(&stand_in.join("UnityEngine"))?;
        for module in manifest.dependencies.keys() {
            engine.extend(scripts(&stand_in.join("Modules").join(module))?);
        }
        self.compile("UnityEngine.dll", &engine, &[], &[])?;
        let ui = UI_PACKAGES.map(|(_, assembly)| assembly);
        for name in ui.into_iter().chain(["UnityEditor"]).filter(|_| self.is_editor()) {
            self.compile(&format!("{name}.dll"), &scripts(&stand_in.join(name))?, &["UnityEngine.dll"], &[])?;
        }

        let mut pending = assemblies(package)?;
        pending.retain(|(definition, _)| definition.include_platforms.is_empty() || self.is_editor());
        pending.retain(|(definition, _)| !definition.needs_a_package());
        while !pending.is_empty() {
            let waits =
                |definition: &Definition| pending.iter().any(|other| definition.references.contains(&other.0.name));
            let next = pending.iter().position(|(definition, _)| !waits(definition));
            let (definition, sources) = pending.remove(next.context("the .asmdef files form a cycle")?);
            self.compile_assembly(&definition, &sources)?;
        }

        // Each is imported alone, into the game's own assembly. One of them asks for ink to be installed.
        self.compile("Ink-Libraries.dll", &scripts(&stand_in.join("Ink"))?, &[], &[])?;
        for sample in manifest.samples {
            let references = vec!["Tally.Core".into(), "Tally.Unity".into(), "Ink-Libraries".into()];
            let definition = Definition { name: "Assembly-CSharp".into(), references, ..Definition::default() };
            self.compile_assembly(&definition, &scripts(&package.join(sample.path))?)?;
        }
        Ok(())
    }

    /// Builds a program from a folder of the repository, on the package's assemblies, and returns its path.
    pub fn compile_player(&self, folder: &str) -> Result<PathBuf> {
        let references =
            ["UnityEngine.dll", "Tally.Core.dll", "Tally.Unity.dll", "Tally.InstallTests.dll", "nunit.framework.dll"];
        let sources = scripts(&shell::root().join(folder))?;
        self.compile("Player.exe", &sources, &references, &["-target:exe"])?;
        Ok(self.folder.join("Player.exe"))
    }

    fn is_editor(&self) -> bool {
        self.defines.split(';').any(|define| define == "UNITY_EDITOR")
    }

    fn compile_assembly(&self, definition: &Definition, sources: &[PathBuf]) -> Result<()> {
        // The Test Runner's assemblies only mark an assembly as holding tests.
        let assemblies = definition.references.iter().filter(|name| !name.ends_with(".TestRunner"));
        // Unity passes over a reference to a package that is not installed.
        let assemblies = assemblies.filter(|name| self.is_editor() || UI_PACKAGES.iter().all(|ui| ui.1 != *name));
        let assemblies: Vec<_> = assemblies.map(|name| format!("{name}.dll")).collect();
        let mut references: Vec<_> =
            assemblies.iter().chain(&definition.precompiled_references).map(|name| &**name).collect();
        if !definition.no_engine_references {
            references.push("UnityEngine.dll");
            references.extend(self.is_editor().then_some("UnityEditor.dll"));
        }
        let unsafe_code = if definition.allow_unsafe_code { "-unsafe+" } else { "-unsafe-" };
        let is_installed = |package: &str| self.is_editor() && UI_PACKAGES.iter().any(|ui| ui.0 == package);
        let versions = definition.version_defines.iter().filter(|version| is_installed(&version.name));
        let defines: Vec<_> = versions.map(|version| format!("-define:{}", version.define)).collect();
        let options: Vec<_> = defines.iter().map(String::as_str).chain([unsafe_code]).collect();
        self.compile(&format!("{}.dll", definition.name), sources, &references, &options)
    }

    fn compile(&self, output: &str, sources: &[PathBuf], references: &[&str], options: &[&str]) -> Result<()> {
        let standard = tools::NETSTANDARD.path()?;
        // NUnit 2.6 names the other two.
        let framework = ["netstandard.dll", "mscorlib.dll", "System.dll"].map(|name| standard.with_file_name(name));
        let references = framework.into_iter().chain(references.iter().map(|name| self.folder.join(name)));
        let mut csc = csharp::dotnet()?;
        // One compiler process serves every assembly, and leaves soon after the last. Without the variable it finds no
        // runtime, and each call waits 20 seconds for it.
        csc.env("DOTNET_HOST_PATH", tools::DOTNET.path()?.canonicalize()?);
        csc.arg(&self.compiler).args(["-shared:tally-unity", "-keepalive:5", "-nologo", "-nostdlib"]);
        // Unity too hides CS0649, since it is the one that assigns serialized fields.
        csc.args(["-langversion:9.0", "-warnaserror", "-nowarn:CS0649", "-target:library"]).args(options);
        csc.arg(format!("-define:{}", self.defines)).arg(format!("-out:{}", self.folder.join(output).display()));
        csc.args(references.map(|path| format!("-reference:{}", path.display()))).args(sources);
        ensure!(csc.status()?.success(), "{output} does not compile with {}", self.defines);
        Ok(())
    }
}

/// Gives each script outside Samples~ to the nearest .asmdef above it.
fn assemblies(package: &Path) -> Result<Vec<(Definition, Vec<PathBuf>)>> {
    let mut by_folder = BTreeMap::new();
    for file in shell::files_with(package, &["asmdef"])? {
        let definition = serde_json::from_slice(&fs::read(&file)?).with_context(|| file.display().to_string())?;
        by_folder.insert(file.parent().context("a file has a folder")?.to_owned(), (definition, Vec::new()));
    }
    for script in scripts(package)?.into_iter().filter(|script| !script.starts_with(package.join("Samples~"))) {
        let folder = script.ancestors().find(|folder| by_folder.contains_key(*folder));
        let owner = folder.and_then(|folder| by_folder.get_mut(folder));
        owner.with_context(|| format!("{} is under no .asmdef", script.display()))?.1.push(script);
    }
    Ok(by_folder.into_values().collect())
}

fn scripts(folder: &Path) -> Result<Vec<PathBuf>> {
    shell::files_with(folder, &["cs"])
}
