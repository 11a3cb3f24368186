// Slots: saves by name with what a load menu shows, autosaves in the background, and the game's own data in each.

#include "demo.h"

static const char section[] = "chests";

// State of the game's own, which lives outside Tally.
typedef struct chests {
    tally_world world;
    char opened;
} chests;

static tally_status keep_chests(void *user, uint32_t request, const tally_payload *payload) {
    chests *own = user;
    if (request == TALLY_SECTION_CAPTURE) {
        const tally_payload now = {TALLY_PAYLOAD_BYTES, {&own->opened, 1, TALLY_UTF8}};
        return tally_section_set(own->world, TALLY_TEXT(section), &now);
    }
    if (request == TALLY_SECTION_CHECK) {
        return payload->data.length == 1 ? TALLY_OK : TALLY_ERROR_CALLBACK_FAILED;
    }
    own->opened = 0;
    if (payload->kind != TALLY_PAYLOAD_NONE) {
        own->opened = payload->data.data[0];
    }
    return TALLY_OK;
}

static tally_slot_header header_of(const char *title, int64_t minute) {
    // A game leaves saved_at at 0 for the present time. Fixed times keep the demo's menu in one order.
    const tally_slot_header header = {.size = sizeof header, .title = tally_utf8(title), .saved_at = minute * 60000};
    return header;
}

static void autosave(tally_world world, const char *folder, const char *title, int64_t minute) {
    tally_slot_header header = header_of(title, minute);
    header.rotation = 2;
    tally_task task;
    check(tally_task_save(world, TALLY_TEXT(folder), TALLY_TEXT("auto"), &header, &task));

    // A game plays on here, and asks tally_task_wait each frame whether the task is ready.
    tally_string slot;
    check(tally_task_finish(task, NULL, &slot));
    printf("  \"%s\" is autosaved in the background, to %s\n", title, slot.text.data);
    check(tally_buffer_free(slot.buffer));
}

static void print_menu(const char *folder) {
    tally_slots menu;
    check(tally_slot_list(TALLY_TEXT(folder), NULL, &menu));
    puts("  The load menu");
    for (const tally_slot *slot = menu.slots; slot < menu.slots + menu.count; slot++) {
        printf("    %.*s: \"%.*s\", game version %" PRId64 "%s\n", SHOWN(slot->name), SHOWN(slot->header.title),
               slot->game_version, slot->header.thumbnail.length > 0 ? ", with a thumbnail" : "");
    }
    check(tally_buffer_free(menu.buffer));
}

void play_slots(tally_world world, const char *folder) {
    // Only the demo's own slots from an earlier run go.
    const char *const names[] = {"Slot 1", "auto-1", "auto-2"};
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        check(tally_slot_delete(TALLY_TEXT(folder), TALLY_TEXT(names[at]), NULL));
    }

    puts("\nSlots");
    chests own = {world, 3};
    check(tally_section_own(world, TALLY_TEXT(section), 0, keep_chests, &own, NULL));
    tally_slot_header header = header_of("The mill", 1);
    header.thumbnail = tally_utf8("P1 2 2 0 1 1 0"); // a 2 by 2 image
    check(tally_slot_save(world, TALLY_TEXT(folder), TALLY_TEXT("Slot 1"), &header, NULL));
    printf("  Saved to Slot 1, with %d chests open\n", own.opened);

    own.opened = 7;
    autosave(world, folder, "The bridge", 2);
    autosave(world, folder, "The forest", 3);
    autosave(world, folder, "The tower", 4);
    print_menu(folder);

    printf("  Loading Slot 1 takes the open chests from %d", own.opened);
    check(tally_slot_load(world, TALLY_TEXT(folder), TALLY_TEXT("Slot 1"), TALLY_LOAD_REPLACE, NULL));
    printf(" back to %d\n", own.opened);
    check(tally_section_disown(world, TALLY_TEXT(section), NULL));
}
