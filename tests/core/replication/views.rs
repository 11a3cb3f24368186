//! Showing and hiding.

use tally::ErrorKind::{InvalidArgument, InvalidHandle, InvalidKey, Limit};
use tally::{Scope, Store};

use super::{Link, contains};
use crate::support::{Game, crossing, fails, rows};

#[test]
fn what_is_hidden_needs_no_definition_is_never_named_and_causes_no_message() {
    let link = Link::between(
        Game::new("{'quantities':[{'id':'gold'},{'id':'Secret.Bribe'},{'id':'secretary'},{'id':'secret.known.fact'}]}"),
        Game::new("{'quantities':[{'id':'gold'},{'id':'secretary'},{'id':'secret.known.fact'}]}"),
    );
    for scope in [Scope::Prefix("SECRET."), Scope::Entity("traitor".into()), Scope::Store(Store::Flags)] {
        link.feed.hide(scope).unwrap();
    }
    link.feed.show(Scope::Prefix("secret.known")).unwrap();
    let write_hidden = |value: i64| {
        link.server.ledger().set("mayor", "secret.bribe", value).unwrap();
        link.server.ledger().set("traitor", "gold", value).unwrap();
        link.server.flags().set("murderer", value).unwrap();
    };
    write_hidden(1);
    for id in ["gold", "secretary", "secret.known.fact"] {
        link.server.ledger().set("p", id, 2).unwrap();
    }
    let message = link.sync();
    assert!(!["bribe", "mayor", "traitor", "murderer"].iter().any(|name| contains(&message, name)));
    assert_eq!(rows(link.client.ledger().all_touched()), ["p/gold=2", "p/secretary=2", "p/secret.known.fact=2"]);
    write_hidden(3);
    assert_eq!(link.feed.next(), Ok(None));
}

#[test]
fn an_entity_that_leaves_is_heard_but_crosses_no_threshold_and_keeps_its_key() {
    let link = Link::joined();
    let (key, log) = (link.client.entity_key("p").unwrap(), link.client.watch_all());
    let crossings = link.client.watch(crossing("gold", 1));
    link.feed.hide(Scope::Entity("p".into())).unwrap();
    link.sync();
    log.expect(&["p/gold 500>0 Replicate", "p/speed 2.5>1.0 Replicate"]);
    crossings.expect(&[]);

    link.feed.show(Scope::Entity(link.server.entity_key("p").unwrap().into())).unwrap();
    link.sync();
    assert_eq!(link.client.ledger().get(key, "gold"), Ok(500));
    link.server.ledger().reset("p", "gold").unwrap();
    link.server.attributes().reset_base("p", "speed").unwrap();
    link.sync();
    crossings.expect(&["p/gold 0>500 Replicate", "p/gold 500>0 Replicate"]);
    link.client.remove_entity(key).unwrap();
    fails(InvalidKey, link.client.ledger().get(key, "gold"));
}

#[test]
fn a_bad_scope_or_handle_is_refused() {
    let link = Link::joined();
    fails(InvalidArgument, link.feed.hide(Scope::Prefix(".")));
    fails(InvalidArgument, link.feed.hide(Scope::Entity("".into())));
    fails(Limit, link.feed.hide(Scope::Prefix(&"x".repeat(2000))));
    link.expect_equal();
    link.feed.destroy().unwrap();
    fails(InvalidHandle, link.feed.next());
    link.server.create_feed().unwrap();
    fails(InvalidHandle, link.feed.hide(Scope::AllIds));
}
