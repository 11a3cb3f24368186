//! The short ways give what the long ones do: changes that skip the queue, and hashes that are remembered.
//!
//! A hash is remembered for each page of entities, so these tests have enough to fill many pages.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::thread;

use proptest::prelude::*;
use tally::{BatchVerb, Change, Filter, Key, LoadMode, Snapshot, Store, World};

use crate::support::steps::{add, spend};
use crate::support::{Game, Log, describe, entry, section};

const ENTITIES: usize = 140;

/// What to do, to which entity, and with what amount.
type Action = (u8, usize, i64);

fn actions() -> impl Strategy<Value = Vec<Action>> {
    // Few entities, so that actions meet, but on each side of a page's edge.
    let entities = prop::sample::select(vec![0, 1, 63, 64, ENTITIES - 1, ENTITIES]);
    prop::collection::vec((0..15_u8, entities, 0..4_i64), 60)
}

/// Every entity has gold, a speed and an entry that is kept aside.
fn crowd() -> (Game, Snapshot) {
    let game = Game::shop();
    let entries = (0..ENTITIES).flat_map(|number| ["gold", "dlc"].map(|id| entry(&format!("e{number}"), id, number)));
    game.load_entries(Store::Ledger, &Vec::from_iter(entries).join(",")).unwrap();
    (0..ENTITIES).for_each(|number| _ = game.attributes().set_base(&format!("e{number}"), "speed", 2.0).unwrap());
    let snapshot = game.snapshot().unwrap();
    (game, snapshot)
}

fn play((game, snapshot): &mut (Game, Snapshot), (verb, number, amount): Action) {
    let (name, ledger) = (&format!("e{number}"), game.ledger());
    match verb {
        0 => _ = ledger.set(name, "gold", amount).unwrap(),
        1 => _ = ledger.add(name, "gold", amount).unwrap(),
        2 => _ = ledger.reset(name, "gold").unwrap(),
        3 => _ = game.attributes().set_base(name, "speed", amount as f64).unwrap(),
        4 => _ = game.attributes().add_base(name, "speed", amount as f64).unwrap(),
        5 => game.reset_entity(name).unwrap(),
        6 => game.remove_entity(name).unwrap(),
        7 => game.capture(snapshot).unwrap(),
        8 => game.rollback(snapshot).unwrap(),
        9 => _ = game.apply(&[add(name, "gold", amount), spend(name, "gold", 2000)]).unwrap_err(),
        10 => {
            let (entity, id) = (game.entity_key(name).unwrap(), ledger.key("gold").unwrap());
            ledger.batch(BatchVerb::Add, &[entity], &[id], &[Cell::new(amount)], &[]).unwrap();
        }
        11 => {
            let save = section(Store::Ledger, &["gold", "dlc"].map(|id| entry(name, id, amount)).join(","));
            game.load(Store::Ledger, save.as_bytes(), LoadMode::Merge).unwrap();
        }
        _ => _ = ledger.transfer(name, "e1", "gold", amount).unwrap(),
    }
}

/// Whether it takes whole batches, its threshold, whether it names the entity, and what it does on hearing a change.
type Handler = (bool, Option<i64>, bool, u8);

fn handlers() -> impl Strategy<Value = Vec<Handler>> {
    prop::collection::vec((any::<bool>(), prop::option::weighted(0.3, 499..503_i64), any::<bool>(), 0..8_u8), 1..12)
}

/// What the handlers hear of some writes of gold, and the save afterwards.
fn heard(handlers: &[Handler], deltas: &[i64], write: fn(World, i64)) -> (Vec<String>, String) {
    let (game, log, keys) = (Game::played(), Log::default(), Arc::new(OnceLock::<Vec<Key>>::new()));
    let subscribe = |(number, &(whole_batch, threshold, is_named, reaction)): (usize, &Handler)| {
        let filter =
            Filter { whole_batch, threshold, entity: is_named.then(|| "p".into()), ..Filter::new(Store::Ledger) };
        let (world, log, keys) = (game.0, log.clone(), keys.clone());
        let handler = move |changes: &[Change]| {
            log.push(format_args!("{number}: {}", describe(&changes[0])));
            match reaction {
                _ if changes[0].id.name != "gold" => {}
                0 => _ = world.ledger().add("p", "score", 1).unwrap(),
                1 => _ = world.unsubscribe(keys.wait()[(number + 1) % keys.wait().len()]),
                2 => _ = log.listen(world, &Filter::new(Store::Ledger)),
                3 => world.reset(Store::World).unwrap(),
                _ => {}
            }
        };
        game.subscribe(&filter, handler).unwrap()
    };
    keys.set(handlers.iter().enumerate().map(subscribe).collect()).unwrap();
    deltas.iter().for_each(|&delta| write(game.0, delta));
    (log.take(), game.text())
}

