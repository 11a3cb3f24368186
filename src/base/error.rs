//! The one error type: a kind for programs and a message for people.

use std::fmt;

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
    /// The file already holds a later save.
    Superseded,
    ShortBuffer,
    Panic,
}

/// Boxed, so that a `Result` on the hot paths fits in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    step: Option<usize>,
}

impl Error {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), step: None }))
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The position, from 0, of the step that stopped a batch or transaction.
    pub fn step(&self) -> Option<usize> {
        self.0.step
    }

    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub(crate) fn at_step(mut self, step: usize) -> Self {
        self.0.step = Some(step);
        self.within(format_args!("step {step}"))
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
