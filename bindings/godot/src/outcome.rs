//! GDScript has no exceptions: a failed call logs a Godot error, and returns an error code or an empty value.

use std::cell::RefCell;

use godot::global::{Error as Code, push_error};
use godot::meta::Element;
use godot::prelude::*;
use tally::{Error, ErrorKind, Result};

use crate::text;

thread_local! {
    static LAST_ERROR: RefCell<Option<Error>> = const { RefCell::new(None) };
}

/// What a method's result becomes in GDScript.
pub trait Outcome {
    type Returned;

    fn succeeded(self) -> Self::Returned;

    fn failed(error: &Error) -> Self::Returned;
}

/// A method with nothing else to return gives an `Error` code.
impl Outcome for () {
    type Returned = Code;

    fn succeeded(self) -> Code {
        Code::OK
    }

    fn failed(error: &Error) -> Code {
        code(error)
    }
}

impl Outcome for Code {
    type Returned = Self;

    fn succeeded(self) -> Self {
        self
    }

    fn failed(error: &Error) -> Self {
        code(error)
    }
}

/// Marks the types whose default value stands for a failure.
trait Plain: Default {}

impl Plain for bool {}
impl Plain for i64 {}
impl Plain for f64 {}
impl Plain for GString {}
impl Plain for StringName {}
impl Plain for Variant {}
impl Plain for VarDictionary {}
impl Plain for PackedByteArray {}
impl Plain for PackedInt32Array {}
impl Plain for PackedInt64Array {}
impl<T: Element> Plain for Array<T> {}

impl<T: Plain> Outcome for T {
    type Returned = Self;

    fn succeeded(self) -> Self {
        self
    }

    fn failed(_: &Error) -> Self {
        Self::default()
    }
}

impl<T: GodotClass> Outcome for Gd<T> {
    type Returned = Option<Self>;

    fn succeeded(self) -> Option<Self> {
        Some(self)
    }

    fn failed(_: &Error) -> Option<Self> {
        None
    }
}

pub fn settle<T: Outcome>(method: &str, result: Result<T>) -> T::Returned {
    result.map_or_else(|error| T::failed(&report(method, error)), T::succeeded)
}

pub fn report(method: &str, error: Error) -> Error {
    log(&format!("{method}: {error}"));
    remember(error)
}

/// Goes through `push_error`, so that the debugger points at the script's line.
pub fn log(message: &str) {
    push_error(&[text::for_display(message).to_variant()]);
}

/// For the `try_` methods: a failure is `null`, and is not logged.
pub fn value_or_null<T: ToGodot>(result: Result<T>) -> Result<Variant> {
    Ok(result.map_err(remember).map(|value| value.to_variant()).unwrap_or_default())
}

/// For the `try_` methods: a failure is its code, and is not logged.
pub fn code_only(result: Result<()>) -> Result<Code> {
    Ok(result.map_or_else(|error| code(&remember(error)), |()| Code::OK))
}

pub fn remember(error: Error) -> Error {
    LAST_ERROR.set(Some(error.clone()));
    error
}

pub fn last_error() -> Option<Error> {
    LAST_ERROR.with_borrow(Clone::clone)
}

pub fn invalid(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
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
