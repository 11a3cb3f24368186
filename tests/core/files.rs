//! Save files: whatever goes wrong, a save that loads is left.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;
#[cfg(unix)]
use std::{fs::Permissions, os::unix::fs::PermissionsExt, os::unix::fs::symlink};

use tally::ErrorKind::{DamagedSave, FileNotFound, InvalidArgument, Io, NewerSave, Superseded};
use tally::{LoadMode, LoadOptions, Result, SaveInfo};
use tempfile::TempDir;

use crate::support::process::{child_argument, this_test};
#[cfg(unix)]
use crate::support::process::{give_up_root, isolated, make_pipe, with_room_for};
use crate::support::{Game, fails, json, mentions, without_checksum};

/// A game, and a folder for its `slot`. Saves are told apart by their score.
struct Slot {
    game: Game,
    folder: TempDir,
}

impl Slot {
    /// With a save of each score in turn.
    fn after(scores: &[i64]) -> Self {
        let slot = Self { game: Game::played(), folder: tempfile::tempdir().unwrap() };
        scores.iter().for_each(|&score| slot.save(score).unwrap());
        slot
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn save(&self, score: i64) -> Result<()> {
        self.game.ledger().set("p", "score", score)?;
        self.game.save_file(self.path("slot"))
    }

    /// Checks every file in the folder: `name=score` for a save, and `name:text` for anything else.
    #[track_caller]
    fn holds(&self, expected: &[&str]) {
        let describe = |path: PathBuf| match (path.file_name().unwrap().display(), score_in(&path)) {
            (name, Ok(score)) => format!("{name}={score}"),
            (name, Err(_)) => format!("{name}:{}", fs::read_to_string(&path).unwrap_or_default()),
        };
        let mut paths: Vec<_> = fs::read_dir(&self.folder).unwrap().map(|file| file.unwrap().path()).collect();
        paths.sort();
        assert_eq!(paths.into_iter().map(describe).collect::<Vec<_>>(), expected);
    }
}

fn score_in(path: &Path) -> Result<i64> {
    let game = Game::shop();
    game.load_file(path, LoadMode::Replace)?;
    game.ledger().get("p", "score")
}

#[test]
fn each_save_keeps_the_previous_one_as_its_backup() {
    Slot::after(&[1]).holds(&["slot=1"]);
    let slot = Slot::after(&[1, 2, 3]);
    slot.holds(&["slot=3", "slot.bak=2"]);
    assert_eq!(slot.game.attributes().is_dirty(), Ok(false));
    let file = fs::read_to_string(slot.path("slot")).unwrap();
    assert_eq!(without_checksum(&file), slot.game.text());
    fs::remove_file(slot.path("slot")).unwrap();
    slot.save(4).unwrap();
    slot.holds(&["slot=4", "slot.aside-1.bak=2", "slot.bak=2"]);
}

#[test]
fn a_damaged_or_newer_file_in_the_way_is_moved_aside_and_the_backup_left_alone() {
    let (slot, newer) = (Slot::after(&[1, 2]), json("{'format':'tally','formatVersion':3}"));
    for (score, text) in (3..).zip(["{\"format\":\"ta", "", &newer]) {
        fs::write(slot.path("slot"), text).unwrap();
        slot.save(score).unwrap();
    }
    let aside = format!("slot.aside-3:{newer}");
    let (first, second) = ("slot.aside-1:{\"format\":\"ta", "slot.aside-2:");
    let copies = ["slot.aside-1.bak=1", "slot.aside-2.bak=1", "slot.aside-3.bak=1"];
    slot.holds(&["slot=5", first, copies[0], second, copies[1], &aside, copies[2], "slot.bak=1"]);
}

#[test]
fn a_load_that_fails_says_why_and_where_and_whether_there_is_a_backup() {
    let slot = Slot::after(&[1]);
    let (game, path) = (&slot.game, slot.path("slot"));
    let (load, name) = (|| game.load_file(&path, LoadMode::Replace), path.to_str().unwrap());
    slot.save(2).unwrap();
    fs::write(&path, "{\n\"format\": \"tally\",\n  ?").unwrap();
    mentions(game.refuses(DamagedSave, load), &[name, "damaged", "line 3 column 3", "slot.bak"]);
    mentions(fails(DamagedSave, SaveInfo::read_file(&path)), &[name, "slot.bak"]);
    fs::write(&path, json("{'format':'tally','formatVersion':3,'gameVersion':5}")).unwrap();
    mentions(game.refuses(NewerSave, load), &[name]);
    assert_eq!(SaveInfo::read_file(&path).unwrap().game_version, 5);
    fs::remove_file(&path).unwrap();
    mentions(game.refuses(FileNotFound, load), &[name, "slot.bak"]);
    slot.holds(&["slot.bak=1"]);
    fs::remove_file(slot.path("slot.bak")).unwrap();
    fs::write(&path, [0; 4096]).unwrap();
    mentions(game.refuses(DamagedSave, load), &[name, "damaged", "no backup"]);
}

#[test]
fn paths_may_have_spaces_and_any_script_and_missing_folders_are_made() {
    let slot = Slot::after(&[1]);
    let long = "長".repeat(70);
    for name in ["My Games/Zoë's save 1.json", "セーブ/слот 😀", "حفظ/a.b.c", ".hidden", " %s {0} $HOME ", &long]
    {
        let path = slot.path(name);
        (0..2).for_each(|_| slot.game.save_file(&path).unwrap());
        assert_eq!((score_in(&path), score_in(&slot.path(&format!("{name}.bak")))), (Ok(1), Ok(1)));
    }
}

#[test]
fn a_path_that_cannot_be_a_file_is_an_error_that_harms_nothing() {
    let slot = Slot::after(&[1]);
    fs::create_dir(slot.path("folder")).unwrap();
    fails(InvalidArgument, slot.game.save_file(""));
    mentions(fails(Io, slot.game.save_file(slot.path("folder"))), &["folder"]);
    fails(Io, slot.game.save_file(slot.path("slot/below")));
    fails(Io, slot.game.save_file(slot.path("slot\0.bak")));
    fails(Io, slot.game.load_file(slot.path("folder"), LoadMode::Replace));
    slot.holds(&["folder:", "slot=1"]);
}

#[test]
fn a_name_as_long_as_the_volume_takes_saves_every_time_and_has_a_backup() {
    for name in ["n".repeat(255), "長".repeat(85), "n".repeat(250)] {
        let slot = Slot::after(&[1]);
        let (game, path) = (&slot.game, slot.path(&name));
        let save = |score| game.ledger().set("p", "score", score).and_then(|_| game.save_file(&path)).unwrap();
        [1, 2, 3].into_iter().for_each(save);
        fs::write(&path, "damaged").unwrap();
        save(4);
        game.load_file(&path, LoadOptions { backup: true, ..LoadOptions::default() }).unwrap();
        assert_eq!((score_in(&path), game.ledger().get("p", "score")), (Ok(4), Ok(2)));
        assert_eq!(fs::read_dir(&slot.folder).unwrap().count(), 5);
    }
}

#[test]
fn the_last_good_save_outlasts_the_autosaves_of_a_new_game() {
    let slot = Slot::after(&[1, 2]);
    fs::write(slot.path("slot"), "\0\0").unwrap();
    [7, 8, 9].into_iter().for_each(|score| slot.save(score).unwrap());
    slot.holds(&["slot=9", "slot.aside-1:\0\0", "slot.aside-1.bak=1", "slot.bak=8"]);
}

#[test]
fn a_later_games_save_is_refused_and_never_becomes_a_backup_to_be_overwritten() {
    for name in ["save.json", "save.tally"] {
        let slot = Slot::after(&[]);
        let (game, path) = (&slot.game, slot.path(name));
        game.set_game_version(5).and_then(|()| game.save_file(&path)).unwrap();
        game.set_game_version(4).unwrap();
        mentions(game.refuses(NewerSave, || game.load_file(&path, LoadMode::Replace)), &[name, "5", "4"]);
        (0..3).for_each(|_| game.save_file(&path).unwrap());
        let versions = ["", ".bak", ".aside-1"].map(|end| SaveInfo::read_file(slot.path(&format!("{name}{end}"))));
        assert_eq!(versions.map(|info| info.unwrap().game_version), [4, 4, 5]);
    }
}

#[test]
fn a_good_save_with_no_checksum_of_its_bytes_still_becomes_the_backup() {
    let slot = Slot::after(&[1]);
    let file = fs::read_to_string(slot.path("slot")).unwrap();
    for text in [file.replace(',', ",\n"), slot.game.text(), slot.game.text().replace("Version\":2", "Version\":1")] {
        fs::write(slot.path("slot"), text).unwrap();
        slot.save(2).unwrap();
        slot.holds(&["slot=2", "slot.bak=1"]);
    }
}

#[test]
#[cfg(unix)]
fn a_save_and_every_copy_of_it_keep_its_mode() {
    for mode in [0o600, 0o666] {
        let slot = Slot::after(&[1]);
        fs::set_permissions(slot.path("slot"), Permissions::from_mode(mode)).unwrap();
        slot.save(2).unwrap();
        fs::write(slot.path("slot"), "damaged").unwrap();
        slot.save(3).unwrap();
        for name in ["slot", "slot.bak", "slot.aside-1", "slot.aside-1.bak"] {
            assert_eq!(fs::metadata(slot.path(name)).unwrap().permissions().mode() & 0o777, mode, "{name}");
        }
    }
}

#[test]
#[cfg(windows)]
fn a_save_that_another_program_holds_is_waited_for_and_never_harmed() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READING: u32 = 1;
    for sharing in [0, SHARE_READING] {
        let slot = Slot::after(&[1]);
        let held = fs::File::options().read(true).share_mode(sharing).open(slot.path("slot")).unwrap();
        mentions(fails(Io, slot.save(2)), &["slot"]);
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_millis(20));
                drop(held);
            });
            slot.save(3).unwrap();
        });
        slot.holds(&["slot=3", "slot.bak=1"]);
    }
}

