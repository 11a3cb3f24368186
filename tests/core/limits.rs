//! Each limit from both sides, and small inputs that try to cost much. All run under a cap on memory and time.
//!
//! The largest are ignored by default: `cargo xtask soak limits`.

mod abi;
mod effects;
mod payloads;

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::thread;

use tally::ErrorKind::{DamagedSave, InvalidDefinition, Limit};
use tally::limits::*;
use tally::{
    AttributeDefinition, BatchVerb, Bound, Change, Filter, Grid, LoadMode, QuantityDefinition, ResourceDefinition,
    Store, World,
};

use crate::support::process::capped;
use crate::support::steps::{add, set, set_flag};
use crate::support::{Game, Log, entry, fails, json, mentions, repository, sum, whole_save};

type Use<'a> = &'a dyn Fn(&str) -> tally::Result<()>;

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

/// The text of every file below a folder.
fn sources(folder: &std::path::Path) -> String {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { sources(&path) } else { std::fs::read_to_string(path).unwrap() }).collect()
}

#[test]
fn every_limit_is_in_the_manual_and_in_a_test_that_runs_under_a_cap() {
    let (limits, manual) = (include_str!("../../src/base/limits.rs"), include_str!("../../docs/limits.md"));
    let tests = sources(&repository("tests/core"));
    let bodies = tests.split("#[test]").filter_map(|test| Some(test.split_once("\n}")?.0.split_once("capped(")?.1));
    let words = Vec::from_iter(bodies.flat_map(|body| body.split(|c: char| !c.is_ascii_uppercase() && c != '_')));
    let names = Vec::from_iter(limits.lines().filter_map(|line| line.strip_prefix("pub const ")?.split(':').next()));
    assert!(names.len() > 30);
    for name in names {
        assert!(manual.contains(&format!("`{name}`")) && words.contains(&name), "{name}");
    }
}

#[test]
fn name_bytes() {
    capped(64, 20, || {
        let (game, longest) = (Game::shop(), "é".repeat(NAME_BYTES / 2));
        let uses: [Use; 9] = [
            &|name| game.ledger().define(QuantityDefinition::new(name)).map(drop),
            &|name| game.attributes().define(AttributeDefinition::new(name)).map(drop),
            &|name| game.consumption().define(ResourceDefinition::new(name)).map(drop),
            &|name| game.load_entries(Store::Ledger, &entry(name, "gold", 1)).map(drop),
            &|name| game.load_entries(Store::Ledger, &entry("p", name, 1)).map(drop),
            &|name| game.ledger().set(name, "gold", 1).map(drop),
            &|name| game.attributes().set_base(name, "health", 1.0).map(drop),
            &|name| game.flags().set(name, 1).map(drop),
            &|name| game.rename_flag("old", name),
        ];
        for attempt in uses {
            let error = game.refuses(Limit, || attempt(&format!("{longest}x")));
            assert!(error.message().len() < 300);
            mentions(error, &[&NAME_BYTES.to_string()]);
            attempt(&longest).unwrap();
        }
        assert_eq!(game.restore(game.text()).unwrap().loaded, 4);
        // This fits as written, but each letter folds to three, and a save holds the folded form.
        fails(Limit, game.ledger().define(QuantityDefinition::new(&"ΐ".repeat(NAME_BYTES / 2))));
    });
}

#[test]
fn flag_string_bytes() {
    capped(512, 30, || {
        let (game, longest) = (Game::shop(), "x".repeat(FLAG_STRING_BYTES));
        mentions(game.refuses(Limit, || game.flags().set("diary", format!("{longest}x").as_str())), &["diary"]);
        game.flags().set("diary", longest.as_str()).unwrap();
        let (save, loaded) = (game.text(), Game::shop());
        loaded.refuses(Limit, || loaded.restore(save.replacen("xx", "xxx", 1)));
        loaded.restore(save).unwrap();
        assert!(loaded.flags().get("diary") == Ok(longest.as_str().into()));
    });
}

