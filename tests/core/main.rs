//! The core's tests, through its safe API. They are one binary so that they link once.

mod attributes;
mod consumption;
mod definitions;
mod encodings;
mod entities;
mod events;
mod field_cases;
mod files;
mod flags;
mod hosts;
mod ledger;
mod limits;
mod names;
mod player;
mod released_saves;
mod saves;
mod schema;
mod shortcuts;
mod snapshots;
mod support;
mod threads;
mod transactions;
