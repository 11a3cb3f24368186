//! The game's own data on a definition, such as an item's weight.

use smol_str::SmolStr;
use triomphe::Arc;

use super::{Definitions, storable};
use crate::base::{Result, Store, Value, error, fold_id, limits};
use crate::storage::{Fields, Pages, Slots};

/// Checks the names and the values, and trims the names.
pub(crate) fn checked_fields(given: Vec<(SmolStr, Value)>) -> Result<Fields> {
    if given.len() > limits::DEFINITION_FIELDS {
        return Err(error!(Limit, "it has {} fields; the limit is {}", given.len(), limits::DEFINITION_FIELDS));
    }
    let mut seen = foldhash::HashSet::default();
    let check = |(name, value): (SmolStr, Value)| {
        let (folded, name) = (fold_id(&name)?, name.trim());
        if folded.is_empty() {
            return Err(error!(InvalidDefinition, "a field's name is empty"));
        }
        if !seen.insert(folded.clone()) {
            return Err(error!(InvalidDefinition, "the field '{name}' is a duplicate"));
        }
        if value == Value::None {
            return Err(error!(InvalidDefinition, "the field '{name}' has no value"));
        }
        let value = storable(value).map_err(|error| error.within(format_args!("the field '{name}'")))?;
        Ok((folded, name.into(), value))
    };
    given.into_iter().map(check).collect()
}

impl Definitions {
    /// `index` is that of a definition of this store.
    pub fn fields(&self, store: Store, index: u32) -> Option<&Fields> {
        let all = match store {
            Store::Ledger => &self.quantities.fields,
            Store::Attributes => &self.attributes.fields,
            Store::Consumption => &self.resources.fields,
            Store::Effects => &self.effects.fields,
            _ => &self.flags.as_ref()?.fields,
        };
        all.get(index)
    }

    pub fn set_fields(&mut self, store: Store, index: u32, fields: Fields) {
        let all: &mut Pages<_> = match store {
            Store::Ledger => &mut self.quantities.fields,
            Store::Attributes => &mut self.attributes.fields,
            Store::Consumption => &mut Arc::make_mut(&mut self.resources).fields,
            Store::Effects => &mut Arc::make_mut(&mut self.effects).fields,
            _ => &mut self.flag_rules_mut().fields,
        };
        if !fields.is_empty() || all.get(index).is_some() {
            all.replace(index, Some(fields));
        }
    }
}
