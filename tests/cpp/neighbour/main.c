// Uses Tally and another static library in Rust.

#include "tally.h"

int32_t neighbour_catch(void);

int main(void) {
    tally_world world = 0;
    return tally_world_create(0, &world) != TALLY_OK || neighbour_catch() != 1 ||
           tally_world_destroy(world) != TALLY_OK;
}
