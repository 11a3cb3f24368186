//! Subscriptions, and the order in which handlers are called.

use std::sync::{Arc, OnceLock};
use std::thread;

use tally::ErrorKind::{InvalidArgument, InvalidHandle, UnknownId};
use tally::{Change, Filter, Ids, Store, Value};

use crate::support::{Game, Log, crossing, describe, entry, fails, mentions, steps};

fn ledger_filter(ids: Ids) -> Filter {
    Filter { ids, ..Filter::new(Store::Ledger) }
}

fn on_another_thread(work: impl FnOnce() + Send) {
    thread::scope(|scope| _ = scope.spawn(work));
}

#[test]
fn each_real_change_raises_one_event_with_its_cause_before_the_write_returns() {
    let game = Game::shop();
    let (ledger, log) = (game.ledger(), game.watch_all());
    ledger.set("p", "gold", 2000).unwrap();
    log.expect(&["p/gold 0>1000 Set"]);
    ledger.add("p", "gold", 1).unwrap();
    ledger.set("p", "gold", 1000).unwrap();
    ledger.try_spend("p", "gold", 1001).unwrap();
    log.expect(&[]);
    ledger.try_spend("p", "gold", 900).unwrap();
    ledger.reset("p", "gold").unwrap();
    ledger.add("p", "karma", 1).unwrap();
    game.remove_entity("p").unwrap();
    log.expect(&["p/gold 1000>100 Spend", "p/gold 100>0 Reset", "p/karma 10>11 Add", "p/karma 11>10 Remove"]);
}

#[test]
fn a_handlers_write_applies_at_once_and_its_event_waits_its_turn_across_stores() {
    let game = Game::shop();
    let log = game.watch_all();
    let seen = log.clone();
    game.on(Store::Ledger, move |world, change| {
        world.flags().set("last", change.new.clone()).unwrap();
        seen.push(format!("read {}", world.flags().get("last").unwrap()));
    });
    game.apply(&[steps::set("p", "gold", 1), steps::set("q", "gold", 2)]).unwrap();
    log.expect(&["p/gold 0>1 Set", "read 1", "q/gold 0>2 Set", "read 2", "last unset>1 Set", "last 1>2 Set"]);
}

#[test]
fn subscribers_are_called_in_the_order_of_subscribing_whatever_their_filters() {
    let (game, log) = (Game::shop(), Log::default());
    let by_entity = Filter { entity: Some("p".into()), ..Filter::new(Store::Ledger) };
    let filters = [
        by_entity,
        crossing("gold", 3),
        ledger_filter(Ids::All),
        crossing("gold", 2),
        ledger_filter(Ids::Prefix("gold".into())),
    ];
    let early = game.subscribe(&filters[0], |_| {}).unwrap();
    for (number, filter) in filters.iter().enumerate() {
        if number == 3 {
            game.unsubscribe(early).unwrap();
        }
        let log = log.clone();
        game.subscribe(filter, move |_| log.push(number)).unwrap();
    }
    game.ledger().set("p", "gold", 5).unwrap();
    log.expect(&["0", "1", "2", "3", "4"]);
}

#[test]
fn a_prefix_covers_whole_dotted_parts_and_ids_registered_later() {
    let game = Game::new("{}");
    let logs = ["Rep.Faction", "rep.faction."].map(|prefix| game.watch(ledger_filter(Ids::Prefix(prefix.into()))));
    for id in ["rep", "rep.faction", "rep.factions", "REP.faction.a.b", "x.rep.faction"] {
        game.define(&format!("{{'quantities':[{{'id':'{id}'}}]}}"));
        game.ledger().set("p", id, 1).unwrap();
    }
    logs.iter().for_each(|log| log.expect(&["p/rep.faction 0>1 Set", "p/REP.faction.a.b 0>1 Set"]));
}

