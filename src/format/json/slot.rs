//! A slot's label in a JSON save, which has one only if it was converted from the slot. A load ignores it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::value::RawValue;

use crate::base::{Result, error};
use crate::format::SAVE;
use crate::format::compact::Label;

pub(super) const MEMBER: &str = "slot";

pub(super) fn read(member: &RawValue) -> Result<Vec<u8>> {
    let decoded = BASE64_STANDARD.decode(SAVE.parse::<String>(member.get())?);
    let label = decoded.map_err(|cause| error!(DamagedSave, "`{MEMBER}`: {cause}"))?;
    Label::read(&label)?.to_bytes()
}

pub(super) fn text(label: &[u8]) -> String {
    BASE64_STANDARD.encode(label)
}
