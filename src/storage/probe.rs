//! A name or key, made ready for a search. A name is read where it lies, eight units at a time, and is never copied.

use wide::{i16x8, u8x16};

use crate::{Ref, apart};

/// A name's first and last bytes. With its length, they are the whole of a name of up to [`SHORT`] bytes.
pub(super) type Ends = [u64; 2];
pub(super) const SHORT: usize = size_of::<Ends>();

/// A 1 in each byte.
const EACH: u64 = u64::MAX / 0xFF;

/// Make it before taking the lock: the processor then does this work while it waits for that.
///
/// With `LOWER`, ASCII capitals read as small letters. A UTF-16 name that is not ASCII matches nothing.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a, const LOWER: bool = false> {
    pub target: Ref<'a>,
    pub(super) ends: Ends,
    pub(super) length: usize,
}

/// The entity and the id of a cell.
#[derive(Clone, Copy)]
pub(crate) struct CellProbe<'a> {
    pub entity: Probe<'a>,
    pub id: Probe<'a, true>,
}

impl<'a> CellProbe<'a> {
    #[inline(always)]
    pub fn new(entity: impl Into<Ref<'a>>, id: impl Into<Ref<'a>>) -> Self {
        Self { entity: Probe::new(entity.into()), id: Probe::new(id.into()) }
    }
}

impl<'a, const LOWER: bool> Probe<'a, LOWER> {
    #[inline(always)]
    pub fn new(target: Ref<'a>) -> Self {
        let ([first, last], length) = match target {
            Ref::Key(_) => return Self { target, ends: [0, 0], length: 0 },
            Ref::Name(name) => (ends(name.as_bytes()), name.len()),
            Ref::Utf8(bytes) => (ends(bytes), bytes.len()),
            Ref::Utf16(units) => (ends(units), units.len()),
        };
        Self { target, ends: [Self::cased(first), Self::cased(last)], length }
    }

    /// Where the words between the ends begin. The last may overlap an end.
    #[inline(always)]
    pub(super) fn middle(self) -> impl Iterator<Item = usize> {
        (1..self.length.saturating_sub(1) / 8).map(|word| word * 8)
    }

    #[inline(always)]
    pub(super) fn word(self, at: usize) -> u64 {
        Self::cased(match self.target {
            Ref::Key(_) => 0,
            Ref::Name(name) => ends(&name.as_bytes()[at..at + 8])[0],
            Ref::Utf8(bytes) => ends(&bytes[at..at + 8])[0],
            Ref::Utf16(units) => ends(&units[at..at + 8])[0],
        })
    }

    /// Whether a search that finds nothing proves that the name is absent. Any other must be checked and decoded.
    #[inline(always)]
    pub(super) fn is_conclusive(self) -> bool {
        match self.target {
            Ref::Key(_) => false,
            Ref::Name(_) => true,
            _ if self.length <= SHORT => is_ascii(self.ends[0] | self.ends[1]),
            _ => {
                apart(move || is_ascii(self.middle().fold(self.ends[0] | self.ends[1], |all, at| all | self.word(at))))
            }
        }
    }

    #[inline(always)]
    fn cased(word: u64) -> u64 {
        if !LOWER {
            return word;
        }
        // Adding carries into a byte's top bit once the byte has reached the letter.
        let reaches = |letter: u8| (word & (0x7F * EACH)) + (0x80 - u64::from(letter)) * EACH;
        let capitals = reaches(b'A') & !reaches(b'Z' + 1) & !word & (0x80 * EACH);
        word | capitals >> 2
    }
}

#[inline(always)]
fn is_ascii(word: u64) -> bool {
    word & (0x80 * EACH) == 0
}

#[inline(always)]
fn ends<U: Unit>(units: &[U]) -> Ends {
    if let (Some(&first), Some(&last)) = (units.first_chunk(), units.last_chunk()) {
        U::words(first, last)
    } else if let (Some(&[a, b, c, d]), Some(&[e, f, g, h])) = (units.first_chunk(), units.last_chunk()) {
        U::words([a, b, c, d, e, f, g, h], [U::default(); 8])
    } else if let (Some(&first), Some(&last)) = (units.first(), units.last()) {
        let none = U::default();
        U::words([first, units[units.len() / 2], last, none, none, none, none, none], [none; 8])
    } else {
        [0, 0]
    }
}

/// A code unit of UTF-8 or UTF-16.
trait Unit: Copy + Default {
    fn words(first: [Self; 8], last: [Self; 8]) -> Ends;
}

impl Unit for u8 {
    #[inline(always)]
    fn words(first: [u8; 8], last: [u8; 8]) -> Ends {
        [u64::from_ne_bytes(first), u64::from_ne_bytes(last)]
    }
}

impl Unit for u16 {
    /// A unit beyond ASCII becomes 0xFF, which no UTF-8 has.
    #[inline(always)]
    fn words(first: [u16; 8], last: [u16; 8]) -> Ends {
        let marked = |units: [u16; 8]| {
            let units: i16x8 = bytemuck::cast(units);
            let is_ascii = (units & i16x8::splat(!0x7F)).simd_eq(i16x8::ZERO);
            (units | !is_ascii) & i16x8::splat(0xFF)
        };
        bytemuck::cast(u8x16::narrow_i16x8(marked(first), marked(last)))
    }
}