#[test]
fn flag_filters_are_exact_and_outlast_their_flag() {
    let game = Game::shop();
    let log = game.watch(Filter { ids: Ids::Prefix("Quest".into()), ..Filter::new(Store::Flags) });
    for key in ["Quest.a", "quest.a", "other", "Quest.a"] {
        game.flags().set(key, 1).unwrap();
        game.flags().unset(key).unwrap();
    }
    log.expect(&["Quest.a unset>1 Set", "Quest.a 1>unset Reset"].repeat(2));
}

#[test]
fn an_entity_filter_follows_the_name_and_not_its_place_in_storage() {
    let game = Game::shop();
    let log = game.watch(Filter { entity: Some(game.entity_key("p").unwrap().into()), ..Filter::new(Store::Ledger) });
    game.remove_entity("p").unwrap();
    game.ledger().set("heir", "gold", 1).unwrap();
    game.ledger().set("p", "gold", 2).unwrap();
    log.expect(&["p/gold 0>2 Set"]);
}

#[test]
fn a_filter_that_could_never_match_is_refused() {
    let game = Game::shop();
    mentions(fails(UnknownId, game.subscribe(&ledger_filter(Ids::One("glod".into())), |_| {})), &["glod"]);
    for filter in [
        Filter::new(Store::Consumption),
        Filter { entity: Some("p".into()), ..Filter::new(Store::Flags) },
        Filter { entity: Some("".into()), ..Filter::new(Store::Ledger) },
        Filter { threshold: Some(1), ..Filter::new(Store::Attributes) },
        Filter { ids: Ids::One("gold".into()), ..Filter::new(Store::World) },
        ledger_filter(Ids::Prefix(".".into())),
    ] {
        fails(InvalidArgument, game.subscribe(&filter, |_| {}));
    }
}

#[test]
fn a_threshold_fires_on_each_crossing_with_the_direction_and_only_for_live_writes() {
    let (game, log) = (Game::shop(), Log::default());
    let heard = log.clone();
    let record =
        move |changes: &[Change]| heard.push(format!("{:?} {}", changes[0].direction().unwrap(), changes[0].new));
    game.subscribe(&crossing("gold", 500), record).unwrap();
    for value in [499, 500, 501, 500, 499, 0, 1000] {
        game.ledger().set("p", "gold", value).unwrap();
    }
    log.expect(&["Up 500", "Down 499", "Up 1000"]);
    game.load_entries(Store::Ledger, &entry("q", "gold", 600)).unwrap();
    game.remove_entity("q").unwrap();
    log.expect(&[]);
}

#[test]
fn thresholds_work_at_both_ends_of_int64() {
    let game = Game::shop();
    let [top, bottom] =
        [i64::MAX, i64::MIN].map(|at| game.watch(Filter { threshold: Some(at), ..ledger_filter(Ids::All) }));
    for value in [i64::MIN, i64::MAX, i64::MAX - 1] {
        game.ledger().set("p", "score", value).unwrap();
    }
    assert_eq!((top.take().len(), bottom.take().len()), (2, 0));
}

#[test]
fn a_batch_subscriber_gets_the_matching_changes_of_each_write_in_one_call() {
    let game = Game::shop();
    let log = game.watch_batches(ledger_filter(Ids::One("gold".into())));
    game.apply(&[steps::set("p", "gold", 1), steps::set("p", "karma", 1), steps::add("q", "gold", 2)]).unwrap();
    game.apply(&[steps::set("p", "karma", 2)]).unwrap();
    game.ledger().add("p", "gold", 1).unwrap();
    log.expect(&["p/gold 0>1 Set, q/gold 0>2 Add", "p/gold 1>2 Add"]);
}

