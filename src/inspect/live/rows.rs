//! The rows of each store. Only those that are shown are sorted and turned into text.

use std::collections::BinaryHeap;

use foldhash::HashMap;
use smol_str::SmolStr;

use crate::base::{Order, Payload, Store, Value};
use crate::inspect::search::{Search, Words};
use crate::inspect::text::{brief, brief_payload, is_short, label, payload_kind, printable, time_left};
use crate::state::{Contents, read};
use crate::storage::{Blank, Item};
use crate::stores::{AttributeDefinition, Entity, KEPT, QuantityDefinition, Sheet, time};

/// What can be typed into a row. The numbers are those of the C ABI's kinds of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Bool = 1,
    Int,
    Float,
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ViewRow {
    pub store: Store,
    /// Empty in a store that has no entities.
    pub entity: SmolStr,
    pub id: SmolStr,
    /// The entity and the id, for display.
    pub label: String,
    pub kind: TextKind,
    /// The value, as it can be typed back.
    pub text: String,
    pub detail: String,
    /// False for a value that only reads its default.
    pub is_stored: bool,
    /// False where `text` is not all of the value, so that an edit would lose the rest.
    pub is_editable: bool,
}

impl ViewRow {
    fn new(store: Store, entity: &str, id: &str, value: &Value, detail: &str) -> Self {
        Self {
            store,
            entity: entity.into(),
            id: id.into(),
            label: label(entity, id),
            kind: TextKind::of(value),
            text: brief(value),
            detail: printable(detail).into(),
            is_stored: true,
            is_editable: !matches!(value, Value::Text(text) if !is_short(text)),
        }
    }
}

impl TextKind {
    fn of(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Int(_) => Self::Int,
            Value::Float(_) => Self::Float,
            Value::Text(_) | Value::None => Self::Text,
        }
    }

    pub(super) fn name(value: &Value) -> &'static str {
        ["bool", "int", "float", "string"][Self::of(value) as usize - 1]
    }
}

/// The first rows, and the count of all that match.
type Found = (Vec<ViewRow>, u64);

pub(super) struct Query<'a> {
    pub contents: &'a Contents,
    pub search: &'a Search,
    pub limit: usize,
}

