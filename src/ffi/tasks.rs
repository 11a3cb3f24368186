//! The exports for saving and loading in the background.

use std::sync::Arc;
use std::time::Duration;

use super::handles::world_of;
use super::save::{lend_report, options_of};
use super::slots::{header_of, lend_name, slots_in};
use super::status::{answer, guard, perform};
use super::{tally_report, tally_slot_header, tally_status, tally_string, tally_task, tally_text, tally_world, text};
use crate::base::handles::Handles;
use crate::base::{Key, Kind, error};
use crate::world::Task;

/// Shared, so that a handle's lock is not held while a thread waits.
static TASKS: Handles<Arc<Task>> = Handles::new(Kind::Task);

/// Asks the sections' owners and captures the world now, and writes the file on another thread. With a null `slot`,
/// `path` is a file and there is no header; otherwise they are as for tally_slot_save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_task_save(
    world: tally_world,
    path: *const tally_text,
    slot: *const tally_text,
    header: *const tally_slot_header,
    out_task: *mut tally_task,
) -> tally_status {
    answer(out_task, || {
        let world = world_of(world);
        let task = match (text::optional(slot, "the slot")?, header_of(header)?) {
            (None, _) if !header.is_null() => Err(error!(InvalidArgument, "only a slot has a header")),
            (None, _) => world.begin_save_file(text::owned(path, "the path")?.as_str()),
            (Some(name), (header, 0)) => slots_in(path)?.begin_save(world, &name, header),
            (Some(name), (header, rotation)) => slots_in(path)?.begin_autosave(world, &name, rotation, header),
        };
        TASKS.insert(Arc::new(task?)).map(|key| key.0)
    })
}

/// Reads a file or, where `slot` is not null, that slot of the folder `path`, on another thread. The world changes
/// only in tally_task_finish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_task_load(
    world: tally_world,
    path: *const tally_text,
    slot: *const tally_text,
    options: u32,
    out_task: *mut tally_task,
) -> tally_status {
    answer(out_task, || {
        let task = match text::optional(slot, "the slot")? {
            None => world_of(world).begin_load_file(text::owned(path, "the path")?.as_str(), options_of(options)?),
            Some(name) => slots_in(path)?.begin_load(world_of(world), &name, options_of(options)?),
        };
        TASKS.insert(Arc::new(task?)).map(|key| key.0)
    })
}

/// Gives a task that is ready once all that was saved, copied or deleted in a folder so far will last. On the Web it
/// tries again what the browser's storage has refused, and fails if that does, or if it is finished before it is ready.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_task_flush(folder: *const tally_text, out_task: *mut tally_task) -> tally_status {
    answer(out_task, || TASKS.insert(Arc::new(slots_in(folder)?.begin_flush()?)).map(|key| key.0))
}

/// Waits until the task is ready to finish, or for so long. 0 only asks, and UINT32_MAX sets no limit. On the Web a
/// save is ready once the browser's storage has answered, which nothing can wait for: ask each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_task_wait(task: tally_task, milliseconds: u32, out_is_ready: *mut u32) -> tally_status {
    perform(out_is_ready, || {
        let task = TASKS.lock(Key(task))?.clone();
        Ok(task.wait((milliseconds != u32::MAX).then(|| Duration::from_millis(milliseconds.into()))).into())
    })
}

/// Waits for the task, applies a load on this thread, and returns the task's own status. The handle ends either way.
/// A save's report is empty, and so is the name unless a slot was saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_task_finish(
    task: tally_task,
    out_report: *mut tally_report,
    out_name: *mut tally_string,
) -> tally_status {
    guard(|| {
        let finished = TASKS.remove(Key(task))?.finish()?;
        lend_report(finished.report, out_report)?;
        lend_name(finished.slot, out_name)
    })
}

/// Never waits. A save goes on, and is logged if it fails; a load is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn tally_task_destroy(task: tally_task) -> tally_status {
    guard(|| TASKS.remove(Key(task)).map(drop))
}

/// Waits for every task that has been started. Call it before quitting; tally_host_shutdown does.
#[unsafe(no_mangle)]
pub extern "C" fn tally_task_wait_all() -> tally_status {
    guard(|| {
        Task::wait_all();
        Ok(())
    })
}
