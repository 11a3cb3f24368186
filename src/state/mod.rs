//! A world's state, and the one way to change it.
//!
//! A [`Journal`] owns the [`State`], and records each change to it in a [`Log`]. Each store has a file here that says,
//! as a [`Part`], how it is hashed, saved, loaded and cleared.

mod attributes;
mod consumption;
mod declared_flags;
mod dirtiness;
mod displaced;
mod document;
mod effects;
mod flags;
mod hash;
mod journal;
mod kept;
mod ledger;
mod load;
mod log;
mod prefixes;
mod report;
mod sections;
mod sheet_save;
mod sheets;
mod steps;
mod unknown;
mod unshared;

use std::marker::PhantomData;

use smol_str::SmolStr;
use triomphe::Arc;

use crate::base::{Kind, Result, Store, StoreSet, Value};
use crate::storage::{Graph, NameTable};
use crate::stores::{AttributeDefinition, Counters, Definitions, EffectRoll, Entity, KeptEntry, QuantityDefinition};
pub(crate) use dirtiness::Dirtiness;
pub(crate) use displaced::Displaced;
use displaced::DisplacedPart;
pub(crate) use document::{
    Document, ReusedNames, SavedConsumption, SavedEffects, SavedFlags, SavedSheet, UnknownSections,
};
pub use effects::{ActiveEffect, EffectStatus};
pub(crate) use effects::{ReadBounds, Watch};
pub(crate) use journal::Journal;
pub(crate) use load::Load;
pub use load::LoadMode;
pub(crate) use log::{CellEdit, Edit, EffectEdit, Log, Origin, Replacement, ValueKind};
pub(crate) use prefixes::Prefixes;
pub use report::{LoadReport, Note, NoteKind};
pub(crate) use sections::Section;
pub(crate) use sheets::read;
pub use steps::Step;

/// All that a snapshot holds. A clone shares its memory, and takes no longer for a large world than a few writes do.
#[derive(Clone)]
pub(crate) struct State {
    pub entities: NameTable<Entity>,
    /// For each sheet, the loaded ids that are not registered, each with the entities that had a value of it.
    pub kept_ids: [NameTable<Arc<Vec<SmolStr>>>; 2],
    pub flags: NameTable<Value>,
    /// The revision of the declarations that the flags conform to. It is neither saved nor hashed.
    pub flags_revision: u64,
    pub counters: Arc<Counters>,
    pub sections: NameTable<Section>,
    pub effects: EffectRoll,
    pub displaced: Arc<Displaced>,
    pub unknown_sections: Arc<UnknownSections>,
    /// From child to parent. Unlike the rest it is neither saved nor hashed, and outlasts loads and resets.
    pub parents: Graph,
}

impl Default for State {
    fn default() -> Self {
        Self {
            entities: NameTable::new(Kind::Entity),
            kept_ids: [Kind::Quantity, Kind::Attribute].map(NameTable::new),
            flags: NameTable::new(Kind::Flag),
            flags_revision: 0,
            counters: Arc::default(),
            sections: NameTable::new(Kind::Section),
            effects: EffectRoll::default(),
            displaced: Arc::default(),
            unknown_sections: Arc::default(),
            parents: Graph::new(Kind::Entity),
        }
    }
}

/// The state with the definitions that give it meaning.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub state: State,
    pub definitions: Definitions,
}

/// One store's share of the [`State`]. Capturing it is cloning it, and clearing it is loading an empty save.
trait Part: Sync {
    fn store(&self) -> Store;

    /// The wrapping sum of a term for each entry that a save would hold.
    fn hash(&self, contents: &Contents) -> u64;

    fn save(&self, contents: &Contents, document: &mut Document);

    /// The slow half of a load, which runs with no lock held.
    fn prepare(&self, _load: &mut Load) -> Result<()> {
        Ok(())
    }

    /// The quick half, under the lock. `next` starts as the present state.
    fn install(&self, load: &mut Load, next: &mut State) -> Result<()>;

    /// Brings back what a load kept aside, and is registered by now.
    fn adopt(&self, _journal: &mut Journal) -> Result<()> {
        Ok(())
    }

    /// What loads have kept aside, under the ids that are wanted.
    fn kept(&self, _contents: &Contents, _is_wanted: IdFilter) -> Vec<KeptEntry> {
        Vec::new()
    }

    /// Drops just what [`Self::kept`] lists.
    fn purge(&self, _journal: &mut Journal, _is_wanted: IdFilter) {}
}

pub(crate) type IdFilter<'a> = &'a dyn Fn(&str) -> bool;

/// Displaced entries come last, since installing another part may add to them.
const PARTS: [&dyn Part; 13] = [
    &unknown::UnknownPart,
    &sheet_save::SheetPart::<QuantityDefinition>(PhantomData),
    &flags::FlagsPart,
    &consumption::ConsumptionPart,
    &sheet_save::SheetPart::<AttributeDefinition>(PhantomData),
    &sections::SectionsPart,
    &effects::EffectsPart,
    &DisplacedPart(Store::Ledger),
    &DisplacedPart(Store::Flags),
    &DisplacedPart(Store::Consumption),
    &DisplacedPart(Store::Attributes),
    &DisplacedPart(Store::Sections),
    &DisplacedPart(Store::Effects),
];

fn parts(stores: StoreSet) -> impl Iterator<Item = &'static dyn Part> {
    PARTS.into_iter().filter(move |part| stores.contains(part.store()))
}

impl Contents {
    /// Equal for equal states, on every host, and never negative.
    pub fn hash(&self) -> i64 {
        let sum = hash::total(PARTS.iter().map(|part| part.hash(self)));
        (sum >> 1).cast_signed()
    }

    /// What a save of these stores holds. Equal states give equal documents.
    pub fn document(&self, stores: StoreSet) -> Document {
        let mut document = Document { game_version: self.definitions.game_version, ..Document::default() };
        parts(stores).for_each(|part| part.save(self, &mut document));
        document
    }
}

impl Journal {
    pub fn adopt_kept(&mut self) -> Result<()> {
        PARTS.iter().try_for_each(|part| part.adopt(self))
    }
}
