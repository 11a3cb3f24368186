//! Entities, which the ledger and attributes share.

use smol_str::SmolStr;

use super::State;
use crate::{Cause, Key, Ref, Result, World};

impl World {
    /// The entity's key, which lasts until the entity is removed. It stores no value.
    pub fn entity_key(self, name: &str) -> Result<Key> {
        self.lock()?.atomically(|state| state.entities.intern(name.into()).map(|index| state.entities.pin(index)))
    }

    /// The entity's [tag](crate::Named::tag), if the world holds the name. It serves as a key, but keeps nothing
    /// alive: once the name is freed, a call with it fails as one with a removed entity's key does.
    pub fn entity_tag(self, name: &str) -> Result<Option<Key>> {
        let state = self.lock()?;
        Ok(state.entities.find(name).map(|index| state.entities.key(index)))
    }

    pub fn entity_name(self, key: Key) -> Result<SmolStr> {
        self.lock()?.entities.describe(key.into()).map(|entity| entity.name)
    }

    /// Makes all the entity's quantities and attributes untouched. Its key, providers and parent stay.
    pub fn reset_entity<'a>(self, entity: impl Into<Ref<'a>>) -> Result<()> {
        let mut state = self.lock()?;
        if let Some(index) = state.clear_entity(entity.into(), Cause::Reset)? {
            state.entities.release(index);
        }
        self.finish(state);
        Ok(())
    }

    /// Resets the entity, detaches its providers, combiner, parent and children, and ends its key for good.
    pub fn remove_entity<'a>(self, entity: impl Into<Ref<'a>>) -> Result<()> {
        let mut state = self.lock()?;
        let detached = state.clear_entity(entity.into(), Cause::Remove)?.map(|index| {
            state.entities.remove(index);
            state.attributes.wiring.remove_entity(index)
        });
        self.finish(state);
        // Only now, with the lock released, since this runs the host's release functions.
        drop(detached);
        Ok(())
    }
}

impl State {
    fn clear_entity(&mut self, entity: Ref, cause: Cause) -> Result<Option<u32>> {
        let index = self.entities.locate_for_write(entity)?;
        let (Some(index), false) = (index, self.events.skips_ledger_write()) else { return Ok(None) };
        self.atomically(|state| {
            state.ledger.clear_entity((&state.entities, &mut state.events), index, cause);
            state.attributes.sheet.clear_entity((&state.entities, &mut state.events), index, cause);
            Ok(())
        })?;
        self.ledger.cells.kept.take_row(index);
        if !self.attributes.sheet.cells.kept.take_row(index).is_empty() {
            self.attributes.dirt.mark(&self.entities, index);
        }
        Ok(Some(index))
    }
}
