//! The arguments of live views, pickers and diffs.

use tally::ffi::*;

use super::arguments::{Arguments, BAD_ARGUMENT};
use super::fixture::Kind;
use crate::calls::*;

impl Arguments<'_> {
    pub fn inspector(&self) -> tally_inspector {
        let world = self.own.good(Kind::World);
        self.new_handle(|| get(|out| unsafe { tally_inspector_create(world, out) }), tally_inspector_destroy)
    }

    pub fn look(&self) -> *const tally_look {
        self.one(tally_look {
            size: self.size::<tally_look>(),
            store: self.store(),
            search: self.text("player"),
            limit: self.limit(),
            options: self.bits(TALLY_LOOK_EFFECTIVE, "TALLY_LOOK_"),
            time: self.finite(1.0, BAD_ARGUMENT),
        })
    }

    pub fn limit(&self) -> u32 {
        self.vary(1, [0, u32::MAX].map(|limit| (format!("a limit of {limit}"), limit, TALLY_OK)))
    }

    pub fn store_of_value(&self) -> tally_store {
        self.vary(self.constant(TALLY_STORE_LEDGER, "TALLY_STORE_"), [("the world", TALLY_STORE_WORLD, BAD_ARGUMENT)])
    }

    /// Text that the call parses, and so may refuse.
    pub fn typed(&self, good: &str, bad: &'static str) -> *const tally_text {
        self.one(self.vary(self.text(good), [(bad, text(bad), BAD_ARGUMENT)]))
    }
}
