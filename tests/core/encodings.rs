//! A name is searched for before it is decoded or checked. No encoding, length or lookalike may change what is found.

use tally::ErrorKind::{InvalidText, UnknownId};
use tally::{QuantityDefinition, Ref, Value};

use crate::support::{Game, fails, mentions};

/// Past every length at which the search reads a name in another way.
const LONGEST: usize = 42;

fn in_each_form(name: &str, mut check: impl FnMut(Ref)) {
    let units = Vec::from_iter(name.encode_utf16());
    [Ref::Name(name), Ref::Utf8(name.as_bytes()), Ref::Utf16(&units)].into_iter().for_each(&mut check);
}

/// `a`s of each length, with `odd` at each place.
fn with_one(odd: &str) -> impl Iterator<Item = String> {
    (0..LONGEST).flat_map(move |rest| (0..=rest).map(move |at| ["a".repeat(at), "a".repeat(rest - at)].join(odd)))
}

#[test]
fn names_that_differ_in_one_place_stay_apart_in_every_encoding() {
    // The low byte of `š` is `a` and that of `Ā` is NUL. The units of `Ã©` are the UTF-8 bytes of `é`.
    let odd = ["b", "A", "\0", "š", "Ā", "é", "Ã©", "ÿ", "\u{8061}", "😀"];
    let plain = (1..=LONGEST).map(|length| "a".repeat(length));
    let names = Vec::from_iter(plain.chain(odd.into_iter().flat_map(with_one)));
    let game = Game::shop();
    for (number, name) in (1..).zip(&names) {
        in_each_form(name, |name| {
            assert_eq!((game.ledger().get(name, "score"), game.flags().get(name)), (Ok(0), Ok(Value::None)))
        });
        in_each_form(name, |name| _ = game.ledger().add(name, "score", number).unwrap());
        in_each_form(name, |name| _ = game.flags().set(name, number).unwrap());
    }
    for (number, name) in (1..).zip(&names) {
        in_each_form(name, |form| {
            let found = (game.ledger().get(form, "score"), game.flags().get(form));
            assert_eq!(found, (Ok(3 * number), Ok(number.into())), "{name:?}");
        });
    }
}

#[test]
fn a_transfer_tells_one_entity_from_two_whether_or_not_the_world_holds_them() {
    for (payer, payee) in [("p", "q"), ("é", "è")] {
        in_each_form(payer, |from| {
            let game = Game::new(r#"{"quantities": [{"id": "gold", "initial": 5}]}"#);
            let (ledger, held) = (game.ledger(), |name| game.ledger().get(name, "gold").unwrap());
            in_each_form(payer, |to| assert_eq!(ledger.transfer(from, to, "gold", 2), Ok(true)));
            assert_eq!(ledger.all_touched(), Ok(Vec::new()));
            in_each_form(payee, |to| assert_eq!(ledger.transfer(from, to, "gold", 1), Ok(true)));
            in_each_form(payer, |to| assert_eq!(ledger.transfer(from, to, "gold", 2), Ok(true)));
            assert_eq!(ledger.transfer(from, "newcomer", "gold", 1), Ok(true));
            assert_eq!([payer, payee, "newcomer"].map(held), [1, 8, 6]);
        });
    }
}

#[test]
fn an_id_is_found_in_any_case_and_only_letters_have_one() {
    for (registered, same, other) in
        [("z", "Z", "y"), ("`", "`", "@"), ("{", "{", "["), ("é", "É", "©"), ("ち", "ち", "っ")]
    {
        let game = Game::new("{}");
        for (initial, id) in (1..).zip(with_one(registered)) {
            game.ledger().define(QuantityDefinition { initial, ..QuantityDefinition::new(&id) }).unwrap();
        }
        for (initial, id) in (1..).zip(with_one(same)) {
            in_each_form(&id.replace('a', "A"), |id| assert_eq!(game.ledger().get("p", id), Ok(initial)));
        }
        for id in with_one(other).step_by(31) {
            in_each_form(&id, |id| _ = fails(UnknownId, game.ledger().get("p", id)));
        }
    }
}

#[test]
fn invalid_text_is_refused_wherever_in_a_name_it_lies() {
    let game = Game::shop();
    for name in with_one("?") {
        game.ledger().set(&name, "gold", 1).unwrap();
        let bytes = Vec::from_iter(name.bytes().map(|byte| if byte == b'?' { 0xFF } else { byte }));
        let units = Vec::from_iter(name.encode_utf16().map(|unit| if unit == u16::from(b'?') { 0xD83F } else { unit }));
        for bad in [Ref::Utf8(&bytes), Ref::Utf16(&units)] {
            let place = format!("code unit {}", name.find('?').unwrap());
            mentions(fails(InvalidText, game.ledger().get(bad, "gold")), &["entity", &place]);
            mentions(fails(InvalidText, game.ledger().add("p", bad, 1)), &["quantity", &place]);
            mentions(fails(InvalidText, game.ledger().transfer("p", bad, "gold", 1)), &["receiver"]);
            mentions(fails(InvalidText, game.attributes().set_parent("p", Some(bad))), &["parent"]);
            fails(InvalidText, game.attributes().effective(bad, "speed"));
            fails(InvalidText, game.attributes().set_base(bad, "speed", 1.0));
            fails(InvalidText, game.flags().get(bad));
            fails(InvalidText, game.flags().set(bad, true));
        }
    }
}
