//! Editing a definitions file as a table.

use proptest::prelude::*;
use tally::ErrorKind::{InvalidArgument, InvalidDefinition};
use tally::{Grid, GridCell};

use crate::support::{Game, as_editors_save_it, fails, mentions};

const JSON: &str = r#"// Balance, é
{
  "quantities": [
    {"id": "gold", /* start */ "initial": 9007199254740993, "formerIds": ["a", "b"]}, // money
    {
      "id": "axe",
      "maxx": 1, // typo
      "fields": {"code": "7", "weight": 1.50},
    }
  ],
  "attributes": [{"id": "hp", "max": {"attribute": "hp"}} /* a */ , {"id": "mp"},],
  "gameVersion": 3
}
"#;
const CSV: &str = "Shop;;\n```csv\ntype;id;max;note\nquantity;gold;\"5\";\"a\"\"b\"\n\nquantity;épée\n```\n";

fn grid(name: &str, text: &str) -> Grid {
    Grid::read(name, text.into()).unwrap()
}

fn text(grid: &Grid) -> &str {
    str::from_utf8(grid.bytes()).unwrap()
}

fn cell(grid: &Grid, page: usize, row: usize, heading: &str) -> GridCell {
    GridCell { page, row, column: grid.pages()[page].headings.iter().position(|own| own == heading).unwrap() }
}

fn marks(grid: &Grid) -> Vec<Option<GridCell>> {
    let found = Game::new("{}").check_definitions(grid.name(), grid.bytes()).unwrap();
    found.iter().map(|mistake| grid.locate(mistake)).collect()
}

#[test]
fn cells_read_as_a_spreadsheet_would_have_them() {
    let json = grid("a.json", JSON);
    let page = &json.pages()[0];
    assert_eq!(page.headings[8..], ["formerIds", "maxx", "code", "weight"]);
    assert_eq!([&page.rows[0][1], &page.rows[0][8]], ["9007199254740993", "a, b"]);
    assert_eq!(page.rows[1][9..], ["1", "\"7\"", "1.50"]);
    assert_eq!(json.pages()[1].rows[0][3], "hp");
    let rows = [["quantity", "gold", "5", "a\"b"], ["quantity", "épée", "", ""]];
    assert_eq!(grid("a.csv", CSV).pages()[0].rows, rows);
}

