//! A good call to each export. A new export needs a row here, and nothing else.

use std::ptr::{null, null_mut};

use tally::ffi::*;

use super::arguments::{Arguments, BAD_ARGUMENT};
use super::fixture::FLAG_STRING;
use super::fixture::Kind::*;
use super::saves::{end_task, own};
use super::{Row, in_provider};
use crate::calls::*;
use crate::header;
use crate::probe::{combine, on_change, on_log, provide, release};

macro_rules! rows {
    ($a:ident: $($export:ident($($argument:expr),*);)*) => {
        vec![$(Row {
            export: stringify!($export),
            call: Box::new(move |$a: &Arguments| call!($a: $export($($argument),*))),
        }),*]
    };
}

macro_rules! call {
    ($a:ident: $export:ident($($argument:expr),*)) => {{
        #[allow(unused_unsafe, reason = "an export that takes no pointer is safe")]
        let status = unsafe { $export($($a.parameter($argument)),*) };
        status
    }};
}

pub fn rows() -> Vec<Row> {
    [
        general(),
        world(),
        ledger(),
        flags(),
        consumption(),
        attributes(),
        effects(),
        steps(),
        saves(),
        sections(),
        slots(),
        inspecting(),
        pulls(),
        replication(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn general() -> Vec<Row> {
    rows! { a:
        tally_abi_version(a.out());
        tally_error_get(a.out());
        tally_error_set(a.one(a.text("out of mana")));
        tally_buffer_free(a.id(Buffer));
        tally_id_fold(a.one(a.text(" Größe ")), a.lent());
        tally_host_create(a.function(Some(on_log)), a.user(), Some(release), a.created(tally_host_shutdown));
        tally_host_shutdown(a.id(Host));
    }
}

fn world() -> Vec<Row> {
    rows! { a:
        tally_world_create(a.id_or_zero(Host), a.created(tally_world_destroy));
        tally_world_destroy(a.world());
        tally_world_reset(a.world(), a.store());
        tally_world_reset_keeping(a.world(), a.array(&[a.new_name("weather")]), a.count(1));
        tally_world_define(a.world(), a.definitions());
        tally_world_define_file(a.world(), a.existing_path("definitions.json"));
        tally_world_define_named(a.world(), a.one(a.text("game")), a.definitions());
        tally_world_check_definitions(a.world(), a.one(a.text("game")), a.one(text("{}")), a.lent());
        tally_world_set_fields(a.world(), a.defined_store(), a.of(Quantity), a.own_fields(), a.count(2));
        tally_world_get_fields(a.world(), a.defined_store(), a.of(Quantity), a.lent());
        tally_world_get_field(a.world(), a.defined_store(), a.of(Quantity), a.one(a.text("weight")), a.out());
        tally_world_get_field_as(a.world(), a.defined_store(), a.of(Quantity), a.one(a.text("none")),
            a.constant(TALLY_VALUE_INT, "TALLY_VALUE_"), a.one(a.string_value()), a.out());
        tally_entity_key(a.world(), a.one(a.new_name("Zoë")), a.out());
        tally_entity_name(a.world(), a.id(Entity), a.lent());
        tally_entity_reset(a.world(), a.to(Entity));
        tally_entity_remove(a.world(), a.to(Entity));
        tally_world_subscribe(
            a.world(), a.filter(), a.function(Some(on_change)), a.user(), Some(release), a.optional_out());
        tally_world_subscribe(a.world(), a.prefix_filter(), Some(on_change), a.user(), Some(release), null_mut());
        tally_world_subscribe(a.world(), a.observing_filter(), Some(on_change), a.user(), Some(release), null_mut());
        tally_world_unsubscribe(a.world(), a.id(Subscription));
        tally_world_bind_thread(a.world());
        tally_world_unbind_thread(a.world());
        tally_world_dispatch(a.world());
    }
}

fn ledger() -> Vec<Row> {
    rows! { a:
        tally_ledger_define(a.world(), a.quantity_definition(), a.optional_out());
        tally_ledger_key(a.world(), a.registered_id(Quantity), a.out());
        tally_ledger_find(a.world(), a.sought(Quantity), a.out());
        tally_ledger_describe(a.world(), a.of(Quantity), a.out(), a.lent());
        tally_ledger_registered(a.world(), a.optional(a.text("money")), a.lent());
        tally_ledger_get(a.world(), a.of(Entity), a.of(Quantity), a.out());
        tally_ledger_try_get(a.world(), a.of(Entity), a.sought(Quantity), a.out(), a.out());
        tally_ledger_set(a.world(), a.to(Entity), a.of(Quantity), 1, a.optional_out());
        tally_ledger_add(a.world(), a.to(Entity), a.of(Quantity), 1, a.optional_out());
        tally_ledger_try_spend(a.world(), a.to(Entity), a.of(Quantity), a.amount(), a.out());
        tally_ledger_transfer(a.world(), a.to(Entity), &name("bank"), a.of(Quantity), a.amount(), a.out());
        tally_ledger_transfer(a.world(), &name("player"), a.to(Entity), &name("gold"), 1, a.out());
        tally_ledger_reset(a.world(), a.to(Entity), a.of(Quantity), a.optional_out());
        tally_ledger_touched(a.world(), a.optional(a.reference(Entity)), a.lent());
        tally_ledger_entities(a.world(), a.lent());
        tally_ledger_column(a.world(), a.of(Quantity), a.lent());
        tally_ledger_batch(a.world(), a.constant(TALLY_BATCH_ADD, "TALLY_BATCH_"), a.keys(Entity), a.keys(Quantity),
            a.array(&[1, 2]), a.scratch_array(&[0, 0], TALLY_OK), a.count(2));
        tally_ledger_batch(a.world(), TALLY_BATCH_GET, a.keys(Entity), a.keys(Quantity),
            null(), a.scratch_array(&[0, 0], BAD_ARGUMENT), a.count(2));
        tally_ledger_batch(a.world(), TALLY_BATCH_SET, a.keys(Entity), a.keys(Quantity),
            a.array(&[1, 2]), null_mut(), a.count(2));
        tally_ledger_batch(a.world(), TALLY_BATCH_SPEND, a.keys(Entity), a.keys(Quantity),
            a.array(&[1, a.vary(a.amount(), [("too much", 100, TALLY_ERROR_DECLINED)])]), null_mut(), a.count(2));
    }
}

fn flags() -> Vec<Row> {
    let length = FLAG_STRING.len() as u32;
    let short = [0, length].map(|capacity| ("too short", capacity, TALLY_ERROR_SHORT_BUFFER));
    rows! { a:
        tally_flag_key(a.world(), a.one(a.new_name("quest")), a.out());
        tally_flag_get(a.world(), a.of(Flag), a.out(), a.room(length + 1), a.vary(length + 1, short));
        tally_flag_set(a.world(), a.to(Flag), a.one(a.string_value()), a.optional_out());
        tally_flag_set(a.world(), a.to(Flag), a.one(float(a.finite(0.5, BAD_ARGUMENT))), null_mut());
        tally_flag_list(a.world(), a.lent());
        tally_flag_define(a.world(), a.flag_definition());
        tally_flag_describe(a.world(), a.declared_flag(), a.out(), a.lent());
        tally_flag_is_declared(a.world(), a.of(Flag), a.out());
        tally_flag_is_set(a.world(), a.of(Flag), a.out());
        tally_flag_set_declared_only(a.world(), 1);
        tally_flag_select(a.world(), a.optional(a.new_name("weather")), a.bits(0, "TALLY_SELECT_"), a.lent());
    }
}

fn consumption() -> Vec<Row> {
    let short = [0, 1].map(|capacity| ("too short", capacity, TALLY_ERROR_SHORT_BUFFER));
    rows! { a:
        tally_consumption_define(a.world(), a.resource_definition(), a.optional_out());
        tally_consumption_key(a.world(), a.registered_id(Resource), a.out());
        tally_consumption_find(a.world(), a.sought(Resource), a.out());
        tally_consumption_registered(a.world(), a.lent());
        tally_consumption_configure(a.world(), a.settings());
        tally_consumption_describe(a.world(), a.out());
        tally_consumption_add(a.world(), a.of(Resource), 1);
        tally_consumption_add_all(a.world(), a.array(&[1, 2, 3]), a.resource_count());
        tally_consumption_get(a.world(), a.of(Resource), a.out());
        tally_consumption_get_counter(a.world(), a.of(Resource), a.out());
        tally_consumption_set_counter(a.world(), a.of(Resource), a.counter());
        tally_consumption_read_all(
            a.world(), a.out_array(2), a.out_array(2), a.vary(a.count(2), short), a.optional_out());
        tally_consumption_load_arrays(a.world(), a.array(&[1, 2, 3]), a.array(&[4, 5, 6]), a.resource_count());
        tally_consumption_update(a.world());
        tally_consumption_advance(a.world(), 9000, a.optional_out());
        tally_consumption_ticks_until_update(a.world(), a.out());
    }
}

fn attributes() -> Vec<Row> {
    let mut rows = rows! { a:
        tally_attribute_define(a.world(), a.attribute_definition(), a.optional_out());
        tally_attribute_key(a.world(), a.registered_id(Attribute), a.out());
        tally_attribute_find(a.world(), a.sought(Attribute), a.out());
        tally_attribute_describe(a.world(), a.of(Attribute), a.out(), a.lent());
        tally_attribute_registered(a.world(), a.lent());
        tally_attribute_bounds_first(a.world(), a.lent());
        tally_attribute_get_base(a.world(), a.of(Entity), a.of(Attribute), a.out());
        tally_attribute_set_base(
            a.world(), a.to(Entity), a.of(Attribute), a.finite(1.0, BAD_ARGUMENT), a.optional_out());
        tally_attribute_add_base(
            a.world(), a.to(Entity), a.of(Attribute), a.finite(1.0, BAD_ARGUMENT), a.optional_out());
        tally_attribute_add_base_single(
            a.world(), a.to(Entity), a.of(Attribute), a.finite(1.0, BAD_ARGUMENT) as f32, a.optional_out());
        tally_attribute_reset_base(a.world(), a.to(Entity), a.of(Attribute), a.optional_out());
        tally_attribute_touched(a.world(), a.optional(a.reference(Entity)), a.lent());
        tally_attribute_entities(a.world(), a.lent());
        tally_attribute_is_dirty(a.world(), a.out());
        tally_attribute_is_entity_dirty(a.world(), a.of(Entity), a.out());
        tally_attribute_get(a.world(), a.of(Entity), a.of(Attribute), a.out());
        tally_attribute_explain(a.world(), a.of(Entity), a.of(Attribute), a.lent());
        tally_attribute_attach(
            a.world(), a.to(Entity), a.function(Some(provide)), a.user(), Some(release), a.optional_out());
        tally_attribute_detach(a.world(), a.id(Provider));
        tally_attribute_set_combiner(a.world(), a.optional(a.written_ref(Entity)),
            a.vary(Some(combine), [("null, to clear it", None, TALLY_OK)]), a.user(), Some(release));
        tally_attribute_set_parent(a.world(), a.to(Entity), &name("bank"));
        tally_attribute_set_parent(a.world(), &name("bank"),
            a.optional(a.vary(a.written_ref(Entity), [("itself", name("bank"), TALLY_ERROR_CYCLE)])));
    };
    let contribute = |a: &Arguments, query: *const tally_query| {
        let wrong =
            [("null", null(), BAD_ARGUMENT), ("a copy", a.keep(&[unsafe { *query }]).cast_const(), BAD_ARGUMENT)];
        call!(a: tally_attribute_contribute(a.vary(query, wrong), a.modifiers(), a.count(2)))
    };
    rows.push(Row { export: "tally_attribute_contribute", call: Box::new(move |a| in_provider(a, contribute)) });
    rows
}

fn effects() -> Vec<Row> {
    rows! { a:
        tally_effect_define(a.world(), a.effect_definition(), a.optional_out());
        tally_effect_key(a.world(), a.registered_id(Effect), a.out());
        tally_effect_find(a.world(), a.sought(Effect), a.out());
        tally_effect_describe(a.world(), a.of(Effect), a.out(), a.lent());
        tally_effect_registered(a.world(), a.lent());
        tally_effect_apply(a.world(), a.to(Entity), a.of(Effect), a.application(), a.optional_out());
        tally_effect_remove(
            a.world(), a.optional(a.written_ref(Entity)), a.optional(a.reference(Effect)), null(), a.optional_out());
        tally_effect_remove(a.world(), null(), null(), a.one(a.text("a potion")), a.optional_out());
        tally_effect_get(a.world(), a.of(Entity), a.of(Effect), a.out());
        tally_effect_list(a.world(), a.optional(a.reference(Entity)), a.lent());
        tally_attribute_settle(a.world(), a.to(Entity));
        tally_world_advance(a.world(), a.time(2.5, BAD_ARGUMENT), a.time(1e9, BAD_ARGUMENT), a.optional_out());
    }
}

fn pulls() -> Vec<Row> {
    let mut rows = rows! { a:
        tally_world_versions(a.world(), a.out());
        tally_world_remember(a.world(), a.remembered(TALLY_STORE_LEDGER), a.of(Entity),
            a.optional(a.reference(Quantity)), a.memo(), a.out());
        tally_world_remember(a.world(), TALLY_STORE_ATTRIBUTES, a.of(Entity), null(), a.memo(), a.out());
        tally_world_remember(a.world(), TALLY_STORE_FLAGS, null(), a.of(Flag), a.memo(), a.out());
        tally_world_pull(a.world(),
            a.vary(a.bits(TALLY_PULL_DISPATCH, "TALLY_PULL_"), [("no turn", 0, BAD_ARGUMENT)]), a.out());
        tally_attribute_plan(a.world(), a.of(Entity), a.of(Attribute), a.lent());
        tally_attribute_report(a.world(), a.of(Entity), a.of(Attribute),
            a.constant(TALLY_REPORT_COMBINED, "TALLY_REPORT_"),
            a.finite(1.0, TALLY_ERROR_CALLBACK_FAILED), null(), a.out());
        tally_attribute_report(a.world(), a.of(Entity), a.of(Attribute), TALLY_REPORT_PROVIDER_FAILED,
            0.0, a.one(a.text("out of mana")), a.out());
    };
    // Each of these leaves its thread with something to finish.
    let mut pulled = |export, write: Box<dyn Fn(&Arguments) -> tally_status>| {
        let call = move |a: &Arguments| {
            let status = write(a);
            let pull = || try_get(|out| unsafe { tally_world_pull(a.own.good(World), 0, out) });
            while status == TALLY_OK && pull().is_ok_and(|call| call.subscription != 0) {}
            status
        };
        rows.push(Row { export, call: Box::new(call) });
    };
    let of_ledger = [TALLY_STEP_SET, TALLY_STEP_ADD, TALLY_STEP_SPEND, TALLY_STEP_RESET].map(|verb| (verb, Quantity));
    let of_bases = [TALLY_STEP_SET_BASE, TALLY_STEP_ADD_BASE, TALLY_STEP_ADD_BASE_SINGLE, TALLY_STEP_RESET_BASE];
    for (verb, item) in of_ledger.into_iter().chain(of_bases.map(|verb| (verb, Attribute))) {
        let bits = move |a: &Arguments| match verb {
            TALLY_STEP_SPEND => a.amount().cast_unsigned(),
            TALLY_STEP_SET_BASE | TALLY_STEP_ADD_BASE | TALLY_STEP_ADD_BASE_SINGLE => {
                a.finite(1.0, BAD_ARGUMENT).to_bits()
            }
            _ => 1,
        };
        pulled(
            "tally_world_write",
            Box::new(
                move |a| call!(a: tally_world_write(a.world(), a.written_verb(verb), a.to(Entity), a.id(item), bits(a), a.out())),
            ),
        );
    }
    pulled(
        "tally_world_write_within",
        Box::new(|a| {
            call!(a: tally_world_write_within(a.world(), a.written_verb(TALLY_STEP_SET_BASE), a.to(Entity),
            a.id(Attribute), a.finite(1.0, BAD_ARGUMENT), a.optional([0.0f64; 2]).cast(), a.out()))
        }),
    );
    pulled(
        "tally_world_write_transfer",
        Box::new(|a| {
            call!(a: tally_world_write_transfer(a.world(), a.bits(TALLY_WRITE_BRIEFS, "TALLY_WRITE_"),
            a.one([a.written_ref(Entity), a.written_ref(Entity)]).cast(), a.id(Quantity), a.amount(), a.out(), a.out()))
        }),
    );
    pulled(
        "tally_world_write_flag",
        Box::new(|a| {
            call!(a: tally_world_write_flag(a.world(), a.constant(TALLY_VALUE_STRING, "TALLY_VALUE_"), a.to(Flag), 0,
            a.flag_write(), a.out()))
        }),
    );
    pulled(
        "tally_world_write_flag",
        Box::new(|a| {
            call!(a: tally_world_write_flag(a.world(), TALLY_VALUE_FLOAT | TALLY_WRITE_BRIEFS, a.to(Flag),
            a.finite(0.5, BAD_ARGUMENT).to_bits(), a.one(tally_flag_write::default()), a.out()))
        }),
    );
    let begin = |a: &Arguments| {
        let tag = || a.vary(a.own.good(Entity), [("ended", a.own.stale(Entity).unwrap(), TALLY_OK)]);
        let status = call!(a: tally_attribute_begin(a.world(), tag(), a.id(Attribute)));
        if status == TALLY_OK { tally_attribute_end(a.own.good(World)) } else { status }
    };
    let end = |a: &Arguments| {
        ok(tally_attribute_begin(a.own.good(World), a.own.good(Entity), a.own.good(Attribute)));
        let status = call!(a: tally_attribute_end(a.world()));
        assert_eq!(tally_attribute_end(a.own.good(World)) == TALLY_OK, status != TALLY_OK);
        status
    };
    rows.push(Row { export: "tally_attribute_begin", call: Box::new(begin) });
    rows.push(Row { export: "tally_attribute_end", call: Box::new(end) });
    rows
}

fn steps() -> Vec<Row> {
    let with_verb = |verb| {
        rows! { a:
            tally_world_apply(a.world(), a.steps(verb), a.count(2), a.bits(0, "TALLY_APPLY_"),
                a.out_array(2), a.optional_lent());
        }
    };
    header::constants("TALLY_STEP_").into_values().flat_map(with_verb).collect()
}

fn saves() -> Vec<Row> {
    rows! { a:
        tally_world_save(a.world(), a.store(), a.lent());
        tally_world_save_compact(a.world(), a.lent());
        tally_world_load(a.world(), a.store(), a.save(), a.load_options(), a.optional_lent());
        tally_world_save_file(a.world(), a.new_path());
        tally_world_load_file(a.world(), a.existing_path("save.json"), a.file_options(), a.optional_lent());
        tally_save_inspect(a.save(), a.out());
        tally_save_inspect_file(a.existing_path("save.json"), a.out());
        tally_world_get_game_version(a.world(), a.out());
        tally_world_set_game_version(a.world(), 2);
        tally_kept_aside_list(a.world(), a.store(), a.optional(a.text("gems")), a.lent());
        tally_kept_aside_take(a.world(), a.store(), a.optional(a.text("gems")), a.lent());
        tally_world_purge(a.world(), a.optional_out());
        tally_world_rename_entity(a.world(), a.one(a.new_name("hero")), a.one(a.new_name("player")));
        tally_world_rename_flag(a.world(), a.one(a.new_name("sky")), a.one(a.new_name("weather")));
        tally_world_hash(a.world(), a.out());
        tally_snapshot_create(a.world(), a.created(tally_snapshot_destroy));
        tally_snapshot_capture(a.world(), a.own_snapshot());
        tally_snapshot_rollback(a.world(), a.own_snapshot());
        tally_snapshot_save(a.id(Snapshot), a.lent());
        tally_snapshot_save_compact(a.id(Snapshot), a.lent());
        tally_snapshot_save_file(a.id(Snapshot), a.new_path());
        tally_snapshot_destroy(a.id(Snapshot));
    }
}

fn sections() -> Vec<Row> {
    let section = |a: &Arguments| a.one(a.text("chests"));
    rows! { a:
        tally_section_set(a.world(), a.one(a.new_name("chests")), a.one(a.text_payload()));
        tally_section_set(a.world(), &text("map"), a.one(a.bytes_payload()));
        tally_section_list(a.world(), a.optional(a.text("chests")), a.lent());
        tally_section_own(a.world(), a.one(a.new_name("chests")), 7,
            a.function(Some(own)), a.user(), Some(release));
        tally_section_disown(a.world(), section(a), a.optional_out());
        tally_section_is_owned(a.world(), section(a), a.out());
        tally_world_save_parts(a.world(), a.vary(2, [("no store", 1 << 31, BAD_ARGUMENT)]), a.lent());
        tally_world_load_parts(a.world(), a.parts(), a.count(2), a.load_options(), a.optional_lent());
    }
}

fn slots() -> Vec<Row> {
    let (one, two) = (|a: &Arguments| a.one(a.text("one")), |a: &Arguments| a.one(a.text("two")));
    let missing = |a: &Arguments| a.one(a.vary(a.text("one"), [("missing", text("none"), TALLY_ERROR_FILE_NOT_FOUND)]));
    rows! { a:
        tally_slot_save(a.world(), a.slots(), two(a), a.optional(a.slot_header()), a.optional_lent());
        tally_slot_load(a.world(), a.slots(), missing(a), a.file_options(), a.optional_lent());
        tally_slot_load_latest(a.world(), a.slots(), a.optional_lent(), a.optional_lent());
        tally_slot_list(a.slots(), a.optional(a.text("one")), a.lent());
        tally_slot_copy(a.slots(), missing(a), two(a));
        tally_slot_delete(a.slots(), one(a), a.optional_out());
        tally_task_save(a.world(), a.slots(), a.vary(a.optional(a.text("two")), [("a header for a file", null(), BAD_ARGUMENT)]),
            a.optional(a.slot_header()), a.created(end_task));
        tally_task_load(a.world(), a.slots(), a.optional(a.text("one")), a.file_options(), a.created(end_task));
        tally_task_flush(a.slots(), a.created(end_task));
        tally_task_wait(a.task(), u32::MAX, a.optional_out());
        tally_task_finish(a.task(), a.optional_lent(), a.optional_lent());
        tally_task_destroy(a.task());
    }
}

fn inspecting() -> Vec<Row> {
    rows! { a:
        tally_inspector_create(a.world(), a.created(tally_inspector_destroy));
        tally_inspector_destroy(a.inspector());
        tally_inspector_look(a.inspector(), a.look(), a.lent());
        tally_inspector_clear(a.inspector());
        tally_value_edit(
            a.world(), a.store_of_value(), a.one(a.new_name("bank")), a.registered_id(Quantity), a.typed("7", "1.5"));
        tally_value_reset(a.world(), a.store_of_value(), a.one(a.new_name("player")), a.registered_id(Quantity));
        tally_value_explain(
            a.world(), a.store_of_value(), a.one(a.text("player")), a.registered_id(Quantity), a.lent());
        tally_id_choices(a.world(), a.store(), a.one(a.text("gold")), a.lent());
        tally_id_constants(
            a.world(), a.constant(TALLY_LANGUAGE_CPP, "TALLY_LANGUAGE_"), a.typed("Game.Ids", "class"), a.lent());
        tally_snapshot_hash(a.id(Snapshot), a.out());
        tally_snapshot_diff(a.id(Snapshot), a.id(Snapshot), a.limit(), a.lent());
        tally_save_diff(a.save(), a.save(), a.limit(), a.lent());
    }
}

fn replication() -> Vec<Row> {
    rows! { a:
        tally_feed_create(a.world(), a.out());
        tally_feed_destroy(a.world(), a.feed());
        tally_feed_next(a.world(), a.feed(), a.lent());
        tally_feed_mark_delivered(a.world(), a.feed());
        tally_feed_set_visible(a.world(), a.feed(), a.entity_scope(), a.vary(0, [("shown", 2, TALLY_OK)]));
        tally_feed_set_visible(a.world(), a.feed(), a.prefix_scope(), 0);
        tally_feed_set_visible(a.world(), a.feed(), a.one(tally_scope { store: a.store(), ..Default::default() }), 0);
        tally_replica_create(a.world(), a.out());
        tally_replica_destroy(a.world(), a.replica());
        tally_replica_apply(a.world(), a.replica(), a.message(), a.out());
        tally_world_is_replica(a.world(), a.out());
    }
    .into_iter()
    .chain([Row {
        export: "tally_feed_acknowledge",
        call: Box::new(|a| {
            let feed = a.good_feed();
            call!(a: tally_feed_acknowledge(a.world(), a.varied_feed(feed), a.answer(feed)))
        }),
    }])
    .collect()
}