#[test]
#[cfg(unix)]
fn a_link_to_what_does_not_exist_yet_is_followed_and_a_loop_is_an_error() {
    let slot = Slot::after(&[]);
    symlink("next", slot.path("slot")).unwrap();
    symlink("cloud/real", slot.path("next")).unwrap();
    symlink("elsewhere/deep", slot.path("cloud")).unwrap();
    slot.save(1).unwrap();
    assert!(["slot", "next", "cloud"].iter().all(|name| slot.path(name).is_symlink()));
    assert_eq!(score_in(&slot.path("elsewhere/deep/real")), Ok(1));
    symlink("loop", slot.path("loop")).unwrap();
    mentions(fails(Io, slot.game.save_file(slot.path("loop"))), &["loop"]);
}

/// The pipe also stands for a device, which a server that runs as root could otherwise move aside.
#[test]
#[cfg(unix)]
fn a_pipe_in_the_way_is_neither_read_nor_moved_aside() {
    let slot = Slot::after(&[]);
    let pipe = slot.path("slot");
    make_pipe(&pipe);
    thread::scope(|scope| {
        scope.spawn(|| fs::write(&pipe, "waiting").unwrap());
        mentions(fails(Io, slot.save(1)), &["slot", "not a file"]);
        assert_eq!(fs::read_to_string(&pipe).unwrap(), "waiting");
    });
}

