//! The definitions that a server and its replicas must agree on. Only a fingerprint of each travels.

use smol_str::SmolStr;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Error, Key, Kind, Result, Store, error, fold_id};
use crate::format::compact::Writer;
use crate::state::{Edit, Journal};
use crate::storage::Item;
use crate::stores::{Bound, Definitions, Effect};

/// The stores that have definitions.
pub(super) const DEFINED: [Store; 5] =
    [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes, Store::Effects];

pub(super) fn kind_of(store: Store) -> Kind {
    match store {
        Store::Ledger => Kind::Quantity,
        Store::Attributes => Kind::Attribute,
        Store::Consumption => Kind::Resource,
        Store::Effects => Kind::Effect,
        _ => Kind::Flag,
    }
}

/// The folded id or the flag's key. Indexes have no gaps, so `None` is past the last.
pub(super) fn id_at(all: &Definitions, store: Store, index: u32) -> Option<&SmolStr> {
    match store {
        Store::Ledger => all.quantities.ids.get(index).map(|id| &id.name),
        Store::Attributes => all.attributes.ids.get(index).map(|id| &id.name),
        Store::Consumption => all.resources.ids.get(index).map(|id| &id.name),
        Store::Effects => all.effects.ids.get(index).map(|id| &id.name),
        _ => all.flags.as_ref()?.declared.get(index).map(|id| &id.name),
    }
}

/// The index of each of the store's definitions.
pub(super) fn indexes(all: &Definitions, store: Store) -> impl Iterator<Item = u32> {
    (0..).take_while(move |&index| id_at(all, store, index).is_some())
}

/// Covers all that a read or a rehearsal depends on, and nothing that is only displayed.
pub(super) fn fingerprint(all: &Definitions, store: Store, index: u32) -> u32 {
    let mut out = Writer::default();
    match store {
        Store::Ledger => {
            let quantity = &all.quantities.ids[index].value;
            [Some(quantity.initial), quantity.min, quantity.max].into_iter().for_each(|number| out.put(number));
        }
        Store::Attributes => {
            let attribute = &all.attributes.ids[index].value;
            out.put(single(attribute.default));
            for bound in [&attribute.min, &attribute.max] {
                out.value(&match bound {
                    Bound::None => false.into(),
                    Bound::Fixed(limit) => single(*limit).into(),
                    Bound::Attribute(id) => fold_id(id).unwrap_or_default().as_str().into(),
                });
            }
        }
        Store::Consumption => {
            let settings = all.consumption;
            out.put([settings.rule as u32, settings.ticks_per_day, settings.updates_per_day]);
            out.put(settings.blend);
        }
        Store::Effects => write_effect(&mut out, all, &all.effects.ids[index].value),
        _ => all.flags.iter().for_each(|rules| out.value(&rules.declared[index].value.default)),
    }
    xxh3_64(&out.0) as u32
}

/// C# gives these numbers as `float`, and its 0.1 must agree with a file's.
fn single(number: f64) -> f64 {
    (number as f32).clamp(f32::MIN, f32::MAX).into()
}

fn write_effect(out: &mut Writer, all: &Definitions, effect: &Effect) {
    let attribute = |column: u32| all.attributes.ids[column].digest;
    let mut words = vec![effect.duration, effect.period, effect.definition.max_stacks.into()];
    for (modifier, &column) in effect.definition.modifiers.iter().zip(&effect.modified) {
        words.extend([
            attribute(column),
            single(modifier.value).to_bits(),
            modifier.kind as u64,
            modifier.order as u64,
        ]);
    }
    for &(column, amount) in &effect.attribute_adds {
        words.extend([attribute(column), amount.to_bits()]);
    }
    for &(column, amount) in &effect.quantity_adds {
        words.extend([!all.quantities.ids[column].digest, amount.cast_unsigned()]);
    }
    words.into_iter().for_each(|word| out.put(word));
}

/// The key of the replica's own definition, if that is as the server's.
pub(super) fn matching_key(all: &Definitions, store: Store, id: &str, server_fingerprint: u32) -> Result<Key> {
    fn key<T>(item: Option<&Item<T>>) -> Option<Key> {
        item.map(|item| item.key)
    }
    let (own, compared) = match store {
        Store::Ledger => (key(all.quantities.ids.by_name(id)), "its initial value and its bounds"),
        Store::Attributes => (key(all.attributes.ids.by_name(id)), "its default and its bounds"),
        Store::Consumption => (key(all.resources.ids.by_name(id)), "consumption's settings"),
        Store::Effects => (key(all.effects.ids.by_name(id)), "its times, stacks, modifiers and adds"),
        _ => (all.flags.as_ref().and_then(|rules| key(rules.declared.by_name(id))), "its default"),
    };
    let kind = kind_of(store);
    match own {
        Some(own) if fingerprint(all, store, own.index()) == server_fingerprint => Ok(own),
        Some(_) => Err(error!(Mismatch, "the server defines the {kind} '{id}' differently: compare {compared}")),
        None => Err(error!(Mismatch, "the server defines the {kind} '{id}', and this replica does not")),
    }
}

/// For an id whose values the server keeps aside. A replica that had a definition for it would take them in.
pub(super) fn check_unclaimed(all: &Definitions, store: Store, id: &str) -> Result<()> {
    let claim = match store {
        Store::Ledger => all.quantities.claim(id),
        Store::Attributes => all.attributes.claim(id),
        Store::Consumption => all.resources.claim(id),
        _ => all.effects.claim(id),
    };
    claim.map_or(Ok(()), |_| Err(defined_only_here(store, id)))
}

pub(super) fn defined_only_here(store: Store, id: &str) -> Error {
    error!(Mismatch, "this replica defines the {} '{id}', and the server does not", kind_of(store))
}

/// Whether a commit that registers something also brings back what was kept aside, or puts something aside.
/// `kept_counters` is how many counters were kept aside before it.
pub(super) fn moves_values(journal: &Journal, kept_counters: usize) -> bool {
    let log = journal.log();
    !log.cells.is_empty()
        || log.others.iter().any(|edit| matches!(edit, Edit::Displaced { .. } | Edit::Effects { .. }))
        || journal.state.counters.kept.len() != kept_counters
}
