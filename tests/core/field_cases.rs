//! Faults that games have shipped with other products.

use tally::ErrorKind::{Cycle, DamagedSave, InvalidArgument};
use tally::{Counter, Filter, LoadMode, Store};

use crate::consumption::readings;
use crate::support::process::{child_argument, this_test};
use crate::support::{Game, crossing, entry, fails, mentions, through_doubles, whole_save};

#[test]
fn large_integers_survive_a_parser_that_knows_only_doubles() {
    for value in [1 << 53, -(1 << 53), (1 << 53) + 1, -(1 << 53) - 1, i64::MAX, i64::MIN] {
        let (game, loaded) = (Game::shop(), Game::shop());
        game.ledger().set("p", "score", value).unwrap();
        game.flags().set("seed", value).unwrap();
        game.consumption().add("wood", value).unwrap();
        game.set_game_version(value).unwrap();
        let report = loaded.restore(through_doubles(&serde_json::from_str(&game.text()).unwrap()).to_string()).unwrap();
        assert_eq!(report.game_version, value);
        assert_eq!(loaded.ledger().get("p", "score"), Ok(value));
        assert_eq!(loaded.flags().get("seed"), Ok(value.into()));
        assert_eq!(loaded.consumption().counter("wood").unwrap().accumulator, value);
    }
}

#[test]
fn nan_and_infinity_are_refused_and_the_old_value_kept() {
    let game = Game::played();
    for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        mentions(game.refuses(InvalidArgument, || game.flags().set("met", number)), &["met"]);
        for id in ["speed", "vigour", "health"] {
            mentions(game.refuses(InvalidArgument, || game.attributes().set_base("p", id, number)), &[id]);
            mentions(game.refuses(InvalidArgument, || game.attributes().add_base("p", id, number)), &[id]);
        }
    }
}

/// Where the German locale is not installed, this shows only that the variable itself is ignored.
#[test]
fn a_save_has_the_same_bytes_under_any_locale() {
    if child_argument().is_none() {
        for locale in ["de_DE.UTF-8", "en_US.UTF-8"] {
            mentions(
                String::from_utf8(this_test(locale).env("LC_ALL", locale).output().unwrap().stdout).unwrap(),
                &[" 1 passed"],
            );
        }
        return;
    }
    #[allow(unsafe_code, reason = "engines call this, and the standard library cannot")]
    // SAFETY: the string ends in NUL, and this process runs no other test.
    let _ = unsafe { libc::setlocale(libc::LC_ALL, c"".as_ptr()) };
    let (game, save) = (Game::shop(), r#"{"schemaVersion":1,"entries":[{"key":"x","kind":"float","value":18.5}]}"#);
    game.load(Store::Flags, save.as_bytes(), LoadMode::Replace).unwrap();
    assert_eq!(game.flags().get("x"), Ok(18.5.into()));
    assert_eq!(game.save(Store::Flags).unwrap(), save);
}

#[test]
fn a_load_returns_what_was_raised_since_to_untouched() {
    let (save, game) = (Game::shop().text(), Game::played());
    game.restore(&save).unwrap();
    assert_eq!((game.gold("p"), game.ledger().touched("p")), (0, Ok(vec![])));
    assert_eq!(game.text(), save);
}

#[test]
fn a_load_grants_no_second_reward() {
    let [(game, first), (fresh, second)] = [Game::shop(), Game::shop()].map(|game| {
        let log = game.watch(crossing("gold", 500));
        log.listen(game.0, &Filter::new(Store::World));
        (game, log)
    });
    game.ledger().set("p", "gold", 600).unwrap();
    first.expect(&["p/gold 0>600 Set"]);
    fresh.restore(game.text()).unwrap();
    fresh.ledger().add("p", "gold", 1).unwrap();
    second.expect(&["reloaded World Load"]);
}

#[test]
fn a_renamed_quantity_keeps_its_value() {
    let game = Game::new("{'quantities':[{'id':'rep'}]}");
    game.ledger().set("p", "rep", 40).unwrap();
    let next = Game::new("{'quantities':[{'id':'standing','formerIds':['rep']}]}");
    assert_eq!(next.restore(game.text()).unwrap().renamed, 1);
    assert_eq!(next.ledger().get("p", "standing"), Ok(40));
}

#[test]
fn new_definitions_ahead_of_the_old_ones_shift_nothing() {
    let next = Game::new(
        "{'quantities':[{'id':'fame','initial':3},{'id':'gold'}],'attributes':[{'id':'luck','default':4},{'id':'speed'}],
          'resources':[{'id':'fish'},{'id':'wood'}]}",
    );
    next.restore(Game::played().text()).unwrap();
    assert_eq!(["fame", "gold"].map(|id| next.ledger().get("p", id).unwrap()), [3, 500]);
    assert_eq!(["luck", "speed"].map(|id| next.attributes().base("p", id).unwrap()), [4.0, 2.5]);
    assert_eq!(next.consumption().counter("fish"), Ok(Counter::default()));
    assert_eq!(next.consumption().counter("wood").unwrap().accumulator, 2);
}

