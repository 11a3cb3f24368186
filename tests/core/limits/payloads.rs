//! The limits on sections, slots and messages.

use tally::ErrorKind::Limit;
use tally::limits::*;
use tally::{LoadMode, Payload, SaveSlots, SlotHeader};

use crate::support::compact::{BODY, seal};
use crate::support::process::capped;
use crate::support::{Game, fails, mentions};

fn zeros(length: usize) -> Payload {
    Payload::Bytes(vec![0; length].into())
}

#[test]
#[ignore = "takes gigabytes"]
fn section_bytes() {
    capped(3072, 120, || {
        let game = Game::shop();
        game.refuses(Limit, || game.sections().set("map", zeros(SECTION_BYTES + 1)));
        game.sections().set("map", zeros(SECTION_BYTES)).unwrap();
        for save in [game.save_compact().unwrap(), game.text().into()] {
            let loaded = Game::shop();
            loaded.restore(save).unwrap();
            assert_eq!(loaded.state_hash(), game.state_hash());
        }
        fails(Limit, game.restore(game.text().replacen("AAAA", "AAAAAAAA", 1)));
    });
}

#[test]
fn unpacked_per_byte() {
    capped(256, 20, || {
        let game = Game::shop();
        game.sections().set("fog", zeros(3 * UNPACKED_FREELY)).unwrap();
        let save = game.save_compact().unwrap();
        // It is padded to the least size that may unpack so far.
        assert!((save.len() - BODY).abs_diff(2 * UNPACKED_FREELY / UNPACKED_PER_BYTE) < 8);
        game.refuses(Limit, || game.restore(seal(2, &save[BODY..save.len() - 1])));
        game.restore(save).unwrap();
    });
}

#[test]
fn slot_header_bytes() {
    capped(256, 20, || {
        let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
        let slots = SaveSlots::new(&folder);
        let save = |length| {
            slots.save(game.0, "a", SlotHeader { saved_at: 1, thumbnail: vec![7; length], ..Default::default() })
        };
        // The name, the numbers and the lengths take 10 bytes.
        let room = SLOT_HEADER_BYTES - 10;
        mentions(fails(Limit, save(room + 1)), &[&SLOT_HEADER_BYTES.to_string()]);
        save(room).unwrap();
        assert_eq!(slots.list().unwrap()[0].header.thumbnail.len(), room);
        slots.load(game.0, "a", LoadMode::Replace).unwrap();
    });
}

#[test]
fn autosave_slots() {
    capped(64, 20, || {
        let (game, folder) = (Game::played(), tempfile::tempdir().unwrap());
        let save = |rotation| SaveSlots::new(&folder).autosave(game.0, "auto", rotation, SlotHeader::default());
        mentions(fails(Limit, save(AUTOSAVE_SLOTS as u32 + 1)), &[&AUTOSAVE_SLOTS.to_string()]);
        assert_eq!([(); 2].map(|()| save(AUTOSAVE_SLOTS as u32).unwrap()), ["auto-1", "auto-2"]);
    });
}

#[test]
fn answer_bytes() {
    capped(64, 20, || {
        let (server, client) = (Game::played(), Game::shop());
        let feed = server.create_feed().unwrap();
        let answer = client.create_replica().unwrap().apply(&feed.next().unwrap().unwrap()).unwrap();
        mentions(fails(Limit, feed.acknowledge(&[&answer[..], &[0]].concat())), &[&ANSWER_BYTES.to_string()]);
        feed.acknowledge(&answer).unwrap();
        assert_eq!(feed.next(), Ok(None));
    });
}

#[test]
#[ignore = "takes gigabytes"]
fn message_bytes() {
    capped(4096, 120, || {
        let (server, client) = (Game::new("{}"), Game::new("{}"));
        let whole_message = |rest| {
            server.sections().set("rest", zeros(rest)).unwrap();
            server.create_feed().unwrap().next().map(Option::unwrap)
        };
        server.sections().set("half", zeros(MESSAGE_BYTES / 2)).unwrap();
        let guess = MESSAGE_BYTES / 2 - 1000;
        let room = guess + MESSAGE_BYTES - whole_message(guess).unwrap().len();
        mentions(fails(Limit, whole_message(room + 1).map(drop)), &[&MESSAGE_BYTES.to_string()]);
        let (mut message, replica) = (whole_message(room).unwrap(), client.create_replica().unwrap());
        replica.apply(&message).unwrap();
        assert_eq!(client.state_hash(), server.state_hash());
        message.push(0);
        fails(Limit, replica.apply(&message));
    });
}
