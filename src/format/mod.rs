//! The files that Tally reads and writes: saves, to and from a [`Document`](crate::state::Document), and definitions.

pub(crate) mod definitions;
pub(crate) mod file;
pub(crate) mod json;
mod numbers;
mod text;

use crate::base::{ErrorKind, limits};
use text::Format;

const SAVE: Format = Format { noun: "save", limit: limits::SAVE_BYTES, malformed: ErrorKind::DamagedSave };
