// Saves: one file holds all the stores, and a new world that loads it has the same values and hash.

#include "demo.h"

static void print_state(tally_world world) {
    tally_list touched;
    check(tally_ledger_touched(world, PLAYER, &touched));
    printf("    ");
    for (const tally_entry *entry = touched.entries; entry < touched.entries + touched.count; entry++) {
        printf("%.*s %" PRId64 ", ", SHOWN(entry->item.name), entry->value.integer);
    }
    check(tally_buffer_free(touched.buffer));

    tally_value stage;
    int64_t wood, hash;
    double health;
    check(tally_flag_get(world, TALLY_NAME("quest.mill.stage"), &stage, NULL, 0));
    check(tally_consumption_get(world, TALLY_NAME("wood"), &wood));
    check(tally_attribute_get_base(world, PLAYER, TALLY_NAME("health"), &health));
    check(tally_world_hash(world, &hash));
    printf("quest stage %" PRId64 ", wood per day %" PRId64 ", base health %g\n", stage.integer, wood, health);
    tally_effect_status haste;
    check(tally_effect_get(world, PLAYER, TALLY_NAME("haste"), &haste));
    printf("    %g seconds of haste, state hash %" PRId64 "\n", haste.remaining, hash);
}

void save_and_load(tally_world world, tally_world next_session, const char *path) {
    puts("\nSaves");
    check(tally_world_save_file(world, TALLY_TEXT(path)));
    puts("  Saved to disk");
    print_state(world);

    tally_report report;
    check(tally_world_load_file(next_session, TALLY_TEXT(path), TALLY_LOAD_REPLACE, &report));
    printf("  A new world loaded %" PRIu64 " entries of game version %" PRId64 "\n", report.loaded,
           report.game_version);
    check(tally_buffer_free(report.buffer));
    print_state(next_session);
}
