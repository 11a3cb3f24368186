//! What the test modules share.

pub mod compact;
pub mod process;
pub mod steps;

use std::fmt::Debug;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value as Json;
use tally::{
    Change, Entry, Error, ErrorKind, Filter, Host, Ids, Key, LoadMode, LoadReport, Modifier, Named, Query, Result,
    Store, World,
};

/// A few definitions for each store.
pub const SHOP: &str = "{
    'quantities': [{'id': 'gold', 'min': 0, 'max': 1000}, {'id': 'karma', 'initial': 10, 'min': -100, 'max': 100},
                   {'id': 'score'}],
    'attributes': [{'id': 'speed', 'default': 1, 'min': 0, 'max': 10}, {'id': 'vigour', 'default': 20},
                   {'id': 'health', 'default': 20, 'min': 0, 'max': {'attribute': 'vigour'}}],
    'resources': [{'id': 'wood'}, {'id': 'iron'}]
}";

/// Those that can be subscribed to. `World` gives the reloaded notices.
const STORES_WITH_EVENTS: [Store; 5] = [Store::World, Store::Ledger, Store::Flags, Store::Attributes, Store::Effects];

/// A world that is destroyed when the test ends.
pub struct Game(pub World);

impl Game {
    #[track_caller]
    pub fn new(definitions: &str) -> Self {
        let game = Self(World::new().unwrap());
        game.define(definitions);
        game
    }

    pub fn shop() -> Self {
        Self::new(SHOP)
    }

    /// The shop, and what its host's log receives.
    pub fn logged() -> (Self, Log) {
        let log = Log::default();
        let lines = log.clone();
        (Self::hosted(Host::new(move |line| lines.push(line)).unwrap()), log)
    }

    /// The shop, in a world of this host.
    pub fn hosted(host: Host) -> Self {
        let game = Self(host.create_world().unwrap());
        game.define(SHOP);
        game
    }

    /// With the definitions that the saves of `tests/saves` were made under.
    pub fn for_released_saves() -> Self {
        let game = Self(World::new().unwrap());
        game.define_file(repository("tests/saves/format-1.definitions.json")).unwrap();
        game
    }

    /// The shop, with something in every store.
    pub fn played() -> Self {
        let game = Self::shop();
        game.ledger().set("p", "gold", 500).unwrap();
        game.flags().set("met", true).unwrap();
        game.consumption().add("wood", 2).unwrap();
        game.attributes().set_base("p", "speed", 2.5).unwrap();
        game
    }

    #[track_caller]
    pub fn define(&self, definitions: &str) {
        self.define_all(json(definitions).as_bytes()).unwrap();
    }

    pub fn text(&self) -> String {
        self.save(Store::World).unwrap()
    }

    /// Loads a whole save exactly as given.
    pub fn restore(&self, save: impl AsRef<[u8]>) -> Result<LoadReport> {
        self.load(Store::World, save.as_ref(), LoadMode::Replace)
    }

    pub fn load_entries(&self, store: Store, entries: &str) -> Result<LoadReport> {
        self.load(store, section(store, entries).as_bytes(), LoadMode::Replace)
    }

    /// Adds in single precision. The Rust API has that only as a transaction's step.
    pub fn add_base_single(&self, entity: &str, id: &str, delta: f32) -> Result<f64> {
        let results = self.apply(&[tally::Step::AddBaseSingle { entity: entity.into(), id: id.into(), delta }])?;
        let [tally::Value::Float(base)] = results[..] else { panic!("the step gave {results:?}") };
        Ok(base)
    }

    pub fn gold(&self, entity: &str) -> i64 {
        self.ledger().get(entity, "gold").unwrap()
    }

