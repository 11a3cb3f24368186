//! Loading and resetting. The lock is held only to clone the state and to swap it.

use std::path::Path;

use parking_lot::MappedMutexGuard;
use triomphe::Arc;

use super::{SectionRequest, World};
use crate::base::{Cause, Result, Store, StoreSet, error};
use crate::format::{files, save};
use crate::state::{Contents, Document, IdFilter, Journal, Load, LoadMode, LoadReport, Prefixes, Section};
use crate::storage::NameTable;
use crate::stores::KeptEntry;

/// How to load. A [`LoadMode`] converts into the default options with that mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoadOptions {
    pub mode: LoadMode,
    /// Takes a save of a later game version than the world's, which is otherwise refused.
    pub later_game: bool,
    /// Loads a file's or a slot's backup.
    pub backup: bool,
}

impl From<LoadMode> for LoadOptions {
    fn from(mode: LoadMode) -> Self {
        Self { mode, ..Self::default() }
    }
}

impl LoadOptions {
    pub(super) fn check_needs_no_file(self) -> Result<Self> {
        if self.backup { Err(error!(InvalidArgument, "only a file or a slot has a backup to load")) } else { Ok(self) }
    }
}

/// Numbers loads and resets as they begin, so that one left waiting in the background never undoes a later one.
#[derive(Default)]
pub(super) struct LoadOrder {
    begun: u64,
    /// The number of the latest load or reset that replaced the whole world.
    applied: u64,
}

impl LoadOrder {
    pub fn begin(&mut self) -> u64 {
        self.begun += 1;
        self.begun
    }

    pub fn check_not_overtaken(&self, number: u64) -> Result<()> {
        if number < self.applied {
            return Err(error!(Superseded, "the world was loaded or reset after this load began, so it was given up"));
        }
        Ok(())
    }
}

/// A load whose slow half is done. Drop it with no lock held.
pub(super) struct Prepared {
    /// From [`LoadOrder::begin`].
    pub number: u64,
    load: Load,
    generation: u64,
    stores: StoreSet,
    options: LoadOptions,
}

impl Prepared {
    fn new(
        number: u64,
        base: Contents,
        generation: u64,
        document: Arc<Document>,
        stores: StoreSet,
        options: LoadOptions,
    ) -> Result<Self> {
        if !options.later_game && stores.contains(Store::World) {
            save::check_game_version(document.game_version, base.definitions.game_version)?;
        }
        Ok(Self { number, load: Load::prepare(base, document, stores, options.mode)?, generation, stores, options })
    }

    fn swap(&mut self, journal: &mut Journal, cause: Cause) -> Result<LoadReport> {
        // Something was loaded or registered meanwhile. With the lock held, that cannot happen again.
        if journal.generation() != self.generation {
            let (base, document) = (Contents::clone(journal), self.load.document.clone());
            *self = Self::new(self.number, base, journal.generation(), document, self.stores, self.options)?;
        }
        self.load.install(journal, cause)
    }
}

impl World {
    /// Loads what [`Self::save`] gave for the same `store`, or a compact save. On an error nothing changes.
    pub fn load(self, store: Store, save: &[u8], options: impl Into<LoadOptions>) -> Result<LoadReport> {
        // A stale handle should not cost the time to parse.
        drop(self.lock()?);
        let options = options.into().check_needs_no_file()?;
        self.install(&mut self.prepare(save::read(store, save)?, store.into(), options)?)
    }

    /// Never falls back to the backup by itself: an error says whether there is one.
    pub fn load_file(self, path: impl AsRef<Path>, options: impl Into<LoadOptions>) -> Result<LoadReport> {
        self.install(&mut self.prepare_file(path.as_ref(), options.into())?)
    }

    /// Clears one store or, for a new game, the world. Definitions, subscriptions, providers, owners and keys stay.
    pub fn reset(self, store: Store) -> Result<()> {
        let stores = StoreSet::from(store);
        self.reset_to(Document::default(), stores, &|_| stores.contains(Store::Sections))
    }

