//! The game's own fields on a definition of any store.

use smol_str::SmolStr;

use super::World;
use crate::base::{Error, Key, Ref, Result, Store, Value, error, fold_id};
use crate::state::{Contents, Journal};
use crate::storage::{Fields, Item};
use crate::stores::{
    AttributeDefinition, Effect, EffectDefinition, FlagDefinition, QuantityDefinition, ResourceDefinition,
    checked_fields,
};

/// A definition of any store.
pub enum Definition {
    Quantity(QuantityDefinition),
    Attribute(AttributeDefinition),
    Resource(ResourceDefinition),
    Effect(EffectDefinition),
    Flag(FlagDefinition),
}

/// What a field is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Bool,
    /// Takes a whole float too, since a spreadsheet may show 2 as 2.00.
    Int,
    /// Takes an int too.
    Float,
    Text,
}

impl World {
    /// A store's `define` and [`Self::set_fields`] in one step, so an observer of the id finds the fields there.
    /// Returns the id's key, which for a flag is null.
    pub fn define_with_fields(self, definition: Definition, fields: Vec<(SmolStr, Value)>) -> Result<Key> {
        let (store, id) = match &definition {
            Definition::Quantity(own) => (Store::Ledger, own.id.clone()),
            Definition::Attribute(own) => (Store::Attributes, own.id.clone()),
            Definition::Resource(own) => (Store::Consumption, own.id.clone()),
            Definition::Effect(own) => (Store::Effects, own.id.clone()),
            Definition::Flag(own) => (Store::Flags, own.key.clone()),
        };
        let fields = checked_fields(fields).map_err(|error| error.within(format_args!("'{id}'")))?;
        let observed = match &definition {
            // The values of former keys move too.
            Definition::Flag(own) => own.former_keys.is_empty().then(|| id.clone()),
            // An id that does not fold is left for the catalog to refuse.
            _ => Some(fold_id(&id).unwrap_or_default()),
        };
        self.write_observed(observed.map(|id| (store, id)), |journal| {
            let key = match definition {
                Definition::Quantity(own) => journal.define_column(own),
                Definition::Attribute(own) => journal.define_column(own),
                Definition::Resource(own) => journal.define_resource(own),
                Definition::Effect(own) => journal.define_effect(own.into()),
                Definition::Flag(own) => journal.declare_flag(own).map(|()| Key::default()),
            }?;
            if !fields.is_empty() {
                put_fields(journal, store, Ref::Name(&id), fields)?;
            }
            Ok(key)
        })
    }

    /// Replaces all of a definition's fields. Registering its id again clears them.
    pub fn set_fields<'a>(self, store: Store, id: impl Into<Ref<'a>>, fields: Vec<(SmolStr, Value)>) -> Result<()> {
        let (id, fields) = (id.into(), checked_fields(fields)?);
        self.write_quietly(|journal| put_fields(journal, store, id, fields))
    }

    /// In the order in which they were given.
    pub fn fields<'a>(self, store: Store, id: impl Into<Ref<'a>>) -> Result<Vec<(SmolStr, Value)>> {
        let journal = &self.lock()?.journal;
        Ok(fields_of(journal, store, id.into())?.iter().map(|(_, name, value)| (name.clone(), value.clone())).collect())
    }

    /// [`Value::None`] if the definition has no such field. Names are compared as ids are.
    pub fn field<'a>(self, store: Store, id: impl Into<Ref<'a>>, name: &str) -> Result<Value> {
        let (wanted, journal) = (fold_id(name)?, &self.lock()?.journal);
        let found = fields_of(journal, store, id.into())?.iter().find(|(folded, ..)| *folded == wanted);
        Ok(found.map(|(.., value)| value.clone()).unwrap_or_default())
    }

    /// The fallback stands only for a missing field. One of another kind is an error, so a mistyped price is never 0.
    pub fn field_as<'a>(
        self,
        store: Store,
        id: impl Into<Ref<'a>>,
        name: &str,
        kind: FieldKind,
        fallback: Option<Value>,
    ) -> Result<Value> {
        let id = id.into();
        let owner = || Ok::<_, Error>(find_definition(&self.lock()?.journal, store, id)?.1.clone());
        let field = match (self.field(store, id, name)?, fallback) {
            (Value::None, Some(fallback)) => return Ok(fallback),
            (Value::None, None) => {
                let names = Vec::from_iter(self.fields(store, id)?.into_iter().map(|(name, _)| name)).join(", ");
                return Err(error!(InvalidArgument, "'{}' has no field '{name}'; its fields are [{names}]", owner()?));
            }
            (field, _) => field,
        };
        let (converted, wanted) = match kind {
            FieldKind::Bool => (matches!(field, Value::Bool(_)).then(|| field.clone()), "a bool"),
            FieldKind::Int => (field.whole().map(Value::Int), "a whole number"),
            FieldKind::Float => (field.number().map(Value::Float), "a number"),
            FieldKind::Text => (matches!(field, Value::Text(_)).then(|| field.clone()), "text"),
        };
        match converted {
            Some(value) => Ok(value),
            None => {
                Err(error!(InvalidArgument, "the field '{name}' of '{}' is {field}, which is not {wanted}", owner()?))
            }
        }
    }
}

fn fields_of<'a>(contents: &'a Contents, store: Store, id: Ref) -> Result<&'a [(SmolStr, SmolStr, Value)]> {
    Ok(contents.definitions.fields(store, find_definition(contents, store, id)?.0).map_or(&[], |fields| fields))
}

fn put_fields(journal: &mut Journal, store: Store, id: Ref, fields: Fields) -> Result<()> {
    let (index, _) = find_definition(journal, store, id)?;
    journal.define(|all| {
        all.set_fields(store, index, fields);
        Ok(())
    })
}

/// Its index, and its folded id or its key.
fn find_definition<'a>(contents: &'a Contents, store: Store, id: Ref) -> Result<(u32, &'a SmolStr)> {
    fn found<T>(item: &Item<T>) -> (u32, &SmolStr) {
        (item.index(), &item.name)
    }
    let all = &contents.definitions;
    Ok(match store {
        Store::Ledger => found(all.resolve::<QuantityDefinition>(id)?),
        Store::Attributes => found(all.resolve::<AttributeDefinition>(id)?),
        Store::Consumption => found(all.resolve::<ResourceDefinition>(id)?),
        Store::Effects => found(all.resolve::<Effect>(id)?),
        Store::Flags => found(contents.resolve_flag(id)?),
        _ => return Err(error!(InvalidArgument, "the store '{store}' has no definitions to carry fields")),
    })
}
