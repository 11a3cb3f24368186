// Two common rules for combining modifiers, for C and C++. Tally uses neither unless the game sets it:
//
//     tally_attribute_set_combiner(world, NULL, tally_combine_additive, NULL, NULL);

#ifndef TALLY_COMBINERS_H
#define TALLY_COMBINERS_H

#include "../tally.h"

// The kinds of modifier for tally_combine_flat_then_percent. With TALLY_MODIFIER_PERCENT, the value 10 means +10%.
#define TALLY_MODIFIER_FLAT 0
#define TALLY_MODIFIER_PERCENT 1

// Adds every modifier to the base, whatever its kind.
static inline tally_status tally_combine_additive(void *user, const tally_query *query, const tally_modifier *modifiers,
                                                  uint32_t count, double *out_value) {
    double total = query->base_value;
    (void)user;
    for (uint32_t at = 0; at < count; at++) {
        total += modifiers[at].value;
    }
    *out_value = total;
    return TALLY_OK;
}

// Adds the modifiers that are not percentages to the base, then scales that by the sum of the percentages.
static inline tally_status tally_combine_flat_then_percent(void *user, const tally_query *query,
                                                           const tally_modifier *modifiers, uint32_t count,
                                                           double *out_value) {
    double flat = query->base_value, percent = 100;
    (void)user;
    for (uint32_t at = 0; at < count; at++) {
        if (modifiers[at].kind == TALLY_MODIFIER_PERCENT) {
            percent += modifiers[at].value;
        } else {
            flat += modifiers[at].value;
        }
    }
    *out_value = flat * percent / 100;
    return TALLY_OK;
}

#endif
