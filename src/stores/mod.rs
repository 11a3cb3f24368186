//! What each store holds, and the arithmetic of its writes. Nothing here knows of locks, logs or events.

mod attribute;
mod counters;
mod definitions;
mod effects;
mod entity;
mod fields;
mod flag;
mod flag_rules;
mod kept;
mod quantity;
mod renames;
mod smoothing;
pub(crate) mod time;

pub use attribute::{AttributeDefinition, Bound};
pub(crate) use attribute::{BaseWrite, Range};
pub(crate) use counters::Counters;
pub use counters::{Counter, ResourceDefinition};
pub(crate) use definitions::{Definitions, Registered};
pub(crate) use effects::{Active, Adder, Borne, Budget, Effect, EffectRoll, KeptEffects, Run, Running, Stacks, Stream};
pub use effects::{Application, EffectAdd, EffectDefinition, EffectModifier};
pub(crate) use entity::{Entity, KEPT, Number, Sheet};
pub(crate) use fields::checked_fields;
pub(crate) use flag::storable;
pub use flag_rules::FlagDefinition;
pub(crate) use flag_rules::FlagRules;
pub use kept::{KeptEntry, KeptReason};
pub use quantity::QuantityDefinition;
pub(crate) use quantity::QuantityWrite;
pub(crate) use renames::Renames;
pub use smoothing::{ConsumptionSettings, Smoothing};
pub(crate) use time::TickFraction;
