//! Seeded games over a link that loses, repeats and reorders, while the views change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::Mutex;
use tally::{Cause, Feed, Filter, Replica, SaveContents, SavedValue, Scope, Store, Value, World, limits};

use super::contains;
use super::play::{DEFINITIONS, ENTITIES, Player, Random};
use crate::support::Game;

/// Where an answer says which message the replica holds.
const TICK: std::ops::Range<usize> = 10..18;
const STORES: [Store; 6] =
    [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes, Store::Sections, Store::Effects];

/// The rules of a view, as the docs give them.
#[derive(Default)]
struct NaiveView {
    hidden_stores: Vec<Store>,
    hidden_entities: BTreeSet<&'static str>,
    hides_new_entities: bool,
    /// Whether each is shown. The empty one stands for all ids.
    prefixes: BTreeMap<&'static str, bool>,
}

impl NaiveView {
    fn change(&mut self, feed: Feed, random: &mut Random) {
        let is_shown = random.below(5) < 3;
        let scope = match random.below(12) {
            0 => {
                let store = random.pick(&STORES);
                self.hidden_stores.retain(|&other| other != store);
                self.hidden_stores.extend((!is_shown).then_some(store));
                Scope::Store(store)
            }
            1 => {
                self.hidden_stores.clear();
                return feed.show(Scope::Store(Store::World)).unwrap();
            }
            2 | 3 => {
                let prefix = random.pick(&["hidden", "hidden.open", "gol"]);
                self.prefixes.insert(prefix, is_shown);
                Scope::Prefix(prefix)
            }
            4 => {
                self.prefixes = [("", is_shown)].into();
                Scope::AllIds
            }
            5 => {
                self.hides_new_entities = !is_shown;
                self.hidden_entities = ENTITIES.into_iter().filter(|_| !is_shown).collect();
                Scope::AllEntities
            }
            _ => {
                let entity = random.pick(&ENTITIES);
                _ = if is_shown { self.hidden_entities.remove(entity) } else { self.hidden_entities.insert(entity) };
                Scope::Entity(entity.into())
            }
        };
        feed.set_visible(scope, is_shown).unwrap();
    }

    fn shows_id(&self, id: &str) -> bool {
        let covers = |prefix: &&str| prefix.is_empty() || id == *prefix || id.starts_with(&format!("{prefix}."));
        self.prefixes.iter().rfind(|(prefix, _)| covers(prefix)).is_none_or(|(_, &is_shown)| is_shown)
    }

    fn shows(&self, SavedValue { store, entity, id, .. }: &SavedValue) -> bool {
        if *store == Store::World {
            let hides_ids = self.prefixes.values().any(|is_shown| !is_shown);
            let hides_entities = self.hides_new_entities || !self.hidden_entities.is_empty();
            return id.is_empty() || !hides_ids && !hides_entities && self.hidden_stores.is_empty();
        }
        !self.hidden_stores.contains(store)
            && !self.hidden_entities.contains(entity.as_str())
            && (id.is_empty() || self.shows_id(id))
    }

    fn check_nothing_hidden_is_in(&self, message: &[u8]) {
        let ids = ["karma", "plot", "luck", "curse", "iron"].map(|end| (end, format!("hidden.{end}")));
        let ids = ids.into_iter().filter(|(_, id)| !self.shows_id(id)).map(|(end, _)| end);
        for name in self.hidden_entities.iter().copied().chain(ids) {
            assert!(!contains(message, name), "'{name}' is hidden");
        }
    }
}

fn values(world: World) -> Vec<SavedValue> {
    SaveContents::read(&world.save_compact().unwrap()).unwrap().values().collect()
}

#[derive(Clone)]
struct Sent {
    number: usize,
    bytes: Vec<u8>,
    /// What the server had in view when it was written.
    state: Arc<Vec<SavedValue>>,
}

/// Each quantity, flag, base and count of stacks, as a client's handlers last heard it.
type Heard = Arc<Mutex<BTreeMap<(u8, String, String), Value>>>;

struct Client {
    game: Game,
    feed: Feed,
    replica: Replica,
    view: NaiveView,
    has_reliable_channel: bool,
    messages: Vec<Sent>,
    reliable: Vec<Sent>,
    answers: Vec<Vec<u8>>,
    last_answer: Vec<u8>,
    sent: usize,
    /// The latest message that it has taken.
    held: Option<Sent>,
    heard: Heard,
}

impl Client {
    fn new(server: World, has_reliable_channel: bool) -> Self {
        let (game, heard) = (Game::new(DEFINITIONS), Heard::default());
        for store in [Store::Ledger, Store::Flags, Store::Attributes, Store::Effects] {
            let heard = heard.clone();
            let handler = move |changes: &[tally::Change]| {
                for change in changes.iter().filter(|change| change.cause == Cause::Replicate) {
                    let place = (store as u8, change.entity.name.to_string(), change.id.name.to_string());
                    heard.lock().insert(place, change.new.clone());
                }
            };
            game.subscribe(&Filter::new(store), handler).unwrap();
        }
        let (feed, replica) = (server.create_feed().unwrap(), game.create_replica().unwrap());
        let (view, messages, reliable, answers) = Default::default();
        Self {
            game,
            feed,
            replica,
            view,
            has_reliable_channel,
            messages,
            reliable,
            answers,
            last_answer: vec![0; limits::ANSWER_BYTES],
            sent: 0,
            held: None,
            heard,
        }
    }

