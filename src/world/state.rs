//! All that a world's lock guards, and the commit that makes a write whole or nothing.

use crate::attributes::AttributeStore;
use crate::consumption::ConsumptionStore;
use crate::events::Events;
use crate::flags::FlagStore;
use crate::host::Lease;
use crate::key::Kind;
use crate::save::{Renames, UnknownSections};
use crate::storage::{Roster, Sheet};
use crate::{Host, QuantityDefinition, Result};

pub(crate) struct State {
    pub entities: Roster,
    pub ledger: Sheet<QuantityDefinition>,
    pub flags: FlagStore,
    pub consumption: ConsumptionStore,
    pub attributes: AttributeStore,
    pub unknown_sections: UnknownSections,
    pub events: Events,
    pub entity_renames: Renames,
    pub flag_renames: Renames,
    pub game_version: i64,
    pub host: Option<Host>,
    pub lease: Lease,
}

impl State {
    pub fn new(host: Option<Host>, lease: Lease) -> Self {
        Self {
            entities: Roster::new(Kind::Entity),
            ledger: Sheet::default(),
            flags: FlagStore::default(),
            consumption: ConsumptionStore::default(),
            attributes: AttributeStore::default(),
            unknown_sections: UnknownSections::default(),
            events: Events::default(),
            entity_renames: Renames::new(Kind::Entity),
            flag_renames: Renames::new(Kind::Flag),
            game_version: 0,
            host,
            lease,
        }
    }

    /// Edits are journalled as they apply. The lock is held throughout, so nobody sees one that is then undone.
    #[inline(always)]
    pub fn atomically<R>(&mut self, edit: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        let uncommitted = Uncommitted(self);
        let outcome = edit(uncommitted.0)?;
        uncommitted.commit().map(|()| outcome)
    }

    #[cold]
    #[inline(never)]
    fn undo(&mut self) {
        self.events.undo();
        self.ledger.undo();
        self.flags.undo();
        self.attributes.sheet.undo();
        self.entities.undo();
    }

    /// Follows each registration, so that an error can say which store an id belongs to.
    pub fn share_ids(&mut self) {
        let (quantities, resources) = (&mut self.ledger.catalog, &mut self.consumption.catalog);
        let attributes = &mut self.attributes.sheet.catalog;
        quantities.share_ids([&mut resources.foreign, &mut attributes.foreign]);
        resources.share_ids([&mut quantities.foreign, &mut attributes.foreign]);
        attributes.share_ids([&mut quantities.foreign, &mut resources.foreign]);
    }

    /// Frees the names that hold no value and whose keys nobody has, so that one game after another leaks nothing.
    pub fn sweep(&mut self) {
        let mut marks = vec![0; self.entities.span().div_ceil(64) as usize];
        self.ledger.cells.mark(&mut marks);
        self.attributes.sheet.cells.mark(&mut marks);
        self.entities.sweep(|at| marks[at / 64] >> (at % 64) & 1 == 1);
        self.flags.sweep();
    }
}

/// Undoes the journalled edits when dropped, so that a panic leaves as little behind as an error does.
struct Uncommitted<'a>(&'a mut State);

impl Uncommitted<'_> {
    #[inline(never)]
    fn commit(self) -> Result<()> {
        let State { events, entities, ledger, flags, attributes, .. } = self.0;
        events.commit()?;
        entities.commit();
        ledger.commit();
        flags.commit();
        attributes.commit(entities);
        std::mem::forget(self);
        Ok(())
    }
}

impl Drop for Uncommitted<'_> {
    fn drop(&mut self) {
        self.0.undo();
    }
}
