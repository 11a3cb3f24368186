//! An edit of a file in an editor's table is refused, or changes no other cell.

use tally::{Grid, GridCell, World};
use xxhash_rust::xxh3::xxh3_64;

const TYPED: [&str; 10] =
    ["", "7", "new", "a, b", "a;\tb", "say \"hi\"", "two\nlines", "[1] // c", "{\"attribute\": \"hp\"}", "É"];

/// The file's own bytes choose the edits.
pub fn check(name: &str, file: &[u8]) {
    let Ok(grid) = Grid::read(name, file.into()) else { return };
    let mut choices = xxh3_64(file);
    let mut below = |count: usize| {
        let choice = (choices % count.max(1) as u64) as usize;
        choices /= count.max(1) as u64;
        choice
    };
    let world = World::new().unwrap();
    for cell in world.check_definitions(name, file).unwrap().iter().filter_map(|mistake| grid.locate(mistake)) {
        assert!(cell.column < grid.pages()[cell.page].rows[cell.row].len());
    }
    world.destroy().unwrap();

    let page = below(grid.pages().len());
    let (shown, typed) = (&grid.pages()[page], TYPED[below(TYPED.len())]);
    let (row, column) = (below(shown.rows.len()), below(shown.headings.len()));
    let (mut expected, verb) = (filled(&grid, page), below(4));
    let edited = match verb {
        0 => grid.with_cell(GridCell { page, row, column }, typed),
        1 => grid.with_row(page, "new"),
        2 => grid.without_row(page, row),
        _ => grid.with_column(page, "another"),
    };
    let Ok(edited) = edited else { return };
    let mut found = filled(&edited, page);
    match verb {
        0 => [&mut expected, &mut found].into_iter().for_each(|rows| _ = rows.remove(row)),
        1 => assert!(found.pop().is_some_and(|added| added.iter().any(|text| text == "new"))),
        2 => _ = expected.remove(row),
        _ => assert!(edited.pages()[page].headings.iter().any(|heading| heading == "another")),
    }
    assert_eq!(found, expected, "edit {verb} of row {row}, column {column}, with {typed:?}");
}

/// Each row's cells that have text. Columns come and go with their last value.
fn filled(grid: &Grid, page: usize) -> Vec<Vec<String>> {
    let rows = grid.pages()[page].rows.iter();
    rows.map(|row| row.iter().filter(|text| !text.is_empty()).cloned().collect()).collect()
}
