//! The repository's folders, and running programs in them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

/// Creates `target/NAME`, for a suite's build outputs.
pub fn output_folder(name: &str) -> Result<PathBuf> {
    let folder = root().join("target").join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// Makes a folder anew.
pub fn empty(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Copies a file, creating the folders on the way.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::copy(from, to))
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))?;
    Ok(())
}

/// Copies a file into a folder, under the name that it has.
pub fn copy_into(file: &Path, folder: &Path) -> Result<()> {
    copy(file, &folder.join(file_name(file)?))
}

pub fn file_name(path: &Path) -> Result<&str> {
    path.file_name().and_then(OsStr::to_str).with_context(|| format!("{} has no file name", path.display()))
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|own| extensions.iter().any(|extension| own == *extension))
}

/// Every file below a folder, in order.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect())
}

/// Those that have one of the extensions.
pub fn files_with(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = files_below(folder)?;
    files.retain(|file| has_extension(file, extensions));
    Ok(files)
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    files_below(from)?.iter().try_for_each(|file| copy(file, &to.join(file.strip_prefix(from)?)))
}

/// Fails unless a program printed the lines of the file `expected`, whose path may start at the repository's root.
pub fn expect_output(printed: &str, expected: impl AsRef<Path>) -> Result<()> {
    let (path, text) = (expected.as_ref().display(), fs::read_to_string(root().join(&expected))?);
    ensure!(printed.lines().eq(text.lines()), "the output differs from {path}:\n{printed}");
    Ok(())
}

/// A command that starts in the repository's root.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    command
}

pub fn cargo() -> Command {
    cargo_like(env!("CARGO"))
}

/// A command for another Cargo, or for a program that starts one.
pub fn cargo_like(program: impl AsRef<OsStr>) -> Command {
    let mut cargo = command(program);
    // `cargo run` describes xtask's package in these. Build scripts that watch them would rebuild on every switch
    // between cargo under xtask and cargo by hand.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// `PATH`, with a program's folder first.
pub fn path_with(program: &Path) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(program.parent().map(PathBuf::from).into_iter().chain(env::split_paths(&path)))?)
}

/// Cargo points the search for libraries at target/debug, which may have a build of Tally too.
pub fn without_search_paths(command: &mut Command) -> &mut Command {
    command.env_remove(match env::consts::OS {
        "windows" => "PATH",
        "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    })
}

/// Running a command to its end. Any exit status but zero is an error that quotes the command.
pub trait Run {
    fn run(&mut self) -> Result<()>;

    /// Returns the standard output instead of showing it.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        eprintln!("$ {}", describe(self));
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let output =
            self.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{}`", describe(self)))?;
        ensure!(output.status.success(), "`{}` ended with {}", describe(self), output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args()).map(Path::new);
    words.map(|word| word.strip_prefix(root()).unwrap_or(word).to_string_lossy()).collect::<Vec<_>>().join(" ")
}
