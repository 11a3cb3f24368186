//! The lists of a JSON definitions file as pages, with a column for each field.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::value::RawValue;

use super::super::columns::{Form, columns_of};
use super::super::entry::List;
use super::super::json::without_comments;
use super::super::{DEFINITIONS, Mistake};
use super::json_cells::{quoted, shown, to_json};
use super::json_spans::Container;
use super::{GridCell, GridPage, Splice, check_cells};
use crate::base::{Error, Result, error, limits};

const LISTS: [List; 5] = [List::Quantities, List::Attributes, List::Effects, List::Flags, List::Resources];
const OWN_FIELDS: &str = "fields";

#[derive(Clone)]
pub(super) struct JsonFile {
    /// The text with its comments and trailing commas blanked.
    plain: String,
    root: Container,
    lists: Vec<ListSpans>,
}

#[derive(Clone)]
struct ListSpans {
    array: Option<Container>,
    columns: Vec<Column>,
    rows: Vec<Row>,
}

#[derive(Clone)]
struct Column {
    name: String,
    form: Form,
    /// Whether it is among the game's own fields.
    is_own: bool,
}

#[derive(Clone)]
struct Row {
    /// `None` if the entry is not an object.
    members: Option<Container>,
    own: Option<Container>,
}

impl JsonFile {
    pub fn read(text: &str, added: &[(usize, String)]) -> Result<Self> {
        let plain = without_comments(text).map_err(|mistake| mistake.into_error())?;
        let length = DEFINITIONS.parse::<&RawValue>(&plain)?.get().len();
        let start = plain.len() - plain.trim_start().len();
        let root = Container::read(&plain, &(start..start + length), '{');
        let root = root.ok_or_else(|| DEFINITIONS.refuse("it must hold one object"))?;
        let added_to = |page| added.iter().filter(move |(own, _)| *own == page).map(|(_, name)| name);
        let read = |(page, list)| ListSpans::read(&plain, &root, list, added_to(page).collect());
        let lists = LISTS.into_iter().enumerate().map(read).collect::<Result<Vec<_>>>()?;
        let cells = lists.iter().map(|list| list.columns.len().saturating_mul(list.rows.len()));
        check_cells(cells.fold(0, usize::saturating_add))?;
        Ok(Self { plain, root, lists })
    }

    pub fn pages(&self, text: &str) -> Vec<GridPage> {
        let page = |(list, spans): (List, &ListSpans)| {
            let cell = |row: &Row, column: &Column| {
                row.value(column).map(|span| shown(row.form(text, column), &text[span.clone()])).unwrap_or_default()
            };
            let cells = |row| spans.columns.iter().map(|column| cell(row, column)).collect();
            let headings = spans.columns.iter().map(|column| column.name.clone()).collect();
            GridPage { name: list.name(), headings, rows: spans.rows.iter().map(cells).collect() }
        };
        LISTS.into_iter().zip(&self.lists).map(page).collect()
    }

    pub fn locate(&self, mistake: &Mistake) -> Option<GridCell> {
        let page = LISTS.iter().position(|list| list.name() == mistake.list)?;
        let own = mistake.field.strip_prefix("fields.");
        let is_at_fault =
            |column: &Column| column.is_own == own.is_some() && column.name == own.unwrap_or(&mistake.field);
        let column = self.lists[page].columns.iter().position(is_at_fault).unwrap_or(0);
        Some(GridCell { page, row: mistake.entry?, column })
    }

    pub fn set_cell(&self, text: &str, cell: GridCell, typed: &str) -> Result<Vec<Splice>> {
        let spans = &self.lists[cell.page];
        let (row, column) = (&spans.rows[cell.row], &spans.columns[cell.column]);
        match row.holder(column).and_then(|holder| Some((holder, holder.position(&column.name)?))) {
            Some((holder, position)) if typed.is_empty() => Ok(holder.remove(text, position)),
            _ => self.set(text, row, column, &to_json(row.form(text, column), typed)),
        }
    }

