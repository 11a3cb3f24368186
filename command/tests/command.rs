//! The command as a user runs it, in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};
use tally::{LoadMode, SaveSlots, SlotHeader, Store, World};
use tempfile::TempDir;

const DEFINITIONS: &str = r#"{"quantities": [{"id": "gold"}], "attributes": [{"id": "speed"}],
    "resources": [{"id": "wood"}], "effects": [{"id": "poison", "duration": 6, "every": 1}]}"#;

struct Folder(TempDir);

struct Ran {
    printed: String,
    complaint: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("game.json", DEFINITIONS);
        folder
    }

    fn at(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.at(file), text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tally"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [printed, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "tally {arguments}\n{printed}{complaint}");
        Ran { printed, complaint }
    }

    #[track_caller]
    fn json(&self, arguments: &str, code: i32) -> Json {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), code).printed).unwrap()
    }
}

fn played() -> World {
    let world = World::new().unwrap();
    world.define_all(DEFINITIONS.as_bytes()).unwrap();
    world.ledger().set("player", "gold", i64::MAX).unwrap();
    world
}

#[test]
fn help_is_no_error_and_bad_usage_is() {
    let folder = Folder::new();
    assert!(folder.run("--help", 0).printed.contains("Exit codes"));
    assert_eq!(folder.run("--version", 0).printed.trim(), concat!("tally ", env!("CARGO_PKG_VERSION")));
    for arguments in ["", "chek game.json", "show", "generate game.json", "generate game.json -o ids.txt"] {
        assert!(!folder.run(arguments, 2).complaint.is_empty());
    }
}

#[test]
fn a_file_that_cannot_be_read_is_an_error_that_names_it() {
    let folder = Folder::new();
    for arguments in ["check gone", "show gone", "diff gone gone", "convert gone out.json", "generate gone -l cpp"] {
        assert!(folder.run(arguments, 2).complaint.contains("gone"));
        assert!(folder.json(arguments, 2)["error"].as_str().unwrap().contains("gone"));
    }
    folder.write("other.json", "{}");
    assert!(folder.run("show other.json", 2).complaint.contains("not a Tally save"));
}

#[test]
fn check_takes_the_files_together() {
    let folder = Folder::new();
    folder
        .write("more.json", r#"{"effects": [{"id": "rich", "every": 1, "add": [{"quantity": "gold", "amount": 1}]}]}"#);
    assert_eq!(folder.json("check game.json more.json", 0), json!({"ids": 5, "mistakes": []}));
    let printed = folder.run("check more.json", 1).printed;
    assert!(printed.starts_with("more.json: ") && printed.contains("'gold' is not registered"), "{printed}");
    assert_eq!(folder.json("check more.json", 1)["mistakes"][0]["file"], "more.json");
}

#[test]
fn check_lists_every_mistake_of_a_spreadsheet() {
    let folder = Folder::new();
    folder.write("quantities.csv", "id,max\ngems,many\nkarma,5\nfame,lots\n");
    let found = folder.json("check quantities.csv", 1)["mistakes"].take();
    assert!(found.as_array().unwrap().iter().map(|mistake| &mistake["line"]).eq([&json!(2), &json!(4)]), "{found}");
}

#[test]
fn generate_writes_only_its_own_stale_files() {
    let folder = Folder::new();
    let status =
        |more: &str, code| folder.json(&format!("generate game.json -o code/Ids.cs {more}"), code)["status"].take();
    assert_eq!([status("--check", 1), status("", 0), status("--check", 0)], ["stale", "written", "current"]);
    let source = fs::read_to_string(folder.at("code/Ids.cs")).unwrap();
    assert_eq!(folder.run("generate game.json --language csharp", 0).printed, source);
    folder.write("code/Ids.cs", &source.replace('\n', "\r\n"));
    assert_eq!([status("", 0), status("--name Other", 0)], ["current", "written"]);

    folder.write("Player.cs", "class Player {}");
    assert!(folder.run("generate game.json -o Player.cs", 2).complaint.contains("left alone"));
    assert_eq!(fs::read_to_string(folder.at("Player.cs")).unwrap(), "class Player {}");
}

#[test]
fn show_and_diff_read_either_form() {
    let (folder, world) = (Folder::new(), played());
    world.save_file(folder.at("old.json")).unwrap();
    world.save_file(folder.at("old.tally")).unwrap();
    world.flags().set("met", 1.0).unwrap();
    world.save_file(folder.at("new.tally")).unwrap();

    let shown = "compact save, format 2, game version 0\nledger player / gold: 9223372036854775807\nflags met: 1.0\n";
    assert_eq!(folder.run("show new.tally", 0).printed, shown);
    let value = json!({"int": "9223372036854775807"});
    let gold = json!({"store": "ledger", "entity": "player", "id": "gold", "field": "", "value": value});
    let wanted = json!({"form": "json", "formatVersion": 2, "gameVersion": 0, "slot": null, "values": [gold]});
    assert_eq!(folder.json("show old.json", 0), wanted);

    assert_eq!(folder.run("diff old.json old.tally", 0).printed, "");
    assert_eq!(folder.json("diff old.json old.tally", 0), json!({"differences": []}));
    assert_eq!(folder.run("diff old.json new.tally", 1).printed, "flags met: unset -> 1.0\n");
    assert_eq!(folder.json("diff old.json new.tally", 1)["differences"][0]["new"], json!({"float": 1.0}));
}

#[test]
fn a_slot_converts_to_json_and_back_to_the_same_bytes() {
    let (folder, world) = (Folder::new(), played());
    let odd = r#"{"format": "tally", "formatVersion": 1, "slot": [1.50], "flags": {"schemaVersion": 1, "entries": [
        {"key": "old", "kind": "int", "value": 1}, {"key": "new", "kind": "int", "value": 2}]}}"#;
    world.rename_flag("old", "new").unwrap();
    world.load(Store::World, odd.as_bytes(), LoadMode::Merge).unwrap();
    world.flags().set("old", "again").unwrap();
    world.attributes().set_base("player", "speed", 0.1).unwrap();
    world.consumption().add("wood", 3).unwrap();
    world.effects().apply("player", "poison").unwrap();
    world.advance(0.3, 7.0).unwrap();
    world.sections().set("map", &[0_u8, 255][..]).unwrap();
    world.set_game_version(4).unwrap();
    let (fields, thumbnail) = (vec![("chapter".into(), 2.into())], vec![1, 2, 3]);
    let header = SlotHeader { title: "The mill".into(), saved_at: 5, fields, thumbnail };
    SaveSlots::new(folder.0.path()).save(world, "one", header).unwrap();

    folder.run("convert one.tally one.json", 0);
    folder.run("convert one.json back.tally", 0);
    assert_eq!(fs::read(folder.at("back.tally")).unwrap(), fs::read(folder.at("one.tally")).unwrap());
    let shown = folder.run("show one.json", 0).printed;
    for part in ["\"The mill\"", "chapter: 2", "world slot: \"[1.50]\"", "old (keptAside): 1", "map (bytes): \"2 bytes"]
    {
        assert!(shown.contains(part), "{part} is not in\n{shown}");
    }
    let hash = world.state_hash().unwrap();
    world.load_file(folder.at("one.json"), LoadMode::Replace).unwrap();
    assert_eq!(world.state_hash().unwrap(), hash);
}

