//! Saves, and everything else that copies or replaces a world's state as a whole.
//!
//! The lock is held only to copy memory. A save is written from an [`image::Image`], and a load is parsed into a
//! [`document::Document`], with the world free meanwhile.

mod document;
mod entries;
mod file;
mod hash;
mod image;
mod load;
mod renames;
mod report;
mod snapshot;
mod unknown;
mod write;

use crate::json::Format;
use crate::world::State;
use crate::{Cause, ErrorKind, Result, Store, World, limits};
use document::Document;
pub use document::SaveInfo;
use image::Image;
pub(crate) use renames::Renames;
pub use report::{LoadReport, Note, NoteKind};
pub use snapshot::Snapshot;
pub(crate) use unknown::UnknownSections;

const SAVE: Format = Format { noun: "save", limit: limits::SAVE_BYTES, malformed: ErrorKind::DamagedSave };
const FORMAT_NAME: &str = "tally";
/// Of the document, and of a section with no later field. A change needs a migration from every released version.
const VERSION: i64 = 1;
/// Of a section that has `reused` or `coveredTicks`.
const SECTION_VERSION: i64 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LoadMode {
    /// What the save does not mention returns to its default.
    #[default]
    Replace,
    /// What the save does not mention stays.
    Merge,
}

impl World {
    /// The whole save for [`Store::World`], or one store's section alone. Equal states give equal text.
    ///
    /// A thread that may deliver first delivers what waits, so that the save holds what handlers make of it.
    pub fn save(self, store: Store) -> Result<String> {
        let image = Image::of(self, store)?;
        let text = image.to_text(store)?;
        image.mark_saved(store);
        Ok(text)
    }

    /// Loads what [`Self::save`] gave for the same `store`. On an error nothing changes.
    pub fn load(self, store: Store, save: &[u8], mode: LoadMode) -> Result<LoadReport> {
        // A stale handle should not cost the time to parse.
        drop(self.lock()?);
        let document = Document::parse(store, save)?;
        if store != Store::Ledger {
            return self.reload(store, Cause::Load, |state| state.load(document, store, mode));
        }
        let mut state = self.lock()?;
        state.events.admit_load(Store::Ledger, false)?;
        let report = state.atomically(|state| state.load(document, store, mode))?;
        self.finish(state);
        Ok(report)
    }

    /// Clears one store or, for a new game, the world. Definitions, subscriptions, providers and keys stay.
    pub fn reset(self, store: Store) -> Result<()> {
        self.reload(store, Cause::Reset, |state| {
            state.clear(store);
            state.sweep();
            Ok(())
        })
    }

    /// Drops the entries and sections that loads have kept aside, and counts them.
    pub fn purge(self) -> Result<usize> {
        let mut state = self.lock()?;
        let bases = state.attributes.sheet.cells.purge();
        if bases > 0 {
            state.attributes.dirt.mark_all();
        }
        let resources = std::mem::take(&mut state.consumption.counters.kept).len();
        let count = state.ledger.cells.purge() + bases + resources + std::mem::take(&mut state.unknown_sections).len();
        state.sweep();
        Ok(count)
    }

    /// The running game's own number, which each save records. A load reports the save's and leaves this one.
    pub fn game_version(self) -> Result<i64> {
        Ok(self.lock()?.game_version)
    }

    pub fn set_game_version(self, version: i64) -> Result<()> {
        self.lock()?.game_version = version;
        Ok(())
    }

    /// Replaces a store's state with one notice in place of changes. `edit` must fail before it changes any value.
    pub(crate) fn reload<R>(self, store: Store, cause: Cause, edit: impl FnOnce(&mut State) -> Result<R>) -> Result<R> {
        let mut state = self.lock()?;
        state.events.admit_load(Store::World, store == Store::World)?;
        let outcome = state.atomically(edit)?;
        state.events.publish_notice(store, cause);
        self.finish(state);
        Ok(outcome)
    }
}

impl State {
    fn clear(&mut self, scope: Store) {
        if scope.covers(Store::Ledger) {
            self.ledger.cells = Default::default();
        }
        if scope.covers(Store::Flags) {
            self.flags.values.clear();
        }
        if scope.covers(Store::Consumption) {
            self.consumption.clear();
        }
        if scope.covers(Store::Attributes) {
            self.attributes.sheet.cells = Default::default();
            self.attributes.dirt.mark_all();
        }
        if scope == Store::World {
            self.unknown_sections.clear();
        }
    }
}
