//! The committed header and C# imports are current, and agree with the library.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::{env, fs};

use object::Object;
use tally::{Cause, NoteKind, Smoothing, Store};

use crate::header::{self, HEADER};

const CSHARP: &str = include_str!("../../unity-package/Runtime/Core/Native/NativeMethods.g.cs");

fn assert_current(committed: &str, generated: &str) {
    assert!(committed.lines().eq(generated.lines()), "the committed copy is stale: run `cargo xtask generate`");
}

#[test]
fn the_header_is_current() {
    assert_current(HEADER, include_str!(concat!(env!("OUT_DIR"), "/tally.h")));
}

#[test]
fn the_csharp_imports_are_current() {
    assert_current(CSHARP, include_str!(concat!(env!("OUT_DIR"), "/NativeMethods.g.cs")));
}

fn assert_same_as_header(listed: BTreeSet<&str>) {
    let declared = BTreeSet::from_iter(header::exports().into_keys());
    let differences = Vec::from_iter(declared.symmetric_difference(&listed));
    assert!(differences.is_empty(), "only one side has {differences:?}");
    assert!(declared.contains("tally_world_create"));
    assert!(declared.iter().all(|name| name.starts_with("tally_")));
}

#[test]
fn csharp_imports_what_the_header_declares() {
    assert_same_as_header(CSHARP.split("EntryPoint = \"").skip(1).flat_map(|rest| rest.split('"').next()).collect());
}

#[test]
fn the_shared_library_exports_what_the_header_declares_and_nothing_else() {
    // Cargo builds every crate type of the library beside an integration test.
    let path = env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}tally{DLL_SUFFIX}"));
    let bytes = fs::read(path).unwrap();
    let library = object::File::parse(&*bytes).unwrap();
    let exports: Vec<_> = library.exports().unwrap().map(Result::unwrap).collect();
    // Mach-O puts an underscore before each C name.
    let skipped = usize::from(cfg!(target_vendor = "apple"));
    assert_same_as_header(
        exports.iter().map(|export| str::from_utf8(&export.name().into_name().unwrap()[skipped..]).unwrap()).collect(),
    );
}

/// Pairs each variant's number with its name as C spells it. It does not compile if a variant is left out.
macro_rules! numbers {
    ($type:ident: $($variant:ident = $constant:ident),*) => {{
        let name = |variant| match variant {
            $($type::$variant => stringify!($constant)),*
        };
        BTreeMap::from([$($type::$variant),*].map(|variant| (name(variant), variant as u32)))
    }};
}

#[test]
fn the_constants_number_the_enums_that_are_cast_to_them() {
    assert_eq!(
        header::constants("TALLY_STORE_"),
        numbers!(Store: World = WORLD, Ledger = LEDGER, Flags = FLAGS, Consumption = CONSUMPTION,
            Attributes = ATTRIBUTES, Sections = SECTIONS, Effects = EFFECTS)
    );
    assert_eq!(
        header::constants("TALLY_CAUSE_"),
        numbers!(Cause: Set = SET, Add = ADD, Spend = SPEND, Transfer = TRANSFER, Reset = RESET, Remove = REMOVE,
            Load = LOAD, Rollback = ROLLBACK, Apply = APPLY, Expire = EXPIRE, Dispel = DISPEL, Tick = TICK,
            Settle = SETTLE, Replicate = REPLICATE)
    );
    assert_eq!(header::constants("TALLY_SMOOTHING_"), numbers!(Smoothing: Accurate = ACCURATE, Classic = CLASSIC));
    assert_eq!(
        header::constants("TALLY_NOTE_"),
        numbers!(NoteKind: Clamped = CLAMPED, Renamed = RENAMED, Superseded = SUPERSEDED, KeptAside = KEPT_ASIDE)
    );
}
