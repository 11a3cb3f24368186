//! One entry of a definitions file or one row of a table, with the place of each of its fields.

use std::cell::Cell;

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::value::RawValue;
use smol_str::SmolStr;

use super::{Mistake, Mistakes};
use crate::base::{Error, Store, Value, error};

/// In the order of registering, since an effect names attributes and quantities.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum List {
    Quantities,
    Resources,
    Attributes,
    Effects,
    Flags,
    Consumption,
    FlagRenames,
    EntityRenames,
}

impl List {
    /// Those whose entries have an id and may have fields.
    pub const DEFINED: [Self; 5] = [Self::Quantities, Self::Resources, Self::Attributes, Self::Effects, Self::Flags];

    pub fn name(self) -> &'static str {
        ["quantities", "resources", "attributes", "effects", "flags", "consumption", "flagRenames", "entityRenames"]
            [self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["quantity", "resource", "attribute", "effect", "flag", "setting", "rename", "rename"][self as usize]
    }

    pub fn store(self) -> Store {
        match self {
            Self::Quantities => Store::Ledger,
            Self::Resources | Self::Consumption => Store::Consumption,
            Self::Attributes => Store::Attributes,
            Self::Effects => Store::Effects,
            Self::Flags | Self::FlagRenames => Store::Flags,
            Self::EntityRenames => Store::World,
        }
    }

    pub fn id_field(self) -> &'static str {
        if self == Self::Flags { "key" } else { "id" }
    }
}

/// Where something was written.
#[derive(Clone)]
pub(super) enum Place {
    Line(usize),
    Row(usize),
    Cell { row: usize, column: usize, heading: SmolStr, text: SmolStr },
}

impl Place {
    pub fn line(&self) -> usize {
        let (Self::Line(line) | Self::Row(line) | Self::Cell { row: line, .. }) = self;
        *line
    }

    /// A mistake at this place that belongs to no entry.
    pub fn mistake(&self, error: &Error) -> Mistake {
        let column = if let Self::Cell { column, .. } = self { Some(*column) } else { None };
        Mistake { message: format!("{self}: {error}"), column, ..Mistake::of_file(self.line(), error) }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Row(row) => write!(formatter, "row {row}"),
            Self::Cell { row, column, heading, text } => {
                write!(formatter, "row {row}, column {}", letters(*column))?;
                if !heading.is_empty() {
                    write!(formatter, " ({:.64})", heading.as_str())?;
                }
                write!(formatter, ", '{}'", format!("{:.64}", text.as_str()).replace(char::is_control, " "))
            }
        }
    }
}

/// A column as spreadsheets label it.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

pub(super) struct Member<T> {
    pub name: SmolStr,
    pub value: T,
    pub place: Place,
}

pub(super) struct Entry {
    pub list: List,
    pub position: Option<usize>,
    pub place: Place,
    /// Tally's fields.
    pub members: Vec<Member<Box<RawValue>>>,
    /// The game's own fields.
    pub custom: Vec<Member<Value>>,
    /// Whether a field was left out for a mistake in it.
    pub is_faulty: bool,
}

impl Entry {
    pub fn new(list: List, position: Option<usize>, place: Place) -> Self {
        Self { list, position, place, members: Vec::new(), custom: Vec::new(), is_faulty: false }
    }

    pub fn id(&self) -> Option<String> {
        serde_json::from_str(self.member(self.list.id_field())?.value.get()).ok()
    }

    fn member(&self, name: &str) -> Option<&Member<Box<RawValue>>> {
        self.members.iter().find(|member| member.name == name)
    }

    /// A mistake at the error's field, if it names one that was given.
    pub fn blame(&self, error: &Error) -> Mistake {
        let member = error.field().and_then(|field| self.member(field));
        self.blame_at(member.map_or(&self.place, |member| &member.place), error)
    }

    pub fn blame_at(&self, place: &Place, error: &Error) -> Mistake {
        let (id, field) = (self.id().unwrap_or_default().into(), error.field().unwrap_or_default().into());
        Mistake { list: self.list.name(), entry: self.position, id, field, ..place.mistake(error) }
    }

    /// Reads the members, and reports and passes over each that is wrong.
    pub fn read<'a, T: Deserialize<'a>>(&'a self, mistakes: &mut Mistakes) -> Option<T> {
        let mut members = Vec::from_iter(&self.members);
        while !mistakes.is_full() {
            // The member that was last handed out is the one at fault. Past the end, one is missing.
            let current = Cell::new(None);
            let mut positions = 0..members.len();
            let pairs = std::iter::from_fn(|| {
                current.set(positions.next());
                current.get().map(|at| (members[at].name.as_str(), &*members[at].value))
            });
            let cause = match T::deserialize(MapDeserializer::<_, serde_json::Error>::new(pairs)) {
                Ok(read) => return Some(read),
                Err(cause) => without_position(&cause),
            };
            let Some(member) = current.get().map(|at| members.remove(at)) else {
                let missing = cause.split('`').nth(1).unwrap_or_default();
                if self.member(missing).is_none() {
                    mistakes.push(self.blame(&error!(InvalidDefinition, "{cause}").in_field(missing)));
                }
                return None;
            };
            let is_named = cause.contains(&format!("`{}`", member.name)) || matches!(member.place, Place::Cell { .. });
            let may_be_own =
                cause.starts_with(&format!("unknown field `{}`", member.name)) && List::DEFINED.contains(&self.list);
            let advice = if may_be_own { "; your own data goes inside `fields`" } else { "" };
            let error = error!(InvalidDefinition, "{cause}{advice}").in_field(&member.name);
            let error = if is_named { error } else { error.within(&member.name) };
            mistakes.push(self.blame_at(&member.place, &error));
        }
        None
    }
}

/// The error's message without its line and column, which count from the start of one value and not of the file.
pub(super) fn without_position(cause: &serde_json::Error) -> String {
    let message = cause.to_string();
    message.strip_suffix(&format!(" at line {} column {}", cause.line(), cause.column())).unwrap_or(&message).into()
}
