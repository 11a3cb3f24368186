//! What is wrong in a definitions file, and where.

use smol_str::SmolStr;

use super::DEFINITIONS;
use crate::base::{Error, ErrorKind, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The top-level field of a JSON file, such as `quantities`. Empty if the mistake is in none.
    pub list: &'static str,
    /// The entry's position in that list, from 0.
    pub entry: Option<usize>,
    /// The entry's id or key, if it has one.
    pub id: SmolStr,
    /// As JSON spells it: `max`, `formerIds`, `fields.weight`. Empty if the entry as a whole is at fault.
    pub field: SmolStr,
    /// From 1, or 0 if it is not known. In a table it is the row.
    pub line: usize,
    /// In a table, the column from 0, if one cell is at fault.
    pub column: Option<usize>,
    /// For a duplicate, the position of the first entry with its id.
    pub earlier: Option<usize>,
    pub kind: ErrorKind,
    /// What is wrong, with no position in it.
    pub cause: String,
    /// The cause with its line or, in a table, its row, column and text.
    pub message: String,
}

impl Mistake {
    /// A mistake that belongs to no entry. The error's message must give any position.
    pub(crate) fn of_file(line: usize, error: &Error) -> Self {
        let kind = if error.kind() == ErrorKind::Limit { ErrorKind::Limit } else { ErrorKind::InvalidDefinition };
        let ((id, field), (cause, message)) = (Default::default(), (error.to_string(), error.to_string()));
        Self { list: "", entry: None, id, field, line, column: None, earlier: None, kind, cause, message }
    }

    pub(crate) fn into_error(self) -> Error {
        let error = match self.kind {
            ErrorKind::Limit => Error::new(self.kind, self.message),
            _ => DEFINITIONS.refuse(self.message),
        };
        error.in_field(&self.field)
    }
}

/// In the order in which they were found.
#[derive(Default)]
pub(super) struct Mistakes(pub Vec<Mistake>);

impl Mistakes {
    pub fn push(&mut self, mistake: Mistake) {
        if !self.is_full() {
            self.0.push(mistake);
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= limits::DEFINITION_MISTAKES
    }
}
