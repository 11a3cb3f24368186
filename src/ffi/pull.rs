//! The export through which a binding takes its handlers' calls and makes them itself, where being called back is slow.

use std::cell::RefCell;

use super::handles::world_of;
use super::pointers::check_options;
use super::status::answer;
use super::{tally_change, tally_status, tally_subscription, tally_world};
use crate::base::error;
use crate::events::Call;

/// The thread has no turn yet, and takes one if changes wait, as with tally_world_dispatch.
pub const TALLY_PULL_DISPATCH: u32 = 1;

/// One call of a subscription's handler. Afterwards, swap TALLY_WORD_TURN from `token` to 0 with an atomic
/// compare-and-exchange, which ends the turn. If that fails, or the token is 0, call tally_world_pull.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_call {
    /// 0 if the turn is over.
    pub subscription: tally_subscription,
    pub token: u64,
    /// They last until this thread next pulls, from any world.
    pub changes: *const tally_change,
    pub count: u32,
}

thread_local! {
    /// The call that this thread last pulled. Its world may end while the host is still reading it.
    static PULLED: RefCell<(Option<Call>, Vec<tally_change>)> = const { RefCell::new((None, Vec::new())) };
}

/// Room for the views of more changes than this is given back.
const KEPT_ROOM: usize = 64;

/// Gives the next call of this thread's turn. A thread with a turn must go on until that ends, even if the world has:
/// until then no other thread delivers, and tally_host_shutdown waits. `options` is a set of TALLY_PULL_ bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_pull(world: tally_world, options: u32, out_call: *mut tally_call) -> tally_status {
    answer(out_call, || {
        check_options(options, TALLY_PULL_DISPATCH)?;
        let pulled = PULLED.try_with(|pulled| {
            let next = world_of(world).pull(options == TALLY_PULL_DISPATCH)?;
            let (held, views) = &mut *pulled.borrow_mut();
            views.clear();
            views.shrink_to(KEPT_ROOM);
            *held = None;
            let Some((call, token)) = next else { return Ok(tally_call::default()) };
            let call = held.insert(call);
            views.extend(call.changes.iter().map(tally_change::from));
            Ok(tally_call { subscription: call.listener.0, token, changes: views.as_ptr(), count: views.len() as u32 })
        });
        pulled.map_err(|_| error!(InvalidArgument, "a thread that is exiting cannot pull"))?
    })
}
