//! `TallyGrid`.

use tally::{Grid, GridCell, GridPage, Mistake};

use crate::convert::outcome::{remember, value_or_null};
use crate::convert::text::for_display;
use crate::definitions::mistakes::Places;
use crate::prelude::*;

/// A definitions file as rows and columns of text, which the editor's table shows.
///
/// It never changes: an edit gives another grid, whose bytes differ only in that cell or row. An edit that fails gives
/// `null` and logs nothing, and `TallyWorld.get_last_error_message` says why.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyGrid {
    grid: Arc<Grid>,
}
holder!(TallyGrid.grid: Grid);

#[godot_api]
impl TallyGrid {
    /// Reads the bytes of a JSON, CSV or TSV file that has this `name`. `null` if it has no rows and columns to show.
    #[func]
    fn read(name: GString, bytes: PackedByteArray) -> Option<Gd<Self>> {
        text::read(&name).and_then(|name| Grid::read(&name, bytes.to_vec())).map(wrap).map_err(remember).ok()
    }
}

methods!(
    impl TallyGrid {
        /// The file.
        fn get_bytes(grid: Arc<Grid>) -> Result<PackedByteArray> {
            Ok(grid.bytes().into())
        }

        /// Each list of a JSON file, or the one page of a table, as a dictionary of `name`, `headings` and `rows`.
        fn get_pages(grid: Arc<Grid>) -> Result<Array<VarDictionary>> {
            Ok(grid.pages().iter().map(write_page).collect())
        }

        /// What `TallyWorld.check_definitions` finds in a new world. A mistake in a cell also has its `page`, `row`
        /// and `column`.
        fn find_mistakes(grid: Arc<Grid>) -> Result<Array<VarDictionary>> {
            let scratch = World::new()?;
            let found = scratch.check_definitions(grid.name(), grid.bytes());
            scratch.destroy()?;
            found?.iter().map(|mistake| write_mistake(&grid, mistake)).collect()
        }

        /// The grid with this text in a cell, whether or not it is a mistake there.
        fn with_cell(grid: Arc<Grid>, page: usize, row: usize, column: usize, text: GString) -> Result<Variant> {
            let cell = GridCell { page, row, column };
            edited(text::read(&text).and_then(|text| grid.with_cell(cell, &text)))
        }

        /// The grid with a last row that has only this id.
        fn with_row(grid: Arc<Grid>, page: usize, id: SmolStr) -> Result<Variant> {
            edited(grid.with_row(page, &id))
        }

        /// The grid without a row.
        fn without_row(grid: Arc<Grid>, page: usize, row: usize) -> Result<Variant> {
            edited(grid.without_row(page, row))
        }

        /// The grid with a column for one of the game's own fields.
        fn with_column(grid: Arc<Grid>, page: usize, heading: SmolStr) -> Result<Variant> {
            edited(grid.with_column(page, &heading))
        }
    }
);

fn wrap(grid: Grid) -> Gd<TallyGrid> {
    Gd::from_object(TallyGrid { grid: Arc::new(grid) })
}

fn edited(grid: Result<Grid>) -> Result<Variant> {
    value_or_null(grid.map(wrap))
}

fn write_page(page: &GridPage) -> VarDictionary {
    let cells = |row: &Vec<String>| row.iter().map(|cell| for_display(cell)).collect::<PackedStringArray>();
    vdict! {
        "name" => page.name,
        "headings" => &cells(&page.headings),
        "rows" => &page.rows.iter().map(cells).collect::<Array<_>>(),
    }
}

fn write_mistake(grid: &Grid, mistake: &Mistake) -> Result<VarDictionary> {
    let mut written = Places::default().write(mistake)?;
    if let Some(cell) = grid.locate(mistake) {
        written.extend_dictionary(&dictionary!(cell => page, row, column), true);
    }
    Ok(written)
}
