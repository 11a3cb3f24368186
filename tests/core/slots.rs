//! Save slots: their names, their headers, damage in a list, and rotation.

use std::collections::BTreeSet;
use std::fs;

use tally::ErrorKind::{DamagedSave, FileNotFound, InvalidArgument, Limit, NewerSave};
use tally::{LoadMode, LoadOptions, SaveSlots, SlotCondition, SlotHeader, SlotInfo, limits};
use tempfile::TempDir;

use crate::support::{Game, fails, mentions};

const BACKUP: LoadOptions = LoadOptions { mode: LoadMode::Replace, later_game: false, backup: true };

/// Saves are told apart by their gold, which is also their title.
struct Menu {
    game: Game,
    slots: SaveSlots,
    root: TempDir,
}

impl Menu {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { game: Game::played(), slots: SaveSlots::new(root.path().join("saves")), root }
    }

    fn header(&self, gold: i64) -> SlotHeader {
        self.game.ledger().set("p", "gold", gold).unwrap();
        SlotHeader { title: gold.to_string(), saved_at: gold, ..SlotHeader::default() }
    }

    fn save(&self, name: &str, gold: i64) {
        self.slots.save(self.game.0, name, self.header(gold)).unwrap();
    }

    fn gold_in(&self, name: &str, options: impl Into<LoadOptions>) -> tally::Result<i64> {
        self.slots.load(self.game.0, name, options).map(|_| self.game.gold("p"))
    }

    fn titles(&self) -> Vec<String> {
        self.slots.list().unwrap().iter().map(|slot| format!("{}={}", slot.name, slot.header.title)).collect()
    }

    fn only(&self) -> SlotInfo {
        let [slot] = self.slots.list().unwrap().try_into().unwrap();
        slot
    }
}

#[test]
fn any_text_is_a_name_of_its_own_that_stays_in_the_folder() {
    let long = ["長".repeat(300), "長".repeat(301), "a".repeat(5000)];
    let odd =
        ["", ".", "..", "../out", "/abs", "a/b", "a\\b", "c:", "a\0b", " ", "a.", "a.bak", "a.tally", "%41", "*?"];
    let alike = ["a", "A", "é", "e\u{301}", "con", "CON", "com1", "nul.txt"];
    let names = Vec::from_iter(odd.into_iter().chain(alike).chain(long.iter().map(String::as_str)));
    let menu = Menu::new();
    (1..).zip(&names).for_each(|(gold, name)| menu.save(name, gold));

    let listed = menu.slots.list().unwrap();
    assert_eq!(Vec::from_iter(listed.iter().rev().map(|slot| slot.name.as_str())), names);
    let files =
        BTreeSet::from_iter(listed.iter().map(|slot| slot.path.file_name().unwrap().to_str().unwrap().to_lowercase()));
    assert_eq!(files.len(), names.len());
    for file in files {
        let stem = file.strip_suffix(".tally").unwrap();
        assert!(stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"%~-_".contains(&byte)), "{file}");
        assert!(stem.len() <= 100 && !["con", "com1"].contains(&stem), "{file}");
    }
    assert_eq!(fs::read_dir(&menu.root).unwrap().count(), 1);
    for (gold, name) in (1..).zip(names) {
        assert_eq!((menu.gold_in(name, LoadMode::Replace), menu.slots.delete(name)), (Ok(gold), Ok(true)));
    }
    assert_eq!(fs::read_dir(menu.root.path().join("saves")).unwrap().count(), 0);
}

