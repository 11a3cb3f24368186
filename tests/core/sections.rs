//! The game's own sections, their owners, and saves in parts.

use std::cell::OnceCell;
use std::panic::catch_unwind;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use parking_lot::Mutex;
use tally::ErrorKind::{CallbackFailed, DamagedSave, InvalidArgument, Limit};
use tally::{KeptReason, LoadMode, Payload, SavePart, SectionRequest, Store, World, limits};

use crate::support::{Game, Log, fails, mentions};

/// An owner of some text, which refuses to restore `bad` and whose check refuses `worse`.
#[derive(Clone, Default)]
struct Owner(Arc<Mutex<String>>);

impl Owner {
    fn of(world: World, name: &'static str, text: &str) -> Self {
        let owner = Self(Arc::new(Mutex::new(text.into())));
        let held = owner.clone();
        let answer = move |request: SectionRequest| match request {
            SectionRequest::Capture => {
                world.sections().set(name, held.text().as_str()).map_err(|error| error.to_string())
            }
            SectionRequest::Check(payload) if *payload == "worse".into() => Err("it is worse".into()),
            SectionRequest::Check(_) => Ok(()),
            SectionRequest::Restore(Some(payload)) if *payload == "bad".into() => Err("it is bad".into()),
            SectionRequest::Restore(payload) => {
                held.hold(str::from_utf8(payload.map_or(b"", Payload::as_bytes)).unwrap());
                Ok(())
            }
        };
        world.sections().own(name, answer).unwrap();
        owner
    }

    fn text(&self) -> String {
        self.0.lock().clone()
    }

    fn hold(&self, text: &str) {
        *self.0.lock() = text.into();
    }
}

fn save_with(sections: &[(&str, &str)]) -> String {
    let game = Game::shop();
    game.ledger().set("p", "gold", 900).unwrap();
    game.attributes().set_base("q", "speed", 3.0).unwrap();
    sections.iter().for_each(|&(name, text)| game.sections().set(name, text).unwrap());
    game.text()
}

#[test]
fn each_kind_of_payload_is_state_in_both_forms() {
    let bytes: &[u8] = &[0, 255, b'"'];
    let payloads = ["".into(), "Zoë \"\0\n".into(), bytes.into(), Payload::Encoded(bytes.into())];
    let (game, mut hashes) = (Game::shop(), Vec::new());
    let empty = game.snapshot().unwrap();
    for payload in payloads {
        game.sections().set("mine", payload.clone()).unwrap();
        for save in [game.text().into_bytes(), game.save_compact().unwrap()] {
            let loaded = Game::shop();
            assert_eq!(loaded.restore(save).unwrap().loaded, 1);
            assert_eq!(
                (loaded.sections().get("mine"), loaded.state_hash()),
                (Ok(Some(payload.clone())), game.state_hash())
            );
        }
        assert!(!hashes.contains(&game.state_hash()));
        hashes.push(game.state_hash());
    }
    game.rollback(&empty).unwrap();
    assert_eq!((game.sections().all(), game.state_hash()), (Ok(vec![]), Game::shop().state_hash()));
}

#[test]
fn a_bad_name_a_huge_payload_and_a_second_owner_are_refused() {
    let game = Game::shop();
    game.refuses(InvalidArgument, || game.sections().set("", "x"));
    game.refuses(Limit, || game.sections().set("big", Payload::Bytes(vec![0; limits::SECTION_BYTES + 1].into())));
    Owner::of(game.0, "chests", "");
    mentions(game.refuses(InvalidArgument, || game.sections().own("chests", |_| Ok(()))), &["chests", "owner"]);
}

#[test]
fn what_an_owner_leaves_is_saved_and_waits_for_the_next() {
    let (game, loaded) = (Game::shop(), Game::shop());
    Owner::of(game.0, "chests", "0").hold("7");
    assert_eq!((game.sections().disown("chests"), game.sections().disown("chests")), (Ok(true), Ok(false)));
    loaded.restore(game.text()).unwrap();
    assert_eq!(Owner::of(loaded.0, "chests", "0").text(), "7");
    game.reset(Store::World).unwrap();
    assert_eq!(Owner::of(game.0, "chests", "0").text(), "0");
}

#[test]
fn an_owner_is_asked_for_a_snapshot_and_handed_it_back() {
    let game = Game::shop();
    let owner = Owner::of(game.0, "chests", "1");
    let mut snapshot = game.snapshot().unwrap();
    owner.hold("2");
    game.capture(&mut snapshot).unwrap();
    owner.hold("3");
    game.rollback(&snapshot).unwrap();
    assert_eq!(owner.text(), "2");
    game.reset(Store::Ledger).unwrap();
    assert_eq!(owner.text(), "2");
    game.reset(Store::World).unwrap();
    assert_eq!(owner.text(), "");
}

#[test]
fn a_merge_hands_only_the_sections_in_the_save() {
    let game = Game::shop();
    let [a, b] = ["a", "b"].map(|name| Owner::of(game.0, name, "live"));
    game.load(Store::World, save_with(&[("a", "saved")]).as_bytes(), LoadMode::Merge).unwrap();
    assert_eq!([a.text(), b.text()], ["saved", "live"]);
}

