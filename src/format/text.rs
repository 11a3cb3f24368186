//! What saves and definitions files share: reading their text, and saying where it is wrong.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Deserialize;

use crate::base::{Error, ErrorKind, Result, error};

/// A kind of document, with the size past which it is refused and the error that a malformed one gives.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub noun: &'static str,
    pub limit: usize,
    pub malformed: ErrorKind,
}

impl Format {
    pub fn check_size(self, bytes: u64) -> Result<()> {
        if bytes > self.limit as u64 {
            return Err(error!(Limit, "the {} is over the limit of {} bytes", self.noun, self.limit));
        }
        Ok(())
    }

    /// Takes UTF-8, or whatever a byte order mark announces.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>> {
        self.check_size(bytes.len() as u64)?;
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            return Err(self.refuse(format_args!("line {line} is not valid {} text", encoding.name())));
        }
        Ok(text)
    }

    pub fn parse<'a, T: Deserialize<'a>>(self, text: &'a str) -> Result<T> {
        serde_json::from_str(text).map_err(|cause| self.refuse_json(text, &cause))
    }

    /// The parser gives only the position of bad syntax, and a save is one long line.
    fn refuse_json(self, text: &str, cause: &serde_json::Error) -> Error {
        match text.lines().nth(cause.line().saturating_sub(1)).filter(|_| cause.is_syntax()) {
            Some(line) => {
                let rest = &line[line.floor_char_boundary(cause.column().saturating_sub(1))..];
                self.refuse(format_args!("{cause}, at `{}`", format!("{rest:.24}").replace(char::is_control, "?")))
            }
            None => self.refuse(cause),
        }
    }

    pub fn refuse(self, cause: impl std::fmt::Display) -> Error {
        let verdict = if self.malformed == ErrorKind::DamagedSave { "damaged" } else { "not valid" };
        Error::new(self.malformed, format_args!("the {} is {verdict}: {cause}", self.noun))
    }

    pub fn read_file(self, path: &Path) -> Result<Vec<u8>> {
        let failed = |cause| io_error("cannot read", path, &cause);
        let file = File::open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        self.check_size(size).map_err(|error| error.within(path.display()))?;
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(self.limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }
}

pub(crate) fn io_error(action: &str, path: &Path, cause: &io::Error) -> Error {
    let kind = if cause.kind() == io::ErrorKind::NotFound { ErrorKind::FileNotFound } else { ErrorKind::Io };
    Error::new(kind, format_args!("{action} '{}': {cause}", path.display()))
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