#[test]
fn save_nesting() {
    capped(64, 20, || {
        let game = Game::shop();
        for (open, close) in [("[", "]"), ("{'a':", "}")] {
            let nested = |depth| whole_save("", &format!(",'mod':{}1{}", open.repeat(depth), close.repeat(depth)));
            game.restore(nested(SAVE_NESTING)).unwrap();
            assert_eq!(game.text(), nested(SAVE_NESTING));
            mentions(game.refuses(Limit, || game.restore(nested(SAVE_NESTING + 1))), &["mod"]);
            game.refuses(Limit, || game.restore(nested(100_000)));
            let deep = open.repeat(100_000);
            game.refuses(DamagedSave, || game.restore(whole_save(&entry("p", "gold", &deep), "")));
            fails(InvalidDefinition, game.define_all(json(&format!("{{'$schema':{deep}")).as_bytes()));
        }
    });
}

#[test]
fn report_notes() {
    capped(64, 20, || {
        for count in [REPORT_NOTES, REPORT_NOTES + 1] {
            let entries = joined(count, |number| entry("p", &format!("dlc{number}"), 1));
            let report = Game::shop().load_entries(Store::Ledger, &entries).unwrap();
            assert_eq!((report.notes.len(), report.kept_aside), (REPORT_NOTES, count as u64));
        }
    });
}

#[test]
fn definitions_bytes() {
    capped(512, 30, || {
        let (game, mut file) = (Game::new("{}"), json("{'gameVersion':1}").into_bytes());
        file.resize(DEFINITIONS_BYTES + 1, b' ');
        fails(Limit, game.define_all(&file));
        game.define_all(&file[..DEFINITIONS_BYTES]).unwrap();
        assert_eq!(game.game_version(), Ok(1));
    });
}

#[test]
fn grid_cells() {
    capped(512, 60, || {
        let (columns, rows) = (DEFINITION_FIELDS, GRID_CELLS / DEFINITION_FIELDS);
        let table = |rows| format!("id,{}\n{}", joined(columns - 1, |at| format!("f{at}")), "a\n".repeat(rows));
        let fields = joined(columns, |at| format!("'f{at}':1"));
        let list =
            |rows: usize| json(&format!("{{'quantities':[{{'fields':{{{fields}}}}}{}]}}", ",{}".repeat(rows - 1)));
        for file in [&table as &dyn Fn(usize) -> String, &list] {
            let shown = |rows| Grid::read("", file(rows).into()).map(|grid| grid.pages()[0].rows.len());
            mentions(fails(Limit, shown(rows + 1)), &[&GRID_CELLS.to_string()]);
            fails(Limit, shown(10 * rows));
            assert_eq!(shown(rows), Ok(rows));
        }
    });
}

#[test]
fn a_file_over_its_limit_is_refused_unread() {
    capped(64, 20, || {
        // Setting the length writes nothing to the disk.
        let (game, file) = (Game::played(), tempfile::NamedTempFile::new().unwrap());
        file.as_file().set_len(SAVE_BYTES as u64 + 1).unwrap();
        mentions(game.refuses(Limit, || game.load_file(&file, LoadMode::Replace)), &[&SAVE_BYTES.to_string()]);
        file.as_file().set_len(DEFINITIONS_BYTES as u64 + 1).unwrap();
        fails(Limit, game.define_file(&file));
    });
}

#[test]
fn events_held() {
    capped(1024, 60, || {
        let (game, heard) = (Game::shop(), Arc::new(AtomicUsize::new(0)));
        let count = heard.clone();
        game.on(Store::Ledger, move |_, _| _ = count.fetch_add(1, Relaxed));
        let thousand = vec![add("p", "score", 1); 1000];
        (1..EVENTS_HELD / 1000).for_each(|_| _ = game.apply_queued(&thousand).unwrap());
        game.apply_queued(&thousand[1..]).unwrap();
        fails(Limit, game.apply_queued(&[set_flag("met", true), set("p", "gold", 1), set("q", "gold", 1)]));
        game.apply_queued(&thousand[..1]).unwrap();
        mentions(fails(Limit, game.apply_queued(&thousand[..1])), &[&EVENTS_HELD.to_string()]);
        assert_eq!(game.text(), whole_save(&entry("p", "score", EVENTS_HELD), ""));
        game.dispatch().unwrap();
        assert_eq!(game.ledger().add("p", "score", 1), Ok(EVENTS_HELD as i64 + 1));
        assert_eq!(heard.load(Relaxed), EVENTS_HELD + 1);
    });
}

