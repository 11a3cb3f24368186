//! The containers that the stores are built from.
//!
//! A clone of any of them shares its memory with the original, and a write copies only the small part that it changes.
//! That is what makes a snapshot cheap, and lets a save, a list or a load work with no lock held.

mod agenda;
mod catalog;
mod former;
mod graph;
mod hint;
mod index;
mod pages;
mod row;
mod slots;
mod sorted;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use agenda::{Agenda, NEVER};
pub(crate) use catalog::{Catalog, Definition, Fields};
pub(crate) use former::{Claim, FormerNames};
pub(crate) use graph::Graph;
pub(crate) use hint::nearest;
pub(crate) use pages::Pages;
pub(crate) use row::{Cell, Row};
pub(crate) use slots::Slots;
pub(crate) use sorted::SortedNames;
pub(crate) use table::{Blank, Item, NameTable};
