//! The owners of the game's sections, and the calls to them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use foldhash::HashMap;
use smol_str::SmolStr;

use crate::base::callback::{Callback, Outcome, call_out};
use crate::base::{Order, Payload, Result, limits};
use crate::state::IdFilter;

/// What a section's owner is asked to do.
#[derive(Clone, Copy, Debug)]
pub enum SectionRequest<'a> {
    /// Before a save, a snapshot or a load, and when the owner leaves. Answer by setting the section.
    Capture,
    /// Before anything changes, for a payload that the owner did not give itself. Fail to refuse it.
    Check(&'a Payload),
    /// Take the payload or, with none, return to defaults. Fail, having changed nothing, to refuse it.
    Restore(Option<&'a Payload>),
}

pub(super) type OwnerFn = dyn Fn(SectionRequest) -> Outcome + Send + Sync;

thread_local! {
    /// The owners whose calls this thread is within. It has no destructor, so that a thread's own destructors can still
    /// save. The outermost call frees it instead.
    static RUNNING: RefCell<ManuallyDrop<Vec<*const Owner>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

/// Drop it with no lock held.
pub(super) struct Owner {
    pub name: SmolStr,
    /// Stands for the game's object, or is 0.
    pub holder: u64,
    pub callback: Callback<OwnerFn>,
    /// The section has a payload that it has yet to be handed. Asking it now would overwrite that.
    pub is_waiting: AtomicBool,
    pub has_left: AtomicBool,
}

impl Owner {
    pub fn is_running(&self) -> bool {
        RUNNING.with_borrow(|running| running.contains(&std::ptr::from_ref(self)))
    }

    /// An owner is never called from within its own call, so one that saves does not recurse.
    pub fn ask(&self, request: SectionRequest) -> Result<()> {
        let is_capture = matches!(request, SectionRequest::Capture);
        if self.has_left.load(SeqCst) || self.is_running() || is_capture && self.is_waiting.load(SeqCst) {
            return Ok(());
        }
        RUNNING.with_borrow_mut(|running| running.push(self));
        let outcome = call_out(|| (self.callback.function)(request));
        RUNNING.with_borrow_mut(|running| {
            running.pop();
            if running.is_empty() {
                running.shrink_to_fit();
            }
        });
        let failure = if is_capture { "could not give its payload" } else { "refused its payload" };
        outcome.map_err(|error| error.within(format_args!("the owner of the section '{}' {failure}", self.name)))
    }

    /// For where a failure must not stop the call.
    pub fn ask_or_log(&self, request: SectionRequest) {
        self.ask(request).unwrap_or_else(|error| self.callback.logger.log(error.message()));
    }
}

#[derive(Default)]
pub(super) struct Owners {
    /// Each with how many registered before it.
    by_name: HashMap<SmolStr, (u64, Arc<Owner>)>,
    registered: u64,
    /// For each section, the holders that left a payload in it and have not returned, oldest first.
    away: HashMap<SmolStr, VecDeque<u64>>,
}

impl Owners {
    pub fn get(&self, name: &str) -> Option<&Arc<Owner>> {
        self.by_name.get(name).map(|(_, owner)| owner)
    }

    /// Says whether its holder was away.
    pub fn add(&mut self, owner: Arc<Owner>) -> bool {
        let away = self.away.get_mut(&owner.name);
        let returned = away.and_then(|away| away.remove(away.iter().position(|&holder| holder == owner.holder)?));
        self.by_name.insert(owner.name.clone(), (self.registered, owner));
        self.registered += 1;
        returned.is_some()
    }

    /// Says whether it was still there.
    pub fn remove(&mut self, owner: &Owner, leaves_payload: bool) -> bool {
        let was_there = !owner.has_left.swap(true, SeqCst) && self.by_name.remove(&owner.name).is_some();
        if was_there && leaves_payload && owner.holder != 0 {
            let away = self.away.entry(owner.name.clone()).or_default();
            if away.len() == limits::FORMER_OWNERS {
                away.pop_front();
            }
            away.push_back(owner.holder);
        }
        was_there
    }

    pub fn has_any(&self, is_wanted: IdFilter) -> bool {
        self.by_name.keys().any(|name| is_wanted(name))
    }

    /// In the order of registering.
    pub fn list(&self, is_wanted: IdFilter) -> Vec<Arc<Owner>> {
        let mut wanted = Vec::from_iter(self.by_name.values().filter(|(_, owner)| is_wanted(&owner.name)));
        wanted.order_by_key(|(position, _)| position);
        wanted.into_iter().map(|(_, owner)| owner.clone()).collect()
    }
}
