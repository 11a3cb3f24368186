//! A folder of named saves, each a compact save whose head has a label.

mod names;

use std::cmp::Reverse;
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::compact::{self, Head, Label};
use super::{SAVE, SaveInfo, SlotHeader, damaged, files, save};
use crate::base::{ErrorKind, Order, Result, error, limits};
pub(crate) use names::path_of;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SlotCondition {
    #[default]
    Sound,
    /// It cannot be read, it fails a check, or only its backup is left.
    Damaged,
    /// It needs a newer release of the game.
    Newer,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotInfo {
    pub name: String,
    pub path: PathBuf,
    pub condition: SlotCondition,
    /// Why it is not sound.
    pub problem: String,
    /// Whether there is a backup that passes its checks. A sound slot's is checked only as far as the slot was.
    pub backup_loads: bool,
    pub game_version: i64,
    /// The size of its file.
    pub bytes: u64,
    /// The backup's, where the slot's own cannot be read.
    pub header: SlotHeader,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    /// The head, and that the file has the length that the head states.
    Head,
    Whole,
}

/// What could be read of a file, and whether it passed.
struct Examined {
    found: Option<(SaveInfo, Label)>,
    bytes: u64,
    verdict: Result<()>,
}

fn examine(path: &Path, depth: Depth) -> Examined {
    let (mut found, mut bytes) = (None, 0);
    let mut check = || {
        let mut file = files::open(path)?;
        let head = Head::read(&mut file).map_err(damaged);
        bytes = file.seek(SeekFrom::End(0)).map_err(|cause| files::io_error("cannot read", path, &cause))?;
        let head = head?;
        // A newer format may label its slots in another way.
        let label = Label::read(&head.label).map_err(damaged);
        let verdict = head.info.check_format().and(label.as_ref().map(drop).map_err(Clone::clone));
        found = Some((head.info, label.unwrap_or_default()));
        verdict?;
        match depth {
            Depth::Head => head.check_file_size(bytes).map_err(damaged),
            Depth::Whole => Head::split(&files::read(path, SAVE.limit)?).map(drop).map_err(damaged),
        }
    };
    let verdict = check();
    Examined { found, bytes, verdict }
}

/// The slot, under the name in its label, and its serial number.
fn describe(path: PathBuf, depth: Depth) -> (SlotInfo, u64) {
    let own = examine(&path, depth);
    let backup = examine(&files::backup_of(&path), if own.verdict.is_ok() { depth } else { Depth::Whole });
    let condition = match &own.verdict {
        Ok(()) => SlotCondition::Sound,
        Err(error) if error.kind() == ErrorKind::NewerSave => SlotCondition::Newer,
        Err(_) => SlotCondition::Damaged,
    };
    let found = own.found.or(backup.found).map(|(info, label)| (info.game_version, label));
    let (game_version, Label { name, serial, header }) = found.unwrap_or_default();
    let problem = own.verdict.err().map(|error| error.to_string()).unwrap_or_default();
    let backup_loads = backup.verdict.is_ok();
    (SlotInfo { name, path, condition, problem, backup_loads, game_version, bytes: own.bytes, header }, serial)
}

/// The last saved comes first. It reads no more than heads, except for the backup of a slot that is not sound.
pub(crate) fn list(folder: &Path) -> Result<Vec<SlotInfo>> {
    let described = |stem: String| {
        let (mut slot, serial) = describe(names::path_of_stem(folder, &stem), Depth::Head);
        if names::stem_of(&slot.name) != stem {
            slot.name = names::name_of(&stem).unwrap_or(stem);
        }
        (slot, serial)
    };
    let mut slots: Vec<_> = names::stems_in(folder)?.into_iter().map(described).collect();
    slots.order_by_key(|(slot, serial)| Reverse((*serial, slot.header.saved_at)));
    Ok(slots.into_iter().map(|(slot, _)| slot).collect())
}

/// One slot, checked whole.
pub(crate) fn inspect(folder: &Path, name: &str) -> Option<SlotInfo> {
    let path = path_of(folder, name);
    let is_there = files::exists(&path) || files::exists(&files::backup_of(&path));
    is_there.then(|| SlotInfo { name: name.into(), ..describe(path, Depth::Whole).0 })
}

pub(crate) fn check_rotation(rotation: u32) -> Result<()> {
    match rotation as usize {
        0 => Err(error!(InvalidArgument, "autosaves need at least one slot to rotate through")),
        1..=limits::AUTOSAVE_SLOTS => Ok(()),
        _ => Err(error!(
            Limit,
            "autosaves cannot rotate through {rotation} slots; the limit is {}",
            limits::AUTOSAVE_SLOTS
        )),
    }
}

/// Which of `NAME-1` to `NAME-rotation` is next: one that is free or damaged, or the oldest.
pub(crate) fn next_in_rotation(folder: &Path, name: &str, rotation: u32) -> String {
    let names = (1..=rotation).map(|number| format!("{name}-{number}"));
    names.min_by_key(|name| serial_of(&path_of(folder, name))).unwrap_or_default()
}

/// A serial number above that of every slot in the folder. If the folder cannot be listed, the save will say why.
pub(crate) fn next_serial(folder: &Path) -> u64 {
    let stems = names::stems_in(folder).unwrap_or_default();
    let serials = stems.iter().filter_map(|stem| serial_of(&names::path_of_stem(folder, stem)));
    serials.max().unwrap_or(0).saturating_add(1)
}

/// `None` for a slot that is free or damaged.
fn serial_of(path: &Path) -> Option<u64> {
    let Examined { found, verdict, .. } = examine(path, Depth::Head);
    let is_worth_keeping = verdict.err().is_none_or(|error| error.kind() == ErrorKind::NewerSave);
    found.filter(|_| is_worth_keeping).map(|(_, label)| label.serial)
}

/// Returns warnings, as a save does.
pub(crate) fn copy(folder: &Path, from: &str, to: &str) -> Result<Vec<String>> {
    let bytes = save::read_file(&path_of(folder, from), |save| compact::relabel(&save, to))?;
    files::write(&path_of(folder, to), bytes, files::next_sequence(), &|old| save::is_good(old, 0))
}

pub(crate) fn delete(folder: &Path, name: &str) -> Result<bool> {
    files::delete(&path_of(folder, name))
}
