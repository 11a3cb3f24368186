//! From a spreadsheet's CSV or TSV to entries: a row for each, under one row of headings.

use foldhash::HashMap;
use smol_str::SmolStr;

use super::DefinitionsFile;
use super::cells::Notation;
use super::columns::{Form, columns_of, list_named, list_of_file, misspelt, simplified};
use super::entry::{Entry, List, Member, Place};
use super::records::{Layout, Record};
use crate::base::{error, limits};

/// The headings, and what holds for every row.
struct Table {
    headings: Vec<SmolStr>,
    /// By simplified heading.
    columns: HashMap<String, usize>,
    /// For each heading and each of [`List::DEFINED`], the field that it seems meant to be.
    misspelt: Vec<[Option<&'static str>; List::DEFINED.len()]>,
    /// From the file's name.
    list: Option<List>,
    notation: Notation,
}

/// A cell, and why it cannot be read.
type Fault = (usize, String);

impl DefinitionsFile {
    pub(super) fn read_table(&mut self, name: &str, text: &str, layout: Layout) {
        let mut records = layout.records(text).skip_while(|record| record.row < layout.heading_row);
        let Some(head) = records.next() else { return };
        let cells = Vec::from_iter(head.cells.iter().map(str::trim));
        let width = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if width > limits::DEFINITION_FIELDS {
            let error = error!(Limit, "it has {width} columns; the limit is {}", limits::DEFINITION_FIELDS);
            return self.mistakes.push(Place::Row(head.row).mistake(&error));
        }
        let headings: Vec<SmolStr> = cells[..width].iter().map(SmolStr::new).collect();
        let misspelt = headings.iter().map(|heading| List::DEFINED.map(|list| misspelt(list, heading))).collect();
        let (list, notation) = (list_of_file(name), Notation::new(layout.delimiter));
        let mut table = Table { headings, misspelt, columns: HashMap::default(), list, notation };
        if let Err(fault) = table.index_headings(&head) {
            return self.report(&table, &head, fault);
        }
        // Sheets that were pasted together repeat their headings.
        let is_entry =
            |record: &Record| record.cells != head.cells && record.cells.iter().any(|cell| !cell.trim().is_empty());
        let mut is_past_fence = false;
        let records = Vec::from_iter(records.filter(is_entry).filter(|record| {
            is_past_fence ^= record.is_fence();
            if is_past_fence && !record.is_fence() {
                let cause = "it follows the end of the code block; move it in or delete it";
                self.report(&table, record, (0, cause.into()));
            }
            !is_past_fence && !record.is_fence()
        }));
        records.iter().for_each(|record| table.learn_notation(record));
        if let Some(totals) = records.split_last().filter(|(last, above)| table.is_totals(last, above)) {
            let cause = "this looks like a row of totals; delete it, or move it up if it is a definition";
            self.report(&table, totals.0, (table.id_column(), cause.into()));
        }
        let mut counts = HashMap::<List, usize>::default();
        for record in &records {
            match table.list_of(record) {
                _ if self.mistakes.is_full() => return,
                Ok(list) => {
                    let count = counts.entry(list).and_modify(|count| *count += 1).or_default();
                    self.read_row(&table, record, Entry::new(list, Some(*count), Place::Row(record.row)));
                }
                Err(fault) => self.report(&table, record, fault),
            }
        }
    }

    fn report(&mut self, table: &Table, record: &Record, (column, cause): Fault) {
        self.mistakes.push(table.place(record, column).mistake(&error!(InvalidDefinition, "{cause}")));
    }