#[test]
fn a_write_from_outside_reaches_the_owner_which_may_refuse_it() {
    let game = Game::shop();
    let owner = Owner::of(game.0, "chests", "1");
    game.sections().set("chests", "2").unwrap();
    mentions(game.refuses(CallbackFailed, || game.sections().set("chests", "bad")), &["chests", "it is bad"]);
    assert_eq!(owner.text(), "2");
    assert_eq!((game.sections().remove("chests"), owner.text()), (Ok(true), String::new()));
}

#[test]
fn a_late_owner_that_refuses_is_logged_and_its_payload_kept_aside() {
    let (game, log) = Game::logged();
    game.restore(save_with(&[("chests", "bad")])).unwrap();
    Owner::of(game.0, "chests", "live");
    mentions(log.take().concat(), &["chests", "it is bad", "kept aside"]);

    let (whole, in_parts) = (Game::shop(), Game::shop());
    whole.restore(game.save_compact().unwrap()).unwrap();
    in_parts.load_parts(&game.save_parts(&[Store::World]).unwrap(), LoadMode::Replace).unwrap();
    for loaded in [whole, in_parts] {
        assert_eq!((loaded.text(), loaded.sections().get("chests")), (game.text(), Ok(Some("live".into()))));
        let kept = loaded.take_kept_aside(Store::Sections, Some("chests")).unwrap();
        assert_eq!(
            Vec::from_iter(kept.into_iter().map(|kept| (kept.reason, kept.payload))),
            [(KeptReason::Refused, Some("bad".into()))]
        );
    }
}

#[test]
fn a_refusal_at_the_last_section_changes_nothing_fires_nothing_and_keeps_dirtiness() {
    for (refused, is_dirty) in [("bad", true), ("bad", false), ("worse", true)] {
        let game = Game::played();
        let [first, last] = ["first", "last"].map(|name| Owner::of(game.0, name, "live"));
        let source = Game::shop();
        source.restore(save_with(&[("first", "saved"), ("last", refused)])).unwrap();
        let (save, parts) = (source.text(), source.save_parts(&[Store::World]).unwrap());
        let (before, key) = (game.text(), game.entity_key("p").unwrap());
        game.attributes().set_base("p", "speed", if is_dirty { 4.0 } else { 2.5 }).unwrap();
        let (hash, log) = (game.state_hash(), game.watch_all());

        for outcome in [game.restore(&save), game.load_parts(&parts, LoadMode::Replace)] {
            mentions(fails(CallbackFailed, outcome), &["last", refused]);
        }

        log.expect(&[]);
        assert_eq!([first.text(), last.text()], ["live"; 2]);
        assert_eq!((game.state_hash(), game.attributes().is_dirty()), (hash, Ok(is_dirty)));
        assert_eq!((game.attributes().is_entity_dirty("p"), game.ledger().get(key, "gold")), (Ok(is_dirty), Ok(500)));
        assert_eq!(game.text() == before, !is_dirty);
    }
}

#[test]
fn an_owner_sees_the_loaded_stores_and_its_writes_are_part_of_the_load() {
    let (game, log) = (Game::played(), Log::default());
    let (world, seen) = (game.0, log.clone());
    let watch = move |request: SectionRequest| {
        if let SectionRequest::Restore(_) = request {
            seen.push(format!("owner sees {}", world.ledger().get("p", "gold").unwrap()));
            world.flags().set("restored", true).unwrap();
        }
        Ok(())
    };
    game.sections().own("mine", watch).unwrap();
    [Store::World, Store::Flags].into_iter().for_each(|store| _ = log.listen(world, &tally::Filter::new(store)));
    game.restore(save_with(&[])).unwrap();
    log.expect(&["owner sees 900", "reloaded World Load"]);
    assert_eq!(game.flags().get("restored"), Ok(true.into()));
}

#[test]
fn a_refused_load_undoes_what_earlier_owners_wrote_and_keeps_what_waited() {
    let (game, log) = (Game::played(), Log::default());
    let world = game.0;
    let pay = move |request: SectionRequest| {
        if let SectionRequest::Restore(Some(_)) = request {
            world.ledger().add("p", "gold", 50).unwrap();
        }
        Ok(())
    };
    game.sections().own("first", pay).unwrap();
    Owner::of(world, "last", "live");
    log.listen(world, &tally::Filter::new(Store::Ledger));
    let (save, failure) = (save_with(&[("first", ""), ("last", "bad")]), log.clone());
    game.on(Store::Flags, move |world, _| {
        world.ledger().set("p", "score", 1).unwrap();
        failure.push(world.load(Store::World, save.as_bytes(), LoadMode::Replace).is_err());
    });
    game.flags().set("load", true).unwrap();
    log.expect(&["true", "p/score 0>1 Set"]);
    assert_eq!(game.gold("p"), 500);
}

