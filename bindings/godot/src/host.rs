//! The one host of all worlds: it binds them to the main thread, dispatches them each frame and logs for them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use godot::classes::Engine;
use godot::obj::Singleton;
use tally::Host;

use crate::convert::outcome::log;
use crate::prelude::*;
use crate::saves::task;
use crate::scripts::{coroutines, script_errors};
use crate::signals;

/// The null handle until the extension starts.
///
/// It is never shut down. Godot stops an extension after its scripts, when releasing a lambda corrupts the heap, so a
/// world that its own handlers keep alive is left to leak, as any other cycle is.
static HOST: Mutex<Host> = Mutex::new(Host(Key(0)));
static FOLLOWS_FRAMES: AtomicBool = AtomicBool::new(false);

pub fn start() {
    let host = Host::new(|message| log(&format!("Tally: {message}")));
    settle("Tally", host.and_then(|host| host.bind_thread().map(|()| *HOST.lock() = host)));
}

pub fn create_world() -> Result<World> {
    if !FOLLOWS_FRAMES.swap(true, Relaxed) {
        // The scene tree may not exist yet, and this may not be its thread.
        Callable::from_sync_fn("Tally.follow_frames", |_| follow_frames()).call_deferred(&[]);
    }
    host().create_world()
}

/// The scene tree owns it, and so drops it on quitting: after the last node, and while scripts can still be freed.
struct Frames;

impl Frames {
    fn run(&self) {
        settle("Tally", host().dispatch());
        signals::end_frame();
        task::complete_ready();
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        task::stop();
        coroutines::stop();
        script_errors::stop();
        signals::end_frame();
    }
}

fn follow_frames() {
    if let Some(mut tree) = Engine::singleton().get_main_loop().and_then(|main| main.try_cast::<SceneTree>().ok()) {
        let frames = Frames;
        let dispatch = Callable::from_sync_fn("Tally.dispatch", move |_| frames.run());
        // By name, or the `godot` crate would warn about hot reloading whenever the editor closes.
        tree.call("connect", vslice!["process_frame", dispatch]);
    }
}

fn host() -> Host {
    *HOST.lock()
}
