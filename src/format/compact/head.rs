//! The start of a compact save, which can be read and checked without the rest. Every format version keeps this layout.
//!
//! | Bytes | Holds, little-endian |
//! |---|---|
//! | 8 | the signature |
//! | 8 each | the format version, the game version, the label's length, the body's length and the body's checksum |
//! | any | a slot's label |
//! | 8 | the checksum of all the above |

use std::io::Read;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Result, error, limits};
use crate::format::SaveInfo;

/// No text starts so, and a tool that changes line ends breaks it.
pub(super) const SIGNATURE: [u8; 8] = *b"\x89TALLY\r\n";
const FIXED_BYTES: usize = 48;

pub(crate) struct Head {
    pub info: SaveInfo,
    /// Empty unless the save is a slot.
    pub label: Vec<u8>,
    body_bytes: u64,
    body_checksum: u64,
}

impl Head {
    pub(super) fn new(info: SaveInfo, label: Vec<u8>, body: &[u8]) -> Self {
        Self { info, label, body_bytes: body.len() as u64, body_checksum: xxh3_64(body) }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let [format_version, game_version] = [self.info.format_version, self.info.game_version].map(i64::cast_unsigned);
        let words = [format_version, game_version, self.label.len() as u64, self.body_bytes, self.body_checksum];
        let mut bytes = [&SIGNATURE, words.map(u64::to_le_bytes).as_flattened(), &self.label].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Leaves `source` at the body.
    pub fn read(source: &mut impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut read_more = |bytes: &mut Vec<u8>, length: usize| match source.take(length as u64).read_to_end(bytes) {
            Ok(read) if read == length => Ok(()),
            Ok(_) => Err(error!(DamagedSave, "it ends within its header")),
            Err(cause) => Err(error!(Io, "{cause}")),
        };
        read_more(&mut bytes, FIXED_BYTES)?;
        let [_, format_version, game_version, label_bytes, body_bytes, body_checksum] =
            std::array::from_fn(|at| u64::from_le_bytes(bytes.as_chunks().0[at]));
        if !bytes.starts_with(&SIGNATURE) || label_bytes > limits::SLOT_HEADER_BYTES as u64 {
            return Err(error!(DamagedSave, "it does not start as a compact save does"));
        }
        read_more(&mut bytes, label_bytes as usize + 8)?;
        let checksum = bytes.split_off(bytes.len() - 8);
        if checksum != xxh3_64(&bytes).to_le_bytes() {
            return Err(error!(DamagedSave, "its header does not match its checksum"));
        }
        let info = SaveInfo { format_version: format_version.cast_signed(), game_version: game_version.cast_signed() };
        Ok(Self { info, label: bytes.split_off(FIXED_BYTES), body_bytes, body_checksum })
    }

    pub fn check_file_size(&self, bytes: u64) -> Result<()> {
        match self.body_bytes.saturating_add((FIXED_BYTES + self.label.len() + 8) as u64) {
            expected if expected == bytes => Ok(()),
            expected => Err(error!(DamagedSave, "it has {bytes} bytes, and should have {expected}")),
        }
    }

    /// Checks a whole save against its checksums, and gives its head and its body.
    pub fn split(save: &[u8]) -> Result<(Self, &[u8])> {
        let mut body = save;
        let head = Self::read(&mut body)?;
        head.check_file_size(save.len() as u64)?;
        if xxh3_64(body) != head.body_checksum {
            return Err(error!(DamagedSave, "its content does not match its checksum"));
        }
        Ok((head, body))
    }
}
