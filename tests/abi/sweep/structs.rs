//! The arguments that are made of other arguments.

use tally::ffi::*;
use tally::limits;

use super::arguments::{Arguments, BAD_ARGUMENT, BAD_DEFINITION};
use super::fixture::{Kind, SAVE};
use crate::calls::*;

impl Arguments<'_> {
    pub fn quantity_definition(&self) -> *const tally_quantity_definition {
        let bounds = self.bits(TALLY_HAS_MINIMUM | TALLY_HAS_MAXIMUM, "TALLY_HAS_");
        self.one(tally_quantity_definition {
            size: self.size::<tally_quantity_definition>(),
            bounds: self.vary(bounds, [("a bound without its bit", TALLY_HAS_MINIMUM, BAD_DEFINITION)]),
            name: self.new_name("gems"),
            initial: self.vary(0, [("an initial value out of bounds", 11, BAD_DEFINITION)]),
            minimum: self.vary(0, [("crossed bounds", 11, BAD_DEFINITION)]),
            maximum: 10,
            display_name: self.text("Gems"),
            description: self.text("They shine."),
            category: self.text("money"),
            icon: self.text("gem.png"),
            former_ids: self.former_ids(),
            former_id_count: self.count(1),
            fields: self.own_fields(),
            field_count: self.count(2),
        })
    }

    pub fn resource_definition(&self) -> *const tally_resource_definition {
        self.one(tally_resource_definition {
            size: self.size::<tally_resource_definition>(),
            name: self.new_name("coal"),
            former_ids: self.former_ids(),
            former_id_count: self.count(1),
            fields: self.own_fields(),
            field_count: self.count(2),
        })
    }

    pub fn attribute_definition(&self) -> *const tally_attribute_definition {
        let bound_kind = |good| {
            let kind = self.constant(good, "TALLY_BOUND_");
            self.vary(kind, [("a filled bound of no kind", TALLY_BOUND_NONE, BAD_DEFINITION)])
        };
        let (value, attribute) = (self.finite(1.0, BAD_DEFINITION), self.new_name("speed"));
        self.one(tally_attribute_definition {
            size: self.size::<tally_attribute_definition>(),
            name: self.new_name("pace"),
            default_base: self.finite(2.0, BAD_DEFINITION),
            minimum: tally_bound { kind: bound_kind(TALLY_BOUND_FIXED), value, ..Default::default() },
            maximum: tally_bound { kind: bound_kind(TALLY_BOUND_ATTRIBUTE), attribute, ..Default::default() },
            display_name: self.text("Pace"),
            description: self.text("How fast."),
            former_ids: self.former_ids(),
            former_id_count: self.count(1),
            fields: self.own_fields(),
            field_count: self.count(2),
        })
    }

    pub fn former_ids(&self) -> *const tally_text {
        self.array(&[self.new_name("old name")])
    }

    pub fn definitions(&self) -> *const tally_text {
        let good = r#"{"quantities": [{"id": "gems"}]}"#;
        let good = self.encoded(good, limits::DEFINITIONS_BYTES, BAD_DEFINITION);
        let half_good = text(r#"{"quantities": [{"id": "gems"}], "attributes": [{"id": "a", "min": 2, "max": 1}]}"#);
        self.one(self.vary(good, [("empty", text(""), BAD_DEFINITION), ("half good", half_good, BAD_DEFINITION)]))
    }

    pub fn save(&self) -> *const tally_text {
        let good = self.encoded(SAVE, limits::SAVE_BYTES, TALLY_ERROR_DAMAGED_SAVE);
        let damaged = ["", "{}", &SAVE[..SAVE.len() - 1]];
        self.one(self.vary(good, damaged.map(|save| ("damaged", text(save), TALLY_ERROR_DAMAGED_SAVE))))
    }

    pub fn settings(&self) -> *const tally_consumption_settings {
        self.one(tally_consumption_settings {
            size: self.size::<tally_consumption_settings>(),
            rule: self.constant(TALLY_SMOOTHING_CLASSIC, "TALLY_SMOOTHING_"),
            ticks_per_day: 1000,
            updates_per_day: self.vary(10, [("more updates than ticks", u32::MAX, BAD_ARGUMENT)]),
            blend: self.vary(self.finite(0.5, BAD_ARGUMENT), [-0.5, 1.5].map(|blend| ("blend", blend, BAD_ARGUMENT))),
        })
    }

    pub fn counter(&self) -> *const tally_counter {
        self.one(tally_counter { accumulator: 1, smoothed: self.finite(2.0, BAD_ARGUMENT), started: 1 })
    }

    /// The fixture's count of resources, or one too many. The array that goes with it must therefore have three items.
    pub fn resource_count(&self) -> u32 {
        self.vary(self.count(2), [("more than there are", 3, BAD_ARGUMENT)])
    }

    pub fn filter(&self) -> *const tally_filter {
        let store = self.constant(TALLY_STORE_LEDGER, "TALLY_STORE_");
        let unfit = [
            TALLY_STORE_WORLD,
            TALLY_STORE_FLAGS,
            TALLY_STORE_CONSUMPTION,
            TALLY_STORE_ATTRIBUTES,
            TALLY_STORE_EFFECTS,
        ];
        let options = self.bits(TALLY_FILTER_THRESHOLD, "TALLY_FILTER_");
        let item = self.optional_ref(Kind::Quantity);
        self.one(tally_filter {
            size: self.size::<tally_filter>(),
            store: self.vary(store, unfit.map(|store| ("a store that it does not fit", store, BAD_ARGUMENT))),
            options: self.vary(options, [("a threshold without its option", 0, BAD_ARGUMENT)]),
            item: self.vary(item, [("not registered", name("unheard of"), TALLY_ERROR_UNKNOWN_ID)]),
            prefix: self.vary(tally_text::default(), [("an id and a prefix", text("gold"), BAD_ARGUMENT)]),
            entity: self.optional_ref(Kind::Entity),
            threshold: 50,
        })
    }

    pub fn prefix_filter(&self) -> *const tally_filter {
        self.one(tally_filter { prefix: self.new_name("quest"), ..filter(TALLY_STORE_FLAGS) })
    }

    pub fn string_value(&self) -> tally_value {
        tally_value { kind: self.constant(TALLY_VALUE_STRING, "TALLY_VALUE_"), ..string(self.text("sunny")) }
    }

    pub fn modifiers(&self) -> *const tally_modifier {
        let modifier = |source| tally_modifier { value: 1.0, source, ..Default::default() };
        self.array(&[modifier(text("boots")), modifier(self.text("a potion"))])
    }

    /// The keys of a batch. The first is always good, so a failure has something to undo.
    pub fn keys(&self, kind: Kind) -> *const tally_key {
        self.array(&[self.own.good(kind), self.id(kind)])
    }

    /// A list of two steps. The first is always good, so a failure has something to undo.
    pub fn steps(&self, verb: u32) -> *const tally_step {
        let second = match verb {
            TALLY_STEP_GET | TALLY_STEP_GET_BASE => tally_step {
                entity: self.reference(Kind::Entity),
                item: self.reference(if verb == TALLY_STEP_GET { Kind::Quantity } else { Kind::Attribute }),
                ..Default::default()
            },
            TALLY_STEP_RESET => self.slot_step(Kind::Quantity, tally_value::default()),
            TALLY_STEP_RESET_BASE => self.slot_step(Kind::Attribute, tally_value::default()),
            TALLY_STEP_SET | TALLY_STEP_ADD => self.slot_step(Kind::Quantity, self.of_its_kind(int(1))),
            TALLY_STEP_GRANT | TALLY_STEP_REQUIRE_AT_LEAST | TALLY_STEP_REQUIRE_AT_MOST => {
                let (good, declined) = if verb == TALLY_STEP_REQUIRE_AT_MOST { (100, 99) } else { (100, i64::MAX) };
                let amount = self.vary(good, [("out of reach", declined, TALLY_ERROR_DECLINED)]);
                self.slot_step(Kind::Quantity, self.of_its_kind(int(amount)))
            }
            TALLY_STEP_SPEND | TALLY_STEP_TRANSFER => {
                let amount = self.vary(self.amount(), [("more than there is", 1000, TALLY_ERROR_DECLINED)]);
                let payee = if verb == TALLY_STEP_TRANSFER { self.written_ref(Kind::Entity) } else { key(0) };
                tally_step { payee, ..self.slot_step(Kind::Quantity, self.of_its_kind(int(amount))) }
            }
            TALLY_STEP_SET_BASE | TALLY_STEP_ADD_BASE | TALLY_STEP_ADD_BASE_SINGLE => {
                self.slot_step(Kind::Attribute, self.of_its_kind(float(self.finite(1.0, BAD_ARGUMENT))))
            }
            TALLY_STEP_GET_FLAG => tally_step { item: self.reference(Kind::Flag), ..Default::default() },
            TALLY_STEP_SET_FLAG => step(verb, key(0), self.written_ref(Kind::Flag), self.string_value()),
            TALLY_STEP_REQUIRE_FLAG => {
                let value = string(self.text(super::fixture::FLAG_STRING));
                let value = self.vary(value, [("another value", int(1), TALLY_ERROR_DECLINED)]);
                step(verb, key(0), self.written_ref(Kind::Flag), value)
            }
            TALLY_STEP_APPLY_EFFECT => {
                tally_step { application: self.application(), ..self.slot_step(Kind::Effect, tally_value::default()) }
            }
            TALLY_STEP_REMOVE_EFFECT => self.slot_step(Kind::Effect, tally_value::default()),
            TALLY_STEP_REQUIRE_EFFECT => {
                let stacks =
                    self.vary(self.amount(), [0, 2].map(|other| ("other stacks", other, TALLY_ERROR_DECLINED)));
                step(verb, self.reference(Kind::Entity), self.reference(Kind::Effect), self.of_its_kind(int(stacks)))
            }
            _ => panic!("the sweep has no step for the verb {verb}"),
        };
        let first = step(TALLY_STEP_ADD, name("newcomer"), name("gold"), int(1));
        self.array(&[first, tally_step { verb: self.constant(verb, "TALLY_STEP_"), ..second }])
    }

    pub fn remembered(&self, store: tally_store) -> tally_store {
        let unfit = [TALLY_STORE_WORLD, TALLY_STORE_CONSUMPTION].map(|store| ("no such values", store, BAD_ARGUMENT));
        self.vary(self.constant(store, "TALLY_STORE_"), unfit)
    }

    pub fn memo(&self) -> *mut tally_memo {
        self.scratch_array(&[tally_memo::default()], TALLY_OK)
    }

    pub fn written_verb(&self, verb: u32) -> u32 {
        let unfit = [TALLY_STEP_GET, TALLY_STEP_TRANSFER].map(|verb| ("not a write of one value", verb, BAD_ARGUMENT));
        self.vary(self.constant(verb | TALLY_WRITE_BRIEFS, "TALLY_STEP_"), unfit)
    }

    pub fn flag_write(&self) -> *const tally_flag_write {
        self.one(tally_flag_write { memo: self.memo(), text_stamp: 0, text: self.text("sunny") })
    }

    fn slot_step(&self, item: Kind, value: tally_value) -> tally_step {
        tally_step { entity: self.written_ref(Kind::Entity), item: self.reference(item), value, ..Default::default() }
    }

    pub fn of_its_kind(&self, good: tally_value) -> tally_value {
        let others = (0..=TALLY_VALUE_STRING + 1).filter(|&kind| kind != good.kind);
        self.vary(good, others.map(|kind| ("a value of another kind", tally_value { kind, ..good }, BAD_ARGUMENT)))
    }
}
