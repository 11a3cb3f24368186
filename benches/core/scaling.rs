//! No cost grows with what a call does not touch: each row is a call's cost in a large setting over that in a small.

use std::hint::black_box;
use std::time::Duration;

use tally::{AttributeDefinition, Bound, Filter, Key, LoadMode, Store, World};

use crate::clock::{cpu_time, median};
use crate::population::{Population, WIDTH, entity_name, quantity_id, scramble};
use crate::report::{Figure, Report};

/// Leaves room for cache misses. Each large setting is at least 40 times the small, so a cost that follows it fails.
pub const TARGET: f64 = 3.0;

const SURVIVORS: usize = 100;
const ONCE_LARGE: [usize; 2] = [SURVIVORS, 100_000];
const CALLBACKS: [usize; 2] = [200, 20_000];
const LINKS: [usize; 2] = [100, 4_000];

pub fn rows(report: &mut Report) {
    let mut row = |name: &str, sizes, cost: &dyn Fn(usize) -> f64| {
        report.row(&format!("scaling: {name}"), TARGET, "times", || ratio(sizes, cost));
    };
    row("spawn and remove among wide entities", [WIDTH, 1_000], &spawn_and_remove);
    row("once large, capture and rollback", ONCE_LARGE, &|peak| once_large(peak, capture_and_roll_back));
    row("once large, hash", ONCE_LARGE, &|peak| once_large(peak, |world| _ = black_box(world.state_hash().unwrap())));
    row("once large, list", ONCE_LARGE, &|peak| once_large(peak, list));
    row("once large, save", ONCE_LARGE, &|peak| {
        once_large(peak, |world| _ = black_box(world.save(Store::World).unwrap()))
    });
    row("nearest-id hint", [100, 10_000], &hint);
    row("unsubscribe many", CALLBACKS, &|count| in_new_worlds(count, unsubscribe));
    row("detach many", CALLBACKS, &|count| in_new_worlds(count, detach));
    row("chain of renames", LINKS, &|links| chain(links, |world, from, to| world.rename_entity(from, to)));
    row("load through a chain of renames", LINKS, &|links| in_new_worlds(links, load_renamed));
    row("chain of bounds", LINKS, &|links| chain(links, bound));
    row("chain of parents", LINKS, &|links| {
        chain(links, |world, from, to| world.attributes().set_parent(from, Some(to.into())))
    });
}

/// The cost in the large setting over that in the small. `cost` gives the nanoseconds in a setting of that size.
pub fn ratio([small, large]: [usize; 2], cost: impl Fn(usize) -> f64) -> Figure {
    let (in_small, in_large) = (cost(small), cost(large));
    Figure { value: in_large / in_small, detail: format!("{in_small:.0} ns at {small}, {in_large:.0} ns at {large}") }
}

/// Nanoseconds for each of the `calls` that a round makes.
pub fn per_call(calls: usize, rounds: usize, mut round: impl FnMut() -> Duration) -> f64 {
    median((0..rounds).map(|_| round())).as_nanos() as f64 / calls as f64
}

/// For work that can be done only once in a world. Short rounds are repeated more often.
fn in_new_worlds(calls: usize, round: impl Fn(&Population, usize) -> Duration) -> f64 {
    per_call(calls, (10_000 / calls).max(3), || round(&Population::empty(1, 1), calls))
}

/// The newcomer has two values, however many the others have. There are twice as many of them as each has values.
fn spawn_and_remove(width: usize) -> f64 {
    let population = Population::new(1, width, 2 * width);
    let (world, quantities) = (population.world, &population.quantities_of(0)[..2]);
    let names: Vec<_> = (0..1_000).map(|number| entity_name(2 * width + number)).collect();
    let cost = per_call(names.len(), 15, || {
        cpu_time(|| {
            for name in &names {
                quantities.iter().for_each(|&quantity| assert_eq!(world.ledger().add(name, quantity, 1), Ok(1)));
                world.remove_entity(name).unwrap();
            }
        })
    });
    assert_eq!(population.total(), 2 * width * width);
    cost
}