#[test]
fn a_subscriber_removed_during_delivery_gets_nothing_more() {
    for whole_batch in [false, true] {
        let (game, log, victim) = (Game::shop(), Log::default(), Arc::new(OnceLock::new()));
        let key = victim.clone();
        game.on(Store::Ledger, move |world, change| {
            if change.entity.name == "q" {
                world.unsubscribe(*key.wait()).unwrap();
            }
        });
        victim.set(log.listen(game.0, &Filter { whole_batch, ..Filter::new(Store::Ledger) })).unwrap();
        game.apply(&["p", "q", "r"].map(|entity| steps::set(entity, "gold", 1))).unwrap();
        log.expect(if whole_batch { &[] } else { &["p/gold 0>1 Set"] });
        fails(InvalidHandle, game.unsubscribe(*victim.wait()));
    }
}

#[test]
fn a_subscriber_added_during_delivery_gets_only_later_changes() {
    let (game, log) = (Game::shop(), Log::default());
    let late = log.clone();
    game.on(Store::Ledger, move |world, change| {
        if change.entity.name == "p" {
            world.ledger().set("before", "gold", 1).unwrap();
            late.listen(world, &Filter::new(Store::Ledger));
            world.ledger().set("after", "gold", 1).unwrap();
        }
    });
    game.apply(&[steps::set("p", "gold", 1), steps::set("q", "gold", 1)]).unwrap();
    log.expect(&["after/gold 0>1 Set"]);
}

#[test]
fn a_handler_that_unsubscribes_itself_is_released_after_it_returns() {
    let (game, log, own) = (Game::shop(), Log::default(), Arc::new(OnceLock::new()));
    let (key, marker, running) = (own.clone(), log.release_marker(), log.clone());
    let subscription = game.on(Store::Ledger, move |world, _| {
        let _owned = &marker;
        world.unsubscribe(*key.wait()).unwrap();
        running.push("returning");
    });
    own.set(subscription).unwrap();
    game.apply(&[steps::set("p", "gold", 1), steps::set("q", "gold", 1)]).unwrap();
    log.expect(&["returning", "released"]);
}

#[test]
fn a_handler_that_fails_is_logged_and_stops_nothing() {
    let (game, host_log) = Game::logged();
    game.on(Store::Ledger, |_, _| panic!("the HUD is gone"));
    let log = game.watch_all();
    assert_eq!((game.ledger().add("p", "gold", 1), game.ledger().add("p", "gold", 1)), (Ok(1), Ok(2)));
    log.expect(&["p/gold 0>1 Add", "p/gold 1>2 Add"]);
    assert_eq!(host_log.take().iter().filter(|line| line.contains("the HUD is gone")).count(), 2);
}

#[test]
fn a_handler_may_destroy_the_world() {
    let (game, log) = (Game::shop(), Log::default());
    let (marker, running) = (log.release_marker(), log.clone());
    game.on(Store::Ledger, move |world, _| {
        let _owned = &marker;
        running.push(format!("{:?}", world.destroy()));
    });
    log.listen(game.0, &Filter::new(Store::Ledger));
    assert_eq!(game.apply(&[steps::set("p", "gold", 1), steps::set("q", "gold", 2)]), Ok(vec![1.into(), 2.into()]));
    log.expect(&["Ok(())", "released"]);
}

#[test]
fn a_load_rollback_or_reset_drops_undelivered_events_and_raises_one_notice() {
    for cause in ["Load", "Rollback", "Reset"] {
        let game = Game::played();
        let (save, snapshot) = (game.text(), game.snapshot().unwrap());
        game.on(Store::Ledger, move |world, _| {
            world.flags().set("queued", true).unwrap();
            match cause {
                "Load" => _ = world.load(Store::World, save.as_bytes(), tally::LoadMode::Replace).unwrap(),
                "Rollback" => world.rollback(&snapshot).unwrap(),
                _ => world.reset(Store::World).unwrap(),
            }
            world.flags().set("later", true).unwrap();
        });
        let (log, batches) = (game.watch_all(), game.watch(Filter { whole_batch: true, ..Filter::new(Store::Ledger) }));
        game.apply(&[steps::set("p", "gold", 1), steps::set("q", "gold", 1)]).unwrap();
        log.expect(&[&format!("reloaded World {cause}"), "later unset>true Set"]);
        batches.expect(&[]);
        assert_eq!(game.flags().get("queued"), Ok(Value::None));
    }
}

