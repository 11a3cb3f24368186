//! How many of a busy worker's events one write of the game's thread delivers, in an unbound world.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{hint, thread};

use tally::{BatchVerb, Filter, Key, Ledger, Store};

use crate::population::{Population, WIDTH, entity_name};
use crate::report::{Figure, Report};

const BURST: usize = 20_000;
const BURSTS: usize = 50;
const PAUSE: Duration = Duration::from_millis(1);

/// Longer than a write takes, so that the worker can outrun the delivery.
const HANDLER_TIME: Duration = Duration::from_nanos(500);

/// How long the game's first handler waits for a burst, in case the worker is held back until it returns.
const PATIENCE: Duration = Duration::from_millis(200);

thread_local! {
    /// The worker's events that this thread has delivered.
    static DELIVERED: Cell<usize> = const { Cell::new(0) };
}

pub fn rows(report: &mut Report) {
    report.row("worker's events in one write, bursts of single writes", 25_000.0, "events", || most_delivered(singly));
    report.row("worker's events in one write, bursts as batches", 25_000.0, "events", || most_delivered(as_batch));
}

fn singly(ledger: Ledger, entities: &[Key], quantity: Key) {
    entities.iter().for_each(|&entity| _ = ledger.add(entity, quantity, 1).unwrap());
}

fn as_batch(ledger: Ledger, entities: &[Key], quantity: Key) {
    let (quantities, ones) = (vec![quantity; entities.len()], vec![Cell::new(1); entities.len()]);
    ledger.batch(BatchVerb::Add, entities, &quantities, &ones, &[]).unwrap();
}

fn most_delivered(burst: fn(Ledger, &[Key], Key)) -> Figure {
    let population = Population::new(1, WIDTH, BURST);
    let (world, quantity) = (population.world, population.quantities_of(0)[0]);
    let entities: Vec<_> = (0..BURST).map(|number| world.entity_key(&entity_name(number)).unwrap()).collect();
    let player = entity_name(BURST);
    let ((start, started), (end_burst, burst_ended)) = (mpsc::channel(), mpsc::channel());
    let heard = Arc::new(AtomicUsize::new(0));

    let (own_name, count, mut first_call) = (player.clone(), heard.clone(), Some((start, burst_ended)));
    let subscription = world.subscribe(&Filter::new(Store::Ledger), move |changes| {
        // The worker starts while the game's thread is delivering, which luck would arrange only now and then.
        if let Some((start, burst_ended)) = first_call.take() {
            start.send(()).unwrap();
            _ = burst_ended.recv_timeout(PATIENCE);
        }
        for _ in changes.iter().filter(|change| change.entity.name != own_name) {
            DELIVERED.set(DELIVERED.get() + 1);
            count.fetch_add(1, Relaxed);
            stay_busy(HANDLER_TIME);
        }
    });
    subscription.unwrap();

    let worker = thread::spawn(move || {
        started.recv().unwrap();
        for _ in 0..BURSTS {
            burst(world.ledger(), &entities, quantity);
            _ = end_burst.send(());
            thread::sleep(PAUSE);
        }
    });
    let mut most = 0;
    while !worker.is_finished() {
        DELIVERED.set(0);
        world.ledger().add(&player, quantity, 1).unwrap();
        most = most.max(DELIVERED.get());
        thread::sleep(PAUSE);
    }
    worker.join().unwrap();
    // One dispatch may be bounded as one write is.
    (0..BURSTS).for_each(|_| world.dispatch().unwrap());
    assert_eq!(heard.load(Relaxed), BURST * BURSTS);
    Figure { value: most as f64, detail: format!("of {}", BURST * BURSTS) }
}

fn stay_busy(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {
        hint::spin_loop();
    }
}
