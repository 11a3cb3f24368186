//! An editor's live view: rows, search, typed edits and recent changes.

use tally::{Application, ErrorKind, Inspector, Look, Store, Value, View};

use crate::support::{Game, mentions};

const POISON: &str = "{'effects': [{'id': 'poison', 'duration': 6, 'every': 1, 'maxStacks': 3,
    'add': [{'quantity': 'karma', 'amount': -1}]}]}";

fn look(game: &Game, look: Look) -> View {
    Inspector::new(game.0).unwrap().look(&look).unwrap()
}

fn rows(view: &View) -> Vec<String> {
    view.rows.iter().map(|row| format!("{} = {} ({})", row.label, row.text, row.detail)).collect()
}

fn recent(inspector: &Inspector, search: &str) -> Vec<String> {
    let lines = inspector.look(&Look { search, ..Look::default() }).unwrap().recent.into_iter();
    lines.map(|line| format!("{}: {} > {} {} x{}", line.label, line.old, line.new, line.cause, line.count)).collect()
}

#[test]
fn every_store_has_rows() {
    let game = Game::played();
    game.define(POISON);
    game.effects().apply("rat", "poison").unwrap();
    game.sections().set("map", &[1_u8, 2][..]).unwrap();
    game.sections().set("note", "a\nb").unwrap();
    let view = look(&game, Look { limit: 4, ..Look::default() });
    let wanted = [
        "p / gold = 500 ()",
        "p / karma = 10 ()",
        "p / score = 0 ()",
        "met = true (bool)",
        "iron = 0 (0 accumulated)",
        "wood = 0 (2 accumulated)",
        "p / health = 20.0 ()",
        "p / speed = 2.5 ()",
        "p / vigour = 20.0 ()",
        "rat / health = 20.0 ()",
        "map = 2 bytes (bytes)",
        r#"note = "a\nb" (text)"#,
        "rat / poison = 1 (6.0 left)",
    ];
    assert_eq!(rows(&view), wanted);
    assert_eq!(view.totals, [15, 3, 1, 2, 6, 2, 1]);
    assert_eq!([0, 1].map(|at| view.rows[at].is_stored), [true, false]);
    assert_eq!([10, 11].map(|at| view.rows[at].is_editable), [false, true]);
}

#[test]
fn a_search_finds_words_in_either_name_and_counts_past_the_limit() {
    let game = Game::shop();
    (0..1000).rev().for_each(|number| _ = game.ledger().set(&format!("Ünit{number:03}"), "gold", number).unwrap());
    let view = look(&game, Look { store: Store::Ledger, search: "GOLD / üNIT1", limit: 2, ..Look::default() });
    assert_eq!(rows(&view), ["Ünit100 / gold = 100 ()", "Ünit101 / gold = 101 ()"]);
    assert_eq!(view.totals[Store::Ledger as usize], 100);
    let view = look(&game, Look { store: Store::Ledger, ..Look::default() });
    assert_eq!((view.rows.len(), view.totals[0]), (200, 3000));
}

#[test]
fn providers_run_only_when_effective_values_are_asked_for() {
    let game = Game::shop();
    game.equip("p", "speed", 2.0);
    let speed = |effective| rows(&look(&game, Look { search: "speed", effective, ..Look::default() }));
    assert_eq!([speed(false), speed(true)], [["p / speed = 1.0 ()"], ["p / speed = 1.0 (3.0)"]]);
    mentions(game.explain_value(Store::Attributes, "p", "speed").unwrap(), &["base 1.0\n2.0 from", "effective 3.0"]);
}

#[test]
fn a_widened_float_is_shown_as_it_was_written_and_a_long_string_cannot_be_edited() {
    let game = Game::new("{}");
    game.flags().set("a", f64::from(0.1_f32)).unwrap();
    game.flags().set("b", 0.1 + 0.2).unwrap();
    game.flags().set("c\u{1b}", "é".repeat(201).as_str()).unwrap();
    let view = look(&game, Look::default());
    assert_eq!(rows(&view)[..2], ["a = 0.1 (float)", "b = 0.30000000000000004 (float)"]);
    assert_eq!((view.rows[2].label.as_str(), view.rows[2].is_editable), (r"c\u001b", false));
}