#[test]
fn a_save_made_during_a_load_does_not_ask_an_owner_that_still_waits() {
    let (game, saved) = (Game::shop(), Log::default());
    let (world, record) = (game.0, saved.clone());
    let save_at_once = move |request: SectionRequest| {
        if let SectionRequest::Restore(_) = request {
            record.push(world.save(Store::Sections).unwrap());
        }
        Ok(())
    };
    game.sections().own("first", save_at_once).unwrap();
    let last = Owner::of(world, "last", "stale");
    game.restore(save_with(&[("last", "saved")])).unwrap();
    mentions(saved.take().concat(), &["saved"]);
    assert_eq!(last.text(), "saved");
}

#[test]
fn an_owner_that_cannot_capture_fails_a_save_but_not_a_load() {
    let (game, log) = Game::logged();
    let broken =
        |request: SectionRequest| if let SectionRequest::Capture = request { Err("no scene".into()) } else { Ok(()) };
    game.sections().own("mine", broken).unwrap();
    mentions(fails(CallbackFailed, game.save(Store::World)), &["mine", "no scene"]);
    fails(CallbackFailed, game.snapshot());
    game.save(Store::Ledger).unwrap();
    game.restore(save_with(&[])).unwrap();
    assert_eq!(game.sections().disown("mine"), Ok(true));
    assert_eq!(log.take().iter().filter(|line| line.contains("no scene")).count(), 2);
}

#[test]
fn an_owner_is_released_when_it_leaves_or_its_world_ends() {
    let (game, log) = (Game::shop(), Log::default());
    for name in ["a", "b"] {
        let marker = log.release_marker();
        let owner = move |_: SectionRequest| {
            let _owned = &marker;
            Ok(())
        };
        game.sections().own(name, owner).unwrap();
    }
    game.sections().disown("a").unwrap();
    log.expect(&["released"]);
    game.destroy().unwrap();
    log.expect(&["released"]);
}

#[test]
fn parts_load_their_stores_reset_those_with_no_payload_and_leave_the_rest() {
    let (game, source) = (Game::played(), Game::shop());
    source.restore(save_with(&[("mine", "saved")])).unwrap();
    game.sections().set("other", "old").unwrap();
    let mut parts = source.save_parts(&[Store::Ledger]).unwrap();
    parts.push(SavePart { store: Store::Flags, name: "".into(), payload: None });
    let log = game.watch_all();
    assert_eq!(game.load_parts(&parts, LoadMode::Replace).unwrap().loaded, 2);
    log.expect(&["p/gold 500>900 Load", "reloaded Flags Load", "reloaded Sections Load"]);
    assert_eq!((game.flags().all(), game.attributes().base("p", "speed")), (Ok(vec![]), Ok(2.5)));
    assert_eq!(game.sections().all(), Ok(vec![("mine".into(), "saved".into())]));
}

#[test]
fn a_handler_cannot_write_to_any_store_that_the_parts_restored() {
    let ((game, log), source) = (Game::logged(), Game::shop());
    source.restore(save_with(&[])).unwrap();
    game.on(Store::Ledger, |world, _| {
        world.ledger().add("p", "gold", 50).unwrap();
        world.flags().set("rewarded", true).unwrap();
        world.sections().set("rewards", "1").unwrap();
        world.attributes().set_base("p", "speed", 9.0).unwrap();
    });
    game.load_parts(&source.save_parts(&[Store::Ledger, Store::Flags]).unwrap(), LoadMode::Replace).unwrap();
    assert_eq!((game.gold("p"), game.flags().all(), game.sections().all()), (900, Ok(vec![]), Ok(vec![])));
    assert_eq!((game.attributes().base("p", "speed"), log.take().len()), (Ok(9.0), 1));
}

#[test]
fn a_bad_part_changes_nothing() {
    let game = Game::played();
    let good = Game::shop().save_parts(&[Store::Ledger]).unwrap().remove(0);
    let part = |store, name: &str, text: &str| SavePart { store, name: name.into(), payload: Some(text.into()) };
    for (kind, bad) in [
        (DamagedSave, part(Store::Flags, "", "{")),
        (InvalidArgument, good.clone()),
        (InvalidArgument, part(Store::World, "", "{}")),
        (InvalidArgument, part(Store::Flags, "named", "{}")),
    ] {
        game.refuses(kind, || game.load_parts(&[good.clone(), bad], LoadMode::Replace));
    }
}

#[test]
fn a_threads_destructor_can_save_a_world_with_owners() {
    struct SaveAtExit(World, Sender<bool>);
    impl Drop for SaveAtExit {
        fn drop(&mut self) {
            self.1.send(catch_unwind(|| self.0.save(Store::World)).is_ok_and(|save| save.is_ok())).unwrap();
        }
    }
    thread_local!(static AT_EXIT: OnceCell<SaveAtExit> = const { OnceCell::new() });

    let (game, (report, saved)) = (Game::shop(), channel());
    game.sections().own("bag", |_| Ok(())).unwrap();
    let world = game.0;
    thread::spawn(move || {
        // Made first, so that it is destroyed after whatever the save makes.
        AT_EXIT.with(|slot| _ = slot.set(SaveAtExit(world, report)));
        world.save(Store::World).unwrap();
    });
    assert_eq!(saved.recv(), Ok(true));
}
