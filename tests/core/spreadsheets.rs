//! Definitions from CSV and TSV.

use tally::ErrorKind::InvalidDefinition;
use tally::{Store, Value};

use crate::support::{Game, as_editors_save_it, fails, mentions, names};

const JSON: &str = "{
    'quantities': [{'id': 'Épée', 'initial': 1, 'min': -5, 'max': 25000, 'displayName': 'Sword, long',
                    'formerIds': ['a', 'b'], 'fields': {'weight': 1.125, 'rare': true}},
                   {'id': 'gold', 'fields': {'weight': 0.01}}],
    'attributes': [{'id': 'hp', 'default': 2.5, 'max': {'attribute': 'vigour'}}, {'id': 'vigour', 'max': 1234.5}],
    'flags': [{'key': 'lives', 'default': 3}]
}";

const CLEAN: &str = "type,id,initial,min,max,displayName,formerIds,weight,rare
quantity,Épée,1,-5,25000,\"Sword, long\",\"a, b\",1.125,true
quantity,gold,,,,,,0.01,
attribute,hp,2.5,,vigour,,,,
attribute,vigour,,,1234.5,,,,
flag,lives,3,,,,,,
";

fn read(name: &str, text: &str) -> Game {
    let game = Game::new("{}");
    game.define_named(name, text.as_bytes()).unwrap();
    game
}

#[test]
fn a_table_as_spreadsheets_save_it_reads_as_its_json_does() {
    let german = "sep=;\nBalance, v2;;\n;;;;\n\n TYPE ;ID;Default;Minimum;MAX;Display Name;former_ids;Weight;RARE;\n\
        Quantities;Épée;1,00;−5;25.000;Sword, long;a|b;1,125;WAHR;\n;;;;;;;;;\nQUANTITY; gold ;;;;;;1%\n\n\
        Attribute;hp;2,5;;vigour\nattribute;vigour;;;1.234,50 €\nFlag;lives;3";
    let tabs = CLEAN.replace(',', "\t").replace("\"Sword\t long\"", "Sword, long").replace("\"a\t b\"", "a;b");
    let quoted_commas = CLEAN.replace("1.125", "\"1,125\"").replace("0.01", "\"0,01\"").replace("2.5,", "\"2,5\",");
    let grouped = CLEAN.replace("25000", "\"25,000\"").replace("1234.5", "\"1,234.50\"").replace("true", "TRUE");
    let expected = Game::new(JSON).registered();
    for text in [CLEAN, german, &tabs, &quoted_commas.replace("1234.5", "\"1 234,5\""), &grouped] {
        for bytes in as_editors_save_it(text).into_iter().chain([text.into()]) {
            for name in ["C:\\Game\\All.CSV", "all", ""] {
                let game = Game::new("{}");
                assert_eq!(game.define_named(name, &bytes), Ok(()), "{text}");
                assert_eq!(game.registered(), expected, "{text}");
            }
        }
    }
}

#[test]
fn the_files_name_gives_the_store_unless_a_row_does() {
    let folder = tempfile::tempdir().unwrap();
    let (game, path) = (Game::new("{}"), folder.path().join("Flag game - Resources (2).tsv"));
    std::fs::write(&path, "id\ttype\nwood\t\ngold\tquantity\n").unwrap();
    game.define_file(path).unwrap();
    assert_eq!(
        (names(game.consumption().registered()), names(game.ledger().registered(None))),
        (vec!["wood".into()], vec!["gold".into()])
    );
    mentions(fails(InvalidDefinition, game.define_named("flags/items.csv", b"id\nx")), &["items.csv", "`type`"]);
}

#[test]
fn a_cell_that_nothing_declares_keeps_what_was_typed() {
    for (text, value) in [
        ("007", "007".into()),
        ("12345678901234567890", "12345678901234567890".into()),
        ("1.2.3", "1.2.3".into()),
        ("\"Hi\" he said", "\"Hi\" he said".into()),
        ("\"two\nlines\"", "two\nlines".into()),
        ("NaN", "NaN".into()),
        ("9007199254740993", Value::Int(9007199254740993)),
        ("1.125", Value::Float(1.125)),
        ("1E-03", Value::Float(0.001)),
        ("１２０", Value::Int(120)),
        ("－１．５", Value::Float(-1.5)),
        ("００７", "００７".into()),
        ("１番", "１番".into()),
    ] {
        let game = read("quantities.tsv", &format!("id\tnote\ngold\t{text}\n"));
        assert_eq!(game.field(Store::Ledger, "gold", "note"), Ok(value));
    }
}