    fn read_row(&mut self, table: &Table, record: &Record, mut entry: Entry) {
        let (known, mut faults) = (Vec::from_iter(table.known_cells(record, entry.list)), Vec::new());
        let kind = table.filled(record, "kind").map(|column| cell(record, column));
        for &(column, name, form) in &known {
            match table.notation.read_known(cell(record, column), form, kind) {
                Ok(value) => {
                    entry.members.push(Member { name: name.into(), value, place: table.place(record, column) })
                }
                Err(cause) => faults.push((name.into(), (column, cause))),
            }
        }
        entry.is_faulty = !faults.is_empty();
        for column in table.own_cells(record, &known) {
            let heading = table.headings.get(column).map_or("", SmolStr::as_str);
            let name = SmolStr::from(heading.strip_prefix("fields.").unwrap_or(heading));
            if let Some(&field) = table.misspelt.get(column).and_then(|by_list| by_list[entry.list as usize].as_ref()) {
                let cause = format!("is the heading meant to be `{field}`? If it is your own, write `fields.{name}`");
                faults.push((field.into(), (column, cause)));
                continue;
            }
            match table.notation.read_any(cell(record, column)) {
                _ if name.is_empty() => faults.push((String::new(), (column, "its column has no heading".into()))),
                Ok(value) => entry.custom.push(Member { name, value, place: table.place(record, column) }),
                Err(cause) => faults.push((format!("fields.{name}"), (column, cause))),
            }
        }
        let id_field = entry.list.id_field();
        if !known.iter().any(|&(_, name, _)| name == id_field) {
            faults.push((id_field.into(), (table.id_column(), format!("the row has values, but no {id_field}"))));
        }
        for (field, (column, cause)) in faults {
            let error = error!(InvalidDefinition, "{cause}").in_field(&field);
            self.mistakes.push(entry.blame_at(&table.place(record, column), &error));
        }
        if entry.id().is_some() {
            self.add(entry);
        }
    }
}

const BROKEN_QUOTES: &str = "its quotation marks do not pair up";

fn cell(record: &Record, column: usize) -> &str {
    record.cells.get(column).unwrap_or_default().trim()
}

impl Table {
    fn index_headings(&mut self, head: &Record) -> Result<(), Fault> {
        for (column, heading) in self.headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty()) {
            if self.columns.insert(simplified(heading), column).is_some() {
                return Err((column, "an earlier column has the same heading".into()));
            }
        }
        if self.list.is_none() && !self.columns.contains_key("type") {
            let advice = "add a column `type`, or name the file after one, as in quantities.csv";
            return Err((self.id_column(), format!("nothing says which store these belong to; {advice}")));
        }
        head.broken_cell.map_or(Ok(()), |column| Err((column, BROKEN_QUOTES.into())))
    }

    fn id_column(&self) -> usize {
        self.columns.get("id").or_else(|| self.columns.get("key")).copied().unwrap_or(0)
    }

    fn place(&self, record: &Record, column: usize) -> Place {
        let heading = self.headings.get(column).cloned().unwrap_or_default();
        Place::Cell { row: record.row, column, heading, text: cell(record, column).into() }
    }

    /// The column with this simplified heading, unless the row's cell there is blank.
    fn filled(&self, record: &Record, heading: &str) -> Option<usize> {
        self.columns.get(heading).copied().filter(|&column| !cell(record, column).is_empty())
    }

    fn list_of(&self, record: &Record) -> Result<List, Fault> {
        if let Some(column) = record.broken_cell {
            return Err((column, BROKEN_QUOTES.into()));
        }
        let list = self.filled(record, "type").map_or(self.list, |column| list_named(cell(record, column)));
        list.ok_or_else(|| {
            let cause = "`type` must be quantity, attribute, resource, effect or flag; rename a column of your own";
            (self.columns.get("type").copied().unwrap_or(0), cause.into())
        })
    }

    /// The row's cells that hold Tally's fields.
    fn known_cells(&self, record: &Record, list: List) -> impl Iterator<Item = (usize, &'static str, Form)> {
        columns_of(list).iter().filter_map(move |&(name, form, others)| {
            let other = || others.iter().find_map(|heading| self.filled(record, heading));
            Some((self.filled(record, &simplified(name)).or_else(other)?, name, form))
        })
    }

    fn own_cells(&self, record: &Record, known: &[(usize, &str, Form)]) -> impl Iterator<Item = usize> {
        let type_column = self.columns.get("type").copied();
        let is_taken = move |column| type_column == Some(column) || known.iter().any(|known| known.0 == column);
        (0..record.cells.len()).filter(move |&column| !cell(record, column).is_empty() && !is_taken(column))
    }

    /// Whether the row is labelled as a total, and some cell in it is the sum of several above.
    fn is_totals(&self, last: &Record, above: &[Record]) -> bool {
        let label = simplified(cell(last, self.id_column()));
        let number = |record, column| self.notation.read_number(cell(record, column), false).ok()?.parse::<f64>().ok();
        let is_sum = |column| {
            let terms =
                Vec::from_iter(above.iter().filter_map(|record| number(record, column)).filter(|&term| term != 0.0));
            // The sum is shown rounded.
            terms.len() > 1 && number(last, column).is_some_and(|sum| (sum - terms.iter().sum::<f64>()).abs() <= 0.5)
        };
        ["total", "totals", "grandtotal", "sum"].contains(&label.trim_end_matches(':'))
            && (0..self.headings.len()).any(is_sum)
    }

    /// Passes over ids and descriptions, where `1.5` is text.
    fn learn_notation(&mut self, record: &Record) {
        let Ok(list) = self.list_of(record) else { return };
        let known = Vec::from_iter(self.known_cells(record, list));
        let numeric = known.iter().filter(|known| ![Form::Text, Form::Names].contains(&known.2)).map(|known| known.0);
        for column in Vec::from_iter(numeric.chain(self.own_cells(record, &known))) {
            self.notation.learn(cell(record, column));
        }
    }
}
