//! The two rules of smoothing, the schedule, and the array calls.

use tally::ErrorKind::{InvalidArgument, ShortBuffer, UnknownId};
use tally::{ConsumptionSettings, Counter, ResourceDefinition, Smoothing, Store};

use crate::support::{Game, fails, mentions, names};

fn classic() -> Game {
    Game::new("{'resources':[{'id':'wood'}],'consumption':{'rule':'classic'}}")
}

/// What wood reads after each of `updates` updates with the same amount.
pub fn readings(game: &Game, amount: i64, updates: usize) -> Vec<i64> {
    let consumption = game.consumption();
    let step = |_| {
        consumption.add("wood", amount).unwrap();
        consumption.update().unwrap();
        consumption.get("wood").unwrap()
    };
    (0..updates).map(step).collect()
}

#[test]
fn the_classic_rule_matches_its_vectors_to_the_digit() {
    let rising = [100, 1027, 1677, 2125, 2438, 2662, 2819, 2931, 2998, 3043, 3088, 3110, 3133, 3133];
    assert_eq!(readings(&classic(), 100, 14), rising);
    assert_eq!(readings(&classic(), 1, 3), [1, 10, 10]);
    assert_eq!(readings(&classic(), -100, 2), [-100, -1027]);
    let game = classic();
    game.consumption().load_arrays(&[0], &[3200]).unwrap();
    assert_eq!(readings(&game, 0, 12), [2240, 1568, 1098, 762, 515, 358, 246, 157, 90, 45, 22, 0]);
    game.consumption().load_arrays(&[268_202], &[2_317_787]).unwrap();
    assert_eq!(readings(&game, 0, 1), [4_197_171]);
}

#[test]
fn the_accurate_rule_starts_on_its_target_and_then_blends() {
    let game = Game::shop();
    assert_eq!(game.consumption().settings().unwrap().rule, Smoothing::Accurate);
    assert_eq!(readings(&game, 100, 2), [3200, 3200]);
    // 3200 × 0.7ⁿ is 2240, 1568, 1097.6 and 768.32.
    assert_eq!(readings(&game, 0, 4), [2240, 1568, 1098, 768]);
}

#[test]
fn a_steady_amount_settles_on_exactly_32_times_itself() {
    let game = Game::shop();
    for amount in [0, 1, -7, 12_345, i32::MAX.into(), 0] {
        readings(&game, amount, 120);
        assert_eq!(game.consumption().counter("wood").unwrap().smoothed, 32.0 * amount as f64);
    }
}

#[test]
fn reads_round_ties_to_even() {
    let game = Game::shop();
    for (smoothed, rate) in [(0.5, 0), (1.5, 2), (2.5, 2), (-2.5, -2), (-3.5, -4)] {
        game.consumption().set_counter("wood", Counter { smoothed, ..Counter::default() }).unwrap();
        assert_eq!(game.consumption().get("wood"), Ok(rate));
    }
}

#[test]
fn an_update_falls_due_every_8192_ticks_and_a_save_keeps_the_phase() {
    let game = Game::played();
    assert_eq!(game.consumption().advance(8000), Ok(0));
    let loaded = Game::shop();
    loaded.restore(game.text()).unwrap();
    let consumption = loaded.consumption();
    assert_eq!(consumption.ticks_until_update(), Ok(192));
    assert_eq!((consumption.advance(191), consumption.get("wood")), (Ok(0), Ok(0)));
    assert_eq!((consumption.advance(1), consumption.get("wood")), (Ok(1), Ok(64)));
    assert_eq!(consumption.advance(262_144), Ok(32));
}

#[test]
fn a_day_that_does_not_divide_evenly_still_has_all_its_updates() {
    let game = Game::new("{'consumption':{'ticksPerDay':10,'updatesPerDay':3}}");
    let due: Vec<_> = (1..=20).filter(|_| game.consumption().advance(1) == Ok(1)).collect();
    assert_eq!(due, [4, 7, 10, 14, 17, 20]);
    assert_eq!(game.consumption().advance(1000), Ok(300));
}