#[test]
fn a_header_comes_back_whole_and_is_no_part_of_the_state() {
    let menu = Menu::new();
    assert_eq!(menu.slots.list(), Ok(vec![]));
    menu.game.set_game_version(7).unwrap();
    let fields = vec![("chapter".into(), 3.into()), ("hard".into(), true.into()), ("place".into(), "Zoë's".into())];
    let header = SlotHeader { title: "<b>Mill</b>".into(), saved_at: 0, fields, thumbnail: vec![0, 255, 7] };
    let reversed = SlotHeader { fields: header.fields.iter().rev().cloned().collect(), ..header.clone() };
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    let before = now();
    menu.slots.save(menu.game.0, "one", reversed).unwrap();

    let slot = menu.only();
    assert!((before..=now()).contains(&slot.header.saved_at));
    assert_eq!(slot.header, SlotHeader { saved_at: slot.header.saved_at, ..header });
    assert_eq!((slot.game_version, slot.bytes), (7, fs::metadata(&slot.path).unwrap().len()));
    assert_eq!((slot.condition, slot.backup_loads), (SlotCondition::Sound, false));
    let loaded = Game::shop();
    loaded.load_file(&slot.path, LoadMode::Replace).unwrap();
    assert_eq!(loaded.state_hash(), menu.game.state_hash());
}

#[test]
fn a_bad_header_or_rotation_writes_nothing() {
    let menu = Menu::new();
    let save = |header| menu.slots.save(menu.game.0, "one", header);
    let with_fields = |fields| save(SlotHeader { fields, ..SlotHeader::default() });
    mentions(fails(InvalidArgument, with_fields(vec![("day".into(), 1.into()); 2])), &["day"]);
    mentions(fails(InvalidArgument, with_fields(vec![("luck".into(), f64::NAN.into())])), &["luck"]);
    fails(Limit, save(SlotHeader { thumbnail: vec![0; limits::SLOT_HEADER_BYTES], ..SlotHeader::default() }));
    for (kind, rotation) in [(InvalidArgument, 0), (Limit, limits::AUTOSAVE_SLOTS as u32 + 1)] {
        fails(kind, menu.slots.autosave(menu.game.0, "auto", rotation, SlotHeader::default()));
    }
    assert_eq!(fs::read_dir(&menu.root).unwrap().count(), 0);
}

#[test]
fn a_damaged_slot_is_listed_as_such_with_whether_its_backup_loads() {
    let damages: [fn(&mut Vec<u8>); 4] = [Vec::clear, |file| file.fill(0), |file| file[50] ^= 1, |file| _ = file.pop()];
    for damage in damages {
        let menu = Menu::new();
        [1, 2].into_iter().for_each(|gold| menu.save("Slot 1", gold));
        let path = menu.only().path;
        let spoil = |path: &std::path::Path, damage: fn(&mut Vec<u8>)| {
            let mut file = fs::read(path).unwrap();
            damage(&mut file);
            fs::write(path, file).unwrap();
        };
        spoil(&path, damage);
        let slot = menu.only();
        assert_eq!((&*slot.name, slot.condition, slot.backup_loads), ("Slot 1", SlotCondition::Damaged, true));
        mentions(slot.problem, &["damaged"]);
        mentions(fails(DamagedSave, menu.gold_in("Slot 1", LoadMode::Replace)), &["backup exists"]);
        fails(DamagedSave, menu.slots.copy("Slot 1", "copy"));
        assert_eq!(menu.gold_in("Slot 1", BACKUP), Ok(1));

        spoil(&path.with_extension("tally.bak"), |file| *file.last_mut().unwrap() ^= 1);
        assert!(!menu.only().backup_loads);
    }
}

#[test]
fn a_list_reads_only_headers_and_inspecting_reads_all() {
    let menu = Menu::new();
    menu.save("one", 1);
    let path = menu.only().path;
    let mut file = fs::read(&path).unwrap();
    *file.last_mut().unwrap() ^= 1;
    fs::write(&path, file).unwrap();
    assert_eq!(menu.only().condition, SlotCondition::Sound);
    assert_eq!(menu.slots.inspect("one").unwrap().condition, SlotCondition::Damaged);
    assert_eq!(menu.slots.inspect("two"), None);
}

#[test]
fn a_slot_of_which_only_the_backup_is_left_is_listed() {
    let menu = Menu::new();
    [1, 2].into_iter().for_each(|gold| menu.save("one", gold));
    fs::remove_file(menu.only().path).unwrap();
    assert_eq!(
        (menu.only().condition, menu.only().backup_loads, menu.titles()),
        (SlotCondition::Damaged, true, vec!["one=1".into()])
    );
    assert_eq!((menu.slots.delete("one"), menu.slots.delete("one")), (Ok(true), Ok(false)));
}

