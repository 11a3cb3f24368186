// The ledger: clamps, change events, a threshold and a purchase that happens whole or not at all.

#include "demo.h"

static tally_status print_changes(void *user, const tally_change *changes, uint32_t count) {
    (void)user;
    for (const tally_change *change = changes; change < changes + count; change++) {
        printf("    %.*s: %" PRId64 " -> %" PRId64 "\n", SHOWN(change->item.name), change->old_value.integer,
               change->new_value.integer);
    }
    return TALLY_OK;
}

static tally_status print_title(void *user, const tally_change *change, uint32_t count) {
    (void)user;
    (void)count; // It is 1 without TALLY_FILTER_WHOLE_BATCH.
    printf("    karma crossed 75: the player is %s a hero\n", change->direction > 0 ? "now" : "no longer");
    return TALLY_OK;
}

static void buy_sword(tally_world world) {
    const tally_step steps[] = {
        {.verb = TALLY_STEP_GRANT,
         .entity = *PLAYER,
         .item = *TALLY_NAME("rep.smiths"),
         .value = {.kind = TALLY_VALUE_INT, .integer = 5}},
        {.verb = TALLY_STEP_SPEND,
         .entity = *PLAYER,
         .item = *TALLY_NAME("gold"),
         .value = {.kind = TALLY_VALUE_INT, .integer = 120}},
        {.verb = TALLY_STEP_SET_FLAG,
         .item = *TALLY_NAME("shop.sword_sold"),
         .value = {.kind = TALLY_VALUE_BOOL, .integer = 1}},
    };
    tally_status status = tally_world_apply(world, steps, sizeof steps / sizeof *steps, 0, NULL, NULL);
    if (status == TALLY_ERROR_DECLINED) {
        tally_error error;
        check(tally_error_get(&error));
        printf("    declined, and nothing changed: %s\n", error.message.data);
    } else {
        check(status);
    }
}

void play_ledger(tally_world world) {
    // A key saves looking the name up at each call.
    tally_key karma;
    check(tally_ledger_key(world, TALLY_TEXT("karma"), &karma));

    const tally_filter everything = {.size = sizeof everything, .store = TALLY_STORE_LEDGER};
    const tally_filter heroic = {.size = sizeof heroic,
                                 .store = TALLY_STORE_LEDGER,
                                 .options = TALLY_FILTER_THRESHOLD,
                                 .item = {.key = karma},
                                 .threshold = 75};
    // Subscriptions end with their world, so the demo keeps no handle to them.
    check(tally_world_subscribe(world, &everything, print_changes, NULL, NULL, NULL));
    check(tally_world_subscribe(world, &heroic, print_title, NULL, NULL, NULL));

    puts("Ledger");
    puts("  Turn 1: an errand pays 40 gold and 30 karma");
    check(tally_ledger_add(world, PLAYER, TALLY_NAME("gold"), 40, NULL));
    check(tally_ledger_add(world, PLAYER, TALLY_KEY(karma), 30, NULL));

    puts("  Turn 2: a sword costs 120 gold");
    buy_sword(world);

    puts("  Turn 3: saving the village pays 60 gold and 90 karma, which is clamped");
    check(tally_ledger_add(world, PLAYER, TALLY_NAME("gold"), 60, NULL));
    check(tally_ledger_add(world, PLAYER, TALLY_KEY(karma), 90, NULL));

    puts("  Turn 4: the sword again");
    buy_sword(world);

    puts("  Turn 5: picking a pocket costs 40 karma");
    check(tally_ledger_add(world, PLAYER, TALLY_KEY(karma), -40, NULL));
}
