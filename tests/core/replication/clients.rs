//! What a replica's game hears, and what it may do.

use tally::ErrorKind::{InvalidArgument, InvalidHandle, ReadOnly};
use tally::{LoadMode, Payload, SectionRequest, Store};

use super::Link;
use crate::support::{Game, Log, fails, mentions, observe, steps};

#[test]
fn handlers_and_observers_hear_a_whole_transaction_as_ordinary_changes() {
    let link = Link::joined();
    let (log, seen) = (link.client.watch_all(), Log::default());
    let lines = seen.clone();
    link.client.on(Store::Ledger, move |world, _| lines.push(world.flags().get("paid").unwrap()));
    let lines = seen.clone();
    observe(link.client.0, (Store::Ledger, "q", "gold"), move |change| lines.push(&change.new)).unwrap();
    seen.expect(&["0"]);
    link.server.apply(&[steps::transfer("p", "q", "gold", 30), steps::set_flag("paid", true)]).unwrap();
    link.sync();
    log.expect(&["q/gold 0>30 Replicate", "p/gold 500>470 Replicate", "paid unset>true Replicate"]);
    seen.expect(&["true", "30", "true"]);
}

#[test]
fn a_value_that_returns_to_what_was_acknowledged_is_still_sent() {
    let link = Link::joined();
    link.server.ledger().set("p", "gold", 6).unwrap();
    link.replica.apply(&link.next()).unwrap();
    link.server.ledger().set("p", "gold", 500).unwrap();
    link.sync();
    link.expect_equal();
}

#[test]
fn every_write_of_its_own_is_refused() {
    let link = Link::joined();
    for game in [&link.server, &link.client] {
        game.define("{'effects':[{'id':'haste','duration':5}]}");
    }
    link.server.effects().apply("p", "haste").unwrap();
    link.sync();
    let (client, snapshot, save) = (&link.client, link.client.snapshot().unwrap(), link.client.text());
    let spend = [steps::spend("p", "gold", 1)];
    let writes: [&dyn Fn() -> tally::Result<()>; 16] = [
        &|| client.ledger().add("new", "gold", 1).map(drop),
        &|| client.ledger().try_spend("p", "gold", 1).map(drop),
        &|| client.apply(&spend).map(drop),
        &|| client.flags().unset("met").map(drop),
        &|| client.attributes().set_base("p", "health", 3.0).map(drop),
        &|| client.consumption().add("wood", 1),
        &|| client.consumption().update(),
        &|| client.consumption().load_arrays(&[1], &[1]),
        &|| client.effects().remove("p", "haste").map(drop),
        &|| client.advance(1.0, 10.0).map(drop),
        &|| client.sections().set("notes", "mine"),
        &|| client.remove_entity("p"),
        &|| client.reset(Store::Flags),
        &|| client.load(Store::World, save.as_bytes(), LoadMode::Merge).map(drop),
        &|| client.rollback(&snapshot),
        &|| client.purge().map(drop),
    ];
    writes.iter().for_each(|write| mentions(client.refuses(ReadOnly, write), &["replica", "server"]));

    client.rehearse(&spend).unwrap();
    client.attributes().set_parent("pet", Some("p".into())).unwrap();
    client.flags().key("unheard of").unwrap();
    client.equip("p", "speed", 1.0);
    assert_eq!(client.attributes().effective("p", "speed"), Ok(3.5));
    link.expect_equal();
}

#[test]
fn parent_links_end_with_an_entity_that_the_server_removes_but_outlast_its_hiding() {
    let link = Link::joined();
    let (server, client) = (&link.server, &link.client);
    let pet_speed = || client.attributes().effective("pet", "speed").unwrap();
    let alone = pet_speed();
    for heir in [None, Some("heir")] {
        server.ledger().set("rider", "gold", 1).unwrap();
        link.sync();
        client.equip("rider", "speed", 1.0);
        client.attributes().set_parent("pet", Some("rider".into())).unwrap();
        for is_visible in [false, true] {
            link.feed.set_visible(tally::Scope::Entity("rider".into()), is_visible).unwrap();
            link.sync();
            assert!(pet_speed() > alone);
        }
        server.remove_entity("rider").unwrap();
        heir.inspect(|heir| _ = server.ledger().set(*heir, "gold", 1).unwrap());
        link.sync();
        assert_eq!(pet_speed(), alone, "with {heir:?} in its place");
    }
}

#[test]
fn after_a_restart_a_new_replica_hears_only_the_differences_and_an_ended_one_leaves_its_state() {
    let Link { server, client, replica, .. } = Link::joined();
    fails(InvalidArgument, client.create_replica());
    replica.destroy().unwrap();
    fails(InvalidHandle, replica.destroy());
    assert_eq!((client.is_replica(), client.ledger().add("mine", "gold", 4)), (Ok(false), Ok(4)));

    let restarted = Game::shop();
    restarted.restore(server.text()).unwrap();
    restarted.ledger().add("p", "gold", 1).unwrap();
    let link = Link::between(restarted, client);
    let log = link.client.watch_all();
    link.sync();
    log.expect(&["p/gold 500>501 Replicate", "mine/gold 4>0 Replicate"]);
    link.expect_equal();
}

#[test]
fn an_owner_is_handed_each_payload_and_can_neither_overwrite_nor_stop_it() {
    let (client, logged) = Game::logged();
    let (link, log) = (Link::between(Game::shop(), client), Log::default());
    let (lines, world) = (log.clone(), link.client.0);
    let owner = move |request: SectionRequest| match request {
        SectionRequest::Capture => world.sections().set("quests", "mine").map_err(|error| error.to_string()),
        SectionRequest::Check(payload) if *payload == "bad".into() => Err("unreadable".into()),
        SectionRequest::Check(_) => Ok(()),
        SectionRequest::Restore(payload) => {
            lines.push(String::from_utf8_lossy(payload.map_or(b"none", Payload::as_bytes)));
            Ok(())
        }
    };
    link.client.sections().own("quests", owner).unwrap();
    for payload in ["first", "bad"] {
        link.server.sections().set("quests", payload).unwrap();
        link.sync();
        link.expect_equal();
    }
    link.server.sections().remove("quests").unwrap();
    link.sync();
    log.expect(&["first", "none"]);
    mentions(logged.take().concat(), &["quests", "unreadable"]);
}

#[test]
fn a_refused_take_leaves_a_kept_counter() {
    let client = Game::new("{}");
    client.restore(Game::played().text()).unwrap();
    client.create_replica().unwrap();
    assert!(!client.kept_aside(Store::Consumption, None).unwrap().is_empty());
    client.refuses(ReadOnly, || client.take_kept_aside(Store::Consumption, None));
}
