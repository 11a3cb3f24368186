//! The definitions file: every store's definitions in one hand-written document, registered whole or not at all.

mod fields;

use std::path::Path;

use foldhash::HashMap;
use serde_json::value::RawValue;

use crate::error::error;
use crate::json::{Format, line_at};
use crate::save::Renames;
use crate::storage::{Catalog, Definition};
use crate::world::State;
use crate::{AttributeDefinition, Error, ErrorKind, Ref, Result, World, limits};
use fields::{Fields, Rename};

const DEFINITIONS: Format =
    Format { noun: "definitions file", limit: limits::DEFINITIONS_BYTES, malformed: ErrorKind::InvalidDefinition };

impl World {
    /// Registers the contents of a definitions file, on top of what is registered already.
    #[cold]
    pub fn define_all(self, file: &[u8]) -> Result<()> {
        // A `//` comment must end at any kind of line break.
        let text = without_comments(&DEFINITIONS.decode(file)?.replace("\r\n", "\n").replace('\r', "\n"))?;
        // The parser would take a list for the fields in their order.
        if text.trim_start().starts_with('[') || text.trim().is_empty() {
            return Err(DEFINITIONS.refuse(r#"it must hold one object, such as {"quantities": []}"#));
        }
        let fields = DEFINITIONS.parse(&text)?;
        self.lock()?.define_all(fields, Source(&text))
    }

    pub fn define_file(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.define_all(&DEFINITIONS.read_file(path)?).map_err(|error| error.within(path.display()))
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

impl State {
    /// Works on copies, which replace the originals once nothing can fail.
    #[cold]
    fn define_all(&mut self, fields: Fields, source: Source) -> Result<()> {
        let (quantities, _) = source.extend(&self.ledger.catalog, "quantities", fields.quantities)?;
        let (resources, _) = source.extend(&self.consumption.catalog, "resources", fields.resources)?;
        let (attributes, added) = source.extend(&self.attributes.sheet.catalog, "attributes", fields.attributes)?;
        for (position, &index) in added.iter().enumerate() {
            check_bounds_exist(&attributes, index)
                .map_err(|error| source.blame("attributes", Some(position), error))?;
        }
        let settings =
            fields.consumption.map_or(self.consumption.settings, |given| given.over(self.consumption.settings));
        settings.validate().map_err(|error| source.blame("consumption", None, error))?;
        let flag_renames = source.rename(&self.flag_renames, "flagRenames", fields.flag_renames)?;
        let entity_renames = source.rename(&self.entity_renames, "entityRenames", fields.entity_renames)?;

        (self.ledger.catalog, self.attributes.sheet.catalog) = (quantities, attributes);
        (self.consumption.catalog, self.consumption.settings) = (resources, settings);
        (self.flag_renames, self.entity_renames) = (flag_renames, entity_renames);
        self.game_version = fields.game_version.map_or(self.game_version, |version| version.0);
        self.share_ids();
        self.ledger.adopt_all();
        self.consumption.adopt_all();
        for entity in self.attributes.sheet.adopt_all() {
            self.attributes.dirt.mark(&self.entities, entity);
        }
        Ok(())
    }
}

/// In a file, a bound that names nothing is a typing mistake, and is cheapest to find now.
fn check_bounds_exist(attributes: &Catalog<AttributeDefinition>, index: u32) -> Result<()> {
    let definition = attributes.get(index);
    let checked = definition.bounded_by().try_for_each(|id| attributes.resolve(Ref::Name(id)).map(drop));
    checked.map_err(|error| error.within(format_args!("a bound of '{}'", definition.id)))
}

/// The file's text without comments, kept to find the line of a mistake.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    /// A copy of the catalog with the file's definitions added, and their indexes.
    #[cold]
    fn extend<D: Definition>(
        self,
        catalog: &Catalog<D>,
        field: &str,
        given: Option<Vec<impl Into<D>>>,
    ) -> Result<(Catalog<D>, Vec<u32>)> {
        let (mut catalog, mut indexes, mut positions) = (catalog.clone(), Vec::new(), HashMap::default());
        for (position, definition) in given.into_iter().flatten().enumerate() {
            let blame = |error| self.blame(field, Some(position), error);
            let index = catalog.register(definition.into()).map_err(blame)?;
            if let Some(first) = positions.insert(index, position) {
                let (kind, id, line) = (D::KIND, catalog.get(index).id(), self.line(field, Some(first)));
                return Err(blame(error!(
                    InvalidDefinition,
                    "the {kind} '{id}' is a duplicate of the one on line {line}"
                )));
            }
            indexes.push(index);
        }
        Ok((catalog, indexes))
    }

    fn rename(self, renames: &Renames, field: &str, given: Option<Vec<Rename>>) -> Result<Renames> {
        let mut renames = renames.clone();
        for (position, Rename { from, to }) in given.iter().flatten().enumerate() {
            renames.add(from, to).map_err(|error| self.blame(field, Some(position), error))?;
        }
        Ok(renames)
    }

    #[cold]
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
