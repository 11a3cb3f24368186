//! The part of a state that another may not have, found without reading the memory that they share.

use indexmap::IndexSet;
use triomphe::Arc;

use super::consumption::ConsumptionPart;
use super::unknown::UnknownPart;
use super::{Contents, Document, Part, SavedSheet};
use crate::storage::{Blank, Cell, Item, NameTable};
use crate::stores::{AttributeDefinition, QuantityDefinition, Sheet};

fn unshared<'a, T: Clone>(own: &'a NameTable<T>, other: &'a NameTable<T>) -> impl Iterator<Item = &'a Item<T>> {
    own.unshared_with(other).filter_map(|[own, _]| own)
}

impl Contents {
    /// A document without the entries that this state shares with `other`. The reverse call leaves out the same ones.
    pub fn document_apart_from(&self, other: &Self) -> Document {
        let (state, theirs) = (&self.state, &other.state);
        let mut document = Document::default();
        document.sheets[QuantityDefinition::ROW] = self.sheet_apart_from::<QuantityDefinition>(other);
        document.sheets[AttributeDefinition::ROW] = self.sheet_apart_from::<AttributeDefinition>(other);

        let flags = unshared(&state.flags, &theirs.flags).filter(|flag| !flag.value.is_blank());
        document.flags.entries.extend(flags.map(|flag| (flag.name.clone(), flag.value.clone())));

        let is_alike = |name: &str, words| theirs.sections.by_name(name).is_some_and(|own| own.value.words == words);
        let sections = unshared(&state.sections, &theirs.sections).filter(|own| !is_alike(&own.name, own.value.words));
        document.sections.extend(sections.map(|own| (own.name.clone(), own.value.payload.clone())));

        self.add_effects_apart_from(other, &mut document);
        if !Arc::ptr_eq(&state.counters, &theirs.counters) {
            ConsumptionPart.save(self, &mut document);
        }
        if !Arc::ptr_eq(&state.unknown_sections, &theirs.unknown_sections) {
            UnknownPart.save(self, &mut document);
        }
        if !Arc::ptr_eq(&state.displaced, &theirs.displaced) {
            self.save_displaced(&mut document);
        }
        document
    }

    fn sheet_apart_from<D: Sheet>(&self, other: &Self) -> SavedSheet {
        let (mut sheet, mut columns) = (SavedSheet::default(), IndexSet::<u32>::default());
        for [own, theirs] in self.state.entities.unshared_with(&other.state.entities) {
            let Some((name, row)) = own.map(|own| (&own.name, &own.value.rows[D::ROW])) else { continue };
            if !theirs.is_some_and(|theirs| theirs.name == *name && theirs.value.rows[D::ROW].is_shared_with(row)) {
                sheet
                    .cells
                    .extend(row.cells().map(|cell| Cell { column: columns.insert_full(cell.column).0 as u32, ..cell }));
                sheet.entities.push((name.clone(), sheet.cells.len()));
            }
        }
        sheet.ids = columns.into_iter().map(|column| self.id_of::<D>(column).0.clone()).collect();
        sheet.sorted(|_| true)
    }

    /// Once the clock has moved, every effect has another time left, though no page was written.
    fn add_effects_apart_from(&self, other: &Self, document: &mut Document) {
        let (roll, theirs) = (&self.state.effects, &other.state.effects);
        if roll.now != theirs.now || !Arc::ptr_eq(&roll.kept, &theirs.kept) {
            return super::effects::EffectsPart.save(self, document);
        }
        for bearer in unshared(roll.bearers(), theirs.bearers()) {
            for active in &bearer.value {
                let id = self.definitions.effects.ids[active.effect].name.clone();
                document.effects.entries.insert((bearer.name.clone(), id), active.running.moved(roll.now, 0));
            }
        }
    }
}