#[test]
fn an_edit_of_json_touches_only_its_own_text() {
    let json = grid("a.json", JSON);
    let set = |page, row, heading, typed| json.with_cell(cell(&json, page, row, heading), typed);
    for (edited, old, new) in [
        (set(0, 0, "initial", "5"), "9007199254740993", "5"),
        (set(0, 0, "initial", ""), "\"initial\": 9007199254740993, ", ""),
        (set(0, 0, "formerIds", ""), r#", "formerIds": ["a", "b"]"#, ""),
        (set(0, 0, "weight", "2"), r#""b"]}"#, r#""b"], "fields": {"weight": 2}}"#),
        (set(0, 1, "maxx", ""), "\"maxx\": 1, ", ""),
        (set(0, 1, "max", "1 // no"), "1.50},\n", "1.50},\n      \"max\": \"1 // no\",\n"),
        (set(1, 0, "max", "mp"), r#""hp"}}"#, r#""mp"}}"#),
        (json.with_row(0, "bow"), "    }\n", "    },\n    {\"id\": \"bow\"}\n"),
        (json.with_row(3, "met"), ": 3\n", ": 3,\n  \"flags\": [\n    {\"key\": \"met\"}\n  ]\n"),
        (json.without_row(1, 0), r#"{"id": "hp", "max": {"attribute": "hp"}} /* a */ ,"#, " /* a */ "),
    ] {
        assert_eq!(text(&edited.unwrap()), JSON.replacen(old, new, 1));
    }
}

#[test]
fn a_new_column_of_json_is_written_only_where_it_is_filled() {
    let added = grid("a.json", JSON).with_column(1, "tier").unwrap();
    assert_eq!(text(&added), JSON);
    let edited = added.with_cell(cell(&added, 0, 0, "initial"), "5").unwrap();
    let filled = edited.with_cell(cell(&edited, 1, 0, "tier"), "2").unwrap();
    assert_eq!(text(&filled), text(&edited).replacen(r#""hp"}}"#, r#""hp"}, "fields": {"tier": 2}}"#, 1));
}

#[test]
fn an_edit_of_a_table_touches_only_its_own_text() {
    let csv = grid("a.csv", CSV);
    for (edited, old, new) in [
        (csv.with_cell(cell(&csv, 0, 0, "max"), "6"), "\"5\"", "6"),
        (csv.with_cell(cell(&csv, 0, 1, "note"), "x;\"y\""), "épée", "épée;;\"x;\"\"y\"\"\""),
        (csv.with_row(0, "bow"), "épée", "épée\nquantity;bow;;"),
        (csv.without_row(0, 1), "\nquantity;épée", ""),
        (csv.with_column(0, "price"), "note", "note;price"),
    ] {
        assert_eq!(text(&edited.unwrap()), CSV.replacen(old, new, 1));
    }
}

#[test]
fn the_encoding_and_the_line_breaks_stay() {
    for (name, file) in [("a.json", JSON), ("a.csv", CSV)] {
        let add = |bytes| Grid::read(name, bytes).unwrap().with_row(0, "bow").unwrap();
        let expected = as_editors_save_it(text(&add(file.into())));
        assert_eq!(as_editors_save_it(file).map(|bytes| add(bytes).bytes().to_vec()), expected);
    }
}

#[test]
fn a_mistake_is_marked_in_its_cell() {
    let json = grid("a.json", &JSON.replace(r#"{"attribute": "hp"}"#, r#"{"attribute": "no"}"#));
    let json = json.with_cell(cell(&json, 0, 0, "min"), "lots").unwrap();
    let cells = [cell(&json, 0, 0, "min"), cell(&json, 0, 1, "maxx"), cell(&json, 1, 0, "max")];
    assert_eq!(marks(&json), cells.map(Some));
    let csv = grid("a.csv", CSV);
    assert_eq!(marks(&csv), []);
    for (heading, typed) in [("max", "lots"), ("id", "GOLD"), ("type", "weapon"), ("note", "#REF!")] {
        let at = cell(&csv, 0, 1, heading);
        assert_eq!(marks(&csv.with_cell(at, typed).unwrap()), [Some(at)]);
    }
    assert_eq!(marks(&grid("a.json", r#"{"consumption": {"blend": 9}}"#)), [None]);
}

#[test]
fn what_would_lose_text_is_refused() {
    let first = GridCell { page: 0, row: 0, column: 1 };
    let attempt = |name, file, typed| grid(name, file).with_cell(first, typed).map(drop);
    mentions(fails(InvalidDefinition, attempt("a.csv", "id,max\n\"a,1\nb,2", "3")), &["row 2", "quotation"]);
    mentions(fails(InvalidArgument, attempt("a.tsv", "id\tnote\na\t\"Hi\" he said", "a\tb")), &["tab"]);
    mentions(fails(InvalidDefinition, attempt("a.json", r#"{"quantities": ["gold"]}"#, "3")), &["object"]);
    mentions(fails(InvalidArgument, attempt("a.json", "{}", "3")), &["row 0"]);
    mentions(fails(InvalidDefinition, Grid::read("a.json", b"{\n,".into()).map(drop)), &["line 2"]);
}

proptest! {
    #[test]
    fn any_text_in_one_cell_leaves_the_others(row in 0..2_usize, column in 0..4_usize, typed in "[a1é,;\"/*#\\[\\]{} \n]{0,6}") {
        for before in [grid("a.json", JSON), grid("a.csv", CSV)] {
            let after = before.with_cell(GridCell { page: 0, row, column }, &typed).unwrap();
            let mut expected = before.pages().to_vec();
            let shown = &after.pages()[0].rows[row][column];
            prop_assert!(shown.contains(typed.trim()) || typed.trim().trim_matches('"') == shown, "{shown}");
            expected[0].rows[row][column] = shown.clone();
            prop_assert_eq!(after.pages(), expected);
        }
    }
}

#[test]
fn two_byte_order_marks_shift_no_edit() {
    for table in ["\u{feff}\u{feff}\tid\tgröß\n\tgold\t5\n", "\u{feff}\u{feff}id,größ\ngold,5\n"] {
        let wider = grid("quantities.csv", table).with_column(0, "weight").unwrap();
        assert!(wider.pages()[0].headings.last().is_some_and(|last| last == "weight"));
        assert_eq!(marks(&wider), []);
    }
}

#[test]
fn a_pasted_line_break_stays_one() {
    let table = grid("quantities.csv", "id,note\r\ngold,\r\n");
    let edited = table.with_cell(cell(&table, 0, 0, "note"), "a\r\nb").unwrap();
    assert_eq!(text(&edited), "id,note\r\ngold,\"a\r\nb\"\r\n");
}
