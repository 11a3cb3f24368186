//! The arguments of sections, slots and tasks.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use tally::ffi::*;
use tally::limits;

use super::arguments::{Arguments, BAD_ARGUMENT};
use super::fixture::Kind;
use crate::calls::*;

pub unsafe extern "C" fn own(_user: *mut c_void, _request: u32, _payload: *const tally_payload) -> tally_status {
    TALLY_OK
}

pub extern "C" fn end_task(task: tally_task) -> tally_status {
    ok(tally_task_wait_all());
    unsafe { tally_task_finish(task, null_mut(), null_mut()) }
}

impl Arguments<'_> {
    pub fn file_options(&self) -> u32 {
        self.bits(TALLY_LOAD_LATER_GAME, "TALLY_LOAD_")
    }

    pub fn load_options(&self) -> u32 {
        self.vary(self.file_options(), [("a backup with no file", TALLY_LOAD_BACKUP, BAD_ARGUMENT)])
    }

    pub fn text_payload(&self) -> tally_payload {
        let data = self.encoded("seven", limits::SECTION_BYTES, TALLY_ERROR_INVALID_TEXT);
        tally_payload { kind: self.constant(TALLY_PAYLOAD_TEXT, "TALLY_PAYLOAD_"), data }
    }

    pub fn bytes_payload(&self) -> tally_payload {
        tally_payload { kind: TALLY_PAYLOAD_BYTES, data: self.bytes(limits::SECTION_BYTES) }
    }

    fn bytes(&self, limit: usize) -> tally_text {
        let good = self.kept_text(&[0, 0xFF]);
        let variations = [
            ("bytes as UTF-16", tally_text { encoding: TALLY_UTF16, length: 1, ..good }, BAD_ARGUMENT),
            ("null bytes", tally_text { data: null(), ..good }, BAD_ARGUMENT),
            ("too many bytes", tally_text { length: limit as u32 + 1, ..good }, TALLY_ERROR_LIMIT),
        ];
        self.vary(good, variations)
    }

    /// The first is always good, so a failure has something to leave undone.
    pub fn parts(&self) -> *const tally_part {
        let reset = tally_part { store: TALLY_STORE_FLAGS, ..Default::default() };
        let store = self.constant(TALLY_STORE_SECTIONS, "TALLY_STORE_");
        let section = tally_part { store, name: self.text("chests"), payload: self.text_payload() };
        let payload = tally_payload { kind: TALLY_PAYLOAD_TEXT, data: text("{") };
        let damaged = tally_part { store: TALLY_STORE_LEDGER, payload, ..reset };
        let others = [("damaged", damaged, TALLY_ERROR_DAMAGED_SAVE), ("repeated", reset, BAD_ARGUMENT)];
        self.array(&[reset, self.vary(section, others)])
    }

    /// A folder that has the slot `one`.
    pub fn slots(&self) -> *const tally_text {
        self.one(self.text(&self.folder_with_slot()))
    }

    fn folder_with_slot(&self) -> String {
        let (folder, world) = (self.folder.join("slots"), create_world(0, "{}"));
        if !folder.join("one.tally").exists() {
            ok(unsafe { tally_slot_save(world, &text(folder.to_str().unwrap()), &text("one"), null(), null_mut()) });
        }
        ok(tally_world_destroy(world));
        folder.to_str().unwrap().into()
    }

    pub fn slot_header(&self) -> tally_slot_header {
        tally_slot_header {
            size: self.size::<tally_slot_header>(),
            rotation: self.vary(2, [("an absurd rotation", u32::MAX, TALLY_ERROR_LIMIT)]),
            title: self.text("The mill"),
            saved_at: 1,
            fields: self.array(&[tally_field { name: self.text("weather"), value: self.string_value() }]),
            field_count: self.count(1),
            thumbnail: self.bytes(limits::SLOT_HEADER_BYTES),
        }
    }

    /// A load of the slot `one`.
    pub fn task(&self) -> tally_task {
        let (world, folder) = (self.own.good(Kind::World), self.folder_with_slot());
        let begin = || get(|out| unsafe { tally_task_load(world, &text(&folder), &text("one"), 0, out) });
        self.new_handle(begin, tally_task_destroy)
    }
}
