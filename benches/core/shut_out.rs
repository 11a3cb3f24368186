//! How long a write waits while another thread works on the whole world. Waiting takes wall time.

use std::thread;
use std::time::{Duration, Instant};

use tally::{LoadMode, Store};

use crate::clock::in_copies;
use crate::population::{Population, WIDTH, entity_name};
use crate::report::{Figure, Report};

const ENTITIES: usize = 100_000;
const VALUES: usize = ENTITIES * WIDTH;
const ROUNDS: usize = 3;

/// Far shorter than a copy, so that the writer meets each long hold of the lock near its start.
const BETWEEN_WRITES: Duration = Duration::from_micros(100);

pub fn rows(report: &mut Report) {
    let mut row =
        |work, measure: fn() -> Figure| report.row(&format!("writer shut out by {work}"), 16.0, "copies", measure);
    row("a load", || during_loads(Store::World, LoadMode::Replace));
    row("a merge", || during_loads(Store::World, LoadMode::Merge));
    row("a ledger-section load", || during_loads(Store::Ledger, LoadMode::Replace));
    row("a list", during_lists);
}

/// Two saves take turns, so that each load changes every value.
fn during_loads(store: Store, mode: LoadMode) -> Figure {
    let population = Population::new(1, WIDTH, ENTITIES);
    let world = population.world;
    let ones = world.save(store).unwrap();
    (0..ENTITIES).for_each(|number| population.spawn(number, &entity_name(number)));
    let saves = [ones, world.save(store).unwrap()];
    shut_out(&population, |round| {
        assert_eq!(world.load(store, saves[round % 2].as_bytes(), mode).unwrap().loaded as usize, VALUES);
        let last = world.ledger().get(&entity_name(ENTITIES - 1), population.quantities_of(0)[0]);
        assert_eq!(last, Ok(1 + round as i64 % 2));
    })
}

fn during_lists() -> Figure {
    let population = Population::new(1, WIDTH, ENTITIES);
    shut_out(&population, |_| assert_eq!(population.world.ledger().all_touched().unwrap().len(), VALUES))
}

/// The longest write of the best round: the scheduler can only add to a wait.
fn shut_out(population: &Population, work: impl Fn(usize) + Sync) -> Figure {
    let (ledger, entity, quantity) = (population.world.ledger(), entity_name(0), population.quantities_of(0)[0]);
    let longest_write = |round| {
        thread::scope(|scope| {
            let work = &work;
            let worker = scope.spawn(move || work(round));
            let mut longest = Duration::ZERO;
            while !worker.is_finished() {
                let start = Instant::now();
                ledger.add(&entity, quantity, 1).unwrap();
                longest = longest.max(start.elapsed());
                thread::sleep(BETWEEN_WRITES);
            }
            longest
        })
    };
    in_copies((0..ROUNDS).map(longest_write).min().unwrap(), VALUES)
}
