//! One entity's values: 64 bits for each column that it has, sorted by column.

use triomphe::Arc;

/// The most cells that lie in one allocation, and so the most that a write ever copies.
const SEGMENT: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(crate) struct Cell {
    pub column: u32,
    pub bits: u64,
}

type Segment = Arc<[Cell]>;

#[derive(Clone)]
pub(crate) struct Row(Form);

/// No segment is empty.
#[derive(Clone)]
enum Form {
    One(Segment),
    /// Each segment with its first column. An empty row has no list, and allocates nothing.
    Many(Option<Arc<Vec<(u32, Segment)>>>),
}

impl Default for Row {
    fn default() -> Self {
        Self(Form::Many(None))
    }
}

/// Whether a column lies at its own number, as it does in a row that has the first ones that were registered.
fn is_in_place(cells: &[Cell], column: u32) -> bool {
    matches!(cells.get(column as usize), Some(cell) if cell.column == column)
}

/// Where `column` is, or would go.
fn search(cells: &[Cell], column: u32) -> Result<usize, usize> {
    // An entity mostly has a run of columns that were registered one after another.
    let guess = column.wrapping_sub(cells.first().map_or(0, |first| first.column)) as usize;
    match cells.get(guess) {
        Some(cell) if cell.column == column => Ok(guess),
        _ => cells.binary_search_by_key(&column, |cell| cell.column),
    }
}

fn segment_of(segments: &[(u32, Segment)], column: u32) -> usize {
    segments.partition_point(|&(first, _)| first <= column).saturating_sub(1)
}

fn segments(cells: &[Cell]) -> impl Iterator<Item = (u32, Segment)> {
    // Equal parts, so that a segment that has just overflowed leaves room in both halves.
    let length = cells.len().div_ceil(cells.len().div_ceil(SEGMENT).max(1)).max(1);
    cells.chunks(length).map(|part| (part[0].column, part.into()))
}

impl Row {
    /// `cells` must be sorted, with no column twice.
    pub fn new(cells: &[Cell]) -> Self {
        match cells.len() {
            0 => Self::default(),
            1..=SEGMENT => Self(Form::One(cells.into())),
            _ => Self(Form::Many(Some(Arc::new(segments(cells).collect())))),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.0, Form::Many(None))
    }

    /// True only if both hold the same cells, which it tells without reading them.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Form::One(own), Form::One(other)) => Arc::ptr_eq(own, other),
            (Form::Many(own), Form::Many(other)) => own.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr),
            _ => false,
        }
    }

    #[inline(always)]
    pub fn get(&self, column: u32) -> Option<u64> {
        let cells = self.segment(column);
        Some(if is_in_place(cells, column) {
            cells[column as usize].bits
        } else {
            cells[search(cells, column).ok()?].bits
        })
    }

    /// Brings into the cache what a write to the column will read. The result means nothing.
    pub fn warm(&self, column: u32) -> u64 {
        let cells = self.segment(column);
        cells.first().map_or(0, |cell| cell.bits) ^ cells.get(column as usize).map_or(0, |cell| cell.bits)
    }

    /// The cell to write in place, unless it is missing or a clone shares it.
    #[inline(always)]
    pub fn get_unshared(&mut self, column: u32) -> Option<&mut Cell> {
        let segment = match &mut self.0 {
            Form::One(segment) => segment,
            Form::Many(list) => {
                let list = Arc::get_mut(list.as_mut()?)?;
                let at = segment_of(list, column);
                &mut list[at].1
            }
        };
        let cells = Arc::get_mut(segment)?;
        if is_in_place(cells, column) {
            Some(&mut cells[column as usize])
        } else {
            cells.get_mut(search(cells, column).ok()?)
        }
    }

    /// Stores a value or, with `None`, removes the column. Returns what was there.
    pub fn replace(&mut self, column: u32, bits: Option<u64>) -> Option<u64> {
        let cells = self.segment(column);
        let (old, before, after) = match search(cells, column) {
            Ok(at) => (Some(cells[at].bits), &cells[..at], &cells[at + 1..]),
            Err(at) => (None, &cells[..at], &cells[at..]),
        };
        if old == bits {
            return old;
        }
        let mut edited = smallvec::SmallVec::<[Cell; SEGMENT]>::new();
        edited.extend_from_slice(before);
        edited.extend(bits.map(|bits| Cell { column, bits }));
        edited.extend_from_slice(after);
        match &mut self.0 {
            Form::Many(Some(list)) if list.len() > 1 => {
                let at = segment_of(list, column);
                Arc::make_mut(list).splice(at..=at, segments(&edited));
            }
            _ => *self = Self::new(&edited),
        }
        old
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<'_> {
        let (one, many): (&[Cell], &[_]) = match &self.0 {
            Form::One(segment) => (segment, &[]),
            Form::Many(list) => (&[], list.as_ref().map_or(&[], |list| list)),
        };
        one.iter().chain(many.iter().flat_map(|(_, segment)| segment.iter())).copied()
    }

    pub fn columns(&self) -> impl Iterator<Item = u32> + use<'_> {
        self.cells().map(|cell| cell.column)
    }

    /// Each column that either row has, in order, with this row's value and the other's.
    pub fn zip<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u32, Option<u64>, Option<u64>)> + 'a {
        let (mut own, mut other) = (self.cells().peekable(), other.cells().peekable());
        std::iter::from_fn(move || {
            let column = own.peek().into_iter().chain(other.peek()).map(|cell| cell.column).min()?;
            let (is_next, bits) = (|cell: &Cell| cell.column == column, |cell: Cell| cell.bits);
            Some((column, own.next_if(is_next).map(bits), other.next_if(is_next).map(bits)))
        })
    }

    /// The cells among which `column` is, or would go.
    #[inline(always)]
    fn segment(&self, column: u32) -> &[Cell] {
        match &self.0 {
            Form::One(segment) => segment,
            Form::Many(None) => &[],
            Form::Many(Some(list)) => &list[segment_of(list, column)].1,
        }
    }
}