#[test]
fn loading_one_section_drops_no_other_stores_events() {
    let game = Game::played();
    let log = game.watch_all();
    game.apply_queued(&[steps::add("p", "gold", 1)]).unwrap();
    game.reset(Store::Flags).unwrap();
    log.expect(&["p/gold 500>501 Add", "reloaded Flags Reset"]);
}

#[test]
fn restoring_the_ledger_alone_raises_load_changes_once_all_are_in_place() {
    let (game, log) = (Game::played(), Log::default());
    game.ledger().set("p", "karma", 3).unwrap();
    let heard = log.clone();
    game.on(Store::Ledger, move |world, change| {
        let gold = ["p", "q"].map(|entity| world.ledger().get(entity, "gold").unwrap());
        heard.push(format!("{} {gold:?}", describe(change)));
    });
    let notices = game.watch(Filter::new(Store::World));
    let entries = [entry("p", "karma", 3), entry("q", "gold", 7), entry("q", "karma", 10)];
    game.load_entries(Store::Ledger, &entries.join(",")).unwrap();
    let mut lines = log.take();
    lines.sort();
    assert_eq!(lines, ["p/gold 500>0 Load [0, 7]", "q/gold 0>7 Load [0, 7]"]);
    notices.expect(&[]);
}

#[test]
fn a_bound_world_holds_other_threads_changes_until_it_writes_or_dispatches() {
    let game = Game::shop();
    let (ledger, log) = (game.ledger(), game.watch_all());
    game.bind_thread().unwrap();
    on_another_thread(|| {
        assert_eq!(ledger.add("p", "gold", 1), Ok(1));
        fails(InvalidArgument, game.dispatch());
    });
    assert_eq!(game.gold("p"), 1);
    log.expect(&[]);
    game.dispatch().unwrap();
    log.expect(&["p/gold 0>1 Add"]);
    on_another_thread(|| _ = ledger.add("p", "gold", 1).unwrap());
    ledger.add("p", "gold", 1).unwrap();
    log.expect(&["p/gold 1>2 Add", "p/gold 2>3 Add"]);
    on_another_thread(|| game.reset(Store::World).unwrap());
    log.expect(&[]);
    game.unbind_thread().unwrap();
    on_another_thread(|| _ = ledger.add("p", "gold", 1).unwrap());
    log.expect(&["reloaded World Reset", "p/gold 0>1 Add"]);
}

#[test]
fn a_dispatch_ends_though_other_threads_keep_writing() {
    let game = Game::shop();
    let log = game.watch_all();
    game.bind_thread().unwrap();
    game.on(Store::Ledger, |world, _| on_another_thread(|| _ = world.ledger().add("p", "gold", 1)));
    game.ledger().add("p", "gold", 1).unwrap();
    log.expect(&["p/gold 0>1 Add"]);
    game.dispatch().unwrap();
    log.expect(&["p/gold 1>2 Add"]);
}

#[test]
fn a_queued_change_keeps_its_names_and_its_audience() {
    let game = Game::shop();
    let log = game.watch_all();
    game.apply_queued(&[steps::set("p", "gold", 1), steps::set_flag("met", 1), steps::set_flag("met", Value::None)])
        .unwrap();
    let late = game.watch_all();
    game.bind_thread().unwrap();
    on_another_thread(|| {
        game.remove_entity("p").unwrap();
        game.ledger().set("heir", "gold", 2).unwrap();
    });
    game.dispatch().unwrap();
    let later = ["p/gold 1>0 Remove", "heir/gold 0>2 Set"];
    log.expect(&[&["p/gold 0>1 Set", "met unset>1 Set", "met 1>unset Reset"], &later[..]].concat());
    late.expect(&later);
}
