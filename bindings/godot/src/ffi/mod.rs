//! All the extension's unsafe code.

mod calls;
mod methods;
mod parameters;
mod receiver;
mod retained;
mod signals;
mod unowned;

use godot::prelude::*;

pub use calls::{Constant, Shared, code_points, identity, is_identical};
pub(crate) use methods::methods;
pub use parameters::{Expected, Lent, Parameter, Untyped, blame, keys};
pub(crate) use receiver::holder;
pub use receiver::{Facade, Holder, Receiver, Writing, WritingAll};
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
