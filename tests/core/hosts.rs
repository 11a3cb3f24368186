//! Releasing callbacks, and shutting down before the host's code is unloaded.

use std::sync::mpsc::channel;
use std::thread;

use tally::ErrorKind::{InvalidArgument, InvalidHandle};
use tally::{Host, Store, World};

use crate::support::{Game, Log, OnDrop, fails};

/// Gives the world a handler, a provider and a combiner, whose release functions each call back into it.
fn wire(game: &Game, log: &Log) -> [tally::Key; 2] {
    let marker = || {
        let (world, log) = (game.0, log.clone());
        OnDrop(move || log.push(if world.flags().get("x").is_ok() { "released" } else { "released late" }))
    };
    let (handler, provider, combiner) = (marker(), marker(), marker());
    let combiner = move |_: &_, _: &_| {
        let _owned = &combiner;
        Ok(0.0)
    };
    game.attributes().set_combiner(Some("p".into()), combiner).unwrap();
    let provider = game.attributes().attach("p", move |_, _| {
        let _owned = &provider;
        Ok(())
    });
    let subscription = game.on(Store::Flags, move |_, _| {
        let _owned = &handler;
    });
    [subscription, provider.unwrap()]
}

#[test]
fn each_callback_is_released_once_with_no_lock_held() {
    let (game, log) = (Game::shop(), Log::default());
    let [subscription, provider] = wire(&game, &log);
    game.unsubscribe(subscription).unwrap();
    game.attributes().detach(provider).unwrap();
    log.expect(&["released"; 2]);
    wire(&game, &log);
    log.expect(&["released"]);
    game.reset(Store::World).unwrap();
    log.expect(&[]);
    game.remove_entity("p").unwrap();
    log.expect(&["released"; 2]);
    wire(&game, &log);
    game.destroy().unwrap();
    log.expect(&["released late"; 4]);
}

#[test]
fn shutting_down_destroys_the_hosts_worlds_and_no_others() {
    let (host, log, bystander) = (Host::new(|_| {}).unwrap(), Log::default(), Game::played());
    let games = [Game::hosted(host), Game::hosted(host)];
    wire(&games[1], &log);
    drop(Game::hosted(host));
    host.shut_down().unwrap();
    log.expect(&["released late"; 3]);
    games.iter().for_each(|game| _ = fails(InvalidHandle, game.dispatch()));
    fails(InvalidHandle, host.create_world());
    fails(InvalidHandle, host.shut_down());
    assert_eq!(bystander.gold("p"), 500);
}

/// Calls `meanwhile` while another thread is inside a handler, which returns only after `before_returning`.
fn while_a_handler_runs(
    game: &Game,
    log: &Log,
    before_returning: impl Fn(World) + Send + 'static,
    meanwhile: impl FnOnce(tally::Key),
) {
    let (entered, inside) = channel();
    let (marker, running) = (log.release_marker(), log.clone());
    let subscription = game.on(Store::Ledger, move |world, _| {
        let _owned = &marker;
        entered.send(()).unwrap();
        before_returning(world);
        running.push("returning");
    });
    thread::scope(|scope| {
        scope.spawn(|| game.ledger().add("p", "gold", 1).unwrap());
        inside.recv().unwrap();
        meanwhile(subscription);
    });
}

#[test]
fn unsubscribing_and_destroying_never_wait_for_a_running_handler() {
    let endings: [fn(World, tally::Key) -> tally::Result<()>; 2] = [World::unsubscribe, |world, _| world.destroy()];
    for end in endings {
        let (game, log, (go_on, told)) = (Game::shop(), Log::default(), channel());
        let meanwhile = |subscription| {
            end(game.0, subscription).unwrap();
            log.push("ended");
            go_on.send(()).unwrap();
        };
        while_a_handler_runs(&game, &log, move |_| told.recv().unwrap(), meanwhile);
        log.expect(&["ended", "returning", "released"]);
    }
}

#[test]
fn shutting_down_waits_for_a_running_handler() {
    let (host, log) = (Host::new(|_| {}).unwrap(), Log::default());
    let linger = |world: World| {
        while world.game_version().is_ok() {
            thread::yield_now();
        }
        // Gives a shutdown that did not wait the time to show it.
        thread::sleep(std::time::Duration::from_millis(50));
    };
    while_a_handler_runs(&Game::hosted(host), &log, linger, |_| {
        host.shut_down().unwrap();
        log.push("shut down");
    });
    log.expect(&["returning", "released", "shut down"]);
}

#[test]
fn a_callback_cannot_shut_its_host_down() {
    let (host, (sender, outcome)) = (Host::new(|_| {}).unwrap(), channel());
    let game = Game::hosted(host);
    game.on(Store::Ledger, move |_, _| sender.send(host.shut_down()).unwrap());
    game.ledger().add("p", "gold", 1).unwrap();
    fails(InvalidArgument, outcome.recv().unwrap());
    host.shut_down().unwrap();
}
