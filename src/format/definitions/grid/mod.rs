//! A definitions file as rows and columns of text, for an editor's table.
//!
//! An edit replaces only the bytes of its own cell or row, so comments, layout, encoding and mistakes all stay.

mod json;
mod json_cells;
mod json_spans;
mod table;

use std::ops::Range;

use super::records::Layout;
use super::{DEFINITIONS, Mistake, Source, with_newlines};
use crate::base::{Error, Result, error, limits};
use crate::format::encoding::Encoding;
use json::JsonFile;
use table::Table;

/// One list of a JSON file, or all of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GridPage {
    /// The list's name, such as `quantities`. Empty for a table.
    pub name: &'static str,
    pub headings: Vec<String>,
    /// Each has a cell for each heading.
    pub rows: Vec<Vec<String>>,
}

/// Each counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridCell {
    pub page: usize,
    pub row: usize,
    pub column: usize,
}

/// It never changes: an edit gives another, so undoing is keeping the one before.
#[derive(Clone)]
pub struct Grid {
    name: String,
    bytes: Vec<u8>,
    /// With `\n` alone for line breaks.
    text: String,
    pages: Vec<GridPage>,
    shape: Shape,
    /// The pages and headings of the columns added to a JSON file, which has no place for an empty column.
    added: Vec<(usize, String)>,
}

#[derive(Clone)]
enum Shape {
    Json(JsonFile),
    Table(Table),
}

/// What replaces a range of the text.
type Splice = (Range<usize>, String);

impl Grid {
    /// Fails only if the file has no rows and columns to show, as JSON that does not parse has none, or too many.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Self::read_with(name, bytes, Vec::new())
    }

    fn read_with(name: &str, bytes: Vec<u8>, added: Vec<(usize, String)>) -> Result<Self> {
        let Source { text, layout, .. } = Source::read(name, &bytes)?;
        let (shape, pages) = Shape::read(&text, layout, &added)?;
        Ok(Self { name: name.into(), bytes, text, pages, shape, added })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn pages(&self) -> &[GridPage] {
        &self.pages
    }

    /// The cell to mark for a mistake that a check found in [`Self::bytes`]. One in the settings has none.
    pub fn locate(&self, mistake: &Mistake) -> Option<GridCell> {
        match &self.shape {
            Shape::Json(file) => file.locate(mistake),
            Shape::Table(table) => table.locate(mistake),
        }
    }

    /// Text that the column cannot take is stored too, for a check to mark. Empty text leaves the field out.
    pub fn with_cell(&self, cell: GridCell, typed: &str) -> Result<Self> {
        let present = self.row(cell.page, cell.row)?.get(cell.column).ok_or_else(|| missing("column", cell.column))?;
        if present == typed {
            return Ok(self.clone());
        }
        self.spliced(match &self.shape {
            Shape::Json(file) => file.set_cell(&self.text, cell, typed)?,
            Shape::Table(table) => table.set_cell(cell, typed)?,
        })
    }

    /// Adds a last row that has only an id.
    pub fn with_row(&self, page: usize, id: &str) -> Result<Self> {
        let shown = self.page(page)?;
        self.spliced(match &self.shape {
            Shape::Json(file) => file.add_row(&self.text, page, id),
            Shape::Table(table) => table.add_row(shown, id)?,
        })
    }

    pub fn without_row(&self, page: usize, row: usize) -> Result<Self> {
        self.row(page, row)?;
        self.spliced(match &self.shape {
            Shape::Json(file) => file.remove_row(&self.text, page, row),
            Shape::Table(table) => table.remove_row(row)?,
        })
    }

    /// Adds a column for one of the game's own fields. A JSON file changes only once a cell of it is filled.
    pub fn with_column(&self, page: usize, heading: &str) -> Result<Self> {
        let (shown, heading) = (self.page(page)?, heading.trim());
        if heading.is_empty() || shown.headings.iter().any(|other| other.eq_ignore_ascii_case(heading)) {
            return Err(error!(InvalidArgument, "a new column needs a heading that no other has"));
        }
        let Shape::Table(table) = &self.shape else {
            let added = [&self.added[..], &[(page, heading.into())]].concat();
            return Self::read_with(&self.name, self.bytes.clone(), added);
        };
        self.spliced(table.add_column(shown, heading)?)
    }

    fn page(&self, page: usize) -> Result<&GridPage> {
        self.pages.get(page).ok_or_else(|| missing("page", page))
    }

    fn row(&self, page: usize, row: usize) -> Result<&Vec<String>> {
        self.page(page)?.rows.get(row).ok_or_else(|| missing("row", row))
    }

    /// The splices are in the text's order.
    fn spliced(&self, splices: Vec<Splice>) -> Result<Self> {
        let mut written = DEFINITIONS.decode(&self.bytes)?.into_owned();
        let line_break = ["\r\n", "\n", "\r"].into_iter().find(|ending| written.contains(ending)).unwrap_or("\n");
        // The ranges are in `self.text`, which is one byte shorter than the file's text for each `\r\n`.
        let pairs = Vec::from_iter(written.match_indices("\r\n").enumerate().map(|(before, (at, _))| at - before));
        let in_file = |at: usize| at + pairs.partition_point(|&pair| pair < at);
        for (range, text) in splices.into_iter().rev() {
            let text = with_newlines(&text).replace('\n', line_break);
            written.replace_range(in_file(range.start)..in_file(range.end), &text);
        }
        Self::read_with(&self.name, Encoding::of(&self.bytes).encode(&written), self.added.clone())
    }
}

impl Shape {
    fn read(text: &str, layout: Option<Layout>, added: &[(usize, String)]) -> Result<(Self, Vec<GridPage>)> {
        Ok(match layout {
            Some(layout) => {
                let (table, page) = Table::read(text, layout)?;
                (Self::Table(table), vec![page])
            }
            None => {
                let file = JsonFile::read(text, added)?;
                let pages = file.pages(text);
                (Self::Json(file), pages)
            }
        })
    }
}

/// Each row gets a cell for every column, so a small file with one wide row could take much memory.
fn check_cells(count: usize) -> Result<()> {
    match count {
        ..=limits::GRID_CELLS => Ok(()),
        _ => Err(error!(Limit, "the table would have {count} cells; the limit is {}", limits::GRID_CELLS)),
    }
}

fn missing(part: &str, position: usize) -> Error {
    error!(InvalidArgument, "the table has no {part} {position}")
}
