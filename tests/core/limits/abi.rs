//! The limits that only the C ABI has.
#![allow(unsafe_code, reason = "the exports take raw pointers")]

use std::ptr::null_mut;

use tally::ffi::*;
use tally::limits::{ARRAY_ITEMS, VERSIONED_WORLDS};

use crate::support::process::capped;

fn new_world() -> tally_world {
    let (mut world, definitions) = (0, r#"{"quantities": [{"id": "gold"}]}"#.into());
    // SAFETY: both pointers are to locals.
    assert_eq!(unsafe { [tally_world_create(0, &mut world), tally_world_define(world, &definitions)] }, [TALLY_OK; 2]);
    world
}

#[test]
fn versioned_worlds() {
    capped(64, 20, || {
        // SAFETY: the pointer is to a temporary that outlives the call.
        let ask = |world| unsafe { tally_world_versions(world, &mut null_mut()) };
        let worlds = [(); VERSIONED_WORLDS + 1].map(|()| new_world());
        assert_eq!(worlds.map(ask).iter().position(|&status| status != TALLY_OK), Some(VERSIONED_WORLDS));
        assert_eq!(ask(worlds[VERSIONED_WORLDS]), TALLY_ERROR_LIMIT);
        assert_eq!([tally_world_destroy(worlds[0]), ask(worlds[VERSIONED_WORLDS])], [TALLY_OK; 2]);
    });
}

#[test]
#[ignore = "takes gigabytes"]
fn array_items() {
    capped(3072, 120, || {
        let (world, mut entity, mut gold) = (new_world(), 0, 0);
        let name = tally_ref { key: 0, name: "gold".into() };
        // SAFETY: all pointers are to locals.
        unsafe { [tally_entity_key(world, &"p".into(), &mut entity), tally_ledger_find(world, &name, &mut gold)] };
        let [entities, ids] = [entity, gold].map(|key| vec![key; ARRAY_ITEMS + 1]);
        let mut amounts = vec![1; ARRAY_ITEMS + 1];
        let both = amounts.as_mut_ptr();
        let add = |count: usize| {
            // SAFETY: each array has at least `count` items.
            unsafe {
                tally_ledger_batch(world, TALLY_STEP_ADD, entities.as_ptr(), ids.as_ptr(), both, both, count as u32)
            }
        };
        assert_eq!([add(ARRAY_ITEMS + 1), add(ARRAY_ITEMS)], [TALLY_ERROR_LIMIT, TALLY_OK]);
        assert_eq!(amounts[ARRAY_ITEMS - 1], ARRAY_ITEMS as i64);
    });
}
