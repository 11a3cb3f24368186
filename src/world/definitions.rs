//! What a game registers for the world as a whole: definitions files, renames and its own version.

use std::path::Path;

use super::World;
use crate::base::{Key, Ref, Result};
use crate::format::definitions::{DEFINITIONS, DefinitionsFile};
use crate::stores::{Definitions, Registered};

impl World {
    /// Registers the contents of a definitions file, whole or not at all, on top of what is registered already.
    pub fn define_all(self, file: &[u8]) -> Result<()> {
        let file = DefinitionsFile::parse(file)?;
        self.write_quietly(|journal| {
            journal.define(|all| file.added_to(all).map(|extended| *all = extended))?;
            journal.adopt_kept()
        })
    }

    pub fn define_file(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.define_all(&DEFINITIONS.read_file(path)?).map_err(|error| error.within(path.display()))
    }

    /// From now on, loads give the saved values of the entity `from` to `to`. Present values stay where they are.
    pub fn rename_entity(self, from: &str, to: &str) -> Result<()> {
        self.define(|all| all.entity_renames.add(from, to))
    }

    /// From now on, loads read the saved flag `from` as `to`. A flag that is set now stays where it is.
    pub fn rename_flag(self, from: &str, to: &str) -> Result<()> {
        self.define(|all| all.flag_renames.add(from, to))
    }

    /// The running game's own number, which each save records. A load reports the save's and leaves this one.
    pub fn game_version(self) -> Result<i64> {
        Ok(self.lock()?.journal.definitions.game_version)
    }

    pub fn set_game_version(self, version: i64) -> Result<()> {
        self.define(|all| {
            all.game_version = version;
            Ok(())
        })
    }

    pub(super) fn define(self, edit: impl FnOnce(&mut Definitions) -> Result<()>) -> Result<()> {
        self.write_quietly(|journal| journal.define(edit))
    }

    pub(super) fn key_of<D: Registered>(self, id: &str) -> Result<Key> {
        self.lock()?.journal.definitions.resolve::<D>(id.into()).map(|id| id.key)
    }

    pub(super) fn definition_of<D: Registered>(self, id: Ref) -> Result<D> {
        self.lock()?.journal.definitions.resolve::<D>(id).map(|id| id.value.clone())
    }
}
