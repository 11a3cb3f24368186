//! Bringing bases within their bounds: on request, and when the end of an effect narrows one.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use crate::base::{Cause, Order, Ref, Result};
use crate::state::{Contents, Journal, read};
use crate::stores::{AttributeDefinition, Range};

/// Gives the bounds of an entity's attribute, by its column, as they are in these contents. It is asked only where a
/// bound is another attribute, which takes the game's code to read.
pub(crate) type ReadBounds<'a> = &'a mut dyn FnMut(&Contents, &SmolStr, u32) -> Result<Range>;

/// The bases whose bounds may narrow when some stacks go.
#[derive(Default)]
pub(crate) struct Watch {
    /// By entity, the attributes that lose a modifier and are the bound of another. Mostly there are none, and even
    /// an empty map takes time to drop.
    modified: Option<BTreeMap<SmolStr, Vec<u32>>>,
    /// Each entity and column, with its bounds while the stacks were there.
    before: Vec<(SmolStr, u32, Option<Range>)>,
}

impl Watch {
    /// Notes that stacks of an effect are about to go from this entity, and so from its descendants.
    pub fn add(&mut self, Contents { state, definitions }: &Contents, entity: &SmolStr, effect: u32) {
        if !definitions.has_attribute_bounds() {
            return;
        }
        for &column in definitions.effects.ids[effect].value.modified.iter().filter(|&&at| definitions.is_bound(at)) {
            for name in state.parents.with_all_sources(entity) {
                let columns = self.modified.get_or_insert_default().entry(name).or_default();
                if let Err(at) = columns.binary_search(&column) {
                    columns.insert(at, column);
                }
            }
        }
    }

    /// Whether nothing waits to be settled.
    pub fn is_empty(&self) -> bool {
        self.before.is_empty()
    }

    pub fn entities(&self) -> impl Iterator<Item = &SmolStr> {
        self.modified.iter().flat_map(BTreeMap::keys)
    }

    /// Reads the watched bounds before the stacks go. A bound that cannot be read counts as none, so that the stacks
    /// that spoil it can still be removed.
    pub fn read(&mut self, contents: &Contents, bounds: ReadBounds) {
        let Some(modified) = self.modified.take() else { return };
        for (entity, modified) in modified {
            for column in contents.definitions.bounded_by(&modified) {
                self.before.push((entity.clone(), column, bounds(contents, &entity, column).ok()));
            }
        }
    }

    /// Clamps each base whose bound has narrowed. Call it once the stacks have gone, and any new ones have come.
    pub fn settle(&mut self, journal: &mut Journal, bounds: ReadBounds) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        for (entity, column, before) in std::mem::take(&mut self.before) {
            let (before, after) = (before.unwrap_or_default(), bounds(journal, &entity, column)?);
            let has_fallen = after.max.is_some_and(|max| before.max.is_none_or(|before| max < before));
            let has_risen = after.min.is_some_and(|min| before.min.is_none_or(|before| min > before));
            let base = journal.base(&entity, column);
            let settled = after.clamp(base);
            if settled < base && has_fallen || settled > base && has_risen {
                journal.settle_base(&entity, column, settled)?;
            }
        }
        Ok(())
    }
}

impl Contents {
    fn base(&self, entity: &str, column: u32) -> f64 {
        read(self.state.entities.by_name(entity), &self.definitions.attributes.ids[column])
    }

    /// The bounds that a write to a base is held to.
    pub(in crate::state) fn range_for_write(&self, entity: Ref, id: Ref, bounds: ReadBounds) -> Result<Range> {
        let id = self.definitions.resolve::<AttributeDefinition>(id)?;
        let read = || bounds(self, &self.state.entities.describe(entity)?.name, id.index());
        id.value.fixed_range().map_or_else(read, Ok)
    }

    fn range(&self, entity: &SmolStr, column: u32, bounds: ReadBounds) -> Result<Range> {
        self.definitions.attributes.ids[column].value.fixed_range().map_or_else(|| bounds(self, entity, column), Ok)
    }
}

impl Journal {
    /// Clamps every base of the entity and of its descendants.
    pub fn settle(&mut self, entity: Ref, bounds: ReadBounds) -> Result<()> {
        let columns = self.definitions.bounds_first().to_vec();
        let mut names = self.state.parents.with_all_sources(&self.state.entities.name_for_write(entity)?);
        names.order_by(Ord::cmp);
        for name in &names {
            for &column in &columns {
                let range = self.range(name, column, bounds)?;
                if range.min.or(range.max).is_none() {
                    continue;
                }
                let base = self.base(name, column);
                let settled = range.clamp(base);
                if settled != base {
                    self.settle_base(name, column, settled)?;
                }
            }
        }
        Ok(())
    }

    /// Stores a base that is already within its bounds.
    fn settle_base(&mut self, entity: &str, column: u32, value: f64) -> Result<()> {
        let id = self.definitions.attributes.ids[column].key;
        self.update(Ref::Name(entity), id.into(), Cause::Settle, |_: &AttributeDefinition, _| Ok(Some(value))).map(drop)
    }
}
