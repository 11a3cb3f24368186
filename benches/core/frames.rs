//! A game with rollback netcode and a million values: its frame, its snapshots and its memory.

use std::hint::black_box;
use std::time::Duration;

use tally::{Key, Snapshot};

use crate::clock::{cpu_time, in_copies, median};
use crate::heap::held_by;
use crate::population::{Population, WIDTH, entity_name, scramble};
use crate::report::{Figure, Report};

const VALUES: usize = 1_000_000;
const ENTITIES: usize = VALUES / WIDTH;
const SNAPSHOTS: usize = 8;
const WRITES: usize = 100;

pub fn rows(report: &mut Report) {
    for (label, kinds, bytes) in [("one kind", 1, 24.0), ("a dozen kinds", 12, 32.0)] {
        report.row(&format!("rollback frame, {label}"), 16.0, "copies", || frame_time(kinds));
        report.row(&format!("memory of 8 snapshots, {label}"), 0.5, "worlds", || snapshot_memory(kinds));
        report.row(&format!("memory a value, {label}"), bytes, "bytes", || value_memory(kinds));
    }
}

fn frame_time(kinds: usize) -> Figure {
    let population = Population::new(kinds, WIDTH, ENTITIES);
    let mut game = Game::warmed_up(&population);
    let time = median((0..15).map(|_| game.frame()));
    game.verify();
    in_copies(time, VALUES)
}

/// Counts all that playing adds, so it does not matter whether the world or the snapshot keeps the history.
fn snapshot_memory(kinds: usize) -> Figure {
    let (population, world) = held_by(|| Population::new(kinds, WIDTH, ENTITIES));
    let (game, snapshots) = held_by(|| Game::warmed_up(&population));
    game.verify();
    Figure {
        value: snapshots / world,
        detail: format!("{:.1} MB; the world takes {:.1} MB", snapshots / 1e6, world / 1e6),
    }
}

fn value_memory(kinds: usize) -> Figure {
    let (population, bytes) = held_by(|| Population::new(kinds, WIDTH, ENTITIES));
    assert_eq!(population.total(), VALUES);
    Figure { value: bytes / VALUES as f64, detail: format!("{:.1} MB, names included", bytes / 1e6) }
}

/// What the game does between two captures.
struct Tick {
    writes: Vec<(String, Key)>,
    newcomer: (usize, String),
}

struct Game<'a> {
    population: &'a Population,
    /// The state after tick `n` is at `n % SNAPSHOTS`.
    ring: Vec<Snapshot>,
    /// The tick that the next frame returns to.
    confirmed: usize,
}

impl<'a> Game<'a> {
    /// Plays until each snapshot has been rolled back to.
    fn warmed_up(population: &'a Population) -> Self {
        let ring = (0..SNAPSHOTS).map(|_| population.world.snapshot().unwrap()).collect();
        let mut game = Self { population, ring, confirmed: 0 };
        (0..SNAPSHOTS).for_each(|_| _ = game.frame());
        game
    }

    /// The writes are timed too, since a design may put off a capture's work until them.
    fn frame(&mut self) -> Duration {
        let world = self.population.world;
        let ticks: Vec<_> = (self.confirmed + 1..self.confirmed + SNAPSHOTS).map(|at| (at, self.plan(at))).collect();
        let time = cpu_time(|| {
            world.rollback(&self.ring[self.confirmed % SNAPSHOTS]).unwrap();
            for (at, Tick { writes, newcomer }) in &ticks {
                writes.iter().for_each(|(entity, quantity)| _ = world.ledger().add(entity, *quantity, 1).unwrap());
                self.population.spawn(newcomer.0, &newcomer.1);
                world.capture(&mut self.ring[at % SNAPSHOTS]).unwrap();
            }
            black_box(world.state_hash().unwrap());
        });
        self.confirmed += 1;
        time
    }

    /// A tick writes to other slots each time that it is played again.
    fn plan(&self, tick: usize) -> Tick {
        let first = (self.confirmed * SNAPSHOTS + tick % SNAPSHOTS) * WRITES;
        let slots = (first..first + WRITES).map(|draw| scramble(draw) % VALUES);
        let write = |slot| (entity_name(slot / WIDTH), self.population.quantities_of(slot / WIDTH)[slot % WIDTH]);
        Tick { writes: slots.map(write).collect(), newcomer: (ENTITIES + tick, entity_name(ENTITIES + tick)) }
    }

    fn verify(&self) {
        let (world, newest) = (self.population.world, self.confirmed + SNAPSHOTS - 2);
        let hash = world.state_hash().unwrap();
        for tick in [self.confirmed, newest] {
            world.rollback(&self.ring[tick % SNAPSHOTS]).unwrap();
            assert_eq!(self.population.total(), VALUES + tick * (WRITES + WIDTH));
            assert_eq!(world.state_hash().unwrap() == hash, tick == newest);
        }
    }
}
