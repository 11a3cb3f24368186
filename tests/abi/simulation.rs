//! Random games against the naive model. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose other and more games.

use std::panic::catch_unwind;
use std::time::Instant;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::model::{ACTION_BYTES, Action, Focus, check};

fn game(focus: Focus) -> impl Strategy<Value = Vec<Action>> {
    let bytes = prop::array::uniform::<_, ACTION_BYTES>(any::<u8>()).no_shrink();
    prop::collection::vec(bytes.prop_map(move |bytes| Action::from_bytes(&bytes, focus)), 0..300)
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_ledger_matches_the_model(actions in game(Focus::Ledger)) {
        check(&actions, 1);
    }

    #[test]
    fn flags_match_the_model(actions in game(Focus::Flags)) {
        check(&actions, 1);
    }

    #[test]
    fn consumption_matches_the_model(actions in game(Focus::Consumption)) {
        check(&actions, 1);
    }

    #[test]
    fn attributes_match_the_model(actions in game(Focus::Attributes)) {
        check(&actions, 1);
    }

    #[test]
    fn effects_match_the_model(actions in game(Focus::Effects)) {
        check(&actions, 1);
    }

    #[test]
    fn all_stores_together_match_the_model(actions in game(Focus::Everything)) {
        check(&actions, 1);
    }
}

/// A game that depends on its number alone. One action in 8 is a burst of 512 calls.
fn numbered_game(number: u64) -> Vec<Action> {
    let mut words = (0_u64..).map(|count| xxh3_64_with_seed(&count.to_le_bytes(), number));
    let mut bytes = |count: usize| Vec::from_iter(words.by_ref().take(count.div_ceil(8)).flat_map(u64::to_le_bytes));
    let length = usize::from(bytes(1)[0]);
    let action = |_| match bytes(1)[0] % 8 {
        0 => Action::burst(&bytes(8192)),
        _ => Action::from_bytes(&bytes(ACTION_BYTES), Focus::Everything),
    };
    (0..length).map(action).collect()
}

/// Leaves out every action and every call of a burst that the game fails without.
fn shrunk(game: Vec<Action>) -> Vec<Action> {
    let parts = |action| match action {
        Action::Burst(calls) => calls.into_iter().map(|(step, route)| Action::Call(step, route)).collect(),
        other => vec![other],
    };
    let mut game = Vec::from_iter(game.into_iter().flat_map(parts));
    for size in (0..=game.len().ilog2()).rev().map(|power| 1 << power) {
        for start in (0..game.len()).step_by(size).rev() {
            let shorter = [&game[..start], &game[game.len().min(start + size)..]].concat();
            if catch_unwind(|| check(&shorter, 32)).is_err() {
                game = shorter;
            }
        }
    }
    game
}

/// `TALLY_SHARE=K/N` plays the games K, K + N and so on, for an Nth of the operations. So `K/K` replays the game K.
#[test]
#[ignore = "takes long: cargo xtask soak simulation"]
fn a_billion_operations_match_the_model() {
    let share = std::env::var("TALLY_SHARE").unwrap_or("1/1".into());
    let (first, shares) = share.split_once('/').expect("a share is written as 2/4");
    let [first, shares] = [first, shares].map(|number| number.parse::<u64>().unwrap());
    let (mut games, mut operations, mut failed, start) = (0, 0, Vec::new(), Instant::now());
    for hundredth in 1..=100 {
        while operations < (hundredth * 10_000_000_u64).div_ceil(shares) {
            let number = first + games * shares;
            match catch_unwind(|| check(&numbered_game(number), 32)) {
                Ok(played) => operations += played,
                Err(_) => {
                    println!("game {number} differs from the model: {:?}", shrunk(numbered_game(number)));
                    failed.push(number);
                    assert!(failed.len() < 20, "too many games have failed to go on");
                }
            }
            games += 1;
        }
        println!("share {share}: {operations} operations in {games} games, after {} s", start.elapsed().as_secs());
    }
    assert_eq!(failed, [0; 0], "the games that differ from the model");
}
