//! Lists of steps, which apply whole or not at all.

use tally::ErrorKind::{Declined, InvalidArgument, InvalidKey, Limit, UnknownId};
use tally::{Key, Step, Store, Value, limits};

use crate::support::steps::{add, add_base, require, set, set_base, set_flag, spend, transfer};
use crate::support::{Game, Log, mentions};

/// Steps of many kinds, on old and new entities and flags.
fn purchase() -> Vec<Step> {
    vec![
        require("met", true),
        spend("p", "gold", 100),
        transfer("p", "smith", "gold", 50),
        add("p", "karma", 5),
        set("sword", "score", 3),
        set_flag("owns.sword", true),
        set_flag("met", Value::None),
        set_base("p", "vigour", 30.0),
        add_base("p", "health", 7.0),
        Step::ResetBase { entity: "p".into(), id: "speed".into() },
        Step::Reset { entity: "p".into(), id: "karma".into() },
    ]
}

#[test]
fn a_purchase_gives_each_steps_result_and_then_its_events_in_order() {
    let game = Game::played();
    let log = game.watch_all();
    let results: Vec<_> = game.apply(&purchase()).unwrap().iter().map(Value::to_string).collect();
    assert_eq!(results, ["true", "400", "350", "15", "3", "true", "unset", "30.0", "27.0", "1.0", "10"]);
    log.expect(&[
        "p/gold 500>400 Spend",
        "p/gold 400>350 Transfer",
        "smith/gold 0>50 Transfer",
        "p/karma 10>15 Add",
        "sword/score 0>3 Set",
        "owns.sword unset>true Set",
        "met true>unset Reset",
        "p/vigour 20.0>30.0 Set",
        "p/health 20.0>27.0 Add",
        "p/speed 2.5>1.0 Reset",
        "p/karma 15>10 Reset",
    ]);
}

#[test]
fn any_failure_at_any_step_names_the_step_and_undoes_the_rest() {
    let failures = [
        (Declined, spend("p", "gold", 501)),
        (Declined, transfer("p", "smith", "karma", 91)),
        (Declined, require("met", 1)),
        (UnknownId, add("p", "glod", 1)),
        (UnknownId, set_base("p", "sped", 1.0)),
        (InvalidArgument, spend("p", "gold", -1)),
        (InvalidArgument, set("", "gold", 1)),
        (InvalidArgument, set_flag("x", f64::NAN)),
        (InvalidArgument, add_base("p", "health", f64::INFINITY)),
        (InvalidKey, Step::Get { entity: Key(1).into(), id: "gold".into() }),
        (Limit, set_flag(&"x".repeat(limits::NAME_BYTES + 1), true)),
    ];
    let (game, undisturbed) = (Game::played(), Game::played());
    for (kind, failure) in failures {
        for at in 0..=purchase().len() {
            let mut steps = purchase();
            steps.insert(at, failure.clone());
            // `refuses` ends with a save, which would clear any dirtiness.
            let stays_clean = |_: &_| assert_eq!(game.attributes().is_dirty(), Ok(false));
            let error = game.refuses(kind, || game.apply(&steps).inspect_err(stays_clean));
            assert_eq!(error.step(), Some(at), "{error}");
            mentions(error, &[&format!("step {at}")]);
            assert_eq!(game.state_hash(), undisturbed.state_hash());
        }
    }
    assert_eq!(game.apply(&purchase()).unwrap(), undisturbed.apply(&purchase()).unwrap());
    assert_eq!(game.text(), undisturbed.text());
}

#[test]
fn a_declined_step_says_what_was_missing() {
    let game = Game::played();
    mentions(game.refuses(Declined, || game.apply(&[spend("p", "gold", 501)])), &["'p'", "gold", "500", "501"]);
    mentions(game.refuses(Declined, || game.apply(&[require("met", false)])), &["met", "true", "false"]);
}

#[test]
fn each_step_sees_the_earlier_ones() {
    let game = Game::shop();
    game.apply(&[add("p", "gold", 5), spend("p", "gold", 5), set_flag("paid", 1), require("paid", 1)]).unwrap();
    game.refuses(Declined, || game.apply(&[add("p", "gold", 5), spend("p", "gold", 3), spend("p", "gold", 3)]));
    game.equip("p", "vigour", 1.0);
    let steps = [set_base("p", "health", 99.0), add_base("p", "vigour", 9.0), set_base("p", "health", 99.0)];
    assert_eq!(game.apply(&steps), Ok(vec![21.0.into(), 29.0.into(), 30.0.into()]));
}

#[test]
fn no_handler_or_provider_sees_half_of_one() {
    let (game, log) = (Game::played(), Log::default());
    let (before, world, seen) = (game.text(), game.0, log.clone());
    let provider = move |_: &_, _: &mut _| {
        seen.push(world.save(Store::World).unwrap());
        Ok(())
    };
    game.attributes().attach("p", provider).unwrap();
    for store in [Store::Ledger, Store::Flags, Store::Attributes] {
        let seen = log.clone();
        game.on(store, move |world, _| seen.push(world.save(Store::World).unwrap()));
    }
    game.apply(&purchase()).unwrap();
    let mut states = log.take();
    states.dedup();
    assert_eq!(states, [before, game.text()]);
}

#[test]
fn a_queued_transaction_applies_at_once_and_runs_no_handler() {
    let game = Game::shop();
    let log = game.watch_all();
    game.apply_queued(&[set("p", "gold", 1)]).unwrap();
    assert_eq!(game.gold("p"), 1);
    log.expect(&[]);
    game.dispatch().unwrap();
    log.expect(&["p/gold 0>1 Set"]);
}