#[test]
fn a_value_survives_a_session_without_its_definition() {
    let [first, last] = [(); 2].map(|()| Game::new("{'quantities':[{'id':'dlc.rep'}]}"));
    first.ledger().set("p", "dlc.rep", 7).unwrap();
    let without = Game::shop();
    assert_eq!(without.restore(first.text()).unwrap().kept_aside, 1);
    last.restore(without.text()).unwrap();
    assert_eq!(last.ledger().get("p", "dlc.rep"), Ok(7));
}

#[test]
fn gear_restored_after_a_load_costs_no_health() {
    let (game, loaded) = (Game::shop(), Game::shop());
    game.equip("p", "vigour", 6.0);
    game.attributes().set_base("p", "health", 26.0).unwrap();
    assert_eq!(loaded.restore(game.text()).unwrap().clamped, 0);
    assert_eq!(loaded.attributes().effective("p", "health"), Ok(20.0));
    loaded.equip("p", "vigour", 6.0);
    assert_eq!(loaded.attributes().effective("p", "health"), Ok(26.0));
}

#[test]
fn a_later_handler_sees_a_handlers_write_after_its_cause() {
    let game = Game::shop();
    game.on(Store::Ledger, |world, change| {
        if change.new == 1.into() {
            world.ledger().set("p", "gold", 2).unwrap();
        }
    });
    let log = game.watch_all();
    game.ledger().set("p", "gold", 1).unwrap();
    log.expect(&["p/gold 0>1 Set", "p/gold 1>2 Set"]);
}

#[test]
fn a_provider_that_reads_its_own_attribute_is_a_cycle_and_later_reads_work() {
    let game = Game::shop();
    let attributes = game.attributes();
    let provider =
        attributes.attach("p", move |_, _| attributes.effective("p", "speed").map(drop).map_err(|e| e.to_string()));
    mentions(fails(Cycle, attributes.effective("p", "speed")), &["speed"]);
    assert_eq!(attributes.effective("q", "speed"), Ok(1.0));
    attributes.detach(provider.unwrap()).unwrap();
    assert_eq!(attributes.effective("p", "speed"), Ok(1.0));
}

#[test]
fn every_truncated_save_and_a_file_of_zeros_is_an_error_that_changes_nothing() {
    let (saved, game) = (Game::played(), Game::shop());
    saved.flags().set("name", "Zoë 😀").unwrap();
    game.ledger().set("q", "gold", 1).unwrap();
    for store in [Store::World, Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes] {
        let save = saved.save(store).unwrap().into_bytes();
        for length in 0..save.len() {
            // A crash leaves a short file, or one of full length whose end was never written.
            let padded = [&save[..length], &vec![0; save.len() - length]].concat();
            game.refuses(DamagedSave, || game.load(store, &save[..length], LoadMode::Replace));
            let error = game.refuses(DamagedSave, || game.load(store, &padded, LoadMode::Merge));
            assert_eq!(error.message().contains("starts with zeros"), length == 0);
        }
    }
}

#[test]
fn a_trickle_of_consumption_reads_true_and_then_falls_to_exactly_zero() {
    let game = Game::shop();
    assert_eq!(readings(&game, 1, 60), [32; 60]);
    assert_eq!(readings(&game, 0, 60).last(), Some(&0));
    assert_eq!(game.consumption().counter("wood").unwrap().smoothed, 0.0);
}

#[test]
fn a_new_game_does_not_inherit_what_was_kept_aside() {
    let game = Game::shop();
    game.restore(whole_save(&entry("p", "dlc.rep", 7), ",'mod':1")).unwrap();
    game.reset(Store::World).unwrap();
    assert_eq!(game.text(), whole_save("", ""));
}
