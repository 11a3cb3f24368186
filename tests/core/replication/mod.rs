//! Feeds and replicas.

mod bad_input;
mod bad_link;
mod clients;
mod definitions;
mod play;
mod sizes;
mod views;

use tally::{Feed, Replica};

use crate::support::Game;

/// A server, a client with the same definitions, and a link that loses nothing.
struct Link {
    server: Game,
    client: Game,
    feed: Feed,
    replica: Replica,
}

impl Link {
    fn new(definitions: &str) -> Self {
        Self::between(Game::new(definitions), Game::new(definitions))
    }

    fn between(server: Game, client: Game) -> Self {
        Self { feed: server.create_feed().unwrap(), replica: client.create_replica().unwrap(), server, client }
    }

    /// The shop with something in every store, which the client has been sent.
    fn joined() -> Self {
        let link = Self::between(Game::played(), Game::shop());
        link.sync();
        link
    }

    #[track_caller]
    fn next(&self) -> Vec<u8> {
        self.feed.next().unwrap().expect("the feed should have a message")
    }

    /// Carries one message and its answer, and returns the message.
    #[track_caller]
    fn sync(&self) -> Vec<u8> {
        let message = self.next();
        self.carry(&message);
        message
    }

    #[track_caller]
    fn carry(&self, message: &[u8]) {
        self.feed.acknowledge(&self.replica.apply(message).unwrap()).unwrap();
    }

    #[track_caller]
    fn expect_equal(&self) {
        assert_eq!((self.client.text(), self.client.state_hash()), (self.server.text(), self.server.state_hash()));
        assert_eq!(self.feed.next(), Ok(None));
    }
}

fn contains(message: &[u8], text: &str) -> bool {
    message.windows(text.len()).any(|window| window == text.as_bytes())
}