#[test]
#[cfg(unix)]
fn a_link_to_a_save_stays_a_link() {
    let (slot, cloud) = (Slot::after(&[]), Slot::after(&[1]));
    symlink(cloud.path("slot"), slot.path("slot")).unwrap();
    slot.save(2).unwrap();
    assert!(slot.path("slot").is_symlink());
    assert_eq!((score_in(&cloud.path("slot")), score_in(&slot.path("slot.bak"))), (Ok(2), Ok(1)));
}

#[test]
fn an_earlier_snapshot_never_overwrites_a_later_save_by_any_name_of_the_file() {
    let slot = Slot::after(&[1]);
    let earlier = slot.game.snapshot().unwrap();
    slot.save(2).unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    #[cfg(unix)]
    symlink(&slot.folder, elsewhere.path().join("link")).unwrap();
    let alias = if cfg!(unix) { elsewhere.path().join("link/slot") } else { slot.path("SLOT") };
    for path in [slot.path("slot"), slot.path("./slot"), alias] {
        fails(Superseded, earlier.save_file(path));
    }
    earlier.save_file(slot.path("other")).unwrap();
    slot.holds(&["other=1", "slot=2", "slot.bak=1"]);
    // Going back on purpose is a later save.
    slot.game.rollback(&earlier).unwrap();
    slot.game.save_file(slot.path("slot")).unwrap();
    slot.holds(&["other=1", "slot=1", "slot.bak=2"]);
}

