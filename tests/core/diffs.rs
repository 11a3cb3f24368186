//! What differs between two snapshots or two saves.

use proptest::prelude::*;
use tally::{Application, Diff, SaveContents, Snapshot, Store};

use crate::support::{Game, entry};

fn game() -> Game {
    let game = Game::played();
    game.define("{'effects': [{'id': 'poison', 'duration': 6, 'every': 2, 'maxStacks': 3}, {'id': 'curse'}]}");
    game
}

fn lines(diff: Diff) -> Vec<String> {
    diff.differences.iter().map(ToString::to_string).collect()
}

fn saved(snapshot: &Snapshot) -> SaveContents {
    SaveContents::read(&snapshot.save_compact().unwrap()).unwrap()
}

#[test]
fn a_diff_names_the_values_of_every_store() {
    let game = game();
    game.effects().apply("p", "poison").unwrap();
    let before = game.snapshot().unwrap();
    game.ledger().add("p", "gold", 1).unwrap();
    game.flags().set("met", 1.0).unwrap();
    game.consumption().add("wood", 3).unwrap();
    game.attributes().reset_base("p", "speed").unwrap();
    game.sections().set("note", "a\u{1b}").unwrap();
    game.effects().advance(0.5).unwrap();
    let after = game.snapshot().unwrap();
    let wanted = [
        "ledger p / gold: 500 -> 501",
        "flags met: true -> 1.0",
        "consumption wood (accumulator): 2 -> 5",
        "attributes p / speed: 2.5 -> unset",
        r#"sections note (text): unset -> "a\u001b""#,
        "effects p / poison (remaining): 6.0 -> 5.5",
        "effects p / poison (untilTick): 2.0 -> 1.5",
    ];
    assert_eq!(lines(before.diff(&after, 0)), wanted);
    let first = before.diff(&after, 2);
    assert_eq!((first.differences.len(), first.total), (2, 7));
    assert_eq!(after.state_hash(), game.state_hash().unwrap());
}

#[test]
fn worlds_are_compared_by_name_and_only_saves_by_version() {
    let [one, other] = [["a", "b"], ["b", "a"]].map(|names| {
        let game = Game::new(&format!("{{'quantities': [{{'id': '{}'}}, {{'id': '{}'}}]}}", names[0], names[1]));
        names.into_iter().for_each(|name| _ = game.ledger().set(name, name, 1).unwrap());
        game.set_game_version(if names[0] == "a" { 1 } else { 2 }).unwrap();
        game.snapshot().unwrap()
    });
    assert_eq!(one.diff(&other, 0), Diff::default());
    assert_eq!(lines(saved(&one).diff(&saved(&other), 0)), ["world (gameVersion): 1 -> 2"]);
}

fn act(game: &Game, snapshots: &[Snapshot], (verb, who, amount): (u8, u8, u8)) {
    let (name, number) = (&format!("e{who}"), i64::from(amount));
    let sourced = Application { source: format!("s{amount}").into(), ..Application::default() };
    match verb {
        0 => game.ledger().set(name, "gold", number).map(drop),
        1 => game.attributes().set_base(name, "speed", amount.into()).map(drop),
        2 => game.flags().set(name, number).map(drop),
        3 => game.flags().unset(name).map(drop),
        4 => game.remove_entity(name),
        5 => game.consumption().add("iron", number),
        6 => game.advance(amount.into(), 7.0).map(drop),
        7 => game.effects().apply_with(name, "poison", &sourced).map(drop),
        8 => game.effects().apply(name, "curse").map(drop),
        9 => game.sections().set(name, &[amount][..]),
        10 => game.sections().remove(name).map(drop),
        11 => game.rollback(&snapshots[usize::from(who) % snapshots.len()]),
        12 => game.load_entries(Store::Ledger, &entry(name, &format!("unregistered{amount}"), 1)).map(drop),
        _ => game.restore(game.text()).map(drop),
    }
    .unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn skipping_shared_memory_misses_nothing(actions in prop::collection::vec((0..14_u8, 0..24_u8, 0..3_u8), 1..40)) {
        let game = game();
        (0..24).for_each(|who| [0, 2, 8, 9].into_iter().for_each(|verb| act(&game, &[], (verb, who, 1))));
        let mut snapshots = vec![game.snapshot().unwrap()];
        for action in actions {
            act(&game, &snapshots, action);
            let new = game.snapshot().unwrap();
            for old in [&snapshots[0], &snapshots[snapshots.len() - 1]] {
                let diff = old.diff(&new, 0);
                prop_assert_eq!(diff.total == 0, old.state_hash() == new.state_hash());
                prop_assert_eq!(diff, saved(old).diff(&saved(&new), 0));
            }
            snapshots.push(new);
        }
    }
}
