//! Notices a script error in a function that saves. In a debug build it then returns an empty value of its type, which
//! only Godot's log tells from a section that is truly empty.

use std::cell::Cell;

use godot::classes::{ClassDb, Engine};
use godot::init::{GdextBuild, is_main_thread};
use godot::obj::Singleton;
use once_cell::sync::OnceCell;

use crate::ffi::Retained;
use crate::prelude::*;

/// A script, since `Logger` came with Godot 4.5 and the extension is built against 4.3.
const LOGGER_SOURCE: &str = "@tool
extends Logger
var note: Callable
func _log_error(
\t_function: String, _file: String, _line: int, _code: String, _rationale: String, _notify: bool, type: int,
\t_backtraces: Array[ScriptBacktrace]
) -> void:
\tif type == ERROR_TYPE_SCRIPT:
\t\tnote.call()
";

static LOGGER: OnceCell<Mutex<Option<Retained>>> = OnceCell::new();

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

pub fn start() {
    if GdextBuild::since_api("4.5") && is_main_thread() {
        LOGGER.get_or_init(|| Mutex::new(Some(Retained::new(add_logger()))));
    }
}

/// Runs while scripts can still be freed.
pub fn stop() {
    if let Some(logger) = LOGGER.get().and_then(|logger| logger.lock().take()) {
        call_os("remove_logger", &logger.into_inner().to_variant());
    }
}

/// `None` if a script on this thread stopped at an error meanwhile.
pub fn watch<R>(run: impl FnOnce() -> R) -> Option<R> {
    let before = COUNT.get();
    Some(run()).filter(|_| COUNT.get() == before)
}

fn add_logger() -> Gd<RefCounted> {
    let script = ClassDb::singleton().instantiate("GDScript");
    script.call("set_source_code", vslice![LOGGER_SOURCE]);
    script.call("reload", &[]);
    let mut logger: Gd<RefCounted> = script.call("new", &[]).to();
    logger.set("note", &Callable::from_sync_fn("Tally.note_error", |_| COUNT.set(COUNT.get() + 1)).to_variant());
    call_os("add_logger", &logger.to_variant());
    logger
}

fn call_os(method: &str, logger: &Variant) {
    Engine::singleton().get_singleton("OS").map(|mut os| os.call(method, std::slice::from_ref(logger)));
}
