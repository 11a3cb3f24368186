//! The saves of `tests/saves`, which every release must load whole.

use tally::{Counter, LoadMode, Payload, SaveInfo, SaveSlots, SlotHeader, Store, Value};

use crate::support::{Game, repository, rows, without_checksum};

fn read(name: &str) -> String {
    std::fs::read_to_string(repository("tests/saves").join(name)).unwrap()
}

fn load_format_1() -> Game {
    let game = Game::for_released_saves();
    let report = game.load_file(repository("tests/saves/format-1.json"), LoadMode::Replace).unwrap();
    assert_eq!((report.game_version, report.loaded, report.kept_aside), (7, 19, 4));
    assert_eq!((report.clamped, report.renamed, report.superseded), (0, 0, 0));
    game
}

#[test]
fn format_1_loads_whole() {
    let game = load_format_1();
    game.define("{'quantities':[{'id':'dlc.rep'}],'attributes':[{'id':'dlc.aura'}],'resources':[{'id':'dlc.ore'}]}");
    let ledger = [
        "Zoë \"Z\"/score=9007199254740992",
        "npc.smith/Gold=0",
        "npc.smith/score=-9223372036854775808",
        "player/Gold=250",
        "player/karma=-40",
        "player/score=9223372036854775807",
        "player/dlc.rep=7",
        "勇者/Straße=3",
    ];
    assert_eq!(rows(game.ledger().all_touched()), ledger);
    let flags: [(&str, Value); 8] = [
        ("Door", false.into()),
        ("day", 12.into()),
        ("door", true.into()),
        ("empty", "".into()),
        ("motto", "line\n\ttab \\ \"quoted\" \u{1} é 😀".into()),
        ("ratio", 0.1.into()),
        ("seed", ((1 << 53) + 1).into()),
        ("tiny", f64::from_bits(1).into()),
    ];
    let loaded = game.flags().all().unwrap();
    assert_eq!(loaded.iter().map(|row| (row.id.name.as_str(), row.value.clone())).collect::<Vec<_>>(), flags);
    let counters = [
        ("wood", 5, 1097.6, true),
        ("iron", -(1 << 53) - 1, 0.0, false),
        ("fish", 0, 0.0, false),
        ("dlc.ore", 1, 8.0, true),
    ];
    for (id, accumulator, smoothed, started) in counters {
        assert_eq!(game.consumption().counter(id), Ok(Counter { accumulator, smoothed, started }));
    }
    assert_eq!(game.consumption().ticks_until_update(), Ok(100));
    let bases = ["npc.smith/speed=0.30000000000000004", "player/health=26.0", "player/dlc.aura=-1.5"];
    assert_eq!(rows(game.attributes().all_touched()), bases);
}

#[test]
fn format_1_is_written_back_with_only_its_version_raised() {
    let save = read("format-1.json");
    assert_eq!(load_format_1().text(), save.replace("\"formatVersion\":1", "\"formatVersion\":2"));
    assert_eq!(SaveInfo::read(save.as_bytes()), Ok(SaveInfo { format_version: 1, game_version: 7 }));
}

#[test]
fn format_1_has_its_pinned_state_hash() {
    assert_eq!(load_format_1().state_hash().unwrap().to_string(), read("format-1.hash").trim());
}

#[test]
fn format_2_loads_whole_from_both_forms() {
    for file in ["format-2.json", "format-2.tally"] {
        let game = load_format_1();
        let report = game.load_file(repository("tests/saves").join(file), LoadMode::Replace).unwrap();
        assert_eq!((report.game_version, report.loaded, report.kept_aside, report.superseded), (7, 23, 6, 2));
        assert_eq!(game.text(), without_checksum(&read("format-2.json")));
        assert_eq!(game.state_hash().unwrap().to_string(), read("format-2.hash").trim());

        // What it holds beyond format 1's save.
        assert_eq!(game.ledger().get("hero", "gold"), Ok(9));
        let sections = [
            ("map".into(), Payload::Bytes([0, 255, 16].into())),
            ("quests".into(), "Zoë\n".into()),
            ("variant".into(), Payload::Encoded([1, 2].into())),
        ];
        assert_eq!(game.sections().all().unwrap(), sections);
        let kept = |id| game.kept_aside(Store::World, Some(id)).unwrap().remove(0);
        assert_eq!(["honour", "gate", "checksum"].map(|id| kept(id).value), [12.into(), "ajar".into(), "[1]".into()]);
        assert_eq!(kept("quests").payload, Some("old".into()));
    }
}

#[test]
fn format_2s_slot_has_its_header() {
    let header = SlotHeader {
        title: "Zoë's mill".into(),
        saved_at: 1_798_761_600_000,
        fields: vec![("chapter".into(), 3.into()), ("place".into(), "mill".into())],
        thumbnail: b"\x89PNG".into(),
    };
    assert_eq!(SaveSlots::new(repository("tests/saves")).inspect("format-2").unwrap().header, header);
}