/// The survivors are spread evenly among those that were removed. A write comes before each piece of `work`.
fn once_large(peak: usize, work: fn(World)) -> f64 {
    const ROUNDS: usize = 15;
    const CALLS: usize = 10;
    let population = Population::new(1, WIDTH, peak);
    let (world, survivor) = (population.world, entity_name(0));
    let removed = (0..peak).filter(|number| number % (peak / SURVIVORS) != 0);
    removed.for_each(|number| world.remove_entity(&entity_name(number)).unwrap());
    let call = |_| {
        world.ledger().add(&survivor, population.quantities_of(0)[0], 1).unwrap();
        work(world);
    };
    let cost = per_call(CALLS, ROUNDS, || cpu_time(|| (0..CALLS).for_each(call)));
    assert_eq!(population.total(), SURVIVORS * WIDTH + ROUNDS * CALLS);
    cost
}

fn capture_and_roll_back(world: World) {
    let snapshot = world.snapshot().unwrap();
    world.ledger().add("passer-by", "quantity.00000", 1).unwrap();
    world.rollback(&snapshot).unwrap();
}

fn list(world: World) {
    assert_eq!(world.ledger().all_touched().unwrap().len(), SURVIVORS * WIDTH);
}

/// Each call misspells another id, so that remembering the last answer does not help.
fn hint(ids: usize) -> f64 {
    const CALLS: usize = 10;
    let (population, entity) = (Population::empty(1, ids), entity_name(0));
    let mut meant = (0..).map(|turn| quantity_id(turn * 37 % ids));
    per_call(CALLS, 9, || {
        let typos: Vec<_> = meant.by_ref().take(CALLS).map(|id| (id.replace("tity", "tiy"), id)).collect();
        cpu_time(|| {
            for (typo, id) in &typos {
                let message = population.world.ledger().get(&entity, typo).unwrap_err().to_string();
                assert!(message.contains(id), "no hint of {id} in: {message}");
            }
        })
    })
}

fn unsubscribe(population: &Population, count: usize) -> Duration {
    let world = population.world;
    let subscribe = || world.subscribe(&Filter::new(Store::Ledger), |_| {}).unwrap();
    remove_all(count, subscribe, |key| world.unsubscribe(key))
}

fn detach(population: &Population, count: usize) -> Duration {
    let (attributes, entity) = (population.world.attributes(), entity_name(0));
    remove_all(count, || attributes.attach(&entity, |_, _| Ok(())).unwrap(), |key| attributes.detach(key))
}

/// Removes in a shuffled order, which favours neither end of a list.
fn remove_all(count: usize, add: impl Fn() -> Key, remove: impl Fn(Key) -> tally::Result<()>) -> Duration {
    let mut keys: Vec<_> = (0..count).map(|number| (scramble(number), add())).collect();
    keys.sort_by_key(|&(place, _)| place);
    let time = cpu_time(|| keys.iter().for_each(|&(_, key)| remove(key).unwrap()));
    assert!(remove(keys[0].1).is_err());
    time
}

/// The cost of one link, in a chain built from its start or from its end, whichever is dearer.
fn chain(links: usize, link: fn(World, &str, &str) -> tally::Result<()>) -> f64 {
    let names: Vec<_> = (0..=links).map(entity_name).collect();
    let cost = |pairs: Vec<&[String]>| {
        in_new_worlds(links, |population, _| {
            let world = population.world;
            let time = cpu_time(|| pairs.iter().for_each(|pair| link(world, &pair[0], &pair[1]).unwrap()));
            assert!(link(world, &names[links], &names[0]).is_err(), "a cycle was accepted");
            time
        })
    };
    cost(names.windows(2).collect()).max(cost(names.windows(2).rev().collect()))
}

fn bound(world: World, id: &str, by: &str) -> tally::Result<()> {
    let definition = AttributeDefinition { max: Bound::Attribute(by.into()), ..AttributeDefinition::new(id) };
    world.attributes().define(definition).map(drop)
}

/// The save has an entry under each former name.
fn load_renamed(population: &Population, links: usize) -> Duration {
    let (world, names) = (population.world, Vec::from_iter((0..=links).map(entity_name)));
    names[..links].iter().enumerate().for_each(|(number, name)| population.spawn(number, name));
    let save = world.save(Store::World).unwrap();
    names.windows(2).for_each(|pair| world.rename_entity(&pair[0], &pair[1]).unwrap());
    let time = cpu_time(|| _ = world.load(Store::World, save.as_bytes(), LoadMode::Replace).unwrap());
    assert_eq!(world.ledger().get(&names[links], population.quantities_of(0)[0]), Ok(1));
    assert_eq!(population.total(), 1);
    time
}
