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
    /// JSON, or a list such as `speed +2; damage +10%`.
    Modifiers,
    FlagKind,
    FlagDefault,
}

/// A field as JSON spells it, how its cells are read, and the other headings that stand for it.
pub(super) type Column = (&'static str, Form, &'static [&'static str]);

/// The headings that stand for an initial or a default value.
const INITIAL: &[&str] = &["initial", "default", "initialvalue", "defaultvalue", "startvalue", "startingvalue"];

const ID: Column = ("id", Form::Text, &["key"]);
const DISPLAY_NAME: Column = ("displayName", Form::Text, &[]);
const DESCRIPTION: Column = ("description", Form::Text, &[]);
const FORMER_IDS: Column = ("formerIds", Form::Names, &["formerid", "formerkeys"]);

/// Every other column holds the game's own fields.
pub(super) fn columns_of(list: List) -> &'static [Column] {
    match list {
        List::Quantities => &[
            ID,
            ("initial", Form::Integer, INITIAL),
            ("min", Form::Integer, &["minimum", "minvalue"]),
            ("max", Form::Integer, &["maximum", "maxvalue"]),
            DISPLAY_NAME,
            DESCRIPTION,
            ("category", Form::Text, &[]),
            ("icon", Form::Text, &[]),
            FORMER_IDS,
        ],
        List::Attributes => &[
            ID,
            ("default", Form::Float, INITIAL),
            ("min", Form::Bound, &["minimum", "minvalue"]),
            ("max", Form::Bound, &["maximum", "maxvalue"]),
            DISPLAY_NAME,
            DESCRIPTION,
            FORMER_IDS,
        ],
        List::Effects => &[
            ID,
            ("duration", Form::Float, &[]),
            ("every", Form::Float, &["period"]),
            ("maxStacks", Form::Integer, &["max", "maximum"]),
            ("modifiers", Form::Modifiers, &[]),
            ("add", Form::Json, &["adds"]),
            DISPLAY_NAME,
            DESCRIPTION,
            FORMER_IDS,
        ],
        List::Flags => &[
            ("key", Form::Text, &["id"]),
            ("kind", Form::FlagKind, &[]),
            ("default", Form::FlagDefault, INITIAL),
            DESCRIPTION,
            ("formerKeys", Form::Names, &["formerkey", "formerids"]),
        ],
        _ => &[ID, FORMER_IDS],
    }
}

/// The field that a heading of the game's own is most likely a misspelling of.
pub(super) fn misspelt(list: List, heading: &str) -> Option<&'static str> {
    let heading = simplified(heading);
    let has_letters_of = |a: &str, b: &str| b.chars().all(|letter| a.contains(letter));
    // Many real words are one letter from a short one, as `tax` is from `max` and `iron` from `icon`.
    let is_near = |own: &str| {
        heading.len().abs_diff(own.len()) <= 1
            && strsim::osa_distance(own, &heading) == 1
            && (own.len() > 5 || has_letters_of(own, &heading) && has_letters_of(&heading, own))
    };
    let mut columns = columns_of(list).iter();
    columns
        .find(|(name, _, others)| is_near(&simplified(name)) || others.iter().any(|own| is_near(own)))
        .map(|own| own.0)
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
