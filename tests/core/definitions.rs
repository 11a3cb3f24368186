//! The definitions file.

use tally::ErrorKind::{FileNotFound, InvalidArgument, InvalidDefinition, UnknownId};
use tally::{AttributeDefinition, Bound, ConsumptionSettings, FieldKind, QuantityDefinition, Smoothing, Store, Value};

use crate::support::{Game, as_editors_save_it, entry, fails, json, mentions, names, whole_save};

const CLEAN: &str = "{
  'gameVersion': 3,
  'quantities': [
    {'id': 'Gold', 'initial': 5, 'min': 0, 'max': '9007199254740993', 'displayName': 'Or € // /* # ,]'}
  ],
  'attributes': [{'id': 'speed', 'default': 0.5, 'max': 2}],
  'resources': [{'id': 'wood'}]
}";

#[test]
fn every_field_arrives() {
    let game = Game::for_released_saves();
    let gold = QuantityDefinition {
        initial: 100,
        min: Some(0),
        display_name: "Gold".into(),
        description: "Coins.".into(),
        category: "money".into(),
        icon: "¤".into(),
        ..QuantityDefinition::new("Gold")
    };
    assert_eq!(game.ledger().definition("gold"), Ok(gold));
    let health = AttributeDefinition {
        default: 20.0,
        min: Bound::Fixed(0.0),
        max: Bound::Attribute("maxHealth".into()),
        former_ids: vec!["hp".into()],
        ..AttributeDefinition::new("health")
    };
    assert_eq!(game.attributes().definition("health"), Ok(health));
    assert_eq!(game.attributes().definition("maxHealth").unwrap().display_name, "Vigour");
    assert_eq!(names(game.consumption().registered()), ["wood", "iron", "fish"]);
    let settings =
        ConsumptionSettings { rule: Smoothing::Accurate, ticks_per_day: 2400, updates_per_day: 12, blend: 0.25 };
    assert_eq!((game.consumption().settings(), game.game_version()), (Ok(settings), Ok(7)));
    game.load_entries(Store::Ledger, &entry("hero", "honour", 500)).unwrap();
    game.load_entries(Store::Flags, "{'key':'gate','kind':'bool','value':true}").unwrap();
    assert_eq!((game.ledger().get("player", "karma"), game.flags().get("door")), (Ok(100), Ok(true.into())));
}

#[test]
fn a_file_as_people_type_and_save_it_reads_the_same_as_a_clean_one() {
    let typed = [
        format!("// Zoë's \"notes\" 😀\n{CLEAN} // the end"),
        format!("/** A\n * long one. **/\n\n{CLEAN}\n\n"),
        CLEAN.replace("}],", "},],").replace("}]\n", "}, /* more, */ ], // to come\n"),
        CLEAN.replace("  ", "\t").replace('\n', "  // é\n"),
        CLEAN.replace(": 5", ": 5.0").replace(": 3", ": '3'").replace("0.5", "5e-1").replace('€', "\\u20AC"),
        CLEAN
            .replace("'min': 0", "'min': 0, 'icon': null, 'formerIds': null")
            .replace(": 3,", ": 3, 'consumption': null,"),
        CLEAN.replace("'Gold'", "' Gold '").replace("'9007199254740993'", "9007199254740993"),
    ];
    let expected = Game::new(CLEAN).registered();
    mentions(&expected, &["Or € // /* # ,]", "9007199254740993"]);
    for text in typed.iter().map(|text| json(text)) {
        for bytes in as_editors_save_it(&text).into_iter().chain([text.clone().into_bytes()]) {
            let game = Game::new("{}");
            assert_eq!(game.define_all(&bytes), Ok(()), "{text}");
            assert_eq!(game.registered(), expected, "{text}");
        }
    }
}

#[test]
fn a_mistake_gives_its_line_and_cause_and_registers_nothing() {
    for (field, mistake, cause) in [
        ("quantities", "{'id': 'fame', 'intial': 1}", "intial"),
        ("quantities", "{'id': ' FIRST'}", "duplicate"),
        ("quantities", "{'id': 'fame', 'min': 2, 'max': 1}", "fame"),
        ("quantities", "{'id': 'fame', 'min': 2}", "initial"),
        ("quantities", "{'id': 'fame', 'max': 1.5}", "1.5"),
        ("quantities", "{'id': 'fame', 'max': '1,000'}", "1,000"),
        ("quantities", "{'id': 'fame', 'max': 9223372036854775808}", "range"),
        ("quantities", "{'id': 'fame', 'max': 1, 'max': 2}", "max"),
        ("quantities", "{'id': 'fame', 'formerIds': ['gold']}", "gold"),
        ("quantities", "{'max': 1}", "id"),
        ("quantities", "{'id': ' '}", "empty"),
        ("quantities", "'fame'", "fame"),
        ("quantities", "{'id': 'fame' 'max': 1}", "expected"),
        ("attributes", "{'id': 'mana', 'default': NaN}", "at `NaN}"),
        ("quantities", "/ {'id': 'fame'}", "/"),
        ("attributes", "{'id': 'mana', 'max': {'attribute': 'vigor'}}", "vigour"),
        ("attributes", "{'id': 'mana', 'max': 'vigour'}", "attribute"),
        ("attributes", "{'id': 'vigour', 'max': {'attribute': 'health'}}", "cycle"),
        ("attributes", "{'id': 'mana', 'default': 1e999}", "finite"),
        ("resources", "{'id': 'First'}", "duplicate"),
    ] {
        let text = format!(
            "/* Two\nlines. */ {{'gameVersion': 9, 'consumption': {{'blend': 1}},\n'{field}': [{{'id': 'first'}},\n{mistake}\n]}}"
        );
        for bytes in as_editors_save_it(&json(&text)) {
            let game = Game::shop();
            mentions(fails(InvalidDefinition, game.define_all(&bytes)), &["line 4", cause]);
            assert_eq!(game.registered(), Game::shop().registered());
        }
    }
}

