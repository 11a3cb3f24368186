//! Effects: what one is, what an entity has of one, and the arithmetic of its ticks.

mod definition;
mod roll;
mod running;
mod stacks;
mod ticks;

pub(crate) use definition::Effect;
pub use definition::{EffectAdd, EffectDefinition, EffectModifier};
pub(crate) use roll::{Active, Borne, EffectRoll, KeptEffects};
pub use running::Application;
pub(crate) use running::Running;
pub(crate) use stacks::{Run, Stacks};
pub(crate) use ticks::{Adder, Budget, Stream};
