// A short game that uses each of Tally's stores. Run it with `cargo xtask demo`.

#include <stdlib.h>

#include "demo.h"

void check(tally_status status) {
    if (status != TALLY_OK) {
        tally_error error;
        tally_error_get(&error);
        fprintf(stderr, "error: %s\n", error.message.data);
        exit(EXIT_FAILURE);
    }
}

static tally_world create_world(const char *definitions_path) {
    tally_world world;
    check(tally_world_create(0, &world));
    check(tally_world_define_file(world, TALLY_TEXT(definitions_path)));
    return world;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: demo DEFINITIONS_FILE SAVE_FILE\n");
        return EXIT_FAILURE;
    }
    uint32_t version;
    check(tally_abi_version(&version));
    if (version != TALLY_ABI_VERSION) {
        fprintf(stderr, "error: tally.h and the library come from different releases\n");
        return EXIT_FAILURE;
    }

    tally_world world = create_world(argv[1]);
    tally_world classic = create_world(argv[1]);
    tally_world next_session = create_world(argv[1]);

    play_ledger(world);
    play_flags(world);
    play_consumption(world, classic);
    play_attributes(world);
    play_effects(world);
    save_and_load(world, next_session, argv[2]);
    play_slots(world, "saves/slots");

    // Quitting must not cut a save in the background short.
    check(tally_task_wait_all());
    check(tally_world_destroy(next_session));
    check(tally_world_destroy(classic));
    check(tally_world_destroy(world));
    return EXIT_SUCCESS;
}
