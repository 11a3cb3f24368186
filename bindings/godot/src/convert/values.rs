//! Single values and lists, between the core's types and Godot's.

use tally::{Entry, Named, OwnedRef};

use crate::convert::names::share_name;
use crate::prelude::*;

pub const STORES: [Store; 6] =
    [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes, Store::Effects, Store::Sections];

/// The game's own values by name, on a definition or a slot's header.
pub type Fields = Vec<(SmolStr, Value)>;

/// What a script can give in a `Variant`.
pub trait Read: Sized {
    fn read(given: &Variant) -> Result<Self>;
}

/// What a script can be given in a `Variant`.
pub trait Write {
    fn write(&self) -> Result<Variant>;
}

impl Read for Variant {
    fn read(given: &Variant) -> Result<Self> {
        Ok(given.clone())
    }
}

impl Read for bool {
    fn read(given: &Variant) -> Result<Self> {
        given.try_to().map_err(|_| mismatch("true or false", given))
    }
}

/// Also takes a whole float, which is how Godot's JSON gives every number.
impl Read for i64 {
    fn read(given: &Variant) -> Result<Self> {
        match given.get_type() {
            VariantType::INT => Ok(given.to()),
            VariantType::FLOAT => {
                let float = given.to();
                Value::Float(float)
                    .whole()
                    .ok_or_else(|| invalid(format_args!("expected a 64-bit integer, not {float:?}")))
            }
            _ => Err(mismatch("an integer", given)),
        }
    }
}

macro_rules! narrower_integers {
    ($($type:ty),+) => {$(
        impl Read for $type {
            fn read(given: &Variant) -> Result<Self> {
                narrow(i64::read(given)?)
            }
        }

        impl Write for $type {
            fn write(&self) -> Result<Variant> {
                (*self as i64).write()
            }
        }
    )+};
}
narrower_integers!(i32, u32, u64, usize);

impl Read for f64 {
    fn read(given: &Variant) -> Result<Self> {
        match given.get_type() {
            VariantType::INT => Ok(given.to::<i64>() as f64),
            VariantType::FLOAT => Ok(given.to()),
            _ => Err(mismatch("a number", given)),
        }
    }
}

impl Read for SmolStr {
    fn read(given: &Variant) -> Result<Self> {
        match given.get_type() {
            VariantType::STRING => text::read(&given.to()),
            VariantType::STRING_NAME => Name::new(&given.to()).map(|name| name.0),
            _ => Err(mismatch("a string", given)),
        }
    }
}

impl Read for OwnedRef {
    fn read(given: &Variant) -> Result<Self> {
        match given.get_type() {
            VariantType::INT => Ok(Key(given.to::<i64>().cast_unsigned()).into()),
            VariantType::STRING | VariantType::STRING_NAME => SmolStr::read(given).map(Self::Name),
            _ => Err(mismatch("a name or a key", given)),
        }
    }
}

/// `null` is an unset flag.
impl Read for Value {
    fn read(given: &Variant) -> Result<Self> {
        match given.get_type() {
            VariantType::NIL => Ok(Self::None),
            VariantType::BOOL => Ok(Self::Bool(given.to())),
            VariantType::INT => Ok(Self::Int(given.to())),
            VariantType::FLOAT => Ok(Self::Float(given.to())),
            VariantType::STRING | VariantType::STRING_NAME => SmolStr::read(given).map(Self::Text),
            _ => Err(mismatch("a bool, an int, a float or a string", given)),
        }
    }
}

impl Read for AnyDictionary {
    fn read(given: &Variant) -> Result<Self> {
        given.try_to().map_err(|_| mismatch("a dictionary", given))
    }
}

impl Read for Fields {
    fn read(given: &Variant) -> Result<Self> {
        let read = |(name, value)| {
            let name = SmolStr::read(&name)?;
            let value = Value::read(&value).map_err(about("the field", &name))?;
            Ok((name, value))
        };
        AnyDictionary::read(given)?.iter_shared().map(read).collect()
    }
}

impl<T: Read> Read for Option<T> {
    fn read(given: &Variant) -> Result<Self> {
        (!given.is_nil()).then(|| T::read(given)).transpose()
    }
}

