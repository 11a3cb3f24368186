//! Tasks that wait their turn, behind a load that a test holds back by making it read a pipe.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tally::{Host, LoadMode, SaveSlots, SlotHeader, Store, limits};

use crate::support::process::{capped, make_pipe};
use crate::support::{Game, Log, mentions};

/// Holds back the folder's later tasks until it is opened.
struct Gate(PathBuf);

impl Gate {
    fn close(game: &Game, folder: &Path) -> Self {
        let pipe = folder.join("gate");
        make_pipe(&pipe);
        drop(game.begin_load_file(&pipe, LoadMode::Replace).unwrap());
        Self(pipe)
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        fs::write(&self.0, "").unwrap();
    }
}

fn gold_in(path: impl AsRef<Path>) -> i64 {
    let game = Game::shop();
    game.load_file(path, LoadMode::Replace).unwrap();
    game.gold("p")
}

#[test]
fn a_save_holds_the_moment_that_it_began_while_play_goes_on() {
    let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
    let (gate, path) = (Gate::close(&game, folder.path()), folder.path().join("save.tally"));
    let task = game.begin_save_file(&path).unwrap();
    game.ledger().set("p", "gold", 1).unwrap();
    assert!(!task.is_ready() && !task.wait(Some(Duration::from_millis(5))) && !path.exists());
    assert_eq!(game.attributes().is_dirty(), Ok(true));
    drop(gate);
    task.finish().unwrap();
    assert_eq!((gold_in(&path), game.attributes().is_dirty()), (500, Ok(false)));
}

#[test]
fn a_flush_is_ready_once_the_folders_earlier_saves_are_written() {
    let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
    let (gate, slots) = (Gate::close(&game, folder.path()), SaveSlots::new(folder.path()));
    drop(slots.begin_save(*game, "one", SlotHeader::default()).unwrap());
    let flush = slots.begin_flush().unwrap();
    assert!(!flush.wait(Some(Duration::from_millis(5))));
    drop(gate);
    flush.finish().unwrap();
    assert!(folder.path().join("one.tally").exists());
}

#[test]
fn tasks_of_a_folder_keep_their_order_and_direct_calls_wait_for_them() {
    let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
    let (gate, slots) = (Gate::close(&game, folder.path()), SaveSlots::new(folder.path()));
    let saves = [1, 2, 3].map(|gold| {
        game.ledger().set("p", "gold", gold).unwrap();
        slots.begin_autosave(game.0, "auto", 2, SlotHeader::default()).unwrap()
    });
    let load = slots.begin_load(game.0, "auto-2", LoadMode::Replace).unwrap();
    drop(gate);
    assert_eq!((slots.list().unwrap().len(), gold_in(folder.path().join("auto-1.tally"))), (2, 3));
    assert_eq!(saves.map(|task| task.finish().unwrap().slot), ["auto-1", "auto-2", "auto-1"]);
    load.finish().unwrap();
    assert_eq!(game.gold("p"), 2);
}

#[test]
fn shutting_down_waits_for_saves_and_logs_one_that_nobody_will_finish() {
    let (log, folder) = (Log::default(), tempfile::tempdir().unwrap());
    let written = log.clone();
    let host = Host::new(move |message| written.push(message)).unwrap();
    let game = Game::hosted(host);
    game.restore(Game::played().save(Store::World).unwrap()).unwrap();
    fs::create_dir(folder.path().join("taken")).unwrap();
    let gate = Gate::close(&game, folder.path());
    let kept = game.begin_save_file(folder.path().join("save")).unwrap();
    drop(game.begin_save_file(folder.path().join("taken")).unwrap());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // Gives a shutdown that did not wait the time to show it.
            std::thread::sleep(Duration::from_millis(50));
            drop(gate);
        });
        host.shut_down().unwrap();
        assert!(kept.is_ready());
    });
    assert_eq!(gold_in(folder.path().join("save")), 500);
    mentions(log.take().concat(), &["taken", "not a file"]);
}

#[test]
fn a_save_that_finds_too_many_tasks_waiting_waits_for_room() {
    capped(256, 20, || {
        let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
        let (gate, path) = (Gate::close(&game, folder.path()), folder.path().join("save.tally"));
        let begin = || game.begin_load_file(folder.path().join("none"), LoadMode::Replace);
        (1..limits::BACKGROUND_TASKS).for_each(|_| drop(begin().unwrap()));
        std::thread::scope(|scope| {
            let saving = scope.spawn(|| game.begin_save_file(&path));
            // Gives a save that did not wait the time to show it.
            std::thread::sleep(Duration::from_millis(50));
            assert!(!saving.is_finished());
            drop(gate);
            saving.join().unwrap().unwrap().finish().unwrap();
        });
        assert_eq!(gold_in(&path), 500);
    });
}
