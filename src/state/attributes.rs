//! The rule of each write to a base or a parent. Single calls and transactions both come here.

use smol_str::SmolStr;

use super::Journal;
use crate::base::{Ref, Result, error};
use crate::stores::{AttributeDefinition, BaseWrite, Range};

impl Journal {
    /// A bound that is another attribute may run providers, so the caller reads it beforehand, with no lock held, and
    /// gives `read_range`. Without that, only the fixed bounds apply.
    #[inline(always)]
    pub fn write_base(&mut self, entity: Ref, id: Ref, write: BaseWrite, read_range: Option<Range>) -> Result<f64> {
        self.update(
            entity,
            id,
            write.cause(),
            #[inline(always)]
            |definition: &AttributeDefinition, old| {
                let range = read_range.unwrap_or_else(|| Range::fixed(definition));
                write.apply(old, range).map_err(|error| error.within(format_args!("attribute '{}'", definition.id)))
            },
        )
    }

    pub fn set_parent(&mut self, child: Ref, parent: Option<Ref>) -> Result<()> {
        let name_of = |entity| self.state.entities.name_for_write(entity);
        let child = name_of(child)?;
        let parent = parent.map(name_of).transpose().map_err(|error| error.within("the parent"))?;
        if let Some(cycle) = parent.as_ref().and_then(|parent| self.state.parents.cycle(&child, parent)) {
            return Err(error!(Cycle, "these parents would form a cycle: {child} -> {}", cycle.join(" -> ")));
        }
        parent.iter().chain([&child]).try_for_each(|name| self.pin_entity(Ref::Name(name)).map(drop))?;
        self.put_parent(&child, parent.as_ref())
    }

    /// Parts an entity from its parent and from its children.
    pub fn cut_links(&mut self, entity: &SmolStr) -> Result<()> {
        let children = Vec::from_iter(self.state.parents.sources(entity).cloned());
        children.iter().chain([entity]).try_for_each(|child| self.put_parent(child, None))
    }
}
