//! The stores of a world, and the transactions that span them.

pub mod attributes;
pub mod catalog;
pub mod consumption;
pub mod effects;
pub mod flags;
pub mod ledger;
pub mod numbers;
pub mod sections;
pub mod transaction;

pub use attributes::TallyAttributes;
pub use consumption::TallyConsumption;
pub use effects::TallyEffects;
pub use flags::TallyFlags;
pub use ledger::TallyLedger;
pub use sections::TallySections;
