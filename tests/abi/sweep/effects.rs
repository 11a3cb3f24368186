//! The arguments that describe effects.

use tally::ffi::*;

use super::arguments::{Arguments, BAD_ARGUMENT, BAD_DEFINITION};
use crate::calls::*;

impl Arguments<'_> {
    pub fn time(&self, good: f64, refusal: tally_status) -> f64 {
        self.vary(self.finite(good, refusal), [("negative", -1.0, refusal), ("too long", 2e12, TALLY_ERROR_LIMIT)])
    }

    fn length(&self, good: f64, refusal: tally_status) -> f64 {
        self.vary(self.time(good, refusal), [0.0, 1e-7].map(|empty| ("empty", empty, refusal)))
    }

    fn both_options(&self, [first, second]: [u32; 2]) -> u32 {
        self.vary(
            self.bits(first | second, "TALLY_HAS_"),
            [first, second].map(|one| ("a number without its bit", one, BAD_ARGUMENT)),
        )
    }

    fn named_id(&self, good: &str) -> tally_text {
        self.vary(self.text(good), [("not registered", text("unheard of"), BAD_DEFINITION)])
    }

    pub fn effect_definition(&self) -> *const tally_effect_definition {
        let modifier = tally_effect_modifier {
            attribute: self.named_id("speed"),
            value: self.finite(2.0, BAD_DEFINITION),
            ..Default::default()
        };
        let add = tally_effect_add {
            store: self.vary(TALLY_STORE_LEDGER, [("another store", TALLY_STORE_FLAGS, BAD_ARGUMENT)]),
            name: self.named_id("gold"),
            amount: self.of_its_kind(int(5)),
        };
        self.one(tally_effect_definition {
            size: self.size::<tally_effect_definition>(),
            name: self.new_name("blessing"),
            options: self.both_options([TALLY_HAS_DURATION, TALLY_HAS_PERIOD]),
            duration: self.length(10.0, BAD_DEFINITION),
            period: self.length(1.0, BAD_DEFINITION),
            max_stacks: self.vary(3, [("too many stacks", u32::MAX, TALLY_ERROR_LIMIT)]),
            modifiers: self.array(&[modifier]),
            modifier_count: self.count(1),
            adds: self.array(&[add]),
            add_count: self.count(1),
            display_name: self.text("Blessing"),
            description: self.text("It pays."),
            former_ids: self.former_ids(),
            former_id_count: self.count(1),
            fields: self.own_fields(),
            field_count: self.count(2),
        })
    }

    pub fn application(&self) -> *const tally_application {
        self.optional(tally_application {
            size: self.size::<tally_application>(),
            options: self.both_options([TALLY_HAS_DURATION, TALLY_HAS_SCALE]),
            source: self.text("a potion"),
            scale: self.finite(2.0, BAD_ARGUMENT),
            duration: self.length(5.0, BAD_ARGUMENT),
        })
    }
}
