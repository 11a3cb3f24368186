//! The mistakes in definitions, as dictionaries and as messages that name the entry.

use foldhash::HashMap;
use tally::Mistake;

use crate::prelude::*;

/// What to call the entries of a file that code wrote, whose lines mean nothing to its user.
#[derive(Default)]
pub struct Places {
    file: SmolStr,
    /// By list. Without any, messages give lines.
    labels: HashMap<SmolStr, Vec<SmolStr>>,
}

impl Places {
    pub fn new(file: &str, entry_names: &AnyDictionary) -> Result<Self> {
        let read = |(list, labels): (Variant, Variant)| Ok((Read::read(&list)?, Read::read(&labels)?));
        Ok(Self { file: file.into(), labels: entry_names.iter_shared().map(read).collect::<Result<_>>()? })
    }

    pub fn describe(&self, mistake: &Mistake) -> String {
        if self.labels.is_empty() {
            return mistake.message.clone();
        }
        let label = |entry: Option<usize>| self.labels.get(mistake.list)?.get(entry?);
        let place = label(mistake.entry).map_or("the settings", SmolStr::as_str);
        let file = if self.file.is_empty() { String::new() } else { format!(" in {}", self.file) };
        let first = label(mistake.earlier).map(|first| format!(" of {first}")).unwrap_or_default();
        format!("{place}{file}: {}{first}", mistake.cause)
    }

    pub fn write_all(&self, mistakes: &[Mistake]) -> Result<Array<VarDictionary>> {
        mistakes.iter().map(|mistake| self.write(mistake)).collect()
    }

    pub fn write(&self, mistake: &Mistake) -> Result<VarDictionary> {
        let position = |entry: Option<usize>| entry.map_or(-1, |entry| entry as i64);
        Ok(dictionary!(mistake =>
            list,
            entry = position(mistake.entry),
            id = mistake.id.as_str(),
            field = mistake.field.as_str(),
            line,
            earlier = position(mistake.earlier),
            cause,
            message = self.describe(mistake),
        ))
    }
}

pub fn of_unreadable_file(error: &Error) -> Mistake {
    let ((id, field), (cause, message)) = (Default::default(), (error.to_string(), error.to_string()));
    Mistake {
        list: "",
        entry: None,
        id,
        field,
        line: 0,
        column: None,
        earlier: None,
        kind: error.kind(),
        cause,
        message,
    }
}
