//! A world with something in every store, and a good, a stale and a foreign specimen of each handle and key.

use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use tally::ffi::*;

use crate::calls::*;
use crate::probe::Probe;

pub const DEFINITIONS: &str = r#"{
    "quantities": [{"id": "gold", "min": 0, "category": "money"}],
    "flags": [{"key": "lives", "default": 3}],
    "resources": [{"id": "wood"}, {"id": "iron"}],
    "attributes": [{"id": "speed", "default": 5}],
    "effects": [{"id": "haste", "duration": 9, "every": 1, "maxStacks": 3, "add": [{"quantity": "gold", "amount": 1}]}]
}"#;

/// Differs from the fixture's state, so a load that should have failed shows.
pub const SAVE: &str = r#"{"format": "tally", "formatVersion": 1, "gameVersion": 0,
    "ledger": {"schemaVersion": 1, "entries": [{"entityId": "bank", "quantityId": "gold", "value": 7}]}}"#;

const UNREGISTERED_ENTRY: &str =
    r#"{"schemaVersion": 1, "entries": [{"entityId": "player", "quantityId": "gems", "value": 1}]}"#;

pub const FLAG_STRING: &str = "rainy";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Host,
    World,
    Snapshot,
    Buffer,
    Subscription,
    Provider,
    Entity,
    Quantity,
    Flag,
    Resource,
    Attribute,
    Effect,
}

impl Kind {
    pub const ALL: [Self; 12] = {
        use Kind::*;
        [Host, World, Snapshot, Buffer, Subscription, Provider, Entity, Quantity, Flag, Resource, Attribute, Effect]
    };

    /// The name behind the fixture's key of this kind. A handle has none.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Entity => Some("player"),
            Self::Quantity => Some("gold"),
            Self::Flag => Some("weather"),
            Self::Resource => Some("wood"),
            Self::Attribute => Some("speed"),
            Self::Effect => Some("haste"),
            _ => None,
        }
    }
}

pub struct Fixture {
    specimens: [u64; Kind::ALL.len()],
    stale: [u64; Kind::ALL.len()],
    probes: Vec<Arc<Probe>>,
    handlers: Vec<Arc<Probe>>,
}

impl Fixture {
    pub fn new() -> Self {
        let mut fixture = Self { specimens: [0; _], stale: [0; _], probes: Vec::new(), handlers: Vec::new() };
        // Each stale specimen ends just before the good one is made, which then takes over its slot.
        fixture.make(Kind::Host, |own| own.keep(Probe::idle()).create_host(), |_, host| tally_host_shutdown(host));
        let host = fixture.good(Kind::Host);
        fixture.make(Kind::World, |_| create_world(host, DEFINITIONS), |_, world| tally_world_destroy(world));
        unsafe { fixture.populate(fixture.good(Kind::World)) };
        fixture
    }

    unsafe fn populate(&mut self, world: tally_world) {
        self.make(
            Kind::Entity,
            |_| get(|out| tally_entity_key(world, &text("player"), out)),
            |world, entity| tally_entity_remove(world, &key(entity)),
        );
        for (kind, resolve) in [
            (Kind::Quantity, tally_ledger_key as unsafe extern "C" fn(_, _, _) -> _),
            (Kind::Flag, tally_flag_key),
            (Kind::Resource, tally_consumption_key),
            (Kind::Attribute, tally_attribute_key),
            (Kind::Effect, tally_effect_key),
        ] {
            let name = text(kind.name().unwrap());
            self.specimens[kind as usize] = get(|out| resolve(world, &raw const name, out));
        }
        self.make(
            Kind::Snapshot,
            |_| get(|out| tally_snapshot_create(world, out)),
            |_, snapshot| tally_snapshot_destroy(snapshot),
        );
        self.make(
            Kind::Buffer,
            |_| get(|out| tally_flag_list(world, out)).buffer,
            |_, buffer| tally_buffer_free(buffer),
        );
        self.make(
            Kind::Subscription,
            |own| own.keep(Probe::idle()).subscribe(world, filter(TALLY_STORE_LEDGER)).unwrap(),
            |world, subscription| tally_world_unsubscribe(world, subscription),
        );
        self.make(
            Kind::Provider,
            |own| own.keep(Probe::giving(2.0)).attach(world, "player").unwrap(),
            |world, provider| tally_attribute_detach(world, provider),
        );
        ok(self.keep(Probe::idle()).set_combiner(world));

        let player = name("player");
        ok(tally_world_load(world, TALLY_STORE_LEDGER, &text(UNREGISTERED_ENTRY), TALLY_LOAD_MERGE, null_mut()));
        ok(tally_ledger_set(world, &player, &name("gold"), 100, null_mut()));
        ok(tally_flag_set(world, &name("weather"), &string(text(FLAG_STRING)), null_mut()));
        ok(tally_consumption_add(world, &name("wood"), 3));
        ok(tally_attribute_set_base(world, &player, &name("speed"), 6.0, null_mut()));
        ok(tally_effect_apply(world, &player, &name("haste"), null(), null_mut()));
        ok(tally_attribute_set_parent(world, &name("pet"), &player));
        for store in
            [TALLY_STORE_WORLD, TALLY_STORE_LEDGER, TALLY_STORE_FLAGS, TALLY_STORE_ATTRIBUTES, TALLY_STORE_EFFECTS]
        {
            let handler = self.keep(Probe::idle());
            handler.subscribe(world, filter(store)).unwrap();
            self.handlers.push(handler);
        }
    }

