// Effects: a buff that stacks and a poison that ticks, both moved on by the clock and kept in the save.

#include "demo.h"

static tally_status announce(void *user, const tally_change *change, uint32_t count) {
    (void)user;
    (void)count;
    printf("    %.*s: %" PRId64 " -> %" PRId64 " stacks%s\n", SHOWN(change->item.name), change->old_value.integer,
           change->new_value.integer, change->cause == TALLY_CAUSE_EXPIRE ? ", having run out" : "");
    return TALLY_OK;
}

void play_effects(tally_world world) {
    const tally_filter effects = {.size = sizeof effects, .store = TALLY_STORE_EFFECTS};
    tally_subscription announcing;
    check(tally_world_subscribe(world, &effects, announce, NULL, NULL, &announcing));

    puts("\nEffects");
    puts("  The player drinks two potions, and is bitten");
    check(tally_effect_apply(world, PLAYER, TALLY_NAME("haste"), NULL, NULL));
    check(tally_effect_apply(world, PLAYER, TALLY_NAME("haste"), NULL, NULL));
    check(tally_effect_apply(world, PLAYER, TALLY_NAME("poison"), NULL, NULL));
    explain(world, "speed");

    puts("  7.5 seconds pass");
    check(tally_world_advance(world, 7.5, 0, NULL));
    explain(world, "health");
    tally_effect_status haste;
    check(tally_effect_get(world, PLAYER, TALLY_NAME("haste"), &haste));
    printf("    haste has %g seconds left\n", haste.remaining);

    check(tally_world_unsubscribe(world, announcing));
}
