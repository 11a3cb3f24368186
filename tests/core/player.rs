//! Plays the scripts of `tests/scenarios`, whose README describes them.

use std::collections::HashMap;
use std::panic::catch_unwind;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value as Json, json};
use tally::{
    Change, ErrorKind, FieldKind, Filter, Ids, Key, LoadReport, Modifier, Query, Result, Snapshot, Step, Store, Value,
    World,
};

mod effects;
mod saves;

use crate::support::{self, mentions, modifier, names, observe, repository, steps, through_doubles};

#[test]
fn every_scenario() {
    let files = std::fs::read_dir(repository("tests/scenarios")).unwrap().map(|file| file.unwrap().path());
    let scripts: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "json")).collect();
    assert!(!scripts.is_empty());
    let play = |path| Player::play_script(&serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap());
    let failed: Vec<_> = scripts.iter().filter(|path| catch_unwind(|| play(*path)).is_err()).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[derive(Clone)]
struct Player {
    world: World,
    notes: Arc<Mutex<Notes>>,
}

#[derive(Default)]
struct Notes {
    events: Vec<Json>,
    results: HashMap<String, Json>,
    snapshots: HashMap<String, Snapshot>,
    subscriptions: HashMap<String, Key>,
    providers: HashMap<String, Key>,
    /// The core catches a handler's panic, so a failed check in one is noticed by this staying above zero.
    unfinished_handlers: u32,
    /// What each section's owner holds.
    owners: HashMap<String, String>,
    /// For slots, made by the first step that needs it.
    folder: Option<tempfile::TempDir>,
}

impl Player {
    fn play_script(script: &Json) {
        let mut player = Self { world: World::new().unwrap(), notes: Arc::default() };
        for step in list(&script["steps"]) {
            player.play(step);
            let mut notes = player.notes.lock();
            assert_eq!(notes.unfinished_handlers, 0, "{step}");
            let events = Json::Array(std::mem::take(&mut notes.events));
            assert_eq!(through_doubles(&events), through_doubles(step.get("events").unwrap_or(&json!([]))), "{step}");
        }
        assert_eq!(list(&script["steps"]).last().unwrap()["do"], "save");
        player.world.destroy().unwrap();
    }

    fn play(&mut self, step: &Json) {
        let result = match (self.perform(step), step["error"].as_str()) {
            (Ok(result), None) => result,
            (Err(error), Some(kind)) => {
                assert_eq!(word(error.kind()), kind.replace('_', ""), "{step}: {error}");
                return mentions(error, step["message"].as_str().as_slice());
            }
            (outcome, _) => panic!("{step} gave {outcome:?}"),
        };
        if let Some(expected) = step.get("expect") {
            assert_eq!(through_doubles(&result), through_doubles(expected), "{step}");
        }
        if result.is_string() && step.get("text").is_some() {
            assert_eq!(result, text(step), "{step}");
        }
        let results = &mut self.notes.lock().results;
        if let Some(name) = step["same"].as_str() {
            assert_eq!(result, results[name], "{step}");
        }
        if let Some(name) = step["differs"].as_str() {
            assert_ne!(result, results[name], "{step}");
        }
        results.extend(step["as"].as_str().map(|name| (name.to_owned(), result)));
    }

