//! The exports that keep clients' worlds equal to a server's. The game carries the bytes.

use super::buffers::lend_bytes;
use super::handles::{store_of, world_of};
use super::pointers::{read, unknown_constant};
use super::status::{answer, guard};
use super::{tally_ref, tally_status, tally_store, tally_string, tally_text, tally_world};
use crate::{Feed, Key, Replica, Scope, limits};

/// The messages for one client. It ends with its world.
pub type tally_feed = u64;
/// Makes a world follow one feed. It ends with its world.
pub type tally_replica = u64;

pub const TALLY_ANSWER_BYTES: u32 = 26;

/// The scope's `store` or, with TALLY_STORE_WORLD, every store.
pub const TALLY_SCOPE_STORE: u32 = 0;
/// It also drops what was said of single entities.
pub const TALLY_SCOPE_ALL_ENTITIES: u32 = 1;
/// The entity in the scope's `name`. It need not exist yet.
pub const TALLY_SCOPE_ENTITY: u32 = 2;
/// It also drops what was said of prefixes.
pub const TALLY_SCOPE_ALL_IDS: u32 = 3;
/// The ids, flags and sections under the scope's `name`. "meta" covers itself and "meta.deaths", but not "metal".
/// The longest prefix decides.
pub const TALLY_SCOPE_PREFIX: u32 = 4;

/// What to show or hide. A value is sent only if its store, its entity and its id are all shown.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_scope {
    /// A TALLY_SCOPE_ constant.
    pub kind: u32,
    pub store: tally_store,
    pub name: tally_ref,
}

/// All of it goes back to the server.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_answer {
    pub bytes: [u8; 26],
}

const _: () = assert!(TALLY_ANSWER_BYTES as usize == limits::ANSWER_BYTES);

fn feed_of(world: tally_world, feed: tally_feed) -> Feed {
    Feed { world: world_of(world), key: Key(feed) }
}

fn replica_of(world: tally_world, replica: tally_replica) -> Replica {
    Replica { world: world_of(world), key: Key(replica) }
}

/// A feed for one client. It shows everything until tally_feed_set_visible says otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_feed_create(world: tally_world, out_feed: *mut tally_feed) -> tally_status {
    answer(out_feed, || world_of(world).create_feed().map(|feed| feed.key.0))
}

#[unsafe(no_mangle)]
pub extern "C" fn tally_feed_destroy(world: tally_world, feed: tally_feed) -> tally_status {
    guard(|| feed_of(world, feed).destroy())
}

/// The bytes that bring the client up to date, whichever earlier ones it got. If it has acknowledged everything, the
/// length is 0 and there is no buffer to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_feed_next(
    world: tally_world,
    feed: tally_feed,
    out_message: *mut tally_string,
) -> tally_status {
    answer(out_message, || feed_of(world, feed).next()?.map_or_else(|| Ok(tally_string::default()), lend_bytes))
}

/// Takes the bytes of a tally_answer. A repeated or late one is no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_feed_acknowledge(
    world: tally_world,
    feed: tally_feed,
    answer: *const tally_text,
) -> tally_status {
    guard(|| feed_of(world, feed).acknowledge(read(answer, "the answer")?.raw(limits::ANSWER_BYTES, "the answer")?))
}

/// Says that the last message went over a reliable, ordered channel, so that later ones need not repeat it.
#[unsafe(no_mangle)]
pub extern "C" fn tally_feed_mark_delivered(world: tally_world, feed: tally_feed) -> tally_status {
    guard(|| feed_of(world, feed).mark_delivered())
}

/// What is hidden is in no later message, and leaves the replica with the next one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_feed_set_visible(
    world: tally_world,
    feed: tally_feed,
    scope: *const tally_scope,
    is_visible: u32,
) -> tally_status {
    guard(|| {
        let tally_scope { kind, store, name } = read(scope, "the scope")?;
        let text;
        let scope = match kind {
            TALLY_SCOPE_STORE => Scope::Store(store_of(store)?),
            TALLY_SCOPE_ALL_ENTITIES => Scope::AllEntities,
            TALLY_SCOPE_ENTITY => Scope::Entity(tally_ref::read(&name, "the entity")?),
            TALLY_SCOPE_ALL_IDS => Scope::AllIds,
            TALLY_SCOPE_PREFIX => {
                text = name.name.owned("the prefix")?;
                Scope::Prefix(&text)
            }
            other => return Err(unknown_constant(other, "kind of scope")),
        };
        feed_of(world, feed).set_visible(scope, is_visible != 0)
    })
}

/// From now on, a call that would change the world's state fails with TALLY_ERROR_READ_ONLY. A world has one replica
/// at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_replica_create(world: tally_world, out_replica: *mut tally_replica) -> tally_status {
    answer(out_replica, || world_of(world).create_replica().map(|replica| replica.key.0))
}

/// The world keeps its state, and can be written again.
#[unsafe(no_mangle)]
pub extern "C" fn tally_replica_destroy(world: tally_world, replica: tally_replica) -> tally_status {
    guard(|| replica_of(world, replica).destroy())
}

/// Takes a message whole or not at all, and delivers its changes. A repeated or late one changes nothing, and is no
/// error. The first one binds the replica to its feed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_replica_apply(
    world: tally_world,
    replica: tally_replica,
    message: *const tally_text,
    out_answer: *mut tally_answer,
) -> tally_status {
    answer(out_answer, || {
        let message = read(message, "the message")?.raw(limits::MESSAGE_BYTES, "the message")?;
        replica_of(world, replica).apply(message).map(|bytes| tally_answer { bytes })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_is_replica(world: tally_world, out_is_replica: *mut u32) -> tally_status {
    answer(out_is_replica, || world_of(world).is_replica().map(u32::from))
}
