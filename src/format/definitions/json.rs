//! From a JSON definitions file to its entries.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::entry::{Entry, List, Member, Place};
use super::fields::Fields;
use super::{DefinitionsFile, Mistake};
use crate::base::{Error, error};
use crate::format::members::Members;
use crate::format::scalars::plain_value;
use crate::format::text::{explain_json, line_at};

impl DefinitionsFile {
    pub(super) fn read_json(&mut self, text: &str) {
        if let Err(mistake) = without_comments(text).and_then(|text| self.read_lists(&text)) {
            self.mistakes.push(*mistake);
        }
    }

    fn read_lists(&mut self, text: &str) -> Result<(), Box<Mistake>> {
        // The parser would take a list for the fields in their order.
        if text.trim_start().starts_with('[') || text.trim().is_empty() {
            return Err(file_mistake(0, r#"it must hold one object, such as {"quantities": []}"#));
        }
        let fields: Fields =
            serde_json::from_str(text).map_err(|cause| file_mistake(cause.line(), explain_json(text, &cause)))?;
        (self.game_version, self.declared_flags_only) =
            (fields.game_version.map(|version| version.0), fields.declared_flags_only);
        let lines = Lines::of(text);
        for (list, entries) in [
            (List::Quantities, fields.quantities),
            (List::Resources, fields.resources),
            (List::Attributes, fields.attributes),
            (List::Effects, fields.effects),
            (List::Flags, fields.flags),
            (List::FlagRenames, fields.flag_renames),
            (List::EntityRenames, fields.entity_renames),
        ] {
            for (position, entry) in entries.into_iter().flatten().enumerate() {
                self.read_json_entry(list, Some(position), entry, &lines);
            }
        }
        if let Some(settings) = fields.consumption {
            self.read_json_entry(List::Consumption, None, settings, &lines);
        }
        Ok(())
    }

    fn read_json_entry(&mut self, list: List, position: Option<usize>, raw: &RawValue, lines: &Lines) {
        if self.mistakes.is_full() {
            return;
        }
        let mut entry = Entry::new(list, position, lines.place(raw));
        let Ok(Members(members)) = <Members>::deserialize(raw) else {
            return self.mistakes.push(entry.blame(&no_object(list.name(), raw)));
        };
        let member = |(name, value): &(String, &RawValue)| Member {
            name: name.into(),
            value: (*value).to_owned(),
            place: lines.place(value),
        };
        entry.members = members.iter().map(member).collect();
        let own =
            members.iter().find(|(name, raw)| name == "fields" && raw.get() != "null" && List::DEFINED.contains(&list));
        if let Some(&(_, own)) = own {
            self.read_own_fields(&mut entry, own, lines);
        }
        self.add(entry);
    }

    fn read_own_fields(&mut self, entry: &mut Entry, raw: &RawValue, lines: &Lines) {
        let Ok(Members(members)) = <Members>::deserialize(raw) else {
            return self.mistakes.push(entry.blame(&no_object("fields", raw).in_field("fields")));
        };
        for (name, raw) in members.into_iter().filter(|(_, raw)| raw.get() != "null") {
            match plain_value(raw) {
                Ok(value) => entry.custom.push(Member { name: name.into(), value, place: lines.place(raw) }),
                Err(cause) => {
                    let error = error!(InvalidDefinition, "the field '{:.64}': {cause}", name.as_str());
                    self.mistakes.push(entry.blame_at(&lines.place(raw), &error.in_field(&format!("fields.{name}"))));
                }
            }
        }
    }
}

fn file_mistake(line: usize, cause: impl std::fmt::Display) -> Box<Mistake> {
    Box::new(Mistake::of_file(line, &error!(InvalidDefinition, "{cause}")))
}

fn no_object(field: &str, raw: &RawValue) -> Error {
    error!(InvalidDefinition, "`{field}` has {:.64} where it needs an object in braces", raw.get())
}

/// Blanks comments and trailing commas, and leaves everything else on its line.
pub(super) fn without_comments(text: &str) -> Result<String, Box<Mistake>> {
    let mut blanked = text.as_bytes().to_vec();
    if json_strip_comments::strip_slice(&mut blanked).is_err() {
        let slash = blanked.iter().zip(text.as_bytes()).rposition(|(now, before)| now != before).unwrap_or(0);
        let line = line_at(text, text.floor_char_boundary(slash));
        return Err(file_mistake(line, format_args!("line {line}: a `/` starts no comment")));
    }
    text.match_indices('\n').for_each(|(at, _)| blanked[at] = b'\n');
    String::from_utf8(blanked).map_err(|cause| file_mistake(0, cause))
}

/// The address of each line break in a text.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.matches('\n').map(|found| found.as_ptr().addr()).collect())
    }

    /// The value must be part of that text.
    fn place(&self, value: &RawValue) -> Place {
        Place::Line(self.0.partition_point(|&at| at < value.get().as_ptr().addr()) + 1)
    }
}
