//! Game state for Unity, Godot, Unreal and C++ engines.
//!
//! A [`World`] holds its stores behind one lock, one change queue and one save.
//!
//! ```
//! use tally::{QuantityDefinition, World};
//!
//! let world = World::new()?;
//! world.ledger().define(QuantityDefinition { max: Some(100), ..QuantityDefinition::new("karma") })?;
//! assert_eq!(world.ledger().add("player", "karma", 250)?, 100);
//! world.destroy()?;
//! # Ok::<(), tally::Error>(())
//! ```

// The layers, from the bottom. Each uses only those before it.
mod base;

mod storage;

mod stores;

mod state;

mod format;

mod replication;

mod events;

mod world;

mod inspect;

#[cfg(feature = "c-abi")]
#[allow(unsafe_code, reason = "the C ABI takes raw pointers and calls function pointers")]
pub mod ffi;

pub use base::{
    Cause, Entry, Error, ErrorKind, Key, Named, OwnedRef, Payload, Ref, Result, Store, Value, fold_id, limits,
};
pub use events::{Change, Direction, Filter, Ids};
pub use format::definitions::{Grid, GridCell, GridPage, Mistake};
pub use format::{SaveInfo, SlotCondition, SlotHeader, SlotInfo};
pub use inspect::{
    Diff, Difference, GENERATED_NOTICE, IdChoice, Inspector, Language, Look, RecentChange, SaveContents, SavedValue,
    TextKind, View, ViewRow, printable,
};
pub use replication::Scope;
pub use state::{ActiveEffect, EffectStatus, LoadMode, LoadReport, Note, NoteKind, Step};
pub use stores::{
    Application, AttributeDefinition, Bound, ConsumptionSettings, Counter, EffectAdd, EffectDefinition, EffectModifier,
    FlagDefinition, KeptEntry, KeptReason, QuantityDefinition, ResourceDefinition, Smoothing,
};
pub use world::{
    Attributes, BatchVerb, Consumption, Definition, Effects, Explanation, Feed, FieldKind, Finished, Flags, Host,
    Ledger, LoadOptions, Modifier, Query, Replica, SavePart, SaveSlots, SectionRequest, Sections, Snapshot, Task,
    World,
};
