//! What feeds and replicas cost: among themselves, and beside @colyseus/schema.

use std::cell::{Cell, LazyCell};
use std::process::Command;
use std::time::{Duration, Instant};

use tally::{Feed, Replica};

use crate::clock::median;
use crate::population::{Population, WIDTH, scramble};
use crate::report::{Figure, Report};
use crate::scaling::{self, ratio};

const CHANGES: usize = 100;
const FEEDS: usize = 64;

/// A server whose values are random, and below 10,000.
struct Server {
    population: Population,
    names: Vec<String>,
    draws: Cell<usize>,
}

impl Server {
    fn new(entities: usize) -> Self {
        let names = Vec::from_iter((0..entities).map(|number| format!("entity{number}")));
        let server = Self { population: Population::empty(1, WIDTH), names, draws: Cell::new(0) };
        (0..entities * WIDTH).for_each(|slot| server.write(slot));
        server
    }

    fn below(&self, limit: usize) -> usize {
        scramble(self.draws.replace(self.draws.get() + 1)) % limit
    }

    fn write(&self, slot: usize) {
        let (entity, id) = (&self.names[slot / WIDTH], self.population.quantities_of(0)[slot % WIDTH]);
        self.population.world.ledger().set(entity, id, self.below(10_000) as i64).unwrap();
    }

    fn change(&self) {
        (0..CHANGES).for_each(|_| self.write(self.below(self.names.len() * WIDTH)));
    }

    fn feed(&self) -> Feed {
        self.population.world.create_feed().unwrap()
    }
}

struct Client {
    population: Population,
    replica: Replica,
}

impl Client {
    fn new() -> Self {
        let population = Population::empty(1, WIDTH);
        Self { replica: population.world.create_replica().unwrap(), population }
    }

    /// Carries one message. Gives its bytes, the server's time for it and for its answer, and the client's time.
    fn follow(&self, feed: Feed) -> (usize, [Duration; 2]) {
        let (message, writing) = timed(|| feed.next().unwrap().unwrap());
        let (answer, applying) = timed(|| self.replica.apply(&message).unwrap());
        (message.len(), [writing + timed(|| feed.acknowledge(&answer).unwrap()).1, applying])
    }

    fn check_equals(&self, server: &Server) {
        assert_eq!(self.population.world.state_hash(), server.population.world.state_hash());
    }
}

/// Wall time, as Node measures it.
fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The time of a round of changes for all the feeds. One has a replica, and the others a reliable channel.
fn feeds_round(entities: usize, rolls_back: bool) -> Duration {
    let (server, client) = (Server::new(entities), Client::new());
    let (world, followed) = (server.population.world, server.feed());
    let others = Vec::from_iter((1..FEEDS).map(|_| server.feed()));
    let snapshot = rolls_back.then(|| world.snapshot().unwrap());
    let round = |_| {
        snapshot.iter().for_each(|snapshot| world.rollback(snapshot).unwrap());
        server.change();
        let send = |feed: &Feed| feed.next().unwrap().map(|_| feed.mark_delivered().unwrap()).unwrap();
        timed(|| others.iter().for_each(send)).1 + client.follow(followed).1[0]
    };
    let time = median((0..300).map(round));
    client.check_equals(&server);
    time
}

pub fn rows(report: &mut Report) {
    for (name, rolls_back) in [("100 changes", false), ("a rollback and 100 changes", true)] {
        report.row(&format!("replication: {FEEDS} feeds, {name}"), scaling::TARGET, "times", || {
            ratio([1000, 100_000], |entities| feeds_round(entities, rolls_back).as_nanos() as f64)
        });
    }
}

/// In the order in which `benches/colyseus/main.mjs` prints its own.
fn own_figures() -> [f64; 6] {
    let server = Server::new(1000);
    let join = || {
        let (feed, client) = (server.feed(), Client::new());
        (client.follow(feed), feed, client)
    };
    let joins = Vec::from_iter((0..60).map(|_| join()).map(|(join, feed, _)| feed.destroy().map(|()| join).unwrap()));
    let (_, feed, client) = join();
    let rounds = Vec::from_iter((0..4000).map(|_| server.change()).map(|()| client.follow(feed)));
    client.check_equals(&server);
    let bytes = |runs: &[(usize, _)]| (runs.iter().map(|run| run.0).sum::<usize>() / runs.len()) as f64;
    let time = |runs: &[(_, [Duration; 2])], side: usize| median(runs.iter().map(|run| run.1[side])).as_nanos() as f64;
    [bytes(&joins), bytes(&rounds), time(&joins, 0), time(&joins, 1), time(&rounds, 0), time(&rounds, 1)]
}

/// `command` runs `benches/colyseus/main.mjs`. Each figure is Tally's over Colyseus's, the best of three turns each.
pub fn beside_colyseus(report: &mut Report, command: &[String]) {
    let their_figures = || {
        let output = Command::new(&command[0]).args(&command[1..]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Vec::from_iter(
            str::from_utf8(&output.stdout).unwrap().split_whitespace().map(|own| own.parse::<f64>().unwrap()),
        )
    };
    let turns = LazyCell::new(|| [(); 3].map(|()| [own_figures().to_vec(), their_figures()]));
    let rows = [
        ("bytes to join", 0.5, "bytes"),
        ("bytes for 100 changes", 0.54, "bytes"),
        ("Next, to join", 0.5, "ns"),
        ("Apply, to join", 0.5, "ns"),
        ("Next and Acknowledge, 100 changes", 0.5, "ns"),
        ("Apply, 100 changes", 0.5, "ns"),
    ];
    for (at, (name, target, unit)) in rows.into_iter().enumerate() {
        report.row(&format!("beside Colyseus: {name}"), target, "times", || {
            let [own, theirs] =
                [0, 1].map(|side| turns.iter().map(|turn| turn[side][at]).fold(f64::INFINITY, f64::min));
            Figure { value: own / theirs, detail: format!("{own} {unit} against {theirs}") }
        });
    }
}
