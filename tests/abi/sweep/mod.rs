//! Every export gets each kind of bad argument that it can take, one at a time.
//!
//! A bad one must give its error with a message, write no result, change nothing and release its user data once.
//! One that is only unusual (UTF-16, a key for a name, a misaligned struct) must end as the plain call does.

mod arguments;
mod definitions;
mod effects;
mod fixture;
mod inspect;
mod replication;
mod saves;
mod structs;
mod table;

use std::cell::Cell;
use std::ffi::c_void;
use std::fs;
use std::path::Path;
use std::ptr::null_mut;

use tally::ffi::*;

use crate::calls::*;
use crate::header;
use crate::probe::Probe;
use arguments::{Arguments, BAD_ARGUMENT, Variation};
use fixture::{DEFINITIONS, Fixture, Kind, SAVE};

pub struct Row {
    export: &'static str,
    call: Box<dyn Fn(&Arguments) -> tally_status>,
}

/// What one call did.
struct Trial {
    offered: Vec<Variation>,
    status: tally_status,
    /// The save afterwards, if the world survived.
    save: Option<String>,
    faults: Vec<String>,
}

struct Bench {
    foreign: Fixture,
    folder: tempfile::TempDir,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("save.json"), SAVE).unwrap();
        fs::write(folder.path().join("definitions.json"), r#"{"quantities": [{"id": "gems"}]}"#).unwrap();
        fs::create_dir(folder.path().join("slots")).unwrap();
        Self { foreign: Fixture::new(), folder }
    }

    fn try_call(&self, row: &Row, variation: Option<usize>) -> Trial {
        let (own, folder) = (Fixture::new(), self.folder.path());
        let before = own.observe(folder);
        let arguments = Arguments::new(&own, &self.foreign, folder, variation);
        ok(unsafe { tally_error_set(&text("")) });

        let status = (row.call)(&arguments);

        let faults = match status {
            TALLY_OK => check_success(&arguments),
            _ => check_failure(&arguments, status, &before, folder),
        };
        let save = try_get(|out| unsafe { tally_world_save(own.good(Kind::World), TALLY_STORE_WORLD, out) });
        let (offered, probe) = (arguments.offered.take(), arguments.probe.take());
        own.end();
        probe.inspect(|probe| probe.assert_ended());
        // It exists only after a good save.
        let _ = fs::remove_dir_all(folder.join("new folder"));
        Trial { offered, status, save: save.ok().map(take), faults }
    }
}

fn check_success(arguments: &Arguments) -> Vec<String> {
    if arguments.written().contains(&false) {
        return vec!["it left a result unwritten".into()];
    }
    arguments.free_results();
    Vec::new()
}

fn check_failure(arguments: &Arguments, status: tally_status, before: &str, folder: &Path) -> Vec<String> {
    let (recorded, message) = (last_error().status, last_message());
    let after = arguments.own.observe(folder);
    let is_released = arguments.probe.borrow().as_deref().is_none_or(|probe: &Probe| probe.releases() == 1);
    let checks = [
        (recorded == status && !message.is_empty(), format!("the last error is {recorded}, {message:?}")),
        (!arguments.written().contains(&true), "it wrote a result".into()),
        (is_released, "it did not release the user data once".into()),
        (before == after, format!("it changed\n{before}\ninto\n{after}")),
    ];
    checks.into_iter().filter(|(holds, _)| !holds).map(|(_, fault)| fault).collect()
}

/// Makes a call from within a provider, and checks that a failed one gave no modifier.
fn in_provider(arguments: &Arguments, call: impl Fn(&Arguments, *const tally_query) -> tally_status) -> tally_status {
    unsafe extern "C" fn provide(user: *mut c_void, query: *const tally_query) -> tally_status {
        (*user.cast::<&dyn Fn(*const tally_query)>())(query);
        TALLY_OK
    }
    let (world, bank, status) = (arguments.own.good(Kind::World), name("bank"), Cell::new(TALLY_OK));
    let mut action: &dyn Fn(*const tally_query) = &|query| status.set(call(arguments, query));
    let user = (&raw mut action).cast();
    let provider = get(|out| unsafe { tally_attribute_attach(world, &bank, Some(provide), user, None, out) });
    let explanation = get(|out| unsafe { tally_attribute_explain(world, &bank, &name("speed"), out) });
    ok(tally_attribute_detach(world, provider));
    ok(tally_buffer_free(explanation.buffer));
    assert_eq!(explanation.modifier_count > 0, status.get() == TALLY_OK);
    status.get()
}