#[test]
fn a_file_that_the_player_copied_is_a_slot_under_its_files_name() {
    let menu = Menu::new();
    menu.save("one", 1);
    let path = menu.only().path;
    fs::copy(&path, path.with_file_name("One - Copy.tally")).unwrap();
    fs::write(path.with_file_name("notes.txt"), "").unwrap();
    menu.save("one", 2);
    assert_eq!(menu.titles(), ["one=2", "One - Copy=1"]);
    assert_eq!((menu.gold_in("One - Copy", LoadMode::Replace), menu.slots.delete("One - Copy")), (Ok(1), Ok(true)));
}

#[test]
fn a_copy_has_the_same_header_and_backs_up_the_slot_in_its_way() {
    let (menu, long) = (Menu::new(), "長".repeat(100));
    menu.save("one", 1);
    menu.save(&long, 2);
    menu.slots.copy("one", &long).unwrap();
    assert_eq!(BTreeSet::from_iter(menu.titles()), [format!("{long}=1"), "one=1".into()].into());
    assert_eq!((menu.gold_in(&long, LoadMode::Replace), menu.gold_in(&long, BACKUP)), (Ok(1), Ok(2)));
    fails(FileNotFound, menu.slots.copy("none", "one"));
}

#[test]
fn autosaves_fill_their_slots_and_then_replace_the_oldest_whatever_the_clock_says() {
    let menu = Menu::new();
    let autosave = |gold| menu.slots.autosave(menu.game.0, "auto", 3, menu.header(gold)).unwrap();
    assert_eq!([9, 8, 7, 6, 5].map(autosave), ["auto-1", "auto-2", "auto-3", "auto-1", "auto-2"]);
    menu.slots.delete("auto-1").unwrap();
    assert_eq!([4, 3].map(autosave), ["auto-1", "auto-3"]);
    assert_eq!(menu.titles(), ["auto-3=3", "auto-1=4", "auto-2=5"]);
    mentions(fails(FileNotFound, menu.gold_in("auto", LoadMode::Replace)), &["auto-1"]);
}

#[test]
fn the_last_saved_is_listed_first_whatever_the_clock_says() {
    let menu = Menu::new();
    let task = menu.slots.begin_autosave(menu.game.0, "auto", 3, menu.header(5)).unwrap();
    menu.save("same", 5);
    menu.save("earlier", 1);
    task.finish().unwrap();
    assert_eq!(menu.titles(), ["earlier=1", "same=5", "auto-1=5"]);
}

#[test]
fn continuing_passes_over_damaged_and_later_slots_and_says_so() {
    let (menu, (game, log)) = (Menu::new(), Game::logged());
    let damage = |name| {
        let path = menu.slots.inspect(name).unwrap().path;
        let mut bytes = fs::read(&path).unwrap();
        let near_the_end = bytes.len() - 20;
        bytes[near_the_end] ^= 1;
        fs::write(path, bytes).unwrap();
    };
    mentions(fails(FileNotFound, menu.slots.load_latest(game.0)), &["no slot"]);
    ["oldest", "good", "flipped", "zeroed"].into_iter().zip(1..).for_each(|(name, gold)| menu.save(name, gold));
    game.set_game_version(1).unwrap();
    menu.game.set_game_version(2).unwrap();
    menu.save("later", 5);
    damage("flipped");
    fs::write(menu.slots.inspect("zeroed").unwrap().path, [0; 64]).unwrap();
    assert_eq!((menu.slots.load_latest(game.0).unwrap().0.as_str(), game.gold("p")), ("good", 2));
    let [later, flipped, zeroed] = log.take().try_into().unwrap();
    mentions(later, &["'good'", "later.tally"]);
    mentions(flipped, &["flipped.tally", "damaged"]);
    mentions(zeroed, &["zeroed", "damaged"]);

    ["good", "oldest"].into_iter().for_each(damage);
    game.refuses(NewerSave, || menu.slots.load_latest(game.0));
}