/// A bound world whose queue a worker has filled.
fn with_full_queue(handler: impl FnMut(World, &Change) + Send + 'static) -> Game {
    let game = Game::shop();
    game.bind_thread().unwrap();
    game.on(Store::Ledger, handler);
    let (world, thousand) = (game.0, vec![add("p", "score", 1); 1000]);
    let fill = move || {
        (0..EVENTS_HELD / 1000).for_each(|_| _ = world.apply(&thousand).unwrap());
        world.ledger().add("p", "score", 1)
    };
    mentions(fails(Limit, thread::spawn(fill).join().unwrap()), &["dispatch"]);
    game
}

#[test]
fn the_bound_thread_and_its_handlers_write_to_a_full_queue() {
    capped(1024, 60, || {
        let heard = Arc::new(AtomicUsize::new(0));
        let count = heard.clone();
        let game = with_full_queue(move |world, _| {
            if count.fetch_add(1, Relaxed) == 0 {
                world.apply(&vec![add("p", "score", 1); 5000]).unwrap();
            }
        });
        assert_eq!(game.ledger().add("p", "gold", 7), Ok(7));
        assert_eq!(heard.load(Relaxed), EVENTS_HELD + 5001);
        let world = game.0;
        let total = thread::spawn(move || world.ledger().add("p", "score", 1)).join().unwrap();
        assert_eq!(total, Ok(EVENTS_HELD as i64 + 5001));
    });
}

#[test]
fn handlers_that_multiply_end_in_an_error_on_the_bound_thread_too() {
    capped(1024, 60, || {
        let (game, (sender, refusals)) = (Game::shop(), channel());
        game.bind_thread().unwrap();
        let thousand = vec![add("p", "score", 1); 1000];
        game.on(Store::Ledger, move |world, _| {
            if let Err(error) = world.apply(&thousand) {
                sender.send(error.kind()).unwrap();
                world.destroy().unwrap();
            }
        });
        game.ledger().add("p", "score", 1).unwrap();
        assert_eq!(refusals.try_recv(), Ok(Limit));
    });
}

#[test]
fn handler_cascade() {
    capped(64, 20, || {
        let (game, (sender, refusals)) = (Game::shop(), channel());
        game.on(Store::Ledger, move |world, _| {
            _ = world.ledger().add("p", "score", 1).map_err(|error| sender.send(error));
        });
        let each = (1 + FREE_GENERATIONS + HANDLER_CASCADE) as i64;
        for round in 1..=2 {
            game.ledger().add("p", "score", 1).unwrap();
            assert_eq!(game.ledger().get("p", "score"), Ok(round * each));
            mentions(fails::<()>(Limit, Err(refusals.try_recv().unwrap())), &["score"]);
        }
    });
}

#[test]
fn cascades_that_fan_out_or_reload_end_too() {
    capped(256, 20, || {
        let game = Game::shop();
        game.on(Store::Ledger, |world, _| (0..10).for_each(|_| _ = world.ledger().add("p", "score", 1)));
        game.ledger().add("p", "score", 1).unwrap();
        let free: usize = (0..=FREE_GENERATIONS as u32).map(|generation| 10_usize.pow(generation)).sum();
        assert_eq!(game.ledger().get("p", "score"), Ok((free + HANDLER_CASCADE) as i64));
        let (sender, outcomes) = channel();
        game.on(Store::World, move |world, _| sender.send(world.reset(Store::World)).unwrap());
        game.reset(Store::World).unwrap();
        fails(Limit, outcomes.try_iter().last().unwrap());
    });
}

