//! The one error type: a kind for programs and a message for people.

use std::fmt::{self, Write};

use smol_str::SmolStr;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    InvalidArgument,
    /// A null, stale or wrong-kind handle.
    InvalidHandle,
    /// A key of another world, of another kind, or of a removed entity.
    InvalidKey,
    InvalidText,
    UnknownId,
    InvalidDefinition,
    /// A spend, transfer or precondition stopped a list of steps.
    Declined,
    Limit,
    Cycle,
    NoCombiner,
    CallbackFailed,
    DamagedSave,
    NewerSave,
    FileNotFound,
    Io,
    /// The file already holds a later save, or the world a later load.
    Superseded,
    ShortBuffer,
    Panic,
    /// A write to a world that is a replica.
    ReadOnly,
    /// A message or an answer that is cut, damaged or for another feed.
    BadMessage,
    /// A server and its replica define an id differently.
    Mismatch,
}

/// Boxed, so that a `Result` on the hot paths fits in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    step: Option<usize>,
    field: SmolStr,
}

impl Error {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        // A shop asks in each frame whether a purchase would decline, so most messages should never have to grow.
        let mut text = String::with_capacity(128);
        let _ = write!(text, "{message}");
        Self(Box::new(Details { kind, message: text, step: None, field: SmolStr::default() }))
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn into_message(self) -> String {
        self.0.message
    }

    /// The position, from 0, of the step that stopped a batch or transaction.
    pub fn step(&self) -> Option<usize> {
        self.0.step
    }

    /// The field of a definition that is at fault, as a definitions file spells it.
    pub fn field(&self) -> Option<&str> {
        Some(self.0.field.as_str()).filter(|field| !field.is_empty())
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn in_field(mut self, field: &str) -> Self {
        self.0.field = field.into();
        self
    }

    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub(crate) fn at_step(mut self, step: usize) -> Self {
        self.0.step = Some(step);
        self.0.message.insert_str(0, "step : ");
        self.0.message.insert_str("step ".len(), itoa::Buffer::new().format(step));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`] of the named kind with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::base::Error::new($crate::base::ErrorKind::$kind, format_args!($($message)*))
    };
}
pub(crate) use error;
