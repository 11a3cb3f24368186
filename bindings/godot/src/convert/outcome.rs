//! GDScript has no exceptions: a failed call logs a Godot error, and returns an error code or an empty value.

use std::cell::RefCell;
use std::convert::identity;
use std::fmt::{self, Display};

use godot::global::push_error;
use godot::meta::{Element, PackedElement};

use crate::prelude::*;

thread_local! {
    static LAST_ERROR: RefCell<Option<Error>> = const { RefCell::new(None) };
}

/// A class and one of its methods, as an error names them.
pub struct Method(pub &'static str, pub &'static str);

impl Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

/// What a method's result becomes in GDScript.
pub trait Outcome: Sized {
    type Returned: ToGodot;

    fn of(result: Result<Self>) -> Self::Returned;
}

/// A method with nothing else to return gives an `Error` code.
impl Outcome for () {
    type Returned = Code;

    fn of(result: Result<()>) -> Code {
        result.map_or_else(|error| code(&error), |()| Code::OK)
    }
}

impl Outcome for Code {
    type Returned = Self;

    fn of(result: Result<Self>) -> Self {
        result.unwrap_or_else(|error| code(&error))
    }
}

/// Marks the types whose default value stands for a failure.
trait Plain: Default + ToGodot {}

impl Plain for bool {}
impl Plain for i64 {}
impl Plain for f64 {}
impl Plain for GString {}
impl Plain for StringName {}
impl Plain for Variant {}
impl Plain for VarDictionary {}
impl<T: PackedElement> Plain for PackedArray<T> {}
impl<T: Element> Plain for Array<T> {}

impl<T: Plain> Outcome for T {
    type Returned = Self;

    fn of(result: Result<Self>) -> Self {
        result.unwrap_or_default()
    }
}

impl<T: GodotClass> Outcome for Gd<T> {
    type Returned = Option<Self>;

    fn of(result: Result<Self>) -> Option<Self> {
        result.ok()
    }
}

/// The result of a method that has a `try_` form, which must tell a failure from a number such as 0.
pub trait Tried: Sized {
    /// For the help.
    const FAILURE: &str;
    type As: Outcome;

    fn widen(self) -> Self::As;
}

macro_rules! tried {
    ($($type:ty => $as:ty, $widen:expr, $failure:literal;)+) => {$(
        impl Tried for $type {
            const FAILURE: &str = $failure;
            type As = $as;

            fn widen(self) -> $as {
                $widen(self)
            }
        }
    )+};
}

tried! {
    () => (), identity, "its `Error` code";
    PackedByteArray => Self, identity, "no bytes";
    GString => Self, identity, "an empty string";
    i64 => Variant, Variant::from, "`null`";
    f64 => Variant, Variant::from, "`null`";
}

/// How a method answers: [`Loud`] logs a failure, and [`Quiet`] does not.
pub trait Manner<T> {
    type Returned: ToGodot;

    fn answer(method: Method, result: Result<T>) -> Self::Returned;
}

pub struct Loud;
pub struct Quiet;

impl<T: Outcome> Manner<T> for Loud {
    type Returned = T::Returned;

    fn answer(method: Method, result: Result<T>) -> T::Returned {
        settle(method, result)
    }
}

impl<T: Tried> Manner<T> for Quiet {
    type Returned = <T::As as Outcome>::Returned;

    fn answer(_: Method, result: Result<T>) -> Self::Returned {
        Outcome::of(result.map(T::widen).map_err(remember))
    }
}

/// Logs a failure as one of `method`, and gives what the script gets.
pub fn settle<T: Outcome>(method: impl Display, result: Result<T>) -> T::Returned {
    T::of(result.map_err(|error| report(&method, error)))
}

#[cold]
pub fn report(method: &dyn Display, error: Error) -> Error {
    log(&format!("{method}: {error}"));
    remember(error)
}

/// Goes through `push_error`, so that the debugger points at the script's line.
pub fn log(message: &str) {
    push_error(&[text::for_display(message).to_variant()]);
}

/// For a method that has no loud form: a failure is `null`, and is not logged.
pub fn value_or_null<T: ToGodot>(result: Result<T>) -> Result<Variant> {
    Ok(result.map_err(remember).map(|value| value.to_variant()).unwrap_or_default())
}

/// For a method that has no loud form: a failure is its code, and is not logged.
pub fn code_only(result: Result<()>) -> Result<Code> {
    Ok(Outcome::of(result.map_err(remember)))
}

/// A write that was declined, as for a short balance, is `false`, and is not logged.
pub fn false_if_declined<T>(result: Result<T>) -> Result<bool> {
    match result.map_err(remember) {
        Err(error) if error.kind() == ErrorKind::Declined => Ok(false),
        other => other.map(|_| true),
    }
}

/// Keeps the error for `TallyWorld.get_last_error`.
pub fn remember(error: Error) -> Error {
    LAST_ERROR.set(Some(error.clone()));
    error
}

pub fn last_error() -> Option<Error> {
    LAST_ERROR.with_borrow(Clone::clone)
}

pub fn invalid(message: impl Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}

pub fn within(subject: impl Display, error: &Error) -> Error {
    Error::new(error.kind(), format_args!("{subject}: {error}"))
}

/// Says which thing an error is about, as in `effect 'haste': ...`.
pub fn about(kind: &str, name: &str) -> impl Fn(Error) -> Error {
    move |error| within(format_args!("{kind} '{name}'"), &error)
}

pub fn code(error: &Error) -> Code {
    match error.kind() {
        ErrorKind::InvalidArgument | ErrorKind::InvalidKey | ErrorKind::InvalidText => Code::ERR_INVALID_PARAMETER,
        ErrorKind::UnknownId => Code::ERR_DOES_NOT_EXIST,
        ErrorKind::InvalidDefinition => Code::ERR_INVALID_DECLARATION,
        ErrorKind::Declined => Code::ERR_UNAVAILABLE,
        ErrorKind::Limit => Code::ERR_PARAMETER_RANGE_ERROR,
        ErrorKind::Cycle => Code::ERR_CYCLIC_LINK,
        ErrorKind::NoCombiner => Code::ERR_UNCONFIGURED,
        ErrorKind::CallbackFailed => Code::ERR_SCRIPT_FAILED,
        ErrorKind::DamagedSave => Code::ERR_FILE_CORRUPT,
        ErrorKind::NewerSave => Code::ERR_FILE_UNRECOGNIZED,
        ErrorKind::FileNotFound => Code::ERR_FILE_NOT_FOUND,
        ErrorKind::Io => Code::ERR_FILE_CANT_OPEN,
        ErrorKind::Superseded => Code::ERR_ALREADY_EXISTS,
        ErrorKind::ReadOnly => Code::ERR_UNAUTHORIZED,
        ErrorKind::BadMessage => Code::ERR_INVALID_DATA,
        ErrorKind::Mismatch => Code::ERR_INVALID_DECLARATION,
        ErrorKind::InvalidHandle | ErrorKind::ShortBuffer | ErrorKind::Panic => Code::FAILED,
    }
}