#[test]
fn a_wide_answer_or_many_short_chains_are_no_cascade() {
    capped(256, 20, || {
        let (game, many) = (Game::shop(), 2 * HANDLER_CASCADE);
        let crowd: Vec<_> = (0..many).map(|number| set(&format!("e{number}"), "gold", 1)).collect();
        game.on(Store::Flags, move |world, _| _ = world.apply(&crowd));
        game.on(Store::Ledger, |world, change| {
            if change.id.name == "gold" {
                _ = world.ledger().add("p", "score", 1);
            }
        });
        game.flags().set("payday", true).unwrap();
        assert_eq!(game.ledger().get("p", "score"), Ok(many as i64));

        // Each change of one batch starts a chain that runs past the free generations, and ends.
        let (game, length) = (Game::shop(), 2 * FREE_GENERATIONS as i64);
        game.on(Store::Ledger, move |world, change| {
            if change.new != length.into() {
                _ = world.ledger().add(&*change.entity.name, "gold", 1);
            }
        });
        game.apply(&(0..many).map(|number| set(&format!("e{number}"), "gold", 1)).collect::<Vec<_>>()).unwrap();
        assert!(game.ledger().column("gold").unwrap().iter().all(|row| row.value == length.into()));
    });
}

#[test]
fn provider_depth() {
    capped(64, 20, || {
        let game = Game::shop();
        let attributes = game.attributes();
        attributes.set_combiner(None, sum).unwrap();
        for level in 1..=PROVIDER_DEPTH {
            let provider = move |_: &_, modifiers: &mut Vec<_>| {
                modifiers
                    .extend(attributes.effective(&(level - 1).to_string(), "vigour").map(crate::support::modifier));
                Ok(())
            };
            attributes.attach(&level.to_string(), provider).unwrap();
        }
        fails(Limit, attributes.effective(&PROVIDER_DEPTH.to_string(), "vigour"));
        assert_eq!(attributes.effective(&(PROVIDER_DEPTH - 1).to_string(), "vigour"), Ok(20.0 * PROVIDER_DEPTH as f64));

        attributes.define(AttributeDefinition::new("0")).unwrap();
        for level in 1..=PROVIDER_DEPTH {
            let max = Bound::Attribute((level - 1).to_string().into());
            attributes.define(AttributeDefinition { max, ..AttributeDefinition::new(&level.to_string()) }).unwrap();
        }
        fails(Limit, attributes.effective("p", &PROVIDER_DEPTH.to_string()));
        assert_eq!(attributes.effective("p", &(PROVIDER_DEPTH - 1).to_string()), Ok(0.0));
    });
}

#[test]
fn bounds_that_share_their_own_bounds_take_no_exponential_work() {
    capped(64, 20, || {
        let (game, top) = (Game::new("{'attributes':[{'id':'0','default':7}]}"), PROVIDER_DEPTH - 1);
        let attributes = game.attributes();
        for level in 1..=top {
            let below = Bound::Attribute((level - 1).to_string().into());
            let definition = AttributeDefinition::new(&level.to_string());
            attributes.define(AttributeDefinition { min: below.clone(), max: below, ..definition }).unwrap();
        }
        assert_eq!(attributes.effective("p", &top.to_string()), Ok(7.0));
        // Nothing is remembered from one call to the next.
        attributes.set_base("p", "0", 8.0).unwrap();
        assert_eq!(attributes.set_base("p", &top.to_string(), 1.0), Ok(8.0));
    });
}

#[test]
fn any_time_offline_passes_at_once() {
    capped(64, 20, || {
        for rule in ["accurate", "classic"] {
            let game = Game::played();
            game.define(&format!("{{'consumption':{{'rule':'{rule}'}}}}"));
            let consumption = game.consumption();
            consumption.add("wood", i64::MAX).unwrap();
            consumption.update().unwrap();
            assert_eq!(consumption.advance(u64::MAX), Ok(u64::MAX / 8192));
            assert_eq!((consumption.get("wood"), consumption.ticks_until_update()), (Ok(0), Ok(1)));
        }
        // So small a blend never moves a classic rate, which therefore never reaches 0.
        let game = Game::new("{'resources':[{'id':'wood'}],'consumption':{'rule':'classic','blend':1e-12}}");
        game.consumption().add("wood", 3200).unwrap();
        game.consumption().advance(u64::MAX).unwrap();
        assert_eq!(game.consumption().get("wood"), Ok(3200));
    });
}

#[test]
fn nested_deliveries() {
    capped(64, 20, || {
        let (game, log) = (Game::shop(), Log::default());
        for number in 0..NESTED_DELIVERIES + 3 {
            let log = log.clone();
            game.on(Store::Flags, move |world, _| log.push(world.save(Store::World).map_or(usize::MAX, |_| number)));
        }
        game.flags().set("met", true).unwrap();
        // The first eight each deliver to the next. The rest save without delivering, and so finish first.
        log.expect(&["8", "9", "10", "7", "6", "5", "4", "3", "2", "1", "0"]);
    });
}

