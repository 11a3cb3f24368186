//! Integer arguments. Godot lets a script pass a float for one, and would drop its fraction or wrap it around.

use godot::prelude::*;
use tally::{Key, Result};

use crate::options::within;
use crate::values::{self, mismatch, read_int, read_narrow};

/// An argument that is exactly what the script gave. Any other fails where it is used, so that the `try_` methods
/// stay quiet about it.
pub struct Exact<T>(Result<T>);

/// A packed array of keys.
pub struct Keys(pub PackedInt64Array);

pub trait Integers {
    /// The type that scripts see.
    type Declared: FromGodot;

    fn new(declared: Self::Declared) -> Self;

    /// Fails if Godot's conversion to the declared type changes what was given.
    fn check(given: &Variant) -> Result<()>;
}

impl<T: Integers> Exact<T> {
    pub fn new(declared: T::Declared, checked: Result<()>) -> Self {
        Self(checked.map(|()| T::new(declared)))
    }

    pub fn get(self) -> Result<T> {
        self.0
    }
}

impl Integers for i64 {
    type Declared = Self;

    fn new(declared: Self) -> Self {
        declared
    }

    fn check(given: &Variant) -> Result<()> {
        read_amount(given).map(drop)
    }
}

impl Integers for Key {
    type Declared = i64;

    fn new(declared: i64) -> Self {
        values::key(declared)
    }

    /// A key has more digits than a float, and a rounded one may be its neighbour's.
    fn check(given: &Variant) -> Result<()> {
        if given.get_type() == VariantType::INT { Ok(()) } else { Err(mismatch("a key, which is an int", given)) }
    }
}

impl Integers for Keys {
    type Declared = PackedInt64Array;

    fn new(declared: PackedInt64Array) -> Self {
        Self(declared)
    }

    fn check(given: &Variant) -> Result<()> {
        check_items(given, Key::check)
    }
}

impl Integers for PackedInt64Array {
    type Declared = Self;

    fn new(declared: Self) -> Self {
        declared
    }

    fn check(given: &Variant) -> Result<()> {
        check_items(given, i64::check)
    }
}

impl Integers for PackedInt32Array {
    type Declared = Self;

    fn new(declared: Self) -> Self {
        declared
    }

    fn check(given: &Variant) -> Result<()> {
        check_items(given, |item| read_narrow::<i32>(&read_amount(item)?.to_variant()).map(drop))
    }
}

/// Like Godot's own `int` parameters, it also takes a bool.
pub fn read_amount(given: &Variant) -> Result<i64> {
    if given.get_type() == VariantType::BOOL { Ok(given.to::<bool>().into()) } else { read_int(given) }
}

/// Godot converts only an `Array` to a packed one.
fn check_items(given: &Variant, check: fn(&Variant) -> Result<()>) -> Result<()> {
    if given.get_type() != VariantType::ARRAY {
        return Ok(());
    }
    let check_item = |(at, item)| check(&item).map_err(|error| within(format_args!("item {at}"), &error));
    given.to::<AnyArray>().iter_shared().enumerate().try_for_each(check_item)
}
