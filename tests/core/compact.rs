//! The compact form: its size, and bodies that are wrong although their checksums are right.

use std::fs;

use tally::ErrorKind::{DamagedSave, Limit, NewerSave};
use tally::{LoadMode, Payload, QuantityDefinition, SaveInfo, Store, limits};

use crate::support::compact::{BODY, pack, seal};
use crate::support::process::capped;
use crate::support::{Game, fails, mentions, repository};

fn crowd(entities: usize, quantities: usize, mut value: impl FnMut() -> i64) -> Game {
    let game = Game::new("{}");
    let define = |id| game.ledger().define(QuantityDefinition::new(&format!("quantity{id}"))).unwrap();
    let ids = Vec::from_iter((0..quantities).map(define));
    for entity in (0..entities).map(|number| format!("entity{number}")) {
        ids.iter().for_each(|&id| _ = game.ledger().set(&entity, id, value()).unwrap());
    }
    game
}

fn random() -> impl FnMut() -> u64 {
    let mut count = 0_u64;
    move || {
        count += 1;
        xxhash_rust::xxh3::xxh3_64(&count.to_le_bytes())
    }
}

#[track_caller]
fn assert_returns(game: &Game) -> usize {
    let (save, hash) = (game.save_compact().unwrap(), game.state_hash());
    game.reset(Store::World).unwrap();
    game.restore(&save).unwrap();
    assert_eq!(game.state_hash(), hash);
    save.len()
}

#[test]
fn a_thousand_entities_by_sixteen_random_values_take_at_most_40_kb() {
    let mut random = random();
    let bytes = assert_returns(&crowd(1000, 16, || (random() % 10_000) as i64));
    assert!(bytes <= 40_000, "{bytes}");
}

#[test]
fn values_of_every_width_return_exactly_from_rows_with_gaps() {
    let (game, mut random) = (crowd(0, 64, || 0), random());
    for (entity, id) in (0..50).flat_map(|entity| (0..64).map(move |id| (format!("e{entity}"), id))) {
        if !random().is_multiple_of(3) {
            game.ledger().set(&entity, &format!("quantity{id}"), random().cast_signed() >> id).unwrap();
        }
    }
    assert_returns(&game);
}

#[test]
#[ignore = "takes a gigabyte: cargo xtask soak limits"]
fn a_million_entities_by_24_save_and_load() {
    let mut random = random();
    assert_returns(&crowd(1_000_000, 24, || random().cast_signed()));
}

#[test]
fn the_ending_of_a_path_chooses_the_form_and_a_load_reads_either() {
    let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
    game.set_game_version(3).unwrap();
    for (name, is_compact) in [("a.tally", true), ("B.TALLY", true), (".tally", true), ("a.tally.json", false)] {
        let (path, renamed, loaded) = (folder.path().join(name), folder.path().join("renamed"), Game::shop());
        game.save_file(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap() == game.save_compact().unwrap(), is_compact, "{name}");
        fs::rename(path, &renamed).unwrap();
        loaded.load_file(&renamed, LoadMode::Replace).unwrap();
        assert_eq!(loaded.state_hash(), game.state_hash());
        assert_eq!(SaveInfo::read_file(renamed), Ok(SaveInfo { format_version: 2, game_version: 3 }));
    }
    let whole = game.snapshot().unwrap().save_compact().unwrap();
    game.refuses(DamagedSave, || game.load(Store::Ledger, &whole, LoadMode::Replace));
}

#[test]
fn a_newer_compact_save_is_called_newer_and_its_versions_can_be_read() {
    let (game, save) = (Game::played(), seal(3, b"anything"));
    mentions(game.refuses(NewerSave, || game.restore(&save)), &["3"]);
    assert_eq!(SaveInfo::read(&save), Ok(SaveInfo { format_version: 3, game_version: 0 }));
}

#[test]
fn a_small_file_that_would_unpack_to_something_huge_is_refused_in_little_memory() {
    let bomb = |length: usize| {
        // One literal zero, and then a match that repeats it.
        let block = [&[0x1F, 0, 1, 0][..], &vec![255; length / 255], &[0, 0x50, 0, 0, 0, 0, 0]].concat();
        let lengths = [length / 255 * 255 + 25, block.len()].map(|length| (length as u32).to_le_bytes());
        seal(2, &[lengths.as_flattened(), &block].concat())
    };
    capped(256, 5, || {
        let game = Game::shop();
        mentions(fails(Limit, game.restore(bomb(1_000_000_000))), &["unpack"]);
        fails(Limit, game.restore(bomb(2 * limits::UNPACKED_FREELY)));
        mentions(fails(DamagedSave, game.restore(bomb(limits::UNPACKED_FREELY))), &["left over"]);

        // 4,000 ids, and 100,000 entities that each claim to have them all.
        let names = |count: usize| (0..count).flat_map(|number| format!("\x06{number:06}").into_bytes());
        let mut document = Vec::from_iter([0xA0, 0x1F].into_iter().chain(names(4000)));
        document.extend([0xA0, 0x8D, 0x06].into_iter().chain(names(100_000)));
        document.extend([1, 0, 0xA0, 0x1F].repeat(100_000));
        mentions(fails(DamagedSave, game.restore(seal(2, &pack(&document)))), &["do not fit"]);
    });
}

#[test]
fn a_world_that_compresses_better_than_a_file_may_still_loads() {
    let (game, length) = (Game::shop(), 3 * limits::UNPACKED_FREELY);
    game.sections().set("fog", Payload::Bytes(vec![0; length].into())).unwrap();
    assert!(assert_returns(&game) < length / limits::UNPACKED_PER_BYTE);
}

#[test]
fn any_changed_byte_of_a_body_is_an_error_or_loads_a_state_that_survives_both_forms() {
    let game = Game::new("{}");
    game.restore(fs::read(repository("tests/saves/format-2.json")).unwrap()).unwrap();
    let save = game.save_compact().unwrap();
    let document = lz4_flex::block::decompress(&save[BODY + 8..], 1 << 16).unwrap();
    let mut loads = 0;
    for (at, byte) in (0..document.len()).flat_map(|at| [0, 1, 2, b'A', 0x7F, 0xFF].map(|byte| (at, byte))) {
        let mut changed = document.clone();
        changed[at] = byte;
        match game.restore(seal(2, &pack(&changed))) {
            Err(error) => assert_eq!(error.kind(), DamagedSave, "{byte} at {at}: {error}"),
            Ok(_) => {
                let hash = game.state_hash();
                game.restore(game.text()).unwrap();
                assert_eq!(game.state_hash(), hash, "{byte} at {at}");
                assert_returns(&game);
                loads += 1;
            }
        }
    }
    assert!((100..document.len() * 6).contains(&loads), "{loads}");
}
