//! The longest pause while a world grows and shrinks.

use std::time::Duration;

use crate::clock::{cpu_time, in_copies};
use crate::population::{Population, WIDTH, entity_name};
use crate::report::{Figure, Report};

const ENTITIES: usize = 1_000_000;

pub fn rows(report: &mut Report) {
    report.row("worst call, growing to 1M entities and shrinking", 1.0, "copies", worst_call);
}

/// An entity's 16 writes are timed as one call, because reading the clock costs more than a write.
fn worst_call() -> Figure {
    let population = Population::empty(1, WIDTH);
    let growing = longest(|number, name| population.spawn(number, name));
    assert_eq!(population.total(), ENTITIES * WIDTH);
    let shrinking = longest(|_, name| population.world.remove_entity(name).unwrap());
    assert_eq!(population.total(), 0);
    let Figure { value, detail } = in_copies(growing.max(shrinking), ENTITIES * WIDTH);
    Figure { value, detail: format!("{detail}; growing {growing:.2?}, shrinking {shrinking:.2?}") }
}

fn longest(call: impl Fn(usize, &str)) -> Duration {
    let time = |number| {
        let name = entity_name(number);
        cpu_time(|| call(number, &name))
    };
    (0..ENTITIES).map(time).max().unwrap()
}