    /// All that is registered, less effects and renames, as text to compare. Fields' names are in lower case.
    pub fn registered(&self) -> String {
        let (ledger, attributes, flags, consumption) =
            (self.ledger(), self.attributes(), self.flags(), self.consumption());
        let fields = |id: &str| {
            let fields = self.fields(Store::Ledger, id).unwrap();
            Vec::from_iter(fields.into_iter().map(|(name, value)| (name.to_lowercase(), value)))
        };
        let quantities =
            Vec::from_iter(names(ledger.registered(None)).iter().map(|id| (ledger.definition(id), fields(id))));
        let attributes = Vec::from_iter(names(attributes.registered()).iter().map(|id| attributes.definition(id)));
        let flags = Vec::from_iter(flags.declared(None).unwrap().iter().map(|flag| flags.definition(&*flag.id.name)));
        let consumption = (names(consumption.registered()), consumption.settings());
        format!("{:?}", (quantities, attributes, flags, consumption, self.game_version()))
    }

    /// Records what passes `filter`.
    pub fn watch(&self, filter: Filter) -> Log {
        let log = Log::default();
        log.listen(self.0, &filter);
        log
    }

    /// Records what passes `filter`, with a line for each write.
    pub fn watch_batches(&self, filter: Filter) -> Log {
        let log = Log::default();
        let lines = log.clone();
        let record = move |changes: &[Change]| lines.push(Vec::from_iter(changes.iter().map(describe)).join(", "));
        self.subscribe(&Filter { whole_batch: true, ..filter }, record).unwrap();
        log
    }

    /// Records every change and every reloaded notice.
    pub fn watch_all(&self) -> Log {
        let log = Log::default();
        for store in STORES_WITH_EVENTS {
            log.listen(self.0, &Filter::new(store));
        }
        log
    }

    /// Calls `handler` with each change of a store.
    pub fn on(&self, store: Store, mut handler: impl FnMut(World, &Change) + Send + 'static) -> Key {
        let world = self.0;
        self.subscribe(&Filter::new(store), move |changes| changes.iter().for_each(|one| handler(world, one))).unwrap()
    }

    /// Attaches a provider of one modifier, and makes the world's combiner a sum.
    pub fn equip(&self, entity: &str, id: &'static str, value: f64) -> Key {
        self.attributes().set_combiner(None, sum).unwrap();
        let provider = move |query: &Query, modifiers: &mut Vec<Modifier>| {
            modifiers.extend((query.attribute.name == id).then(|| modifier(value)));
            Ok(())
        };
        self.attributes().attach(entity, provider).unwrap()
    }

    /// Checks that `attempt` fails with `kind`, changes nothing and raises nothing.
    #[track_caller]
    pub fn refuses<T: Debug>(&self, kind: ErrorKind, attempt: impl FnOnce() -> Result<T>) -> Error {
        let (before, log) = (self.text(), Log::default());
        let subscriptions = STORES_WITH_EVENTS.map(|store| log.listen(self.0, &Filter::new(store)));
        let error = fails(kind, attempt());
        subscriptions.into_iter().for_each(|key| self.unsubscribe(key).unwrap());
        assert_eq!(self.text(), before, "after: {error}");
        log.expect(&[]);
        error
    }
}

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // Some tests have destroyed it themselves.
        let _ = self.0.destroy();
    }
}

/// Lines written by callbacks. A panic in a callback never reaches the test, so callbacks record and tests assert.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    pub fn push(&self, line: impl ToString) {
        self.0.lock().push(line.to_string());
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock())
    }

    /// Checks the lines since the last look.
    #[track_caller]
    pub fn expect(&self, lines: &[&str]) {
        assert_eq!(self.take(), lines);
    }

    pub fn listen(&self, world: World, filter: &Filter) -> Key {
        let log = self.clone();
        world.subscribe(filter, move |changes| changes.iter().for_each(|change| log.push(describe(change)))).unwrap()
    }

    /// A value for a callback to own, which writes `released` when the callback is dropped.
    pub fn release_marker(&self) -> OnDrop<impl FnMut() + use<>> {
        let log = self.clone();
        OnDrop(move || log.push("released"))
    }
}

pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Calls `handler` with one value, now and at each change. A flag's entity is empty.
pub fn observe(
    world: World,
    (store, entity, id): (Store, &str, &str),
    mut handler: impl FnMut(&Change) + Send + 'static,
) -> Result<Key> {
    let entity = (store != Store::Flags).then(|| entity.into());
    let key =
        world.observe_queued(&Filter { ids: Ids::One(id.into()), entity, ..Filter::new(store) }, move |changes| {
            changes.iter().for_each(&mut handler);
            Ok(())
        });
    key.inspect(|_| world.deliver())
}