#[test]
fn of_threads_racing_to_save_the_latest_state_wins_and_readers_see_whole_saves() {
    let slot = Slot::after(&[0]);
    let path = slot.path("slot");
    let snapshots = [1, 2, 3, 4, 5, 6, 7, 8].map(|score| {
        slot.game.ledger().set("p", "score", score).unwrap();
        slot.game.snapshot().unwrap()
    });
    thread::scope(|scope| {
        let path = &path;
        let writers = [2, 0, 5, 3, 7, 1, 6, 4].map(|at| {
            let snapshot = &snapshots[at];
            let is_late = |error: tally::Error| assert_eq!(error.kind(), Superseded, "{error}");
            scope.spawn(move || snapshot.save_file(path).unwrap_or_else(is_late))
        });
        let mut seen = vec![];
        while !writers.iter().all(|writer| writer.is_finished()) {
            seen.push(score_in(path).unwrap());
        }
        assert!(seen.is_sorted(), "{seen:?}");
    });
    assert_eq!(score_in(&path), Ok(8));
}

/// Counts up from the score on disk, and prints each score once its save has returned.
fn save_forever(path: &Path) {
    let game = Game::shop();
    game.load_file(path, LoadMode::Replace).unwrap();
    loop {
        let score = game.ledger().add("p", "score", 1).unwrap();
        game.save_file(path).unwrap();
        println!("\nsaved {score}");
    }
}

#[test]
fn a_process_killed_at_any_point_leaves_its_last_save_and_a_backup() {
    if let Some(path) = child_argument() {
        return save_forever(&path);
    }
    let slot = Slot::after(&[]);
    // Long, so that much of the child's time goes into writing.
    slot.game.flags().set("diary", "x".repeat(200_000).as_str()).unwrap();
    slot.save(0).unwrap();
    for round in 0..60 {
        let mut child = this_test(slot.path("slot")).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(|line| line.unwrap());
        let mut scores = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<i64>().ok());
        let first = scores.next().expect("the child should save");
        thread::sleep(Duration::from_micros(round * 379));
        child.kill().unwrap();
        child.wait().unwrap();
        let confirmed = scores.last().unwrap_or(first);
        let [score, backup] = ["slot", "slot.bak"].map(|name| score_in(&slot.path(name)).unwrap());
        assert!(score >= confirmed && [score - 1, score].contains(&backup), "{confirmed}, {score}, {backup}");
        assert!(!slot.path("slot.aside-1").exists());
    }
    let last = score_in(&slot.path("slot")).unwrap();
    slot.save(0).unwrap();
    slot.holds(&["slot=0", &format!("slot.bak={last}")]);
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_at_any_point_leaves_both_saves_and_no_litter() {
    isolated(|| {
        let slot = Slot::after(&[1]);
        slot.game.flags().set("diary", "x".repeat(1000).as_str()).unwrap();
        slot.save(2).unwrap();
        let old_size = fs::metadata(slot.path("slot")).unwrap().len();
        // The new save is shorter, so the later rounds write it whole and then fail on the backup.
        slot.game.flags().unset("diary").unwrap();
        slot.game.attributes().set_base("p", "speed", 3.0).unwrap();
        for room in (0..old_size).step_by(97).chain([old_size - 1]) {
            mentions(fails(Io, with_room_for(room, || slot.save(3))), &["slot"]);
            slot.holds(&["slot=2", "slot.bak=1"]);
            assert_eq!(slot.game.attributes().is_dirty(), Ok(true));
        }
        with_room_for(old_size, || slot.save(3)).unwrap();
        slot.holds(&["slot=3", "slot.bak=2"]);
    });
}

#[test]
#[cfg(unix)]
fn an_unwritable_folder_or_an_unreadable_save_leaves_both_saves() {
    isolated(|| {
        give_up_root();
        let slot = Slot::after(&[1, 2]);
        for (path, locked) in [(slot.folder.path(), 0o500), (&slot.path("slot"), 0o000)] {
            fs::set_permissions(path, Permissions::from_mode(locked)).unwrap();
            let outcome = slot.save(3);
            fs::set_permissions(path, Permissions::from_mode(0o700)).unwrap();
            mentions(fails(Io, outcome), &["slot", "denied"]);
            slot.holds(&["slot=2", "slot.bak=1"]);
        }
        slot.save(3).unwrap();
        slot.holds(&["slot=3", "slot.bak=2"]);
    });
}