/// Large enough that quadratic work would pass any cap.
const MANY: usize = 100_000;

/// Takes a save of a few megabytes through its whole life.
fn endure(save: String) {
    let game = Game::shop();
    game.restore(&save).unwrap();
    let (snapshot, hash) = (game.snapshot().unwrap(), game.state_hash());
    game.load(Store::World, game.text().as_bytes(), LoadMode::Merge).unwrap();
    game.reset(Store::World).unwrap();
    game.rollback(&snapshot).unwrap();
    assert_eq!(game.state_hash(), hash);
    assert!(game.purge().unwrap() > 0);
}

#[test]
fn a_save_with_a_new_entity_and_id_in_each_entry_takes_no_table_of_both() {
    capped(256, 30, || endure(whole_save(&joined(MANY, |at| entry(&format!("e{at}"), &format!("Q{at}"), 1)), "")));
}

#[test]
fn a_save_with_one_long_row_takes_no_quadratic_work() {
    capped(256, 30, || endure(whole_save(&joined(MANY, |at| entry("p", &format!("q{}", MANY - at), 1)), "")));
}

#[test]
fn a_save_with_many_unknown_sections_and_members_takes_no_quadratic_work() {
    capped(256, 30, || {
        let members = joined(MANY, |at| format!("'k{}':0", MANY - at));
        let (open, close) = ("[".repeat(SAVE_NESTING - 1), "]".repeat(SAVE_NESTING - 1));
        endure(whole_save("", &format!(",{members},'deep':{open}{{{members}}}{close}")));
    });
}

#[test]
fn a_table_with_one_wide_row_takes_no_such_room_for_every_other() {
    capped(256, 30, || {
        let table = format!("id{}\n{}", ",".repeat(MANY), joined(MANY / 10, |at| format!("q{at}")).replace(',', "\n"));
        let game = Game::new("{}");
        game.define_named("quantities.csv", table.as_bytes()).unwrap();
        assert_eq!(game.ledger().registered(None).unwrap().len(), MANY / 10);
    });
}

#[test]
fn numbers_of_absurd_length_cost_little_and_give_short_messages() {
    capped(128, 20, || {
        let (game, zeros) = (Game::shop(), "0".repeat(4_000_000));
        game.load_entries(Store::Ledger, &entry("p", "gold", format!("7{zeros}e-{}", zeros.len()))).unwrap();
        assert_eq!(game.gold("p"), 7);
        for number in [format!("1{zeros}"), format!("1.{zeros}1"), "1e2000000000".into()] {
            let error = game.refuses(DamagedSave, || game.load_entries(Store::Ledger, &entry("p", "gold", &number)));
            assert!(error.message().len() < 300);
        }
    });
}

#[test]
fn many_definitions_renames_and_subscriptions_take_no_quadratic_work() {
    capped(512, 30, || {
        let quantities = joined(MANY, |at| format!("{{'id':'q{at}','formerIds':['old{at}']}}"));
        let renames = joined(MANY, |at| format!("{{'from':'old{at}','to':'e{at}'}}"));
        let game = Game::new("{}");
        game.restore(whole_save(&joined(MANY, |at| entry("p", &format!("old{at}"), 1)), "")).unwrap();
        game.define(&format!("{{'quantities':[{quantities}],'entityRenames':[{renames}]}}"));
        let filter = |at| Filter { entity: Some(format!("e{at}").as_str().into()), ..Filter::new(Store::Ledger) };
        let subscriptions: Vec<_> = (0..MANY).map(|at| game.subscribe(&filter(at), |_| {}).unwrap()).collect();
        (0..MANY).for_each(|at| assert_eq!(game.ledger().add("p", &format!("q{at}"), 1), Ok(2)));
        subscriptions.into_iter().for_each(|key| game.unsubscribe(key).unwrap());
    });
}

