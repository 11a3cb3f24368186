//! Tally as a Godot extension. It translates between Godot's types and the core's safe API.
//!
//! The rules of the state are the core's. This crate adds the two ready-made combiners, and the rules for scripts:
//! which callables it takes, how long a handler or a section's owner lasts, and when a section that its owner has not
//! given back whole is kept aside.

mod convert;
mod definitions;
#[allow(unsafe_code, reason = "Godot calls in, and is called, through raw pointers")]
mod ffi;
mod help;
mod host;
mod inspector;
mod prelude;
mod replication;
mod saves;
mod scripts;
mod session;
mod signals;
mod stores;
mod world;

/// Runs on the main thread, once Godot knows the classes.
fn start() {
    host::start();
    convert::names::start();
    stores::ledger::register();
    stores::flags::register();
    stores::consumption::register();
    stores::attributes::register();
    stores::effects::register();
    stores::sections::register();
    stores::catalog::register();
    stores::numbers::register();
    scripts::subscription::register();
    scripts::combiners::register();
    world::register();
    definitions::register();
    saves::register();
    saves::loads::register();
    saves::parts::register();
    saves::kept_aside::register();
    saves::slots::register();
    saves::snapshot::register();
    stores::transaction::register();
    stores::transaction::steps::register();
    inspector::register();
    definitions::grid::register();
    replication::feed::register();
    replication::replica::register();
    world::stores::register();
    world::stores::register_properties();
}

/// Runs while Godot is still there.
fn stop() {
    saves::task::stop();
    convert::names::stop();
}