#[test]
fn a_mistake_in_the_last_part_undoes_the_earlier_parts_and_adopts_no_kept_entry() {
    for (mistake, cause) in [
        ("'consumption': {'blend': 0}", "blend"),
        ("'consumption': {'rule': 'exact'}", "classic"),
        ("'entityRenames': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'a'}]", "cycle"),
        ("'flagRenames': [{'from': 'a', 'to': 'b'}, {'from': 'a', 'to': 'c'}]", "already"),
        ("'quantitys': []", "quantitys"),
    ] {
        let game = Game::shop();
        game.restore(whole_save(&entry("a", "dlc", 7), "")).unwrap();
        let text = json(&format!("{{'quantities': [{{'id': 'dlc', 'max': 1}}],\n{mistake}}}"));
        mentions(game.refuses(InvalidDefinition, || game.define_all(text.as_bytes())), &["line 2", cause]);
        assert_eq!(game.registered(), Game::shop().registered());
        assert_eq!(game.restore(game.text()).unwrap().renamed, 0);
        assert_eq!(game.text(), whole_save(&entry("a", "dlc", 7), ""));
    }
}

#[test]
fn what_is_not_one_object_of_unicode_text_is_refused() {
    let game = Game::new("{}");
    for text in ["", "// nothing", "[]", "null", "{} {}", "{'quantities': [] /* unclosed }"] {
        fails(InvalidDefinition, game.define_all(json(text).as_bytes()));
    }
    fails(InvalidDefinition, game.define_all(game.text().as_bytes()));
    let latin_1 = b"{\n\"quantities\": [{\"id\": \"caf\xe9\"}]}";
    mentions(fails(InvalidDefinition, game.define_all(latin_1)), &["line 2", "UTF-8"]);
}

#[test]
fn files_add_up_and_one_may_be_read_again() {
    let game = Game::played();
    let (key, before) = (game.ledger().key("gold"), game.registered());
    game.define(crate::support::SHOP);
    assert_eq!((game.ledger().key("gold"), game.registered(), game.gold("p")), (key, before, 500));
    game.define("{'quantities':[{'id':'fame'}],'consumption':{'blend':0.5}}");
    game.define("{'consumption':{'rule':'classic'}}");
    assert_eq!(names(game.ledger().registered(None)), ["gold", "karma", "score", "fame"]);
    assert_eq!(game.consumption().settings().unwrap().blend, 0.5);
}

#[test]
fn errors_about_a_file_name_it() {
    let (game, folder) = (Game::new("{}"), tempfile::tempdir().unwrap());
    let path = folder.path().join("定義 1.json");
    mentions(fails(FileNotFound, game.define_file(&path)), &["定義 1.json"]);
    std::fs::write(&path, "{\n?").unwrap();
    mentions(fails(InvalidDefinition, game.define_file(&path)), &["定義 1.json", "line 2"]);
}

#[test]
fn fields_keep_their_order_and_go_with_their_definition() {
    let game = Game::new("{'quantities': [{'id': 'axe', 'fields': {'Weight': 2.0, 'edge': 'keen', 'gone': null}}]}");
    assert_eq!(
        game.fields(Store::Ledger, "AXE"),
        Ok(vec![("Weight".into(), 2.0.into()), ("edge".into(), "keen".into())])
    );
    game.set_fields(Store::Ledger, "axe", vec![("price".into(), 5.into())]).unwrap();
    assert_eq!(game.field(Store::Ledger, "axe", "weight"), Ok(Value::None));
    game.ledger().define(QuantityDefinition::new("axe")).unwrap();
    assert_eq!(game.fields(Store::Ledger, "axe"), Ok(Vec::new()));
    mentions(fails(UnknownId, game.fields(Store::Flags, "axe")), &["axe"]);
}

#[test]
fn a_comment_that_names_a_file_is_no_path_at_any_length() {
    for padding in 230..260 {
        Game::new(&format!("// {} items.json\n{{}}", "x".repeat(padding)));
    }
}

#[test]
fn a_field_read_as_a_kind_is_never_a_silent_default() {
    let game = Game::new("{'quantities':[{'id':'axe','fields':{'price':'1O0','weight':2}}]}");
    let read = |name, kind, fallback| game.field_as(Store::Ledger, "axe", name, kind, fallback);
    assert_eq!(read("weight", FieldKind::Float, None), Ok(2.0.into()));
    assert_eq!(read("prise", FieldKind::Int, Some(7.into())), Ok(7.into()));
    mentions(fails(InvalidArgument, read("prise", FieldKind::Int, None)), &["'axe'", "'prise'", "price, weight"]);
    mentions(fails(InvalidArgument, read("price", FieldKind::Int, Some(7.into()))), &["1O0", "whole number"]);
    fails(InvalidArgument, read("weight", FieldKind::Bool, None));
    fails(InvalidArgument, read("weight", FieldKind::Text, None));
}
