//! What editors and the `tally` command show and do, so that each of them only draws.

mod choices;
mod constants;
mod live;
mod saves;
mod search;
mod text;

pub use choices::IdChoice;
pub use constants::{GENERATED_NOTICE, Language};
pub use live::{Inspector, Look, RecentChange, TextKind, View, ViewRow};
pub use saves::{Diff, Difference, SaveContents, SavedValue};
pub use text::printable;