#[test]
fn an_edit_keeps_a_flags_kind() {
    let game = Game::new("{}");
    let typed_over = |present: Value, text| {
        game.flags().set("f", present).unwrap();
        game.edit_value(Store::Flags, "", "f", text).ok().map(|()| game.flags().get("f").unwrap())
    };
    for (present, text, wanted) in [
        (1.into(), " -7 ", Some((-7).into())),
        (1.into(), "1.5", None),
        (1.into(), "", None),
        (1.into(), "\"2\"", None),
        (0.5.into(), "2", Some(2.0.into())),
        (0.5.into(), "1,5", None),
        (0.5.into(), "inf", None),
        (false.into(), "True", Some(true.into())),
        (false.into(), "1", None),
        ("a".into(), "12", Some("12".into())),
        ("a".into(), "", Some("".into())),
        ("a".into(), r#""x\ny""#, Some("x\ny".into())),
        ("a".into(), r#""Hi," I said"#, Some(r#""Hi," I said"#.into())),
        (Value::None, "true", Some(true.into())),
        (Value::None, "1", Some(1.into())),
        (Value::None, "1.0", Some(1.0.into())),
        (Value::None, "\"1\"", Some("1".into())),
        (Value::None, "nan", Some("nan".into())),
        (Value::None, "", Some("".into())),
        (Value::None, "9223372036854775808", None),
    ] {
        assert_eq!(typed_over(present.clone(), text), wanted, "{text:?} over {present}");
    }
}

#[test]
fn each_store_is_edited_and_reset() {
    let game = Game::shop();
    game.define(POISON);
    let empty = game.state_hash().unwrap();
    for (store, id, typed, shown) in [
        (Store::Ledger, "gold", "5000", "1000"),
        (Store::Attributes, "speed", "2.5", "2.5"),
        (Store::Consumption, "wood", "12", "12"),
        (Store::Flags, "met", "true", "true"),
        (Store::Sections, "note", "hello", "\"hello\""),
        (Store::Effects, "poison", "9", "3"),
    ] {
        game.edit_value(store, "p", id, typed).unwrap();
        assert_eq!(look(&game, Look { store, search: id, ..Look::default() }).rows[0].text, shown);
        mentions(game.explain_value(store, "p", id).unwrap(), &[id, shown]);
        game.reset_value(store, "p", id).unwrap();
        assert_eq!(game.state_hash().unwrap(), empty, "{store}");
    }
    let refusal = game.refuses(ErrorKind::InvalidArgument, || game.edit_value(Store::Ledger, "p", "gold", "1.5"));
    assert_eq!(refusal.message(), "p / gold: \"1.5\" is not a whole number of 64 bits");

    let bite = Application { source: "bite".into(), ..Application::default() };
    (0..2).for_each(|_| _ = game.effects().apply_with("p", "poison", &bite).unwrap());
    mentions(game.explain_value(Store::Effects, "p", "poison").unwrap(), &["2 from \"bite\"", "6.0 left"]);
    game.sections().set("map", &[1_u8][..]).unwrap();
    game.refuses(ErrorKind::InvalidArgument, || game.edit_value(Store::Sections, "", "map", "1 bytes"));
}

#[test]
fn typing_fewer_stacks_drops_the_oldest_and_leaves_the_time() {
    let game = Game::shop();
    game.define(POISON);
    for source in ["bite", "dart", "trap"] {
        game.effects().apply_with("p", "poison", &Application { source: source.into(), ..Default::default() }).unwrap();
    }
    game.effects().advance(0.5).unwrap();
    game.edit_value(Store::Effects, "p", "poison", "1").unwrap();
    mentions(game.explain_value(Store::Effects, "p", "poison").unwrap(), &["stacks 1 of", "\"trap\"", "5.5 left"]);
    game.edit_value(Store::Effects, "p", "poison", "0").unwrap();
    assert_eq!(game.effects().active(None), Ok(Vec::new()));
}

#[test]
fn neither_a_ticking_value_nor_a_ticking_crowd_floods_the_recent_changes() {
    let game = Game::shop();
    let inspector = Inspector::new(game.0).unwrap();
    game.ledger().add("p", "gold", 5).unwrap();
    (1..=5000).for_each(|tick| _ = game.flags().set("clock", tick).unwrap());
    assert_eq!(recent(&inspector, ""), ["clock: 4999 > 5000 set x5000", "p / gold: 0 > 5 add x1"]);
    (0..5000).for_each(|number| _ = game.ledger().add(&format!("unit{number}"), "score", 1).unwrap());
    assert_eq!(recent(&inspector, "").len(), 12);
    assert_eq!(recent(&inspector, "gold"), ["p / gold: 0 > 5 add x1"]);

    (0..5000).for_each(|number| _ = game.flags().set(&format!("seen{number}"), true).unwrap());
    let lines = inspector.look(&Look { limit: 5000, ..Look::default() }).unwrap().recent;
    assert!((512..=1024).contains(&lines.len()) && lines[0].id == "seen4999");
    inspector.clear_recent().unwrap();
    assert!(recent(&inspector, "").is_empty());
}

#[test]
fn stores_with_no_events_are_compared_between_looks() {
    let game = Game::shop();
    game.define(POISON);
    game.sections().set("same", "text").unwrap();
    let inspector = Inspector::new(game.0).unwrap();
    game.rollback(&game.snapshot().unwrap()).unwrap();
    game.effects().apply("p", "poison").unwrap();
    let times =
        |time| inspector.look(&Look { time, ..Look::default() }).unwrap().recent.into_iter().map(|line| line.time);
    assert!(times(1.0).eq([1.0, 1.0]));
    game.edit_value(Store::Consumption, "", "wood", "7").unwrap();
    game.sections().set("note", "hi").unwrap();
    assert!(times(2.0).eq([2.0, 2.0, 1.0, 1.0]));
    let wanted = [
        "note: unset > \"hi\"  x1",
        "wood: 0 > 7  x1",
        "p / poison: 0 > 1 apply x1",
        "(world replaced):  >  rollback x1",
    ];
    assert_eq!(recent(&inspector, ""), wanted);
}

#[test]
fn a_declared_flag_has_a_row_a_kind_and_a_constant_while_it_is_unset() {
    let game = Game::new("{'flags': [{'key': 'lives', 'default': 3, 'description': 'Tries left'}]}");
    let row = || look(&game, Look::default()).rows.into_iter().map(|row| (row.text, row.is_stored));
    assert!(row().eq([("3".into(), false)]));
    game.refuses(ErrorKind::InvalidArgument, || game.edit_value(Store::Flags, "", "lives", "1.5"));
    game.edit_value(Store::Flags, "", "lives", "2").unwrap();
    assert!(row().eq([("2".into(), true)]));
    mentions(game.explain_value(Store::Flags, "", "lives").unwrap(), &["int 2", "the default 3"]);
    assert!(game.id_choices(Store::Flags, "").unwrap().iter().map(|choice| &choice.description).eq(["Tries left"]));
    mentions(game.constants(tally::Language::GdScript, "").unwrap(), &["FLAG_LIVES"]);
}
