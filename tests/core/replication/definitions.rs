//! Definitions that disagree, and those that come during play.

use tally::ErrorKind::Mismatch;
use tally::{ConsumptionSettings, Store};

use super::Link;
use crate::support::{Game, entry, mentions};

#[test]
fn a_missing_or_different_definition_is_named_and_the_message_applies_once_they_agree() {
    let cases = [
        ("quantities", "{'id':'thing','max':5}", "{'id':'thing','max':6}"),
        ("quantities", "{'id':'thing','initial':1}", "{'id':'thing'}"),
        ("quantities", "{'id':'thing'}", ""),
        ("attributes", "{'id':'thing','max':{'attribute':'a'}},{'id':'a'}", "{'id':'thing','max':1},{'id':'a'}"),
        ("resources", "{'id':'thing'}", ""),
        ("flags", "{'key':'thing','default':1}", "{'key':'thing','default':1.0}"),
        ("effects", "{'id':'thing','duration':1}", "{'id':'thing','duration':2}"),
    ];
    for (store, servers, clients) in cases {
        let [servers, clients] = [servers, clients].map(|entry| format!("{{'{store}':[{entry}]}}"));
        let link = Link::between(Game::new(&servers), Game::new(&clients));
        link.server.flags().set("met", true).unwrap();
        let message = link.next();
        mentions(link.client.refuses(Mismatch, || link.replica.apply(&message)), &["'thing'"]);
        link.client.define(&servers);
        link.carry(&message);
        link.expect_equal();
    }
}

#[test]
fn order_spelling_display_and_further_ids_do_not_matter() {
    let link = Link::between(
        Game::new("{'quantities':[{'id':'Gold'},{'id':'gems'}],'resources':[{'id':'a'},{'id':'b'}]}"),
        Game::new(
            "{'quantities':[{'id':'x'},{'id':'gems','displayName':'G'},{'id':'GOLD'}],'resources':[{'id':'b'},{'id':'a'}]}",
        ),
    );
    for id in ["gold", "gems"] {
        link.server.ledger().set("p", id, id.as_bytes()[1].into()).unwrap();
        link.server.consumption().add("a", 1).unwrap();
        link.sync();
        link.expect_equal();
    }
}

#[test]
fn either_side_may_redefine_first_during_play() {
    let link = Link::joined();
    let settings = ConsumptionSettings { blend: 0.5, ..ConsumptionSettings::default() };
    link.client.consumption().configure(settings).unwrap();
    link.server.ledger().add("p", "gold", 1).unwrap();
    mentions(link.client.refuses(Mismatch, || link.replica.apply(&link.next())), &["settings"]);
    link.server.consumption().configure(settings).unwrap();
    link.sync();

    link.server.define("{'quantities':[{'id':'gold','max':3}]}");
    mentions(link.client.refuses(Mismatch, || link.replica.apply(&link.next())), &["'gold'"]);
    link.client.define("{'quantities':[{'id':'gold','max':3}]}");
    link.sync();
    // The server's value is past the new bound until it is written, and so is the replica's.
    assert_eq!(link.client.gold("p"), 501);
    link.expect_equal();
}

#[test]
fn a_replica_whose_own_definition_moved_its_values_asks_for_the_whole_view() {
    let link = Link::joined();
    link.server.load_entries(Store::Ledger, &entry("p", "gems", 9)).unwrap();
    link.sync();
    link.client.define("{'quantities':[{'id':'gems','max':5}]}");
    link.server.flags().set("met", false).unwrap();
    link.sync();
    mentions(link.client.refuses(Mismatch, || link.replica.apply(&link.next())), &["this replica", "'gems'"]);
    for game in [&link.server, &link.client] {
        game.define("{'quantities':[{'id':'gems'}]}");
    }
    link.sync();
    assert_eq!(link.client.ledger().get("p", "gems"), Ok(9));
    link.expect_equal();
}

#[test]
fn a_flag_that_only_the_replica_declares_must_fit() {
    let link = Link::between(Game::new("{}"), Game::new("{'flags':[{'key':'lives','default':3}]}"));
    link.server.flags().set("lives", "many").unwrap();
    mentions(link.client.refuses(Mismatch, || link.replica.apply(&link.next())), &["'lives'"]);
}

#[test]
fn a_delivered_message_that_was_refused_is_made_up_for() {
    let link = Link::between(Game::played(), Game::new("{}"));
    link.client.refuses(Mismatch, || link.replica.apply(&link.next()));
    link.feed.mark_delivered().unwrap();
    link.client.define(crate::support::SHOP);
    link.server.ledger().add("p", "gold", 1).unwrap();
    link.sync();
    link.sync();
    link.expect_equal();
}

#[test]
fn one_message_is_enough_after_both_sides_register_what_was_kept_aside() {
    let link = Link::joined();
    link.server.load_entries(Store::Ledger, &entry("p", "gems", 9)).unwrap();
    link.sync();
    for side in [&link.server, &link.client] {
        side.define("{'quantities':[{'id':'gems'}]}");
    }
    link.server.ledger().set("p", "gold", 7).unwrap();
    link.carry(&link.next());
    link.expect_equal();
}
