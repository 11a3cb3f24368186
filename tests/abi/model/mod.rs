//! Plays actions through the C ABI and on a naive model of the rules, and checks that the two never differ.
//!
//! The fuzzer for sequences of calls shares this module, with `binding`, `calls` and `probe`.

mod actions;
mod audience;
mod client;
mod driver;
mod effects;
mod flags;
mod follower;
mod naive;
mod observers;
mod puller;
mod rates;
mod remembered;
mod renames;
mod text;

pub use actions::{ACTION_BYTES, Action, Focus};

/// Panics at the first difference, and otherwise returns the operations made: calls, and steps of lists.
///
/// Results and events are compared after each action, and the whole state after every `stride` of them.
pub fn check(actions: &[Action], stride: usize) -> u64 {
    let mut driver = driver::Driver::new();
    for chunk in actions.chunks(stride) {
        chunk.iter().for_each(|action| driver.play(action));
        driver.compare_state();
    }
    driver.end()
}
