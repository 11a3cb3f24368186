//! The naive model of entity and flag renames.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;
use tally::ErrorKind::InvalidDefinition;
use tally::{Store, Value};

use super::naive::{Outcome, Slot, State, Superseded};

type Map = BTreeMap<String, String>;

#[derive(Clone, Default)]
pub struct Renames {
    pub entities: Map,
    pub flags: Map,
}

/// The name and each that it later had.
fn history<'a>(map: &'a Map, name: &'a str) -> Vec<&'a str> {
    std::iter::successors(Some(name), |name| map.get(*name).map(String::as_str)).collect()
}

pub fn add(map: &mut Map, from: &str, to: &str) -> Outcome<()> {
    if map.get(from).is_some_and(|known| known != to) || history(map, to).contains(&from) {
        return Err(InvalidDefinition);
    }
    map.insert(from.into(), to.into());
    Ok(())
}

/// The history of a name in a save. One that the save has although it knew of the rename is in use again, and stays.
pub fn saved_history<'a>(now: &'a Map, when_saved: &Map, name: &'a str) -> Vec<&'a str> {
    if when_saved.get(name) == now.get(name) { vec![name] } else { history(now, name) }
}

/// Moves a section's entries to their present names, and returns the names that were given any. `lose` takes each
/// entry whose place is taken.
fn rename<V>(
    section: &mut BTreeMap<Slot, V>,
    now: &Map,
    when_saved: &Map,
    mut lose: impl FnMut(Slot, V),
) -> BTreeSet<SmolStr> {
    let (mut entries, mut given) = (Vec::from_iter(std::mem::take(section)), BTreeSet::new());
    entries.sort_by_key(|((name, _), _)| saved_history(now, when_saved, name).len());
    for ((name, id), value) in entries {
        let present = SmolStr::from(saved_history(now, when_saved, &name).pop().unwrap());
        given.extend((present != name).then(|| present.clone()));
        match section.entry((present, id.clone())) {
            Entry::Vacant(place) => _ = place.insert(value),
            Entry::Occupied(_) => lose((name, id), value),
        }
    }
    given
}

/// Puts them in the order of a save, and drops repeats.
pub fn sort_superseded(entries: &mut Vec<Superseded>) {
    entries.sort_by_key(|(store, slot, value)| (*store as u8, slot.clone(), rank(value)));
    entries.dedup();
}

/// Orders the superseded values of one slot.
fn rank(value: &Value) -> (u8, u64, SmolStr) {
    match value {
        Value::None => unreachable!(),
        Value::Bool(value) => (1, (*value).into(), SmolStr::default()),
        Value::Int(value) => (2, value.cast_unsigned(), SmolStr::default()),
        Value::Float(value) => (3, value.to_bits(), SmolStr::default()),
        Value::Text(text) => (4, 0, text.clone()),
    }
}

impl Renames {
    /// Returns the entities that were given bases.
    pub fn apply(&self, saved: &mut State) -> BTreeSet<SmolStr> {
        rename(&mut saved.ledger, &self.entities, &saved.renames.entities, |slot, value| {
            saved.superseded.push((Store::Ledger, slot, value.into()))
        });
        rename(&mut saved.effects, &self.entities, &saved.renames.entities, |slot, running| {
            saved.superseded.push((Store::Effects, slot, running.value()))
        });
        rename(&mut saved.bases, &self.entities, &saved.renames.entities, |slot, base| {
            saved.superseded.push((Store::Attributes, slot, base.into()))
        })
    }
}
