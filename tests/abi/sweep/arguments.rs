//! Good arguments, each with the ways in which it can vary. One call gets one variation, picked by its number.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use tally::ffi::*;
use tally::limits;

use super::fixture::{Fixture, Kind};
use crate::calls::*;
use crate::probe::Probe;

const UNWRITTEN: u8 = 0xA5;

pub const BAD_ARGUMENT: tally_status = TALLY_ERROR_INVALID_ARGUMENT;
pub const BAD_DEFINITION: tally_status = TALLY_ERROR_INVALID_DEFINITION;

/// What is different, and the status that must come of it.
#[derive(Clone)]
pub struct Variation {
    pub parameter: usize,
    pub label: String,
    pub status: tally_status,
}

type Free = extern "C" fn(u64) -> tally_status;

struct Output {
    start: *const u8,
    bytes: usize,
    /// For a result that starts with a handle.
    free: Option<Free>,
}

/// Frees a handle when dropped, unless the call under test already has.
struct OpenHandle(u64, Free);

impl Drop for OpenHandle {
    fn drop(&mut self) {
        self.1(self.0);
    }
}

pub struct Arguments<'a> {
    pub own: &'a Fixture,
    foreign: &'a Fixture,
    pub folder: &'a Path,
    picked: Option<usize>,
    parameter: Cell<usize>,
    pub offered: RefCell<Vec<Variation>>,
    pub probe: RefCell<Option<Arc<Probe>>>,
    outputs: RefCell<Vec<Output>>,
    memory: RefCell<Vec<Box<dyn Any>>>,
}

impl<'a> Arguments<'a> {
    pub fn new(own: &'a Fixture, foreign: &'a Fixture, folder: &'a Path, picked: Option<usize>) -> Self {
        let (parameter, offered, probe, outputs, memory) = Default::default();
        Self { own, foreign, folder, picked, parameter, offered, probe, outputs, memory }
    }

    /// Passes an argument through, and counts it.
    pub fn parameter<T>(&self, argument: T) -> T {
        self.parameter.update(|parameter| parameter + 1);
        argument
    }

    pub fn vary<T, Label: Into<String>>(
        &self,
        good: T,
        variations: impl IntoIterator<Item = (Label, T, tally_status)>,
    ) -> T {
        let mut offered = self.offered.borrow_mut();
        variations.into_iter().fold(good, |given, (label, varied, status)| {
            let is_picked = self.picked == Some(offered.len());
            offered.push(Variation { parameter: self.parameter.get(), label: label.into(), status });
            if is_picked { varied } else { given }
        })
    }

