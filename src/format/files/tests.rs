//! Fails each step of a save in turn. A file is a good save here if it starts with `good`.

use std::cell::{Cell, RefCell};
use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

use super::*;

/// What is in the folder before a save, and after it.
const CASES: [(&[&str], &[&str]); 4] = [
    (&[], &["slot:good new"]),
    (&["slot:good 2", "slot.bak:good 1"], &["slot:good new", "slot.bak:good 2"]),
    (
        &["slot:junk", "slot.bak:good 1"],
        &["slot:good new", "slot.aside-1:junk", "slot.aside-1.bak:good 1", "slot.bak:good 1"],
    ),
    (&["slot.bak:good 1"], &["slot:good new", "slot.aside-1.bak:good 1", "slot.bak:good 1"]),
];

struct Folder(TempDir);

impl Folder {
    fn with(files: &[&str]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files.iter().filter_map(|file| file.split_once(':')) {
            fs::write(folder.0.path().join(name), text).unwrap();
        }
        folder
    }

    fn save(&self, before_step: impl Fn(Step) -> io::Result<()>) -> Result<Vec<String>> {
        let is_good = |old: &[u8]| old.starts_with(b"good");
        write_on(Disk(&before_step), &self.0.path().join("slot"), "good new".into(), 0, &is_good)
    }

    fn files(&self) -> Vec<String> {
        let mut paths: Vec<_> = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        let describe =
            |path: &PathBuf| format!("{}:{}", path.file_name().unwrap().display(), fs::read_to_string(path).unwrap());
        paths.iter().map(describe).collect()
    }
}

fn steps_from(before: &[&str]) -> Vec<Step> {
    let steps = RefCell::new(Vec::new());
    let record = |step| {
        steps.borrow_mut().push(step);
        Ok(())
    };
    Folder::with(before).save(record).unwrap();
    steps.into_inner()
}

/// Fails the calls whose numbers, from 0, are in `failing`.
fn failing(failing: std::ops::Range<usize>, code: i32) -> impl Fn(Step) -> io::Result<()> {
    let count = Cell::new(0);
    move |_| {
        if failing.contains(&count.replace(count.get() + 1)) { Err(io::Error::from_raw_os_error(code)) } else { Ok(()) }
    }
}

fn always_failing(steps: &[Step], code: i32) -> impl Fn(Step) -> io::Result<()> {
    move |step| if steps.contains(&step) { Err(io::Error::from_raw_os_error(code)) } else { Ok(()) }
}

#[test]
fn a_failure_at_any_step_leaves_the_old_save_or_the_new_one_and_no_litter() {
    for (before, after) in CASES {
        for (at, step) in steps_from(before).into_iter().enumerate() {
            let folder = Folder::with(before);
            let outcome = folder.save(failing(at..at + 1, libc::ENOSPC));
            let files = folder.files();
            let allowed: [&[&str]; 2] = match outcome {
                Ok(ref warnings) if warnings.iter().any(|text| text.contains("slot.bak")) => {
                    [&["slot:good new", "slot.bak:good 1"]; 2]
                }
                Ok(_) => [after; 2],
                Err(_) => [before, &["slot:good 2", "slot.bak:good 2"]],
            };
            assert!(allowed.iter().any(|allowed| files == *allowed), "{step:?} at {at}: {outcome:?}, {files:?}");
            assert!(outcome.is_err() || ![Step::Create, Step::Write, Step::Sync, Step::Read].contains(&step));
        }
    }
}

#[test]
fn a_crash_before_any_step_leaves_a_whole_save_and_the_next_save_clears_the_rest() {
    let litter_seen = Cell::new(0);
    let folder = Folder::with(CASES[1].0);
    let crash = |_| {
        let files = folder.files();
        let left = Folder::with(&files.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(files.iter().any(|file| ["slot:good 2", "slot:good new"].contains(&file.as_str())), "{files:?}");
        litter_seen.set(litter_seen.get() + files.len() - 2);
        left.save(|_| Ok(())).unwrap();
        assert_eq!(left.files().len(), 2, "{:?}", left.files());
        Ok(())
    };
    folder.save(crash).unwrap();
    assert!(litter_seen.get() > 0);
}

#[test]
fn another_save_under_way_and_the_users_files_are_not_litter() {
    let folder = Folder::with(&[".tally-notes.tmp:mine"]);
    let other = folder.0.path().join("other");
    let under_way = staged::Staged::write(Disk::REAL, &other, &other, b"good too").unwrap();
    folder.save(|_| Ok(())).unwrap();
    under_way.commit().unwrap().unwrap();
    assert_eq!(folder.files(), [".tally-notes.tmp:mine", "other:good too", "slot:good new"]);
}

#[test]
fn a_file_that_is_held_for_a_moment_is_tried_again() {
    for (before, after) in CASES {
        let steps = steps_from(before).into_iter().enumerate();
        for (at, _) in steps.filter(|(_, step)| [Step::Rename, Step::Read].contains(step)) {
            // The last two are Windows' numbers for a file that is held.
            for code in [libc::EACCES, libc::EBUSY, 5, 32] {
                let folder = Folder::with(before);
                assert_eq!(folder.save(failing(at..at + 3, code)), Ok(vec![]));
                assert_eq!(folder.files(), after);
            }
        }
    }
}

#[test]
fn a_rename_that_stays_blocked_fails_the_save_and_leaves_nothing() {
    let folder = Folder::with(CASES[1].0);
    assert_eq!(folder.save(always_failing(&[Step::Rename], libc::EBUSY)).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(folder.files(), CASES[1].0);
}

#[test]
fn a_volume_that_cannot_sync_or_set_modes_saves_and_exposes_nothing() {
    for code in [libc::EINVAL, libc::ENOTSUP, libc::ENOSYS] {
        let folder = Folder::with(CASES[1].0);
        fs::set_permissions(folder.0.path().join("slot"), fs::Permissions::from_mode(0o600)).unwrap();
        assert_eq!(folder.save(always_failing(&[Step::SetMode, Step::Sync, Step::SyncFolder], code)), Ok(vec![]));
        assert_eq!(folder.files(), CASES[1].1);
        for name in ["slot", "slot.bak"] {
            assert_eq!(fs::metadata(folder.0.path().join(name)).unwrap().permissions().mode() & 0o777, 0o600);
        }
    }
}

#[test]
fn a_folder_that_cannot_be_synced_for_another_reason_is_a_warning() {
    let warnings = Folder::with(&[]).save(always_failing(&[Step::SyncFolder], libc::EIO)).unwrap();
    assert!(warnings.concat().contains("loss of power"), "{warnings:?}");
}

#[test]
fn a_folder_that_cannot_be_created_fails_the_save() {
    let folder = Folder::with(&[]);
    let refuse = always_failing(&[Step::CreateFolder], libc::EACCES);
    let outcome = write_on(Disk(&refuse), &folder.0.path().join("a/b/slot"), vec![], 0, &|_| true);
    assert_eq!((outcome.unwrap_err().kind(), folder.files().len()), (ErrorKind::Io, 0));
}
