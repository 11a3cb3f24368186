//! Running the scenario player and the C demo on each platform that this machine can imitate.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::qemu::{self, Guest};
use super::targets::GLIBC;
use super::zig;
use crate::cpp;
use crate::demo::DEMO;
use crate::library::{self, Binaries, Platform};
use crate::shell::{self, Run};
use crate::tools::cross::{EMCC, GLIBC_X64, WINE};
use crate::tools::web::with_node;

const UNWINDING: &str = "tests/packages/unwinding.c";

#[derive(Clone, Copy)]
pub enum Machine {
    /// With its own compilers.
    This,
    OldLinux,
    Qemu(&'static Guest),
    Wine,
    Node,
}

/// What the player and the demo printed, which has each scenario's state hash and a digest of its save.
pub struct Transcript(String);

impl Transcript {
    pub fn of_this_machine() -> Result<Self> {
        Machine::This.play(&library::host()?)
    }

    pub fn expect(&self, other: &Self) -> Result<()> {
        let difference = self.0.lines().zip(other.0.lines()).find(|(wanted, found)| wanted != found);
        ensure!(self.0.lines().eq(other.0.lines()), "the results differ from this machine's: {difference:?}");
        Ok(())
    }
}

impl Machine {
    pub fn for_platform(platform: Platform) -> Option<Self> {
        match platform {
            Platform::LinuxX64 => Some(Self::OldLinux),
            Platform::LinuxArm64 => Some(Self::Qemu(&qemu::LINUX_ARM64)),
            Platform::AndroidArm64 => Some(Self::Qemu(&qemu::ANDROID_ARM64)),
            Platform::AndroidArmv7 => Some(Self::Qemu(&qemu::ANDROID_ARMV7)),
            Platform::AndroidX64 => Some(Self::Qemu(&qemu::ANDROID_X64)),
            Platform::WindowsX64 => Some(Self::Wine),
            Platform::Web => Some(Self::Node),
            Platform::WindowsArm64 | Platform::MacOs | Platform::Ios => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::This => "this machine",
            Self::OldLinux => "old glibc",
            Self::Qemu(_) => "QEMU",
            Self::Wine => "Wine",
            Self::Node => "Node",
        }
    }

    pub fn play(self, binaries: &Binaries) -> Result<Transcript> {
        let folder = shell::empty(shell::output_folder("cross")?.join("play").join(self.name().replace(' ', "-")))?;
        // The demo saves to a file, which the player never does.
        let mut data = cpp::scenarios()?;
        data.push(shell::root().join("examples/c/demo/definitions.json"));
        let mut names = Vec::new();
        for file in &data {
            let name = format!("data/{}", shell::file_name(file)?);
            shell::copy(file, &folder.join(&name))?;
            names.push(name);
        }
        if let Some(shared) = &binaries.shared {
            shell::copy_into(shared, &folder)?;
        }
        if let Self::Qemu(guest) = self {
            guest.prepare(&folder)?;
        }

        let (definitions, scenarios) = names.split_last().context("there is data")?;
        let player = self.build(&[shell::root().join(cpp::PLAYER)], binaries, &folder.join("player"))?;
        let played = self.start(&player)?.args(scenarios).read()?;
        ensure!(played.lines().count() == scenarios.len(), "not every scenario was played:\n{played}");
        let demo = self.build(&DEMO.sources()?, binaries, &folder.join("demo"))?;
        let shown = self.start(&demo)?.args([definitions, "saves/demo.json"]).read()?;
        match self {
            Self::This | Self::Node => {}
            Self::Wine => self.test_files(binaries, &folder).and_then(|()| self.link_as_msvc(binaries, &folder))?,
            Self::OldLinux | Self::Qemu(_) => {
                self.test_files(binaries, &folder)?;
                self.start(&self.build(&[UNWINDING.into()], binaries, &folder.join("unwinding"))?)?.run()?;
            }
        }
        Ok(Transcript(played + &shown))
    }

    /// The C++ wrapper's tests, which have slots, backups and threads.
    fn test_files(self, binaries: &Binaries, folder: &Path) -> Result<()> {
        self.start(&self.build(&[cpp::wrapper_tests(folder)?], binaries, &folder.join("wrapper"))?)?.run()
    }

