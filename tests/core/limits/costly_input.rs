//! Small inputs, within every limit, that try to cost much memory or time.

use tally::ErrorKind::DamagedSave;
use tally::limits::{PROVIDER_DEPTH, SAVE_NESTING};
use tally::{AttributeDefinition, Bound, Filter, LoadMode, Store};

use super::joined;
use crate::support::process::capped;
use crate::support::{Game, entry, whole_save};

/// Large enough that quadratic work would exceed any cap.
const MANY: usize = 100_000;

/// Takes a save of a few megabytes through its whole life.
fn endure(save: String) {
    let game = Game::shop();
    game.restore(&save).unwrap();
    let (snapshot, hash) = (game.snapshot().unwrap(), game.state_hash());
    game.load(Store::World, game.text().as_bytes(), LoadMode::Merge).unwrap();
    game.reset(Store::World).unwrap();
    game.rollback(&snapshot).unwrap();
    assert_eq!(game.state_hash(), hash);
    assert!(game.purge().unwrap() > 0);
}

#[test]
fn a_save_with_a_new_entity_and_id_in_each_entry_takes_no_table_of_both() {
    capped(256, 30, || endure(whole_save(&joined(MANY, |at| entry(&format!("e{at}"), &format!("Q{at}"), 1)), "")));
}

#[test]
fn a_save_with_one_long_row_takes_no_quadratic_work() {
    capped(256, 30, || endure(whole_save(&joined(MANY, |at| entry("p", &format!("q{}", MANY - at), 1)), "")));
}

#[test]
fn a_save_with_many_unknown_sections_and_members_takes_no_quadratic_work() {
    capped(256, 30, || {
        let members = joined(MANY, |at| format!("'k{}':0", MANY - at));
        let (open, close) = ("[".repeat(SAVE_NESTING - 1), "]".repeat(SAVE_NESTING - 1));
        endure(whole_save("", &format!(",{members},'deep':{open}{{{members}}}{close}")));
    });
}

#[test]
fn a_table_with_one_wide_row_takes_no_such_room_for_every_other() {
    capped(256, 30, || {
        let table = format!("id{}\n{}", ",".repeat(MANY), joined(MANY / 10, |at| format!("q{at}")).replace(',', "\n"));
        let game = Game::new("{}");
        game.define_named("quantities.csv", table.as_bytes()).unwrap();
        assert_eq!(game.ledger().registered(None).unwrap().len(), MANY / 10);
    });
}

#[test]
fn numbers_of_absurd_length_cost_little_and_give_short_messages() {
    capped(128, 20, || {
        let (game, zeros) = (Game::shop(), "0".repeat(4_000_000));
        game.load_entries(Store::Ledger, &entry("p", "gold", format!("7{zeros}e-{}", zeros.len()))).unwrap();
        assert_eq!(game.gold("p"), 7);
        for number in [format!("1{zeros}"), format!("1.{zeros}1"), "1e2000000000".into()] {
            let error = game.refuses(DamagedSave, || game.load_entries(Store::Ledger, &entry("p", "gold", &number)));
            assert!(error.message().len() < 300);
        }
    });
}

#[test]
fn many_definitions_renames_and_subscriptions_take_no_quadratic_work() {
    capped(512, 30, || {
        let quantities = joined(MANY, |at| format!("{{'id':'q{at}','formerIds':['old{at}']}}"));
        let renames = joined(MANY, |at| format!("{{'from':'old{at}','to':'e{at}'}}"));
        let game = Game::new("{}");
        game.restore(whole_save(&joined(MANY, |at| entry("p", &format!("old{at}"), 1)), "")).unwrap();
        game.define(&format!("{{'quantities':[{quantities}],'entityRenames':[{renames}]}}"));
        let filter = |at| Filter { entity: Some(format!("e{at}").as_str().into()), ..Filter::new(Store::Ledger) };
        let subscriptions: Vec<_> = (0..MANY).map(|at| game.subscribe(&filter(at), |_| {}).unwrap()).collect();
        (0..MANY).for_each(|at| assert_eq!(game.ledger().add("p", &format!("q{at}"), 1), Ok(2)));
        subscriptions.into_iter().for_each(|key| game.unsubscribe(key).unwrap());
    });
}

#[test]
fn bounds_that_share_their_own_bounds_take_no_exponential_work() {
    capped(64, 20, || {
        let (game, top) = (Game::new("{'attributes':[{'id':'0','default':7}]}"), PROVIDER_DEPTH - 1);
        let attributes = game.attributes();
        for level in 1..=top {
            let below = Bound::Attribute((level - 1).to_string().into());
            let definition = AttributeDefinition::new(&level.to_string());
            attributes.define(AttributeDefinition { min: below.clone(), max: below, ..definition }).unwrap();
        }
        assert_eq!(attributes.effective("p", &top.to_string()), Ok(7.0));
        // Nothing is remembered from one call to the next.
        attributes.set_base("p", "0", 8.0).unwrap();
        assert_eq!(attributes.set_base("p", &top.to_string(), 1.0), Ok(8.0));
    });
}

#[test]
fn any_time_offline_passes_at_once() {
    capped(64, 20, || {
        for rule in ["accurate", "classic"] {
            let game = Game::played();
            game.define(&format!("{{'consumption':{{'rule':'{rule}'}}}}"));
            let consumption = game.consumption();
            consumption.add("wood", i64::MAX).unwrap();
            consumption.update().unwrap();
            assert_eq!(consumption.advance(u64::MAX), Ok(u64::MAX / 8192));
            assert_eq!((consumption.get("wood"), consumption.ticks_until_update()), (Ok(0), Ok(1)));
        }
        // So small a blend never moves a classic rate, which therefore never reaches 0.
        let game = Game::new("{'resources':[{'id':'wood'}],'consumption':{'rule':'classic','blend':1e-12}}");
        game.consumption().add("wood", 3200).unwrap();
        game.consumption().advance(u64::MAX).unwrap();
        assert_eq!(game.consumption().get("wood"), Ok(3200));
    });
}
