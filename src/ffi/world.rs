//! Worlds and their entities.

use super::buffers::lend_string;
use super::handles::{store_of, world_of};
use super::pointers::array;
use super::status::{answer, guard};
use super::text;
use super::{tally_host, tally_key, tally_ref, tally_status, tally_store, tally_string, tally_text, tally_world};
use crate::{Host, Key, World};

/// Makes an empty world. With 0 for the host it logs to standard error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_create(host: tally_host, out_world: *mut tally_world) -> tally_status {
    #[cfg(target_os = "emscripten")]
    super::browser::connect();
    answer(out_world, || if host == 0 { World::new() } else { Host(Key(host)).create_world() }.map(|world| world.0.0))
}

/// Never waits, and may be called from a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tally_world_destroy(world: tally_world) -> tally_status {
    guard(|| world_of(world).destroy())
}

/// Clears one store or, for a new game, the world. Definitions, subscriptions, providers and keys stay.
#[unsafe(no_mangle)]
pub extern "C" fn tally_world_reset(world: tally_world, store: tally_store) -> tally_status {
    guard(|| world_of(world).reset(store_of(store)?))
}

/// Resets the world for a new game plus, except for the ids, flags and sections under these prefixes. "meta" keeps
/// itself and "meta.deaths", but not "metal".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_reset_keeping(
    world: tally_world,
    prefixes: *const tally_text,
    count: u32,
) -> tally_status {
    guard(|| {
        let prefixes = array(prefixes, count, "the prefixes")?.iter().map(|prefix| prefix.owned("a prefix"));
        world_of(world).reset_keeping(&prefixes.collect::<crate::Result<Vec<_>>>()?)
    })
}

/// The entity's key, which lasts until the entity is removed. It stores no value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_entity_key(
    world: tally_world,
    name: *const tally_text,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || world_of(world).entity_key(&text::owned(name, "the entity")?).map(|key| key.0))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_entity_name(
    world: tally_world,
    entity: tally_key,
    out_name: *mut tally_string,
) -> tally_status {
    answer(out_name, || lend_string(world_of(world).entity_name(Key(entity))?.into()))
}

/// Makes all the entity's quantities and attributes untouched, and ends its effects. Its key, providers and parent stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_entity_reset(world: tally_world, entity: *const tally_ref) -> tally_status {
    guard(|| world_of(world).reset_entity(tally_ref::read(entity, "the entity")?))
}

/// Resets the entity, detaches its providers, combiner, parent and children, and ends its key for good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_entity_remove(world: tally_world, entity: *const tally_ref) -> tally_status {
    guard(|| world_of(world).remove_entity(tally_ref::read(entity, "the entity")?))
}
