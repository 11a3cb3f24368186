//! A file that has changed never loads as other values, and one that was only reformatted still loads.

use std::fs;

use tally::ErrorKind::{DamagedSave, NewerSave};
use tally::Store;
use xxhash_rust::xxh3::xxh3_64;

use crate::support::{Game, as_editors_save_it, json, mentions, repository, saved_file, whole_save, without_checksum};

fn released(ending: &str) -> (Game, Vec<u8>) {
    let game = Game::for_released_saves();
    let file = fs::read(repository(&format!("tests/saves/format-2.{ending}"))).unwrap();
    game.restore(&file).unwrap();
    (game, file)
}

#[test]
fn no_flipped_bit_loads_other_values() {
    for ending in ["json", "tally"] {
        let (game, mut file) = released(ending);
        let expected = (game.text(), 7);
        for bit in 0..file.len() * 8 {
            file[bit / 8] ^= 1 << (bit % 8);
            match game.restore(&file) {
                // In JSON, such as the case of an id.
                Ok(report) => assert_eq!(((game.text(), report.game_version), ending), (expected.clone(), "json")),
                Err(error) if error.kind() == NewerSave => assert_eq!(ending, "json"),
                Err(error) => assert_eq!(error.kind(), DamagedSave, "bit {bit}: {error}"),
            }
            file[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn a_compact_save_that_is_cut_or_has_more_after_it_is_damaged() {
    let (game, file) = released("tally");
    for bytes in (0..file.len()).map(|length| file[..length].to_vec()).chain([[&file[..], b"\n"].concat()]) {
        game.refuses(DamagedSave, || game.restore(bytes));
    }
}

#[test]
fn the_checksum_is_of_the_text_that_a_string_save_has() {
    let game = Game::played();
    let text = game.text();
    let ending = format!(r#","checksum":"xxh3:{:016x}"}}"#, xxh3_64(text.as_bytes()));
    assert_eq!(saved_file(game.0), text[..text.len() - 1].to_owned() + &ending);
}

#[test]
fn a_file_that_an_editor_only_reformatted_still_loads() {
    let game = Game::played();
    game.sections().set("quests", "Zoë/😀").unwrap();
    ["q", "a"].into_iter().for_each(|entity| _ = game.ledger().set(entity, "karma", 3).unwrap());
    let mut parsed: serde_json::Value = serde_json::from_str(&saved_file(game.0)).unwrap();
    parsed["ledger"]["entries"].as_array_mut().unwrap().reverse();
    let respelt = format!("{parsed:#}").replace("500", "5e2").replace("gold", "Gold").replace('ë', "\\u00EB");
    for bytes in as_editors_save_it(&respelt) {
        let loaded = Game::shop();
        loaded.restore(bytes).unwrap();
        assert_eq!(loaded.text(), game.text());
    }
}

#[test]
fn the_error_for_an_edited_file_says_how_to_accept_the_edit() {
    let game = Game::played();
    let edited = saved_file(game.0).replace(":500", ":900");
    mentions(game.refuses(DamagedSave, || game.restore(&edited)), &["on purpose", "delete", "`checksum`"]);
    game.restore(without_checksum(&edited)).unwrap();
    assert_eq!(game.gold("p"), 900);
}

#[test]
fn format_1_sections_under_names_that_format_2_uses_are_kept() {
    let further = ",'checksum':1,'sections':[2],'sum':'xxh3:0123456789abcdef','~sections':3";
    let game = Game::shop();
    let report = game.restore(whole_save("", further).replace(&json("'formatVersion':2"), &json("'formatVersion':1")));
    assert_eq!(report.unwrap().kept_aside, 4);
    let (kept, hash) = (game.kept_aside(Store::World, None).unwrap(), game.state_hash());
    assert_eq!(
        Vec::from_iter(kept.iter().map(|entry| entry.id.as_str())),
        ["checksum", "sections", "sum", "~sections"]
    );
    for save in [game.text().into_bytes(), saved_file(game.0).into_bytes(), game.save_compact().unwrap()] {
        game.restore(save).unwrap();
        assert_eq!((game.kept_aside(Store::World, None), game.state_hash()), (Ok(kept.clone()), hash.clone()));
    }
}
