//! Keys, flag values, stores and lists, between the core's types and Godot's.

use godot::prelude::*;
use smol_str::SmolStr;
use tally::{Entry, Key, Named, OwnedRef, Result, Store, Value};

use crate::names::{Name, write_name};
use crate::outcome::invalid;
use crate::text;

pub const STORES: [Store; 6] =
    [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes, Store::Effects, Store::Sections];

pub fn key(number: i64) -> Key {
    Key(number.cast_unsigned())
}

pub fn number(key: Key) -> i64 {
    key.0.cast_signed()
}

/// A `String` or a `StringName`.
pub fn read_text(variant: &Variant) -> Result<SmolStr> {
    match variant.get_type() {
        VariantType::STRING => text::read(&variant.to()),
        VariantType::STRING_NAME => Name::new(&variant.to()).into_text(),
        _ => Err(mismatch("a string", variant)),
    }
}

pub fn read_name_or_key(variant: &Variant) -> Result<OwnedRef> {
    match variant.get_type() {
        VariantType::INT => Ok(key(variant.to()).into()),
        VariantType::STRING | VariantType::STRING_NAME => read_text(variant).map(OwnedRef::Name),
        _ => Err(mismatch("a name or a key", variant)),
    }
}

/// One of the stores, by the name of its property.
pub fn read_store(given: &str) -> Result<Store> {
    let names = STORES.map(|store| store.to_string());
    let found = names.iter().position(|name| name == given).map(|at| STORES[at]);
    found.ok_or_else(|| invalid(format_args!("'{given}' is not one of the stores: {}", names.join(", "))))
}

/// One of the stores, or the whole world for an empty name.
pub fn read_scope(store: &Name) -> Result<Store> {
    store.optional()?.filter(|name| *name != "world").map_or(Ok(Store::World), read_store)
}

/// Also takes a whole float, which is how Godot's JSON gives every number.
pub fn read_int(variant: &Variant) -> Result<i64> {
    const RANGE: std::ops::Range<f64> = i64::MIN as f64..-(i64::MIN as f64);
    match variant.get_type() {
        VariantType::INT => Ok(variant.to()),
        VariantType::FLOAT => match variant.to::<f64>() {
            float if float.fract() == 0.0 && RANGE.contains(&float) => Ok(float as i64),
            float => Err(invalid(format_args!("expected a 64-bit integer, not {float:?}"))),
        },
        _ => Err(mismatch("an integer", variant)),
    }
}

/// An integer that must fit a narrower type.
pub fn read_narrow<T: TryFrom<i64>>(variant: &Variant) -> Result<T> {
    let wide = read_int(variant)?;
    T::try_from(wide).map_err(|_| invalid(format_args!("{wide} is out of range")))
}

pub fn read_float(variant: &Variant) -> Result<f64> {
    match variant.get_type() {
        VariantType::INT => Ok(variant.to::<i64>() as f64),
        VariantType::FLOAT => Ok(variant.to()),
        _ => Err(mismatch("a number", variant)),
    }
}

pub fn read_bool(variant: &Variant) -> Result<bool> {
    variant.try_to().map_err(|_| mismatch("true or false", variant))
}

/// Any kind of `Array`, or a `PackedStringArray`.
pub fn read_list<T>(variant: &Variant, read: impl Fn(&Variant) -> Result<T>) -> Result<Vec<T>> {
    match variant.get_type() {
        VariantType::ARRAY => variant.to::<AnyArray>().iter_shared().map(|item| read(&item)).collect(),
        VariantType::PACKED_STRING_ARRAY => {
            variant.to::<PackedStringArray>().as_slice().iter().map(|item| read(&item.to_variant())).collect()
        }
        _ => Err(mismatch("an array", variant)),
    }
}

/// `null` is an unset flag.
pub fn read_value(variant: &Variant) -> Result<Value> {
    match variant.get_type() {
        VariantType::NIL => Ok(Value::None),
        VariantType::BOOL => Ok(Value::Bool(variant.to())),
        VariantType::INT => Ok(Value::Int(variant.to())),
        VariantType::FLOAT => Ok(Value::Float(variant.to())),
        VariantType::STRING | VariantType::STRING_NAME => read_text(variant).map(Value::Text),
        _ => Err(mismatch("a bool, an int, a float or a string", variant)),
    }
}

pub fn write_value(value: &Value) -> Result<Variant> {
    Ok(match value {
        Value::None => Variant::nil(),
        Value::Bool(value) => value.to_variant(),
        Value::Int(value) => value.to_variant(),
        Value::Float(value) => value.to_variant(),
        Value::Text(value) => text::write(value)?.to_variant(),
    })
}

pub fn or_default(value: &Value, default: Variant) -> Result<Variant> {
    if *value == Value::None { Ok(default) } else { write_value(value) }
}

/// Each entry's value, under the name that `key` picks.
pub fn write_entries(entries: &[Entry], key: fn(&Entry) -> &Named) -> Result<VarDictionary> {
    let mut dictionary = VarDictionary::new();
    for entry in entries {
        dictionary.set(&write_name(key(entry))?, &write_value(&entry.value)?);
    }
    Ok(dictionary)
}

/// A dictionary of ids and values for each entity, from entries that are in entity order.
pub fn write_table(entries: &[Entry]) -> Result<VarDictionary> {
    let mut table = VarDictionary::new();
    for row in entries.chunk_by(|a, b| a.entity.tag == b.entity.tag) {
        table.set(&write_name(&row[0].entity)?, &write_entries(row, |entry| &entry.id)?);
    }
    Ok(table)
}

pub fn write_optional<T: ToGodot>(value: Option<T>) -> Variant {
    value.map(|value| value.to_variant()).unwrap_or_default()
}

pub fn write_texts(texts: &[SmolStr]) -> Result<PackedStringArray> {
    texts.iter().map(|text| text::write(text)).collect()
}

pub fn mismatch(expected: &str, given: &Variant) -> tally::Error {
    let given = godot::global::type_string(given.get_type().ord().into());
    invalid(format_args!("expected {expected}, not {given}"))
}
