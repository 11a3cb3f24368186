//! A message or an answer with a right checksum is either refused and changes nothing, or is taken. A replica that
//! takes one can still be saved, loaded and played.
#![no_main]

mod checks;
#[path = "../../tests/core/replication/play.rs"]
mod play;

use std::sync::LazyLock;

use tally::{Filter, LoadMode, Store, World};
use xxhash_rust::xxh3::xxh3_64;

/// The bytes at a message's start that are never edited: its signature, its basis and the feed's id.
const KEPT_START: usize = 10;

fn new_world() -> World {
    let world = World::new().unwrap();
    world.define_all(play::DEFINITIONS.as_bytes()).unwrap();
    world
}

/// Each four bytes of `edits` overwrite, insert or remove one byte. The checksum is then made right again.
fn edited(good: &[u8], edits: &[u8], start: usize) -> Vec<u8> {
    let mut bytes = good[..good.len() - 8].to_vec();
    for &[verb, low, high, byte] in edits.as_chunks().0 {
        let at = start + usize::from(u16::from_le_bytes([low, high])) % (bytes.len() - start + 1);
        match verb % 4 {
            0 | 1 if at < bytes.len() => bytes[at] = byte,
            2 if at < bytes.len() => _ = bytes.remove(at),
            _ => bytes.insert(at, byte),
        }
    }
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// A whole message and two that build on it, each with the server's hash.
type Game = Vec<(Vec<u8>, i64)>;

fn record(seed: u64) -> Game {
    let server = new_world();
    let (feed, mut player) = (server.create_feed().unwrap(), play::Player::new(server, seed));
    let messages = std::iter::repeat_with(|| {
        (0..30).for_each(|_| player.act());
        let message = feed.next().unwrap()?;
        feed.mark_delivered().unwrap();
        Some((message, server.state_hash().unwrap()))
    });
    messages.flatten().take(3).collect()
}

fn check_message(game: &Game, position: usize, edits: &[u8]) {
    let client = new_world();
    let replica = client.create_replica().unwrap();
    for store in [Store::Ledger, Store::Flags, Store::Attributes, Store::Effects] {
        client.subscribe(&Filter::new(store), |_| {}).unwrap();
    }
    game[..position].iter().for_each(|(message, _)| _ = replica.apply(message).unwrap());
    let ((good, servers_hash), before) = (&game[position], client.state_hash());
    assert!(replica.apply(edits).is_err());
    if replica.apply(&edited(good, edits, KEPT_START)).is_ok() {
        let _ = replica.apply(&game[position + 1].0);
        replica.destroy().unwrap();
        checks::saves::play(client);
        client.load(Store::World, &client.save_compact().unwrap(), LoadMode::Replace).unwrap();
    } else {
        assert_eq!(client.state_hash(), before);
        replica.apply(good).unwrap();
        assert_eq!(client.state_hash(), Ok(*servers_hash));
    }
    client.destroy().unwrap();
}

/// At worst the feed takes an edited answer for the true one, or for a request to start again.
fn check_answer(edits: &[u8]) {
    let [server, client] = [(); 2].map(|()| new_world());
    let (feed, replica) = (server.create_feed().unwrap(), client.create_replica().unwrap());
    assert!(feed.acknowledge(edits).is_err());
    for amount in [1, 2] {
        server.ledger().set("player", "gold", amount).unwrap();
        let answer = replica.apply(&feed.next().unwrap().unwrap()).unwrap();
        assert_eq!(client.state_hash(), server.state_hash());
        let _ = feed.acknowledge(&edited(&answer, edits, 0));
    }
    [server, client].into_iter().for_each(|world| world.destroy().unwrap());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| (0..64).map(record).collect());
    match *input {
        [0, ref edits @ ..] => check_answer(edits),
        [game, ref edits @ ..] => check_message(&GAMES[usize::from(game % 64)], usize::from(game >> 7), edits),
        [] => {}
    }
});
