//! What a game registers for the world as a whole: definitions files, renames and its own version.

use std::path::Path;

use triomphe::Arc;

use super::World;
use crate::base::{Key, Order, Ref, Result};
use crate::format::definitions::{DEFINITIONS, DefinitionsFile, Mistake};
use crate::stores::{Definitions, Registered};

impl World {
    /// Registers the contents of a definitions file, whole or not at all, on top of what is registered already.
    pub fn define_all(self, file: &[u8]) -> Result<()> {
        self.define_named("", file)
    }

    /// Like [`Self::define_all`]. The file's name or path tells a table from JSON, and may give a table's store.
    pub fn define_named(self, name: &str, file: &[u8]) -> Result<()> {
        let defined = DefinitionsFile::parse(name, file).and_then(|file| self.register(file));
        defined.map_err(|error| if name.is_empty() { error } else { error.within(name) })
    }

    pub fn define_file(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.define_named(&path.to_string_lossy(), &DEFINITIONS.read_file(path)?)
    }

    /// All that would stop [`Self::define_named`], in the file's order. It registers nothing.
    pub fn check_definitions(self, name: &str, file: &[u8]) -> Result<Vec<Mistake>> {
        let present = self.lock()?.journal.definitions.clone();
        let mut mistakes = match DefinitionsFile::parse(name, file) {
            Ok(file) => file.added_to(&present).err().unwrap_or_default(),
            Err(error) => vec![Mistake::of_file(0, &error)],
        };
        mistakes.order_by_key(|mistake| mistake.line);
        Ok(mistakes)
    }

    fn register(self, file: DefinitionsFile) -> Result<()> {
        self.write_observed(None, |journal| {
            let extended = file.added_to(&journal.definitions).map_err(|mut all| all.swap_remove(0).into_error())?;
            journal.define(|all| {
                *all = extended;
                Ok(())
            })?;
            journal.adopt_kept()
        })
    }

    /// From now on, loads give the saved values of the entity `from` to `to`. Present values stay where they are.
    pub fn rename_entity(self, from: &str, to: &str) -> Result<()> {
        self.define(|all| Arc::make_mut(&mut all.entity_renames).add(from, to))
    }

    /// From now on, loads read the saved flag `from` as `to`. A flag that is set now stays where it is.
    pub fn rename_flag(self, from: &str, to: &str) -> Result<()> {
        self.define(|all| Arc::make_mut(&mut all.flag_renames).add(from, to))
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