#[test]
fn a_released_save_converts_whole_and_what_was_there_is_kept() {
    let (folder, saves) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/saves"));
    fs::copy(saves.join("format-1.json"), folder.at("old.json")).unwrap();
    folder.run("convert old.json new.tally", 0);
    folder.run("diff old.json new.tally", 0);
    folder.run("convert new.tally old.json", 0);
    assert_eq!(fs::read(folder.at("old.json.bak")).unwrap(), fs::read(saves.join("format-1.json")).unwrap());

    let world = World::new().unwrap();
    world.define_file(saves.join("format-1.definitions.json")).unwrap();
    let hash = |file| world.load_file(folder.at(file), LoadMode::Replace).and_then(|_| world.state_hash()).unwrap();
    assert_eq!(hash("new.tally"), hash("old.json.bak"));
}

#[test]
fn no_name_steers_the_terminal() {
    const NAME: &str = "a\u{1b}[2J\r\n\u{9b}\u{202e}";
    let (folder, world) = (Folder::new(), played());
    world.flags().set(NAME, NAME).unwrap();
    world.save_file(folder.at("odd.tally")).unwrap();
    folder.write("odd.json", &json!({"format": NAME, "formatVersion": 1}).to_string());
    for (arguments, code) in [("show odd.tally", 0), ("show odd.tally --json", 0), ("show odd.json", 2)] {
        let Ran { printed, complaint } = folder.run(arguments, code);
        let all = printed + &complaint;
        assert!(all.contains(r"a\u001b[2J") && all.chars().all(|own| matches!(own, ' '..='~' | '\n')), "{all:?}");
    }
    assert_eq!(folder.json("show odd.tally", 0)["values"][1]["id"], NAME);
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let (folder, world) = (Folder::new(), played());
    world.save_file(folder.at("old.tally")).unwrap();
    // More than a pipe holds, so the command is still writing whenever the reader leaves.
    world.flags().set("long", "x".repeat(1 << 21).as_str()).unwrap();
    world.save_file(folder.at("new.tally")).unwrap();
    for (arguments, code) in [("show new.tally", 0), ("diff old.tally new.tally --json", 1)] {
        let mut child = folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(code), vec![]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Folder::new().command("check game.json").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
}
