// Attributes: gear provides modifiers, a combiner applies them, and Explain shows the working.

#include "demo.h"
#include "tally/combiners.h"

typedef struct gear {
    tally_key attribute;
    tally_modifier modifier;
} gear;

static tally_status provide(void *user, const tally_query *query) {
    const gear *worn = user;
    return query->attribute.key == worn->attribute ? tally_attribute_contribute(query, &worn->modifier, 1) : TALLY_OK;
}

static gear make_gear(tally_world world, const char *name, const char *attribute, int32_t kind, double value) {
    gear made = {.modifier = {.value = value, .kind = kind, .source = tally_utf8(name)}};
    check(tally_attribute_key(world, TALLY_TEXT(attribute), &made.attribute));
    return made;
}

void explain(tally_world world, const char *attribute) {
    tally_explanation how;
    check(tally_attribute_explain(world, PLAYER, TALLY_NAME(attribute), &how));
    printf("    %s: base %g", attribute, how.base_value);
    for (const tally_modifier *modifier = how.modifiers; modifier < how.modifiers + how.modifier_count; modifier++) {
        printf(", %+g%s from %.*s", modifier->value, modifier->kind == TALLY_MODIFIER_PERCENT ? "%" : "",
               SHOWN(modifier->source));
    }
    if (how.modifier_count > 0) {
        printf(", combined %g", how.combined);
    }
    if (how.value != how.combined) {
        printf(", clamped to %g", how.value);
    }
    printf("\n");
    check(tally_buffer_free(how.buffer));
}

void play_attributes(tally_world world) {
    enum { GEAR_COUNT = 3 };
    gear outfit[GEAR_COUNT] = {
        make_gear(world, "boots", "speed", TALLY_MODIFIER_FLAT, 2),
        make_gear(world, "a potion", "speed", TALLY_MODIFIER_PERCENT, 100),
        make_gear(world, "an amulet", "max_health", TALLY_MODIFIER_FLAT, 50),
    };
    tally_provider providers[GEAR_COUNT];
    check(tally_attribute_set_combiner(world, NULL, tally_combine_flat_then_percent, NULL, NULL));

    puts("\nAttributes");
    puts("  The player gears up, and heals by 80");
    for (int at = 0; at < GEAR_COUNT; at++) {
        check(tally_attribute_attach(world, PLAYER, provide, &outfit[at], NULL, &providers[at]));
    }
    check(tally_attribute_add_base(world, PLAYER, TALLY_NAME("health"), 80, NULL));
    explain(world, "speed");
    explain(world, "max_health");
    explain(world, "health");

    puts("  The gear comes off");
    for (int at = 0; at < GEAR_COUNT; at++) {
        check(tally_attribute_detach(world, providers[at]));
    }
    explain(world, "speed");
    explain(world, "health");
}
