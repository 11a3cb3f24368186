//! What the inspecting exports lend, field by field.

use std::ptr::null_mut;

use tally::ffi::*;

use crate::calls::*;

fn words<const N: usize>(texts: [tally_text; N]) -> String {
    texts.map(|text| unsafe { read(text) }).join("|")
}

#[test]
fn a_view_a_picker_and_a_diff_outlive_their_world() {
    unsafe {
        let world = create_world(0, r#"{"quantities": [{"id": "Gold", "category": "money", "displayName": "Coins"}]}"#);
        let inspector = get(|out| tally_inspector_create(world, out));
        let before = get(|out| tally_snapshot_create(world, out));
        ok(tally_ledger_add(world, &name("player"), &name("gold"), 5, null_mut()));
        let (after, wanted_hash) = (get(|out| tally_snapshot_create(world, out)), hash(world));
        let look = tally_look { size: size::<tally_look>(), time: 2.5, ..Default::default() };
        let view = get(|out| tally_inspector_look(inspector, &look, out));
        let picker = get(|out| tally_id_choices(world, TALLY_STORE_LEDGER, &text("coins"), out));
        ok(tally_world_destroy(world));
        assert_eq!(tally_inspector_clear(inspector), TALLY_ERROR_INVALID_HANDLE);
        ok(tally_inspector_destroy(inspector));

        let ([row], [line]) = (items(view.rows, view.row_count), items(view.recent, view.recent_count)) else {
            panic!()
        };
        assert_eq!(words([row.entity, row.item, row.label, row.text, row.detail]), "player|Gold|player / Gold|5|money");
        assert_eq!((row.store, row.kind, row.is_stored, view.total), (TALLY_STORE_LEDGER, TALLY_VALUE_INT, 1, 1));
        assert_eq!(words([line.entity, line.item, line.old_text, line.new_text, line.cause]), "player|Gold|0|5|add");
        assert_eq!((line.count, line.time), (1, 2.5));
        let [choice] = items(picker.choices, picker.count) else { panic!() };
        assert_eq!(words([choice.name, choice.display_name]), "Gold|Coins");

        assert_eq!(get(|out| tally_snapshot_hash(after, out)), wanted_hash);
        let diff = get(|out| tally_snapshot_diff(before, after, 0, out));
        let [own] = items(diff.differences, diff.count) else { panic!() };
        assert_eq!(words([own.entity, own.item, own.field, own.text]), "player|gold||ledger player / gold: unset -> 5");
        assert_eq!((own.old_value.kind, own.new_value.integer, diff.total), (TALLY_VALUE_NONE, 5, 1));
        [view.buffer, picker.buffer, diff.buffer].into_iter().for_each(|buffer| ok(tally_buffer_free(buffer)));
        [before, after].into_iter().for_each(|snapshot| ok(tally_snapshot_destroy(snapshot)));
    }
}