    fn perform(&mut self, step: &Json) -> Result<Json> {
        let world = self.world;
        let (verb, name, entity) = (field(step, "do"), field(step, "name"), field(step, "entity"));
        match verb.split_once('.').unwrap_or((verb, "")) {
            ("ledger", verb) => return ledger(world, verb, step),
            ("flag", verb) => return flags(world, verb, step),
            ("consumption", verb) => return consumption(world, verb, step),
            ("attribute", "provider") => _ = self.notes.lock().providers.insert(name.into(), attach(world, step)?),
            ("attribute", verb) => return attributes(world, verb, step),
            ("effect", verb) => return effects::perform(world, verb, step),
            ("clock", "advance") => _ = world.advance(float(&step["value"]), float(&step["day"]))?,
            ("entity", "reset") => world.reset_entity(entity)?,
            ("entity", "remove") => world.remove_entity(entity)?,
            ("define", "") => world.define_named(name, text(step).as_bytes())?,
            ("field", "get") => return Ok(flag_json(&world.field(store(step), field(step, "id"), name)?)),
            ("field", "int") => {
                let fallback = Some(integer(&step["value"]).into());
                let read = world.field_as(store(step), field(step, "id"), name, FieldKind::Int, fallback)?;
                return Ok(integer_json(read.whole().unwrap()));
            }
            ("observe", "") => self.observe(step)?,
            ("restart", "") => std::mem::replace(&mut self.world, World::new()?).destroy()?,
            ("section", verb) => return self.section(verb, step),
            ("slot", verb) => return self.slot(verb, step),
            ("kept", verb) => return saves::kept(world, verb, step),
            ("version", "") => world.set_game_version(integer(&step["value"]))?,
            ("reset", "") if step.get("keep").is_some() => {
                world.reset_keeping(&Vec::from_iter(list(&step["keep"]).iter().filter_map(Json::as_str)))?;
            }
            ("save", "") if step["compact"] == true => return Ok(world.save_compact()?.into()),
            ("reset", "") => world.reset(Store::World)?,
            ("purge", "") => _ = world.purge()?,
            ("save", "") => return Ok(world.save(store(step))?.into()),
            ("load", "") => return self.load(step).map(|loaded| report(&loaded)),
            ("hash", "") => return world.state_hash().map(integer_json),
            ("snapshot", "") => self.snapshot(name)?,
            ("snapshot", "save") => return Ok(self.notes.lock().snapshots[name].save()?.into()),
            ("rollback", "") => {
                // Handlers take the lock on the notes.
                let snapshot = self.notes.lock().snapshots.remove(name).unwrap();
                world.rollback(&snapshot)?;
                self.notes.lock().snapshots.insert(name.into(), snapshot);
            }
            ("transact", "") => return transact(world, step),
            ("repeat", "") => (0..integer(&step["times"])).for_each(|_| self.play_inner(step)),
            ("subscribe", "") => self.subscribe(step)?,
            ("cancel", "") => {
                let subscription = self.notes.lock().subscriptions.remove(name);
                match subscription {
                    Some(key) => world.unsubscribe(key)?,
                    None => world.attributes().detach(self.notes.lock().providers[name])?,
                }
            }
            _ => panic!("unknown step {step}"),
        }
        Ok(Json::Null)
    }

    fn play_inner(&mut self, step: &Json) {
        list(&step["steps"]).iter().for_each(|inner| self.play(inner));
    }

    fn snapshot(&self, name: &str) -> Result<()> {
        // Owners take the lock on the notes.
        let earlier = self.notes.lock().snapshots.remove(name);
        let snapshot = match earlier {
            Some(mut snapshot) => self.world.capture(&mut snapshot).map(|()| snapshot),
            None => self.world.snapshot(),
        };
        snapshot.map(|snapshot| _ = self.notes.lock().snapshots.insert(name.into(), snapshot))
    }

    fn subscribe(&self, step: &Json) -> Result<()> {
        let ids = match (step["id"].as_str(), step["prefix"].as_str()) {
            (Some(id), _) => Ids::One(id.into()),
            (_, Some(prefix)) => Ids::Prefix(prefix.into()),
            _ => Ids::All,
        };
        let (entity, threshold) = (step["entity"].as_str().map(Into::into), step.get("threshold").map(integer));
        let filter = Filter { ids, entity, threshold, ..Filter::new(store(step)) };
        let (mut player, own) = (self.clone(), step.clone());
        let key = self.world.subscribe(&filter, move |changes| player.hear(&own, &changes[0]))?;
        self.notes.lock().subscriptions.insert(field(step, "name").into(), key);
        Ok(())
    }

    fn observe(&self, step: &Json) -> Result<()> {
        let (notes, name) = (self.notes.clone(), step["name"].clone());
        let record = move |value: Json| notes.lock().events.push(json!([name, value]));
        let key = observe(self.world, (store(step), field(step, "entity"), field(step, "id")), move |change| {
            record(match (change.store, &change.new) {
                (Store::Ledger, &Value::Int(value)) => integer_json(value),
                (Store::Attributes, &Value::Float(base)) => base.into(),
                (_, flag) => flag_json(flag),
            })
        })?;
        self.notes.lock().subscriptions.insert(field(step, "name").into(), key);
        Ok(())
    }

    fn hear(&mut self, step: &Json, change: &Change) {
        self.notes.lock().unfinished_handlers += 1;
        let Change { entity, id, old, new, cause, .. } = change;
        let (name, entity, id) = (&step["name"], entity.name.as_str(), id.name.as_str());
        let last = if step.get("threshold").is_some() { word(change.direction().unwrap()) } else { word(cause) };
        self.notes.lock().events.push(match store(step) {
            Store::World => json!([name]),
            Store::Flags => json!([name, id, flag_json(old), flag_json(new), last]),
            _ => json!([name, entity, id, flag_json(old)[1], flag_json(new)[1], last]),
        });
        if step.get("when").is_some_and(|when| Value::Int(integer(when)) == *new) {
            self.play_inner(step);
        }
        self.notes.lock().unfinished_handlers -= 1;
    }
}