#[test]
fn a_bound_thread_that_delivers_at_once_leaves_other_threads_changes_for_the_next_dispatch() {
    let game = Game::played();
    let log = game.watch_all();
    game.bind_thread().unwrap();
    game.on(Store::Ledger, |world, _| _ = thread::spawn(move || world.flags().set("met", false)).join());
    game.ledger().add("p", "gold", 1).unwrap();
    log.expect(&["p/gold 500>501 Add"]);
    game.dispatch().unwrap();
    log.expect(&["met true>false Set"]);
}

#[test]
fn the_same_values_hash_alike_whether_their_entities_lie_together_or_apart() {
    let [together, apart] = [0, 10].map(|gap| {
        let game = Game::shop();
        for number in 0..ENTITIES {
            (0..gap).for_each(|spare| _ = game.entity_key(&format!("spare{number}.{spare}")).unwrap());
            game.ledger().set(&format!("e{number}"), "gold", number as i64).unwrap();
        }
        game.ledger().reset("e70", "gold").unwrap();
        (game.gold("e70"), game.state_hash())
    });
    assert_eq!(together, apart);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_remembered_hash_is_that_of_the_same_state_loaded_afresh(actions in actions()) {
        let mut played = crowd();
        for action in actions {
            play(&mut played, action);
            let fresh = Game::shop();
            fresh.restore(played.0.text()).unwrap();
            prop_assert_eq!(played.0.state_hash(), fresh.state_hash());
        }
    }

    #[test]
    fn a_write_delivered_at_once_is_heard_as_one_that_went_through_the_queue(
        handlers in handlers(),
        deltas in prop::collection::vec(-2..3_i64, 8),
    ) {
        let at_once = heard(&handlers, &deltas, |world, delta| _ = world.ledger().add("p", "gold", delta).unwrap());
        let queued = heard(&handlers, &deltas, |world, delta| _ = world.apply(&[add("p", "gold", delta)]).unwrap());
        prop_assert_eq!(at_once, queued);
    }

    #[test]
    fn whoever_listens_the_state_is_the_same_and_each_hears_its_own_entity(actions in actions()) {
        let (mut overheard, mut quiet) = (crowd(), crowd());
        let (all, some, mut watches) = (Log::default(), Log::default(), BTreeMap::new());
        let stores = [Store::Ledger, Store::Attributes];
        stores.into_iter().for_each(|store| _ = all.listen(*overheard.0, &Filter::new(store)));
        for action @ (verb, number, _) in actions {
            // The last two verbs start or end a subscription to the entity, each in its own store.
            if let Some(&store) = stores.get(usize::from(verb.wrapping_sub(13))) {
                let filter = Filter { entity: Some(format!("e{number}").as_str().into()), ..Filter::new(store) };
                let line = format!("e{number}/{}", if store == Store::Ledger { "gold" } else { "speed" });
                match watches.remove(&line) {
                    Some(key) => quiet.0.unsubscribe(key).unwrap(),
                    None => _ = watches.insert(line, some.listen(*quiet.0, &filter)),
                }
                continue;
            }
            play(&mut overheard, action);
            play(&mut quiet, action);
            let mut expected = all.take();
            expected.retain(|line| watches.keys().any(|start| line.starts_with(start)));
            prop_assert_eq!(some.take(), expected);
            prop_assert_eq!(quiet.0.attributes().is_dirty(), overheard.0.attributes().is_dirty());
            prop_assert_eq!(quiet.0.text(), overheard.0.text());
        }
    }
}
