//! Messages and answers that are cut, damaged, oversized or for another feed.

use tally::ErrorKind::{BadMessage, Limit, Mismatch};
use tally::limits;
use xxhash_rust::xxh3::xxh3_64;

use super::Link;
use super::play::{DEFINITIONS, Player};
use crate::support::{Game, fails, mentions};

/// Each shorter start of the bytes, and the bytes with each one changed.
fn spoilt(bytes: &[u8], change: u8) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len())
        .flat_map(move |at| [bytes[..at].to_vec(), [&bytes[..at], &[bytes[at] ^ change], &bytes[at + 1..]].concat()])
}

#[test]
fn no_cut_or_changed_byte_gets_past_the_checksums() {
    let link = Link::between(Game::played(), Game::shop());
    let message = link.next();
    spoilt(&message, 1).for_each(|bad| _ = link.client.refuses(BadMessage, || link.replica.apply(&bad)));
    let answer = link.replica.apply(&message).unwrap();
    spoilt(&answer, 1).for_each(|bad| _ = fails(BadMessage, link.feed.acknowledge(&bad)));
    fails(BadMessage, link.replica.apply(&answer));
    fails(Limit, link.feed.acknowledge(&message));
    fails(Limit, link.replica.apply(&vec![0; limits::MESSAGE_BYTES + 1]));
    assert_eq!(link.sync(), message);
    link.expect_equal();
}

#[test]
fn those_of_another_feed_are_refused() {
    let [link, other] = [Link::joined(), Link::joined()];
    other.server.ledger().add("p", "gold", 1).unwrap();
    let change = other.next();
    let whole = other.server.create_feed().unwrap().next().unwrap().unwrap();
    for message in [&change, &whole] {
        mentions(link.client.refuses(BadMessage, || link.replica.apply(message)), &["another feed"]);
    }
    mentions(fails(BadMessage, link.feed.acknowledge(&other.replica.apply(&change).unwrap())), &["another feed"]);
    link.expect_equal();

    let fresh = Game::shop();
    let replica = fresh.create_replica().unwrap();
    mentions(fresh.refuses(BadMessage, || replica.apply(&change)), &["new feed"]);
}

fn sealed(content: &[u8]) -> Vec<u8> {
    [content, &xxh3_64(content).to_le_bytes()].concat()
}

#[test]
fn an_answer_to_a_message_that_was_never_sent_is_refused() {
    let link = Link::between(Game::played(), Game::shop());
    let mut answer = link.replica.apply(&link.next()).unwrap();
    answer[10] += 1;
    mentions(fails(BadMessage, link.feed.acknowledge(&sealed(&answer[..18]))), &["not sent"]);
    link.sync();
}

#[test]
fn with_a_right_checksum_it_is_refused_whole_or_leaves_a_state_that_can_be_saved() {
    let link = Link::new(DEFINITIONS);
    let mut player = Player::new(link.server.0, 3);
    let [first, second] = [150, 40].map(|acts| {
        (0..acts).for_each(|_| player.act());
        link.sync()
    });
    let (client, loader) = (Game::new(DEFINITIONS), Game::new(DEFINITIONS));
    for (before, good) in [(None, &first), (Some(&first), &second)] {
        for bad in [1, 0x80].into_iter().flat_map(|change| spoilt(&good[..good.len() - 8], change)) {
            let replica = client.create_replica().unwrap();
            before.into_iter().for_each(|before| _ = replica.apply(before).unwrap());
            let text = client.text();
            match replica.apply(&sealed(&bad)) {
                Ok(_) => _ = loader.restore(client.text()).unwrap(),
                Err(error) => {
                    assert!([BadMessage, Limit, Mismatch].contains(&error.kind()), "{error}");
                    assert_eq!(client.text(), text);
                    for good in [good, &second] {
                        replica.apply(good).unwrap();
                    }
                    assert_eq!(client.state_hash(), link.server.state_hash());
                }
            }
            replica.destroy().unwrap();
        }
    }
}