fn ledger(world: World, verb: &str, step: &Json) -> Result<Json> {
    let (ledger, entity, id) = (world.ledger(), field(step, "entity"), field(step, "id"));
    let value = || integer(&step["value"]);
    Ok(match verb {
        "get" => integer_json(ledger.get(entity, id)?),
        "set" => integer_json(ledger.set(entity, id, value())?),
        "add" => integer_json(ledger.add(entity, id, value())?),
        "spend" => ledger.try_spend(entity, id, value())?.into(),
        "transfer" => ledger.transfer(entity, field(step, "to"), id, value())?.into(),
        "reset" => integer_json(ledger.reset(entity, id)?),
        "registered" => names(ledger.registered(step["category"].as_str())).into(),
        "touched" => ledger.touched(entity)?.iter().map(|row| row.id.name.as_str()).collect(),
        "entities" => names(ledger.entities()).into(),
        "column" => ledger.column(id)?.iter().map(|row| json!([*row.entity.name, flag_json(&row.value)[1]])).collect(),
        _ => panic!("unknown step {step}"),
    })
}

fn flags(world: World, verb: &str, step: &Json) -> Result<Json> {
    let (flags, id) = (world.flags(), field(step, "id"));
    Ok(match verb {
        "get" => flag_json(&flags.get(id)?),
        "set" => flags.set(id, flag(&step["value"]))?.into(),
        "unset" => flags.unset(id)?.into(),
        "number" => flags.number(id)?.into(),
        "has" => flags.is_set(id)?.into(),
        "keys" => step["prefix"]
            .as_str()
            .map_or_else(|| flags.all(), |prefix| flags.under(prefix))?
            .iter()
            .map(|row| row.id.name.as_str())
            .collect(),
        "clear" => world.reset(Store::Flags)?.into(),
        _ => panic!("unknown step {step}"),
    })
}

fn consumption(world: World, verb: &str, step: &Json) -> Result<Json> {
    let (consumption, id) = (world.consumption(), field(step, "id"));
    let array = |name: &str| serde_json::from_value::<Vec<i32>>(step[name].clone()).unwrap();
    Ok(match verb {
        "add" => consumption.add(id, integer(&step["value"]))?.into(),
        "get" => integer_json(consumption.get(id)?),
        "update" => consumption.update()?.into(),
        "reset" => world.reset(Store::Consumption)?.into(),
        "advance" => consumption.advance(step["value"].as_u64().unwrap())?.into(),
        "restore" => consumption.load_arrays(&array("accumulators"), &array("consumptions"))?.into(),
        _ => panic!("unknown step {step}"),
    })
}

fn attributes(world: World, verb: &str, step: &Json) -> Result<Json> {
    let (attributes, entity, id) = (world.attributes(), field(step, "entity"), field(step, "id"));
    Ok(match (verb, field(step, "rule")) {
        ("base", _) => attributes.base(entity, id)?.into(),
        ("get", _) => attributes.effective(entity, id)?.into(),
        ("set", _) => attributes.set_base(entity, id, float(&step["value"]))?.into(),
        ("add", _) => attributes.add_base(entity, id, float(&step["value"]))?.into(),
        ("explain", _) => {
            let explained = attributes.explain(entity, id)?;
            let values: Vec<_> = explained.modifiers.iter().map(|modifier| modifier.value).collect();
            json!([explained.base, values, explained.combined, explained.value])
        }
        ("sources", _) => attributes.explain(entity, id)?.modifiers.iter().map(|own| own.source.as_str()).collect(),
        ("settle", _) => attributes.settle(entity)?.into(),
        ("parent", _) => attributes.set_parent(entity, step["to"].as_str().map(Into::into))?.into(),
        ("combiner", "sum") => attributes.set_combiner(step["entity"].as_str().map(Into::into), support::sum)?.into(),
        ("combiner", "product") => {
            let product = |query: &Query, all: &[Modifier]| Ok(all.iter().fold(query.base, |so, one| so * one.value));
            attributes.set_combiner(step["entity"].as_str().map(Into::into), product)?.into()
        }
        _ => panic!("unknown step {step}"),
    })
}

