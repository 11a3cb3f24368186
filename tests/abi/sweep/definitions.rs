//! The arguments for declared flags, fields and observers.

use tally::ffi::*;

use super::arguments::{Arguments, BAD_ARGUMENT, BAD_DEFINITION};
use super::fixture::Kind;
use crate::calls::*;

impl Arguments<'_> {
    pub fn flag_definition(&self) -> *const tally_flag_definition {
        let unfit = [("no default", tally_value::default(), BAD_DEFINITION), ("NaN", float(f64::NAN), BAD_DEFINITION)];
        self.one(tally_flag_definition {
            size: self.size::<tally_flag_definition>(),
            name: self.new_name("mood"),
            default_value: self.vary(self.string_value(), unfit),
            description: self.text("How the town feels."),
            former_keys: self.former_ids(),
            former_key_count: self.count(1),
            fields: self.own_fields(),
            field_count: self.count(2),
        })
    }

    pub fn declared_flag(&self) -> *const tally_ref {
        self.one(self.vary(name("lives"), [("not declared", name("weather"), TALLY_ERROR_UNKNOWN_ID)]))
    }

    /// The ledger, or a store that has no definitions.
    pub fn defined_store(&self) -> tally_store {
        let unfit = [TALLY_STORE_WORLD, TALLY_STORE_SECTIONS].map(|store| ("no definitions", store, BAD_ARGUMENT));
        self.vary(self.constant(TALLY_STORE_LEDGER, "TALLY_STORE_"), unfit)
    }

    pub fn own_fields(&self) -> *const tally_field {
        let unfit = ["", "WEIGHT"].map(|name| ("an empty or repeated name", text(name), BAD_DEFINITION));
        let second = tally_field { name: self.vary(self.text("metal"), unfit), value: self.string_value() };
        self.array(&[tally_field { name: text("weight"), value: int(1) }, second])
    }

    pub fn observing_filter(&self) -> *const tally_filter {
        let with_batch = TALLY_FILTER_OBSERVE | TALLY_FILTER_WHOLE_BATCH;
        let missing = |good| self.vary(good, [("left out", tally_ref::default(), BAD_ARGUMENT)]);
        self.one(tally_filter {
            options: self.vary(TALLY_FILTER_OBSERVE, [("with a batch", with_batch, BAD_ARGUMENT)]),
            item: self.vary(missing(key(self.own.good(Kind::Quantity))), [("empty", name(""), BAD_ARGUMENT)]),
            entity: missing(name("player")),
            ..filter(self.defined_store())
        })
    }
}
