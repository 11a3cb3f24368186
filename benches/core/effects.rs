//! Effects cost what falls due or is touched, however many there are and however long the span.

use std::hint::black_box;

use tally::{Application, Key, World};

use crate::clock::{cpu_time, median};
use crate::population::entity_name;
use crate::report::{Figure, Report};
use crate::scaling::{self, per_call, ratio};

const DEFINITIONS: &str = r#"{
    "quantities": [{"id": "gold"}, {"id": "grain", "max": 500}],
    "attributes": [{"id": "speed"}, {"id": "ore"}],
    "effects": [
        {"id": "haste", "duration": 1e6, "modifiers": [{"attribute": "speed", "value": 2}]},
        {"id": "mine", "every": 2.5, "add": [{"quantity": "gold", "amount": 5}, {"attribute": "ore", "amount": 0.1}]},
        {"id": "farm", "every": 2.5, "add": [{"quantity": "grain", "amount": 5}]},
        {"id": "mice", "every": 1, "add": [{"quantity": "grain", "amount": -1}]}
    ]
}"#;
const MONTH: f64 = 30.0 * 86_400.0;
const BEARERS: [usize; 2] = [1_000, 100_000];

pub fn rows(report: &mut Report) {
    report.row("effects: thirty days of 100 incomes", 50.0, "ms", || month(&["mine"], "gold", 5_184_000));
    report.row("effects: thirty days of 100 full granaries", 50.0, "ms", || month(&["farm", "mice"], "grain", 499));
    report.row("effects: apply 10,000 and run them out", 500.0, "ns each", apply_and_run_out);
    report.row("scaling: one effect ends among many", scaling::TARGET, "times", || among_many(&one_ends));
    // A snapshot copies a pointer for each 256 entities. A cost that followed the effects themselves would give 100.
    report.row("scaling: effects, capture, hash and rollback", 10.0, "times", || {
        among_many(&|world| {
            let snapshot = world.snapshot().unwrap();
            one_ends(world);
            black_box(world.state_hash().unwrap());
            world.rollback(&snapshot).unwrap();
        })
    });
}

fn world_with(bearers: usize, effects: &[&str]) -> (World, Vec<Key>) {
    let world = World::new().unwrap();
    world.define_all(DEFINITIONS.as_bytes()).unwrap();
    let keys = Vec::from_iter((0..bearers).map(|number| world.entity_key(&entity_name(number)).unwrap()));
    for id in effects {
        keys.iter().for_each(|&key| _ = world.effects().apply(key, *id).unwrap());
    }
    (world, keys)
}

fn month(effects: &[&str], quantity: &str, expected: i64) -> Figure {
    let time = median((0..5).map(|_| {
        let (world, keys) = world_with(100, effects);
        let time = cpu_time(|| world.effects().advance(MONTH).unwrap());
        keys.iter().for_each(|&key| assert_eq!(world.ledger().get(key, quantity), Ok(expected)));
        world.destroy().unwrap();
        time
    }));
    Figure { value: time.as_secs_f64() * 1e3, detail: String::new() }
}

/// The durations are spread over ten seconds, which pass at 60 frames a second.
fn apply_and_run_out() -> Figure {
    let (world, keys) = world_with(10_000, &[]);
    let (effects, haste) = (world.effects(), world.effects().key("haste").unwrap());
    let round = || {
        for (number, &key) in keys.iter().enumerate() {
            let duration = Some((number * 7919 % 1000 + 1) as f64 / 100.0);
            effects.apply_with(key, haste, &Application { duration, ..Application::default() }).unwrap();
        }
        (0..600).for_each(|_| effects.advance(1.0 / 60.0).unwrap());
    };
    let time = median((0..15).map(|_| cpu_time(round)));
    assert_eq!(effects.active(None), Ok(Vec::new()));
    world.destroy().unwrap();
    Figure { value: time.as_nanos() as f64 / keys.len() as f64, detail: format!("{time:.2?} in all") }
}

fn one_ends(world: World) {
    let brief = Application { duration: Some(0.5), ..Application::default() };
    assert_eq!(world.effects().apply_with("passer-by", "haste", &brief), Ok(1));
    world.effects().advance(1.0).unwrap();
    assert_eq!(world.effects().status("passer-by", "haste").unwrap().stacks, 0);
}

fn among_many(work: &dyn Fn(World)) -> Figure {
    ratio(BEARERS, |bearers| {
        let (world, _) = world_with(bearers, &["haste"]);
        let cost = per_call(100, 15, || cpu_time(|| (0..100).for_each(|_| work(world))));
        world.destroy().unwrap();
        cost
    })
}
