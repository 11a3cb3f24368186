//! A folder of named saves, each with a header for a load menu.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::{LoadOptions, Task, World};
use crate::base::callback::Logger;
use crate::base::{Error, ErrorKind, Result, error};
use crate::format::compact::Label;
use crate::format::files::background;
use crate::format::{SlotCondition, SlotHeader, SlotInfo, slots};
use crate::state::LoadReport;

/// Any text is a slot's name, and none leads out of the folder. Each call first waits for the folder's tasks.
#[derive(Clone, Debug)]
pub struct SaveSlots {
    folder: PathBuf,
}

impl SaveSlots {
    /// The first save creates the folder.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        let folder = if folder.as_ref().as_os_str().is_empty() { Path::new(".") } else { folder.as_ref() };
        Self { folder: folder.into() }
    }

    pub fn save(&self, world: World, name: &str, header: SlotHeader) -> Result<()> {
        Self::capture(world, name, None, header)?(self.idle_folder()).map(drop)
    }

    /// Saves to one of `NAME-1` to `NAME-rotation`, a free one or else the oldest, and says which.
    pub fn autosave(&self, world: World, name: &str, rotation: u32, header: SlotHeader) -> Result<String> {
        Self::capture(world, name, Some(rotation), header)?(self.idle_folder()).map(|(_, name)| name)
    }

    pub fn load(&self, world: World, name: &str, options: impl Into<LoadOptions>) -> Result<LoadReport> {
        world.load_file(slots::path_of(self.idle_folder(), name), options)
    }

    /// For a Continue button: loads the newest slot that is neither damaged nor from a later release, and says which.
    /// It logs each slot that it passes over. If none is left, it fails as the newest did.
    pub fn load_latest(&self, world: World) -> Result<(String, LoadReport)> {
        // A slot is listed, and yet not found, if only its backup is left.
        let unusable = [ErrorKind::DamagedSave, ErrorKind::NewerSave, ErrorKind::FileNotFound];
        let (slots, mut passed_over) = (self.list()?, Vec::new());
        for (position, slot) in slots.iter().enumerate() {
            match world.load_file(&slot.path, LoadOptions::default()) {
                Ok(report) => {
                    log_passed_over(world, &slot.name, &passed_over, &slots[position + 1..]);
                    return Ok((slot.name.clone(), report));
                }
                Err(error) if unusable.contains(&error.kind()) => passed_over.push(error),
                Err(error) => return Err(error),
            }
        }
        let empty = || error!(FileNotFound, "there is no slot in {}", self.folder.display());
        Err(passed_over.into_iter().next().unwrap_or_else(empty))
    }

    /// Newest first. It reads only headers, and so finds a slot that is cut short but not a fault further in.
    pub fn list(&self) -> Result<Vec<SlotInfo>> {
        slots::list(self.idle_folder())
    }

    /// One slot, checked whole.
    pub fn inspect(&self, name: &str) -> Option<SlotInfo> {
        slots::inspect(self.idle_folder(), name)
    }

    /// A slot that is in the way becomes its own backup, as in a save.
    pub fn copy(&self, from: &str, to: &str) -> Result<()> {
        slots::copy(self.idle_folder(), from, to)?.iter().for_each(|warning| Logger::default().log(warning));
        Ok(())
    }

    /// Deletes a slot and its backup, and says whether there was either.
    pub fn delete(&self, name: &str) -> Result<bool> {
        slots::delete(self.idle_folder(), name)
    }

    /// Like [`Self::save`], but only the capture is done on this thread.
    pub fn begin_save(&self, world: World, name: &str, header: SlotHeader) -> Result<Task> {
        Task::save(world, &self.folder, Self::capture(world, name, None, header)?)
    }

    pub fn begin_autosave(&self, world: World, name: &str, rotation: u32, header: SlotHeader) -> Result<Task> {
        Task::save(world, &self.folder, Self::capture(world, name, Some(rotation), header)?)
    }

    /// The world changes only in [`Task::finish`].
    pub fn begin_load(&self, world: World, name: &str, options: impl Into<LoadOptions>) -> Result<Task> {
        let name = name.to_owned();
        Task::load(world, &self.folder, options.into(), move |folder| slots::path_of(folder, &name))
    }

    /// A task that is ready once all that was saved, copied or deleted in the folder so far will last. On the Web it
    /// tries again what the browser's storage has refused, and fails if that does.
    pub fn begin_flush(&self) -> Result<Task> {
        Task::flush(&self.folder)
    }

    /// Returns the rest of the save, which takes the folder and gives the slot's file and name.
    fn capture(
        world: World,
        name: &str,
        rotation: Option<u32>,
        mut header: SlotHeader,
    ) -> Result<impl FnOnce(&Path) -> Result<(PathBuf, String)> + Send + use<>> {
        rotation.map_or(Ok(()), slots::check_rotation)?;
        if header.saved_at == 0 {
            header.saved_at = UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as i64);
        }
        let (snapshot, name) = (world.snapshot()?, name.to_owned());
        Ok(move |folder: &Path| {
            let name = rotation.map(|rotation| slots::next_in_rotation(folder, &name, rotation)).unwrap_or(name);
            let (file, label) =
                (slots::path_of(folder, &name), Label { name, serial: slots::next_serial(folder), header });
            snapshot.write_unless_overtaken(&file, label.to_bytes()?)?;
            Ok((file, label.name))
        })
    }

    /// The folder, once its background tasks are done.
    fn idle_folder(&self) -> &Path {
        background::wait_for(&self.folder);
        &self.folder
    }
}

/// The damaged ones among `untried` count too: a slot that has lost its header is listed late, yet may be the newest.
fn log_passed_over(world: World, loaded: &str, failures: &[Error], untried: &[SlotInfo]) {
    let damaged = untried.iter().filter(|slot| slot.condition == SlotCondition::Damaged);
    let damaged = damaged.map(|slot| format!("'{}': {}", slot.name, slot.problem));
    for cause in failures.iter().map(Error::to_string).chain(damaged) {
        world.logger().log(&format!("loaded the slot '{loaded}', and passed over {cause}"));
    }
}
