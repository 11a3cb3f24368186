//! From the arguments that Godot passes to those that a method takes.

use std::any::type_name;
use std::fmt;
use std::mem::{ManuallyDrop, transmute};
use std::ops::Deref;

use godot::meta::GodotType;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};
use tally::Key;

use crate::integers::{Exact, Integers};
use crate::names::Name;

pub trait Parameter {
    /// The type that scripts see.
    type Declared;
    /// What an untyped call's argument is read as. A call is untyped too if it passes a float for an int.
    type Untyped;
    /// What a typed call's argument is read as.
    type Passed;

    fn from_untyped(given: Self::Untyped) -> Self;

    /// # Safety
    /// `passed` must have been read from an argument of the declared type, and no script may have run since.
    unsafe fn from_passed(passed: Self::Passed) -> Self;
}

impl<T: FromGodot> Parameter for T {
    type Declared = Self;
    type Untyped = Self;
    type Passed = Self;

    fn from_untyped(given: Self) -> Self {
        given
    }

    unsafe fn from_passed(passed: Self) -> Self {
        passed
    }
}

impl Parameter for Name {
    type Declared = StringName;
    type Untyped = StringName;
    /// Its bits. Taking a counted reference to each name would cost as much as the rest of a call.
    type Passed = i64;

    fn from_untyped(given: StringName) -> Self {
        Self::new(&given)
    }

    unsafe fn from_passed(passed: i64) -> Self {
        // SAFETY: these are the bits of the caller's live name, and this copy of them is never dropped.
        let borrowed = unsafe { transmute::<i64, ManuallyDrop<StringName>>(passed) };
        Self::new(&borrowed)
    }
}

/// A `StringName` argument that is not converted. A script may free it, so it must not be read once one has run.
pub struct Lent {
    name: ManuallyDrop<StringName>,
    /// The reference of an untyped call, whose argument was made for it.
    _owned: Option<StringName>,
}

impl Deref for Lent {
    type Target = StringName;

    fn deref(&self) -> &StringName {
        &self.name
    }
}

impl Parameter for Lent {
    type Declared = StringName;
    type Untyped = StringName;
    type Passed = i64;

    fn from_untyped(given: StringName) -> Self {
        // SAFETY: this copy of the bits is never dropped, and the name lives as long as it does.
        Self { name: ManuallyDrop::new(unsafe { std::ptr::read(&raw const given) }), _owned: Some(given) }
    }

    unsafe fn from_passed(passed: i64) -> Self {
        // SAFETY: these are the bits of the caller's live name, and this copy of them is never dropped.
        Self { name: unsafe { transmute::<i64, ManuallyDrop<StringName>>(passed) }, _owned: None }
    }
}

impl<T: Integers> Parameter for Exact<T> {
    type Declared = T::Declared;
    type Untyped = Converted<T>;
    type Passed = T::Declared;

    fn from_untyped(given: Converted<T>) -> Self {
        given.0
    }

    unsafe fn from_passed(passed: T::Declared) -> Self {
        Self::new(passed, Ok(()))
    }
}

/// Read as a `Variant`, so as to see an argument before Godot converts it.
pub struct Converted<T>(Exact<T>);

impl<T> GodotConvert for Converted<T> {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl<T: Integers> FromGodot for Converted<T> {
    fn try_from_godot(given: Variant) -> Result<Self, ConvertError> {
        Ok(Self(Exact::new(given.try_to_relaxed()?, T::check(&given))))
    }
}

/// The `godot` crate asks this of every parameter.
impl<T> fmt::Debug for Converted<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(type_name::<T>())
    }
}

/// What an untyped call must pass for one parameter.
pub struct Expected {
    kind: VariantType,
    accepts: fn(&Variant) -> bool,
}

impl Expected {
    pub fn of<T: FromGodot>() -> Self {
        let kind = <T::Via as GodotType>::Ffi::VARIANT_TYPE.variant_as_nil();
        Self { kind, accepts: |given| given.try_to_relaxed::<T>().is_ok() }
    }
}

/// Words a failed call as Godot does for its own methods. It would show the `godot` crate's code as a bug of its own.
///
/// # Safety
/// `arguments` must point to `count` live variants.
pub unsafe fn blame(
    error: &mut sys::GDExtensionCallError,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: usize,
    expected: &[Expected],
    optional: usize,
) {
    let required = expected.len() - optional;
    // SAFETY: by this function's contract.
    let is_wrong = |&at: &usize| !(expected[at].accepts)(unsafe { &*(*arguments.add(at)).cast() });
    (error.error, error.argument, error.expected) = if count < required {
        (sys::GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, required as i32)
    } else if count > expected.len() {
        (sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, expected.len() as i32)
    } else if let Some(at) = (0..count).find(is_wrong) {
        (sys::GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, at as i32, expected[at].kind.ord())
    } else {
        return;
    };
}

/// Without a copy.
pub fn keys(numbers: &PackedInt64Array) -> &[Key] {
    // SAFETY: a `Key` is a transparent `u64`, for which any bits will do.
    unsafe { std::slice::from_raw_parts(numbers.as_slice().as_ptr().cast(), numbers.len()) }
}
