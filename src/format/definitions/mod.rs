//! The definitions file: every store's definitions in one hand-written document, registered whole or not at all.

mod effects;
mod fields;

use foldhash::HashMap;
use serde_json::value::RawValue;

use super::text::{Format, line_at};
use crate::base::{Error, ErrorKind, Ref, Result, error, limits};
use crate::stores::{
    AttributeDefinition, Definitions, Effect, QuantityDefinition, Registered, Renames, ResourceDefinition,
};
use fields::{Fields, Rename};

pub(crate) const DEFINITIONS: Format =
    Format { noun: "definitions file", limit: limits::DEFINITIONS_BYTES, malformed: ErrorKind::InvalidDefinition };

pub(crate) struct DefinitionsFile {
    fields: Fields,
    /// Without comments.
    text: String,
}

impl DefinitionsFile {
    pub fn parse(file: &[u8]) -> Result<Self> {
        // A `//` comment must end at any kind of line break.
        let text = without_comments(&DEFINITIONS.decode(file)?.replace("\r\n", "\n").replace('\r', "\n"))?;
        // The parser would take a list for the fields in their order.
        if text.trim_start().starts_with('[') || text.trim().is_empty() {
            return Err(DEFINITIONS.refuse(r#"it must hold one object, such as {"quantities": []}"#));
        }
        Ok(Self { fields: DEFINITIONS.parse(&text)?, text })
    }

    /// A copy of `present` with this file's definitions on top.
    pub fn added_to(self, present: &Definitions) -> Result<Definitions> {
        let (mut all, fields, source) = (present.clone(), self.fields, Source(&self.text));
        source.register::<QuantityDefinition>(&mut all, "quantities", fields.quantities)?;
        source.register::<ResourceDefinition>(&mut all, "resources", fields.resources)?;
        let added = source.register::<AttributeDefinition>(&mut all, "attributes", fields.attributes)?;
        for (position, &index) in added.iter().enumerate() {
            check_bounds_exist(&all, index).map_err(|error| source.blame("attributes", Some(position), error))?;
        }
        let checked = |(position, given): (_, effects::EffectFields)| {
            Effect::try_from(given).map_err(|error| source.blame("effects", Some(position), error))
        };
        let effects = fields.effects.into_iter().flatten().enumerate().map(checked).collect::<Result<Vec<_>>>()?;
        source.register::<Effect>(&mut all, "effects", Some(effects))?;
        all.consumption = fields.consumption.map_or(all.consumption, |given| given.over(all.consumption));
        all.consumption.validate().map_err(|error| source.blame("consumption", None, error))?;
        source.rename(&mut all.flag_renames, "flagRenames", fields.flag_renames)?;
        source.rename(&mut all.entity_renames, "entityRenames", fields.entity_renames)?;
        all.game_version = fields.game_version.map_or(all.game_version, |version| version.0);
        Ok(all)
    }
}

/// Blanks comments and trailing commas, and leaves everything else on its line.
fn without_comments(text: &str) -> Result<String> {
    let mut blanked = text.as_bytes().to_vec();
    if json_strip_comments::strip_slice(&mut blanked).is_err() {
        let slash = blanked.iter().zip(text.as_bytes()).rposition(|(now, before)| now != before).unwrap_or(0);
        return Err(DEFINITIONS.refuse(format_args!("line {}: a `/` starts no comment", line_at(text, slash))));
    }
    text.match_indices('\n').for_each(|(at, _)| blanked[at] = b'\n');
    String::from_utf8(blanked).map_err(|cause| DEFINITIONS.refuse(cause))
}

/// In a file, a bound that names nothing is a typing mistake, and is cheapest to find now.
fn check_bounds_exist(all: &Definitions, index: u32) -> Result<()> {
    let definition = &all.attributes.ids[index].value;
    let checked =
        definition.bounded_by().try_for_each(|id| all.resolve::<AttributeDefinition>(Ref::Name(id)).map(drop));
    checked.map_err(|error| error.within(format_args!("a bound of '{}'", definition.id)))
}

/// The file's text without comments, kept to find the line of a mistake.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    /// Returns the definitions' indexes.
    fn register<D: Registered>(
        self,
        all: &mut Definitions,
        field: &str,
        given: Option<Vec<impl Into<D>>>,
    ) -> Result<Vec<u32>> {
        let (mut indexes, mut positions) = (Vec::new(), HashMap::default());
        for (position, definition) in given.into_iter().flatten().enumerate() {
            let blame = |error| self.blame(field, Some(position), error);
            let index = definition.into().register(all).map_err(blame)?;
            if let Some(first) = positions.insert(index, position) {
                let (kind, id, line) = (D::KIND, D::catalog(all).ids[index].value.id(), self.line(field, Some(first)));
                return Err(blame(error!(
                    InvalidDefinition,
                    "the {kind} '{id}' is a duplicate of the one on line {line}"
                )));
            }
            indexes.push(index);
        }
        Ok(indexes)
    }

    fn rename(self, renames: &mut Renames, field: &str, given: Option<Vec<Rename>>) -> Result<()> {
        for (position, Rename { from, to }) in given.iter().flatten().enumerate() {
            renames.add(from, to).map_err(|error| self.blame(field, Some(position), error))?;
        }
        Ok(())
    }

    fn blame(self, field: &str, position: Option<usize>, error: Error) -> Error {
        let located = error.within(format_args!("line {}", self.line(field, position)));
        if located.kind() == ErrorKind::Limit { located } else { DEFINITIONS.refuse(located) }
    }

    /// Where a top-level field's value starts, or one item of it.
    fn line(self, field: &str, position: Option<usize>) -> usize {
        let find = || {
            let value = *serde_json::from_str::<HashMap<String, &RawValue>>(self.0).ok()?.get(field)?;
            let Some(position) = position else { return Some(value) };
            serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()?.get(position).copied()
        };
        line_at(self.0, find().map_or(0, |value| value.get().as_ptr().addr() - self.0.as_ptr().addr()))
    }
}
