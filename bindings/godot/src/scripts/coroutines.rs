//! Functions that reach an `await`, and so return before their work is done.

use crate::ffi::Retained;
use crate::prelude::*;

/// Godot frees a suspended function's variables with its object, and leaks them if the function is freed first.
static CANCELLED: Mutex<Vec<Retained>> = Mutex::new(Vec::new());

/// Says whether `returned` is a suspended function, and if so sees that it never resumes.
pub fn cancel_if_suspended(returned: &Variant) -> bool {
    let object = returned.try_to::<Gd<RefCounted>>().ok();
    let Some(state) = object.filter(|object| object.is_class("GDScriptFunctionState")) else { return false };
    for connection in state.get_incoming_connections().iter_shared() {
        let signal = connection.at("signal");
        signal.call("disconnect", &[connection.at("callable")]);
        // It may be awaiting a function of its own that awaits in turn.
        cancel_if_suspended(&signal.call("get_object", &[]));
    }
    CANCELLED.lock().push(Retained::new(state));
    true
}

/// Runs after the last node is freed.
pub fn stop() {
    let cancelled = std::mem::take(&mut *CANCELLED.lock());
    drop(cancelled);
}
