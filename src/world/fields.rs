//! The game's own fields on a definition of any store.

use smol_str::SmolStr;

use super::World;
use crate::base::{Ref, Result, Store, Value, error, fold_id};
use crate::state::Contents;
use crate::storage::Fields;
use crate::stores::{AttributeDefinition, Effect, QuantityDefinition, ResourceDefinition, checked_fields};

impl World {
    /// Replaces all of a definition's fields. Registering its id again clears them.
    pub fn set_fields<'a>(self, store: Store, id: impl Into<Ref<'a>>, fields: Vec<(SmolStr, Value)>) -> Result<()> {
        let (id, fields) = (id.into(), checked_fields(fields)?);
        self.write_quietly(|journal| {
            let index = definition_index(journal, store, id)?;
            journal.define(|all| {
                all.set_fields(store, index, fields);
                Ok(())
            })
        })
    }

    /// In the order in which they were given.
    pub fn fields<'a>(self, store: Store, id: impl Into<Ref<'a>>) -> Result<Vec<(SmolStr, Value)>> {
        self.fields_named(store, id.into(), None)
    }

    /// [`Value::None`] if the definition has no such field. Names are compared as ids are.
    pub fn field<'a>(self, store: Store, id: impl Into<Ref<'a>>, name: &str) -> Result<Value> {
        Ok(self.fields_named(store, id.into(), Some(name))?.pop().unwrap_or_default().1)
    }

    pub(crate) fn fields_named(self, store: Store, id: Ref, name: Option<&str>) -> Result<Vec<(SmolStr, Value)>> {
        let wanted = name.map(fold_id).transpose()?;
        let journal = &self.lock()?.journal;
        let fields: Option<&Fields> = journal.definitions.fields(store, definition_index(journal, store, id)?);
        let all = fields.into_iter().flat_map(|fields| fields.iter());
        let chosen = all.filter(|(folded, ..)| wanted.as_ref().is_none_or(|wanted| wanted == folded));
        Ok(chosen.map(|(_, name, value)| (name.clone(), value.clone())).collect())
    }
}

fn definition_index(contents: &Contents, store: Store, id: Ref) -> Result<u32> {
    let all = &contents.definitions;
    Ok(match store {
        Store::Ledger => all.resolve::<QuantityDefinition>(id)?.index(),
        Store::Attributes => all.resolve::<AttributeDefinition>(id)?.index(),
        Store::Consumption => all.resolve::<ResourceDefinition>(id)?.index(),
        Store::Effects => all.resolve::<Effect>(id)?.index(),
        Store::Flags => contents.resolve_flag(id)?.index(),
        _ => return Err(error!(InvalidArgument, "the store '{store}' has no definitions to carry fields")),
    })
}
