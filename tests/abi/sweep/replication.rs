//! The arguments of feeds and replicas.

use std::ptr::null;

use tally::ffi::*;
use tally::{Feed, Key, World, limits};

use super::arguments::{Arguments, BAD_ARGUMENT};
use super::fixture::{DEFINITIONS, Kind};
use crate::calls::*;

/// Gives another world with the fixture's definitions for as long as `act` runs.
fn elsewhere<T>(act: impl FnOnce(World) -> T) -> T {
    let world = World(Key(create_world(0, DEFINITIONS)));
    let outcome = act(world);
    world.destroy().unwrap();
    outcome
}

impl Arguments<'_> {
    fn own_world(&self) -> World {
        World(Key(self.own.good(Kind::World)))
    }

    fn handle_in_world(&self, good: Key, stale: Key, foreign: Key) -> u64 {
        self.handle(good.0, [stale.0, foreign.0, self.own.good(Kind::Subscription)])
    }

    pub fn good_feed(&self) -> Feed {
        self.own_world().create_feed().unwrap()
    }

    pub fn varied_feed(&self, good: Feed) -> tally_feed {
        let stale = self.good_feed();
        stale.destroy().unwrap();
        self.handle_in_world(good.key, stale.key, elsewhere(|world| world.create_feed().unwrap().key))
    }

    pub fn feed(&self) -> tally_feed {
        self.varied_feed(self.good_feed())
    }

    pub fn replica(&self) -> tally_replica {
        let stale = self.own_world().create_replica().unwrap();
        stale.destroy().unwrap();
        let good = self.own_world().create_replica().unwrap();
        self.handle_in_world(good.key, stale.key, elsewhere(|world| world.create_replica().unwrap().key))
    }

    pub fn entity_scope(&self) -> *const tally_scope {
        let kind = self.constant(TALLY_SCOPE_ENTITY, "TALLY_SCOPE_");
        self.one(tally_scope { kind, name: self.written_ref(Kind::Entity), ..Default::default() })
    }

    pub fn prefix_scope(&self) -> *const tally_scope {
        let name = tally_ref { key: 0, name: self.new_name("secret") };
        self.one(tally_scope { kind: TALLY_SCOPE_PREFIX, name, ..Default::default() })
    }

    pub fn message(&self) -> *const tally_text {
        let message = elsewhere(|world| {
            world.ledger().set("bank", "gold", 7).unwrap();
            world.create_feed().unwrap().next().unwrap().unwrap()
        });
        self.checked_bytes(&message, limits::MESSAGE_BYTES)
    }

    pub fn answer(&self, feed: Feed) -> *const tally_text {
        let message = feed.next().unwrap().unwrap();
        self.checked_bytes(
            &elsewhere(|world| world.create_replica().unwrap().apply(&message).unwrap()),
            limits::ANSWER_BYTES,
        )
    }

    fn checked_bytes(&self, bytes: &[u8], limit: usize) -> *const tally_text {
        let (good, mut damaged) = (self.kept_text(bytes), bytes.to_vec());
        damaged[bytes.len() / 2] ^= 1;
        let variations = [
            ("empty", text(""), TALLY_ERROR_BAD_MESSAGE),
            ("cut", self.kept_text(&bytes[..bytes.len() - 1]), TALLY_ERROR_BAD_MESSAGE),
            ("damaged", self.kept_text(&damaged), TALLY_ERROR_BAD_MESSAGE),
            ("a length just past the limit", tally_text { length: limit as u32 + 1, ..good }, TALLY_ERROR_LIMIT),
            ("UTF-16", tally_text { encoding: TALLY_UTF16, ..good }, BAD_ARGUMENT),
            ("null data", tally_text { data: null(), ..good }, BAD_ARGUMENT),
        ];
        self.one(self.vary(good, variations))
    }
}
