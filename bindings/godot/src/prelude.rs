//! What nearly every module needs.

pub use std::sync::Arc;

pub use godot::global::Error as Code;
pub use godot::prelude::*;
pub use parking_lot::Mutex;
pub use smol_str::SmolStr;
pub use tally::{Error, ErrorKind, Key, Result, Store, Value, World};

pub use crate::convert::names::Name;
pub use crate::convert::outcome::{about, invalid, settle, within};
pub use crate::convert::records::{Describe, Options, Record, describe_all};
pub(crate) use crate::convert::records::{described, dictionary, record};
pub use crate::convert::text;
pub use crate::convert::values::{Read, Write};
pub(crate) use crate::ffi::{holder, methods};
pub use crate::session::Session;
pub use crate::stores::{TallyAttributes, TallyConsumption, TallyEffects, TallyFlags, TallyLedger, TallySections};
pub use crate::world::TallyWorld;
