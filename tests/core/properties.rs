//! What a player would expect of any seeded game. Nothing here knows how the core works an answer out.

use proptest::prelude::*;
use tally::{ConsumptionSettings, Filter, Ids, LoadMode, Store, World};

use crate::support::steps::{add, add_base, spend};
use crate::support::{Game, seeded};

const NAMES: [&str; 4] = ["guard", "captain", "major", "p"];

/// What to do, with two picks and an amount to do it with.
type Move = (u8, usize, usize, i64);

fn moves(kinds: u8) -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec((0..kinds, 0..NAMES.len(), 0..NAMES.len(), -200_i64..200), 1..80)
}

/// A move of an ordinary game, which may well be refused.
fn play(game: &Game, (kind, first, second, amount): Move, earlier: &str) -> tally::Result<()> {
    let (name, other) = (NAMES[first], NAMES[second]);
    let (quantity, attribute) = (["gold", "karma", "score"][second % 3], ["speed", "vigour", "health"][second % 3]);
    match kind {
        0 => game.ledger().add(name, quantity, amount).map(drop),
        1 => game.ledger().transfer(name, other, "gold", amount).map(drop),
        2 => game.attributes().set_base(name, attribute, amount as f64 / 7.0).map(drop),
        3 => game.add_base_single(name, attribute, amount as f32 / 9.0).map(drop),
        4 => game.flags().set(name, amount).map(drop),
        5 => game.rename_entity(name, other),
        6 => game.rename_flag(name, other),
        7 => game.consumption().add("wood", amount),
        8 => game.consumption().advance(amount.unsigned_abs().pow(2)).map(drop),
        9 => game.consumption().update(),
        10 => game.remove_entity(name),
        11 => game.define_all(format!(r#"{{"consumption":{{"updatesPerDay":{}}}}}"#, amount.abs() + 1).as_bytes()),
        _ => game.load(Store::World, earlier.as_bytes(), [LoadMode::Replace, LoadMode::Merge][first % 2]).map(drop),
    }
}

/// A handler pays 1 karma each time that score reaches one of these from below, and takes it back on the way down.
const MARKS: [i64; 3] = [50, 150, 400];

/// One kind of handler has a threshold, and the other works the crossings out from each change.
fn subscribe_rewards(world: World, by_threshold: bool) {
    for mark in MARKS {
        let (ids, threshold) = (Ids::One("score".into()), by_threshold.then_some(mark));
        let pay = move |changes: &[tally::Change]| {
            let has_reached = |value: &_| i64::from(matches!(value, &tally::Value::Int(score) if score >= mark));
            let owed = has_reached(&changes[0].new) - has_reached(&changes[0].old);
            world.ledger().add("p", "karma", owed).unwrap();
        };
        world.subscribe(&Filter { ids, threshold, ..Filter::new(Store::Ledger) }, pay).unwrap();
    }
}

/// The rewards held, and those that the score has earned.
fn rewards(game: &Game) -> (i64, i64) {
    let (held, score) = (game.ledger().get("p", "karma").unwrap() - 10, game.ledger().get("p", "score").unwrap());
    (held, MARKS.iter().filter(|&&mark| score >= mark).count() as i64)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_worlds_own_save_loads_back_to_the_same_hash(moves in moves(13)) {
        let game = Game::shop();
        let mut saves = vec![game.text()];
        for one in moves {
            let _ = play(&game, one, &saves[saves.len() / 2]);
            let (hash, save) = (game.state_hash(), game.text());
            game.restore(&save).unwrap();
            prop_assert_eq!(game.state_hash(), hash);
            prop_assert_eq!(&game.text(), &save);
            saves.push(save);
        }
    }

    #[test]
    fn steady_use_reads_its_true_rate_however_time_is_cut(
        ticks_per_unit in prop::sample::select(vec![1_u64, 7, 1000, 100_000]),
        cuts in prop::collection::vec((0..20_u32, 0..1000_u64, any::<bool>()), 1..60),
        ticks_per_day in 1000..1_000_000_u32,
        updates_per_day in 1..100_u32,
        blend in 0.01..1.0,
    ) {
        let game = Game::shop();
        let consumption = game.consumption();
        let settings = ConsumptionSettings { ticks_per_day, updates_per_day, blend, ..Default::default() };
        consumption.configure(settings).unwrap();
        let (truth, mut updates) = (f64::from(ticks_per_day) / ticks_per_unit as f64, 0);
        for (scale, share, reloads) in cuts {
            let units = 1 + (share << scale) / 1000;
            consumption.add("wood", units as i64).unwrap();
            updates += consumption.advance(units * ticks_per_unit).unwrap();
            if reloads {
                game.restore(game.text()).unwrap();
            }
            let read = consumption.get("wood").unwrap() as f64;
            prop_assert!(updates == 0 || (read - truth).abs() <= (truth * 0.02).max(1.0), "{read} for {truth}");
        }
    }

    #[test]
    fn no_reward_is_granted_twice_or_lost_across_a_save_and_a_load(moves in moves(7), by_threshold: bool) {
        let (autosaves, (sender, saved)) = (Game::shop(), std::sync::mpsc::channel());
        let start = || {
            let ((game, _), sender) = (Game::logged(), sender.clone());
            game.bind_thread().unwrap();
            game.on(Store::Ledger, move |world, _| sender.send(world.save(Store::World).unwrap()).unwrap());
            subscribe_rewards(game.0, by_threshold);
            game
        };
        let mut game = start();
        for (kind, first, _, amount) in moves {
            let world = game.0;
            match kind {
                0 => _ = game.ledger().add("p", "score", amount).unwrap(),
                1 => _ = game.apply(&[add("p", "score", 300), spend("p", "score", amount.abs())]),
                2 | 3 => _ = std::thread::spawn(move || world.ledger().add("p", "score", amount)).join().unwrap(),
                4 => game.rollback(&game.snapshot().unwrap()).unwrap(),
                _ => {
                    let store = if kind == 5 { Store::World } else { Store::Ledger };
                    let save = game.save(store).unwrap();
                    if first % 2 == 0 {
                        game = start();
                    }
                    game.load(store, save.as_bytes(), LoadMode::Replace).unwrap();
                }
            }
            for save in saved.try_iter() {
                autosaves.restore(save).unwrap();
                let (held, earned) = rewards(&autosaves);
                prop_assert_eq!(held, earned, "in an autosave");
            }
        }
        game.dispatch().unwrap();
        let (held, earned) = rewards(&game);
        prop_assert_eq!(held, earned);
    }

    #[test]
    fn an_add_never_moves_a_value_against_its_sign(moves in moves(8)) {
        let game = Game::shop();
        let (ledger, attributes) = (game.ledger(), game.attributes());
        for (kind, first, second, amount) in moves {
            let id = ["speed", "health"][first % 2];
            let read = || (ledger.get("p", "karma").unwrap() as f64, attributes.base("p", id).unwrap());
            let (before, delta) = (read(), amount as f64 / [1.0, 3.0, 1e9, 1e-3][second]);
            match kind {
                0 => {
                    let bounds = format!("'min':{},'max':{}", amount - 20, amount + 20);
                    let quantities = format!("'quantities':[{{'id':'karma','initial':{amount},{bounds}}}]");
                    game.define(&format!("{{{quantities},'attributes':[{{'id':'speed','default':{amount},{bounds}}}]}}"));
                }
                1 => _ = attributes.set_base("p", "vigour", amount as f64).unwrap(),
                2 => _ = game.equip("p", "vigour", amount as f64 / 4.0),
                3 => _ = ledger.add("p", "karma", amount).unwrap(),
                4 => _ = attributes.add_base("p", id, delta).unwrap(),
                5 => _ = game.add_base_single("p", id, delta as f32).unwrap(),
                6 => _ = game.apply(&[add("p", "karma", amount), add_base("p", id, delta)]).unwrap(),
                _ => {
                    let (entity, karma) = (game.entity_key("p").unwrap(), ledger.key("karma").unwrap());
                    ledger.batch(tally::BatchVerb::Add, &[entity], &[karma], &[amount.into()], &[]).unwrap();
                }
            }
            let after = read();
            let keeps_sign = |moved: f64| moved == 0.0 || moved * amount as f64 > 0.0;
            prop_assert!(kind < 3 || keeps_sign(after.0 - before.0) && keeps_sign(after.1 - before.1));
        }
    }
}
