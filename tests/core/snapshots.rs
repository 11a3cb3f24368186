//! Snapshots and rollbacks.

use std::thread;

use tally::ErrorKind::InvalidArgument;
use tally::Store;

use crate::support::{Game, entry, fails, rows};

#[test]
fn a_snapshot_belongs_to_its_own_world_and_outlives_it() {
    let (game, other) = (Game::played(), Game::shop());
    let (mut snapshot, save) = (game.snapshot().unwrap(), game.text());
    other.refuses(InvalidArgument, || other.rollback(&snapshot));
    fails(InvalidArgument, other.capture(&mut snapshot));
    drop(game);
    assert_eq!(snapshot.save(), Ok(save));
}

#[test]
fn a_snapshot_is_written_on_another_thread_while_play_and_captures_go_on() {
    let game = Game::played();
    (0..5000).for_each(|number| _ = game.ledger().set(&format!("e{number}"), "score", number).unwrap());
    let (mut snapshot, save) = (game.snapshot().unwrap(), game.text());
    let copy = snapshot.clone();
    let writer = thread::spawn(move || (0..20).map(|_| copy.save().unwrap()).collect::<Vec<_>>());
    for number in 0..500 {
        game.remove_entity(&format!("e{number}")).unwrap();
        game.capture(&mut snapshot).unwrap();
    }
    assert!(writer.join().unwrap().iter().all(|written| *written == save));
    assert_eq!(snapshot.save(), Ok(game.text()));
}

#[test]
fn a_rollback_finds_names_that_have_swapped_places_in_storage() {
    let game = Game::shop();
    let write =
        |name: &str, value: i64| _ = (game.ledger().set(name, "gold", value).unwrap(), game.flags().set(name, value));
    write("a", 1);
    write("b", 2);
    let (snapshot, save) = (game.snapshot().unwrap(), game.text());
    for name in ["a", "b"] {
        game.remove_entity(name).unwrap();
        game.flags().unset(name).unwrap();
    }
    write("a", 3);
    write("newcomer", 4);
    write("b", 5);
    let newcomer = game.entity_key("newcomer").unwrap();
    for _ in 0..2 {
        game.rollback(&snapshot).unwrap();
        assert_eq!((game.text(), game.ledger().get(newcomer, "gold")), (save.clone(), Ok(0)));
    }
}

#[test]
fn a_rollback_keeps_later_definitions_and_gives_them_their_kept_entries() {
    let game = Game::shop();
    game.load_entries(Store::Ledger, &entry("p", "dlc", 7)).unwrap();
    let snapshot = game.snapshot().unwrap();
    game.define("{'quantities':[{'id':'dlc'},{'id':'fame'}],'resources':[{'id':'fish'}]}");
    game.ledger().add("p", "dlc", 1).unwrap();
    game.ledger().add("p", "fame", 1).unwrap();
    game.consumption().add("fish", 1).unwrap();
    game.rollback(&snapshot).unwrap();
    assert_eq!(rows(game.ledger().all_touched()), ["p/dlc=7"]);
    assert_eq!(game.consumption().counter("fish").unwrap().accumulator, 0);
}

#[test]
fn a_rollback_restores_links_between_entities_whose_places_were_taken() {
    let game = Game::shop();
    let link = |child: &str, parent: &str| game.attributes().set_parent(child, Some(parent.into()));
    link("scout", "squad").and(link("squad", "army")).unwrap();
    let (hash, snapshot) = (game.state_hash(), game.snapshot().unwrap());
    ["squad", "scout", "army"].into_iter().for_each(|entity| game.remove_entity(entity).unwrap());
    link("stranger", "army").and(link("army", "scout")).unwrap();
    assert_eq!(game.state_hash(), hash);
    game.rollback(&snapshot).unwrap();
    game.reset(tally::Store::World).unwrap();

    game.equip("army", "speed", 2.0);
    game.equip("squad", "speed", 4.0);
    let speeds =
        ["army", "squad", "scout", "stranger"].map(|entity| game.attributes().effective(entity, "speed").unwrap());
    assert_eq!(speeds, [3.0, 7.0, 7.0, 1.0]);
    assert_eq!(link("army", "scout").unwrap_err().kind(), tally::ErrorKind::Cycle);
}