    fn build(self, sources: &[PathBuf], binaries: &Binaries, output: &Path) -> Result<PathBuf> {
        let is_cpp = sources[0].extension() == Some("cpp".as_ref());
        let folder = output.parent().context("a program is in a folder")?;
        let language = if is_cpp { "c++" } else { "cc" };
        let (mut compiler, suffix) = match self {
            Self::This => (shell::command(language), EXE_SUFFIX),
            Self::OldLinux => (zig::compiler(language, &format!("x86_64-linux-gnu.{GLIBC}"))?, ""),
            Self::Qemu(guest) => (guest.compiler(language)?, ""),
            Self::Wine => (zig::compiler(language, "x86_64-windows-gnu")?, ".exe"),
            Self::Node => {
                let mut compiler = with_node(EMCC.path()?.with_file_name(if is_cpp { "em++" } else { "emcc" }))?;
                // Optimising runs wasm-opt, as a release build does. Emscripten comes with its checking libc built.
                compiler.args(["-O2", "-sASSERTIONS", "-sEXIT_RUNTIME"]);
                compiler.args(["-sSTACK_SIZE=512KB", "-sALLOW_MEMORY_GROWTH", "--js-library", crate::web::IMPORTS]);
                // Files live in memory, as in a browser.
                compiler.arg("--embed-file").arg(format!("{}@data", folder.join("data").display()));
                (compiler, ".js")
            }
        };
        let library = [&binaries.import, &binaries.shared, &binaries.archive].into_iter().flatten().next();
        let program = PathBuf::from(format!("{}{suffix}", output.display()));
        compiler.args(["-Iinclude", if is_cpp { "-std=c++17" } else { "-std=c99" }]).args(sources);
        compiler.args(library).arg("-o").arg(&program).run()?;
        Ok(program)
    }

    /// A command that runs a program in its own folder.
    fn start(self, program: &Path) -> Result<Command> {
        let folder = program.parent().context("a program is in a folder")?;
        let mut command = match self {
            Self::This => shell::command(program),
            Self::OldLinux => {
                let loader = GLIBC_X64.path()?;
                let mut command = shell::command(&loader);
                command.args(loader_arguments(&loader)?);
                command
            }
            Self::Qemu(guest) => {
                let loader = guest.loader.path()?;
                let mut command = guest.qemu()?;
                command.arg(&loader).args(loader_arguments(&loader)?);
                command
            }
            Self::Wine => {
                let mut wine = WINE.command()?;
                wine.env("WINEPREFIX", shell::output_folder("cross")?.join("wine"));
                // Without .NET and a browser, which Wine would offer to download.
                wine.envs([("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=")]);
                wine
            }
            Self::Node => with_node("node")?,
        };
        shell::without_search_paths(&mut command)
            .args((!matches!(self, Self::This)).then_some(program))
            .current_dir(folder);
        Ok(command)
    }

    /// Compiles for MSVC's ABI and links with the import library, as Microsoft's linker is called.
    fn link_as_msvc(self, binaries: &Binaries, folder: &Path) -> Result<()> {
        let (object, program) = (folder.join("msvc.obj"), folder.join("msvc.exe"));
        let mut compiler = zig::compiler("cc", "x86_64-windows-msvc")?;
        compiler
            .args(["-O1", "-ffreestanding", "-nostdlib", "-c", "tests/packages/msvc.c", "-o"])
            .arg(&object)
            .run()?;
        let mut linker = library::rust_tool("rust-lld")?;
        linker.args(["-flavor", "link", "-nodefaultlib", "-entry:start", "-subsystem:console"]);
        linker.arg(object).args(&binaries.import).arg(format!("-out:{}", program.display())).run()?;
        let status = self.start(&program)?.status()?;
        let wanted = fs::read_to_string(shell::root().join("include/tally.h"))?;
        let version = status.code().map(|code| format!("#define TALLY_ABI_VERSION {}\n", code - 100));
        ensure!(version.is_some_and(|line| wanted.contains(&line)), "the program for MSVC's ABI ended with {status}");
        Ok(())
    }
}

fn loader_arguments(loader: &Path) -> Result<[String; 2]> {
    Ok(["--library-path".into(), format!("{}:.", loader.parent().context("a loader is in a folder")?.display())])
}