impl Query<'_> {
    pub fn rows(&self, store: Store) -> Found {
        match store {
            Store::World => Found::default(),
            // An entity with gear or an effect has attributes worth seeing, though it has stored none.
            Store::Attributes => self.sheet::<AttributeDefinition>(true, |_| ""),
            Store::Ledger => self.sheet::<QuantityDefinition>(false, |quantity| &quantity.category),
            Store::Flags => self.flags(),
            Store::Consumption => self.consumption(),
            Store::Sections => self.sections(),
            Store::Effects => self.effects(),
        }
    }

    /// The least of the keys in order, and the count of them all.
    fn first<K: Ord>(&self, keys: impl Iterator<Item = K>) -> (Vec<K>, u64) {
        let (mut least, mut count) = (BinaryHeap::new(), 0);
        for key in keys {
            count += 1;
            if least.len() < self.limit {
                least.push(key);
            } else if let Some(mut greatest) = least.peek_mut().filter(|greatest| key < **greatest) {
                *greatest = key;
            }
        }
        (least.into_sorted_vec(), count)
    }

    /// Takes time in proportion to the entities plus the ids, and not to their product.
    fn sheet<D: Sheet>(&self, shows_everyone: bool, detail: fn(&D) -> &str) -> Found {
        let (entities, catalog) = (&self.contents.state.entities, D::catalog(&self.contents.definitions));
        let mut ids = Vec::from_iter(catalog.ids.iter().map(|id| (self.search.lacking(&id.name), id)));
        ids.order_by_key(|(_, id)| &id.name);
        // The ids that have every word of the search that an entity lacks.
        let completing = |lacking: Words| ids.iter().filter(move |(own, _)| own & lacking == 0).map(|&(_, id)| id);
        let stores_any = |entity: &Entity| entity.rows[D::ROW].columns().next().is_some_and(|column| column < KEPT);

        let (mut counts, mut total) = (HashMap::default(), 0);
        let (first, _) = self.first(entities.iter().filter_map(|entity| {
            let stores_any = Some(stores_any(&entity.value)).filter(|&any| any || shows_everyone)?;
            let lacking = self.search.lacking(&entity.name);
            let count = *counts.entry(lacking).or_insert_with(|| completing(lacking).count() as u64);
            total += count;
            (count > 0).then(|| (!stores_any, entity.name.as_str(), entity.index(), lacking))
        }));
        let row = |entity: &Item<Entity>, id: &Item<D>| ViewRow {
            is_stored: entity.value.rows[D::ROW].get(id.index()).is_some(),
            ..ViewRow::new(D::STORE, &entity.name, id.value.id(), &read(Some(entity), id).into(), detail(&id.value))
        };
        let cells = first.into_iter().flat_map(|(.., index, lacking)| completing(lacking).map(move |id| (index, id)));
        (cells.take(self.limit).map(|(index, id)| row(&entities[index], id)).collect(), total)
    }

    fn flags(&self) -> Found {
        let Contents { state, definitions } = self.contents;
        let is_set = |key: &str| state.flags.by_name(key).is_some_and(|flag| !flag.value.is_blank());
        let set = state.flags.iter().filter(|flag| !flag.value.is_blank()).map(|flag| flag.name.as_str());
        let declared = definitions.flags.iter().flat_map(|rules| rules.declared.iter()).map(|flag| flag.name.as_str());
        let keys = set.chain(declared.filter(|key| !is_set(key)));
        let (first, total) = self.first(keys.filter(|key| self.search.lacking(key) == 0));
        let row = |key: &str| {
            let value = self.contents.flag(key.into()).ok()?;
            Some(ViewRow {
                is_stored: is_set(key),
                ..ViewRow::new(Store::Flags, "", key, value, TextKind::name(value))
            })
        };
        (first.into_iter().filter_map(row).collect(), total)
    }

    fn consumption(&self) -> Found {
        let ids = &self.contents.definitions.resources.ids;
        let matching = ids.iter().filter(|id| self.search.lacking(&id.name) == 0);
        let (first, total) = self.first(matching.map(|id| (id.name.as_str(), id.index())));
        let row = |(_, index)| {
            let counter = self.contents.state.counters.get(index);
            let detail = format!("{} accumulated", counter.accumulator);
            let row = ViewRow::new(Store::Consumption, "", &ids[index].value.id, &counter.rate().into(), &detail);
            ViewRow { is_stored: counter != Default::default(), ..row }
        };
        (first.into_iter().map(row).collect(), total)
    }

    fn sections(&self) -> Found {
        let state = &self.contents.state;
        let names = state.sections.iter().map(|section| section.name.as_str());
        let (first, total) = self.first(names.filter(|name| self.search.lacking(name) == 0));
        let row = |name: &str| {
            let payload = state.section(name)?;
            Some(ViewRow {
                text: brief_payload(&payload),
                is_editable: matches!(&payload, Payload::Text(text) if is_short(text)),
                ..ViewRow::new(Store::Sections, "", name, &Value::None, payload_kind(&payload))
            })
        };
        (first.into_iter().filter_map(row).collect(), total)
    }

    fn effects(&self) -> Found {
        let (roll, ids) = (&self.contents.state.effects, &self.contents.definitions.effects.ids);
        let all = roll.bearers().iter().flat_map(|bearer| {
            bearer.value.iter().map(|active| (bearer.name.as_str(), ids[active.effect].name.as_str(), active.effect))
        });
        let (first, total) = self.first(all.filter(|(entity, id, _)| self.search.matches(entity, id)));
        let row = |(entity, _, effect)| {
            let running = roll.find(entity, effect)?.moved(roll.now, 0);
            let (id, stacks) = (&ids[effect].value.definition.id, i64::from(running.stacks.count()));
            Some(ViewRow::new(Store::Effects, entity, id, &stacks.into(), &time_left(time::units(running.ends))))
        };
        (first.into_iter().filter_map(row).collect(), total)
    }
}
