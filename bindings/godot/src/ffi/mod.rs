//! All the extension's unsafe code.

mod calls;
mod methods;
mod parameters;
mod receiver;
mod retained;
mod unowned;

use godot::prelude::*;

pub use calls::{Constant, Shared, identity};
pub(crate) use methods::methods;
pub use parameters::{Expected, Lent, Parameter, blame, keys};
pub use receiver::{Facade, Receiver, Writing, WritingAll};
pub use retained::Retained;
pub use unowned::Unowned;

struct Extension;

// SAFETY: no Rust reference to a Godot object is held while a script runs, and what threads share is locked.
#[gdextension(entry_symbol = tally_godot_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::start();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::stop();
        }
    }
}
