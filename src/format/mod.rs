//! The files that Tally reads and writes: saves, to and from a [`Document`](crate::state::Document), and definitions.

pub(crate) mod compact;
pub(crate) mod definitions;
mod encoding;
pub(crate) mod files;
pub(crate) mod json;
mod members;
pub(crate) mod save;
mod scalars;
pub(crate) mod slots;
mod text;

use crate::base::{Error, ErrorKind, limits};
pub use compact::SlotHeader;
pub use save::SaveInfo;
pub use slots::{SlotCondition, SlotInfo};
use text::Format;

const SAVE: Format = Format { noun: "save", limit: limits::SAVE_BYTES, malformed: ErrorKind::DamagedSave };
/// The version of both the JSON and the compact form. A change that an earlier release could not read raises it, and
/// needs a migration from each released version.
const FORMAT_VERSION: i64 = 2;

/// Whatever is wrong within a save is damage, unless it is past a limit or could not be read.
fn damaged(error: Error) -> Error {
    let already_says_so = error.message().contains(SAVE.refuse("").message());
    if already_says_so || matches!(error.kind(), ErrorKind::Limit | ErrorKind::Io) { error } else { SAVE.refuse(error) }
}
