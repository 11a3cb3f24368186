//! What messages cost.

use tally::{QuantityDefinition, Scope, Store, limits};

use super::Link;
use super::play::Random;
use crate::support::process::capped;

fn crowd(entities: usize, random: &mut Random) -> Link {
    let link = Link::new("{}");
    for id in (0..16).map(|id| format!("quantity{id}")) {
        for game in [&link.server, &link.client] {
            game.ledger().define(QuantityDefinition::new(&id)).unwrap();
        }
    }
    (0..entities * 16).for_each(|slot| write(&link, slot, random));
    link
}

fn write(link: &Link, slot: usize, random: &mut Random) {
    let (entity, id) = (format!("entity{}", slot / 16), format!("quantity{}", slot % 16));
    link.server.ledger().set(&entity, &id, random.below(10_000) as i64).unwrap();
}

#[test]
fn a_thousand_entities_join_in_41_kb_and_a_hundred_changes_take_400_bytes() {
    let random = &mut Random(1);
    let link = crowd(1000, random);
    let join = link.sync().len();
    let mut round = |_| {
        (0..100).for_each(|_| write(&link, random.below(16_000), random));
        link.sync().len()
    };
    let longest = (0..200).map(&mut round).max().unwrap();
    println!("{join} bytes to join, and at most {longest} for 100 changes");
    assert!(join <= 41_000 && longest <= 400, "{join} and {longest} bytes");
    link.expect_equal();
}

#[test]
fn a_rollback_and_a_load_send_only_what_they_changed() {
    let random = &mut Random(2);
    let link = crowd(1000, random);
    link.server.restore(link.server.text()).unwrap();
    link.sync();
    let (snapshot, save) = (link.server.snapshot().unwrap(), link.server.text());
    let replacements: [&dyn Fn(); 2] =
        [&|| link.server.rollback(&snapshot).unwrap(), &|| _ = link.server.restore(&save).unwrap()];
    for replace in replacements {
        (0..10).for_each(|_| write(&link, random.below(16_000), random));
        link.sync();
        replace();
        assert!(link.sync().len() < 100);
        link.expect_equal();
    }
}

#[test]
fn a_large_section_is_sent_only_until_it_has_arrived_and_time_passes_in_a_few_bytes() {
    let link = Link::new("{'effects':[{'id':'haste','duration':100}]}");
    link.server.sections().set("map", &vec![7; 1 << 20][..]).unwrap();
    (0..1000).for_each(|number| _ = link.server.effects().apply(&format!("entity{number}"), "haste").unwrap());
    let first = link.next();
    assert_eq!(link.next(), first);
    link.feed.mark_delivered().unwrap();
    assert_eq!(link.feed.next(), Ok(None));
    link.server.advance(0.016, 0.0).unwrap();
    let second = link.next();
    assert!(first.len() > 1 << 20 && second.len() < 40, "{}", second.len());

    // The second message arrives before the first, which it builds on.
    link.carry(&second);
    assert_eq!(link.client.sections().get("map"), Ok(None));
    link.carry(&first);
    link.sync();
    link.expect_equal();
}

#[test]
fn hiding_all_entities_and_showing_the_same_ones_sends_nothing() {
    let link = crowd(10, &mut Random(3));
    let choose = || {
        link.feed.hide(Scope::AllEntities).unwrap();
        for entity in ["entity1", "entity2"] {
            link.feed.show(Scope::Entity(entity.into())).unwrap();
        }
        link.feed.show(Scope::Store(Store::Ledger)).unwrap();
    };
    choose();
    link.sync();
    choose();
    assert_eq!(link.feed.next(), Ok(None));
}

#[test]
#[ignore = "it takes much memory"]
fn past_its_backlog_a_feed_sends_the_whole_view_and_past_the_queue_a_replica_tells_of_a_reload() {
    capped(2048, 120, || {
        let link = crowd(1, &mut Random(4));
        link.sync();
        let log = link.client.watch_all();
        (16..limits::EVENTS_HELD.max(limits::FEED_BACKLOG) + 1000).for_each(|slot| write(&link, slot, &mut Random(5)));
        link.sync();
        log.expect(&["reloaded World Replicate"]);
        assert_eq!(link.client.state_hash(), link.server.state_hash());
    });
}
