//! What a callback may do to the call that it runs within.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

use tally::ffi::*;

use crate::calls::*;
use crate::probe::{Call, Probe};

const DEFINITIONS: &str = r#"{"attributes": [{"id": "cap", "default": 9}, {"id": "hp", "max": {"attribute": "cap"}}]}"#;

#[test]
fn a_provider_that_reuses_the_memory_of_the_name_does_not_redirect_the_write() {
    static NAME: AtomicU8 = AtomicU8::new(b'a');
    let (world, provider) = (create_world(0, DEFINITIONS), Probe::new(|_| NAME.store(b'b', SeqCst)));
    provider.attach(world, "a").unwrap();
    let entity = tally_ref { key: 0, name: tally_text { data: NAME.as_ptr().cast(), length: 1, encoding: TALLY_UTF8 } };
    ok(unsafe { tally_attribute_set_base(world, &entity, &name("hp"), 7.0, null_mut()) });
    let base = |entity| get(|out| unsafe { tally_attribute_get_base(world, &name(entity), &name("hp"), out) });
    assert_eq!((provider.calls(), base("a"), base("b")), (1, 7.0, 0.0));
    ok(tally_world_destroy(world));
}

#[test]
fn a_callback_that_gives_no_cause_is_not_blamed_on_an_older_failure() {
    extern "C" fn refuse(_: *mut c_void, _: *const tally_query, _: *const tally_modifier, _: u32, _: *mut f64) -> i32 {
        77
    }
    let (world, provider) = (create_world(0, DEFINITIONS), Probe::giving(1.0));
    provider.attach(world, "a").unwrap();
    ok(unsafe { tally_attribute_set_combiner(world, null(), Some(refuse), null_mut(), None) });
    let read = |id| try_get(|out| unsafe { tally_attribute_get(world, &name("a"), &name(id), out) });
    assert_eq!((read("typo"), read("cap")), (Err(TALLY_ERROR_UNKNOWN_ID), Err(TALLY_ERROR_CALLBACK_FAILED)));
    assert!(last_message().ends_with("it returned status 77"), "{}", last_message());
    ok(tally_world_destroy(world));
}

#[test]
fn a_handler_that_a_capture_runs_may_use_the_same_snapshot() {
    let world = get(|out| unsafe { tally_world_create(0, out) });
    let snapshot = get(|out| unsafe { tally_snapshot_create(world, out) });
    let probe = Probe::new(move |call| {
        if let Call::Changes(_) = call {
            ok(tally_snapshot_capture(world, snapshot));
        }
    });
    probe.subscribe(world, filter(TALLY_STORE_FLAGS)).unwrap();
    let steps = [step(TALLY_STEP_SET_FLAG, tally_ref::default(), name("met"), int(1))];
    ok(unsafe { tally_world_apply(world, steps.as_ptr(), 1, TALLY_APPLY_QUEUE_ONLY, null_mut(), null_mut()) });
    ok(tally_snapshot_capture(world, snapshot));
    assert_eq!(probe.calls(), 1);
    ok(tally_snapshot_destroy(snapshot));
    ok(tally_world_destroy(world));
    probe.assert_ended();
}
