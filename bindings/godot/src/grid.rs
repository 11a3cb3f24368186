//! `TallyGrid`.

use std::sync::Arc;

use godot::prelude::*;
use tally::{Grid, GridCell, GridPage, Mistake, Result, World};

use crate::ffi::methods;
use crate::mistakes::Places;
use crate::outcome::{invalid, remember, value_or_null};
use crate::text::{self, for_display};

/// A definitions file as rows and columns of text, which the editor's table shows.
///
/// It never changes: an edit gives another grid, whose bytes differ only in that cell or row. An edit that fails gives
/// `null` and logs nothing, and `TallyWorld.get_last_error_message` says why.
#[derive(GodotClass, Clone)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyGrid {
    grid: Arc<Grid>,
}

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
        fn get_bytes(this: TallyGrid) -> Result<PackedByteArray> {
            Ok(this.grid.bytes().into())
        }

        /// Each list of a JSON file, or the one page of a table, as a dictionary of `name`, `headings` and `rows`.
        fn get_pages(this: TallyGrid) -> Result<Array<VarDictionary>> {
            Ok(this.grid.pages().iter().map(write_page).collect())
        }

        /// What `TallyWorld.check_definitions` finds in a new world. A mistake in a cell also has its `page`, `row`
        /// and `column`.
        fn find_mistakes(this: TallyGrid) -> Result<Array<VarDictionary>> {
            let scratch = World::new()?;
            let found = scratch.check_definitions(this.grid.name(), this.grid.bytes());
            scratch.destroy()?;
            Ok(found?.iter().map(|mistake| write_mistake(&this.grid, mistake)).collect())
        }

        /// The grid with this text in a cell, whether or not it is a mistake there.
        fn with_cell(this: TallyGrid, page: i64, row: i64, column: i64, text: GString) -> Result<Variant> {
            let cell = GridCell { page: position(page)?, row: position(row)?, column: position(column)? };
            edited(text::read(&text).and_then(|text| this.grid.with_cell(cell, &text)))
        }

        /// The grid with a last row that has only this id.
        fn with_row(this: TallyGrid, page: i64, id: GString) -> Result<Variant> {
            edited(this.grid.with_row(position(page)?, &text::read(&id)?))
        }

        /// The grid without a row.
        fn without_row(this: TallyGrid, page: i64, row: i64) -> Result<Variant> {
            edited(this.grid.without_row(position(page)?, position(row)?))
        }

        /// The grid with a column for one of the game's own fields.
        fn with_column(this: TallyGrid, page: i64, heading: GString) -> Result<Variant> {
            edited(this.grid.with_column(position(page)?, &text::read(&heading)?))
        }
    }
);

fn wrap(grid: Grid) -> Gd<TallyGrid> {
    Gd::from_object(TallyGrid { grid: Arc::new(grid) })
}

fn edited(grid: Result<Grid>) -> Result<Variant> {
    value_or_null(grid.map(wrap))
}

fn position(given: i64) -> Result<usize> {
    given.try_into().map_err(|_| invalid(format_args!("{given} is not a position")))
}

fn write_page(page: &GridPage) -> VarDictionary {
    let cells = |row: &Vec<String>| row.iter().map(|cell| for_display(cell)).collect::<PackedStringArray>();
    vdict! {
        "name" => page.name,
        "headings" => &cells(&page.headings),
        "rows" => &page.rows.iter().map(cells).collect::<Array<_>>(),
    }
}

fn write_mistake(grid: &Grid, mistake: &Mistake) -> VarDictionary {
    let mut written = Places::default().write(mistake);
    if let Some(GridCell { page, row, column }) = grid.locate(mistake) {
        [("page", page), ("row", row), ("column", column)]
            .into_iter()
            .for_each(|(key, at)| written.set(key, at as i64));
    }
    written
}