/// Passes the changes that take a quantity across `level`.
pub fn crossing(id: &str, level: i64) -> Filter {
    Filter { ids: Ids::One(id.into()), threshold: Some(level), ..Filter::new(Store::Ledger) }
}

/// `p/gold 0>5 Add`, `met unset>true Set`, or `reloaded World Load`.
pub fn describe(change: &Change) -> String {
    let Change { store, cause, entity, id, old, new, .. } = change;
    match (entity.name.as_str(), id.name.as_str()) {
        ("", "") => format!("reloaded {store:?} {cause:?}"),
        ("", flag) => format!("{flag} {old}>{new} {cause:?}"),
        (entity, id) => format!("{entity}/{id} {old}>{new} {cause:?}"),
    }
}

#[track_caller]
pub fn fails<T: Debug>(kind: ErrorKind, outcome: Result<T>) -> Error {
    let error = outcome.expect_err("it should have failed");
    assert_eq!(error.kind(), kind, "{error}");
    error
}

#[track_caller]
pub fn mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}

/// Tests write JSON with single quotes.
pub fn json(text: &str) -> String {
    text.replace('\'', "\"")
}

pub fn section(store: Store, entries: &str) -> String {
    let phase = if store == Store::Consumption { "'tickPhase':0," } else { "" };
    json(&format!("{{'schemaVersion':1,{phase}'entries':[{entries}]}}"))
}

/// A whole save in canonical form, with these ledger entries and then these further fields.
pub fn whole_save(ledger: &str, further: &str) -> String {
    json(&format!(
        "{{'format':'tally','formatVersion':2,'gameVersion':0,'ledger':{},'flags':{},'consumption':{},\
         'attributes':{}{further}}}",
        section(Store::Ledger, ledger),
        section(Store::Flags, ""),
        section(Store::Consumption, ""),
        section(Store::Attributes, ""),
    ))
}

/// The text of the JSON file that the world saves.
pub fn saved_file(world: World) -> String {
    let folder = tempfile::tempdir().unwrap();
    world.save_file(folder.path().join("save")).unwrap();
    std::fs::read_to_string(folder.path().join("save")).unwrap()
}

pub fn without_checksum(file: &str) -> String {
    file.rsplit_once(",\"checksum\":").unwrap().0.to_owned() + "}"
}

/// What a parser that knows only doubles makes of a document, in which 2 therefore equals 2.0.
pub fn through_doubles(json: &Json) -> Json {
    match json {
        Json::Number(number) => number.as_f64().into(),
        Json::Array(items) => items.iter().map(through_doubles).collect(),
        Json::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), through_doubles(value))).collect(),
        other => other.clone(),
    }
}

pub fn entry(entity: &str, id: &str, value: impl std::fmt::Display) -> String {
    format!("{{'entityId':'{entity}','quantityId':'{id}','value':{value}}}")
}

pub fn names(list: Result<Vec<Named>>) -> Vec<String> {
    list.unwrap().into_iter().map(|named| named.name.into()).collect()
}

/// Each entry as `p/gold=5`.
pub fn rows(list: Result<Vec<Entry>>) -> Vec<String> {
    list.unwrap().iter().map(|row| format!("{}/{}={}", row.entity.name, row.id.name, row.value)).collect()
}

pub fn modifier(value: f64) -> Modifier {
    Modifier { value, ..Modifier::default() }
}

pub fn sum(query: &Query, modifiers: &[Modifier]) -> std::result::Result<f64, String> {
    Ok(modifiers.iter().fold(query.base, |total, modifier| total + modifier.value))
}

/// The text as UTF-8 with a byte order mark, as UTF-16 of both orders, with CRLF, and with CR alone.
pub fn as_editors_save_it(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        (text.replace('\n', "\r\n") + "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
    ]
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The same cases in every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