    /// Each array has an allocation of exactly its size, so that Valgrind sees any access past it.
    pub fn keep<T: Copy + 'static>(&self, items: &[T]) -> *mut T {
        let mut copy = items.to_vec();
        let start = copy.as_mut_ptr();
        self.memory.borrow_mut().push(Box::new(copy));
        start
    }

    fn keep_misaligned<T: Copy + 'static>(&self, items: &[T]) -> *mut T {
        let start = self.keep(&vec![0_u8; size_of_val(items) + 1]).wrapping_add(1);
        unsafe { start.copy_from(items.as_ptr().cast(), size_of_val(items)) };
        start.cast()
    }

    // Handles and keys

    /// A handle or a key, which may not be 0.
    pub fn id(&self, kind: Kind) -> u64 {
        self.vary(self.id_or_zero(kind), [("0", 0, refusal(kind))])
    }

    pub fn id_or_zero(&self, kind: Kind) -> u64 {
        let good = self.own.good(kind);
        let others = Kind::ALL.into_iter().filter(|&other| other != kind);
        let mut wrong = Vec::from_iter(others.map(|other| (format!("of kind {other:?}"), self.own.good(other))));
        wrong.extend(self.own.stale(kind).map(|stale| ("stale".into(), stale)));
        wrong.extend([1, u64::MAX, good | 0xFF_FFFF, good | 1 << 63].map(|forged| (format!("{forged:#x}"), forged)));
        if !matches!(kind, Kind::Host | Kind::World | Kind::Snapshot | Kind::Buffer) {
            wrong.push(("of another world".into(), self.foreign.good(kind)));
        }
        self.vary(good, wrong.into_iter().map(|(label, id)| (label, id, refusal(kind))))
    }

    pub fn world(&self) -> tally_world {
        self.id(Kind::World)
    }

    pub fn own_snapshot(&self) -> tally_snapshot {
        self.vary(self.id(Kind::Snapshot), [("of another world", self.foreign.good(Kind::Snapshot), BAD_ARGUMENT)])
    }

    /// A handle of a kind that the fixture does not keep.
    pub fn new_handle(&self, create: impl Fn() -> u64, free: Free) -> u64 {
        let stale = create();
        ok(free(stale));
        let good = create();
        self.memory.borrow_mut().push(Box::new(OpenHandle(good, free)));
        self.handle(good, [stale, self.own.good(Kind::Snapshot)])
    }

    /// Varies into each of `wrong`, and into the values that are wrong for any handle but a world's.
    pub fn handle(&self, good: u64, wrong: impl IntoIterator<Item = u64>) -> u64 {
        let wrong = [0, self.own.good(Kind::World), u64::MAX, good | 0xFF_FFFF].into_iter().chain(wrong);
        self.vary(good, wrong.map(|handle| (format!("{handle:#x}"), handle, TALLY_ERROR_INVALID_HANDLE)))
    }

    // Text and names

    pub fn kept_text(&self, bytes: &[u8]) -> tally_text {
        tally_text { data: self.keep(bytes).cast(), length: bytes.len() as u32, encoding: TALLY_UTF8 }
    }

    pub fn text(&self, good: &str) -> tally_text {
        self.encoded(good, limits::FLAG_STRING_BYTES, TALLY_ERROR_INVALID_TEXT)
    }

    /// `malformed` is the status for invalid UTF-8, which a document's reader gives in its own terms.
    pub fn encoded(&self, good: &str, limit: usize, malformed: tally_status) -> tally_text {
        let ending = |end: &[u8]| self.kept_text(&[good.as_bytes(), end].concat());
        let units = Vec::from_iter(good.encode_utf16());
        let wide = |end: &[u16]| {
            let units = [&units, end].concat();
            tally_text { data: self.keep(&units).cast(), ..utf16(&units) }
        };
        let (narrow, past_limit) = (ending(b""), limit as u32 + 1);
        let odd_address = tally_text { data: self.keep_misaligned(&units).cast(), ..wide(&[]) };
        let variations = [
            ("UTF-16", wide(&[]), TALLY_OK),
            ("a byte that UTF-8 lacks", ending(b"\xFF"), malformed),
            ("cut UTF-8", ending(b"\xE2\x82"), malformed),
            ("an overlong NUL", ending(b"\xC0\x80"), malformed),
            ("a surrogate in UTF-8", ending(b"\xED\xA0\x80"), malformed),
            ("a lone high surrogate", wide(&[0xD800]), TALLY_ERROR_INVALID_TEXT),
            ("a lone low surrogate", wide(&[0xDC00, 0x41]), TALLY_ERROR_INVALID_TEXT),
            ("misaligned UTF-16", odd_address, BAD_ARGUMENT),
            ("an unknown encoding", tally_text { encoding: 2, ..narrow }, BAD_ARGUMENT),
            ("a length just past the limit", tally_text { length: past_limit, ..narrow }, TALLY_ERROR_LIMIT),
            ("an absurd length", tally_text { length: u32::MAX, ..narrow }, TALLY_ERROR_LIMIT),
            ("an absurd UTF-16 length", tally_text { length: u32::MAX, ..wide(&[]) }, TALLY_ERROR_LIMIT),
        ];
        // Only a name has this limit, and a null name is a null key.
        let null_data = if limit == limits::NAME_BYTES { TALLY_ERROR_INVALID_KEY } else { BAD_ARGUMENT };
        let given = self.vary(narrow, variations);
        self.vary(given, [("null data", tally_text { data: null(), ..narrow }, null_data)])
    }

    /// A name that is about to be stored.
    pub fn new_name(&self, good: &str) -> tally_text {
        let long = self.kept_text(&[b'n'; limits::NAME_BYTES + 1]);
        self.vary(self.text(good), [("empty", text(""), BAD_ARGUMENT), ("too long", long, TALLY_ERROR_LIMIT)])
    }

    pub fn registered_id(&self, kind: Kind) -> *const tally_text {
        let good = self.text(kind.name().unwrap());
        self.one(self.vary(good, [("not registered", text("unheard of"), TALLY_ERROR_UNKNOWN_ID)]))
    }

    /// A file in the test's folder, or one of `others`.
    fn path(&self, file: &str, others: &[(&str, tally_status)]) -> *const tally_text {
        let full = |file| self.folder.join(file).into_os_string().into_string().unwrap();
        let other = |&(file, status)| (format!("the path {file:?}"), self.kept_text(full(file).as_bytes()), status);
        self.one(self.vary(self.text(&full(file)), others.iter().map(other)))
    }

    /// Cutting a path at its NUL would read a file that exists, or write one that the sweep counts.
    pub fn existing_path(&self, file: &str) -> *const tally_text {
        self.path(file, &[("missing", TALLY_ERROR_FILE_NOT_FOUND), (&format!("{file}\0x"), TALLY_ERROR_IO)])
    }

    pub fn new_path(&self) -> *const tally_text {
        self.path("new folder/slot.json", &[("save.json/slot.json", TALLY_ERROR_IO), ("cut\0x", TALLY_ERROR_IO)])
    }

    /// The fixture's entity, id or flag, where leaving it out is no error.
    pub fn optional_ref(&self, kind: Kind) -> tally_ref {
        let by_name = self.encoded(kind.name().unwrap(), limits::NAME_BYTES, TALLY_ERROR_INVALID_TEXT);
        let by_key = Some(self.id_or_zero(kind)).filter(|&key| key != self.own.good(kind));
        let given = by_key.map_or(tally_ref { key: 0, name: by_name }, key);
        self.vary(given, [("by key", key(self.own.good(kind)), TALLY_OK)])
    }

    /// `unknown` is the status for a name that the world does not have.
    pub fn ref_with(&self, kind: Kind, unknown: Option<tally_status>) -> tally_ref {
        let given = self.vary(self.optional_ref(kind), [("no key and no name", key(0), TALLY_ERROR_INVALID_KEY)]);
        self.vary(given, unknown.map(|status| ("not registered", name("unheard of"), status)))
    }

    pub fn reference(&self, kind: Kind) -> tally_ref {
        let needs_definition = matches!(kind, Kind::Quantity | Kind::Resource | Kind::Attribute | Kind::Effect);
        self.ref_with(kind, needs_definition.then_some(TALLY_ERROR_UNKNOWN_ID))
    }

    /// An entity or flag that a call writes to.
    pub fn written_ref(&self, kind: Kind) -> tally_ref {
        self.vary(self.reference(kind), [("empty", name(""), BAD_ARGUMENT)])
    }

    pub fn of(&self, kind: Kind) -> *const tally_ref {
        self.one(self.reference(kind))
    }

    pub fn to(&self, kind: Kind) -> *const tally_ref {
        self.one(self.written_ref(kind))
    }

    /// An id for a call that finds an unregistered one no error.
    pub fn sought(&self, kind: Kind) -> *const tally_ref {
        self.one(self.ref_with(kind, Some(TALLY_OK)))
    }

    // Numbers

    /// One of the header's constants whose names start with `prefix`.
    pub fn constant(&self, good: u32, prefix: &str) -> u32 {
        let next = crate::header::constants(prefix).into_values().max().unwrap() + 1;
        self.vary(good, [next, u32::MAX].map(|unknown| (format!("the constant {unknown}"), unknown, BAD_ARGUMENT)))
    }

    /// A set of the header's bits whose names start with `prefix`.
    pub fn bits(&self, good: u32, prefix: &str) -> u32 {
        let next = crate::header::constants(prefix).into_values().max().unwrap() << 1;
        self.vary(good, [next, 1 << 31].map(|bit| (format!("the bit {bit}"), good | bit, BAD_ARGUMENT)))
    }

    pub fn store(&self) -> tally_store {
        self.constant(TALLY_STORE_WORLD, "TALLY_STORE_")
    }

    pub fn size<T>(&self) -> u32 {
        let good = size::<T>();
        self.vary(good, [0, good - 8, good + 8, u32::MAX].map(|size| (format!("size {size}"), size, BAD_ARGUMENT)))
    }

    pub fn finite(&self, good: f64, refusal: tally_status) -> f64 {
        self.vary(good, [f64::NAN, f64::INFINITY, f64::NEG_INFINITY].map(|bad| (bad.to_string(), bad, refusal)))
    }

    pub fn amount(&self) -> i64 {
        self.vary(1, [-1, i64::MIN].map(|negative| (negative.to_string(), negative, BAD_ARGUMENT)))
    }

    pub fn count(&self, good: u32) -> u32 {
        let absurd = [limits::ARRAY_ITEMS as u32 + 1, u32::MAX];
        self.vary(good, absurd.map(|count| (format!("a count of {count}"), count, TALLY_ERROR_LIMIT)))
    }

    // Pointers

    pub fn one<T: Copy + 'static>(&self, value: T) -> *const T {
        self.vary(self.optional(value), [("null", null(), BAD_ARGUMENT)])
    }

    /// For a pointer whose null has a meaning.
    pub fn optional<T: Copy + 'static>(&self, value: T) -> *const T {
        self.vary(self.keep(&[value]), [("misaligned", self.keep_misaligned(&[value]).cast_const(), TALLY_OK)])
    }

    pub fn array<T: Copy + 'static>(&self, items: &[T]) -> *const T {
        self.scratch_array(items, BAD_ARGUMENT)
    }

    pub fn function<F>(&self, function: Option<F>) -> Option<F> {
        self.vary(function, [("null", None, BAD_ARGUMENT)])
    }

    pub fn user(&self) -> *mut c_void {
        self.probe.borrow_mut().insert(Probe::idle()).user()
    }

    // Results

    fn output<T>(&self, count: usize, free: Option<Free>, [if_null, if_misaligned]: [tally_status; 2]) -> *mut T {
        let bytes = count * size_of::<T>();
        let aligned = self.keep(&vec![u64::from_ne_bytes([UNWRITTEN; 8]); bytes.div_ceil(8)]).cast();
        let misaligned = self.keep_misaligned(&vec![UNWRITTEN; bytes]);
        let start = self.vary(aligned, [("null", null_mut(), if_null), ("misaligned", misaligned, if_misaligned)]);
        if !start.is_null() {
            self.outputs.borrow_mut().push(Output { start, bytes, free });
        }
        start.cast()
    }

    /// A result that the caller must take.
    pub fn out<T>(&self) -> *mut T {
        self.output(1, None, [BAD_ARGUMENT, TALLY_OK])
    }

    pub fn optional_out<T>(&self) -> *mut T {
        self.output(1, None, [TALLY_OK, TALLY_OK])
    }

    pub fn out_array<T>(&self, count: usize) -> *mut T {
        self.output(count, None, [TALLY_OK, BAD_ARGUMENT])
    }

    /// Results that mean nothing after a failure.
    pub fn scratch_array<T: Copy + 'static>(&self, items: &[T], if_null: tally_status) -> *mut T {
        let misaligned = self.keep_misaligned(items);
        self.vary(self.keep(items), [("null", null_mut(), if_null), ("misaligned", misaligned, BAD_ARGUMENT)])
    }

    pub fn room(&self, capacity: u32) -> *mut c_char {
        self.output(capacity as usize, None, [BAD_ARGUMENT, TALLY_OK])
    }

    /// A result that starts with a handle, which `free` ends.
    pub fn created<T>(&self, free: Free) -> *mut T {
        self.output(1, Some(free), [BAD_ARGUMENT, TALLY_OK])
    }

    pub fn lent<T>(&self) -> *mut T {
        self.created(tally_buffer_free)
    }

    pub fn optional_lent<T>(&self) -> *mut T {
        self.output(1, Some(tally_buffer_free), [TALLY_OK, TALLY_OK])
    }

    /// Whether each result that was asked for has been written.
    pub fn written(&self) -> Vec<bool> {
        let is_written = |output: &Output| {
            // A result's first four bytes are never padding.
            unsafe { items(output.start, output.bytes.min(4) as u32) }.iter().any(|&byte| byte != UNWRITTEN)
        };
        self.outputs.borrow().iter().map(is_written).collect()
    }

    pub fn free_results(&self) {
        for output in self.outputs.borrow().iter() {
            if let Some(free) = output.free {
                // A list of steps that gave no string lends nothing.
                let handle = unsafe { output.start.cast::<u64>().read_unaligned() };
                ok(if handle == 0 { TALLY_OK } else { free(handle) });
            }
        }
    }
}

fn refusal(kind: Kind) -> tally_status {
    if kind.name().is_some() { TALLY_ERROR_INVALID_KEY } else { TALLY_ERROR_INVALID_HANDLE }
}
