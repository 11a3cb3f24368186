//! The ids for a picker, and the names of generated constants. `cargo xtask test constants` compiles them.

use tally::{ErrorKind, Language, QuantityDefinition, Store};

use crate::support::{Game, fails, mentions};

const LANGUAGES: [Language; 3] = [Language::CSharp, Language::GdScript, Language::Cpp];

fn source(language: Language, ids: &[&str]) -> String {
    let game = Game::new("{}");
    ids.iter().for_each(|id| _ = game.ledger().define(QuantityDefinition::new(id)).unwrap());
    game.constants(language, "").unwrap()
}

#[test]
fn a_picker_offers_registered_ids_and_present_flags() {
    let game = Game::played();
    game.define("{'quantities': [{'id': 'Item.A', 'displayName': 'Iron sword'}]}");
    let ids =
        |store, search| Vec::from_iter(game.id_choices(store, search).unwrap().into_iter().map(|choice| choice.id));
    assert_eq!(ids(Store::Ledger, ""), ["Item.A", "gold", "karma", "score"]);
    assert_eq!(ids(Store::World, "iron"), ["Item.A", "iron"]);
    assert_eq!(ids(Store::Flags, ""), ["met"]);
}

#[test]
fn each_language_has_its_own_spelling() {
    let wanted = [
        "public const string ItemIronSword = \"item.ironSword\";",
        "const QUANTITY_ITEM_IRON_SWORD: StringName = &\"item.ironSword\"",
        "inline constexpr char kItemIronSword[] = \"item.ironSword\";",
    ];
    LANGUAGES
        .into_iter()
        .zip(wanted)
        .for_each(|(language, line)| mentions(source(language, &["item.ironSword"]), &[line]));
}

#[test]
fn a_new_id_never_takes_over_the_constant_of_another() {
    for language in LANGUAGES {
        let declarations = |ids: &[&str]| {
            Vec::from_iter(
                source(language, ids)
                    .lines()
                    .filter_map(|line| line.split_once(" = "))
                    .map(|(name, id)| (name.to_owned(), id.to_owned())),
            )
        };
        let (one, two) = (declarations(&["a.b"]), declarations(&["a.b", "a-b"]));
        assert!(two.iter().all(|(name, _)| *name != one[0].0) && two[0].0 != two[1].0, "{two:?}");
        let three = declarations(&["a b", "a.b", "a-b"]);
        assert!(two.iter().all(|own| three.contains(own)));
        assert_eq!(source(language, &["x", "a.b", "a-b"]), source(language, &["a-b", "x", "a.b"]));
    }
}

#[test]
fn a_description_stays_text_in_its_comment() {
    let game = Game::new(r"{'quantities': [{'id': 'a', 'description': '<b> [i]\n\u202e\\'}]}");
    let wanted = [
        r#""a". &lt;b&gt; [i] \u202e\.</summary>"#,
        "## \"a\". <b> [lb]i[rb] \\u202e\\.\n",
        "// \"a\". <b> [i] \\u202e\\.\n",
    ];
    LANGUAGES
        .into_iter()
        .zip(wanted)
        .for_each(|(language, line)| mentions(game.constants(language, "").unwrap(), &[line]));
}

#[test]
fn what_would_not_compile_is_refused() {
    let game = Game::new(r"{'quantities': [{'id': 'a\u0000b'}]}");
    for name in ["class", "Game.", "Ids {", "Flags", "Größe"] {
        fails(ErrorKind::InvalidArgument, game.constants(Language::CSharp, name));
    }
    mentions(fails(ErrorKind::InvalidDefinition, game.constants(Language::Cpp, "Game::Ids")), &["NUL"]);
}
