//! A save as JSON.

mod checksum;
mod effects;
mod entries;
mod read;
mod sections;
mod slot;
mod unknown;
mod write;

use serde::{Deserialize, Serialize};

use crate::base::Store;
pub(super) use read::{game_version_if_intact, read, read_info};
pub(super) use unknown::canonical_text;
pub(crate) use write::write;
pub(super) use write::write_sealed;

const FORMAT_NAME: &str = "tally";
/// The newest version of a section. One that uses no field of this version is written as version 1.
const SECTION_VERSION: i64 = 2;
/// The stores that every save has a section for, in its order.
const ALWAYS_SAVED: [Store; 4] = [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes];

/// An item of a section's `reused`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a rename")]
struct Reused<T> {
    from: T,
    to: T,
}
