//! The containers that the stores are built from.

mod catalog;
mod column;
mod former;
mod lookup;
mod probe;
mod roster;
mod sheet;
mod table;

pub(crate) use catalog::{Catalog, Definition};
pub(crate) use column::{Column, Paged};
pub(crate) use probe::{CellProbe, Probe};
pub(crate) use roster::{Roster, RosterImage};
pub use sheet::Entry;
pub(crate) use sheet::{Cells, Number, NumberDefinition, Sheet, Written};
pub(crate) use table::Table;