fn attach(world: World, step: &Json) -> Result<Key> {
    let own = step.clone();
    world.attributes().attach(field(step, "entity"), move |query, modifiers| {
        if query.attribute.name != field(&own, "id") {
            return Ok(());
        }
        modifiers.push(modifier(match own["reads"].as_str() {
            Some(id) => world.attributes().effective(field(&own, "entity"), id).map_err(|error| error.to_string())?,
            None => float(&own["value"]),
        }));
        if own["fails"] == true { Err("the script says so".into()) } else { Ok(()) }
    })
}

fn transact(world: World, step: &Json) -> Result<Json> {
    let steps = Vec::from_iter(list(&step["steps"]).iter().map(transaction_step));
    let is_trial = step["try"] == true;
    match if is_trial { world.rehearse(&steps) } else { world.apply(&steps) } {
        Err(error) if error.kind() != ErrorKind::Declined => Err(error),
        outcome if is_trial => Ok(outcome.is_ok().into()),
        Ok(_) => Ok("applied".into()),
        Err(declined) => Ok(declined.step().into()),
    }
}

fn transaction_step(step: &Json) -> Step {
    let (entity, id, value) = (field(step, "entity"), field(step, "id"), &step["value"]);
    match field(step, "do") {
        "ledger.set" => steps::set(entity, id, integer(value)),
        "ledger.add" => steps::add(entity, id, integer(value)),
        "ledger.spend" => steps::spend(entity, id, integer(value)),
        "ledger.transfer" => steps::transfer(entity, field(step, "to"), id, integer(value)),
        "ledger.grant" => Step::Grant { entity: entity.into(), id: id.into(), amount: integer(value) },
        "ledger.atLeast" => Step::RequireAtLeast { entity: entity.into(), id: id.into(), amount: integer(value) },
        "ledger.atMost" => Step::RequireAtMost { entity: entity.into(), id: id.into(), amount: integer(value) },
        "flag.set" | "flag.unset" => steps::set_flag(id, flag(value)),
        "flag.require" => steps::require(id, flag(value)),
        "attribute.set" => steps::set_base(entity, id, float(value)),
        "attribute.add" => steps::add_base(entity, id, float(value)),
        _ => effects::transaction_step(step),
    }
}

fn report(report: &LoadReport) -> Json {
    let mut counts = json!({
        "loaded": report.loaded, "clamped": report.clamped, "renamed": report.renamed,
        "superseded": report.superseded, "keptAside": report.kept_aside, "gameVersion": report.game_version,
    });
    counts.as_object_mut().unwrap().retain(|_, count| *count != 0);
    counts
}

fn store(step: &Json) -> Store {
    match field(step, "store") {
        "" | "world" => Store::World,
        "ledger" => Store::Ledger,
        "flags" => Store::Flags,
        "consumption" => Store::Consumption,
        "attributes" => Store::Attributes,
        "sections" => Store::Sections,
        "effects" => Store::Effects,
        _ => panic!("unknown store in {step}"),
    }
}

fn field<'a>(step: &'a Json, name: &str) -> &'a str {
    step[name].as_str().unwrap_or_default()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn text(step: &Json) -> String {
    list(&step["text"]).iter().map(|part| support::json(part.as_str().unwrap())).collect()
}

fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn integer(json: &Json) -> i64 {
    json.as_i64().unwrap_or_else(|| json.as_str().unwrap().parse().unwrap())
}

fn float(json: &Json) -> f64 {
    json.as_f64().unwrap_or_else(|| json.as_str().unwrap().parse().unwrap())
}

fn flag(json: &Json) -> Value {
    match json[0].as_str() {
        None => Value::None,
        Some("bool") => json[1].as_bool().unwrap().into(),
        Some("int") => integer(&json[1]).into(),
        Some("float") => float(&json[1]).into(),
        Some("string") => json[1].as_str().unwrap().into(),
        Some(kind) => panic!("unknown flag kind {kind}"),
    }
}

fn integer_json(value: i64) -> Json {
    if value.unsigned_abs() > 1 << 53 { value.to_string().into() } else { value.into() }
}

fn flag_json(value: &Value) -> Json {
    match value {
        Value::None => Json::Null,
        Value::Bool(value) => json!(["bool", value]),
        Value::Int(value) => json!(["int", integer_json(*value)]),
        Value::Float(value) => json!(["float", value]),
        Value::Text(value) => json!(["string", value.as_str()]),
    }
}
