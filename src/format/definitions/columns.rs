//! What a table's headings, its `type` cells and its file's name mean.

use super::entry::List;

/// How a cell's text is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    Integer,
    Float,
    /// A number, or an attribute's id.
    Bound,
    Names,
    Json,
    FlagKind,
    FlagDefault,
}

/// A field as JSON spells it, how its cells are read, and the other headings that stand for it.
pub(super) type Column = (&'static str, Form, &'static [&'static str]);

const ID: Column = ("id", Form::Text, &["key"]);
const DISPLAY_NAME: Column = ("displayName", Form::Text, &[]);
const DESCRIPTION: Column = ("description", Form::Text, &[]);
const FORMER_IDS: Column = ("formerIds", Form::Names, &["formerid", "formerkeys"]);

/// Every other column holds the game's own fields.
pub(super) fn columns_of(list: List) -> &'static [Column] {
    match list {
        List::Quantities => &[
            ID,
            ("initial", Form::Integer, &["default"]),
            ("min", Form::Integer, &["minimum"]),
            ("max", Form::Integer, &["maximum"]),
            DISPLAY_NAME,
            DESCRIPTION,
            ("category", Form::Text, &[]),
            ("icon", Form::Text, &[]),
            FORMER_IDS,
        ],
        List::Attributes => &[
            ID,
            ("default", Form::Float, &["initial"]),
            ("min", Form::Bound, &["minimum"]),
            ("max", Form::Bound, &["maximum"]),
            DISPLAY_NAME,
            DESCRIPTION,
            FORMER_IDS,
        ],
        List::Effects => &[
            ID,
            ("duration", Form::Float, &[]),
            ("every", Form::Float, &[]),
            ("maxStacks", Form::Integer, &[]),
            ("modifiers", Form::Json, &[]),
            ("add", Form::Json, &[]),
            DISPLAY_NAME,
            DESCRIPTION,
            FORMER_IDS,
        ],
        List::Flags => &[
            ("key", Form::Text, &["id"]),
            ("kind", Form::FlagKind, &[]),
            ("default", Form::FlagDefault, &["initial"]),
            DESCRIPTION,
            ("formerKeys", Form::Names, &["formerkey", "formerids"]),
        ],
        _ => &[ID, FORMER_IDS],
    }
}

/// `Display Name`, `display_name` and `displayName` are one heading.
pub(super) fn simplified(heading: &str) -> String {
    heading
        .chars()
        .filter(|&letter| !letter.is_whitespace() && !"_-".contains(letter))
        .flat_map(char::to_lowercase)
        .collect()
}

pub(super) fn list_named(word: &str) -> Option<List> {
    match simplified(word).as_str() {
        "ledger" => Some(List::Quantities),
        "consumption" => Some(List::Resources),
        word => List::DEFINED.into_iter().find(|list| word == list.name() || word == list.noun()),
    }
}

/// A word of the name is enough, since a download may be called `Game - Quantities (2).csv`. The last one counts.
pub(super) fn list_of_file(name: &str) -> Option<List> {
    name.rsplit(|letter: char| !letter.is_alphabetic()).find_map(list_named)
}
