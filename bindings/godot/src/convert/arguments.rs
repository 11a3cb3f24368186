//! The types of a method's parameters. Godot lets a script pass a float for an integer, and would drop its fraction or
//! wrap it around, so those are checked.

use crate::convert::values::{mismatch, narrow};
use crate::prelude::*;

/// A packed array of keys.
pub struct Keys(pub PackedInt64Array);

pub trait Argument: Sized {
    /// The type that scripts see.
    type Declared: FromGodot;

    fn new(declared: Self::Declared) -> Result<Self>;

    /// Fails if Godot's conversion to the declared type changes what was given.
    fn check(_given: &Variant) -> Result<()> {
        Ok(())
    }
}

/// Implements [`Argument`] for each type, with its declared type, its conversion from that, and any check.
macro_rules! arguments {
    ($($type:ty: $declared:ty => $new:expr $(, $check:expr)?;)+) => {$(
        impl $crate::convert::arguments::Argument for $type {
            type Declared = $declared;

            fn new(declared: $declared) -> Result<Self> {
                $new(declared)
            }

            $(fn check(given: &Variant) -> Result<()> {
                $check(given).map(drop)
            })?
        }
    )+};
}
pub(crate) use arguments;

arguments! {
    bool: Self => Ok;
    f64: Self => Ok;
    Variant: Self => Ok;
    GString: Self => Ok;
    Callable: Self => Ok;
    AnyArray: Self => Ok;
    AnyDictionary: Self => Ok;
    PackedByteArray: Self => Ok;
    SmolStr: GString => |given| text::read(&given);
    Vec<SmolStr>: PackedStringArray => |given: PackedStringArray| given.as_slice().iter().map(text::read).collect();
    i64: Self => Ok, read_amount;
    u32: i64 => narrow, read_amount;
    u64: i64 => narrow, read_amount;
    usize: i64 => narrow, read_amount;
    Key: i64 => |given: i64| Ok(Key(given.cast_unsigned())), check_key;
    Keys: PackedInt64Array => |given| Ok(Keys(given)), |given| check_items(given, check_key);
    PackedInt64Array: Self => Ok, |given| check_items(given, read_amount);
    PackedInt32Array: Self => Ok, |given| check_items(given, |item| narrow::<i32>(read_amount(item)?));
}

/// Like Godot's own `int` parameters, it also takes a bool.
pub fn read_amount(given: &Variant) -> Result<i64> {
    if given.get_type() == VariantType::BOOL { Ok(given.to::<bool>().into()) } else { i64::read(given) }
}

/// A key has more digits than a float, and a rounded one may be its neighbour's.
fn check_key(given: &Variant) -> Result<()> {
    if given.get_type() == VariantType::INT { Ok(()) } else { Err(mismatch("a key, which is an int", given)) }
}

/// Godot converts only an `Array` to a packed one.
fn check_items<T>(given: &Variant, check: fn(&Variant) -> Result<T>) -> Result<()> {
    if given.get_type() != VariantType::ARRAY {
        return Ok(());
    }
    let check_item = |(at, item)| check(&item).map(drop).map_err(|error| within(format_args!("item {at}"), &error));
    given.to::<AnyArray>().iter_shared().enumerate().try_for_each(check_item)
}
