//! Splitting a table's text into rows of cells, numbered as a spreadsheet shows them.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use super::columns::simplified;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub delimiter: u8,
    /// The number of the row with the headings. The rows above it are titles.
    pub heading_row: usize,
    /// Google Sheets writes TSV without quoting, so there a quotation mark is text.
    pub is_quoted: bool,
}

pub(super) struct Record {
    /// From 1. A cell with line breaks still takes one row.
    pub row: usize,
    pub cells: StringRecord,
    /// The first cell whose quotation marks do not pair up. The parser would take the rows after it for its text.
    pub broken_cell: Option<usize>,
    /// Its offset in the text.
    start: usize,
}

impl Record {
    /// Whether it opens or closes a Markdown code block, as around a table that was copied from a chat or a wiki.
    pub fn is_fence(&self) -> bool {
        let mut cells = self.cells.iter().map(str::trim);
        cells.next().is_some_and(|first| first.starts_with("```") || first.starts_with("~~~"))
            && cells.all(str::is_empty)
    }
}

/// The delimiter is the one that soonest gives a row with the heading `id` or `key`, and then the most headings.
pub(super) fn find_layout(text: &str) -> Option<Layout> {
    let headed = |delimiter| {
        let layout = Layout { delimiter, heading_row: 0, is_quoted: true };
        let is_broken = || layout.records(text).any(|record| record.broken_cell.is_some());
        let layout = Layout { is_quoted: delimiter != b'\t' || !is_broken(), ..layout };
        let is_id = |cell: &str| matches!(simplified(cell).as_str(), "id" | "key");
        let headings = layout.records(text).find(|record| record.cells.iter().any(is_id))?;
        Some((Layout { heading_row: headings.row, ..layout }, std::cmp::Reverse(headings.cells.len())))
    };
    let found = [b',', b';', b'\t'].into_iter().filter_map(headed);
    found.min_by_key(|&(layout, width)| (layout.heading_row, width)).map(|(layout, _)| layout)
}

impl Layout {
    /// The text's lines must end in `\n` alone.
    pub fn records(self, text: &str) -> impl Iterator<Item = Record> {
        // A file may have a second byte order mark. The parser would skip it and still count it in the first row.
        let table = text.trim_start_matches('\u{feff}');
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter).quoting(self.is_quoted);
        let (mut reader, mut buffer, mut row) = (builder.from_reader(table.as_bytes()), StringRecord::new(), 0);
        std::iter::from_fn(move || {
            // Valid text in memory, with rows of any length, leaves the parser nothing to fail at.
            reader.read_record(&mut buffer).ok().filter(|&has_row| has_row)?;
            // A clone would take the room of the widest row so far.
            let cells = StringRecord::from_iter(&buffer);
            let rest = &table[buffer.position().map_or(0, |position| position.byte() as usize)..];
            // The parser passes over empty lines, but each is a row.
            let written = rest.trim_start_matches('\n');
            row += rest.len() - written.len() + 1;
            let broken_cell = if self.is_quoted { broken_cell(written, &cells) } else { None };
            Some(Record { row, cells, broken_cell, start: text.len() - written.len() })
        })
    }

    /// Where each cell is written, with its quotation marks. The list is empty if those do not pair up.
    pub fn spans(self, text: &str, record: &Record) -> Vec<Range<usize>> {
        let cells = record.cells.iter().filter(|_| record.broken_cell.is_none());
        let spans = cells.scan(record.start, |next, cell| {
            let (start, is_quoted) = (*next, self.is_quoted && text.as_bytes().get(*next) == Some(&b'"'));
            let end = start + cell.len() + if is_quoted { cell.matches('"').count() + 2 } else { 0 };
            *next = end + 1;
            Some(start..end)
        });
        spans.collect()
    }
}

/// The parser forgives bad quoting, so this checks that writing each cell again gives what was read.
fn broken_cell(mut written: &str, cells: &StringRecord) -> Option<usize> {
    cells.iter().position(|cell| {
        let rest = match written.strip_prefix('"') {
            Some(quoted) => quoted.strip_prefix(&cell.replace('"', "\"\"")).and_then(|rest| rest.strip_prefix('"')),
            None => written.strip_prefix(cell),
        };
        written = rest.and_then(|rest| rest.get(1..)).unwrap_or_default();
        rest.is_none()
    })
}
