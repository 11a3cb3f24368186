//! From the arguments that Godot passes to those that a method takes.

use std::any::type_name;
use std::fmt;
use std::mem::{ManuallyDrop, transmute};
use std::ops::Deref;

use godot::meta::GodotType;
use godot::meta::shape::GodotShape;
use godot::sys::{self, GodotFfi};

use crate::convert::arguments::Argument;
use crate::prelude::*;

/// An argument that cannot be read fails the call before the method runs.
pub trait Parameter: Sized {
    /// The type that scripts see.
    type Declared: FromGodot;
    /// What a typed call's argument is read as.
    type Passed;

    /// A call is also untyped if it leaves out an argument, or passes a float for an int.
    fn from_untyped(given: Self::Declared, original: &Variant) -> Result<Self>;

    /// # Safety
    /// `passed` must have been read from an argument of the declared type, and no script may have run since.
    unsafe fn from_passed(passed: Self::Passed) -> Result<Self>;
}

impl<T: Argument> Parameter for T {
    type Declared = T::Declared;
    type Passed = T::Declared;

    fn from_untyped(given: T::Declared, original: &Variant) -> Result<Self> {
        T::check(original).and_then(|()| T::new(given))
    }

    unsafe fn from_passed(passed: T::Declared) -> Result<Self> {
        T::new(passed)
    }
}

/// For a method that reports the failure itself, as one that returns a task does.
impl<P: Parameter> Parameter for Result<P> {
    type Declared = P::Declared;
    type Passed = P::Passed;

    fn from_untyped(given: P::Declared, original: &Variant) -> Result<Self> {
        Ok(P::from_untyped(given, original))
    }

    unsafe fn from_passed(passed: P::Passed) -> Result<Self> {
        // SAFETY: by this function's contract.
        Ok(unsafe { P::from_passed(passed) })
    }
}

impl Parameter for Name {
    type Declared = StringName;
    type Passed = i64;

    fn from_untyped(given: StringName, _: &Variant) -> Result<Self> {
        Self::new(&given)
    }

    unsafe fn from_passed(passed: i64) -> Result<Self> {
        // SAFETY: by this function's contract.
        Self::new(&*unsafe { Lent::from_passed(passed) }?)
    }
}

/// A `StringName` argument that is not converted. A script may free it, so it must not be read once one has run.
pub struct Lent {
    name: ManuallyDrop<StringName>,
    /// Keeps the name alive in an untyped call, where it was converted for this call alone.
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
    /// Its bits. Taking a counted reference to each name would cost as much as the rest of a call.
    type Passed = i64;

    fn from_untyped(given: StringName, _: &Variant) -> Result<Self> {
        // SAFETY: this copy of the bits is never dropped, and the name lives as long as it does.
        Ok(Self { name: ManuallyDrop::new(unsafe { std::ptr::read(&raw const given) }), _owned: Some(given) })
    }

    unsafe fn from_passed(passed: i64) -> Result<Self> {
        // SAFETY: these are the bits of the caller's live name, and this copy of them is never dropped.
        Ok(Self { name: unsafe { transmute::<i64, ManuallyDrop<StringName>>(passed) }, _owned: None })
    }
}

/// An untyped call's argument. It is read as a `Variant`, so as to see it before Godot converts it.
pub struct Untyped<P>(pub Result<P>);

impl<P> GodotConvert for Untyped<P> {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl<P: Parameter> FromGodot for Untyped<P> {
    fn try_from_godot(given: Variant) -> std::result::Result<Self, ConvertError> {
        Self::try_from_variant(&given)
    }

    fn try_from_variant(given: &Variant) -> std::result::Result<Self, ConvertError> {
        Ok(Self(P::from_untyped(given.try_to_relaxed()?, given)))
    }
}

/// The `godot` crate asks this of every parameter.
impl<P> fmt::Debug for Untyped<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(type_name::<P>())
    }
}

/// What an untyped call must pass for one parameter.
pub struct Expected {
    kind: VariantType,
    accepts: fn(&Variant) -> bool,
}

impl Expected {
    pub fn of<P: Parameter>() -> Self {
        let kind = <<P::Declared as GodotConvert>::Via as GodotType>::Ffi::VARIANT_TYPE.variant_as_nil();
        Self { kind, accepts: |given| given.try_to_relaxed::<P::Declared>().is_ok() }
    }
}

/// Gives a failed call one of Godot's own error codes. Godot reports the `godot` crate's code as an engine bug.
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
