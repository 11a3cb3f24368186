//! Compression, with a bound on how far a file may unpack.
//!
//! The packed form is the unpacked and the compressed length, 4 bytes each, an LZ4 block, and then any padding.

use crate::base::limits::{SAVE_BYTES, UNPACKED_FREELY, UNPACKED_PER_BYTE};
use crate::base::{Result, error};

/// What compresses too well is padded, so that whatever can be saved can be loaded.
pub(super) fn pack(unpacked: &[u8]) -> Vec<u8> {
    let block = lz4_flex::block::compress(unpacked);
    let lengths = [unpacked.len(), block.len()].map(|length| (length as u32).to_le_bytes());
    let mut packed = [lengths.as_flattened(), &block].concat();
    packed.resize(packed.len().max(least_packed(unpacked.len())), 0);
    packed
}

pub(super) fn unpack(packed: &[u8]) -> Result<Vec<u8>> {
    let damaged = || error!(DamagedSave, "its compressed part does not have the length that it states");
    let (lengths, rest) = packed.split_first_chunk::<8>().ok_or_else(damaged)?;
    let [length, block] = [0, 1].map(|at| u32::from_le_bytes(lengths.as_chunks().0[at]) as usize);
    if length > SAVE_BYTES || packed.len() < least_packed(length) {
        let limit = packed.len().saturating_mul(UNPACKED_PER_BYTE).saturating_add(UNPACKED_FREELY).min(SAVE_BYTES);
        return Err(error!(Limit, "the save would unpack to {length} bytes; the limit for its size is {limit}"));
    }
    let mut unpacked = vec![0; length];
    match lz4_flex::block::decompress_into(rest.get(..block).ok_or_else(damaged)?, &mut unpacked) {
        Ok(written) if written == length => Ok(unpacked),
        Ok(_) => Err(damaged()),
        Err(cause) => Err(error!(DamagedSave, "it cannot be unpacked: {cause}")),
    }
}

fn least_packed(unpacked: usize) -> usize {
    unpacked.saturating_sub(UNPACKED_FREELY).div_ceil(UNPACKED_PER_BYTE)
}
