//! A seeded game that changes every store in every way.
//!
//! The fuzzer for messages shares this file.

use tally::{Application, Counter, ErrorKind, LoadMode, Payload, Snapshot, Step, Store, Value, World};

pub const DEFINITIONS: &str = r#"{
    "quantities": [{"id": "gold", "min": 0, "formerIds": ["coins"]}, {"id": "hidden.karma", "initial": 10},
                   {"id": "hidden.open.score"}],
    "flags": [{"key": "lives", "default": 3}],
    "resources": [{"id": "wood", "formerIds": ["coins"]}, {"id": "hidden.iron"}],
    "attributes": [{"id": "speed", "default": 5}, {"id": "hidden.luck"}],
    "effects": [{"id": "wage", "duration": 9, "every": 2, "maxStacks": 3, "add": [{"quantity": "gold", "amount": 1}]},
                {"id": "hidden.curse", "duration": 4}, {"id": "title"}]
}"#;

/// No two start alike, so a message that names one has all of its name.
pub const ENTITIES: [&str; 10] = [
    "Alderman",
    "Blacksmith",
    "Cartwright",
    "Drover",
    "Éclaireur",
    "Farrier",
    "Glazier",
    "Hosteler",
    "Inkmaker",
    "Joiner",
];
const QUANTITIES: [&str; 3] = ["gold", "hidden.karma", "hidden.open.score"];
const FLAGS: [&str; 4] = ["met", "weather", "hidden.plot", "hidden.open.door"];
const SECTIONS: [&str; 2] = ["diary", "hidden.map"];

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ word >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.word() % limit as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn integer(&mut self) -> i64 {
        // Few values, so that one often returns to what it was.
        self.pick(&[0, 1, 5, 6, -1, -300, 20_000, i64::MAX, i64::MIN])
    }

    fn float(&mut self) -> f64 {
        self.pick(&[0.0, 1.0, 0.5, -2.0, 0.1, 1e300, 9_007_199_254_740_992.0, 18_446_744_073_709_551_616.0, 5e-324])
    }
}

pub struct Player {
    world: World,
    pub random: Random,
    snapshots: Vec<Snapshot>,
}

impl Player {
    pub fn new(world: World, seed: u64) -> Self {
        Self { world, random: Random(seed), snapshots: vec![world.snapshot().unwrap()] }
    }

    pub fn act(&mut self) {
        let (world, random) = (self.world, &mut self.random);
        let (entity, quantity) = (random.pick(&ENTITIES), random.pick(&QUANTITIES));
        let (attribute, resource) = (random.pick(&["speed", "hidden.luck"]), random.pick(&["wood", "hidden.iron"]));
        let effect = random.pick(&["wage", "hidden.curse", "title"]);
        match random.below(32) {
            0..5 => world.ledger().set(entity, quantity, random.integer()).map(drop),
            5 | 6 => world.ledger().reset(entity, quantity).map(drop),
            7 | 8 => world.attributes().set_base(entity, attribute, random.float()).map(drop),
            9 => world.attributes().reset_base(entity, attribute).map(drop),
            10 => world.remove_entity(entity),
            11 => world.reset_entity(entity),
            12 => world.entity_key(entity).map(drop),
            13 | 14 => {
                let values = [Value::None, true.into(), random.integer().into(), random.float().into(), "rain".into()];
                world.flags().set(random.pick(&FLAGS), values[random.below(values.len())].clone()).map(drop)
            }
            15 => world.flags().set("lives", [Value::None, 3.into(), 2.into()][random.below(3)].clone()).map(drop),
            16 | 17 => {
                let application = Application { source: random.pick(&["", "ring"]).into(), scale: 2.0, duration: None };
                world.effects().apply_with(entity, effect, &application).map(drop)
            }
            18 => world.effects().remove(entity, effect).map(drop),
            19 | 20 => world.advance(random.pick(&[0.25, 1.0, 3.0]), 7.0).map(drop),
            21 => world.consumption().add(resource, random.integer() / 4),
            22 => world.consumption().set_counter(resource, Counter::default()),
            23 => world.sections().set(random.pick(&SECTIONS), Payload::from(&[random.below(3) as u8][..])),
            24 => world.sections().remove(random.pick(&SECTIONS)).map(drop),
            25 => {
                let steps = [
                    Step::Add { entity: entity.into(), id: "gold".into(), delta: 7 },
                    Step::SetFlag { flag: "met".into(), value: random.integer().into() },
                    Step::Transfer {
                        from: entity.into(),
                        to: random.pick(&ENTITIES).into(),
                        id: "gold".into(),
                        amount: 9,
                    },
                ];
                match world.apply(&steps) {
                    Err(error) if error.kind() == ErrorKind::Declined => Ok(()),
                    outcome => outcome.map(drop),
                }
            }
            26 | 27 => world.snapshot().map(|snapshot| self.snapshots.push(snapshot)),
            28 | 29 => world.rollback(&self.snapshots[random.below(self.snapshots.len())]),
            _ => self.replace(),
        }
        .unwrap();
    }

    fn replace(&mut self) -> tally::Result<()> {
        let (world, random) = (self.world, &mut self.random);
        let mode = random.pick(&[LoadMode::Replace, LoadMode::Merge]);
        let store = random.pick(&[Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes, Store::Effects]);
        match random.below(8) {
            0 => world.reset(random.pick(&[Store::World, Store::Sections, store])),
            1 => world.reset_keeping(&["hidden"]),
            2 => world
                .take_kept_aside(random.pick(&[Store::World, store]), random.pick(&[None, Some("relic")]))
                .map(drop),
            3 => world.load(store, world.save(store)?.as_bytes(), mode).map(drop),
            4 => world
                .load(Store::World, &self.snapshots[random.below(self.snapshots.len())].save_compact()?, mode)
                .map(drop),
            _ => world.load(Store::World, old_save(random).as_bytes(), mode).map(drop),
        }
    }
}

/// It has ids that are superseded or not registered, a flag that does not fit, and a section of a later version.
fn old_save(random: &mut Random) -> String {
    let (entity, other, lost) =
        (random.pick(&ENTITIES[..5]), random.pick(&ENTITIES[5..]), random.pick(&["relic", "hidden.relic"]));
    let quantity = |entity, id| format!("{{'entityId':'{entity}','quantityId':'{id}','value':4}}");
    let counter = |id| format!("{{'resourceId':'{id}','accumulator':2,'smoothed':0.5,'started':true}}");
    let stores = [
        (
            "ledger",
            [quantity(entity, "gold"), quantity(entity, "coins"), quantity(entity, lost), quantity(other, lost)]
                .join(","),
        ),
        ("flags", "{'key':'lives','kind':'string','value':'many'}".into()),
        ("consumption", ["wood", "coins", lost].map(counter).join(",")),
        ("attributes", format!("{{'entityId':'{other}','attributeId':'{lost}','base':1.5}}")),
        ("effects", format!("{{'entityId':'{other}','effectId':'{lost}','stacks':[{{'count':2}}]}}")),
    ];
    let stores = stores.map(|(store, entries)| format!("'{store}':{{'schemaVersion':1,'entries':[{entries}]}}"));
    format!("{{'format':'tally','formatVersion':2,{},'later':['{other}']}}", stores.join(",")).replace('\'', "\"")
}