    /// Resets the world, except for the ids, flags and sections under these prefixes. `meta` keeps itself and
    /// `meta.deaths`, but not `metal`.
    pub fn reset_keeping(self, prefixes: &[impl AsRef<str>]) -> Result<()> {
        let prefixes = Prefixes::new(prefixes)?;
        let kept = self.contents()?.document_under(&prefixes);
        self.reset_to(kept, StoreSet::ALL, &|name| !prefixes.cover(Store::Sections, name))
    }

    /// What loads could not place, in one store or all, by store, entity and id. `None` stands for every id.
    pub fn kept_aside(self, scope: Store, id: Option<&str>) -> Result<Vec<KeptEntry>> {
        self.contents()?.kept_aside(scope, id)
    }

    /// Like [`Self::kept_aside`], and removes the entries from the world.
    pub fn take_kept_aside(self, scope: Store, id: Option<&str>) -> Result<Vec<KeptEntry>> {
        self.write_quietly(|journal| journal.take_kept_aside(scope, id))
    }

    /// Drops all that loads have kept aside, and counts it.
    pub fn purge(self) -> Result<usize> {
        self.take_kept_aside(Store::World, None).map(|entries| entries.len())
    }

    pub(super) fn prepare(self, document: Document, stores: StoreSet, options: LoadOptions) -> Result<Prepared> {
        self.check_not_replica()?;
        let mut core = self.lock()?;
        let (number, base, generation) =
            (core.loads.begin(), Contents::clone(&core.journal), core.journal.generation());
        MappedMutexGuard::unlock_fair(core);
        Prepared::new(number, base, generation, Arc::new(document), stores, options)
    }

    pub(super) fn prepare_file(self, path: &Path, options: LoadOptions) -> Result<Prepared> {
        drop(self.lock()?);
        let path = if options.backup { files::backup_of(path) } else { path.into() };
        save::read_file(&path, |bytes| {
            let document = save::read(Store::World, &bytes)?;
            drop(bytes);
            self.prepare(document, StoreSet::ALL, options)
        })
    }

    pub(super) fn install(self, prepared: &mut Prepared) -> Result<LoadReport> {
        let (document, stores, mode) = (prepared.load.document.clone(), prepared.stores, prepared.options.mode);
        let is_handed = |name: &str| {
            stores.contains(Store::Sections) && (mode == LoadMode::Replace || document.sections.contains_key(name))
        };
        let stored = self.consult_owners(&document, &is_handed)?;
        self.swap_in(prepared, Cause::Load, &is_handed, stored)
    }

    /// The arguments are those of [`Self::restore`].
    fn swap_in(
        self,
        prepared: &mut Prepared,
        cause: Cause,
        is_handed: IdFilter,
        stored: Option<NameTable<Section>>,
    ) -> Result<LoadReport> {
        let mut report = LoadReport::default();
        self.restore(cause, is_handed, stored, &mut |journal| prepared.swap(journal, cause).map(|own| report = own))?;
        let is_whole = prepared.stores.contains(Store::World) && prepared.options.mode == LoadMode::Replace;
        // A handler may have destroyed the world.
        if is_whole && let Ok(mut core) = self.lock() {
            core.loads.applied = core.loads.applied.max(prepared.number);
        }
        Ok(report)
    }

    /// Lets each owner check its payload, and then asks for what it holds, in case a later one refuses the load.
    /// Returns the sections as they were stored until then.
    fn consult_owners(self, document: &Document, is_handed: IdFilter) -> Result<Option<NameTable<Section>>> {
        let (owners, stored) =
            self.lock().map(|core| (core.owners.list(is_handed), core.journal.state.sections.clone()))?;
        for owner in &owners {
            document.sections.get(&owner.name).map_or(Ok(()), |payload| owner.ask(SectionRequest::Check(payload)))?;
        }
        // A game that is too broken to be captured is the one that most needs to load.
        owners.iter().for_each(|owner| owner.ask_or_log(SectionRequest::Capture));
        Ok((!owners.is_empty()).then_some(stored))
    }

    fn reset_to(self, kept: Document, stores: StoreSet, is_handed: IdFilter) -> Result<()> {
        let mut prepared = self.prepare(kept, stores, LoadOptions { later_game: true, ..LoadOptions::default() })?;
        self.swap_in(&mut prepared, Cause::Reset, is_handed, None).map(drop)
    }
}