    pub fn add_row(&self, text: &str, page: usize, id: &str) -> Vec<Splice> {
        let entry = format!("{{{}: {}}}", quoted(LISTS[page].id_field()), quoted(id));
        match &self.lists[page].array {
            Some(array) => array.append(text, &self.plain, &entry),
            None => self.put(text, &self.root, LISTS[page].name(), &format!("[\n    {entry}\n  ]")),
        }
    }

    pub fn remove_row(&self, text: &str, page: usize, row: usize) -> Vec<Splice> {
        self.lists[page].array.iter().flat_map(|array| array.remove(text, row)).collect()
    }

    fn set(&self, text: &str, row: &Row, column: &Column, json: &str) -> Result<Vec<Splice>> {
        let members = row.members.as_ref().ok_or_else(|| misshapen("this entry", "an object"))?;
        match row.holder(column) {
            Some(holder) => Ok(self.put(text, holder, &column.name, json)),
            None if is_given(text, members, OWN_FIELDS) => Err(misshapen("its `fields`", "an object")),
            None => Ok(self.put(text, members, OWN_FIELDS, &format!("{{{}: {json}}}", quoted(&column.name)))),
        }
    }

    fn put(&self, text: &str, object: &Container, name: &str, json: &str) -> Vec<Splice> {
        match object.value(name) {
            Some(span) => vec![(span.clone(), json.into())],
            None => object.append(text, &self.plain, &format!("{}: {json}", quoted(name))),
        }
    }
}

impl ListSpans {
    /// A misspelt field gets a column too, so that it can be marked and cleared.
    fn read(plain: &str, root: &Container, list: List, added: BTreeSet<&String>) -> Result<Self> {
        let array = root.value(list.name()).and_then(|span| Container::read(plain, span, '['));
        if array.is_none() && is_given(plain, root, list.name()) {
            return Err(misshapen(&format!("`{}`", list.name()), "a list"));
        }
        let rows =
            Vec::from_iter(array.iter().flat_map(|array| &array.items).map(|item| Row::read(plain, &item.value)));
        let known = columns_of(list);
        let names = |holder: fn(&Row) -> &Option<Container>| {
            BTreeSet::from_iter(rows.iter().flat_map(holder).flat_map(|object| &object.items).map(|item| &item.name))
        };
        let is_misspelt = |name: &&String| *name != OWN_FIELDS && known.iter().all(|column| column.0 != *name);
        let own = names(|row| &row.own);
        let columns = (known.iter().map(|&(name, form, _)| Column { form, ..Column::new(name, false) }))
            .chain(names(|row| &row.members).into_iter().filter(is_misspelt).map(|name| Column::new(name, false)))
            .chain(own.union(&added).map(|name| Column::new(name, true)));
        Ok(Self { array, columns: columns.take(limits::DEFINITION_FIELDS).collect(), rows })
    }
}

impl Column {
    /// Its cells take their kind from their text, as a flag's default does.
    fn new(name: &str, is_own: bool) -> Self {
        Self { name: name.into(), form: Form::FlagDefault, is_own }
    }
}

impl Row {
    fn read(plain: &str, span: &Range<usize>) -> Self {
        let members = Container::read(plain, span, '{');
        let own = members.as_ref().and_then(|members| Container::read(plain, members.value(OWN_FIELDS)?, '{'));
        Self { members, own }
    }

    fn holder(&self, column: &Column) -> Option<&Container> {
        if column.is_own { self.own.as_ref() } else { self.members.as_ref() }
    }

    fn value(&self, column: &Column) -> Option<&Range<usize>> {
        self.holder(column)?.value(&column.name)
    }

    /// The default of a string flag is text, whatever it looks like.
    fn form(&self, text: &str, column: &Column) -> Form {
        let kind = || self.members.as_ref()?.value("kind").map(|span| &text[span.clone()]);
        if !column.is_own && column.name == "default" && kind() == Some("\"string\"") {
            Form::Text
        } else {
            column.form
        }
    }
}

fn is_given(text: &str, object: &Container, name: &str) -> bool {
    object.value(name).is_some_and(|span| &text[span.clone()] != "null")
}

fn misshapen(what: &str, needed: &str) -> Error {
    error!(InvalidDefinition, "{what} is not {needed}; mend it in a text editor")
}
