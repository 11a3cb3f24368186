//! Observing one value. The scenarios have the plain cases.

use tally::ErrorKind::{InvalidArgument, Limit};
use tally::{Filter, FlagDefinition, Ids, QuantityDefinition, SectionRequest, Store, World};

use crate::support::{Game, Log, describe, fails, mentions, observe, steps};

fn gold() -> Filter {
    Filter { ids: Ids::One("gold".into()), entity: Some("p".into()), ..Filter::new(Store::Ledger) }
}

fn observe_gold(game: &Game) -> Log {
    let log = Log::default();
    let own = log.clone();
    observe(game.0, (Store::Ledger, "p", "gold"), move |change| own.push(describe(change))).unwrap();
    log
}

#[test]
fn each_call_has_what_was_last_told_and_the_cause() {
    let game = Game::played();
    let (log, snapshot) = (observe_gold(&game), game.snapshot().unwrap());
    game.ledger().try_spend("p", "gold", 100).unwrap();
    game.rollback(&snapshot).unwrap();
    game.reset(Store::World).unwrap();
    game.ledger().define(QuantityDefinition { initial: 7, ..QuantityDefinition::new("Gold") }).unwrap();
    log.expect(&[
        "p/gold unset>500 Load",
        "p/gold 500>400 Spend",
        "p/gold 400>500 Rollback",
        "p/gold 500>0 Reset",
        "p/Gold 0>7 Load",
    ]);
}

#[test]
fn a_load_that_drops_waiting_changes_still_leaves_it_right() {
    let game = Game::played();
    let (log, other) = (observe_gold(&game), Game::shop());
    other.ledger().set("p", "gold", 9).unwrap();
    // The load moves nothing, yet the observer never heard of the write.
    game.apply_queued(&[steps::set("p", "gold", 9)]).unwrap();
    game.restore(other.text()).unwrap();
    log.expect(&["p/gold unset>500 Load", "p/gold 500>9 Load"]);
}

#[test]
fn in_a_bound_world_only_that_thread_calls_it_with_the_latest_value() {
    let game = Game::played();
    game.bind_thread().unwrap();
    let log = std::thread::scope(|scope| {
        let work = || {
            let log = observe_gold(&game);
            (0..3).for_each(|_| _ = game.ledger().add("p", "gold", 1).unwrap());
            log
        };
        scope.spawn(work).join().unwrap()
    });
    log.expect(&[]);
    game.dispatch().unwrap();
    log.expect(&["p/gold unset>503 Load"]);
}

#[test]
fn one_made_in_a_handler_is_called_after_it() {
    let (game, log) = (Game::played(), Log::default());
    let own = log.clone();
    game.on(Store::Flags, move |world, _| {
        let inner = own.clone();
        observe(world, (Store::Attributes, "p", "speed"), move |change| inner.push(&change.new)).unwrap();
        own.push("returned");
    });
    game.flags().set("go", true).unwrap();
    log.expect(&["returned", "2.5"]);
}

#[test]
fn a_refused_load_tells_it_nothing() {
    let game = Game::played();
    game.sections().set("map", "old").unwrap();
    let save = game.text();
    game.ledger().set("p", "gold", 1).unwrap();
    game.sections().remove("map").unwrap();
    let refuse = |request: SectionRequest| {
        if matches!(request, SectionRequest::Restore(Some(_))) { Err("no".into()) } else { Ok(()) }
    };
    game.sections().own("map", refuse).unwrap();
    let log = observe_gold(&game);
    game.restore(save).unwrap_err();
    log.expect(&["p/gold unset>1 Load"]);
}

#[test]
fn a_definition_that_moves_no_observed_value_delivers_nothing() {
    let game = Game::played();
    let (log, changes) = (observe_gold(&game), game.watch(Filter::new(Store::Ledger)));
    game.apply_queued(&[steps::add("p", "karma", 1)]).unwrap();
    game.define("{'quantities':[{'id':'fame'}]}");
    game.flags().define(FlagDefinition::new("lives", 3)).unwrap();
    changes.expect(&[]);
    log.expect(&["p/gold unset>500 Load"]);
}

#[test]
fn observers_that_breed_meet_the_cascade_limit() {
    fn breed(world: World, log: Log) {
        let own = log.clone();
        let made = observe(world, (Store::Flags, "", "met"), move |_| breed(world, own.clone()));
        made.err().into_iter().for_each(|error| log.push(error.kind() == Limit));
    }
    let (game, log) = (Game::played(), Log::default());
    breed(game.0, log.clone());
    log.expect(&["true"]);
}

#[test]
fn it_needs_exactly_one_value() {
    let game = Game::shop();
    for filter in [
        Filter { entity: None, ..gold() },
        Filter { ids: Ids::Prefix("gold".into()), ..gold() },
        Filter { ids: Ids::One(" ".into()), ..gold() },
        Filter { threshold: Some(1), ..gold() },
        Filter { store: Store::Flags, ..gold() },
        Filter { store: Store::Consumption, ..gold() },
    ] {
        fails(InvalidArgument, game.observe_queued(&filter, |_| Ok(())));
    }
}

#[test]
fn an_id_that_is_known_to_be_something_else_is_logged() {
    let (game, log) = Game::logged();
    game.define(
        "{'quantities':[{'id':'coins','formerIds':['cash']}],'flags':[{'key':'lives','formerKeys':['tries']}]}",
    );
    for (store, id, hint) in [
        (Store::Ledger, "Cash", "former id of 'coins'"),
        (Store::Ledger, "health", "it is an attribute"),
        (Store::Attributes, "gold", "it is a quantity"),
        (Store::Flags, "tries", "former key of 'lives'"),
    ] {
        observe(game.0, (store, "p", id), |_| {}).unwrap();
        mentions(log.take().concat(), &["observer", id, hint]);
    }
    for (store, id) in [(Store::Ledger, "coins"), (Store::Ledger, "later"), (Store::Flags, "lives")] {
        observe(game.0, (store, "p", id), |_| {}).unwrap();
    }
    log.expect(&[]);
}