    fn make(&mut self, kind: Kind, create: impl Fn(&mut Self) -> u64, end: fn(tally_world, u64) -> tally_status) {
        self.stale[kind as usize] = create(self);
        ok(end(self.good(Kind::World), self.stale[kind as usize]));
        self.specimens[kind as usize] = create(self);
    }

    fn keep(&mut self, probe: Arc<Probe>) -> Arc<Probe> {
        self.probes.push(probe.clone());
        probe
    }

    pub fn good(&self, kind: Kind) -> u64 {
        self.specimens[kind as usize]
    }

    /// Of the keys, only an entity's can go stale.
    pub fn stale(&self, kind: Kind) -> Option<u64> {
        Some(self.stale[kind as usize]).filter(|&stale| stale != 0)
    }

    /// All that a failed call must leave as it was.
    pub fn observe(&self, folder: &Path) -> String {
        let world = self.good(Kind::World);
        ok(tally_world_dispatch(world));
        let events = Vec::from_iter(self.handlers.iter().map(|handler| handler.calls()));
        let releases = Vec::from_iter(self.probes.iter().map(|probe| probe.releases()));
        let files = folder.read_dir().unwrap().count();
        let snapshot = take(get(|out| unsafe { tally_snapshot_save(self.good(Kind::Snapshot), out) }));
        let (hash, save, setup) = (hash(world), save(world, TALLY_STORE_WORLD), unsafe { describe_setup(world) });
        format!("events {events:?}, releases {releases:?}, {files} files, hash {hash}, {setup}, {save}, {snapshot}")
    }

    /// The call under test may already have ended any of these.
    pub fn end(self) {
        tally_snapshot_destroy(self.good(Kind::Snapshot));
        tally_buffer_free(self.good(Kind::Buffer));
        tally_host_shutdown(self.good(Kind::Host));
        self.probes.iter().for_each(|probe| probe.assert_ended());
    }
}

/// What no save holds: definitions, settings and wiring.
unsafe fn describe_setup(world: tally_world) -> String {
    let lists = [
        get(|out| tally_ledger_registered(world, null(), out)),
        get(|out| tally_consumption_registered(world, out)),
        get(|out| tally_attribute_registered(world, out)),
        get(|out| tally_effect_registered(world, out)),
        get(|out| tally_flag_select(world, null(), TALLY_SELECT_DECLARED, out)),
        get(|out| tally_world_get_fields(world, TALLY_STORE_LEDGER, &name("gold"), out)),
    ];
    lists.iter().for_each(|list| ok(tally_buffer_free(list.buffer)));
    let tally_consumption_settings { rule, ticks_per_day, updates_per_day, blend, .. } =
        get(|out| tally_consumption_describe(world, out));
    let speeds =
        ["player", "pet", "bank"].map(|of| get(|out| tally_attribute_get(world, &name(of), &name("speed"), out)));
    let counts = lists.map(|list| list.count);
    format!("registered {counts:?}, settings {rule} {ticks_per_day} {updates_per_day} {blend}, speeds {speeds:?}")
}
