//! Each limit from both sides, under a cap on memory and processor time.
//!
//! The largest are ignored by default: `cargo xtask soak limits`.

mod abi;
mod costly_input;
mod effects;
mod events;
mod payloads;

use std::cell::Cell;
use std::sync::mpsc::channel;

use tally::ErrorKind::{DamagedSave, InvalidDefinition, Limit};
use tally::limits::*;
use tally::{
    AttributeDefinition, BatchVerb, Bound, Filter, Grid, LoadMode, QuantityDefinition, ResourceDefinition, Store,
};

use crate::support::process::capped;
use crate::support::{Game, Log, entry, fails, json, mentions, modifier, repository, sum, whole_save};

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
fn fields_columns_and_mistakes_have_limits() {
    capped(64, 20, || {
        let (game, most) = (Game::shop(), DEFINITION_FIELDS);
        let fields = |count| Vec::from_iter((0..count).map(|at| (format!("f{at}").into(), true.into())));
        game.set_fields(Store::Ledger, "gold", fields(most)).unwrap();
        fails(Limit, game.set_fields(Store::Ledger, "gold", fields(most + 1)));
        let headings = |count| (1..count).fold("id".to_owned(), |row, at| format!("{row},f{at}"));
        game.define_named("quantities.csv", headings(most).as_bytes()).unwrap();
        fails(Limit, game.define_named("quantities.csv", headings(most + 1).as_bytes()));
        let table = format!("id,max\n{}", "gold,lots\n".repeat(2 * DEFINITION_MISTAKES));
        assert_eq!(game.check_definitions("quantities.csv", table.as_bytes()).unwrap().len(), DEFINITION_MISTAKES);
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
fn provider_depth() {
    capped(64, 20, || {
        let game = Game::shop();
        let attributes = game.attributes();
        attributes.set_combiner(None, sum).unwrap();
        for level in 1..=PROVIDER_DEPTH {
            let provider = move |_: &_, modifiers: &mut Vec<_>| {
                modifiers.extend(attributes.effective(&(level - 1).to_string(), "vigour").map(modifier));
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
        let (game, log) = (Game::shop(), Log::default());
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