#[test]
fn flags_and_effects_have_their_own_columns() {
    let game = read("flags.csv", "Key,Kind,Default\npace,Float,2\ncode,text,12\nmet,bool,yes\nseen,,\n");
    let values = game.flags().declared(None).unwrap().into_iter().map(|entry| entry.value);
    assert_eq!(Vec::from_iter(values), [2.0.into(), "12".into(), true.into(), false.into()]);
    let table = "type\tid\tduration\tMax stacks\tmodifiers\n\
        effect\thaste\t4,5\t2\t{\"attribute\": \"speed\", \"value\": 2}\nattribute\tspeed";
    let haste = read("", table).effects().definition("haste").unwrap();
    assert_eq!((haste.duration, haste.max_stacks, haste.modifiers[0].value), (Some(4.5), 2, 2.0));
}

#[test]
fn modifiers_can_be_written_as_a_designer_says_them() {
    let table = |cell| format!("type\tid\tmodifiers\neffect\thaste\t{cell}\nattribute\tmove speed");
    let modifiers = |cell| read("", &table(cell)).effects().definition("haste").unwrap().modifiers;
    let json = r#"{"attribute":"move speed","value":-2.5}, {"attribute":"move speed","value":10,"kind":"percent"}"#;
    assert_eq!(Vec::from_iter(modifiers(json).iter().map(|own| (own.value, own.kind))), [(-2.5, 0), (10.0, 1)]);
    for cell in ["move speed -2.5; move speed +10%", "move speed −2,5, move speed 10 %"] {
        assert_eq!(modifiers(cell), modifiers(json));
    }
    mentions(fails(InvalidDefinition, Game::new("{}").define_named("", table("fast").as_bytes())), &["speed +2"]);
}

#[test]
fn a_heading_that_is_nearly_one_of_tallys_is_never_taken_for_the_games_own() {
    for (heading, meant) in [("intial", "`initial`"), ("maxx", "`max`"), ("fromerIds", "`formerIds`")] {
        let refused = Game::new("{}").define_named("quantities.csv", format!("id,{heading}\ngold,5").as_bytes());
        mentions(fails(InvalidDefinition, refused), &[heading, meant]);
    }
    let game = read("quantities.csv", "id,Initial value,tax,iron,fields.initials\ngold,5,1,2,GP");
    assert_eq!(game.gold("p"), 5);
    let fields = game.fields(Store::Ledger, "gold").unwrap();
    assert_eq!(Vec::from_iter(fields.iter().map(|(name, _)| name.as_str())), ["tax", "iron", "initials"]);
    assert_eq!(read("effects.csv", "id,max\nhaste,3").effects().definition("haste").unwrap().max_stacks, 3);
}

#[test]
fn what_is_wrong_or_ambiguous_gives_the_row_the_column_and_the_text() {
    for (row, parts) in [
        ("axe,\"1,000\"", ["column B (max)", "'1,000'", "1000 or 1.000"]),
        ("axe,1.500", ["column B", "'1.500'", "1500 or 1.500"]),
        ("axe,,\"1,250\"", ["column C (weight)", "'1,250'", "1250 or 1.250"]),
        ("axe,lots", ["column B", "'lots'", "not a number"]),
        ("axe,2.5", ["column B", "'2.5'", "not an integer"]),
        ("axe,100%", ["column B", "'100%'", "percentage"]),
        ("axe,1.23457E+11", ["column B", "E+11", "rounded"]),
        ("axe,,#REF!", ["column C", "'#REF!'", "formula"]),
        ("axe,,,,5", ["column E", "'5'", "no heading"]),
        ("axe,,,weapon", ["column D (type)", "'weapon'", "quantity"]),
        (",5", ["column A", "''", "no id"]),
        ("GOLD", ["column A", "'GOLD'", "row 4"]),
        ("axe,,\"heavy\nbow,1", ["column C", "heavy", "quotation"]),
    ] {
        let (game, text) = (Game::new("{}"), format!("Title\n\nid,max,weight,type\ngold,,\"two\nlines\"\n\n{row}\n"));
        let error = fails(InvalidDefinition, game.define_named("quantities.csv", text.as_bytes()));
        mentions(&error, &["quantities.csv", "row 6,"]);
        mentions(error, &parts);
        assert!(names(game.ledger().registered(None)).is_empty());
    }
    let game = Game::new("{}");
    for (bytes, part) in [
        (&b"name,max\ngold,1"[..], "`id`"),
        (b"id,max,MAX", "column C"),
        (b"id,max\na,2\nb,3\nTotal,5", "totals"),
        (b"id\ncaf\xe9", "CSV UTF-8"),
        (b"", "`id`"),
    ] {
        mentions(fails(InvalidDefinition, game.define_named("quantities.csv", bytes)), &[part]);
    }
}

#[test]
fn a_code_fence_is_no_id_and_nothing_may_follow_it() {
    let fenced = "Here it is:\n```csv\nid,max\ngold,5\n```\n\n~~~\nid,max\naxe,1\n~~~,\n";
    assert_eq!(names(read("quantities.csv", fenced).ledger().registered(None)), ["gold", "axe"]);
    let refused = Game::new("{}").define_named("quantities.csv", format!("{fenced}Enjoy").as_bytes());
    mentions(fails(InvalidDefinition, refused), &["row 11", "'Enjoy'", "code block"]);
}