    fn send(&mut self, is_reliable: bool) {
        let mut state = values(self.feed.world);
        state.retain(|value| self.view.shows(value));
        let Some(bytes) = self.feed.next().unwrap() else {
            // All has arrived, or will by the reliable channel.
            let last = self.reliable.iter().chain(&self.held).max_by_key(|sent| sent.number);
            return assert_eq!(*last.unwrap().state, state);
        };
        self.view.check_nothing_hidden_is_in(&bytes);
        self.sent += 1;
        let sent = Sent { number: self.sent, bytes, state: state.into() };
        if is_reliable {
            self.feed.mark_delivered().unwrap();
            self.reliable.push(sent);
        } else {
            self.messages.push(sent);
        }
    }

    fn receive(&mut self, sent: Sent) {
        let answer = Vec::from(self.replica.apply(&sent.bytes).unwrap());
        let state = values(self.game.0);
        let is_later = self.held.as_ref().is_none_or(|held| held.number < sent.number);
        // One that has overtaken a reliable message may have to be passed over, which the answer shows.
        let may_wait = self.reliable.first().is_some_and(|first| first.number < sent.number);
        if is_later && !(may_wait && answer[TICK] == self.last_answer[TICK]) {
            self.held = Some(sent);
        }
        self.last_answer.clone_from(&answer);
        self.answers.push(answer);
        self.held.iter().for_each(|held| assert_eq!(state, *held.state));
        self.check_heard();
    }

    fn receive_reliable(&mut self) {
        let first = self.reliable.remove(0);
        self.receive(first);
    }

    fn check_heard(&self) {
        let (world, heard) = (self.game.0, self.heard.lock());
        let check = |store: Store, entity: &str, id: &str, unheard: Value, read: Value| {
            assert_eq!(*heard.get(&(store as u8, entity.into(), id.into())).unwrap_or(&unheard), read, "{entity}/{id}");
        };
        for entity in ENTITIES {
            let stacks = i64::from(world.effects().status(entity, "wage").unwrap().stacks);
            check(Store::Effects, entity, "wage", 0.into(), stacks.into());
            check(
                Store::Ledger,
                entity,
                "hidden.karma",
                10.into(),
                world.ledger().get(entity, "hidden.karma").unwrap().into(),
            );
            check(
                Store::Attributes,
                entity,
                "speed",
                5.0.into(),
                world.attributes().base(entity, "speed").unwrap().into(),
            );
        }
        check(Store::Flags, "", "lives", 3.into(), world.flags().get("lives").unwrap());
        check(Store::Flags, "", "met", Value::None, world.flags().get("met").unwrap());
    }

    fn step(&mut self, random: &mut Random) {
        match random.below(12) {
            0..4 => self.send(self.has_reliable_channel && random.below(3) == 0),
            4..8 => any_of(&mut self.messages, random).into_iter().for_each(|sent| self.receive(sent)),
            8 if !self.reliable.is_empty() => self.receive_reliable(),
            _ => any_of(&mut self.answers, random).iter().for_each(|answer| self.feed.acknowledge(answer).unwrap()),
        }
    }

    /// Lets one message through, with everything in view.
    fn finish(&mut self) {
        while !self.reliable.is_empty() {
            self.receive_reliable();
        }
        self.view = NaiveView::default();
        for scope in [Scope::Store(Store::World), Scope::AllEntities, Scope::AllIds] {
            self.feed.show(scope).unwrap();
        }
        self.messages.clear();
        self.send(false);
        self.messages.pop().into_iter().for_each(|sent| self.receive(sent));
        let server = self.feed.world;
        assert_eq!(self.game.state_hash(), server.state_hash());
        assert_eq!(self.game.kept_aside(Store::World, None), server.kept_aside(Store::World, None));
        self.answers.iter().for_each(|answer| self.feed.acknowledge(answer).unwrap());
        assert_eq!(self.feed.next(), Ok(None));
    }
}

/// Loses one, or gives one, which may stay to come again.
fn any_of<T: Clone>(in_flight: &mut Vec<T>, random: &mut Random) -> Option<T> {
    let at = random.below(in_flight.len().max(1));
    match random.below(4) {
        _ if in_flight.is_empty() => None,
        0 => in_flight.get(at).cloned(),
        fate => Some(in_flight.swap_remove(at)).filter(|_| fate != 1),
    }
}

fn simulate(seed: u64) {
    println!("seed {seed}");
    let server = Game::new(DEFINITIONS);
    let mut player = Player::new(server.0, seed);
    let mut clients = vec![Client::new(server.0, false), Client::new(server.0, seed.is_multiple_of(2))];
    for turn in 0..400 {
        (0..player.random.below(4)).for_each(|_| player.act());
        let random = &mut player.random;
        if turn == 100 {
            // One joins late, and one is fed by another client.
            clients.extend([Client::new(server.0, true), Client::new(clients[0].game.0, false)]);
        }
        for (position, client) in clients.iter_mut().enumerate() {
            if position > 0 && random.below(8) == 0 {
                client.view.change(client.feed, random);
            }
            (0..2).for_each(|_| client.step(random));
        }
    }
    clients.iter_mut().for_each(Client::finish);
}

#[test]
fn a_replica_always_holds_what_the_server_once_showed_it_and_catches_up_with_one_message() {
    (0..12).for_each(simulate);
}

#[test]
#[ignore = "it takes minutes"]
fn a_replica_holds_what_the_server_showed_it_in_a_thousand_more_games() {
    (12..1012).for_each(simulate);
}
