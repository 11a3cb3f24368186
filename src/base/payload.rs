//! What one of the game's own sections holds.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::{Result, error, limits};

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    Text(Arc<str>),
    Bytes(Arc<[u8]>),
    /// Bytes in an engine's own encoding of a value, such as a Godot Variant.
    Encoded(Arc<[u8]>),
}

impl Payload {
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) | Self::Encoded(bytes) => bytes,
        }
    }

    /// The number of its kind, in the compact form, the state hash and the C ABI.
    pub(crate) fn tag(&self) -> u32 {
        match self {
            Self::Text(_) => 1,
            Self::Bytes(_) => 2,
            Self::Encoded(_) => 3,
        }
    }

    pub(crate) fn from_tagged(tag: u32, bytes: &[u8]) -> Result<Self> {
        check_length(bytes.len())?;
        match tag {
            1 => match str::from_utf8(bytes) {
                Ok(text) => Ok(text.into()),
                Err(cause) => Err(super::key::invalid_text(&"the payload", "UTF-8", cause.valid_up_to())),
            },
            2 => Ok(Self::Bytes(bytes.into())),
            3 => Ok(Self::Encoded(bytes.into())),
            other => Err(error!(InvalidArgument, "{other} is not a known kind of payload")),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_length(self.as_bytes().len())
    }

    /// The two words that the state hash takes for this payload.
    pub(crate) fn words(&self) -> [u64; 2] {
        [self.tag().into(), xxh3_64(self.as_bytes())]
    }
}

fn check_length(length: usize) -> Result<()> {
    if length > limits::SECTION_BYTES {
        return Err(error!(Limit, "the payload is {length} bytes long; the limit is {}", limits::SECTION_BYTES));
    }
    Ok(())
}

impl From<&str> for Payload {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&[u8]> for Payload {
    fn from(bytes: &[u8]) -> Self {
        Self::Bytes(bytes.into())
    }
}
