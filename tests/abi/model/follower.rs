//! The rule for replicas: whatever the link has lost or delayed, a few messages make one equal to its server.

use tally::ffi::*;

use super::actions::Fate;
use super::client::Client;
use super::naive::Model;
use super::remembered::Remembered;
use crate::calls::{get, hash, items, ok};

pub struct Follower {
    server: Client,
    feed: tally_feed,
    client: Client,
    replica: tally_replica,
    remembered: Remembered,
    delayed: Option<Vec<u8>>,
}

impl Follower {
    pub fn connect(server: Client, host: tally_host, model: &Model) -> Self {
        let client = Client::create(host);
        let feed = get(|out| unsafe { tally_feed_create(server.0, out) });
        let replica = get(|out| unsafe { tally_replica_create(client.0, out) });
        let mut follower = Self { server, feed, client, replica, remembered: Remembered::new(client), delayed: None };
        follower.define(model);
        follower
    }

    /// In another order than the server's, so that their indexes differ.
    pub fn define(&mut self, model: &Model) {
        model.quantities.iter().rev().for_each(|own| self.client.define_quantity(own));
        model.attributes.iter().rev().for_each(|own| self.client.define_attribute(own));
        model.resources.iter().rev().for_each(|id| self.client.define_resource(id));
        model.effects.iter().rev().for_each(|own| self.client.define_effect(own).unwrap());
        model.declared.values().for_each(|own| self.client.define_flag(own));
        self.client.configure(model.settings);
        // It may be for the former definitions, and would rightly be refused.
        self.delayed = None;
    }

    pub fn send(&mut self, fate: Fate, model: &Model) {
        let Some(message) = self.next() else { return self.catch_up(model) };
        match fate {
            Fate::Lost => {}
            Fate::Unanswered => _ = self.apply(&message),
            Fate::Delayed => self.delayed.replace(message).iter().for_each(|earlier| self.exchange(earlier)),
            Fate::Reliable => {
                ok(tally_feed_mark_delivered(self.server.0, self.feed));
                self.exchange(&message);
            }
            Fate::Answered => {
                self.exchange(&message);
                self.catch_up(model);
            }
        }
    }

    /// A replica that a definition has put out of step needs one message to ask for the whole view, and one to get it.
    pub fn catch_up(&self, model: &Model) {
        std::iter::from_fn(|| self.next()).take(2).for_each(|message| self.exchange(&message));
        assert_eq!(self.next(), None);
        assert_eq!(hash(self.client.0), hash(self.server.0), "the replica's hash");
        self.remembered.check(model);
    }

    pub fn end(self) {
        ok(tally_world_destroy(self.client.0));
    }

    fn next(&self) -> Option<Vec<u8>> {
        let message = Some(get(|out| unsafe { tally_feed_next(self.server.0, self.feed, out) }));
        let tally_string { text, buffer } = message.filter(|message| message.text.length > 0)?;
        let bytes = unsafe { items(text.data.cast(), text.length) }.to_vec();
        ok(tally_buffer_free(buffer));
        Some(bytes)
    }

    fn apply(&self, message: &[u8]) -> tally_answer {
        get(|out| unsafe { tally_replica_apply(self.client.0, self.replica, &bytes(message), out) })
    }

    fn exchange(&self, message: &[u8]) {
        ok(unsafe { tally_feed_acknowledge(self.server.0, self.feed, &bytes(&self.apply(message).bytes)) });
    }
}

fn bytes(bytes: &[u8]) -> tally_text {
    tally_text { data: bytes.as_ptr().cast(), length: bytes.len() as u32, encoding: TALLY_UTF8 }
}
