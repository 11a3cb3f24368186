//! Entities, which the ledger, attributes and effects share.

use smol_str::SmolStr;

use super::World;
use crate::base::{Cause, Key, Ref, Result};

impl World {
    /// The entity's key, which lasts until the entity is removed. It stores no value.
    pub fn entity_key(self, name: &str) -> Result<Key> {
        self.write_quietly(|journal| journal.pin_entity(name.into()))
    }

    /// The entity's [tag](crate::Named::tag), if the world holds the name. It serves as a key, but keeps nothing
    /// alive: once the name is freed, a call with it fails as one with a removed entity's key does.
    pub fn entity_tag(self, name: &str) -> Result<Option<Key>> {
        Ok(self.lock()?.journal.state.entities.by_name(name).map(|entity| entity.key))
    }

    pub fn entity_name(self, key: Key) -> Result<SmolStr> {
        self.lock()?.journal.state.entities.describe(key.into()).map(|entity| entity.name)
    }

    /// Makes all the entity's quantities and attributes untouched, and ends its effects. Its key, providers and parent
    /// stay.
    pub fn reset_entity<'a>(self, entity: impl Into<Ref<'a>>) -> Result<()> {
        self.clear_entity(entity.into(), Cause::Reset)
    }

    /// Resets the entity, detaches its providers, combiner, parent and children, and ends its key for good.
    pub fn remove_entity<'a>(self, entity: impl Into<Ref<'a>>) -> Result<()> {
        self.clear_entity(entity.into(), Cause::Remove)
    }

    fn clear_entity(self, entity: Ref, cause: Cause) -> Result<()> {
        let (mut core, cleared) =
            self.commit_with_bounds([entity], |journal, [entity], bounds| journal.clear_entity(entity, cause, bounds))?;
        let (is_removed, mut detached) = (cause == Cause::Remove, None);
        if let Some(index) = cleared {
            if is_removed {
                core.outdate_plans(Some(index));
                detached = core.providers.remove_entity(index);
            }
            core.journal.free_entity(index, is_removed);
        }
        self.finish(core, true);
        // Only now, with the lock released, since this runs the game's release functions.
        drop(detached);
        Ok(())
    }
}
