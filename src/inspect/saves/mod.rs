//! Saves and snapshots as lists of values, with no definitions needed.

mod diff;
mod values;

use std::path::Path;

use crate::base::{Order, Result, Store, error};
use crate::format::compact::{self, Label};
use crate::format::{SaveInfo, SlotHeader, files, save};
use crate::state::{Document, ReusedNames};
pub use diff::{Diff, Difference};
pub use values::SavedValue;

/// All that a save of either form holds. No world is involved, so nothing is clamped, renamed or kept aside.
pub struct SaveContents {
    pub info: SaveInfo,
    pub is_compact: bool,
    /// The name and the header, if it was saved as a slot.
    pub slot: Option<(String, SlotHeader)>,
    document: Document,
}

impl SaveContents {
    pub fn read(save: &[u8]) -> Result<Self> {
        let mut document = save::read(Store::World, save)?;
        // A file that was edited by hand may have any order.
        document.sheets = document.sheets.each_ref().map(|sheet| sheet.sorted(|_| true));
        document.displaced.dedup();
        for renames in reused(&mut document) {
            renames.order_by(Ord::cmp);
            renames.dedup();
        }
        let label = (!document.label.is_empty()).then(|| Label::read(&document.label)).transpose()?;
        let slot = label.map(|label| (label.name, label.header));
        Ok(Self { info: SaveInfo::read(save)?, is_compact: compact::is_compact(save), slot, document })
    }

    pub fn read_file(path: impl AsRef<Path>) -> Result<Self> {
        save::read_file(path.as_ref(), |save| Self::read(&save))
    }

    /// By store, entity, id and field. What a load had to keep aside comes last.
    pub fn values(&self) -> impl Iterator<Item = SavedValue> {
        values::of(&self.document)
    }

    /// Covers the game version too, but not the form or a slot's header. A `limit` of 0 lists all.
    pub fn diff(&self, new: &Self, limit: usize) -> Diff {
        let [old, new] = [self, new].map(|save| values::about(&save.document).into_iter().chain(save.values()));
        Diff::between(old, new, limit)
    }

    /// Writes as [`World::save_file`](crate::World::save_file) does: in the form that the path asks for, atomically,
    /// and with a backup of what was there. Returns warnings.
    pub fn write_file(mut self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        for renames in reused(&mut self.document) {
            if let Some(pair) = renames.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                return Err(error!(DamagedSave, "the save is damaged: it lists '{:.64}' as reused twice", pair[0].0));
            }
        }
        let label = self.document.label.clone();
        save::write_file(path.as_ref(), self.document, label, files::next_sequence())
    }
}

fn reused(document: &mut Document) -> impl Iterator<Item = &mut ReusedNames> {
    let sheets = document.sheets.iter_mut().map(|sheet| &mut sheet.reused);
    sheets.chain([&mut document.flags.reused, &mut document.effects.reused])
}
