//! Who hears of a commit, and when.
//!
//! [`Events::publish`] turns a commit's log into queued changes. One thread at a time then has the turn, and takes
//! [`Call`]s from [`Events::next_call`], which it makes with no lock held. Nothing here runs the game's code.

mod change;
mod directory;
mod effects;
mod filter;
mod hold;
pub(crate) mod mirror;
mod observers;
mod offer;
mod publish;
mod queue;
mod shortcut;
mod subscriptions;
mod turn;
pub(crate) mod versions;

pub use change::{Change, Direction};
pub(crate) use directory::{Listener, Listeners};
pub use filter::{Filter, Ids};
pub(crate) use hold::Hold;
pub(crate) use queue::Call;
pub(crate) use shortcut::{Delivery, FirstCall};
pub(crate) use subscriptions::HandlerFn;
pub(crate) use turn::{Claim, ThreadId, current_thread};
pub(crate) use versions::{Memo, Versions};

#[derive(Default)]
pub(crate) struct Events {
    pub subscriptions: subscriptions::Subscriptions,
    /// The only thread that may deliver, if there is one.
    pub bound_to: Option<ThreadId>,
    /// Made when a binding first asks for them.
    pub versions: Option<Versions>,
    holds: Vec<Hold>,
    promises: shortcut::Promises,
    queue: queue::Queue,
    turns: turn::Turns,
}