/// From any kind of `Array`, or a `PackedStringArray`.
impl<T: Read> Read for Vec<T> {
    fn read(given: &Variant) -> Result<Self> {
        match given.get_type() {
            VariantType::ARRAY => given.to::<AnyArray>().iter_shared().map(|item| T::read(&item)).collect(),
            VariantType::PACKED_STRING_ARRAY => {
                given.to::<PackedStringArray>().as_slice().iter().map(|item| T::read(&item.to_variant())).collect()
            }
            _ => Err(mismatch("an array", given)),
        }
    }
}

/// Implements [`Write`] for each type, from an expression of one of Godot's types.
macro_rules! written_as {
    ($($type:ty => |$value:ident| $written:expr;)+) => {$(
        impl $crate::convert::values::Write for $type {
            fn write(&self) -> Result<Variant> {
                let $value = self;
                Ok($written.to_variant())
            }
        }
    )+};
}
pub(crate) use written_as;

// The core keeps the game's own text in a `SmolStr`, which must arrive whole, and text for people in a `String`.
written_as! {
    bool => |value| value;
    i64 => |value| value;
    f64 => |value| value;
    Variant => |value| value;
    StringName => |value| value;
    VarDictionary => |value| value;
    SmolStr => |own| text::write(own)?;
    &str => |shown| text::for_display(shown);
    String => |shown| text::for_display(shown);
    Store => |store| store.to_string();
    Named => |named| share_name(named)?;
    Vec<SmolStr> => |texts| texts.iter().map(|own| text::write(own)).collect::<Result<PackedStringArray>>()?;
}

impl Write for Value {
    fn write(&self) -> Result<Variant> {
        match self {
            Self::None => Ok(Variant::nil()),
            Self::Bool(value) => value.write(),
            Self::Int(value) => value.write(),
            Self::Float(value) => value.write(),
            Self::Text(value) => value.write(),
        }
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self) -> Result<Variant> {
        self.as_ref().map_or(Ok(Variant::nil()), T::write)
    }
}

pub fn narrow<T: TryFrom<i64>>(wide: i64) -> Result<T> {
    T::try_from(wide).map_err(|_| invalid(format_args!("{wide} is out of range")))
}

pub fn number(key: Key) -> i64 {
    key.0.cast_signed()
}

/// The one of `choices` that has the given name. `what` says what they are, for an error.
pub fn choose<T: Copy>(what: &str, choices: &[(impl AsRef<str>, T)], given: &str) -> Result<T> {
    let names = || Vec::from_iter(choices.iter().map(|(name, _)| name.as_ref())).join(", ");
    let found = choices.iter().find(|(name, _)| name.as_ref() == given).map(|(_, choice)| *choice);
    found.ok_or_else(|| invalid(format_args!("'{given}' is not one of the {what}: {}", names())))
}

/// One of the stores, by the name of its property.
pub fn read_store(store: &str) -> Result<Store> {
    choose("stores", &STORES.map(|store| (store.to_string(), store)), store)
}

/// One of the stores, or the whole world for an empty name.
pub fn read_scope(store: &str) -> Result<Store> {
    if matches!(store, "" | "world") { Ok(Store::World) } else { read_store(store) }
}

pub fn or_default(value: &Value, default: Variant) -> Result<Variant> {
    if *value == Value::None { Ok(default) } else { value.write() }
}

pub fn write_pairs<'a>(pairs: impl Iterator<Item = (&'a (impl Write + 'a), &'a Value)>) -> Result<VarDictionary> {
    let mut dictionary = VarDictionary::new();
    for (key, value) in pairs {
        dictionary.set(&key.write()?, &value.write()?);
    }
    Ok(dictionary)
}

pub fn write_by_id(entries: &[Entry]) -> Result<VarDictionary> {
    write_pairs(entries.iter().map(|entry| (&entry.id, &entry.value)))
}

pub fn mismatch(expected: &str, given: &Variant) -> tally::Error {
    let given = godot::global::type_string(given.get_type().ord().into());
    invalid(format_args!("expected {expected}, not {given}"))
}