#[test]
fn arrays_are_in_registration_order_and_saturate() {
    let game = Game::shop();
    let consumption = game.consumption();
    assert_eq!(
        (names(consumption.registered()), consumption.key("iron").unwrap().index()),
        (vec!["wood".into(), "iron".into()], 1)
    );
    consumption.add_all(&[3, i32::MIN]).unwrap();
    consumption.update().unwrap();
    consumption.add_all(&[i32::MAX]).unwrap();
    consumption.add_all(&[1, 5]).unwrap();
    let (mut sums, mut rates) = ([9; 3], [9; 3]);
    assert_eq!(consumption.read_all(Some(&mut sums), Some(&mut rates)), Ok(2));
    assert_eq!((sums, rates), ([i32::MAX, 5, 9], [96, i32::MIN, 9]));
    assert_eq!(consumption.counter("wood").unwrap().accumulator, 1 << 31);
    fails(ShortBuffer, consumption.read_all(None, Some(&mut [0])));
    game.refuses(InvalidArgument, || consumption.add_all(&[1, 1, 1]));
}

#[test]
fn forty_resources_load_into_forty_one() {
    let game = Game::new("{}");
    let consumption = game.consumption();
    (0..41).for_each(|number| _ = consumption.define(ResourceDefinition::new(&format!("r{number}"))).unwrap());
    consumption.add_all(&[7; 41]).unwrap();
    consumption.update().unwrap();
    consumption.load_arrays(&[1; 40], &[64; 40]).unwrap();
    assert_eq!(consumption.counter("r39"), Ok(Counter { accumulator: 1, smoothed: 64.0, started: true }));
    assert_eq!(consumption.counter("r40"), Ok(Counter::default()));
    game.refuses(InvalidArgument, || consumption.load_arrays(&[1; 42], &[1; 42]));
    game.refuses(InvalidArgument, || consumption.load_arrays(&[1; 40], &[1; 41]));
}

#[test]
fn resetting_to_defaults_starts_afresh() {
    let game = Game::played();
    game.consumption().advance(10_000).unwrap();
    game.reset(Store::Consumption).unwrap();
    assert_eq!(game.consumption().ticks_until_update(), Ok(8192));
    assert_eq!(readings(&game, 1, 1), [32]);
}

#[test]
fn bad_input_is_refused() {
    let game = Game::played();
    let (consumption, usual) = (game.consumption(), ConsumptionSettings::default());
    mentions(game.refuses(UnknownId, || consumption.add("wod", 1)), &["wod", "wood"]);
    let not_a_rate = Counter { smoothed: f64::NAN, ..Counter::default() };
    mentions(game.refuses(InvalidArgument, || consumption.set_counter("wood", not_a_rate)), &["wood"]);
    for blend in [0.0, -0.1, 1.1, f64::NAN] {
        fails(InvalidArgument, consumption.configure(ConsumptionSettings { blend, ..usual }));
    }
    fails(InvalidArgument, consumption.configure(ConsumptionSettings { updates_per_day: 0, ..usual }));
    fails(InvalidArgument, consumption.configure(ConsumptionSettings { ticks_per_day: 31, ..usual }));
    assert_eq!(consumption.settings(), Ok(usual));
}

#[test]
fn extreme_counters_stay_finite_and_can_be_saved() {
    for game in [Game::shop(), classic()] {
        for (accumulator, smoothed) in [(i64::MAX, f64::MIN), (i64::MIN, f64::MAX), (i64::MIN, f64::MIN)] {
            game.consumption().set_counter("wood", Counter { accumulator, smoothed, started: true }).unwrap();
            readings(&game, accumulator, 3);
            let counter = game.consumption().counter("wood").unwrap();
            assert!(counter.smoothed.is_finite());
            game.restore(game.text()).unwrap();
            assert_eq!(game.consumption().counter("wood"), Ok(counter));
        }
    }
}
