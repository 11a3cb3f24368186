//! A callback of any kind that counts its calls and releases, and notes any that come out of turn.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use tally::ffi::*;

use crate::calls::*;

pub enum Call<'a> {
    Changes(&'a [tally_change]),
    Provide(&'a tally_query),
    Combine,
    Log,
    Release,
}

/// The library holds no count on it, so a late call finds it alive. Keep it until its world has ended.
pub struct Probe {
    action: Box<dyn Fn(Call) + Send + Sync>,
    calls: AtomicUsize,
    running: AtomicUsize,
    releases: AtomicUsize,
    faults: Mutex<Vec<&'static str>>,
}

impl Probe {
    pub fn new(action: impl Fn(Call) + Send + Sync + 'static) -> Arc<Self> {
        let (calls, running, releases, faults) = Default::default();
        Arc::new(Self { action: Box::new(action), calls, running, releases, faults })
    }

    pub fn idle() -> Arc<Self> {
        Self::new(|_| {})
    }

    /// As a provider, it gives one modifier.
    pub fn giving(value: f64) -> Arc<Self> {
        Self::new(move |call| {
            if let Call::Provide(query) = call {
                ok(unsafe { tally_attribute_contribute(query, &tally_modifier { value, ..Default::default() }, 1) });
            }
        })
    }

    pub fn user(&self) -> *mut c_void {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    pub fn calls(&self) -> usize {
        self.calls.load(SeqCst)
    }

    pub fn releases(&self) -> usize {
        self.releases.load(SeqCst)
    }

    #[track_caller]
    pub fn assert_ended(&self) {
        assert_eq!(*self.faults.lock().unwrap(), [""; 0]);
        assert_eq!(self.releases(), 1, "the number of releases");
    }

    pub fn create_host(&self) -> tally_host {
        get(|out| unsafe { tally_host_create(Some(on_log), self.user(), Some(release), out) })
    }

    pub fn subscribe(&self, world: tally_world, filter: tally_filter) -> Result<tally_subscription, tally_status> {
        try_get(|out| unsafe {
            tally_world_subscribe(world, &filter, Some(on_change), self.user(), Some(release), out)
        })
    }

    pub fn attach(&self, world: tally_world, entity: &str) -> Result<tally_provider, tally_status> {
        try_get(|out| unsafe {
            tally_attribute_attach(world, &name(entity), Some(provide), self.user(), Some(release), out)
        })
    }

    /// Makes it the world's combiner, which adds the modifiers to the base.
    pub fn set_combiner(&self, world: tally_world) -> tally_status {
        unsafe { tally_attribute_set_combiner(world, null(), Some(combine), self.user(), Some(release)) }
    }

    /// A call that the host makes itself. The library does not know of it, and may release the probe meanwhile.
    pub fn hear(&self, changes: &[tally_change]) {
        self.act(Call::Changes(changes));
    }

    fn run(&self, call: Call) -> tally_status {
        self.calls.fetch_add(1, SeqCst);
        self.running.fetch_add(1, SeqCst);
        self.expect(self.releases() == 0, "called after its release");
        self.act(call);
        self.running.fetch_sub(1, SeqCst);
        TALLY_OK
    }

    /// A panic cannot leave an `extern "C"` function, so it is kept for `assert_ended`.
    fn act(&self, call: Call) {
        self.expect(catch_unwind(AssertUnwindSafe(|| (self.action)(call))).is_ok(), "an assertion failed in it");
    }

    fn expect(&self, holds: bool, fault: &'static str) {
        if !holds {
            self.faults.lock().unwrap().push(fault);
        }
    }
}

unsafe fn probe<'a>(user: *mut c_void) -> &'a Probe {
    &*user.cast()
}

pub unsafe extern "C" fn on_change(user: *mut c_void, changes: *const tally_change, count: u32) -> tally_status {
    probe(user).run(Call::Changes(items(changes, count)))
}

pub unsafe extern "C" fn provide(user: *mut c_void, query: *const tally_query) -> tally_status {
    probe(user).run(Call::Provide(&*query))
}

pub unsafe extern "C" fn combine(
    user: *mut c_void,
    query: *const tally_query,
    modifiers: *const tally_modifier,
    count: u32,
    out_value: *mut f64,
) -> tally_status {
    *out_value = items(modifiers, count).iter().fold((*query).base_value, |sum, modifier| sum + modifier.value);
    probe(user).run(Call::Combine)
}

pub unsafe extern "C" fn on_log(user: *mut c_void, _message: *const tally_text) {
    probe(user).run(Call::Log);
}

pub unsafe extern "C" fn release(user: *mut c_void) {
    let probe = probe(user);
    probe.act(Call::Release);
    probe.expect(probe.running.load(SeqCst) == 0, "released while it ran");
    probe.releases.fetch_add(1, SeqCst);
}
