//! From entries to registered definitions. It goes on past a mistake, so that one pass finds them all.

use foldhash::HashMap;

use super::effects::EffectFields;
use super::entry::{Entry, List};
use super::fields::{Attribute, Quantity, Rename, Resource, Settings};
use super::flags::Flag;
use super::{DefinitionsFile, Mistake, Mistakes};
use crate::base::{Order, Ref, Result, error};
use crate::storage::Fields;
use crate::stores::{
    AttributeDefinition, Definitions, Effect, EffectDefinition, FlagDefinition, QuantityDefinition, Registered,
    ResourceDefinition, checked_fields,
};

pub(super) struct ParsedEntry {
    entry: Entry,
    content: Content,
    fields: Fields,
}

enum Content {
    Quantity(QuantityDefinition),
    Resource(ResourceDefinition),
    Attribute(AttributeDefinition),
    Effect(Effect),
    Flag(FlagDefinition),
    Settings(Settings),
    Rename(Rename),
}

impl ParsedEntry {
    pub fn read(entry: Entry, mistakes: &mut Mistakes) -> Option<Self> {
        let before = mistakes.0.len();
        let read = match entry.list {
            List::Quantities => entry.read::<Quantity>(mistakes).map(|read| Ok(Content::Quantity(read.into()))),
            List::Resources => entry.read::<Resource>(mistakes).map(|read| Ok(Content::Resource(read.into()))),
            List::Attributes => entry.read::<Attribute>(mistakes).map(|read| Ok(Content::Attribute(read.into()))),
            List::Effects => entry.read::<EffectFields>(mistakes).map(|read| read.try_into().map(Content::Effect)),
            List::Flags => entry.read::<Flag>(mistakes).map(|read| read.try_into().map(Content::Flag)),
            List::Consumption => entry.read(mistakes).map(|read| Ok(Content::Settings(read))),
            List::FlagRenames | List::EntityRenames => entry.read(mistakes).map(|read| Ok(Content::Rename(read))),
        }?;
        let content = read.map_err(|error| mistakes.push(entry.blame(&error))).ok();
        let content =
            content.filter(|_| mistakes.0.len() == before && !entry.is_faulty).or_else(|| Content::bare(&entry))?;
        let fields = checked_fields(entry.custom.iter().map(|own| (own.name.clone(), own.value.clone())).collect());
        let fields = fields.map_err(|error| mistakes.push(entry.blame(&error.in_field("fields")))).unwrap_or_default();
        Some(Self { entry, content, fields })
    }
}

impl Content {
    /// Stands in for a faulty definition, so that the entries that name it are not blamed too.
    fn bare(entry: &Entry) -> Option<Self> {
        let id = entry.id()?;
        match entry.list {
            List::Quantities => Some(Self::Quantity(QuantityDefinition::new(&id))),
            List::Resources => Some(Self::Resource(ResourceDefinition::new(&id))),
            List::Attributes => Some(Self::Attribute(AttributeDefinition::new(&id))),
            List::Effects => Some(Self::Effect(EffectDefinition::new(&id).into())),
            List::Flags => Some(Self::Flag(FlagDefinition::new(&id, false))),
            _ => None,
        }
    }

    /// Returns the index of a definition.
    fn register(self, list: List, all: &mut Definitions) -> Result<Option<u32>> {
        match self {
            Self::Quantity(definition) => definition.register(all).map(Some),
            Self::Resource(definition) => definition.register(all).map(Some),
            Self::Attribute(definition) => definition.register(all).map(Some),
            Self::Effect(definition) => definition.register(all).map(Some),
            Self::Flag(definition) => all.declare_flag(definition).map(Some),
            Self::Settings(settings) => {
                all.consumption = settings.over(all.consumption);
                all.consumption.validate().map(|_| None)
            }
            Self::Rename(Rename { from, to }) => {
                let renames = if list == List::FlagRenames { &mut all.flag_renames } else { &mut all.entity_renames };
                triomphe::Arc::make_mut(renames).add(&from, &to).map(|()| None)
            }
        }
    }
}

impl DefinitionsFile {
    /// A copy of `present` with this file's definitions on top, or at least one mistake.
    pub fn added_to(self, present: &Definitions) -> std::result::Result<Definitions, Vec<Mistake>> {
        let Self { mut entries, game_version, declared_flags_only, mut mistakes } = self;
        entries.order_by_key(|parsed| parsed.entry.list);
        let (mut all, mut firsts, mut attributes) = (present.clone(), HashMap::default(), Vec::new());
        for ParsedEntry { entry, content, fields } in entries {
            if mistakes.is_full() {
                break;
            }
            let index = content.register(entry.list, &mut all).unwrap_or_else(|error| {
                mistakes.push(entry.blame(&error));
                Content::bare(&entry)?.register(entry.list, &mut all).ok()?
            });
            let Some(index) = index else { continue };
            all.set_fields(entry.list.store(), index, fields);
            let (position, place) = firsts.entry((entry.list, index)).or_insert((entry.position, entry.place.clone()));
            if *position != entry.position {
                let (noun, id) = (entry.list.noun(), entry.id().unwrap_or_default());
                let error = error!(InvalidDefinition, "the {noun} '{}' is a duplicate", id.trim());
                let mistake = entry.blame(&error.in_field(entry.list.id_field()));
                let message = format!("{} of the one on {place}", mistake.message);
                mistakes.push(Mistake { earlier: *position, message, ..mistake });
            } else if entry.list == List::Attributes {
                attributes.push((entry, index));
            }
        }
        for (entry, index) in attributes {
            check_bounds_exist(&all, index).unwrap_or_else(|error| mistakes.push(entry.blame(&error)));
        }
        all.game_version = game_version.unwrap_or(all.game_version);
        if let Some(is_on) = declared_flags_only {
            all.set_declared_flags_only(is_on);
        }
        if mistakes.0.is_empty() { Ok(all) } else { Err(mistakes.0) }
    }
}

/// In a file, a bound that names nothing is a typing mistake, and is cheapest to find now.
fn check_bounds_exist(all: &Definitions, index: u32) -> Result<()> {
    let definition = &all.attributes.ids[index].value;
    definition.bounded_by().try_for_each(|id| {
        all.resolve::<AttributeDefinition>(Ref::Name(id)).map(drop).map_err(|error| {
            error.within(format_args!("a bound of '{}'", definition.id)).in_field(definition.field_bounded_by(id))
        })
    })
}
