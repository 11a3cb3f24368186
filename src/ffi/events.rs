//! Subscriptions, and the thread that delivers to them.

use std::ffi::c_void;

use super::callbacks::UserData;
use super::handles::{store_of, world_of};
use super::pointers::{check_options, null, read_sized, store};
use super::status::{call_host, guard};
use super::{
    tally_named, tally_ref, tally_release_fn, tally_status, tally_store, tally_subscription, tally_text, tally_value,
    tally_world,
};
use crate::base::error;
use crate::{Change, Direction, Filter, Ids, Key, Result};

pub const TALLY_CAUSE_SET: u32 = 0;
pub const TALLY_CAUSE_ADD: u32 = 1;
pub const TALLY_CAUSE_SPEND: u32 = 2;
pub const TALLY_CAUSE_TRANSFER: u32 = 3;
/// A slot, an entity, a store or the world was reset, or a flag was unset.
pub const TALLY_CAUSE_RESET: u32 = 4;
/// The entity was removed.
pub const TALLY_CAUSE_REMOVE: u32 = 5;
pub const TALLY_CAUSE_LOAD: u32 = 6;
pub const TALLY_CAUSE_ROLLBACK: u32 = 7;
/// An effect began, or gained a stack.
pub const TALLY_CAUSE_APPLY: u32 = 8;
/// An effect's time ran out.
pub const TALLY_CAUSE_EXPIRE: u32 = 9;
/// A call removed stacks of an effect.
pub const TALLY_CAUSE_DISPEL: u32 = 10;
/// Effects added to the value.
pub const TALLY_CAUSE_TICK: u32 = 11;
/// The base was brought within its bounds.
pub const TALLY_CAUSE_SETTLE: u32 = 12;
/// A replica took the server's value.
pub const TALLY_CAUSE_REPLICATE: u32 = 13;

/// Only ledger changes from below the filter's `threshold` to it or above, or back. Loads and removals never cross.
/// A transaction or batch counts as one change for each slot, from its first old value to its last new one.
pub const TALLY_FILTER_THRESHOLD: u32 = 1;
/// One call for all the matching changes of a write, instead of one call each.
pub const TALLY_FILTER_WHOLE_BATCH: u32 = 2;
/// Observes one quantity or base of one entity, or one flag. The handler gets the value now, and whenever it differs
/// for any reason, with what it was last told as the old value. An id that is not registered waits until it is.
/// The subscription's handle is written before the first call.
pub const TALLY_FILTER_OBSERVE: u32 = 4;

/// What a subscription covers. A part that is left zero does not narrow it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_filter {
    pub size: u32,
    /// TALLY_STORE_WORLD subscribes to reloaded notices. Consumption has no changes.
    pub store: tally_store,
    /// TALLY_FILTER_ bits.
    pub options: u32,
    /// One quantity, flag, attribute or effect.
    pub item: tally_ref,
    /// Instead of `item`: `rep.faction` covers itself and `rep.faction.guild`, but not `rep.factions`.
    pub prefix: tally_text,
    pub entity: tally_ref,
    pub threshold: i64,
}

/// One value that moved. A reloaded notice has only a cause, and the store that was replaced.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_change {
    pub store: tally_store,
    /// A TALLY_CAUSE_ constant.
    pub cause: u32,
    /// 1 if a number rose, -1 if it fell, otherwise 0.
    pub direction: i32,
    /// Empty for a flag.
    pub entity: tally_named,
    /// The quantity, flag, attribute or effect. An effect's values are its stacks.
    pub item: tally_named,
    pub old_value: tally_value,
    pub new_value: tally_value,
}

/// The changes last only for the call. A status other than TALLY_OK is logged, and stops nothing.
pub type tally_change_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, changes: *const tally_change, count: u32) -> tally_status>;

/// Calls `on_change` for each later change that passes the filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_subscribe(
    world: tally_world,
    filter: *const tally_filter,
    on_change: tally_change_fn,
    user: *mut c_void,
    release: tally_release_fn,
    out_subscription: *mut tally_subscription,
) -> tally_status {
    let user = UserData::new(user, release);
    guard(|| {
        let on_change = on_change.ok_or_else(|| null("the handler"))?;
        let given = read_sized(filter, "the filter")?;
        let (world, filter) = (world_of(world), given.owned()?);
        let call =
            move |changes: &[tally_change]| call_host(|| on_change(user.get(), changes.as_ptr(), changes.len() as u32));
        let handler = move |changes: &[Change]| match changes {
            [only] => call(&[tally_change::from(only)]),
            _ => call(&changes.iter().map(Into::into).collect::<Vec<_>>()),
        };
        if given.options & TALLY_FILTER_OBSERVE == 0 {
            return world.subscribe_fallible(&filter, handler).map(|key| store(out_subscription, key.0));
        }
        store(out_subscription, world.observe_queued(&filter, handler)?.0);
        world.deliver();
        Ok(())
    })
}

/// Never waits. A call that is running on another thread finishes, and the release function follows it.
#[unsafe(no_mangle)]
pub extern "C" fn tally_world_unsubscribe(world: tally_world, subscription: tally_subscription) -> tally_status {
    guard(|| world_of(world).unsubscribe(Key(subscription)))
}

/// From now on only the calling thread runs handlers. Other threads' changes wait until it writes or dispatches.
#[unsafe(no_mangle)]
pub extern "C" fn tally_world_bind_thread(world: tally_world) -> tally_status {
    guard(|| world_of(world).bind_thread())
}

/// Lets every thread deliver again.
#[unsafe(no_mangle)]
pub extern "C" fn tally_world_unbind_thread(world: tally_world) -> tally_status {
    guard(|| world_of(world).unbind_thread())
}

/// Delivers the changes that are waiting. In a bound world, only its thread may call this.
#[unsafe(no_mangle)]
pub extern "C" fn tally_world_dispatch(world: tally_world) -> tally_status {
    guard(|| world_of(world).dispatch())
}

impl tally_filter {
    unsafe fn owned(&self) -> Result<Filter> {
        check_options(self.options, TALLY_FILTER_THRESHOLD | TALLY_FILTER_WHOLE_BATCH | TALLY_FILTER_OBSERVE)?;
        let has_prefix = !self.prefix.data.is_null() || self.prefix.length > 0;
        let ids = match self.item.owned_if_given("the id")? {
            Some(_) if has_prefix => return Err(error!(InvalidArgument, "a filter takes an id or a prefix, not both")),
            Some(item) => Ids::One(item),
            None if has_prefix => Ids::Prefix(self.prefix.owned("the prefix")?),
            None => Ids::All,
        };
        let threshold = (self.options & TALLY_FILTER_THRESHOLD != 0).then_some(self.threshold);
        if threshold.is_none() && self.threshold != 0 {
            return Err(error!(
                InvalidArgument,
                "the filter has a threshold, but not the option TALLY_FILTER_THRESHOLD"
            ));
        }
        let (store, entity) = (store_of(self.store)?, self.entity.owned_if_given("the entity")?);
        Ok(Filter { store, ids, entity, threshold, whole_batch: self.options & TALLY_FILTER_WHOLE_BATCH != 0 })
    }
}

impl From<&Change> for tally_change {
    #[inline(always)]
    fn from(change: &Change) -> Self {
        Self {
            store: change.store as u32,
            cause: change.cause as u32,
            direction: change.direction().map_or(0, |direction| if direction == Direction::Up { 1 } else { -1 }),
            entity: (&change.entity).into(),
            item: (&change.id).into(),
            old_value: (&change.old).into(),
            new_value: (&change.new).into(),
        }
    }
}
