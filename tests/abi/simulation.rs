//! Random games against the naive model. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose other and more games.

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

/// `TALLY_SHARE=K/N` plays the games K, K + N and so on, for an Nth of the operations. So `K/K` replays the game K.
#[test]
#[ignore = "takes long: cargo xtask soak simulation"]
fn a_billion_operations_match_the_model() {
    let share = std::env::var("TALLY_SHARE").unwrap_or("1/1".into());
    let (first, shares) = share.split_once('/').expect("a share is written as 2/4");
    let [first, shares] = [first, shares].map(|number| number.parse::<u64>().unwrap());
    let (mut games, mut operations, start) = (0, 0, Instant::now());
    for hundredth in 1..=100 {
        while operations < (hundredth * 10_000_000_u64).div_ceil(shares) {
            let number = first + games * shares;
            let played = std::panic::catch_unwind(|| check(&numbered_game(number), 32));
            operations += played.unwrap_or_else(|_| panic!("game {number} differs from the model"));
            games += 1;
        }
        println!("share {share}: {operations} operations in {games} games, after {} s", start.elapsed().as_secs());
    }
}
