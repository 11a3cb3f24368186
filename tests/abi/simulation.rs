//! Random games against the naive model. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose other and more games.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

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

#[test]
#[ignore = "takes minutes: cargo xtask soak simulation"]
fn a_hundred_million_operations_match_the_model() {
    let (mut runner, mut operations, mut games) = (TestRunner::deterministic(), 0, 0);
    for goal in (1..=10).map(|tenth| tenth * 10_000_000) {
        while operations < goal {
            operations += check(&game(Focus::Everything).new_tree(&mut runner).unwrap().current(), 32);
            games += 1;
        }
        println!("{operations} operations in {games} games");
    }
}
