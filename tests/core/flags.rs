//! Flags that nothing declares.

use tally::{LoadMode, Store, Value};

use crate::support::{Game, rows};

#[test]
fn a_write_overwrites_the_kind_and_only_a_real_change_is_announced() {
    let game = Game::shop();
    let (flags, log) = (game.flags(), game.watch_all());
    for value in [true.into(), 1.into(), 1.0.into(), "1".into(), Value::None] {
        assert_eq!(flags.set("door", value.clone()), Ok(true));
        assert_eq!(flags.set("door", value.clone()), Ok(false));
        assert_eq!(flags.get("door"), Ok(value));
    }
    log.expect(&[
        "door unset>true Set",
        "door true>1 Set",
        "door 1>1.0 Set",
        "door 1.0>\"1\" Set",
        "door \"1\">unset Reset",
    ]);
}

#[test]
fn false_zero_and_the_empty_string_are_values() {
    let game = Game::shop();
    for value in [Value::Bool(false), 0.into(), 0.0.into(), "".into()] {
        game.flags().set("door", value.clone()).unwrap();
        game.restore(game.text()).unwrap();
        assert_eq!(game.flags().get("door"), Ok(value));
        assert_eq!(game.flags().unset("door"), Ok(true));
        assert_eq!(game.flags().unset("door"), Ok(false));
    }
}

#[test]
fn minus_zero_is_stored_as_zero() {
    let game = Game::shop();
    game.flags().set("x", -0.0).unwrap();
    game.attributes().set_base("p", "vigour", -0.0).unwrap();
    assert_eq!(rows(game.flags().all()), ["/x=0.0"]);
    assert_eq!(rows(game.attributes().all_touched()), ["p/vigour=0.0"]);
}

#[test]
fn flags_are_listed_in_the_order_of_their_utf8_bytes() {
    let game = Game::shop();
    // In UTF-16 the last two would swap.
    let keys = [" a", "B", "a", "a.b", "é", "\u{ff5e}", "😀"];
    keys.iter().rev().for_each(|&key| _ = game.flags().set(key, 1).unwrap());
    game.flags().key("never set").unwrap();
    assert_eq!(rows(game.flags().all()), keys.map(|key| format!("/{key}=1")));
}

#[test]
fn clearing_and_restoring_raise_one_notice_and_leave_the_other_stores() {
    let game = Game::played();
    let (key, log) = (game.flags().key("met").unwrap(), game.watch_all());
    game.reset(Store::Flags).unwrap();
    assert_eq!(game.flags().get(key), Ok(Value::None));
    game.load_entries(Store::Flags, "{'key':'met','kind':'int','value':3}").unwrap();
    assert_eq!(game.flags().get(key), Ok(3.into()));
    assert_eq!(game.gold("p"), 500);
    log.expect(&["reloaded Flags Reset", "reloaded Flags Load"]);
}

#[test]
fn a_key_never_comes_to_mean_another_flag() {
    let game = Game::played();
    let key = game.flags().key("met").unwrap();
    game.flags().unset(key).unwrap();
    game.flags().set("other", 1).unwrap();
    game.flags().set(key, 2).unwrap();
    assert_eq!(rows(game.flags().all()), ["/met=2", "/other=1"]);
}

#[test]
fn the_flags_under_a_prefix_follow_writes_rollbacks_and_loads() {
    let game = Game::new("{}");
    let (flags, mut pasts) = (game.flags(), Vec::new());
    for turn in 0..600_usize {
        let key = format!("{}{}", ["quest", "quest.", "questions.", "quest-", "a."][turn % 5], turn * 7 % 23);
        match turn % 11 {
            0 => pasts.push((game.snapshot().unwrap(), game.save(Store::World).unwrap())),
            3 => game.rollback(&pasts[turn % pasts.len()].0).unwrap(),
            7 => _ = game.load(Store::World, pasts[turn % pasts.len()].1.as_bytes(), LoadMode::Replace).unwrap(),
            4 | 8 => _ = flags.unset(&key).unwrap(),
            5 => _ = flags.set("quest", turn as i64).unwrap(),
            _ => _ = flags.set(&key, turn as i64).unwrap(),
        }
        let mut expected = flags.all().unwrap();
        expected.retain(|flag| flag.id.name == "quest" || flag.id.name.starts_with("quest."));
        assert_eq!(flags.under(["quest", "quest."][turn % 2]).unwrap(), expected, "turn {turn}");
    }
}
