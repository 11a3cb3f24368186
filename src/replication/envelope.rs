//! What goes around a message, and the whole of an answer. Each ends with a checksum of 8 bytes.
//!
//! | | Holds |
//! |---|---|
//! | message | its signature, its basis, the feed's id in 8 bytes, its tick, the ticks back to its base, and the body |
//! | answer | its signature, whether it asks for the whole view, and the feed's id and a tick in 8 bytes each |

use xxhash_rust::xxh3::xxh3_64;

use crate::base::limits::{ANSWER_BYTES, MESSAGE_BYTES};
use crate::base::{Error, ErrorKind, Result, error};
use crate::format::compact::{Reader, Writer};

/// Any change to what a message or an answer holds needs new signatures, so that older peers refuse it.
const MESSAGE_SIGNATURE: u8 = 0x91;
const ANSWER_SIGNATURE: u8 = 0xA1;

/// What a replica must hold to take a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Basis {
    /// Nothing: the message is the whole view.
    None,
    /// The base, which it has acknowledged.
    Acknowledged,
    /// The base, which may still be on its way.
    Delivered,
}

#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub(super) basis: Basis,
    pub(super) feed: u64,
    /// Counts a feed's messages from 1. Two with the same tick lead to the same state.
    pub(super) tick: u64,
    pub(super) base: u64,
}

/// A message whose checksum is right.
pub(crate) struct Message<'a> {
    pub head: Head,
    pub(super) body: &'a [u8],
}

pub(crate) struct Answer {
    pub(super) feed: u64,
    /// Of the message that the replica holds or, if it asks for the whole view, of the latest that it knows of.
    pub(super) tick: u64,
    pub(super) wants_whole: bool,
}

impl Head {
    pub(super) fn around(self, write_body: impl FnOnce(&mut Writer)) -> Result<Vec<u8>> {
        let mut out = Writer(Vec::with_capacity(512));
        out.0.extend([MESSAGE_SIGNATURE, self.basis as u8]);
        out.0.extend(self.feed.to_le_bytes());
        out.put(self.tick);
        out.put(self.tick - self.base);
        write_body(&mut out);
        out.0.extend(xxh3_64(&out.0).to_le_bytes());
        check_length(out.0.len()).map(|()| out.0)
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let basis = [Basis::None, Basis::Acknowledged, Basis::Delivered].get(usize::from(reader.take::<u8>()?));
        let (feed, tick) = (word(reader.slice(8)?), reader.take::<u64>()?);
        match (basis, tick.checked_sub(reader.take()?)) {
            (Some(&basis), Some(base)) if base < tick => Ok(Self { basis, feed, tick, base }),
            _ => Err(error!(BadMessage, "its head makes no sense")),
        }
    }
}

impl<'a> Message<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        check_length(bytes.len())?;
        let mut reader = Reader(checked("message", MESSAGE_SIGNATURE, bytes)?);
        Ok(Self { head: Head::read(&mut reader).map_err(damaged)?, body: reader.0 })
    }
}

impl Answer {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        if bytes.len() != ANSWER_BYTES {
            let kind = if bytes.len() > ANSWER_BYTES { ErrorKind::Limit } else { ErrorKind::BadMessage };
            return Err(Error::new(kind, format_args!("the answer has {} bytes, not {ANSWER_BYTES}", bytes.len())));
        }
        let body = checked("answer", ANSWER_SIGNATURE, bytes)?;
        Ok(Self { wants_whole: body[0] != 0, feed: word(&body[1..]), tick: word(&body[9..]) })
    }

    pub fn to_bytes(&self) -> [u8; ANSWER_BYTES] {
        let mut bytes = [0; ANSWER_BYTES];
        let (body, checksum) = bytes.split_at_mut(ANSWER_BYTES - 8);
        body[..2].copy_from_slice(&[ANSWER_SIGNATURE, self.wants_whole.into()]);
        body[2..].copy_from_slice([self.feed, self.tick].map(u64::to_le_bytes).as_flattened());
        checksum.copy_from_slice(&xxh3_64(body).to_le_bytes());
        bytes
    }
}

/// Whatever is wrong within a message is damage, unless it is past a limit or is a matter of definitions.
pub(super) fn damaged(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Limit | ErrorKind::Mismatch => error,
        _ => error.of_kind(ErrorKind::BadMessage).within("the message is damaged"),
    }
}

/// What lies between the signature and the checksum.
fn checked<'a>(noun: &str, signature: u8, bytes: &'a [u8]) -> Result<&'a [u8]> {
    match bytes.split_last_chunk() {
        Some((content, &checksum)) if xxh3_64(content).to_le_bytes() == checksum => content
            .strip_prefix(&[signature])
            .ok_or_else(|| error!(BadMessage, "these bytes are no {noun}, or come from another version of Tally")),
        _ => Err(error!(BadMessage, "the {noun} is cut or damaged: it does not match its checksum")),
    }
}

fn check_length(length: usize) -> Result<()> {
    if length > MESSAGE_BYTES {
        return Err(error!(Limit, "the message is {length} bytes long; the limit is {MESSAGE_BYTES}"));
    }
    Ok(())
}

fn word(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(bytes.as_chunks().0[0])
}
