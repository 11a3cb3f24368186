//! Which entities' bases differ from the last save or load.

use tally::{AttributeDefinition, Bound, LoadMode, Store};

use crate::support::steps::{set_base, spend};
use crate::support::{Game, section};

fn base(entity: &str, id: &str, value: f64) -> String {
    format!("{{'entityId':'{entity}','attributeId':'{id}','base':{value}}}")
}

/// Checks which of `p` and `q` are dirty, and that the store is if either is.
#[track_caller]
fn assert_dirty(game: &Game, expected: &[&str]) {
    let dirty = ["p", "q"].into_iter().filter(|&entity| game.attributes().is_entity_dirty(entity).unwrap());
    assert_eq!(dirty.collect::<Vec<_>>(), expected);
    assert_eq!(game.attributes().is_dirty(), Ok(!expected.is_empty()));
}

/// Both entities have a base, and it is saved.
fn saved() -> Game {
    let game = Game::shop();
    game.apply(&[set_base("p", "speed", 2.0), set_base("q", "speed", 3.0)]).unwrap();
    game.save(Store::Attributes).unwrap();
    game
}

#[test]
fn a_change_dirties_its_own_entity_until_the_attributes_are_saved() {
    let changes: [fn(&Game); 7] = [
        |game| _ = game.attributes().set_base("p", "speed", 4.0).unwrap(),
        |game| _ = game.attributes().add_base("p", "health", -1.0).unwrap(),
        |game| _ = game.add_base_single("p", "speed", 1.0).unwrap(),
        |game| _ = game.attributes().reset_base("p", "speed").unwrap(),
        |game| _ = game.apply(&[set_base("p", "vigour", 4.0)]).unwrap(),
        |game| game.reset_entity("p").unwrap(),
        |game| game.remove_entity("p").unwrap(),
    ];
    for change in changes {
        let game = saved();
        change(&game);
        game.save(Store::Ledger).unwrap();
        game.snapshot().unwrap();
        assert_dirty(&game, &["p"]);
        let key = game.entity_key("p").unwrap();
        assert_eq!(game.attributes().is_entity_dirty(key), Ok(true));
        game.save(Store::Attributes).unwrap();
        assert_dirty(&game, &[]);
    }
}

#[test]
fn what_changes_no_base_dirties_nobody() {
    let game = saved();
    game.attributes().set_base("p", "speed", 2.0).unwrap();
    game.attributes().add_base("p", "health", 5.0).unwrap();
    game.attributes().add_base("p", "speed", 0.0).unwrap();
    game.attributes().set_base("p", "speed", f64::NAN).unwrap_err();
    game.ledger().set("p", "gold", 5).unwrap();
    game.apply(&[set_base("p", "speed", 4.0), spend("p", "gold", 6)]).unwrap_err();
    game.reset(Store::Ledger).unwrap();
    assert_dirty(&game, &[]);
    assert_eq!(game.attributes().is_entity_dirty("stranger"), Ok(false));
}

#[test]
fn a_rollback_reset_merge_or_purge_dirties_everyone_until_a_load() {
    let changes: [fn(&Game); 4] = [
        |game| game.rollback(&game.snapshot().unwrap()).unwrap(),
        |game| game.reset(Store::Attributes).unwrap(),
        |game| {
            let text = section(Store::Attributes, &base("p", "speed", 1.0));
            game.load(Store::Attributes, text.as_bytes(), LoadMode::Merge).unwrap();
        },
        |game| {
            game.load_entries(Store::Attributes, &base("p", "aura", 1.0)).unwrap();
            game.purge().unwrap();
        },
    ];
    for change in changes {
        let game = saved();
        let save = game.text();
        change(&game);
        assert_dirty(&game, &["p", "q"]);
        game.restore(save).unwrap();
        assert_dirty(&game, &[]);
    }
}

#[test]
fn saving_a_snapshot_cleans_only_what_it_holds() {
    let game = saved();
    game.attributes().set_base("p", "speed", 4.0).unwrap();
    let snapshot = game.snapshot().unwrap();
    game.attributes().set_base("q", "speed", 4.0).unwrap();
    for _ in 0..2 {
        snapshot.save().unwrap();
        assert_dirty(&game, &["q"]);
    }
    game.snapshot().unwrap().save().unwrap();
    assert_dirty(&game, &[]);
}

#[test]
fn a_removal_is_not_forgotten_among_many() {
    let game = saved();
    game.remove_entity("p").unwrap();
    for number in 0..10_000 {
        game.attributes().set_base(&format!("goblin{number}"), "speed", 2.0).unwrap();
        game.remove_entity(&format!("goblin{number}")).unwrap();
    }
    game.entity_key("p").unwrap();
    assert_dirty(&game, &["p"]);
}

#[test]
fn bases_that_differ_from_what_was_loaded_are_dirty_whenever_their_definition_comes() {
    const AURA: &str = "{'attributes':[{'id':'aura','max':100,'formerIds':['glow']}]}";
    let cases: [(_, &[&str]); 4] = [
        (base("p", "aura", 100.0), &[]),
        (base("p", "aura", 500.0), &["p"]),
        (base("p", "glow", 5.0), &["p"]),
        (base("p", "aura", 5.0) + "," + &base("p", "glow", 6.0), &["p"]),
    ];
    for (entries, dirty) in cases {
        let [early, by_file, by_call] = [AURA, "{}", "{}"].map(Game::new);
        for game in [&early, &by_file, &by_call] {
            game.load_entries(Store::Attributes, &format!("{entries},{}", base("q", "aura", 1.0))).unwrap();
        }
        assert_dirty(&by_file, &[]);
        by_file.define(AURA);
        let (max, former_ids) = (Bound::Fixed(100.0), vec!["glow".into()]);
        by_call
            .attributes()
            .define(AttributeDefinition { max, former_ids, ..AttributeDefinition::new("aura") })
            .unwrap();
        [early, by_file, by_call].iter().for_each(|game| assert_dirty(game, dirty));
    }
}

#[test]
fn bases_loaded_under_an_entitys_former_name_are_dirty() {
    for id in ["speed", "unregistered"] {
        let game = Game::shop();
        game.rename_entity("hero", "p").unwrap();
        game.load_entries(Store::Attributes, &format!("{},{}", base("hero", id, 2.0), base("q", id, 2.0))).unwrap();
        assert_dirty(&game, &["p"]);
    }
}
