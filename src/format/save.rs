//! A save in either form, as bytes and as a file.

use std::path::Path;

use super::compact::{self, Head};
use super::files::{self, background};
use super::{FORMAT_VERSION, SAVE, damaged, json};
use crate::base::{Error, ErrorKind, Result, Store, error};
use crate::state::Document;

/// What a save says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveInfo {
    pub format_version: i64,
    pub game_version: i64,
}

impl SaveInfo {
    /// Needs no world, and also reads a save that is too new to load.
    pub fn read(mut save: &[u8]) -> Result<Self> {
        match compact::is_compact(save) {
            true => Head::read(&mut save).map(|head| head.info).map_err(damaged),
            false => json::read_info(save),
        }
    }

    pub fn read_file(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), |save| Self::read(&save))
    }

    /// Checks the version of a compact save. Format 1 had no compact form, so that version is refused too.
    pub(super) fn check_format(self) -> Result<()> {
        match self.format_version {
            FORMAT_VERSION => Ok(()),
            version if version > FORMAT_VERSION => Err(newer("the save's format", version, FORMAT_VERSION)),
            version => Err(SAVE.refuse(format_args!("{version} is not a known version"))),
        }
    }
}

pub(super) fn newer(what: &str, version: i64, known: i64) -> Error {
    error!(NewerSave, "{what} has version {version}, newer than {known}: it needs a newer release of the game")
}

/// A game with no version of its own takes any save.
pub(crate) fn check_game_version(saved: i64, running: i64) -> Result<()> {
    if running != 0 && saved > running { Err(newer("the game that wrote the save", saved, running)) } else { Ok(()) }
}

/// Reads a whole save for [`Store::World`], or else that store's section alone.
pub(crate) fn read(store: Store, save: &[u8]) -> Result<Document> {
    match compact::is_compact(save) {
        true if store == Store::World => compact::read(save),
        true => Err(SAVE.refuse(format_args!("it is a whole save, not the {store} section alone"))),
        false if save.starts_with(&[0; 8]) => {
            Err(SAVE.refuse("it starts with zeros, as a file does when a crash cut its writing short"))
        }
        false => json::read(store, save),
    }
}

/// An error names the file, and says whether it has a backup.
pub(crate) fn read_file<R>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<R>) -> Result<R> {
    background::wait_for(files::folder_of(path));
    let outcome = SAVE.read_file(path).and_then(|bytes| parse(bytes).map_err(|error| error.within(path.display())));
    outcome.map_err(|error| {
        if !matches!(error.kind(), ErrorKind::DamagedSave | ErrorKind::FileNotFound | ErrorKind::Io) {
            return error;
        }
        let backup = files::backup_of(path);
        let numbered = format!("{}-1", path.file_stem().unwrap_or_default().display());
        let advice = match files::exists(&backup) {
            true => format!("a backup exists at '{}'", backup.display()),
            false if !files::exists(path) && files::exists(&path.with_file_name(format!("{numbered}.tally"))) => {
                format!("autosaves are numbered, as '{numbered}' is; a list gives the newest first")
            }
            false => "there is no backup".to_owned(),
        };
        Error::new(error.kind(), format_args!("{error}; {advice}"))
    })
}

/// Writes the compact form, with `label`, to a path that ends in `.tally`, and JSON to any other. Returns warnings.
pub(crate) fn write_file(path: &Path, document: Document, label: Vec<u8>, sequence: u64) -> Result<Vec<String>> {
    let (game_version, name) = (document.game_version, path.as_os_str().as_encoded_bytes());
    let bytes = match name.last_chunk::<6>().is_some_and(|ending| ending.eq_ignore_ascii_case(b".tally")) {
        true => compact::write(document, label)?,
        false => json::write_sealed(document)?.into_bytes(),
    };
    background::wait_for(files::folder_of(path));
    files::write(path, bytes, sequence, &|old| is_good(old, game_version))
}

/// Whether a game of this version would load the save. Only one with no checksum of its bytes is parsed to find out.
pub(super) fn is_good(save: &[u8], game_version: i64) -> bool {
    let saved_version = match compact::is_compact(save) {
        true => Head::split(save).and_then(|(head, _)| head.info.check_format().map(|()| head.info.game_version)),
        false => {
            json::game_version_if_intact(save).map_or_else(|| Ok(json::read(Store::World, save)?.game_version), Ok)
        }
    };
    saved_version.and_then(|saved| check_game_version(saved, game_version)).is_ok()
}
