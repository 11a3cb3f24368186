//! A save as JSON.

mod entries;
mod read;
mod unknown;
mod write;

use serde::{Deserialize, Serialize};

use crate::base::Store;
pub use read::SaveInfo;
pub(crate) use read::read;
pub(crate) use write::write;

const FORMAT_NAME: &str = "tally";
/// A change to this or the next needs a migration from every released version.
const VERSION: i64 = 1;
/// A section says 1 unless it has a field that came later.
const SECTION_VERSION: i64 = 2;
/// In the order of a save.
const SECTIONS: [Store; 4] = [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes];

/// An item of a section's `reused`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a rename")]
struct Reused<T> {
    from: T,
    to: T,
}
