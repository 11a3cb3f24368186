//! A message or an answer with a right checksum is either refused and changes nothing, or is taken. A replica that
//! takes one can still be saved and loaded.
#![no_main]

#[path = "../../tests/core/replication/play.rs"]
mod play;

use tally::{Filter, LoadMode, Store, World};
use xxhash_rust::xxh3::xxh3_64;

/// The signature, the basis and the feed's id.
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

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[seed, mode], edits)) = input.split_first_chunk() else { return };
    let [server, client, loader] = [(); 3].map(|()| new_world());
    let (feed, replica) = (server.create_feed().unwrap(), client.create_replica().unwrap());
    for store in [Store::Ledger, Store::Flags, Store::Attributes, Store::Effects] {
        client.subscribe(&Filter::new(store), |_| {}).unwrap();
    }
    let mut player = play::Player::new(server, seed.into());
    (0..40).for_each(|_| player.act());
    if mode & 1 == 1 {
        let answer = replica.apply(&feed.next().unwrap().unwrap()).unwrap();
        // At worst the feed takes it for the true one, or for a request to start again.
        let _ = feed.acknowledge(&edited(&answer, &edits[..edits.len().min(usize::from(mode >> 4))], 0));
        feed.acknowledge(&answer).unwrap();
        (0..20).for_each(|_| player.act());
    }
    if let Some(good) = feed.next().unwrap() {
        let before = client.state_hash().unwrap();
        assert!(replica.apply(input).is_err() && feed.acknowledge(input).is_err());
        if replica.apply(&edited(&good, edits, KEPT_START)).is_ok() {
            loader.load(Store::World, &client.save_compact().unwrap(), LoadMode::Replace).unwrap();
        } else {
            assert_eq!(client.state_hash().unwrap(), before);
            replica.apply(&good).unwrap();
            assert_eq!(client.state_hash(), server.state_hash());
        }
    }
    [server, client, loader].into_iter().for_each(|world| world.destroy().unwrap());
});
