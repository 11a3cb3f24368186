//! Between the types of Godot and those of the core.

pub mod arguments;
pub mod files;
pub mod names;
pub mod outcome;
pub mod payloads;
pub mod records;
pub mod text;
pub mod values;
