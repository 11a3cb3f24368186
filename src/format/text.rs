//! What saves and definitions files share: reading their text, and saying where it is wrong.

use std::borrow::Cow;
use std::path::Path;

use serde::Deserialize;

use super::encoding::Encoding;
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
        if let Some(path) = as_path(bytes) {
            let advice = "looks like a file's path; give its contents, or use the call that takes a file";
            return Err(Error::new(self.malformed, format_args!("the {} '{path}' {advice}", self.noun)));
        }
        let encoding = Encoding::of(bytes);
        encoding.decode(bytes).map_err(|valid| {
            self.refuse(format_args!("line {} is not valid {} text", line_at(&valid, valid.len()), encoding.name))
        })
    }

    pub fn parse<'a, T: Deserialize<'a>>(self, text: &'a str) -> Result<T> {
        serde_json::from_str(text).map_err(|cause| self.refuse(explain_json(text, &cause)))
    }

    pub fn refuse(self, cause: impl std::fmt::Display) -> Error {
        let verdict = if self.malformed == ErrorKind::DamagedSave { "damaged" } else { "not valid" };
        Error::new(self.malformed, format_args!("the {} is {verdict}: {cause}", self.noun))
    }

    pub fn read_file(self, path: &Path) -> Result<Vec<u8>> {
        super::files::read(path, self.limit)
    }
}

/// The bytes as text, if they look like the path of a file and not like its contents.
fn as_path(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(Some(bytes).filter(|bytes| bytes.len() <= 256)?).ok()?;
    let has_extension = [".json", ".jsonc", ".csv", ".tsv", ".tally"].iter().any(|own| text.ends_with(own));
    (has_extension && !text.contains(|character: char| character.is_control() || character == '{')).then_some(text)
}

/// The parser gives only the position of bad syntax, and a save is one long line.
pub(crate) fn explain_json(text: &str, cause: &serde_json::Error) -> String {
    match text.lines().nth(cause.line().saturating_sub(1)).filter(|_| cause.is_syntax()) {
        Some(line) => {
            let rest = &line[line.floor_char_boundary(cause.column().saturating_sub(1))..];
            format!("{cause}, at `{}`", format!("{rest:.24}").replace(char::is_control, "?"))
        }
        None => cause.to_string(),
    }
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
