// A game for the browser's tests to call. A call that can fail gives its error, or else an empty string.

#include <emscripten.h>
#include <stdio.h>
#include <stdlib.h>

#include "tally.h"

enum { MOST_TASKS = 64 };

static tally_world world;
static tally_task tasks[MOST_TASKS];
static int task_count;

static const char *outcome(tally_status status) {
    tally_error error;
    tally_error_get(&error);
    return status == TALLY_OK ? "" : error.message.data;
}

static void check(tally_status status) {
    if (status != TALLY_OK) {
        fprintf(stderr, "%s\n", outcome(status));
        abort();
    }
}

static int keep(tally_status begun) {
    check(begun);
    return task_count++;
}

// In place of libc's. Their struct differs between Emscripten's versions, so the library must call none of them.
int stat(const char *path, void *found) { abort(); }
int lstat(const char *path, void *found) { abort(); }
int fstat(int file, void *found) { abort(); }

// Rust's libraries read the clock into the stack, and what an old Emscripten leaves unwritten must not count.
__attribute__((noinline)) static void soil_stack(void) {
    volatile char soil[32768];
    for (size_t at = 0; at < sizeof soil; at++) {
        soil[at] = 0x7f;
    }
}

int main(void) {
    soil_stack();
    check(tally_world_create(0, &world));
    check(tally_world_define(world, TALLY_TEXT("{\"quantities\": [{\"id\": \"gold\"}]}")));
    puts("started");
    emscripten_exit_with_live_runtime();
}

EMSCRIPTEN_KEEPALIVE int gold(void) {
    int64_t value;
    check(tally_ledger_get(world, TALLY_NAME("player"), TALLY_NAME("gold"), &value));
    return (int)value;
}

EMSCRIPTEN_KEEPALIVE void set_gold(int value) {
    check(tally_ledger_set(world, TALLY_NAME("player"), TALLY_NAME("gold"), value, NULL));
}

// Makes later saves larger, with bytes that do not compress.
EMSCRIPTEN_KEEPALIVE void set_ballast(uint32_t length) {
    char *bytes = malloc(length + 1);
    for (uint32_t at = 0; at < length; at++) {
        bytes[at] = (char)(rand() >> 8);
    }
    const tally_payload payload = {TALLY_PAYLOAD_BYTES, {bytes, length, TALLY_UTF8}};
    check(tally_section_set(world, TALLY_TEXT("ballast"), &payload));
    free(bytes);
}

EMSCRIPTEN_KEEPALIVE const char *save_file(const char *path) {
    return outcome(tally_world_save_file(world, TALLY_TEXT(path)));
}

EMSCRIPTEN_KEEPALIVE const char *load_file(const char *path) {
    return outcome(tally_world_load_file(world, TALLY_TEXT(path), TALLY_LOAD_REPLACE, NULL));
}

EMSCRIPTEN_KEEPALIVE const char *save_slot(const char *folder, const char *name) {
    return outcome(tally_slot_save(world, TALLY_TEXT(folder), TALLY_TEXT(name), NULL, NULL));
}

EMSCRIPTEN_KEEPALIVE const char *copy_slot(const char *folder, const char *from, const char *to) {
    return outcome(tally_slot_copy(TALLY_TEXT(folder), TALLY_TEXT(from), TALLY_TEXT(to)));
}

EMSCRIPTEN_KEEPALIVE const char *delete_slot(const char *folder, const char *name) {
    return outcome(tally_slot_delete(TALLY_TEXT(folder), TALLY_TEXT(name), NULL));
}

// As JSON, with the time of each slot that is sound, and 0 for any other.
EMSCRIPTEN_KEEPALIVE const char *list_slots(const char *folder) {
    static char json[1024];
    tally_slots list;
    check(tally_slot_list(TALLY_TEXT(folder), NULL, &list));
    char *end = json + sprintf(json, "{");
    for (const tally_slot *slot = list.slots; slot < list.slots + list.count; slot++) {
        end += sprintf(end, "%s\"%.*s\": %lld", slot == list.slots ? "" : ",", (int)slot->name.length, slot->name.data,
                       slot->condition == TALLY_SLOT_SOUND ? slot->header.saved_at : 0);
    }
    sprintf(end, "}");
    check(tally_buffer_free(list.buffer));
    return json;
}

// Each of these gives the number of a task.

EMSCRIPTEN_KEEPALIVE int begin_save_file(const char *path) {
    return keep(tally_task_save(world, TALLY_TEXT(path), NULL, NULL, &tasks[task_count]));
}

EMSCRIPTEN_KEEPALIVE int begin_save(const char *folder, const char *name) {
    return keep(tally_task_save(world, TALLY_TEXT(folder), TALLY_TEXT(name), NULL, &tasks[task_count]));
}

EMSCRIPTEN_KEEPALIVE int begin_load(const char *folder, const char *name) {
    return keep(tally_task_load(world, TALLY_TEXT(folder), TALLY_TEXT(name), TALLY_LOAD_REPLACE, &tasks[task_count]));
}

EMSCRIPTEN_KEEPALIVE int begin_flush(const char *folder) {
    return keep(tally_task_flush(TALLY_TEXT(folder), &tasks[task_count]));
}

EMSCRIPTEN_KEEPALIVE int is_ready(int task, uint32_t milliseconds) {
    uint32_t ready;
    check(tally_task_wait(tasks[task], milliseconds, &ready));
    return (int)ready;
}

EMSCRIPTEN_KEEPALIVE const char *finish(int task) { return outcome(tally_task_finish(tasks[task], NULL, NULL)); }