#[test]
#[ignore = "takes gigabytes"]
fn a_million_entities_with_ten_million_values() {
    // The cap counts room that is reserved too: the queue and the batch each have some for 16 million changes.
    capped(10_240, 300, || {
        let definitions = format!("{{'quantities':[{}]}}", joined(10, |at| format!("{{'id':'q{at}'}}")));
        let (game, loaded) = (Game::new(&definitions), Game::new(&definitions));
        let entities: Vec<_> = (0..1_000_000).map(|at| game.entity_key(&format!("npc.{at}")).unwrap()).collect();
        let amounts: Vec<_> = (1..=1_000_000).map(Cell::new).collect();
        for id in game.ledger().registered(None).unwrap() {
            game.ledger().batch(BatchVerb::Set, &entities, &vec![id.tag; entities.len()], &amounts, &[]).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        game.save_file(folder.path().join("slot")).unwrap();
        assert_eq!(loaded.load_file(folder.path().join("slot"), LoadMode::Replace).unwrap().loaded, 10_000_000);
        assert_eq!((loaded.state_hash(), loaded.ledger().get("npc.999999", "q9")), (game.state_hash(), Ok(1_000_000)));

        // Whatever can be saved can be loaded, though it raises more changes than the queue holds.
        let (sender, heard) = channel();
        let filter = Filter { whole_batch: true, ..Filter::new(Store::Ledger) };
        loaded.reset(Store::World).unwrap();
        loaded.subscribe(&filter, move |changes| sender.send(changes.len()).unwrap()).unwrap();
        loaded.load(Store::Ledger, game.save(Store::Ledger).unwrap().as_bytes(), LoadMode::Replace).unwrap();
        assert_eq!(heard.try_iter().sum::<usize>(), 10_000_000);
    });
}

#[test]
#[ignore = "takes gigabytes"]
fn names() {
    capped(4096, 300, || {
        let game = Game::shop();
        (0..NAMES).for_each(|number| _ = game.entity_key(&number.to_string()).unwrap());
        mentions(game.refuses(Limit, || game.ledger().set("one more", "gold", 1)), &[&NAMES.to_string()]);
        game.ledger().set(&(NAMES - 1).to_string(), "gold", 1).unwrap();
        game.refuses(Limit, || game.load_entries(Store::Ledger, &entry("one more", "gold", 1)));
        game.remove_entity("0").unwrap();
        assert_eq!(game.ledger().set("one more", "gold", 1), Ok(1));
    });
}

#[test]
#[ignore = "takes gigabytes"]
fn save_bytes() {
    capped(10_240, 300, || {
        let (game, pages) = (Game::shop(), SAVE_BYTES / FLAG_STRING_BYTES);
        let page = tally::Value::from("x".repeat(FLAG_STRING_BYTES).as_str());
        (0..pages).for_each(|number| _ = game.flags().set(&number.to_string(), page.clone()).unwrap());
        game.flags().set("rest", "").unwrap();
        let rest = "x".repeat(SAVE_BYTES + 1 - game.text().len());
        game.flags().set("rest", rest.as_str()).unwrap();
        assert_eq!(game.save(Store::World).err().map(|error| error.kind()), Some(Limit));
        game.flags().set("rest", &rest[1..]).unwrap();
        let (mut save, loaded) = (game.text(), Game::shop());
        assert_eq!(save.len(), SAVE_BYTES);
        loaded.restore(&save).unwrap();
        assert_eq!(loaded.state_hash(), game.state_hash());
        save.push(' ');
        fails(Limit, loaded.restore(&save));
    });
}

#[test]
fn former_owners() {
    capped(64, 20, || {
        let (game, log) = (Game::shop(), crate::support::Log::default());
        let visit = |holder: u64| {
            let log = log.clone();
            let answer = move |request: tally::SectionRequest| {
                if let tally::SectionRequest::Restore(None) = request {
                    log.push(holder);
                }
                Ok(())
            };
            game.sections().own_as("room", holder, answer).unwrap();
            game.sections().disown("room").unwrap();
        };
        game.sections().set("room", "open").unwrap();
        (0..=FORMER_OWNERS as u64 + 1).for_each(visit);
        game.reset(Store::World).unwrap();
        [0, 1, 2, 2, 3, u64::MAX].into_iter().for_each(visit);
        log.expect(&["2", "3"]);
    });
}
