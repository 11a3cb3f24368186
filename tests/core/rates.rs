//! What advancing by ticks makes of the accumulators.

use tally::{LoadMode, Store};

use crate::support::{Game, json, mentions};

fn with(settings: &str) -> Game {
    Game::new(&format!("{{'resources':[{{'id':'wood'}}],'consumption':{{{settings}}}}}"))
}

fn smoothed(game: &Game) -> f64 {
    game.consumption().counter("wood").unwrap().smoothed
}

fn start_at(game: &Game, amount: i64) {
    game.consumption().add("wood", amount).unwrap();
    game.consumption().update().unwrap();
}

#[test]
fn many_updates_at_once_end_where_they_would_one_by_one() {
    for (blend, updates) in [(0.3, 1), (0.3, 2), (0.3, 7), (0.3, 100), (1.0, 3), (0.001, 1000), (1e-6, 54_321)] {
        let [at_once, singly] = [(); 2].map(|()| with(&format!("'blend':{blend}")));
        [&at_once, &singly].into_iter().for_each(|game| start_at(game, 5000));
        at_once.consumption().add("wood", 40 * updates).unwrap();
        at_once.consumption().advance(8192 * updates as u64).unwrap();
        (0..updates).for_each(|_| start_at(&singly, 40));
        assert!((smoothed(&at_once) - smoothed(&singly)).abs() < 1e-5, "{blend}, {updates}");
    }
}

#[test]
fn the_classic_rule_advances_to_the_digit_as_it_updates_and_saves_in_version_1() {
    for (amount, updates) in [(100, 1), (100, 3), (-100_000, 9), (i64::MAX, 40), (7, 500)] {
        let [at_once, singly] = [(); 2].map(|()| with("'rule':'classic'"));
        for game in [&at_once, &singly] {
            start_at(game, 3000);
            game.consumption().add("wood", amount).unwrap();
        }
        at_once.consumption().advance(8192 * updates + 5).unwrap();
        (0..updates).for_each(|_| singly.consumption().update().unwrap());
        assert_eq!(smoothed(&at_once), smoothed(&singly));
        mentions(at_once.save(Store::Consumption).unwrap(), &[&json("{'schemaVersion':1,'tickPhase':5,'entries'")]);
    }
}

#[test]
fn an_explicit_update_takes_a_whole_interval_and_starts_the_count_again() {
    let game = with("'blend':1");
    game.consumption().advance(4096).unwrap();
    start_at(&game, 10);
    assert_eq!(smoothed(&game), 320.0);
    game.consumption().add("wood", 10).unwrap();
    game.consumption().advance(4096).unwrap();
    assert_eq!(smoothed(&game), 640.0);
}

#[test]
fn an_interval_that_is_not_whole_needs_no_count_while_time_goes_tick_by_tick() {
    let game = with("'ticksPerDay':100,'updatesPerDay':7");
    for _ in 0..250 {
        game.consumption().add("wood", 3).unwrap();
        game.consumption().advance(1).unwrap();
        assert!([0.0, 300.0].contains(&smoothed(&game)));
        assert!(!game.text().contains("coveredTicks"));
    }
    assert_eq!(smoothed(&game), 300.0);
}

#[test]
fn the_count_is_rolled_back_and_reset_and_merges_with_the_phase() {
    let game = with("");
    let empty = game.text();
    game.consumption().advance(8200).unwrap();
    let (counted, snapshot) = (game.text(), game.snapshot().unwrap());
    mentions(&counted, &[&json("{'schemaVersion':2,'tickPhase':8,'coveredTicks':0,'entries'")]);
    game.reset(Store::Consumption).unwrap();
    assert_eq!(game.text(), empty);
    game.rollback(&snapshot).unwrap();
    let merge = |text| game.load(Store::Consumption, json(text).as_bytes(), LoadMode::Merge);
    merge("{'schemaVersion':1,'entries':[]}").unwrap();
    assert_eq!(game.text(), counted);
    game.refuses(tally::ErrorKind::DamagedSave, || merge("{'schemaVersion':2,'coveredTicks':-1,'entries':[]}"));
    merge("{'schemaVersion':1,'tickPhase':8,'entries':[]}").unwrap();
    assert!(!game.text().contains("coveredTicks"));
}
