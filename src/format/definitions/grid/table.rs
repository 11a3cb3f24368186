//! The cells of a CSV or TSV file, and where each is written.

use std::ops::Range;

use super::super::Mistake;
use super::super::columns::simplified;
use super::super::records::{Layout, Record};
use super::{GridCell, GridPage, Splice, check_cells};
use crate::base::{Result, error, limits};

#[derive(Clone)]
pub(super) struct Table {
    layout: Layout,
    head: Line,
    rows: Vec<Line>,
    id_column: usize,
}

#[derive(Clone, Default)]
struct Line {
    /// As a spreadsheet numbers it.
    number: usize,
    /// Where each cell is written, with its quotation marks. The list is empty if those do not pair up.
    cells: Vec<Range<usize>>,
}

impl Table {
    pub fn read(text: &str, layout: Layout) -> Result<(Self, GridPage)> {
        let is_shown = |record: &Record| record.row >= layout.heading_row && !record.is_fence();
        let records = Vec::from_iter(layout.records(text).filter(is_shown));
        // A check refuses a wider table, and one long row would otherwise widen every other.
        let width = records.iter().map(|record| record.cells.len()).max().unwrap_or(0).min(limits::DEFINITION_FIELDS);
        check_cells(width.saturating_mul(records.len().saturating_sub(1)))?;
        let cells = |record: &Record| Vec::from_iter((0..width).map(|at| record.cells.get(at).unwrap_or("").into()));
        let mut rows = records.iter().map(cells);
        let page = GridPage { name: "", headings: rows.next().unwrap_or_default(), rows: rows.collect() };
        let id_column = column_headed(&page, "id").or_else(|| column_headed(&page, "key")).unwrap_or(0);
        let mut lines = records.iter().map(|record| Line { number: record.row, cells: layout.spans(text, record) });
        Ok((Self { layout, head: lines.next().unwrap_or_default(), rows: lines.collect(), id_column }, page))
    }

    pub fn locate(&self, mistake: &Mistake) -> Option<GridCell> {
        let row = self.rows.binary_search_by_key(&mistake.line, |line| line.number).ok()?;
        let column = mistake.column.filter(|&column| column < limits::DEFINITION_FIELDS).unwrap_or(self.id_column);
        Some(GridCell { page: 0, row, column })
    }

    pub fn set_cell(&self, cell: GridCell, typed: &str) -> Result<Vec<Splice>> {
        self.set(&self.rows[cell.row], cell.column, typed)
    }

    /// The row is of the same `type` as the one above it.
    pub fn add_row(&self, page: &GridPage, id: &str) -> Result<Vec<Splice>> {
        let mut cells = vec![String::new(); page.headings.len()];
        if let Some((column, above)) = column_headed(page, "type").zip(page.rows.last()) {
            cells[column] = self.written(&above[column])?;
        }
        if let Some(cell) = cells.get_mut(self.id_column) {
            *cell = self.written(id)?;
        }
        let end = self.rows.last().unwrap_or(&self.head).span()?.end;
        Ok(vec![(end..end, format!("\n{}", cells.join(&self.delimiter())))])
    }

    pub fn remove_row(&self, row: usize) -> Result<Vec<Splice>> {
        let span = self.rows[row].span()?;
        Ok(vec![(span.start - 1..span.end, String::new())])
    }

    pub fn add_column(&self, page: &GridPage, heading: &str) -> Result<Vec<Splice>> {
        self.set(&self.head, page.headings.len(), heading)
    }

    fn set(&self, line: &Line, column: usize, typed: &str) -> Result<Vec<Splice>> {
        let (end, written) = (line.span()?.end, self.written(typed)?);
        Ok(vec![match line.cells.get(column) {
            // An empty line would be no row.
            Some(only) if written.is_empty() && line.cells.len() == 1 => (only.clone(), self.delimiter()),
            Some(cell) => (cell.clone(), written),
            None => (end..end, self.delimiter().repeat(column + 1 - line.cells.len()) + &written),
        }])
    }

    fn written(&self, typed: &str) -> Result<String> {
        let has_separator = typed.contains([char::from(self.layout.delimiter), '\n', '\r']);
        match self.layout.is_quoted {
            true if has_separator || typed.contains('"') => Ok(format!("\"{}\"", typed.replace('"', "\"\""))),
            false if has_separator => {
                Err(error!(InvalidArgument, "this file quotes no cells, so none can hold a tab or a line break"))
            }
            _ => Ok(typed.into()),
        }
    }

    fn delimiter(&self) -> String {
        char::from(self.layout.delimiter).into()
    }
}

impl Line {
    fn span(&self) -> Result<Range<usize>> {
        let span = self.cells.first().zip(self.cells.last()).map(|(first, last)| first.start..last.end);
        let advice = "its quotation marks do not pair up; mend them in a text editor";
        span.ok_or_else(|| error!(InvalidDefinition, "row {}: {advice}", self.number))
    }
}

fn column_headed(page: &GridPage, heading: &str) -> Option<usize> {
    page.headings.iter().position(|own| simplified(own) == heading)
}