#[test]
fn a_bad_argument_gives_its_error_and_changes_nothing() {
    let (bench, exports) = (Bench::new(), header::exports());
    let foreign_before = bench.foreign.observe(bench.folder.path());
    let (mut faults, mut calls) = (Vec::new(), 0);
    for row in table::rows() {
        let plain = bench.try_call(&row, None);
        assert_eq!((plain.status, plain.faults), (TALLY_OK, vec![]), "the plain call to {}", row.export);
        for (number, Variation { parameter, label, status }) in plain.offered.into_iter().enumerate() {
            let mut trial = bench.try_call(&row, Some(number));
            if trial.status != status {
                trial.faults.push(format!("it gave status {}, not {status}", trial.status));
            } else if status == TALLY_OK && trial.save != plain.save {
                trial.faults.push("it did not do what the plain call does".into());
            }
            let place = format!("{}({}: {label})", row.export, exports[row.export][parameter]);
            faults.extend(trial.faults.iter().map(|fault| format!("{place}: {fault}")));
            calls += 1;
        }
    }
    println!("{calls} calls to {} exports", exports.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(bench.foreign.observe(bench.folder.path()), foreign_before);
    bench.foreign.end();
}

#[test]
fn the_table_varies_every_parameter_of_every_export_in_the_header() {
    let bench = Bench::new();
    let mut varied = Vec::new();
    for row in table::rows() {
        varied.extend(bench.try_call(&row, None).offered.iter().map(|variation| (row.export, variation.parameter)));
    }
    bench.foreign.end();
    // These have no wrong value.
    let is_free = |parameter: &str| {
        [
            "void",
            "uint32_t is_on",
            "uint32_t milliseconds",
            "void *user",
            "tally_release_fn release",
            "uint64_t ticks",
            "uint64_t holder",
        ]
        .contains(&parameter)
            || parameter.starts_with("int64_t ") && !parameter.contains('*')
    };
    let mut missing = Vec::new();
    for (export, parameters) in header::exports() {
        let unvaried =
            (0..).zip(parameters).filter(|&(at, parameter)| !is_free(parameter) && !varied.contains(&(export, at)));
        missing.extend(unvaried.map(|(_, parameter)| format!("{export}({parameter})")));
    }
    assert!(missing.is_empty(), "tests/abi/sweep/table.rs does not cover {missing:#?}");
}

#[test]
fn a_failed_step_is_named_by_its_position() {
    let world = create_world(0, DEFINITIONS);
    let good = step(TALLY_STEP_ADD, name("player"), name("gold"), int(1));
    let bad_steps = [
        tally_step { verb: u32::MAX, ..good },
        tally_step { entity: key(0), ..good },
        tally_step { item: name("unheard of"), ..good },
        tally_step { verb: TALLY_STEP_SPEND, value: int(9), ..good },
    ];
    for (bad, position) in bad_steps.into_iter().flat_map(|bad| [0, 1, 2].map(|position| (bad, position))) {
        let mut steps = [good; 3];
        steps[position] = bad;
        assert_ne!(unsafe { tally_world_apply(world, steps.as_ptr(), 3, 0, null_mut(), null_mut()) }, TALLY_OK);
        assert_eq!(last_error().step, position as i32);
    }
    ok(tally_world_destroy(world));
    assert_ne!(tally_world_destroy(world), TALLY_OK);
    assert_eq!(last_error().step, -1);
}

#[test]
fn an_output_array_may_not_overlap_another_array_except_exactly_the_amounts() {
    let (fixture, folder) = (Fixture::new(), tempfile::tempdir().unwrap());
    let (world, before) = (fixture.good(Kind::World), fixture.observe(folder.path()));
    let (mut entities, mut quantities) = ([fixture.good(Kind::Entity); 3], [fixture.good(Kind::Quantity); 3]);
    let (mut amounts, mut rates) = ([1_i64, 2, 3], [0; 3]);
    let (entities, quantities) = (entities.as_mut_ptr(), quantities.as_mut_ptr());
    let (amounts, rates) = (amounts.as_mut_ptr(), rates.as_mut_ptr());
    let add_into = |out| unsafe { tally_ledger_batch(world, TALLY_BATCH_ADD, entities, quantities, amounts, out, 2) };

    for out in [entities.cast(), quantities.wrapping_add(1).cast(), amounts.wrapping_add(1)] {
        assert_eq!(add_into(out), BAD_ARGUMENT);
    }
    for other in [rates, rates.wrapping_add(1)] {
        assert_eq!(unsafe { tally_consumption_read_all(world, rates, other, 2, null_mut()) }, BAD_ARGUMENT);
    }
    assert_eq!(fixture.observe(folder.path()), before);

    ok(add_into(amounts));
    assert_eq!(unsafe { items(amounts, 2) }, [101, 103]);
    fixture.end();
}
