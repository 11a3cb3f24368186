//! Definitions files: every store's definitions in JSON or in a spreadsheet's table, registered whole or not at all.
//!
//! Either form becomes a list of [`Entry`]s, so the two share their rules, and each mistake knows its place.

mod cells;
mod columns;
mod effects;
mod entry;
mod fields;
mod flags;
mod grid;
mod json;
mod mistake;
mod records;
mod register;
mod table;
mod values;

use super::text::Format;
use crate::base::{ErrorKind, Result, error, limits};
use entry::Entry;
pub use grid::{Grid, GridCell, GridPage};
pub use mistake::Mistake;
use mistake::Mistakes;

pub(crate) const DEFINITIONS: Format =
    Format { noun: "definitions file", limit: limits::DEFINITIONS_BYTES, malformed: ErrorKind::InvalidDefinition };

#[derive(Default)]
pub(crate) struct DefinitionsFile {
    entries: Vec<register::ParsedEntry>,
    game_version: Option<i64>,
    declared_flags_only: Option<bool>,
    /// Those that reading found. Registering may find more.
    mistakes: Mistakes,
}

/// A file's text, and which of the two forms it has.
struct Source {
    /// In lower case, with no folder.
    name: String,
    /// With `\n` alone for line breaks.
    text: String,
    /// `None` for JSON.
    layout: Option<records::Layout>,
}

impl Source {
    fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
        let is_table = match name.rsplit_once('.') {
            Some((_, "csv" | "tsv" | "tab")) => Some(true),
            Some((_, "json" | "jsonc")) => Some(false),
            _ => None,
        };
        let text = DEFINITIONS.decode(bytes).map_err(|error| match error.kind() {
            ErrorKind::InvalidDefinition if is_table == Some(true) => {
                error!(InvalidDefinition, "{error}; save the sheet as \"CSV UTF-8\"")
            }
            _ => error,
        })?;
        let text = with_newlines(&text);
        let may_be_table = is_table.unwrap_or_else(|| !text.trim_start().starts_with(['{', '[', '/']));
        let layout = may_be_table.then(|| records::find_layout(&text)).flatten();
        if layout.is_none() && is_table == Some(true) {
            return Err(DEFINITIONS.refuse("no row has the heading `id` or `key`, which a table of definitions needs"));
        }
        Ok(Self { name, text, layout })
    }
}

/// Turns every kind of line break into `\n`.
fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl DefinitionsFile {
    /// Fails only if the bytes are not text. `name` is the file's name or path, or is empty.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let (Source { name, text, layout }, mut file) = (Source::read(name, bytes)?, Self::default());
        match layout {
            Some(layout) => file.read_table(&name, &text, layout),
            None => file.read_json(&text),
        }
        Ok(file)
    }

    fn add(&mut self, entry: Entry) {
        self.entries.extend(register::ParsedEntry::read(entry, &mut self.mistakes));
    }
}
