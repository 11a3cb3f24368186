//! Tally as a Godot extension. It translates between Godot's types and the core's safe API, and holds no rules.

mod arity;
mod attributes;
mod consumption;
mod definitions;
#[allow(unsafe_code, reason = "Godot calls in, and is called, through raw pointers")]
mod ffi;
mod files;
mod flags;
mod help;
mod host;
mod integers;
mod ledger;
mod modifiers;
mod names;
mod number_stores;
mod options;
mod outcome;
mod saves;
mod script;
mod session;
mod signals;
mod snapshot;
mod subscription;
mod text;
mod transaction;
mod values;
mod world;

/// Runs on the main thread, once Godot knows the classes.
fn start() {
    host::start();
    names::start();
    ledger::register();
    flags::register();
    consumption::register();
    attributes::register();
    number_stores::ledger::register();
    number_stores::attributes::register();
    world::register();
    definitions::register();
    saves::register();
    world::register_properties();
}

/// Releases the cached names, while Godot is still there.
fn stop() {
    names::stop();
}
