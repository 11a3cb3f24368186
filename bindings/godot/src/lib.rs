//! Tally as a Godot extension. It translates between Godot's types and the core's safe API, and holds no rules.

mod arity;
mod attributes;
mod connection;
mod consumption;
mod definitions;
mod effect_definitions;
mod effects;
mod feed;
#[allow(unsafe_code, reason = "Godot calls in, and is called, through raw pointers")]
mod ffi;
mod fields;
mod files;
mod flag_definitions;
mod flags;
mod grid;
mod help;
mod host;
mod inspector;
mod integers;
mod kept_aside;
mod ledger;
mod links;
mod loads;
mod mistakes;
mod modifiers;
mod names;
mod number_stores;
mod options;
mod outcome;
mod owners;
mod payloads;
mod replica;
mod saves;
mod script;
mod script_errors;
mod sections;
mod session;
mod signals;
mod slot_headers;
mod slots;
mod snapshot;
mod subscription;
mod task;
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
    flag_definitions::register();
    consumption::register();
    attributes::register();
    effects::register();
    sections::register();
    number_stores::ledger::register();
    number_stores::attributes::register();
    fields::register();
    world::register();
    definitions::register();
    saves::register();
    loads::register();
    kept_aside::register();
    slots::register();
    transaction::register();
    inspector::register();
    grid::register();
    feed::register();
    replica::register();
    world::register_properties();
}

/// Runs while Godot is still there.
fn stop() {
    task::stop();
    names::stop();
}
