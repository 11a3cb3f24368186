//! Saving and loading in the background.

// It needs named pipes.
#[cfg(unix)]
mod waiting;

use std::path::Path;

use tally::ErrorKind::{FileNotFound, InvalidHandle, Io, NewerSave, Superseded};
use tally::{LoadMode, Store};

use crate::support::{Game, SHOP, fails};

#[test]
fn a_load_changes_nothing_until_it_is_finished_and_then_respects_what_came_between() {
    let (source, folder) = (Game::played(), tempfile::tempdir().unwrap());
    let path = folder.path().join("save.json");
    source.save_file(&path).unwrap();
    let game = Game::new("{}");
    let (log, empty) = (game.watch_all(), game.state_hash());
    let task = game.begin_load_file(&path, LoadMode::Replace).unwrap();
    assert!(task.wait(None));
    assert_eq!((game.state_hash(), log.take().len()), (empty, 0));

    game.define(SHOP);
    let key = game.entity_key("p").unwrap();
    assert_eq!(task.finish().unwrap().report.loaded, 4);
    log.expect(&["reloaded World Load"]);
    assert_eq!((game.text(), game.ledger().get(key, "gold")), (source.text(), Ok(500)));
}

#[test]
fn a_load_never_undoes_a_later_load_or_a_new_game() {
    let (game, folder) = (Game::shop(), tempfile::tempdir().unwrap());
    let [a, b] = [1, 2].map(|gold| {
        let path = folder.path().join(format!("{gold}.tally"));
        game.ledger().set("p", "gold", gold).unwrap();
        game.save_file(&path).unwrap();
        path
    });
    let begin = |path| game.begin_load_file(path, LoadMode::Replace).unwrap();
    let overtakers: [&dyn Fn(); 3] =
        [&|| drop(game.load_file(&b, LoadMode::Replace).unwrap()), &|| drop(begin(&b).finish().unwrap()), &|| {
            game.reset(Store::World).unwrap()
        }];
    for overtake in overtakers {
        let earlier = begin(&a);
        overtake();
        game.refuses(Superseded, || earlier.finish());
    }

    let (first, second) = (begin(&b), begin(&a));
    game.reset(Store::Flags).unwrap();
    first.finish().unwrap();
    second.finish().unwrap();
    assert_eq!(game.gold("p"), 1);
}

#[test]
fn a_failure_is_given_by_finishing_and_changes_nothing() {
    let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
    let (path, load) =
        (folder.path().join("save"), |path: &Path| game.begin_load_file(path, LoadMode::Replace).unwrap());
    game.refuses(FileNotFound, || load(&path).finish());
    game.set_game_version(5).unwrap();
    game.save_file(&path).unwrap();
    fails(Io, game.begin_save_file(path.join("below")).unwrap().finish());

    let [later, orphan] = [(); 2].map(|()| load(&path));
    orphan.wait(None);
    game.set_game_version(4).unwrap();
    game.refuses(NewerSave, || later.finish());
    game.destroy().unwrap();
    fails(InvalidHandle, orphan.finish());
}
